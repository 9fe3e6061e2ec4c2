mod combine;
mod estimate;
mod explode;
mod faces;
mod keep;
mod mix;
mod pool;
#[cfg(feature = "rand")]
mod sample;
#[cfg(feature = "serde")]
mod serialize;
mod sum;

use std::ops::{Bound, RangeBounds, RangeInclusive};

use dashu_int::{IBig, UBig};
use itertools::Itertools;
use smallvec::SmallVec;

pub use self::{
    combine::Operator,
    estimate::Estimate,
    explode::Exploding,
    pool::{Keep, Pool},
};
use crate::{Error, Fraction, Weight, walk::gcd};

/// A die: whole faces with whole weights over one total.
///
/// Weights stay as they were given, so `[2, 2]` has two rolls. Neighbouring faces of one weight are
/// held as a [`Run`], so a die of 10^12 equal faces is as small as one of six.
///
/// ```
/// use oddsmith_core::Die;
///
/// let die = Die::from_faces([1, 1, 6])?;
/// assert_eq!(die.total_weight().to_string(), "3");
/// assert_eq!(die.mean().to_string(), "8/3");
/// assert_eq!(die.to_string(), "d{1:2, 6}");
/// # Ok::<(), oddsmith_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Die {
    /// Ascending, disjoint, never empty, with no weight of 0 and no two that could be joined.
    runs: SmallVec<[Run; 1]>,
    total_weight: UBig,
}

/// Consecutive faces of one weight.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// The lowest face.
    pub first: i64,
    /// The highest face.
    pub last: i64,
    /// The weight of each face.
    pub weight: UBig,
}

impl Run {
    /// The number of faces.
    #[inline]
    pub fn face_count(&self) -> u128 {
        (i128::from(self.last) - i128::from(self.first) + 1)
            .max(0)
            .unsigned_abs()
    }

    fn total_weight(&self) -> UBig {
        &self.weight * self.face_count()
    }
}

impl Die {
    /// A die that shows each face of a range equally often.
    ///
    /// # Errors
    ///
    /// [`Error::NoFaces`] if the range is empty.
    pub fn uniform(faces: RangeInclusive<i64>) -> Result<Self, Error> {
        Self::from_runs([Run {
            first: *faces.start(),
            last: *faces.end(),
            weight: UBig::ONE,
        }])
    }

    /// A die with these equally likely faces, in any order and with repeats.
    ///
    /// # Errors
    ///
    /// [`Error::NoFaces`] if there are none.
    pub fn from_faces(faces: impl IntoIterator<Item = i64>) -> Result<Self, Error> {
        let mut faces: SmallVec<[i64; 20]> = faces.into_iter().collect();
        faces.sort_unstable();
        let repeats = || faces.chunk_by(i64::eq);
        let mut runs = SmallVec::with_capacity(repeats().count());
        runs.extend(repeats().map(|same| Run {
            first: same[0],
            last: same[0],
            weight: same.len().into(),
        }));
        Self::from_disjoint(runs, faces.len().into())
    }

    /// A die from pairs of a face and its weight. The weights of a repeated face add up.
    ///
    /// # Errors
    ///
    /// [`Error::NoFaces`] if no weight is above 0, and [`Error::NegativeWeight`] if one is below.
    pub fn from_weights<W: Weight>(
        faces: impl IntoIterator<Item = (i64, W)>,
    ) -> Result<Self, Error> {
        let runs = faces.into_iter().map(|(face, weight)| {
            weight.into_weight().map(|weight| Run {
                first: face,
                last: face,
                weight,
            })
        });
        runs.process_results(|runs| Self::from_runs(runs))?
    }

