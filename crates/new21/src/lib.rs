#![doc = include_str!("../README.md")]

mod classic;
mod error;
mod fixed;
mod game;
mod layers;
mod odds;
mod series;
mod settle;
mod sums;
mod totals;
mod turns;
mod uniform;
mod visits;

pub use oddsmith_core::{
    Arithmetic, Die, Error as CoreError, Exact, Floating, Fraction, Modular, Probability, Real,
    Total, Watch, limits,
};

pub use self::{
    classic::new21_game,
    error::Error,
    game::{Game, MAX_STOP},
    odds::Odds,
    totals::Totals,
    turns::{Turn, Turns},
};
