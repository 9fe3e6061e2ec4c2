//! What changes one die, in a single pass over its runs.

use std::ops::RangeBounds;

use super::{ends, saturated};
use crate::{Die, Error, Estimate, Run, Watch, walk::gcd};

impl Die {
    /// The die with the sign of each face changed.
    ///
    /// # Errors
    ///
    /// [`Error::FaceOverflow`] if it has the face −2^63.
    pub fn negated(&self) -> Result<Self, Error> {
        self.lowest().checked_neg().ok_or(Error::FaceOverflow)?;
        let negated = |run: &Run| Run::new(-run.last, -run.first, run.weight.clone());
        Self::new(self.runs.iter().rev().map(negated).collect())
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
        let mut runs = self.runs_in([i128::from(low) + 1, i128::from(high) - 1]);
        if low < high {
            runs.insert(0, Run::new(low, low, self.weight_of(..=low)));
        }
        Self::with_rest(runs, high, &self.total_weight)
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
        let failing = Run::new(0, 0, &self.total_weight - self.weight_of(faces));
        Self::with_rest(vec![failing], 1, &self.total_weight)
    }

    /// The die that is rolled again until it shows none of `faces`.
    ///
    /// # Errors
    ///
    /// [`Error::NoFaces`] if it has no others.
    pub fn rerolled(&self, faces: impl RangeBounds<i64>) -> Result<Self, Error> {
        Self::new(self.runs_outside(ends(&faces)))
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
        let mut estimate = Estimate::of(self);
        estimate.bits *= 2.0;
        estimate.costing(0.0, 0.0).check(&Watch::default())?;
        let mut runs = self.runs_outside(ends(&faces));
        for standing in &mut runs {
            standing.weight *= &self.total_weight;
        }
        let again = self.weight_of(faces);
        runs.extend(self.runs.iter().map(|run| run.scaled(&again)));
        Self::new(runs)
    }

    /// The runs, cut to the faces below `low` and above `high`.
    fn runs_outside(&self, [low, high]: [i128; 2]) -> Vec<Run> {
        let mut runs = self.runs_in([i128::MIN, low - 1]);
        runs.append(&mut self.runs_in([low.max(high + 1), i128::MAX]));
        runs
    }
}

impl Estimate {
    /// For [`Die::negated`].
    #[must_use]
    pub fn negated(mut self) -> Self {
        [self.lowest, self.highest] = [self.highest, self.lowest].map(i64::saturating_neg);
        self.costing(0.0, 0.0)
    }

    /// For [`Die::clamped`].
    #[must_use]
    pub fn clamped(self, faces: impl RangeBounds<i64>) -> Self {
        let [least, most] = bounds(&faces);
        let (low, high) = (
            self.lowest.clamp(least, most),
            self.highest.clamp(least, most),
        );
        if (low, high) == (self.lowest, self.highest) {
            return self.costing(0.0, 0.0);
        }
        // The new ends may lie between the strides.
        let faces = (high.abs_diff(low) / self.stride.max(1)) as f64 + 2.0;
        let stride = gcd(
            gcd(self.stride, low.abs_diff(self.lowest)),
            high.abs_diff(low),
        );
        let clamped = Self::spanning([low, high], stride, faces.min(self.faces), self.bits);
        clamped.in_runs(self.runs + 2.0).costing(0.0, 0.0)
    }

    /// For [`Die::passes`].
    #[must_use]
    pub fn passes(self) -> Self {
        Self::spanning([0, 1], 1, 2.0, self.bits).costing(self.runs * self.run_bytes(), 0.0)
    }
}

/// The ends of a range. Those of an empty one are both its upper end.
fn bounds(faces: &impl RangeBounds<i64>) -> [i64; 2] {
    let [low, high] = ends(faces).map(saturated);
    [low.min(high), high]
}
