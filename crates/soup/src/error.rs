use oddsmith_core::Fraction;

use crate::Trend;

/// Why a race cannot be made or answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No serving has a weight above 0.
    #[error("the menu needs at least one serving with a weight above 0")]
    EmptyMenu,
    /// A die has this face, which would refill a pot.
    #[error("a die has the face {0}, which would refill a pot; use faces of at least 0")]
    NegativeStep(i64),
    /// Both pots hold something, and no serving pours anything.
    #[error("the game never ends, since no serving pours anything; add one that does")]
    NeverEnds,
    /// The race is past the reach of a table, and inversion cannot keep the accuracy promise on it.
    #[error(
        "these amounts are too large for a table, and on this menu the method for large amounts cannot promise nine digits in reasonable time; try smaller amounts"
    )]
    OutOfReach,
    /// The score to reach is below 0 or above 1.
    #[error("a score lies between 0 and 1, so no amount has the score {0}")]
    NoSuchScore(Fraction),
    /// The search for an amount ended without one.
    #[error(
        "the search ended at its limit, and no amount up to {searched} reaches that score; as the amounts grow the score tends to {trend}{}", if *trend == Trend::One { ", so a larger amount reaches any score below 1" } else { "" }
    )]
    NotReached {
        /// Every amount up to this one falls short.
        searched: u64,
        /// Where the score goes.
        trend: Trend,
    },
    /// A limit was passed, a weight or the modulus cannot serve, or the work was cancelled.
    #[error(transparent)]
    Core(#[from] oddsmith_core::Error),
}
