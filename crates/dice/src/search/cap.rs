//! Rules out, at one stroke, all hands whose deficit is above a *cap*.
//!
//! A die's shift is mostly that of its mean: d_ik = 2·μ_i·z_k + h_ik. So a hand with the deficit δ
//! has the base's terms times e^(z_k·δ + H_k), where H_k sums the small h_ik of its flips.
//!
//! Adding a whole number to D never raises the risk, and lowers δ by that number. So every hand with
//! δ ≥ x risks at least as much as something with δ in [x, x + 1) and the same H. A knapsack bounds
//! H, since the flips cost no more than the present cap. If even the least that the terms can then
//! sum to is above the bar, x is the new cap, which makes the knapsack smaller in turn.

use std::f64::consts::{PI, TAU};

use itertools::Itertools;
use num_complex::Complex64;
use oddsmith_core::Real;

use super::{
    aim::Aim,
    levels::Levels,
    series::{Series, UNDERFLOW, wrapped},
};

/// So few dice within the cap are quicker to branch on.
const FEW_DICE: usize = 8;
/// Terms this much smaller than the first are taken at their worst.
const SMALL_TERM: f64 = 1e-5;
/// A series sees only hands whose own best tilt is about this near, in units of 1/σ.
const SIGHT: f64 = 1.5;
const MOST_RUNGS: usize = 48;

pub(super) struct Cap<'a> {
    levels: &'a Levels,
    aim: &'a Aim,
    series: &'a Series<'a>,
    /// Series of weaker tilts, made when first needed, which see the hands of large deficits.
    ladder: Vec<Series<'a>>,
    /// The most by which the logarithm of a hand's scale differs from tilt · deficit.
    scale_drift: f64,
    /// No hand with a larger deficit is among the best.
    pub(super) deficit: f64,
}

impl<'a> Cap<'a> {
    pub(super) fn new(levels: &'a Levels, aim: &'a Aim, series: &'a Series<'a>) -> Self {
        let scale_drift = (0..aim.means.len())
            .map(|die| scale_rest(die, aim, series).abs())
            .sum();
        Self {
            levels,
            aim,
            series,
            ladder: Vec::new(),
            scale_drift,
            deficit: aim.most_deficit(),
        }
    }

    /// No hand within the cap has a larger scale.
    pub(super) fn most_ln_scale(&self) -> f64 {
        (self.series.tilt * self.deficit).max(0.0) + self.scale_drift
    }

    /// Rules out the deficits that bring a risk above `bar`, which is in the series' units.
    pub(super) fn lower(&mut self, bar: f64) {
        let Self {
            levels,
            aim,
            series,
            ..
        } = *self;
        let bar = series.unit * Real::from(bar);
        self.deficit = lowered(self.deficit, aim, series, bar);
        if aim.tilt * self.deficit < SIGHT || within(self.deficit, aim).len() <= 2 * FEW_DICE {
            return;
        }
        let mut tilt = if self.ladder.is_empty() {
            0.0
        } else {
            aim.tilt
        };
        while tilt < aim.tilt {
            let rung = Series::new(levels, aim, tilt, 0, 0.0);
            tilt += (SIGHT / rung.spread).max(aim.tilt / MOST_RUNGS as f64);
            self.ladder.push(rung);
        }
        for series in self.ladder.iter().chain([series]) {
            self.deficit = lowered(self.deficit, aim, series, bar);
        }
    }

    /// A risk that no hand within the cap goes below.
    pub(super) fn floor(&self) -> f64 {
        Drift::new(self.deficit, self.aim, self.series).floor(0.0)
    }
}

fn lowered(mut cap: f64, aim: &Aim, series: &Series<'_>, bar: Real) -> f64 {
    let bar = (bar / series.unit).to_f64();
    while cap > 0.0 && within(cap, aim).len() > FEW_DICE {
        let drift = Drift::new(cap, aim, series);
        // The terms cancel at a large x, so a larger x need not succeed where a smaller does.
        let step = |&x: &f64| Some(x + (x / 2.0).min(series.spread / 2.0).max(x / 64.0));
        let tries = std::iter::successors(Some((cap / 64.0).min(series.spread)), step);
        let Some(x) = tries
            .take(200)
            .take_while(|&x| x < 0.9 * cap)
            .find(|&x| drift.floor(x) > bar)
        else {
            break;
        };
        // The margin covers the rounding of a sum of costs.
        cap = x * (1.0 + 1e-9);
    }
    cap
}

