//! What can be asked of a game.

use crate::{Arithmetic, CoreError, Game, Outcome, chain};

/// How a [`Game`] ends, in the arithmetic `A`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Odds<A: Arithmetic> {
    /// The chance of two heads in a row.
    pub streak: A::Chance,
    /// The mean number of tosses made.
    pub mean_turns: A::Value,
}

/// Why a [`Game`] cannot be made or answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The number of tosses is 0.
    #[error("a game needs at least one toss")]
    NoTosses,
    /// A limit was passed, the modulus cannot serve, or the work was cancelled.
    #[error(transparent)]
    Core(#[from] CoreError),
}

impl Game {
    /// How the game ends, and how long it lasts.
    ///
    /// # Errors
    ///
    /// [`Error::Core`].
    pub fn odds<A: Arithmetic>(&self, arithmetic: A) -> Result<Odds<A>, Error> {
        let odds = chain::odds(self, arithmetic, &self.watch)?;
        Ok(Odds {
            streak: odds.chance(&Outcome::Streak)?,
            mean_turns: odds.mean_turns()?,
        })
    }

    /// The chance of each outcome on each toss.
    ///
    /// # Errors
    ///
    /// [`Error::Core`].
    pub fn turns<A: Arithmetic>(&self, arithmetic: A) -> Result<chain::Turns<Outcome, A>, Error> {
        Ok(chain::turns(self, arithmetic, &self.watch)?)
    }
}
