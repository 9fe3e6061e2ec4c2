//! The largest terms of the [series](crate::kernel), and a bound on all that they leave out.
//!
//! With G_i(z) = E[e^(z·X_i)] and s_i = 1 for my dice and −1 for the others, a hand's risk is a
//! constant plus Re Σ T_k, where T_k = K_k · Π G_i(−s_i·z_k). Giving die i away multiplies T_k by
//! e^(d_ik), with the *shift* d_ik = ln(G_i(z_k)/G_i(−z_k)).
//!
//! No term is larger than its *ceiling* W_k times the hand's *scale* B = Π G_i(−s_i·λ), and the
//! ceilings are the same for all hands. So the ceilings of the dropped terms bound their sum.
//!
//! Under a tilt below 0 the risk is near 1, so all values here are the risk less 1. They are in
//! units of the base hand's scale. The README derives the bound on rounding.

mod factors;

use std::f64::consts::TAU;

use itertools::Itertools;
use num_complex::Complex64;
use oddsmith_core::Real;

use self::factors::{TiltedDie, product_sizes};
use super::Search;
use crate::{Error, kernel::Kernel};

/// The most shifts that a longer series may hold.
const MAX_SHIFTS: f64 = 4e6;
/// Covers what underflow loses.
pub(super) const UNDERFLOW: f64 = 1e-290;

pub(super) struct FourierSeries {
    pub(super) tilt: f64,
    /// The base hand's scale.
    pub(super) unit: Real,
    pub(super) constant: f64,
    /// The largest first.
    pub(super) terms: Vec<Term>,
    /// For each die, how giving it away changes the logarithm of the scale.
    pub(super) scale_shifts: Vec<f64>,
    /// For each die, the same for the logarithm of each term.
    pub(super) shifts: Vec<Vec<Complex64>>,
    /// The kept terms are off by at most this times the hand's scale.
    pub(super) slack: f64,
    /// The standard deviation of the base hand's D under the tilt.
    pub(super) spread: f64,
    /// Whether more effort would make the slack much smaller.
    pub(super) can_improve: bool,
}

pub(super) struct Term {
    /// Im z_k.
    pub(super) frequency: f64,
    pub(super) ceiling: f64,
    /// ln T_k for the base hand.
    pub(super) ln_base: Complex64,
}

/// The series for one hand.
pub(super) struct Evaluation {
    pub(super) terms: Vec<Complex64>,
    pub(super) ln_scale: f64,
    /// The hand's risk lies between these.
    pub(super) min_risk: f64,
    pub(super) max_risk: f64,
}

