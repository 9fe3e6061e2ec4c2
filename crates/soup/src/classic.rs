use oddsmith_core::{
    Floating, Watch,
    number::{Doubles, Field, vectorized},
};

use crate::{
    Error, Menu, Race,
    constant_total::{cuts, lower_outcomes},
    menu::{CLASSIC_STEPS, CLASSIC_UNIT},
};

/// Up to here the least chance, 4^−turns, is a normal double.
const MOST_UNITS_IN_DOUBLES: u64 = 1000;

/// The judge's question: with `n` ml in each pot and the classic menu, the chance that A runs out
/// first plus half the chance that both run out at once.
///
/// The absolute error is at most 10^−14. From 16,801 ml the nearest double is 1; [`Race::odds`]
/// tells how far below 1 the score still is.
///
/// ```
/// assert_eq!(oddsmith_soup::soup_servings(50), 0.625);
/// ```
#[inline]
pub fn soup_servings(n: u64) -> f64 {
    let units = n.div_ceil(CLASSIC_UNIT);
    // Only a race too large to answer fails, and the score rounds to 1 long before that.
    if (1..=MOST_UNITS_IN_DOUBLES).contains(&units) {
        vectorized(
            #[inline(always)]
            move || in_doubles(units as i64).unwrap_or(1.0),
        )
    } else if units == 0 {
        0.5
    } else {
        in_general(n).unwrap_or(1.0)
    }
}

/// The recurrence of [`crate::constant_total`] with the menu known at compile time. It follows A's loss, of
/// which the low end is the short one.
#[inline(always)]
fn in_doubles(units: i64) -> Result<f64, Error> {
    let turns = (2 * units - 1) / 4;
    let b_empty = [turns, turns + 1].map(|turns| 4 * turns - units + 1);
    let last_turn = CLASSIC_STEPS.map(|[step, _]| {
        (
            0.25,
            cuts(units, b_empty, step as i64).map(|loss| (loss - turns).max(0) as u64),
        )
    });
    let mut recent = [Doubles.power(&0.25, turns as u64), 0.0, 0.0];
    let lower = lower_outcomes(
        Doubles,
        turns as u64,
        &[1.0; 3],
        &mut recent,
        &last_turn,
        &Watch::default(),
    )?;
    Ok(1.0 - (lower.other_first + lower.tie / 2.0))
}

#[cold]
#[inline] // So that the solver is compiled only where it is used.
fn in_general(n: u64) -> Result<f64, Error> {
    Ok(Race::new(n, n, Menu::classic())?
        .odds(Floating)?
        .score
        .to_f64())
}
