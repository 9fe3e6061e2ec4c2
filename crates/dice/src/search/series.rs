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

use std::{array, f64::consts::TAU};

use itertools::Itertools;
use num_complex::Complex64;
use oddsmith_core::{Real, number::vectorized};

use super::{
    aim::Aim,
    levels::{Faces, Levels, Tilted},
};
use crate::kernel::Kernel;

/// The terms whose sizes are found together.
const LANES: usize = 16;
/// The most shifts that a longer series may hold.
const MOST_SHIFTS: f64 = 4e6;
/// Covers what underflow loses.
pub(super) const UNDERFLOW: f64 = 1e-290;

pub(super) struct Series<'a> {
    aim: &'a Aim,
    pub(super) tilt: f64,
    /// The base hand's scale.
    pub(super) unit: Real,
    pub(super) constant: f64,
    /// The largest first.
    pub(super) terms: Vec<Term>,
    /// A row for each die: its shift of the scale, and then of each term.
    shifts: Vec<Complex64>,
    /// The kept terms are off by at most this times the hand's scale.
    slack: f64,
    /// The standard deviation of the base hand's D under the tilt.
    pub(super) spread: f64,
    /// Whether more effort would make the slack smaller.
    pub(super) can_improve: bool,
}

pub(super) struct Term {
    /// z_k.
    pub(super) point: Complex64,
    pub(super) ceiling: f64,
    /// ln T_k for the base hand.
    pub(super) ln_base: Complex64,
}

/// The series for one hand.
pub(super) struct Sum {
    pub(super) terms: Vec<Complex64>,
    pub(super) ln_scale: f64,
    pub(super) risk: f64,
}

/// A die under the tilts λ and −λ, which it has on my opponent's side and on mine.
struct Sides<'a> {
    faces: &'a Faces,
    tilted: [Tilted; 2],
    rounding: f64,
}

impl<'a> Series<'a> {
    /// Each step of `effort` keeps four times the terms, while that costs less than a few counts.
    pub(super) fn new(
        levels: &Levels,
        aim: &'a Aim,
        tilt: f64,
        effort: i32,
        count_work: f64,
    ) -> Self {
        let count = levels.dice.len() as f64;
        let kernel = Kernel::new(aim.period, tilt);
        let sides = |faces| Sides {
            faces,
            tilted: [tilt, -tilt].map(|tilt| Faces::tilted(faces, tilt)),
            rounding: Faces::rounding(faces, tilt),
        };
        let dice = levels.dice.iter().map(sides).collect_vec();
        let base = || {
            dice.iter()
                .zip(&aim.base)
                .map(|(die, &mine)| &die.tilted[usize::from(mine)])
        };

        // Neighbouring hands differ less the more dice there are.
        let negligible = (1e-2 / count.powi(4) * 0.01f64.powi(effort)).max(1e-18);
        let sizes = vectorized(
            #[inline(always)]
            || sizes(&dice, &kernel, negligible),
        );
        // A bell curve's terms have died away after 1.3·N/σ, and a few more catch other peaks.
        let spread = base().map(|die| die.variance).sum::<f64>().sqrt();
        let bell = (1.3 * aim.period as f64 / spread).min(MOST_SHIFTS / (16.0 * count));
        let wanted = bell.max(4.0 + 2.5 * count.sqrt()) * 4f64.powi(effort);
        let Ceilings {
            kept,
            dropped,
            weights,
        } = Ceilings::new(&sizes, &kernel, wanted as usize, negligible);

        let width = kept.len() + 1;
        let mut shifts = vec![Complex64::ZERO; dice.len() * width];
        for (die, shift) in dice.iter().zip(shifts.iter_mut().step_by(width)) {
            shift.re = die.tilted[0].ln_scale - die.tilted[1].ln_scale;
        }
        let ln_unit = base().map(|die| die.ln_scale).sum::<f64>() - tilt * levels.offset as f64;
        let scale_size: f64 = dice
            .iter()
            .flat_map(|die| &die.tilted)
            .map(|die| die.ln_scale.abs())
            .sum();
        let mut exponent_sizes = 0.0;
        let terms = kept.iter().zip(1..).map(|(&(ceiling, k), column)| {
            let point = kernel.point(k);
            let mut ln_base = (kernel.weight(k) * kernel.wave(k, -levels.offset)).ln();
            let mut size = 1.0 + ln_base.l1_norm() + scale_size;
            for (index, die) in dice.iter().enumerate() {
                let [theirs, mine] = die.ln_factors(&kernel, k, tilt);
                ln_base += if aim.base[index] { mine } else { theirs };
                shifts[index * width + column] = shifts[index * width] + theirs - mine;
                size += theirs.l1_norm()
                    + mine.l1_norm()
                    + 2.0 * aim.means[index].abs() * point.l1_norm();
            }
            exponent_sizes += ceiling * size;
            Term {
                point,
                ceiling,
                ln_base,
            }
        });
        let terms = terms.collect_vec();

        let ln_alias = -tilt.abs() * aim.period as f64;
        let constant = (ln_alias - ln_unit).exp() / (1.0 + ln_alias.exp());
        let rounding = (1.0 + weights) * 2.0 * dice.iter().map(|die| die.rounding).sum::<f64>()
            + 64.0 * f64::EPSILON * (count + width as f64) * exponent_sizes
            + 8.0 * f64::EPSILON * (count * scale_size - ln_alias);
        // The chance of one level is at most the mean size of the products.
        let blur = levels.blur as f64;
        let blurred = (2.0 * blur + 1.0) * (tilt.abs() * blur).exp() * sizes.iter().sum::<f64>()
            / sizes.len() as f64;
        let irreducible = rounding + if levels.blur == 0 { 0.0 } else { blurred };
        Self {
            aim,
            tilt,
            unit: Real::exp(ln_unit),
            constant: if tilt < 0.0 { -constant } else { constant },
            terms,
            shifts,
            slack: 1.001 * (dropped + irreducible),
            spread,
            can_improve: dropped > irreducible
                && 4.0 * wanted * count <= MOST_SHIFTS.min(count_work / 4.0),
        }
    }