impl FourierSeries {
    /// Each step of `effort` keeps four times the terms, while that costs less than a few counts.
    pub(super) fn new(search: &Search<'_>, tilt: f64, effort: i32) -> Result<Self, Error> {
        let (levels, baseline, clock) = (&search.levels, &search.baseline, search.clock);
        let (count, period) = (levels.dice.len() as f64, baseline.period as f64);
        let kernel = Kernel::new(baseline.period, tilt);
        let dice = levels.dice.iter().map(|faces| TiltedDie::new(faces, tilt));
        let dice = dice.collect_vec();
        let base = || (0..dice.len()).map(|die| dice[die].sides[usize::from(baseline.hand[die])]);

        // Neighbouring hands differ less the more dice there are.
        let negligible = (1e-2 / count.powi(4) * 0.01f64.powi(effort)).max(1e-18);
        let mut ceilings = product_sizes(&dice, &kernel, negligible, clock)?;
        // No level is likelier than the mean size of the products.
        let one_level = ceilings.iter().sum::<f64>() / ceilings.len() as f64;
        let worthwhile = ceilings.iter().filter(|&&size| size > negligible).count();
        for (k, size) in ceilings.iter_mut().enumerate() {
            *size *= kernel.max_weight(k);
        }
        // A bell curve's terms have died away after 1.3·N/σ, and a few more catch other peaks.
        let spread = base().map(|side| side.variance).sum::<f64>().sqrt();
        let bell = (1.3 * period / spread).min(MAX_SHIFTS / (16.0 * count));
        let wanted = bell.max(4.0 + 2.5 * count.sqrt()) * 4f64.powi(effort);
        let (kept, dropped) = largest(&ceilings, worthwhile.min(wanted as usize));
        let affordable = (search.count_work / 4.0).clamp(2e4, MAX_SHIFTS) / count;
        // The terms of lottery dice hardly die away, so no series that we can afford is any good.
        let would_help = 4.0 * wanted <= affordable
            && (dropped < 1e-3 || largest(&ceilings, affordable as usize).1 < dropped / 10.0);

        let ln_scales = || dice.iter().map(|die| die.sides.map(|side| side.ln_scale));
        let scale_shifts = ln_scales()
            .map(|[theirs, mine]| theirs - mine)
            .collect_vec();
        let scale_size: f64 = ln_scales().flatten().map(f64::abs).sum();
        let mut shifts = vec![vec![Complex64::ZERO; kept.len()]; dice.len()];
        // Σ |K_k| and Σ W_k·S_k of the README.
        let (mut terms, mut weights, mut exponent_sizes) = (Vec::new(), 0.0, 0.0);
        for (ceiling, k) in kept {
            clock.check()?;
            let frequency = kernel.frequency(k);
            let mut ln_base = (kernel.weight(k) * kernel.wave(k, -levels.offset)).ln();
            let mut size = 1.0 + ln_base.l1_norm() + scale_size;
            for (index, die) in dice.iter().enumerate() {
                let [theirs, mine] = die.ln_factors(&kernel, k);
                ln_base += if baseline.hand[index] { mine } else { theirs };
                shifts[index][terms.len()] = scale_shifts[index] + theirs - mine;
                let of_mean = 2.0 * baseline.means[index].abs() * (tilt.abs() + frequency);
                size += theirs.l1_norm() + mine.l1_norm() + of_mean;
            }
            weights += kernel.max_weight(k);
            exponent_sizes += ceiling * size;
            terms.push(Term {
                frequency,
                ceiling,
                ln_base,
            });
        }

        let ln_unit = base().map(|side| side.ln_scale).sum::<f64>() - tilt * levels.offset as f64;
        let ln_alias = -tilt.abs() * period;
        let constant = (ln_alias - ln_unit).exp() / (1.0 + ln_alias.exp());
        let rounding = (1.0 + weights) * 2.0 * dice.iter().map(|die| die.rounding).sum::<f64>()
            + 64.0 * f64::EPSILON * (count + terms.len() as f64 + 1.0) * exponent_sizes
            + 8.0 * f64::EPSILON * (count * scale_size - ln_alias);
        let blur = levels.blur as f64;
        let blurred = (2.0 * blur + 1.0) * (tilt.abs() * blur).exp() * one_level;
        let irreducible = rounding + if levels.blur == 0 { 0.0 } else { blurred };
        Ok(Self {
            tilt,
            unit: Real::exp(ln_unit),
            constant: if tilt < 0.0 { -constant } else { constant },
            terms,
            scale_shifts,
            shifts,
            slack: 1.001 * (dropped + irreducible),
            spread,
            can_improve: would_help && dropped > irreducible,
        })
    }

    /// The series for `hand`. Overflow, which leaves no number, bounds nothing.
    pub(super) fn evaluate(&self, base: &[bool], hand: &[bool]) -> Evaluation {
        let mut terms = self.terms.iter().map(|term| term.ln_base).collect_vec();
        let mut ln_scale = 0.0;
        for die in (0..hand.len()).filter(|&die| hand[die] != base[die]) {
            let sign = if hand[die] { -1.0 } else { 1.0 };
            ln_scale += sign * self.scale_shifts[die];
            for (exponent, shift) in terms.iter_mut().zip(&self.shifts[die]) {
                *exponent += sign * shift;
            }
        }
        terms.iter_mut().for_each(|term| *term = term.exp());
        let risk = self.constant + terms.iter().map(|term| term.re).sum::<f64>();
        let slack = self.slack * ln_scale.exp() + UNDERFLOW;
        Evaluation {
            terms,
            ln_scale,
            min_risk: finite_floor(risk - slack),
            max_risk: -finite_floor(-risk - slack),
        }
    }

    /// For each term, the shift of `die` less that of `pivot`: what swapping the two does to it.
    pub(super) fn swap(&self, die: usize, pivot: usize) -> impl Iterator<Item = Complex64> {
        let pairs = self.shifts[die].iter().zip(&self.shifts[pivot]);
        pairs.map(|(shift, pivot)| wrapped(shift - pivot))
    }
}

/// A floor that has overflowed, in either direction, rules nothing out.
pub(super) fn finite_floor(floor: f64) -> f64 {
    if floor.is_finite() {
        floor
    } else {
        f64::NEG_INFINITY
    }
}

/// An exponent with its phase brought within half a turn, which leaves its exponential the same.
pub(super) fn wrapped(exponent: Complex64) -> Complex64 {
    let turns = (exponent.im / TAU + 0.5f64.copysign(exponent.im)) as i64;
    Complex64::new(exponent.re, exponent.im - TAU * turns as f64)
}

/// The `wanted` largest ceilings, descending and with their k, and the sum of all others.
fn largest(ceilings: &[f64], wanted: usize) -> (Vec<(f64, usize)>, f64) {
    let all = ceilings.iter().copied().zip(0..);
    let kept = Vec::from_iter(all.k_largest_by(wanted, |a, b| a.0.total_cmp(&b.0)));
    let mut dropped = ceilings.to_vec();
    kept.iter().for_each(|&(_, k)| dropped[k] = 0.0);
    (kept, dropped.iter().sum())
}
