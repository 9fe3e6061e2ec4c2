#![doc = include_str!("../README.md")]

mod answer;
#[cfg(feature = "serde")]
mod serialize;

pub use answer::{Error, Odds};
pub use oddsmith_core::{
    Arithmetic, Budget, Error as CoreError, Exact, Floating, Fraction, Modular, Probability, Real,
    Watch, chain,
};
use oddsmith_core::{
    chain::{Chain, Moves},
    limits::Limit,
};

/// The longest game.
pub const MAX_TOSSES: Limit = Limit {
    most: 10_000,
    unit: "tosses",
    remedy: "ask for fewer",
};

/// A fair coin is tossed until it shows two heads in a row, or the tosses are used up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    tosses: u64,
    watch: Watch,
}

/// How a [`Game`] ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outcome {
    /// Two heads came in a row.
    Streak,
    /// The tosses were used up.
    NoStreak,
}

impl Chain for Game {
    /// The tosses made, and how many of the last were heads.
    type State = (u64, u64);
    type Outcome = Outcome;

    fn start(&self) -> Self::State {
        (0, 0)
    }

    fn outcome(&self, &(tossed, heads): &Self::State) -> Option<Outcome> {
        if heads == 2 {
            Some(Outcome::Streak)
        } else if tossed == self.tosses {
            Some(Outcome::NoStreak)
        } else {
            None
        }
    }

    fn moves(&self, &(tossed, heads): &Self::State, moves: &mut Moves<Self::State>) {
        moves.add(1, (tossed + 1, heads + 1));
        moves.add(1, (tossed + 1, 0));
    }

    // Leave this out if a state can come again.
    fn rank(&self, &(tossed, _): &Self::State) -> Option<u64> {
        Some(tossed)
    }
}

impl Game {
    /// The game of at most so many tosses.
    ///
    /// # Errors
    ///
    /// If there are none, or more than [`MAX_TOSSES`].
    pub fn new(tosses: u64) -> Result<Self, Error> {
        if tosses == 0 {
            return Err(Error::NoTosses);
        }
        MAX_TOSSES.check(tosses as f64)?;
        let watch = Watch::default();
        Ok(Self { tosses, watch })
    }

    /// Has the work keep to the budget of `watch`, which hears of progress and may cancel.
    #[must_use]
    pub fn with_watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// The most tosses that are made.
    pub fn tosses(&self) -> u64 {
        self.tosses
    }
}