    /// How giving a die away changes the logarithm of the scale, and those of the terms.
    pub(super) fn shifts(&self, die: usize) -> (f64, &[Complex64]) {
        let width = self.terms.len() + 1;
        let row = &self.shifts[die * width..][..width];
        (row[0].re, &row[1..])
    }

    pub(super) fn sum(&self, hand: &[bool]) -> Sum {
        let mut exponents = self.terms.iter().map(|term| term.ln_base).collect_vec();
        let mut ln_scale = 0.0;
        for die in hand
            .iter()
            .zip(&self.aim.base)
            .positions(|(mine, in_base)| mine != in_base)
        {
            let (sign, (of_scale, of_terms)) =
                (if hand[die] { -1.0 } else { 1.0 }, self.shifts(die));
            ln_scale += sign * of_scale;
            exponents
                .iter_mut()
                .zip(of_terms)
                .for_each(|(exponent, shift)| *exponent += sign * shift);
        }
        let terms = exponents.into_iter().map(Complex64::exp).collect_vec();
        let risk = self.constant + terms.iter().map(|term| term.re).sum::<f64>();
        Sum {
            terms,
            ln_scale,
            risk,
        }
    }

    /// A hand's risk is at least this. Overflow, which leaves no number, bounds nothing.
    pub(super) fn least_risk(&self, sum: &Sum) -> f64 {
        Some(sum.risk - self.slack(sum.ln_scale))
            .filter(|risk| risk.is_finite())
            .unwrap_or(f64::NEG_INFINITY)
    }

    /// A hand's risk is at most this.
    pub(super) fn most_risk(&self, sum: &Sum) -> f64 {
        Some(sum.risk + self.slack(sum.ln_scale))
            .filter(|risk| risk.is_finite())
            .unwrap_or(f64::INFINITY)
    }

    /// The most that a risk is off, for hands up to a scale.
    pub(super) fn slack(&self, ln_scale: f64) -> f64 {
        self.slack * ln_scale.exp() + UNDERFLOW
    }
}

/// An exponent with its phase brought within half a turn, which leaves its exponential the same.
pub(super) fn wrapped(exponent: Complex64) -> Complex64 {
    let turns = (exponent.im / TAU + 0.5f64.copysign(exponent.im)) as i64;
    Complex64::new(exponent.re, exponent.im - TAU * turns as f64)
}

