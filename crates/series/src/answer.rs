//! What can be asked of a series.

use oddsmith_core::limits::Limit;

use crate::{Arithmetic, CoreError, Series, Winner, chain};

/// The most wins, or the longest lead, that a series may need.
pub const MAX_WINS: Limit = Limit {
    most: 1000,
    unit: "wins to take a series",
    remedy: "ask about a shorter series",
};

/// The same for an exact answer.
pub const MAX_EXACT_WINS: Limit = Limit {
    most: 100,
    unit: "wins to take a series, for an exact answer",
    remedy: "ask for a floating answer, or for the fraction modulo a prime",
};

/// How a [`Series`] ends, in the arithmetic `A`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Odds<A: Arithmetic> {
    /// The chance that A takes the series.
    pub a_wins: A::Chance,
    /// The chance that B does.
    pub b_wins: A::Chance,
    /// The mean number of games still to be played.
    pub mean_turns: A::Value,
}

/// Why a [`Series`] cannot be made or answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The target or the lead is 0.
    #[error("it takes at least 1 win, and a lead of at least 1, to take a series")]
    NothingToWin,
    /// A best-of has this even number of games.
    #[error(
        "a best of {0} can end level; give an odd number of games, or the wins that are needed"
    )]
    EvenBestOf(u64),
    /// There is no chance, or one is below 0 or above 1.
    #[error("a series needs one chance or more, each between 0 and 1")]
    BadChances,
    /// The series cannot come to this score.
    #[error("the score cannot be {0}-{1}, since the series would have ended before")]
    ImpossibleScore(u64, u64),
    /// Certain wins and losses keep the sides level.
    #[error("the series never ends, since with these chances neither side gets far enough ahead")]
    NeverEnds,
    /// A limit was passed, the modulus cannot serve, or the work was cancelled.
    #[error(transparent)]
    Core(CoreError),
}

impl From<CoreError> for Error {
    fn from(error: CoreError) -> Self {
        match error {
            CoreError::NeverEnds => Self::NeverEnds,
            error => Self::Core(error),
        }
    }
}

impl Series {
    /// Who takes the series, and how long it lasts.
    ///
    /// # Errors
    ///
    /// [`Error::NeverEnds`] or [`Error::Core`].
    pub fn odds<A: Arithmetic>(&self, arithmetic: A) -> Result<Odds<A>, Error> {
        self.check_size::<A>()?;
        let odds = chain::odds(self, arithmetic, &self.watch)?;
        Ok(Odds {
            a_wins: odds.chance(&Winner::A)?,
            b_wins: odds.chance(&Winner::B)?,
            mean_turns: odds.mean_turns()?,
        })
    }

    /// Each side's chance of taking the series after so many more games.
    ///
    /// # Errors
    ///
    /// As for [`Series::odds`].
    pub fn turns<A: Arithmetic>(&self, arithmetic: A) -> Result<chain::Turns<Winner, A>, Error> {
        self.check_size::<A>()?;
        Ok(chain::turns(self, arithmetic, &self.watch)?)
    }

    fn check_size<A: Arithmetic>(&self) -> Result<(), CoreError> {
        let limit = if A::IS_EXACT {
            &MAX_EXACT_WINS
        } else {
            &MAX_WINS
        };
        limit.check(self.target.max(self.win_by) as f64)
    }
}
