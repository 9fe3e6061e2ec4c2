//! The judge's function, which is the closed form rearranged to be safe in plain doubles.
//!
//! In the terms of `uniform/closed_form.rs`, and with c(b) = g(bW),
//!
//! g(bW + y) = r^y · Σ_j t(y, j) · c(b − j), for 0 ≤ y ≤ W,
//!
//! and y = W gives c(b + 1). These sums are short and barely cancel, so the error grows like b²
//! and not like e^(1.28·b). Exact numbers would pay for it with b² long products in place of b.

use std::{array, sync::LazyLock};

use crate::{Error, Watch, game::check_uniform, uniform::Uniform};

/// Before it settles, a game has at most so many laps of W, and then only where W = 2.
const MOST_LAPS: usize = 26;

const TABULATED: usize = 33;

/// r^y by W and y, for the dice so small that a logarithm and three powers would be most of the time.
static POWERS: LazyLock<[[f64; TABULATED]; TABULATED]> = LazyLock::new(|| {
    array::from_fn(|width| array::from_fn(|y| (y as f64 * (width as f64).recip().ln_1p()).exp()))
});

/// The judge's question: the chance of a final total of at most `n`, drawing uniformly from
/// `1..=max_pts` while the total is below `k`.
///
/// The relative error is at most 10^−12, and the time does not grow with the arguments.
///
/// ```
/// let chance = oddsmith_new21::new21_game(21, 17, 10)?;
/// assert!((chance - 0.732777787068608).abs() < 1e-12);
/// # Ok::<(), oddsmith_new21::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::NothingToDraw`] if `max_pts` is 0, and [`Error::TooLarge`] if it or `k` is above
/// [`MAX_STOP`](crate::MAX_STOP).
#[inline]
pub fn new21_game(n: u64, k: u64, max_pts: u64) -> Result<f64, Error> {
    check_uniform(k, max_pts)?;
    let game = Uniform {
        stop: k,
        width: max_pts,
    };
    let totals = game.totals_up_to(n);
    if k == 0 || totals == max_pts {
        return Ok(1.0);
    }
    let settled = game.settled_chance(totals);
    if totals == 0 || game.has_settled() {
        return Ok(settled);
    }
    let (chance, error) = in_doubles(game, totals);
    Ok(if error < 1e-12 * chance {
        chance.min(1.0)
    } else {
        let [at_most, ..] = game.floating_endings(n, &Watch::default())?;
        at_most.to_f64()
    })
}

/// The chance of the lowest `totals` final totals, and a bound on its error.
#[inline(always)]
fn in_doubles(Uniform { stop, width }: Uniform, totals: u64) -> (f64, f64) {
    let (laps, at_stop) = (((stop - 1) / width) as usize, (stop - 1) % width);
    let wraps = at_stop + totals >= width;
    let at_limit = at_stop + totals - if wraps { width } else { 0 };
    let row = (width < TABULATED as u64).then(|| &POWERS[width as usize]);
    let log_r = row.map_or_else(|| (width as f64).recip().ln_1p(), |_| 0.0);
    let growth =
        |y: u64| row.map_or_else(|| (y as i64 as f64 * log_r).exp(), |row| row[y as usize]);
    let stop_growth = growth(at_stop);
    let share = totals as f64 / width as f64;
    if laps == 0 {
        let (h_at_limit, error) = match wraps {
            true => (growth(at_limit) - 1.0, 8.0 * f64::EPSILON),
            false => (0.0, 0.0),
        };
        return (share * stop_growth - h_at_limit, error);
    }
    let (lap_growth, limit_growth) = (growth(width), growth(at_limit));
    let places = [width, at_stop, at_limit].map(|y| y as i64 as f64);

    // t(y, j) for the three y, then c(b) and the sum of those before it.
    let (mut terms, mut starts) = ([[1.0; 3]; MOST_LAPS], [[1.0, 0.0]; MOST_LAPS + 1]);
    let ratio = -(places[0] + 1.0).recip();
    for lap in 1..=laps {
        let start: f64 = (0..lap)
            .map(|earlier| terms[lap - 1 - earlier][0] * starts[earlier][0])
            .sum();
        starts[lap] = [lap_growth * start, starts[lap - 1][1] + starts[lap - 1][0]];
        let (j, ratio) = ((lap - 1) as f64, ratio / lap as f64);
        let factors = places.map(|y| (y - j) * ratio);
        terms[lap] = [0, 1, 2].map(|y| terms[lap - 1][y] * factors[y]);
    }
    starts[laps + 1][1] = starts[laps][1] + starts[laps][0];
    let (mut g, mut h_at_stop, mut h_at_limit) = (0.0, 0.0, 0.0);
    for j in (0..=laps).rev() {
        g += terms[j][1] * starts[laps - j][0];
        h_at_stop += terms[j][1] * starts[laps - j][1];
        h_at_limit += terms[j][2] * starts[laps - j + usize::from(wraps)][1];
    }
    let chance =
        (share * g + h_at_stop) * stop_growth - h_at_limit * limit_growth + f64::from(wraps);
    (chance, 8.0 * f64::EPSILON * starts[laps + 1][1])
}