/// The dice that can flip within a cap.
fn within(cap: f64, aim: &Aim) -> Vec<usize> {
    aim.costs.iter().positions(|&cost| cost <= cap).collect()
}

/// A die's h for the scale.
fn scale_rest(die: usize, aim: &Aim, series: &Series<'_>) -> f64 {
    series.shifts(die).0 - 2.0 * aim.means[die] * series.tilt
}

/// The ranges of H among the hands within a cap.
struct Drift<'a> {
    series: &'a Series<'a>,
    cap: f64,
    of_scale: [f64; 2],
    /// Of the real part, less the scale's, and the imaginary part, for the terms that are not small.
    of_terms: Vec<[[f64; 2]; 2]>,
}

impl<'a> Drift<'a> {
    fn new(cap: f64, aim: &Aim, series: &'a Series<'a>) -> Self {
        let dice = within(cap, aim);
        let range = |rests: &mut dyn Iterator<Item = f64>| {
            let rests = rests.collect_vec();
            // As many dice are given as taken, so what all have in common cancels.
            let common = rests.iter().sum::<f64>() / rests.len() as f64;
            let flip = |(&die, rest): (&usize, f64)| {
                (
                    if aim.base[die] {
                        rest - common
                    } else {
                        common - rest
                    },
                    aim.costs[die],
                )
            };
            knapsack(dice.iter().zip(rests).map(flip), cap * (1.0 + 1e-9))
        };
        let of_scale = range(&mut dice.iter().map(|&die| scale_rest(die, aim, series)));
        let large = series
            .terms
            .iter()
            .take_while(|term| term.ceiling > SMALL_TERM * series.terms[0].ceiling);
        let of_terms = large.enumerate().map(|(k, term)| {
            let rest = |&die: &usize| {
                let (of_scale, of_terms) = series.shifts(die);
                let turn = Complex64::new(of_scale, 2.0 * aim.means[die] * term.point.im);
                wrapped(of_terms[k] - turn)
            };
            let rests = dice.iter().map(rest).collect_vec();
            [
                range(&mut rests.iter().map(|rest| rest.re)),
                range(&mut rests.iter().map(|rest| rest.im)),
            ]
        });
        Self {
            series,
            cap,
            of_scale,
            of_terms: of_terms.collect(),
        }
    }

    /// A risk that no hand with a deficit from `x` to the cap goes below.
    fn floor(&self, x: f64) -> f64 {
        let Self { series, .. } = self;
        let deficits = [x, (x + 1.0).min(self.cap)];
        let (large, small) = series.terms.split_at(self.of_terms.len());
        let least = large
            .iter()
            .zip(&self.of_terms)
            .map(|(term, [real, imaginary])| {
                let [from, to] = [0, 1]
                    .map(|end| term.ln_base.im + term.point.im * deficits[end] + imaginary[end]);
                let meets_half_turn = ((from - PI) / TAU).ceil() * TAU + PI <= to;
                match if meets_half_turn {
                    -1.0
                } else {
                    from.cos().min(to.cos())
                } {
                    cosine @ 0.0.. => cosine * (term.ln_base.re + real[0]).exp(),
                    cosine => cosine * (term.ln_base.re + real[1]).exp().min(term.ceiling),
                }
            });
        // All terms grow with the scale, so it is bounded once, outside their sum.
        let small: f64 = small.iter().map(|term| term.ceiling).sum();
        let sum = least.sum::<f64>() - small - series.slack(0.0);
        let [near, far] = deficits.map(|deficit| series.tilt * deficit);
        let ln_scale = match sum {
            0.0.. => near.min(far) + self.of_scale[0],
            _ => near.max(far) + self.of_scale[1],
        };
        series.constant + sum * ln_scale.exp() - UNDERFLOW
    }
}

/// The least and the most that values can sum to within a capacity, if parts of them may be taken.
fn knapsack(items: impl Iterator<Item = (f64, f64)>, capacity: f64) -> [f64; 2] {
    let mut items = items
        .map(|(value, cost)| (value / cost.max(f64::MIN_POSITIVE), value, cost))
        .collect_vec();
    items.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let fill = |items: &mut dyn Iterator<Item = &(f64, f64, f64)>| {
        let (mut sum, mut room) = (0.0, capacity);
        for &(_, value, cost) in items {
            if cost > room {
                return sum + value * room / cost;
            }
            (sum, room) = (sum + value, room - cost);
        }
        sum
    };
    [
        fill(&mut items.iter().filter(|item| item.1 < 0.0)),
        fill(&mut items.iter().rev().filter(|item| item.1 > 0.0)),
    ]
}
