//! Chooses the circle |y| = e^λ and the number of its points.
//!
//! Weigh each step by x^length · e^(λ · mark), with the x at which the chances again sum to 1. That
//! *tilted* walk is an ordinary one, so its powers neither overflow nor vanish. λ puts its mean marks
//! at the cuts, which makes the wanted terms the largest, however small they are untilted.

use super::Walk;
use crate::walk::tilt_to_one;

/// What is left out, of far marks and of small points, is below e^−DEPTH of the tilted walk's mass.
pub(super) const DEPTH: f64 = 55.0;

/// Keeps the circle about three deviations from the pole at y = 1, which else needs many points.
const POLE_REPULSION: f64 = 9.0;

/// λ stays in this range, where e^λ and 1 − e^λ keep all their digits.
const LAMBDAS: [f64; 2] = [1e-13, 600.0];

pub(super) struct Circle {
    pub(super) tilt: Tilt,
    /// Odd, so that all points but the first come in conjugate pairs.
    pub(super) points: u64,
}

/// The walk under one tilt.
pub(super) struct Tilt {
    pub(super) lambda: f64,
    /// The logarithm of x.
    pub(super) slope: f64,
    /// The chance that a step has a length above 0.
    pub(super) moving: f64,
    pub(super) mean_length: f64,
    mean_mark: f64,
    /// The standard deviation of a step's mark from what its length leads one to expect.
    pub(super) deviation: f64,
}

/// The signs of λ that are worth a try: −1 for the lower tail and 1 for the upper.
///
/// The tail that does not hold the mean comes first. The other is 1 minus the rest, which loses
/// digits only if the mean lies near the cuts.
pub(super) fn sides(walk: &Walk) -> impl Iterator<Item = f64> {
    let (lowest, highest) = (walk.cuts[0] as f64, walk.cuts[walk.cuts.len() - 1] as f64);
    let (rarer, near) = Tilt::new(walk, 0.0).map_or((-1.0, true), |plain| {
        let excess = plain.mean_marks(walk, walk.width / 2) - (lowest + highest) / 2.0;
        let deviation = plain.deviation * (walk.stop as f64 / plain.mean_length).sqrt();
        let window = highest - lowest + walk.width as f64 * plain.mean_mark / plain.mean_length;
        (
            -excess.signum(),
            excess.abs() <= 3.0 * deviation + window + 1.0,
        )
    });
    std::iter::once(rarer).chain(near.then_some(-rarer))
}

impl Tilt {
    /// `None` where steps of length 0 alone weigh 1 or more, so that no x exists.
    fn new(walk: &Walk, lambda: f64) -> Option<Self> {
        let steps = || {
            walk.steps
                .iter()
                .zip(&walk.chances)
                .map(|(step, chance)| (step.length as f64, step.mark as f64, chance))
        };
        let shares = steps().map(|(length, mark, chance)| {
            chance.to_f64()
                * if length > 0.0 {
                    1.0
                } else {
                    -(lambda * mark).exp_m1()
                }
        });
        let moving = Some(shares.sum::<f64>()).filter(|moving| *moving > 0.0)?;
        let logs = || {
            steps()
                .map(|(length, mark, chance)| (length, mark, chance.ln_magnitude() + lambda * mark))
        };
        let moves: Vec<_> = logs()
            .filter(|step| step.0 > 0.0)
            .map(|(length, _, log)| (length, log - moving.ln()))
            .collect();
        let slope = tilt_to_one(&moves);
        let tilted: Vec<_> = logs()
            .map(|(length, mark, log)| (length, mark, (log + slope * length).exp()))
            .collect();
        let mean = |of: &dyn Fn(f64, f64) -> f64| {
            tilted
                .iter()
                .map(|&(length, mark, chance)| chance * of(length, mark))
                .sum::<f64>()
        };
        let (mean_length, mean_mark) = (mean(&|length, _| length), mean(&|_, mark| mark));
        let deviation =
            mean(&|length, mark| (mark - length * mean_mark / mean_length).powi(2)).sqrt();
        Some(Self {
            lambda,
            slope,
            moving,
            mean_length,
            mean_mark,
            deviation,
        })
    }

