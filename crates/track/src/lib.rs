#![doc = include_str!("../README.md")]

mod answer;
mod board;
pub mod limits;
#[cfg(feature = "serde")]
mod serialize;

pub use answer::{Error, Odds};
pub use board::{Board, Overshoot};
use oddsmith_core::chain::{Chain, Moves};
pub use oddsmith_core::{
    Arithmetic, Budget, Die, Error as CoreError, Exact, Floating, Fraction, Modular, Probability,
    Real, Watch, chain,
};

/// A piece moves along a [`Board`] by rolls of a die.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Track {
    board: Board,
    roll: Die,
    within: Option<u64>,
    watch: Watch,
}

/// Where a piece ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum End {
    /// On the goal.
    Goal,
    /// On the floor, or below it.
    Floor,
}

impl Chain for Track {
    /// The piece's square.
    type State = i64;
    type Outcome = End;

    fn start(&self) -> i64 {
        self.board.start
    }

    fn outcome(&self, &square: &i64) -> Option<End> {
        if square == self.board.goal {
            Some(End::Goal)
        } else if self.board.floor.is_some_and(|floor| square <= floor) {
            Some(End::Floor)
        } else {
            None
        }
    }

    fn moves(&self, &square: &i64, moves: &mut Moves<i64>) {
        let Board {
            goal, overshoot, ..
        } = self.board;
        let land = |square| *self.board.jumps.get(&square).unwrap_or(&square);
        for (roll, weight) in self.roll.faces() {
            let excess = roll.saturating_sub(goal - square);
            let next = match overshoot {
                _ if roll == 0 => square,
                _ if excess <= 0 => land(square.saturating_add(roll)),
                Overshoot::Finish => goal,
                Overshoot::Stay => square,
                Overshoot::Bounce => land(goal.saturating_sub(excess)),
            };
            moves.add(weight, next);
        }
    }
}

impl Track {
    /// The game of moving along `board` by `roll`.
    ///
    /// # Errors
    ///
    /// If the board's squares are out of order, a roll can go back on a board without a floor, or
    /// the game is past the [`limits`].
    pub fn new(board: Board, roll: Die) -> Result<Self, Error> {
        board.check()?;
        if roll.lowest() < 0 && board.floor.is_none() {
            return Err(Error::NoFloor(roll.lowest()));
        }
        let track = Self {
            board,
            roll,
            within: None,
            watch: Watch::default(),
        };
        track.check_size::<Floating>()?;
        Ok(track)
    }

    /// The game is broken off after so many turns. It then need not be sure to end.
    #[must_use]
    pub fn with_turn_limit(self, turns: u64) -> Self {
        let within = Some(turns);
        Self { within, ..self }
    }

    /// Has the work keep to the budget of `watch`, which hears of progress and may cancel.
    #[must_use]
    pub fn with_watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The die that is rolled each turn.
    pub fn roll(&self) -> &Die {
        &self.roll
    }

    /// The turns after which the game is broken off, if it is.
    pub fn turn_limit(&self) -> Option<u64> {
        self.within
    }
}
