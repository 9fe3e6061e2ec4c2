//! Walks with steps of at least 0: the mathematics that the problems share.
//!
//! These are fast paths for vast sizes. Most games need only a [`chain`](crate::chain).
//!
//! | Question | Tool |
//! |---|---|
//! | Where does a walk first reach a stop? | [`Steps`] |
//! | What else has it collected by then? | [`invert`] |
//! | On which turn does it get there? | [`Spread`], [`by_turn`] |

mod advance;
mod invert;
mod spread;
mod tilt;
mod turns;
mod window;

pub use self::{
    advance::{Front, Steps, leap_cost, run_operations},
    invert::{MarkedStep, invert, invert_price},
    spread::{Spread, spread_cost},
    tilt::{Tilted, solve_tilt, tilt_to_one},
    turns::{ByTurn, NEGLIGIBLE_REST, WHOLE_TABLE_TURNS, by_turn, likely_turns, most_turns},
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

/// The ways to take `turns` steps of `kinds` kinds in no order: a bound on the places reached.
///
/// ```
/// assert_eq!(oddsmith_core::walk::multisets(2.0, 3), 6.0);
/// ```
pub fn multisets(turns: f64, kinds: u64) -> f64 {
    // The count is symmetric in these two, and past 1,024 factors of at least 2 it is infinite.
    let others = kinds.saturating_sub(1) as f64;
    let (fewer, more) = (turns.min(others).ceil().min(1100.0), turns.max(others));
    (1..=fewer as u32)
        .map(f64::from)
        .fold(1.0, |ways, factor| ways * (more + factor) / factor)
}
