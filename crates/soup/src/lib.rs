#![doc = include_str!("../README.md")]

mod board;
mod classic;
mod error;
mod layers;
mod left;
mod line;
mod lockstep;
mod menu;
mod odds;
mod race;
mod rare;
mod table;
mod turns;
mod until;

pub use oddsmith_core::{
    Arithmetic, Die, Error as CoreError, Exact, Floating, Fraction, Modular, Probability, Real,
    UBig, Watch, limits,
};

pub use self::{
    classic::soup_servings,
    error::Error,
    left::Left,
    menu::{MAX_SERVINGS, Menu, Serving},
    odds::Odds,
    race::Race,
    turns::{Turn, Turns},
    until::{MAX_SEARCH_RACES, MAX_SEARCH_UNITS, Trend},
};
