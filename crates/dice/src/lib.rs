#![doc = include_str!("../README.md")]

mod classic;
mod clock;
mod count;
mod draft;
mod error;
mod few;
mod hand;
mod kernel;
mod order;
mod pairs;
mod search;
#[cfg(feature = "serde")]
mod serialize;
mod totals;
mod versus;

pub use oddsmith_core::{
    Arithmetic, Budget, Die, Error as CoreError, Exact, Floating, Fraction, Modular, Probability,
    Real, Total, UBig, Watch, limits,
};

pub use self::{
    classic::pick_dice,
    draft::{DEFAULT_TIME_LIMIT, Draft, MAX_DICE, Pick, Ranking, Unproven},
    error::Error,
    pairs::{PairOdds, Pairs, pairs, pairs_with_watch},
    totals::{totals, totals_with_watch},
    versus::{Counts, Odds, versus},
};
