//! A floor under the risks of all hands in a subtree, from the series of one of them.
//!
//! The others differ from that hand by swaps among the open dice. With e_ik for die i's shift less
//! that of one open die, the swaps change term k's exponent by Δ = Σ ±e_ik. Where Δ stays small,
//!
//! Re T_k·e^Δ ≥ Re T_k + Re T_k·Δ − p_k·|Δ|,
//!
//! with p_k for the exponential's curvature. The other terms are taken at their worst. The sum of all
//! that is a constant plus one cost for each flip, so sorting finds its least.

use super::fourier::{Evaluation, FourierSeries, UNDERFLOW, finite_floor};
use crate::order::{by_worth, sort};

/// A term whose exponent may move further is taken at its worst.
const MAX_REACH: f64 = 2.5;

pub(super) struct Bound {
    pub(super) floor: f64,
    /// For each open die, a floor for the hands that flip it.
    pub(super) flipped: Vec<f64>,
    /// The open die whose flip leaves the most doubt, by its place among them.
    pub(super) most_influential: usize,
}

impl Bound {
    /// `reference` is the hand that takes the first `taken` of `open`, but not all and not none.
    pub(super) fn new(
        series: &FourierSeries,
        reference: &Evaluation,
        open: &[usize],
        taken: usize,
    ) -> Self {
        let pivot = open[taken];
        let sign = |place: usize| if place < taken { 1.0 } else { -1.0 };
        let mut growth = 0.0;
        for (place, &die) in open.iter().enumerate() {
            let change = series.scale_shifts[die] - series.scale_shifts[pivot];
            growth += (sign(place) * change).max(0.0);
        }
        let scale = (reference.ln_scale + growth).exp();

        // So that nothing cancels, the reference's far terms never enter the floor, and the rounding
        // of the near ones is bounded by their own sizes.
        let rounding = 32.0 * f64::EPSILON * (open.len() + series.terms.len() + 8) as f64;
        let mut floor = series.constant - series.slack * scale - UNDERFLOW;
        floor -= rounding * series.constant.abs();
        let (mut costs, mut influences) = (vec![0.0; open.len()], vec![0.0; open.len()]);
        let mut changes = Vec::new();
        for (k, term) in series.terms.iter().enumerate() {
            let (value, mut reach) = (reference.terms[k], 0.0);
            changes.clear();
            for (place, &die) in open.iter().enumerate() {
                let change = series.swap(die, pivot, k);
                let length = change.norm_sqr().sqrt();
                reach += length;
                influences[place] += term.ceiling * length;
                changes.push((sign(place) * change, length));
            }
            if reach <= MAX_REACH {
                floor += value.re - rounding * value.l1_norm();
                // This is p_k, since (e^R − 1 − R)/R is at most R·(1/2 + R/6 + R²/12) up to R = 2.5.
                let curve = value.l1_norm() * reach * (0.5 + reach * (1.0 / 6.0 + reach / 12.0));
                for (cost, &(change, length)) in costs.iter_mut().zip(&changes) {
                    *cost += (value * change).re - curve * length;
                }
            } else {
                floor -= 1.001 * term.ceiling * scale;
            }
        }
        if costs.iter().any(|cost| !cost.is_finite()) {
            floor = f64::NEG_INFINITY;
        }

        // Each side's costs, ascending, and past them one that no swap pays.
        let mut sides = [costs[..taken].to_vec(), costs[taken..].to_vec()];
        for side in &mut sides {
            sort(side, &f64::total_cmp);
            side.push(f64::INFINITY);
        }
        let mut swaps = 0;
        while sides[0][swaps] + sides[1][swaps] < 0.0 {
            floor += sides[0][swaps] + sides[1][swaps];
            swaps += 1;
        }
        let mut flipped = costs;
        for (place, cost) in flipped.iter_mut().enumerate() {
            // One more flip needs one more partner, or takes the place of its side's last flip.
            let side = usize::from(place >= taken);
            let (next, last) = (sides[1 - side][swaps], sides[side][..swaps].last());
            let partner = last.map_or(next, |last| next.min(-last));
            *cost = finite_floor(floor + (*cost + partner).max(0.0));
        }
        Self {
            floor: finite_floor(floor),
            flipped,
            most_influential: by_worth(&influences)[0],
        }
    }
}
