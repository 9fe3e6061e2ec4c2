#![doc = include_str!("../README.md")]

mod model;

mod classic;
mod constant_total;
mod drain;
mod error;
mod left;
mod menu;
mod odds;
mod plan;
mod race;
mod rare;
mod reduced;
#[cfg(feature = "serde")]
mod serialize;
mod table;
mod tally;
mod turns;
mod two_dice;
mod until;

pub use oddsmith_core::{
    Arithmetic, Budget, Die, Error as CoreError, Exact, Floating, Fraction, Modular, Probability,
    Real, UBig, Watch, chain, limits,
};

pub use self::{
    classic::soup_servings,
    error::Error,
    left::Left,
    menu::{MAX_SERVINGS, Menu, Serving},
    odds::Odds,
    race::{Outcome, Pot, Race},
    turns::{Turn, Turns},
    until::{MAX_SEARCH_RACES, MAX_SEARCH_UNITS, Trend},
};
