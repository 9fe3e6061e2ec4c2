mod combine;
mod estimate;
mod explode;
mod faces;
mod keep;
mod mix;
mod pool;
mod power;
#[cfg(feature = "rand")]
mod sample;
#[cfg(feature = "serde")]
mod serialize;
mod sum;

use std::ops::{Bound, RangeBounds, RangeInclusive};

use dashu_int::{IBig, UBig};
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
    runs: Vec<Run>,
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
    /// The faces from `first` to `last`, each of this weight.
    #[inline]
    pub fn new(first: i64, last: i64, weight: UBig) -> Self {
        Self {
            first,
            last,
            weight,
        }
    }

    /// The number of faces.
    #[inline]
    pub fn face_count(&self) -> u128 {
        let count = i128::from(self.last) - i128::from(self.first) + 1;
        count.max(0).unsigned_abs()
    }

    fn total_weight(&self) -> UBig {
        &self.weight * self.face_count()
    }

    /// Its faces from `low` to `high`, if it has any.
    fn cut(&self, [low, high]: [i128; 2]) -> Option<Self> {
        let (first, last) = (low.max(self.first.into()), high.min(self.last.into()));
        (first <= last).then(|| Self::new(first as i64, last as i64, self.weight.clone()))
    }

    fn scaled(&self, factor: &UBig) -> Self {
        Self::new(self.first, self.last, &self.weight * factor)
    }
}

impl Die {
    /// A die that shows each face of a range equally often.
    ///
    /// # Errors
    ///
    /// [`Error::NoFaces`] if the range is empty.
    pub fn uniform(faces: RangeInclusive<i64>) -> Result<Self, Error> {
        Self::new(vec![Run::new(*faces.start(), *faces.end(), UBig::ONE)])
    }

    /// A die with these equally likely faces, in any order and with repeats.
    ///
    /// # Errors
    ///
    /// [`Error::NoFaces`] if there are none.
    pub fn from_faces(faces: impl IntoIterator<Item = i64>) -> Result<Self, Error> {
        Self::count_faces(&mut SmallVec::<[i64; 20]>::from_iter(faces))
    }

    fn count_faces(faces: &mut [i64]) -> Result<Self, Error> {
        faces.sort_unstable();
        let mut runs = Vec::with_capacity(faces.chunk_by(i64::eq).count());
        for same in faces.chunk_by(i64::eq) {
            runs.push(Run::new(same[0], same[0], same.len().into()));
        }
        Self::from_ascending(runs, faces.len().into())
    }

    /// A die from pairs of a face and its weight. The weights of a repeated face add up.
    ///
    /// # Errors
    ///
    /// [`Error::NoFaces`] if no weight is above 0, and [`Error::NegativeWeight`] if one is below.
    pub fn from_weights<W: Weight>(
        faces: impl IntoIterator<Item = (i64, W)>,
    ) -> Result<Self, Error> {
        let mut runs = Vec::new();
        for (face, weight) in faces {
            runs.push(Run::new(face, face, weight.into_weight()?));
        }
        Self::new(runs)
    }

    /// A die from runs in any order. Where runs overlap, their weights add up.
    ///
    /// # Errors
    ///
    /// [`Error::NoFaces`] if no face has a weight above 0.
    pub fn from_runs(runs: impl IntoIterator<Item = Run>) -> Result<Self, Error> {
        Self::new(runs.into_iter().collect())
    }

    fn new(mut runs: Vec<Run>) -> Result<Self, Error> {
        runs.retain(|run| run.first <= run.last && !run.weight.is_zero());
        if !runs.is_sorted_by(|low, high| low.last < high.first) {
            runs = disentangled(&runs);
        }
        let total_weight = weight_of_all(&runs);
        Self::from_ascending(runs, total_weight)
    }

    /// Adds a face above all the runs, which takes the weight that they leave of `total`.
    fn with_rest(mut runs: Vec<Run>, top: i64, total: &UBig) -> Self {
        runs.push(Run::new(top, top, total - weight_of_all(&runs)));
        runs.retain(|run| !run.weight.is_zero());
        Self::from_ascending(runs, total.clone()).expect("the total weight is above 0")
    }

    /// The same, with these weights on the faces from `lowest` up in steps of `stride`.
    fn from_steps(weights: Vec<UBig>, lowest: i64, stride: u64, top: i64, total: &UBig) -> Self {
        let mut runs = Vec::with_capacity(weights.len() + 1);
        for (step, weight) in (0..).zip(weights) {
            let face = lowest.wrapping_add_unsigned(step * stride);
            runs.push(Run::new(face, face, weight));
        }
        Self::with_rest(runs, top, total)
    }