impl Sides<'_> {
    /// ln(G(z_k)/G(λ)) and ln(G(−z_k)/G(−λ)).
    fn ln_factors(&self, kernel: &Kernel, k: usize, tilt: f64) -> [Complex64; 2] {
        let mut factors = [Complex64::ZERO; 2];
        for (face, level) in self.faces.levels().enumerate() {
            let wave = kernel.wave(k, level);
            factors[0] += wave * self.tilted[0].chances[face];
            factors[1] += wave.conj() * self.tilted[1].chances[face];
        }
        // A factor of 0 has no logarithm, and one of ε is as true.
        let ln = |factor: Complex64| {
            Complex64::new(
                factor.norm_sqr().max(f64::EPSILON.powi(2)).ln() / 2.0,
                factor.arg(),
            )
        };
        let theirs = ln(factors[0]);
        [
            theirs,
            if tilt == 0.0 {
                theirs.conj()
            } else {
                ln(factors[1])
            },
        ]
    }
}

/// For each term, a bound on the product of the dice's factors, whichever sides they have.
///
/// No factor is above 1, so a block of terms is left as it is once all are `negligible`.
#[inline(always)]
fn sizes(dice: &[Sides<'_>], kernel: &Kernel, negligible: f64) -> Vec<f64> {
    let mut squares = vec![[1.0; LANES]; kernel.len().div_ceil(LANES)];
    let mut blocks = (0..squares.len()).collect_vec();
    for die in dice {
        if blocks.is_empty() {
            break;
        }
        // A wave is that of its block's first term times that of its lane.
        let lanes = |level: i64| {
            let waves: [_; LANES] = array::from_fn(|lane| kernel.root(2 * lane as i64 * level));
            (level, waves.map(|wave| wave.re), waves.map(|wave| wave.im))
        };
        let faces = die.faces.levels().map(lanes).collect_vec();
        let mut live = 0;
        for index in 0..blocks.len() {
            let block = blocks[index];
            let mut factors = [[[0.0; LANES]; 2]; 2];
            for (face, (level, re, im)) in faces.iter().enumerate() {
                let first = kernel.wave(block * LANES, *level);
                for (factor, side) in factors.iter_mut().zip(&die.tilted) {
                    let first = first * side.chances[face];
                    for lane in 0..LANES {
                        factor[0][lane] += first.re * re[lane] - first.im * im[lane];
                        factor[1][lane] += first.re * im[lane] + first.im * re[lane];
                    }
                }
            }
            let mut is_live = false;
            for (lane, square) in squares[block].iter_mut().enumerate() {
                let size = |[re, im]: &[[f64; LANES]; 2]| re[lane] * re[lane] + im[lane] * im[lane];
                let larger = |a: f64, b: f64| if a > b { a } else { b };
                let factor = larger(size(&factors[0]), size(&factors[1])) + 3.0 * die.rounding;
                *square = larger(*square * factor, 1e-200);
                is_live |= *square > negligible * negligible;
            }
            blocks[live] = block;
            live += usize::from(is_live);
        }
        blocks.truncate(live);
    }
    let mut sizes = squares.into_flattened();
    sizes.truncate(kernel.len());
    for size in &mut sizes {
        *size = size.sqrt();
    }
    sizes
}

struct Ceilings {
    /// The largest, descending, with their k.
    kept: Vec<(f64, usize)>,
    /// The sum of the others.
    dropped: f64,
    /// Σ |K_k| over the kept.
    weights: f64,
}

impl Ceilings {
    fn new(sizes: &[f64], kernel: &Kernel, wanted: usize, negligible: f64) -> Self {
        let ceilings = || {
            sizes
                .iter()
                .enumerate()
                .map(|(k, size)| (size * kernel.most_weight(k), k))
        };
        let worthwhile = ceilings().filter(|&(_, k)| sizes[k] > negligible);
        let kept = worthwhile
            .k_largest_by(wanted, |a, b| a.0.total_cmp(&b.0))
            .collect_vec();
        let mut skipped = kept.iter().map(|&(_, k)| k).sorted().peekable();
        let dropped = ceilings()
            .filter(|(_, k)| skipped.next_if_eq(k).is_none())
            .map(|(ceiling, _)| ceiling)
            .sum();
        Self {
            weights: kept.iter().map(|&(_, k)| kernel.most_weight(k)).sum(),
            kept,
            dropped,
        }
    }
}
