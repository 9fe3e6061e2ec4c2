//! The judge's function, which is the closed form rearranged to be safe in plain doubles.
//!
//! In the terms of `uniform/closed_form.rs`, and with c(b) = g(bW),
//!
//! g(bW + y) = r^y · Σ_j t(y, j) · c(b − j), for 0 ≤ y ≤ W,
//!
//! and y = W gives c(b + 1). These sums are short and barely cancel, so the error grows like b²
//! and not like e^(1.28·b). Exact numbers would pay for it with b² long products in place of b.

use crate::{Error, Watch, game::check_uniform, uniform::Uniform};

/// Before it settles, a game has at most so many laps of W, and then only where W = 2.
const MOST_LAPS: usize = 26;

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
        game.floating_endings(n, &Watch::default())?[0].to_f64()
    })
}

/// The chance of the lowest `totals` final totals, and a bound on its error.
#[inline(always)]
fn in_doubles(Uniform { stop, width }: Uniform, totals: u64) -> (f64, f64) {
    let (laps, at_stop) = (((stop - 1) / width) as usize, (stop - 1) % width);
    let wraps = at_stop + totals >= width;
    let at_limit = at_stop + totals - if wraps { width } else { 0 };
    let [width, at_stop, at_limit, totals] =
        [width, at_stop, at_limit, totals].map(|count| count as i64 as f64);
    let log_r = width.recip().ln_1p();
    let growth = |y: f64| (y * log_r).exp();
    if laps == 0 {
        let h_at_limit = if wraps { growth(at_limit) - 1.0 } else { 0.0 };
        return (
            totals / width * growth(at_stop) - h_at_limit,
            if wraps { 8.0 * f64::EPSILON } else { 0.0 },
        );
    }

    // t(y, j) for the three y, then c(b) and the sum of those before it.
    let (mut terms, mut starts) = ([[1.0; 3]; MOST_LAPS], [[1.0, 0.0]; MOST_LAPS + 1]);
    let (lap_growth, ratio) = (growth(width), -(width + 1.0).recip());
    for lap in 1..=laps {
        let start: f64 = (0..lap)
            .map(|earlier| terms[lap - 1 - earlier][0] * starts[earlier][0])
            .sum();
        starts[lap] = [lap_growth * start, starts[lap - 1][1] + starts[lap - 1][0]];
        let (j, ratio) = ((lap - 1) as f64, ratio / lap as f64);
        let factors = [width, at_stop, at_limit].map(|y| (y - j) * ratio);
        terms[lap] = [0, 1, 2].map(|y| terms[lap - 1][y] * factors[y]);
    }
    starts[laps + 1][1] = starts[laps][1] + starts[laps][0];
    let (mut g, mut h_at_stop, mut h_at_limit) = (0.0, 0.0, 0.0);
    for j in (0..=laps).rev() {
        g += terms[j][1] * starts[laps - j][0];
        h_at_stop += terms[j][1] * starts[laps - j][1];
        h_at_limit += terms[j][2] * starts[laps - j + usize::from(wraps)][1];
    }
    let chance = (totals / width * g + h_at_stop) * growth(at_stop) - h_at_limit * growth(at_limit)
        + f64::from(wraps);
    (chance, 8.0 * f64::EPSILON * starts[laps + 1][1])
}
