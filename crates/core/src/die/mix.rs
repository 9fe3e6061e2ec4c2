//! A die whose faces are dice.

use dashu_int::{
    UBig,
    ops::{BitTest, Gcd},
};
use itertools::Itertools;

use crate::{Die, Error, Estimate, Run, Watch, Weight, walk::gcd};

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
        let weighed = |(die, weight): (_, W)| weight.into_weight().map(|weight| (die, weight));
        let mut dice: Vec<(&Self, UBig)> = dice.into_iter().map(weighed).try_collect()?;
        dice.retain(|(_, weight)| !weight.is_zero());
        let estimates = dice.iter().map(|(die, _)| Estimate::of(die)).collect_vec();
        let weight_bits = dice
            .iter()
            .map(|(_, weight)| weight)
            .sum::<UBig>()
            .bit_len();
        let check = |scale: &UBig| {
            let bits = (weight_bits + scale.bit_len()) as f64;
            Estimate::mixed(&estimates, bits).check(&Watch::default())
        };

        let mut scale = UBig::ONE;
        for (die, weight) in &dice {
            let before = scale.bit_len();
            scale *= die.total_weight() / (weight * &scale).gcd(die.total_weight());
            if scale.bit_len().ilog2() > before.ilog2() {
                check(&scale)?;
            }
        }
        check(&scale)?;
        Self::from_runs(dice.into_iter().flat_map(|(die, weight)| {
            let per_roll = weight * &scale / die.total_weight();
            die.runs().iter().map(move |run| Run {
                weight: &run.weight * &per_roll,
                ..*run
            })
        }))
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
        crate::limits::MAX_ROWS.check(self.face_count() as f64)?;
        let dice: Vec<Self> = self.faces().map(|(face, _)| next(face)).try_collect()?;
        Self::mixture(dice.iter().zip(self.faces().map(|(_, weight)| weight)))
    }
}

impl Estimate {
    /// For [`Die::mixture`], with the weights that `chooser` has, or sums of them.
    pub fn mixture(chooser: Self, dice: &[Self]) -> Self {
        // Equal totals add nothing to their least common multiple.
        let lengths = dice.iter().map(|die| die.bits).sorted_by(f64::total_cmp);
        let distinct = lengths.dedup_by(|a, b| a == b && *a < 20.0);
        Self::mixed(dice, chooser.bits + distinct.sum::<f64>())
    }

    /// For [`Die::and_then`], where the dice grow with the face from `first` to `last`, and the
    /// total weight of each divides that of the last. It includes the cost of making them.
    #[must_use]
    pub fn and_then(self, first: Self, last: Self) -> Self {
        let mut mixture = Self {
            stride: 1,
            ..Self::mixed(&[first, last], self.bits + last.bits)
        };
        let runs = self.faces * (first.runs + last.runs) / 2.0;
        mixture.faces = (self.faces * last.faces).min(mixture.steps() + 1.0);
        mixture.runs = mixture.faces.min(2.0 * runs);
        let bytes = 3.0 * runs * mixture.run_bytes();
        let work = self.faces * (2000.0 + last.work + mixture.work) / 2.0;
        mixture.costing(work, bytes + last.peak)
    }

    /// For a mixture whose total weight is so long.
    pub(super) fn mixed(dice: &[Self], bits: f64) -> Self {
        let lowest = dice.iter().map(Self::lowest).min().unwrap_or(0);
        let strides = dice
            .iter()
            .flat_map(|die| [die.stride, die.lowest.abs_diff(lowest)]);
        let mut mixture = Self {
            lowest,
            highest: dice.iter().map(Self::highest).max().unwrap_or(0),
            stride: strides.fold(0, gcd),
            bits,
            explosion_bits: dice
                .iter()
                .map(|die| die.explosion_bits)
                .fold(0.0, f64::max),
            ..Self::default()
        };
        let [faces, runs] = [|die: &Self| die.faces, |die: &Self| die.runs]
            .map(|count| dice.iter().map(count).sum::<f64>());
        mixture.faces = faces.min(mixture.steps() + 1.0);
        mixture.runs = mixture.faces.min(2.0 * runs - 1.0);
        let gcds = dice.len() as f64 * 200.0 * mixture.words().powf(1.3);
        let bytes = runs * mixture.run_bytes();
        mixture.costing(gcds + 10.0 * bytes, bytes)
    }
}
