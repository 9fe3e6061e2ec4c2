use oddsmith_core::{Watch, number::Doubles};

use crate::{Error, game::check_uniform, series::Series, uniform::Uniform};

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
    if n >= max_pts && f64::EPSILON * game.cancellation(n) > 1e-12 * settled {
        return Ok(game.floating_endings(n)?[0].to_f64());
    }
    let log_r = (max_pts as f64).recip().ln_1p();
    let [at_most, ..] = Series::new(Doubles, game, &Watch::default(), |power| {
        (power as f64 * log_r).exp()
    })?
    .endings(n)?;
    Ok(at_most.min(1.0))
}
