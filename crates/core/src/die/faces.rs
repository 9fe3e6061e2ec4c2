//! What changes one die, in a single pass over its runs.

use std::ops::RangeBounds;

use super::{ends, estimate::saturated};
use crate::{Die, Error, Estimate, Run, Watch, walk::gcd};

impl Die {
    /// The die with the sign of each face changed.
    ///
    /// # Errors
    ///
    /// [`Error::FaceOverflow`] if it has the face −2^63.
    pub fn negated(&self) -> Result<Self, Error> {
        self.lowest().checked_neg().ok_or(Error::FaceOverflow)?;
        Self::from_runs(self.runs.iter().rev().map(|run| Run {
            first: -run.last,
            last: -run.first,
            weight: run.weight.clone(),
        }))
    }

    /// The die on which a roll beyond an end of `faces` counts as that end.
    ///
    /// ```
    /// let d6 = oddsmith_core::Die::uniform(1..=6)?;
    /// assert_eq!(d6.clamped(2..).to_string(), "d{2:2, 3..6}");
    /// # Ok::<(), oddsmith_core::Error>(())
    /// ```
    #[must_use]
    pub fn clamped(&self, faces: impl RangeBounds<i64>) -> Self {
        let [low, high] = bounds(&faces);
        let end = |face, weight| Run {
            first: face,
            last: face,
            weight,
        };
        let mut runs = vec![end(low, self.weight_of(..=low))];
        runs.extend(self.runs_in([i128::from(low) + 1, i128::from(high) - 1]));
        let rest = &self.total_weight - runs.iter().map(Run::total_weight).sum::<crate::UBig>();
        runs.push(end(high, rest));
        Self::from_runs(runs).expect("the total weight is unchanged")
    }

    /// The die that shows 1 where this one shows one of `faces`, and else 0. A sum of such dice
    /// counts successes.
    ///
    /// ```
    /// let hits = oddsmith_core::Die::uniform(1..=10)?.passes(8..).repeated(5)?;
    /// assert_eq!(hits.mean().to_string(), "3/2");
    /// # Ok::<(), oddsmith_core::Error>(())
    /// ```
    #[must_use]
    pub fn passes(&self, faces: impl RangeBounds<i64>) -> Self {
        let passing = self.weight_of(faces);
        Self::from_weights([(0, &self.total_weight - &passing), (1, passing)])
            .expect("the total weight is unchanged")
    }

    /// The die that is rolled again until it shows none of `faces`.
    ///
    /// # Errors
    ///
    /// [`Error::NoFaces`] if it has no others.
    pub fn rerolled(&self, faces: impl RangeBounds<i64>) -> Result<Self, Error> {
        Self::from_runs(self.runs_outside(ends(&faces)))
    }

    /// The die that is rolled again once if it shows one of `faces`. The second roll stands.
    ///
    /// ```
    /// let d6 = oddsmith_core::Die::uniform(1..=6)?.rerolled_once(..3)?;
    /// assert_eq!(d6.to_string(), "d{1..2:2, 3..6:8}");
    /// # Ok::<(), oddsmith_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::PastLimit`] if the weights would be too long.
    pub fn rerolled_once(&self, faces: impl RangeBounds<i64>) -> Result<Self, Error> {
        let die = Estimate::of(self);
        let bits = 2.0 * die.bits;
        Estimate::mixed(&[die, die], bits).check(&Watch::default())?;
        let standing = self.runs_outside(ends(&faces)).map(|run| Run {
            weight: run.weight * &self.total_weight,
            ..run
        });
        let again = self.weight_of(faces);
        Self::from_runs(standing.chain(self.runs.iter().map(|run| Run {
            weight: &run.weight * &again,
            ..*run
        })))
    }

    /// The runs, cut to the faces below `low` and above `high`.
    pub(super) fn runs_outside(
        &self,
        [low, high]: [i128; 2],
    ) -> impl Iterator<Item = Run> + use<'_> {
        let below = self.runs_in([i128::MIN, low - 1]);
        below.chain(self.runs_in([low.max(high + 1), i128::MAX]))
    }
}

impl Estimate {
    /// For [`Die::negated`].
    #[must_use]
    pub fn negated(self) -> Self {
        let negated = Self {
            lowest: self.highest.saturating_neg(),
            highest: self.lowest.saturating_neg(),
            ..self
        };
        negated.costing(0.0, 0.0)
    }

    /// For [`Die::clamped`].
    #[must_use]
    pub fn clamped(self, faces: impl RangeBounds<i64>) -> Self {
        let [low, high] = bounds(&faces);
        let mut clamped = Self {
            lowest: self.lowest.clamp(low, high),
            highest: self.highest.clamp(low, high),
            ..self
        };
        let inner_faces = clamped.steps().floor() + 2.0;
        let ends = [clamped.lowest, clamped.highest].map(|end| end.abs_diff(self.lowest));
        clamped.stride = ends.into_iter().fold(self.stride, gcd);
        if clamped.lowest == clamped.highest {
            clamped.stride = 0;
        }
        clamped.faces = self.faces.min(inner_faces).min(clamped.steps() + 1.0);
        if (clamped.lowest, clamped.highest) != (self.lowest, self.highest) {
            clamped.runs = clamped.faces.min(self.runs + 2.0);
        }
        clamped.costing(0.0, 0.0)
    }

    /// For [`Die::passes`].
    #[must_use]
    pub fn passes(self) -> Self {
        let passes = Self {
            highest: 1,
            stride: 1,
            faces: 2.0,
            runs: 2.0,
            bits: self.bits,
            ..Self::default()
        };
        passes.costing(self.runs * self.run_bytes(), 0.0)
    }
}

/// The ends of a range. Those of an empty one are both its upper end.
fn bounds(faces: &impl RangeBounds<i64>) -> [i64; 2] {
    let [low, high] = ends(faces).map(saturated);
    [low.min(high), high]
}
