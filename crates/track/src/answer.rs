//! What can be asked of a track.

use crate::{Arithmetic, CoreError, End, Floating, Track, chain};

/// How a [`Track`] ends, in the arithmetic `A`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Odds<A: Arithmetic> {
    /// The chance of reaching the goal.
    pub goal: A::Chance,
    /// The chance of falling to the floor.
    pub floor: A::Chance,
    /// The chance that the turn limit comes first.
    pub unfinished: A::Chance,
    /// The mean number of turns played.
    pub mean_turns: A::Value,
}

/// Why a [`Track`] cannot be made or answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The floor is at the goal, or above it.
    #[error("the floor must be below the goal")]
    FloorNotBelowGoal,
    /// The start is this square.
    #[error("the start, {0}, is past the goal or below the floor")]
    StartOffBoard(i64),
    /// A jump leads from the first square to the second.
    #[error(
        "the jump from {0} to {1} is off the board; a jump starts below the goal and above any floor, and does not pass the goal"
    )]
    JumpOffBoard(i64, i64),
    /// The die has this face, and the board has no floor.
    #[error("a roll of {0} steps back, so the track needs a floor, at which the game is lost")]
    NoFloor(i64),
    /// The piece can get stuck.
    #[error(
        "the goal may never be reached, since the piece can come to a square from which no rolls lead there; change the die or the board, or limit the turns"
    )]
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

impl Track {
    /// Where the piece ends, and how long it takes.
    ///
    /// # Errors
    ///
    /// [`Error::NeverEnds`] or [`Error::Core`].
    pub fn odds<A: Arithmetic>(&self, arithmetic: A) -> Result<Odds<A>, Error> {
        self.check_size::<A>()?;
        let odds = match self.within {
            Some(turns) => {
                self.check_turns::<A>(turns as f64)?;
                chain::within(self, turns, arithmetic, &self.watch)?
            }
            None => chain::odds(self, arithmetic, &self.watch)?,
        };
        Ok(Odds {
            goal: odds.chance(&End::Goal)?,
            floor: odds.chance(&End::Floor)?,
            unfinished: odds.unfinished()?,
            mean_turns: odds.mean_turns()?,
        })
    }

    /// The chance of each end on each turn.
    ///
    /// # Errors
    ///
    /// As for [`Track::odds`].
    pub fn turns<A: Arithmetic>(&self, arithmetic: A) -> Result<chain::Turns<End, A>, Error> {
        self.check_size::<A>()?;
        Ok(match self.within {
            Some(turns) => {
                self.check_turns::<A>(turns as f64)?;
                chain::turns_within(self, turns, arithmetic, &self.watch)?
            }
            None => {
                self.check_turns::<A>(self.odds(Floating)?.mean_turns.to_f64())?;
                chain::turns(self, arithmetic, &self.watch)?
            }
        })
    }
}