    /// The mean marks on a visit to the place `back` short of the last one.
    fn mean_marks(&self, walk: &Walk, back: usize) -> f64 {
        let while_waiting = f64::from(walk.steps[0].length == 0);
        ((walk.stop - 1 - back as u64) as f64 + while_waiting) * self.mean_mark / self.mean_length
    }
}

impl Circle {
    /// The circle on one side of the pole for `targets`, which are pairs of a place and a mark.
    pub(super) fn new(walk: &Walk, side: f64, targets: &[(usize, f64)]) -> Option<Self> {
        let tilt = saddle(walk, side, targets)?;
        let points = points_needed(walk, &tilt, 1.0).max(points_needed(walk, &tilt, -1.0));
        (points < 1e11).then_some(Self {
            tilt,
            points: points as u64 | 1,
        })
    }
}

/// Bisects on the logarithm of |λ| until Chernoff's bound on the largest target is within 10% of its least.
fn saddle(walk: &Walk, side: f64, targets: &[(usize, f64)]) -> Option<Tilt> {
    let [mut near, mut far] = LAMBDAS;
    let mut best = None;
    for _ in 0..60 {
        let size = (near * far).sqrt();
        let Some(tilt) = Tilt::new(walk, side * size) else {
            far = size;
            continue;
        };
        let untilted = |(back, mark): &(usize, f64)| {
            tilt.slope * *back as f64 - tilt.lambda * (mark - targets[0].1)
        };
        let &(back, mark) = targets
            .iter()
            .max_by(|a, b| untilted(a).total_cmp(&untilted(b)))?;
        // Half a mark inwards, so that the most extreme mark of all has a finite λ too.
        let gradient =
            side * (tilt.mean_marks(walk, back) - mark) + 0.5 - POLE_REPULSION / size.exp_m1();
        best = Some(tilt);
        if gradient.abs() * (far - near) < 0.1 {
            break;
        }
        *(if gradient > 0.0 { &mut far } else { &mut near }) = size;
    }
    best
}

/// With N points the mean for a cut c also holds the tails at c ± N, c ± 2N and so on. This is an N
/// at which Chernoff's bound, from a second tilt on the same side of 0, puts those in one
/// `direction` below e^−DEPTH.
fn points_needed(walk: &Walk, tilt: &Tilt, direction: f64) -> f64 {
    let (lowest_cut, highest_cut) = (walk.cuts[0] as f64, walk.cuts[walk.cuts.len() - 1] as f64);
    let bound = |shift: f64| {
        let other = Tilt::new(walk, tilt.lambda + shift)?;
        let growth = tilt.slope - other.slope;
        // The places before the stop differ by up to a width, and the slopes are rounded.
        let slack =
            walk.width as f64 * growth.abs() + 1e-14 * walk.stop as f64 * (1.0 + tilt.slope.abs());
        let cut = if shift > 0.0 {
            lowest_cut - 1.0
        } else {
            highest_cut
        };
        let exponent =
            walk.stop as f64 * growth + slack + (tilt.moving / other.moving).ln() - shift * cut;
        Some((DEPTH + exponent.max(0.0)) / shift.abs())
    };
    let farthest = tilt.lambda.abs()
        * if direction * tilt.lambda < 0.0 {
            1.0
        } else {
            8.0
        };
    let mut points = f64::INFINITY;
    // The bound falls and then rises as the shift shrinks.
    for bound in
        (0..48).filter_map(|halvings| bound(direction * farthest / f64::from(halvings).exp2()))
    {
        if bound > points {
            break;
        }
        points = bound;
    }
    // Below a lower tail's cut the marks end at 0.
    if direction < 0.0 && tilt.lambda < 0.0 {
        points.min(highest_cut) + 1.0
    } else {
        points + 1.0
    }
}