    /// A die from runs in any order. Where runs overlap, their weights add up.
    ///
    /// # Errors
    ///
    /// [`Error::NoFaces`] if no face has a weight above 0.
    pub fn from_runs(runs: impl IntoIterator<Item = Run>) -> Result<Self, Error> {
        let mut runs: SmallVec<[Run; 1]> = runs.into_iter().collect();
        runs.retain(|run| run.first <= run.last && !run.weight.is_zero());
        runs.sort_unstable_by_key(|run| run.first);
        if runs
            .iter()
            .tuple_windows()
            .any(|(low, high)| low.last >= high.first)
        {
            runs = without_overlaps(&runs);
        }
        let total_weight = runs.iter().map(Run::total_weight).sum();
        Self::from_disjoint(runs, total_weight)
    }

    /// Joins ascending runs where it can.
    fn from_disjoint(mut runs: SmallVec<[Run; 1]>, total_weight: UBig) -> Result<Self, Error> {
        runs.dedup_by(|high, low| {
            let joins = low.last + 1 == high.first && low.weight == high.weight;
            if joins {
                low.last = high.last;
            }
            joins
        });
        if runs.is_empty() {
            return Err(Error::NoFaces);
        }
        Ok(Self { runs, total_weight })
    }

    /// The faces in ascending runs.
    #[inline]
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// Each distinct face with its weight, ascending. See [`Die::face_count`] for how many.
    pub fn faces(&self) -> impl DoubleEndedIterator<Item = (i64, &UBig)> + Clone {
        self.runs
            .iter()
            .flat_map(|run| (run.first..=run.last).map(move |face| (face, &run.weight)))
    }

    /// The number of distinct faces.
    pub fn face_count(&self) -> u128 {
        self.runs.iter().map(Run::face_count).sum()
    }

    /// The weight of a face, or `None` if the die lacks it.
    pub fn weight(&self, face: i64) -> Option<&UBig> {
        let run = self
            .runs
            .get(self.runs.partition_point(|run| run.last < face))?;
        (run.first <= face).then_some(&run.weight)
    }

    /// The sum of all faces' weights: the number of equally likely rolls.
    #[inline]
    pub fn total_weight(&self) -> &UBig {
        &self.total_weight
    }

    /// The lowest face.
    #[inline]
    pub fn lowest(&self) -> i64 {
        self.runs[0].first
    }

    /// The highest face.
    #[inline]
    pub fn highest(&self) -> i64 {
        self.runs[self.runs.len() - 1].last
    }

    /// The gcd of the distances between faces, which is 0 for a single face.
    pub fn stride(&self) -> u64 {
        let step = |run: &Run| {
            if run.first < run.last {
                1
            } else {
                run.first.abs_diff(self.lowest())
            }
        };
        let finer = |stride, run| Some(gcd(stride, step(run))).filter(|&stride| stride != 1);
        self.runs.iter().try_fold(0, finer).unwrap_or(1)
    }

    /// The chance of a roll of `face` or more.
    ///
    /// ```
    /// let loaded = oddsmith_core::Die::from_weights([(1, 3), (6, 1)])?;
    /// assert_eq!(loaded.at_least(5).to_string(), "1/4");
    /// # Ok::<(), oddsmith_core::Error>(())
    /// ```
    pub fn at_least(&self, face: i64) -> Fraction {
        self.chance(face..)
    }

    /// The chance of a roll of `face` or less.
    pub fn at_most(&self, face: i64) -> Fraction {
        self.chance(..=face)
    }

    /// The chance of a roll of `face`.
    pub fn exactly(&self, face: i64) -> Fraction {
        self.chance(face..=face)
    }

    fn chance(&self, faces: impl RangeBounds<i64>) -> Fraction {
        Fraction::reduced(self.weight_of(faces).into(), self.total_weight.clone())
    }

    /// The sum of the weights of these faces.
    pub fn weight_of(&self, faces: impl RangeBounds<i64>) -> UBig {
        let runs = self.runs_in(ends(&faces));
        runs.map(|run| run.total_weight()).sum()
    }

