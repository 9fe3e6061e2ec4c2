//! Walks with steps of at least 0: the mathematics that the problems share.
//!
//! Only those who write a solver need this module.
//!
//! | Question | Tool |
//! |---|---|
//! | Where does a walk first reach a stop? | [`Steps`] |
//! | The same, with few but long steps | [`Frontier`] |
//! | What else has it collected by then? | [`invert`] |
//! | On which turn does it get there? | [`Spread`], [`by_turn`] |

mod advance;
mod invert;
mod sparse;
mod spread;
mod tilt;
mod turns;
mod window;

pub use self::{
    advance::{Front, Steps, leap_cost, run_operations},
    invert::{MarkedStep, invert, invert_price},
    sparse::{Frontier, multisets},
    spread::{Spread, spread_cost},
    tilt::{Tilted, solve_tilt, tilt_to_one},
    turns::{ByTurn, NEGLIGIBLE_REST, WHOLE_TABLE_TURNS, by_turn, likely_turns},
    window::window_sums,
};

/// The greatest common divisor, with gcd(0, n) = n.
///
/// ```
/// assert_eq!([100, 75, 0].into_iter().fold(0, oddsmith_core::walk::gcd), 25);
/// ```
pub fn gcd(a: u64, b: u64) -> u64 {
    if a == 0 || b == 0 {
        a | b
    } else {
        dashu_int::ops::Gcd::gcd(a, b)
    }
}
