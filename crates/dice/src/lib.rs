#![doc = include_str!("../README.md")]

mod classic;
mod counts;
mod draft;
mod error;
mod few;
mod kernel;
mod pairs;
mod search;
mod totals;

pub use oddsmith_core::{
    Arithmetic, Die, Error as CoreError, Exact, Floating, Fraction, Modular, Probability, Real,
    Total, UBig, Watch, limits,
};

pub use self::{
    classic::pick_dice,
    counts::{Counts, Odds, versus},
    draft::{DEFAULT_TIME_LIMIT, Draft, MAX_DICE, Pick, Ranking, Unproven},
    error::Error,
    pairs::{Pairs, pairs},
    totals::totals,
};
