//! The shortcut for a walk that has forgotten where it started. It is floating only.
//!
//! Take the r ≥ 1 at which Σ p(face) · r^face = 1; without busts it is 1. Then v(n) = u(n) · r^n is
//! a weighted mean of the W values before it, and tends to 1/μ, where μ = Σ face · p(face) · r^face.
//! That limit is never assumed. If W values in a row up to m agree to δ, all later ones lie among
//! them. From 2m + W on they are within δ² of the limit: a walk there is two such walks in a row,
//! and the first-order errors cancel because a settled walk stays settled.

use itertools::{Itertools, chain};
use oddsmith_core::{
    Error, Real,
    number::{Field, Precise, Quads, Semiring, vectorized},
    walk::{Steps, tilt_to_one},
};

use crate::visits::Visits;

/// The δ whose square is below the last bit.
const AGREEMENT: f64 = 1e-8;

/// The sums of the visits, if the walk is seen to settle for a small part of `other_price`.
pub(crate) fn sums(visits: Visits, other_price: f64) -> Result<Option<Vec<Real>>, Error> {
    let (game, width, faces) = (visits.game, visits.longest(), visits.face_count());
    let affordable = (other_price / (1.5 * faces as f64 + 40.0)) as u64;
    let distance = affordable.min((visits.first_cut() / 2).saturating_sub(2 * width));
    if faces < 2 || distance < 4 * width {
        return Ok(None);
    }
    let chances = visits.chances(Quads)?;
    let leaks =
        !game.bust_weight.is_zero() || game.steps.last().is_some_and(|run| run.last as u64 > width);
    let root = if leaks {
        tilt_root(&chances)
    } else {
        Precise::from(1.0)
    };
    let tilted = tilt(&chances, root);
    if !settles(&tilted, width, distance, visits)? {
        return Ok(None);
    }

    let limit = Precise::from(1.0) / moment(&tilted, |face| face);
    let decay = Precise::from(1.0) / root;
    // The limit's sum over `count` totals, as a multiple of its value at the first of them.
    let stretch = |count: u64| {
        if leaks {
            geometric_sum(decay, count)
        } else {
            Quads.count(count)
        }
    };
    let first_cut = visits.first_cut();
    let mut at_cut = if leaks {
        limit * decay.pow(first_cut)
    } else {
        limit
    };
    let before = if leaks {
        // Each visit leaks the same share, and what has not leaked has reached the cut.
        let reached: Vec<_> = tilted
            .iter()
            .map(|&(face, chance)| chance * stretch(face))
            .collect();
        let leaked = Precise::from(1.0) - at_cut * Precise::sum(&reached);
        if leaked.to_f64() < 0.01 {
            return Ok(None);
        }
        leaked / (Precise::from(1.0) - moment(&chances, |_| 1))
    } else {
        // Wald's identity, with the mean overshoot of a settled walk.
        let overshoot = moment(&chances, |face| face * (face - 1) / 2) * limit;
        (Quads.count(first_cut) + overshoot) * limit
    };
    let later = chain(visits.cuts, [&game.stop])
        .tuple_windows()
        .map(|(from, to)| {
            let sum = at_cut * stretch(to - from);
            at_cut = at_cut * decay.pow(to - from);
            sum
        });
    Ok(Some(chain([before], later).map(Real::from).collect()))
}

/// Whether `width` values of v in a row agree somewhere before `distance`.
fn settles(
    tilted: &[(u64, Precise)],
    width: u64,
    distance: u64,
    visits: Visits,
) -> Result<bool, Error> {
    let steps = Steps::new(
        tilted
            .iter()
            .map(|&(face, chance)| (face as usize, chance.to_f64())),
    );
    let (mut least, mut most, mut since) = (f64::INFINITY, 0.0_f64, 0);
    let walk = vectorized(
        #[inline(always)]
        || {
            steps.step(
                &[1.0],
                distance,
                #[inline(always)]
                |place, chances| {
                    (least, most) = chances
                        .iter()
                        .fold((least, most), |(least, most), &chance| {
                            (least.min(chance), most.max(chance))
                        });
                    let end = place + chances.len() as u64;
                    if end - since >= width {
                        if most - least < AGREEMENT * least {
                            return Err(Ok(true));
                        }
                        (least, most, since) = (f64::INFINITY, 0.0, end);
                    }
                    visits
                        .game
                        .watch
                        .report(place as f64 / distance as f64)
                        .map_err(Err)
                },
            )
        },
    );
    walk.err().unwrap_or(Ok(false))
}

/// The r at which the tilted chances sum to 1. Its power of 10^18 needs all 106 bits.
fn tilt_root(chances: &[(u64, Precise)]) -> Precise {
    let logs = chances
        .iter()
        .map(|&(face, chance)| (face as f64, chance.ln_magnitude()))
        .collect_vec();
    let mut root = Precise::from(Real::exp(tilt_to_one(&logs)));
    for _ in 0..3 {
        let tilted = tilt(chances, root);
        root = root
            - root * (moment(&tilted, |_| 1) - Precise::from(1.0)) / moment(&tilted, |face| face);
    }
    root
}

fn tilt(chances: &[(u64, Precise)], root: Precise) -> Vec<(u64, Precise)> {
    let (mut power, mut last) = (Precise::from(1.0), 0);
    let tilted = |&(face, chance): &(u64, Precise)| {
        (power, last) = (power * root.pow(face - last), face);
        (face, chance * power)
    };
    chances.iter().map(tilted).collect()
}

fn moment(chances: &[(u64, Precise)], of: impl Fn(u64) -> u64) -> Precise {
    chances.iter().fold(Precise::ZERO, |sum, &(face, chance)| {
        sum + chance * Quads.count(of(face))
    })
}

/// 1 + q + … + q^(terms − 1) by doubling, which unlike (1 − q^terms)/(1 − q) cancels nothing.
fn geometric_sum(ratio: Precise, terms: u64) -> Precise {
    let (mut sum, mut power) = (Precise::ZERO, Precise::from(1.0));
    for bit in (0..u64::BITS - terms.leading_zeros()).rev() {
        (sum, power) = (sum + sum * power, power * power);
        if terms >> bit & 1 == 1 {
            (sum, power) = (sum + power, power * ratio);
        }
    }
    sum
}
