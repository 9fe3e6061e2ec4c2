//! A die whose faces are dice.

use dashu_int::{
    UBig,
    ops::{BitTest, Gcd},
};

use crate::{Die, Error, Estimate, Run};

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
    /// let attack = Die::mixture([(&hit, 3u8), (&miss, 2)])?;
    /// assert_eq!(attack.to_string(), "d{0:8, 1..4:3}");
    /// # Ok::<(), oddsmith_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::NoFaces`] if no weight is above 0, and [`Error::PastLimit`] if the result is too
    /// large.
    pub fn mixture<'a, W: Into<UBig>>(
        dice: impl IntoIterator<Item = (&'a Self, W)>,
    ) -> Result<Self, Error> {
        let (dice, weights): (Vec<&Self>, Vec<UBig>) = dice
            .into_iter()
            .map(|(die, weight)| (die, weight.into()))
            .filter(|(_, weight)| !weight.is_zero())
            .unzip();
        let estimates: Vec<_> = dice.iter().map(|die| Estimate::of(die)).collect();
        Estimate::mixture(&estimates, weights.iter().sum::<UBig>().bit_len()).check()?;

        let mut scale = UBig::ONE;
        for (die, weight) in dice.iter().zip(&weights) {
            scale *= die.total_weight() / (weight * &scale).gcd(die.total_weight());
        }
        Self::from_runs(dice.iter().zip(weights).flat_map(|(die, weight)| {
            let per_roll = weight * &scale / die.total_weight();
            die.runs().iter().map(move |run| Run {
                weight: &run.weight * &per_roll,
                ..*run
            })
        }))
    }
}