    fn from_ascending(mut runs: Vec<Run>, total_weight: UBig) -> Result<Self, Error> {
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
        let runs = self.runs.iter();
        runs.flat_map(|run| (run.first..=run.last).map(move |face| (face, &run.weight)))
    }

    /// The number of distinct faces.
    pub fn face_count(&self) -> u128 {
        self.runs.iter().map(Run::face_count).sum()
    }

    /// The weight of a face, or `None` if the die lacks it.
    pub fn weight(&self, face: i64) -> Option<&UBig> {
        let run = self.runs_from(face).first()?;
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
        let mut stride = 0;
        for run in &self.runs {
            stride = gcd(stride, run.first.abs_diff(self.lowest()));
            if stride == 1 || run.first < run.last {
                return 1;
            }
        }
        stride
    }

    /// The chance of a roll of `face` or more.
    ///
    /// ```
    /// let loaded = oddsmith_core::Die::from_weights([(1, 3), (6, 1)])?;
    /// assert_eq!(loaded.at_least(5).to_string(), "1/4");
    /// # Ok::<(), oddsmith_core::Error>(())
    /// ```
    pub fn at_least(&self, face: i64) -> Fraction {
        self.chance(face..=i64::MAX)
    }

    /// The chance of a roll of `face` or less.
    pub fn at_most(&self, face: i64) -> Fraction {
        self.chance(i64::MIN..=face)
    }

    /// The chance of a roll of `face`.
    pub fn exactly(&self, face: i64) -> Fraction {
        self.chance(face..=face)
    }

    fn chance(&self, faces: RangeInclusive<i64>) -> Fraction {
        Fraction::reduced(self.weight_of(faces).into(), self.total_weight.clone())
    }

    /// The sum of the weights of these faces.
    pub fn weight_of(&self, faces: impl RangeBounds<i64>) -> UBig {
        let ends = ends(&faces);
        let mut weight = UBig::ZERO;
        for run in self.runs_from(saturated(ends[0])) {
            let Some(run) = run.cut(ends) else { break };
            weight += run.total_weight();
        }
        weight
    }

    /// The runs that reach `face` or lie above it.
    fn runs_from(&self, face: i64) -> &[Run] {
        &self.runs[self.runs.partition_point(|run| run.last < face)..]
    }

    /// The runs, cut to the faces from `low` to `high`.
    fn runs_in(&self, ends: [i128; 2]) -> Vec<Run> {
        let runs = self.runs_from(saturated(ends[0])).iter();
        runs.map_while(|run| run.cut(ends)).collect()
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

fn weight_of_all(runs: &[Run]) -> UBig {
    runs.iter().map(Run::total_weight).sum()
}

/// A length or an exponent that an estimate has allowed. Only 0 and 1 are raised to a power that
/// does not fit, and any large one gives them the same value.
fn size(number: impl TryInto<usize>) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

/// The nearest number that can be a face.
fn saturated(face: i128) -> i64 {
    face.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

/// Each key with its index, ascending. All sorting by a key is done here, so that it compiles once.
fn ascending(keys: impl Iterator<Item = i128>) -> Vec<(i128, usize)> {
    let mut keys: Vec<_> = keys.zip(0..).collect();
    keys.sort_unstable();
    keys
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

/// Ascending runs without overlaps, from a sweep over the places where a run starts or ends.
fn disentangled(runs: &[Run]) -> Vec<Run> {
    let starts = runs.iter().map(|run| i128::from(run.first));
    let ends = runs.iter().map(|run| i128::from(run.last) + 1);
    let (mut weight, mut disjoint) = (UBig::ZERO, Vec::new());
    for &[(here, edge), (next, _)] in ascending(starts.chain(ends)).array_windows() {
        match edge.checked_sub(runs.len()) {
            None => weight += &runs[edge].weight,
            Some(ended) => weight -= &runs[ended].weight,
        }
        if here < next && !weight.is_zero() {
            disjoint.push(Run::new(here as i64, (next - 1) as i64, weight.clone()));
        }
    }
    disjoint
}

/// Writes the die in dice notation, with its weights as they are.
impl std::fmt::Display for Die {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.runs == [Run::new(1, self.highest(), UBig::ONE)] {
            return write!(f, "d{}", self.highest());
        }
        for (index, run) in self.runs.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "d{" } else { ", " }, run.first)?;
            if run.last > run.first {
                write!(f, "..{}", run.last)?;
            }
            if !run.weight.is_one() {
                write!(f, ":{}", run.weight)?;
            }
        }
        f.write_str("}")
    }
}
