//! Which pot runs out first.

use oddsmith_core::{Arithmetic, number::Semiring};

use crate::{
    Error, Race,
    tally::{Tally, Want},
};

/// Which pot runs out first. The first three chances sum to 1.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Odds<A: Arithmetic> {
    /// The chance that A runs out while B holds something.
    pub a_first: A::Chance,
    /// The chance that both run out on the same turn.
    pub tie: A::Chance,
    /// The chance that B runs out while A holds something.
    pub b_first: A::Chance,
    /// `a_first` plus half of `tie`.
    pub score: A::Chance,
}

impl Race {
    /// The chances of the three outcomes, and the score.
    ///
    /// ```
    /// use oddsmith_soup::{Floating, Menu, Race};
    ///
    /// let odds = Race::new(1_000_000_000, 1_000_000_000, Menu::classic())?.odds(Floating)?;
    /// assert_eq!(odds.score.significant(8), "1 - 2.4893564e-889331");
    /// # Ok::<(), oddsmith_soup::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutOfReach`], or [`Error::Core`] if the question is past a limit or the budget, the
    /// modulus cannot serve, or the work is cancelled.
    pub fn odds<A: Arithmetic>(&self, arithmetic: A) -> Result<Odds<A>, Error> {
        Odds::new(arithmetic, self.tally(Want::Odds, arithmetic, &mut 0.0)?)
    }
}

impl<A: Arithmetic> Odds<A> {
    pub(crate) fn new(arithmetic: A, tally: Tally<A::Number>) -> Result<Self, Error> {
        let (a_first, tie, b_first) = (tally.a_first, tally.tie, tally.b_first);
        // Without a tie, even the modulus 2 will do.
        let half_tie = if tie.is_zero() {
            tie.clone()
        } else {
            arithmetic.divide(tie.clone(), 2)?
        };
        let score = arithmetic.chance(a_first.clone() + &half_tie, half_tie + &b_first)?;
        let [a_first, tie, b_first] = arithmetic.three_ways([a_first, tie, b_first])?;
        Ok(Self {
            a_first,
            tie,
            b_first,
            score,
        })
    }
}
