//! The total of the highest k of n dice, without going through the rolls.
//!
//! Sort the rolls by t, the lowest face kept. Let it have the weight w, let the faces below it
//! weigh B together, and let A(x) = Σ weight · x^face over the faces above it. If j < k dice show
//! more than t, then of the other m = n − j at most d = n − k show less, and the rest show t. So
//! these rolls have the generating function
//!
//! Σ_j C(n, j) · S(m) · A(x)^j · x^(t·(k − j)),  where S(m) = Σ_{l ≤ d} C(m, l) · B^l · w^(m − l),
//!
//! which Horner's rule sums in k − 1 multiplications by A.

use std::iter;

use dashu_int::UBig;

use crate::{Die, Error, Estimate, Run};

impl Die {
    /// The total of the highest `keep` of `count` rolls, or of all if there are no more.
    ///
    /// ```
    /// use oddsmith_core::Die;
    ///
    /// let ability = Die::uniform(1..=6)?.keep_highest(4, 3)?;
    /// assert_eq!(ability.mean().to_string(), "15869/1296");
    /// # Ok::<(), oddsmith_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::FaceOverflow`] if a total does not fit an `i64`, and [`Error::PastLimit`] if the
    /// result is too large or too slow to make.
    pub fn keep_highest(&self, count: u64, keep: u64) -> Result<Self, Error> {
        if keep >= count {
            return self.repeated(count);
        }
        let times_keep = |face| {
            i64::try_from(i128::from(face) * i128::from(keep)).map_err(|_| Error::FaceOverflow)
        };
        let (lowest, highest) = (times_keep(self.lowest())?, times_keep(self.highest())?);
        let estimate = Estimate::of(self);
        estimate.kept(count, keep).check()?;
        if lowest == highest {
            return Self::from_weights([(lowest, self.total_weight().pow(count as usize))]);
        }
        let pool = Pool {
            count: count as usize,
            keep: keep as usize,
        };
        let (dense, sparse) = estimate.keep_work(count, keep);
        if dense < sparse {
            pool.dense(self, lowest)
        } else {
            pool.sparse(self)
        }
    }

    /// The total of the lowest `keep` of `count` rolls, or of all if there are no more.
    ///
    /// # Errors
    ///
    /// As [`Die::keep_highest`].
    pub fn keep_lowest(&self, count: u64, keep: u64) -> Result<Self, Error> {
        self.negated()?.keep_highest(count, keep)?.negated()
    }
}

/// So many dice rolled, of which fewer, but some, are kept.
#[derive(Clone, Copy)]
struct Pool {
    count: usize,
    keep: usize,
}

impl Pool {
    /// Holds every total in reach, counted in strides from `lowest`.
    fn dense(self, die: &Die, lowest: i64) -> Result<Die, Error> {
        let stride = die.stride();
        let steps = |(face, weight): (i64, &UBig)| {
            (
                (face.abs_diff(die.lowest()) / stride) as i64,
                weight.clone(),
            )
        };
        let die = Die::from_weights(die.faces().map(steps))?;
        let mut totals = vec![UBig::ZERO; die.highest() as usize * self.keep + 1];
        for (face, coefficients) in self.by_lowest_kept(&die) {
            // Indexed by how far the dice above `face` exceed it.
            let mut excess = Vec::new();
            let above: Vec<Run> = above(&die, face)
                .map(|run| Run {
                    first: run.first - face,
                    last: run.last - face,
                    ..run
                })
                .collect();
            for coefficient in coefficients {
                multiply(&mut excess, &above);
                excess[0] = coefficient;
            }
            for (total, weight) in totals[face as usize * self.keep..].iter_mut().zip(excess) {
                *total += weight;
            }
        }
        let faces = (0..).map(|step: u64| lowest.wrapping_add_unsigned(step.wrapping_mul(stride)));
        Die::from_weights(faces.zip(totals))
    }

    /// Holds only the totals that occur, for faces that lie far apart.
    fn sparse(self, die: &Die) -> Result<Die, Error> {
        let mut totals = Vec::new();
        for (face, coefficients) in self.by_lowest_kept(die) {
            let above = (self.keep > 1 && face < die.highest())
                .then(|| Die::from_runs(above(die, face)))
                .transpose()?;
            let mut runs = Vec::new();
            for (ties, weight) in (1..).zip(coefficients) {
                runs = match &above {
                    Some(above) if ties > 1 => Die::from_runs(runs)?.plus(above)?.runs.into_vec(),
                    _ => Vec::new(),
                };
                runs.push(Run {
                    first: face * ties,
                    last: face * ties,
                    weight,
                });
            }
            totals.extend(runs);
        }
        Die::from_runs(totals)
    }

    /// Each face t, with C(n, j) · S(n − j) for j from k − 1 down to 0.
    fn by_lowest_kept(self, die: &Die) -> impl Iterator<Item = (i64, impl Iterator<Item = UBig>)> {
        let dropped = self.count - self.keep;
        let first_choice =
            (1..self.keep).fold(UBig::ONE, |ways, j| ways * (self.count + 1 - j) / j);
        let (mut below, mut below_power) = (UBig::ZERO, UBig::ZERO);
        die.faces().map(move |(face, weight)| {
            below += weight;
            let at_most = below.clone();
            // S(m + 1) = (B + w) · S(m) − C(m, d) · B^(d + 1) · w^(m − d), from m = d + 1.
            let mut too_many = std::mem::replace(&mut below_power, at_most.pow(dropped + 1));
            let mut allowed = &below_power - &too_many;
            let mut choices = first_choice.clone();
            let mut rest = dropped + 1;
            let coefficients = iter::repeat_with(move || {
                let coefficient = &choices * &allowed;
                too_many = &too_many * weight * rest / (rest - dropped);
                allowed = &allowed * &at_most - &too_many;
                choices = &choices * (self.count - rest) / (rest + 1);
                rest += 1;
                coefficient
            });
            (face, coefficients.take(self.keep))
        })
    }
}

/// The runs of the faces above `face`.
fn above(die: &Die, face: i64) -> impl Iterator<Item = Run> {
    let start = die.runs().partition_point(|run| run.last <= face);
    die.runs()[start..].iter().map(move |run| Run {
        first: run.first.max(face + 1),
        ..run.clone()
    })
}

/// Multiplies a polynomial by runs of powers of at least 1. A run takes one difference of prefix
/// sums, however long it is.
fn multiply(terms: &mut Vec<UBig>, runs: &[Run]) {
    let (Some(top), Some(highest)) = (terms.len().checked_sub(1), runs.last()) else {
        *terms = vec![UBig::ZERO];
        return;
    };
    for i in 0..top {
        let (before, after) = terms.split_at_mut(i + 1);
        after[0] += &before[i];
    }
    terms.resize(top + 1 + highest.last as usize, UBig::ZERO);
    // From the top down, since each term needs only the sums below it.
    for i in (0..terms.len()).rev() {
        let sum_to = |power: i64| {
            i.checked_sub(power as usize)
                .map_or(const { &UBig::ZERO }, |end| &terms[end.min(top)])
        };
        let mut term = UBig::ZERO;
        for run in runs {
            let window = sum_to(run.first) - sum_to(run.last + 1);
            term += if run.weight.is_one() {
                window
            } else {
                window * &run.weight
            };
        }
        terms[i] = term;
    }
}
