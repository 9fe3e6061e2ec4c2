//! A die whose faces are dice.

use dashu_int::{
    UBig,
    ops::{BitTest, Gcd},
};

use crate::{
    Die, Error, Estimate, Watch, Weight,
    limits::{MAX_EXACT_BITS, MAX_ROWS},
};

impl Die {
    /// Chooses one of several dice by weight, and rolls it.
    ///
    /// The total weight is the least multiple of the sum of the weights that gives each roll of
    /// each die a whole weight.
    ///
    /// ```
    /// use oddsmith_core::Die;
    ///
    /// let (hit, miss) = (Die::uniform(1..=4)?, Die::from_faces([0])?);
    /// let attack = Die::mixture([(&hit, 3), (&miss, 2)])?;
    /// assert_eq!(attack.to_string(), "d{0:8, 1..4:3}");
    /// # Ok::<(), oddsmith_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Die::from_weights`], and [`Error::PastLimit`] if the result is too large.
    pub fn mixture<'a, W: Weight>(
        dice: impl IntoIterator<Item = (&'a Self, W)>,
    ) -> Result<Self, Error> {
        let mut entries = Vec::new();
        for (die, weight) in dice {
            entries.push((die, weight.into_weight()?));
        }
        Self::mix(entries)
    }

    fn mix(mut entries: Vec<(&Self, UBig)>) -> Result<Self, Error> {
        entries.retain(|(_, weight)| !weight.is_zero());
        let (mut scale, mut weights, mut dice) = (UBig::ONE, UBig::ZERO, Vec::new());
        for (die, weight) in &entries {
            scale *= &die.total_weight / (weight * &scale).gcd(&die.total_weight);
            MAX_EXACT_BITS.check(scale.bit_len() as f64)?;
            weights += weight;
            dice.push(Estimate::of(die));
        }
        let bits = weights.bit_len() + scale.bit_len();
        Estimate::mixed(&dice, bits as f64).check(&Watch::default())?;
        let mut runs = Vec::new();
        for (die, weight) in entries {
            let per_roll = weight * &scale / &die.total_weight;
            runs.extend(die.runs.iter().map(|run| run.scaled(&per_roll)));
        }
        Self::new(runs)
    }

    /// Rolls this die, and then the one that `next` gives for its face.
    ///
    /// ```
    /// use oddsmith_core::Die;
    ///
    /// let (d4, d6) = (Die::uniform(1..=4)?, Die::uniform(1..=6)?);
    /// let d4_d6 = d4.and_then(|count| d6.repeated(count.unsigned_abs()))?;
    /// assert_eq!(d4_d6.mean().to_string(), "35/4");
    /// # Ok::<(), oddsmith_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `next` and of [`Die::mixture`].
    pub fn and_then(
        &self,
        mut next: impl FnMut(i64) -> Result<Self, Error>,
    ) -> Result<Self, Error> {
        MAX_ROWS.check(self.face_count() as f64)?;
        let mut dice = Vec::new();
        for (face, _) in self.faces() {
            dice.push(next(face)?);
        }
        Self::mixture(dice.iter().zip(self.faces().map(|(_, weight)| weight)))
    }
}

impl Estimate {
    /// For [`Die::mixture`], with the weights that `chooser` has, or sums of them.
    pub fn mixture(chooser: Self, dice: &[Self]) -> Self {
        let bits: f64 = dice.iter().map(|die| die.bits).sum();
        Self::mixed(dice, chooser.bits + bits)
    }

    /// For [`Die::and_then`], where the dice grow with the face from `first` to `last`, and the
    /// total weight of each divides that of the last. It includes the cost of making them.
    #[must_use]
    pub fn and_then(self, first: Self, last: Self) -> Self {
        let both = Self::mixed(&[first, last], self.bits + last.bits);
        let (faces, runs) = (
            self.faces * last.faces,
            self.faces * (first.runs + last.runs),
        );
        let mixture = Self::spanning([both.lowest, both.highest], 1, faces, both.bits);
        let work = self.faces * (2000.0 + last.work + both.work) / 2.0;
        let bytes = 1.5 * runs * mixture.run_bytes();
        mixture.in_runs(runs).costing(work, bytes + last.peak)
    }

    /// For a mixture whose total weight is so long.
    fn mixed(dice: &[Self], bits: f64) -> Self {
        let runs: f64 = dice.iter().map(|die| die.runs).sum();
        let mixture = Self::union(dice, bits).in_runs(2.0 * runs - 1.0);
        let gcds = dice.len() as f64 * 200.0 * mixture.words().powf(1.3);
        let bytes = runs * mixture.run_bytes();
        mixture.costing(gcds + 10.0 * bytes, bytes)
    }
}
