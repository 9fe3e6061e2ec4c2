//! A floor under the risks of all hands in a subtree, from the series of one of them.
//!
//! The others differ from that hand by swaps among the open dice. With e_ik for die i's shift less
//! that of one open die, the swaps change term k's exponent by Δ = Σ ±e_ik. Where Δ stays small,
//!
//! Re T_k·e^Δ ≥ Re T_k + Re T_k·Δ − p_k·|Δ|,
//!
//! with p_k for the exponential's curvature. The other terms are taken at their worst. The sum of all
//! that is a constant plus one cost for each flip, so sorting finds its least.

use itertools::{Itertools, izip};
use num_complex::Complex64;

use super::{
    by_worth,
    fourier::{Evaluation, FourierSeries, UNDERFLOW, finite_floor},
};

/// A term whose exponent may move further is taken at its worst.
const MAX_REACH: f64 = 2.5;

pub(super) struct Bound {
    pub(super) floor: f64,
    /// For each open die, a floor for the hands that flip it.
    pub(super) flipped: Vec<f64>,
    /// The open die whose flip leaves the most doubt, by its place among them.
    pub(super) most_doubtful: usize,
}

impl Bound {
    /// `reference` is the hand that takes the first `taken` of `open`, but not all and not none.
    /// Hands with a scale above e^`max_ln_scale` are not covered.
    pub(super) fn new(
        series: &FourierSeries,
        reference: &Evaluation,
        open: &[usize],
        taken: usize,
        max_ln_scale: f64,
    ) -> Self {
        let pivot = open[taken];
        let sign = |place: usize| if place < taken { 1.0 } else { -1.0 };
        let growth = |(place, &die): (usize, &usize)| {
            (sign(place) * (series.scale_shifts[die] - series.scale_shifts[pivot])).max(0.0)
        };
        let growth: f64 = open.iter().enumerate().map(growth).sum();
        let scale = max_ln_scale.min(reference.ln_scale + growth).exp();

        let length = |change: Complex64| change.norm_sqr().sqrt();
        let mut reaches = vec![(0.0, 0.0_f64); series.terms.len()];
        for &die in open {
            for ((total, longest), change) in reaches.iter_mut().zip(series.swap(die, pivot)) {
                (*total, *longest) = (*total + length(change), longest.max(length(change)));
            }
        }
        let max_flips = 2.0 * taken.min(open.len() - taken) as f64;
        // The reference may be far above the cap's scale. So its far terms never enter the floor,
        // and the rounding of the near ones is bounded by their own sizes.
        let rounding = 32.0 * f64::EPSILON * (open.len() + series.terms.len() + 8) as f64;
        let mut floor = series.constant - series.slack * scale - UNDERFLOW;
        let mut lines = Vec::with_capacity(reaches.len());
        for (&value, term, (total, longest)) in izip!(&reference.terms, &series.terms, reaches) {
            let reach = f64::min(total, max_flips * longest);
            if reach <= MAX_REACH {
                floor += value.re - rounding * value.l1_norm();
                lines.push((value, curvature_bound(value, reach, series.tilt)));
            } else {
                floor -= 1.001 * term.ceiling * scale;
                lines.push((Complex64::ZERO, 0.0));
            }
        }
        floor -= rounding * series.constant.abs();

        let cost_and_doubt = |(place, &die): (usize, &usize)| {
            let (mut cost, mut doubt) = (0.0, 0.0);
            for (change, (value, curve), term) in
                izip!(series.swap(die, pivot), &lines, &series.terms)
            {
                cost += sign(place) * (value * change).re - curve * length(change);
                doubt += term.ceiling * length(change);
            }
            (cost, doubt)
        };
        let (costs, doubts): (Vec<f64>, Vec<f64>) =
            open.iter().enumerate().map(cost_and_doubt).unzip();
        if costs.iter().any(|cost| !cost.is_finite()) {
            floor = f64::NEG_INFINITY;
        }

        let sides = [&costs[..taken], &costs[taken..]].map(|side| {
            side.iter()
                .copied()
                .sorted_unstable_by(f64::total_cmp)
                .collect_vec()
        });
        let swaps = izip!(&sides[0], &sides[1]).map(|(give, take)| give + take);
        let gains = swaps.take_while(|&swap| swap < 0.0);
        let swaps = gains.clone().count();
        floor += gains.sum::<f64>();
        // One more flip needs one more partner, or takes the place of its side's last flip.
        let partners = [0, 1].map(|side| {
            let next = *sides[1 - side].get(swaps).unwrap_or(&f64::INFINITY);
            let last = sides[side][..swaps].last();
            last.map_or(next, |cost| next.min(-cost))
        });
        let flipped = costs.iter().enumerate().map(|(place, cost)| {
            finite_floor(floor + (cost + partners[usize::from(place >= taken)]).max(0.0))
        });
        Self {
            floor: finite_floor(floor),
            flipped: flipped.collect(),
            most_doubtful: by_worth(&doubts)[0],
        }
    }
}

/// A p with Re T·(e^Δ − 1 − Δ) ≥ −p·|Δ| for all |Δ| ≤ `reach`.
fn curvature_bound(value: Complex64, reach: f64, tilt: f64) -> f64 {
    if tilt == 0.0 {
        // Δ is imaginary. The terms mostly are too, and then only the sine's third order counts.
        value.re.max(0.0) * reach / 2.0 + value.im.abs() * reach * reach / 6.0
    } else {
        // (e^R − 1 − R)/R is at most this up to R = 2.5.
        value.l1_norm() * reach * (0.5 + reach * (1.0 / 6.0 + reach / 12.0))
    }
}

#[cfg(test)]
mod tests {
    use super::{super::fourier::Term, *};

    #[test]
    fn a_reference_far_above_the_cap_costs_the_floor_no_digits() {
        let series = FourierSeries {
            tilt: 1.0,
            unit: 1.0.into(),
            constant: 0.25,
            terms: vec![Term {
                frequency: 1.0,
                ceiling: 0.125,
                ln_base: Complex64::ZERO,
            }],
            scale_shifts: vec![-80.0, 0.0],
            shifts: vec![vec![Complex64::from(-80.0)], vec![Complex64::ZERO]],
            slack: 0.0,
            spread: 1.0,
            can_improve: false,
        };
        let reference = series.evaluate(&[false, true], &[true, false]);
        assert!(reference.terms[0].re > 1e34);
        let floor = Bound::new(&series, &reference, &[0, 1], 1, 0.0).floor;
        assert!((0.124..0.125).contains(&floor));
    }
}
