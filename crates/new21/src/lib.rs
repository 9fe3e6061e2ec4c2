#![doc = include_str!("../README.md")]

mod classic;
mod error;
mod game;
mod last_draw;
mod method;
mod model;
mod odds;
mod reduced;
mod settle;
mod totals;
mod turns;
mod uniform;
mod visits;

pub use oddsmith_core::{
    Arithmetic, Budget, Die, Error as CoreError, Exact, Floating, Fraction, Modular, Probability,
    Real, Total, Watch, limits,
};

pub use self::{
    classic::new21_game,
    error::Error,
    game::{Game, MAX_STOP},
    method::MAX_FACE,
    model::Hand,
    odds::Odds,
    totals::Totals,
    turns::{Turn, Turns},
};