    /// The runs, cut to the faces from `low` to `high`.
    fn runs_in(&self, [low, high]: [i128; 2]) -> impl Iterator<Item = Run> {
        let start = self.runs.partition_point(|run| i128::from(run.last) < low);
        self.runs[start..].iter().map_while(move |run| {
            let first = i64::try_from(low.max(run.first.into())).ok()?;
            let last = i64::try_from(high.min(run.last.into())).ok()?;
            (first <= last).then(|| Run {
                first,
                last,
                weight: run.weight.clone(),
            })
        })
    }

    /// The mean of a roll.
    pub fn mean(&self) -> Fraction {
        Fraction::reduced(self.power_sum(1), self.total_weight.clone())
    }

    /// The least face at or below which half of the weight lies.
    pub fn median(&self) -> i64 {
        let (mut low, mut high) = (self.lowest(), self.highest());
        while low < high {
            let middle = low.saturating_add_unsigned(low.abs_diff(high) / 2);
            if self.weight_of(..=middle) * 2u8 >= self.total_weight {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        low
    }

    /// The variance of a roll.
    pub fn variance(&self) -> Fraction {
        let spread = self.power_sum(2) * &self.total_weight - self.power_sum(1).pow(2);
        Fraction::reduced(spread, self.total_weight.sqr())
    }

    /// Σ weight · face^power, for a power of 1 or 2.
    fn power_sum(&self, power: u32) -> IBig {
        let up_to = |n: IBig| {
            let triangle = &n * (&n + 1) / 2;
            if power == 1 {
                triangle
            } else {
                triangle * (n * 2 + 1) / 3
            }
        };
        let run_sum = |run: &Run| {
            if run.first == run.last {
                i128::from(run.first).pow(power).into()
            } else {
                up_to(run.last.into()) - up_to(IBig::from(run.first) - 1)
            }
        };
        self.runs.iter().map(|run| run_sum(run) * &run.weight).sum()
    }
}

/// A length or an exponent that an estimate has allowed. Only 0 and 1 are raised to a power that
/// does not fit, and any large one gives them the same value.
fn size(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

/// The lowest and the highest face of a range, which may be empty.
fn ends(faces: &impl RangeBounds<i64>) -> [i128; 2] {
    let end = |bound: Bound<&i64>, inward: i128, open: i64| match bound {
        Bound::Included(&face) => i128::from(face),
        Bound::Excluded(&face) => i128::from(face) + inward,
        Bound::Unbounded => i128::from(open),
    };
    [
        end(faces.start_bound(), 1, i64::MIN),
        end(faces.end_bound(), -1, i64::MAX),
    ]
}

/// Sweeps over the places where a run starts or ends, keeping the weight in force.
fn without_overlaps(runs: &[Run]) -> SmallVec<[Run; 1]> {
    let edges = runs.iter().flat_map(|run| {
        [
            (i128::from(run.first), true, &run.weight),
            (i128::from(run.last) + 1, false, &run.weight),
        ]
    });
    let mut weight = UBig::ZERO;
    let mut disjoint = SmallVec::new();
    for ((here, starts, change), (next, ..)) in
        edges.sorted_unstable_by_key(|edge| edge.0).tuple_windows()
    {
        if starts {
            weight += change;
        } else {
            weight -= change;
        }
        if here < next && !weight.is_zero() {
            disjoint.push(Run {
                first: here as i64,
                last: (next - 1) as i64,
                weight: weight.clone(),
            });
        }
    }
    disjoint
}

/// Writes the die in dice notation, with its weights as they are.
impl std::fmt::Display for Die {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let [
            Run {
                first: 1,
                last,
                weight,
            },
        ] = self.runs()
            && weight.is_one()
        {
            return write!(f, "d{last}");
        }
        let mut before = "d{";
        for Run {
            first,
            last,
            weight,
        } in self.runs()
        {
            f.write_str(std::mem::replace(&mut before, ", "))?;
            write!(f, "{first}")?;
            if last > first {
                write!(f, "..{last}")?;
            }
            if !weight.is_one() {
                write!(f, ":{weight}")?;
            }
        }
        f.write_str("}")
    }
}
