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

/// A narrow bell curve gets no more shifts than this.
const MAX_SHIFTS: f64 = 2.5e5;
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
    pub(super) fn new(search: &Search<'_>, tilt: f64) -> Result<Self, Error> {
        let (levels, baseline, clock) = (&search.levels, &search.baseline, search.clock);
        let (count, period) = (levels.dice.len() as f64, baseline.period as f64);
        let kernel = Kernel::new(baseline.period, tilt);
        let (mut dice, mut scale_shifts) = (Vec::new(), Vec::new());
        let (mut ln_unit, mut variance, mut scale_size, mut factor_error) = (0.0, 0.0, 0.0, 0.0);
        for (faces, &is_mine) in levels.dice.iter().zip(&baseline.hand) {
            let die = TiltedDie::new(faces, tilt);
            let ([theirs, mine], base) = (die.sides, die.sides[usize::from(is_mine)]);
            scale_shifts.push(theirs.ln_scale - mine.ln_scale);
            scale_size += theirs.ln_scale.abs() + mine.ln_scale.abs();
            ln_unit += base.ln_scale;
            variance += base.variance;
            factor_error += die.rounding;
            dice.push(die);
        }
        ln_unit -= tilt * levels.offset as f64;

        // Neighbouring hands differ less the more dice there are.
        let negligible = (1e-2 / count.powi(4)).max(1e-18);
        let mut ceilings = product_sizes(&dice, &kernel, negligible, clock)?;
        // No level is likelier than the mean size of the products.
        let one_level = ceilings.iter().sum::<f64>() / ceilings.len() as f64;
        let mut worthwhile = 0;
        for (k, size) in ceilings.iter_mut().enumerate() {
            worthwhile += usize::from(*size > negligible);
            *size *= kernel.weight(k).norm_sqr().sqrt();
        }
        // A bell curve's terms have died away after 1.3·N/σ, and a few more catch other peaks.
        let spread = f64::sqrt(variance);
        let bell = (1.3 * period / spread).min(MAX_SHIFTS / count);
        let wanted = worthwhile.min(bell.max(4.0 + 2.5 * count.sqrt()) as usize);
        let larger = |&a: &usize, &b: &usize| ceilings[a].total_cmp(&ceilings[b]);
        let kept = (0..ceilings.len()).k_largest_by(wanted, larger);

        let mut shifts = vec![vec![Complex64::ZERO; kept.len()]; dice.len()];
        // Σ |K_k| and Σ W_k·S_k of the README.
        let (mut terms, mut weights, mut exponent_sizes) = (Vec::new(), 0.0, 0.0);
        for k in kept {
            clock.check()?;
            let (frequency, ceiling) = (kernel.frequency(k), std::mem::take(&mut ceilings[k]));
            let mut ln_base = (kernel.weight(k) * kernel.wave(k, -levels.offset)).ln();
            let mut size = 1.0 + ln_base.l1_norm() + scale_size;
            for (index, die) in dice.iter().enumerate() {
                let [theirs, mine] = die.ln_factors(&kernel, k);
                ln_base += if baseline.hand[index] { mine } else { theirs };
                shifts[index][terms.len()] = scale_shifts[index] + theirs - mine;
                let of_mean = 2.0 * baseline.means[index].abs() * (tilt.abs() + frequency);
                size += theirs.l1_norm() + mine.l1_norm() + of_mean;
            }
            weights += kernel.weight(k).norm();
            exponent_sizes += ceiling * size;
            terms.push(Term {
                frequency,
                ceiling,
                ln_base,
            });
        }

        let dropped: f64 = ceilings.iter().sum();
        let ln_alias = -tilt.abs() * period;
        let constant = (ln_alias - ln_unit).exp() / (1.0 + ln_alias.exp());
        let rounding = (1.0 + weights) * 2.0 * factor_error
            + 64.0 * f64::EPSILON * (count + terms.len() as f64 + 1.0) * exponent_sizes
            + 8.0 * f64::EPSILON * (count * scale_size - ln_alias);
        let blur = levels.blur as f64;
        let blurred = (2.0 * blur + 1.0) * (tilt.abs() * blur).exp() * one_level;
        Ok(Self {
            tilt,
            unit: Real::exp(ln_unit),
            constant: if tilt < 0.0 { -constant } else { constant },
            terms,
            scale_shifts,
            shifts,
            slack: 1.001 * (dropped + rounding + if blur == 0.0 { 0.0 } else { blurred }),
            spread,
        })
    }

    /// The series for `hand`. Overflow, which leaves no number, bounds nothing.
    pub(super) fn evaluate(&self, base: &[bool], hand: &[bool]) -> Evaluation {
        let mut terms = self.terms.iter().map(|term| term.ln_base).collect_vec();
        let mut ln_scale = 0.0;
        for (die, shifts) in self.shifts.iter().enumerate() {
            if hand[die] != base[die] {
                let sign = if hand[die] { -1.0 } else { 1.0 };
                ln_scale += sign * self.scale_shifts[die];
                for (exponent, shift) in terms.iter_mut().zip(shifts) {
                    *exponent += sign * shift;
                }
            }
        }
        let mut sum = 0.0;
        for term in &mut terms {
            *term = term.exp();
            sum += term.re;
        }
        let risk = self.constant + sum;
        let slack = self.slack * ln_scale.exp() + UNDERFLOW;
        Evaluation {
            terms,
            ln_scale,
            min_risk: finite_floor(risk - slack),
            max_risk: -finite_floor(-risk - slack),
        }
    }

    /// The shift of `die` in term k less that of `pivot`: what swapping the two does to it.
    pub(super) fn swap(&self, die: usize, pivot: usize, k: usize) -> Complex64 {
        wrapped(self.shifts[die][k] - self.shifts[pivot][k])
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
