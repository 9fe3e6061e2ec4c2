//! Rules out, at one stroke, all hands whose deficit is above a *cap*.
//!
//! A die's shift is mostly that of its mean: d_ik = 2·μ_i·z_k + h_ik. So a hand with the deficit δ
//! has the base's terms times e^(z_k·δ + H_k), where H_k sums the small *residuals* h_ik of its flips.
//!
//! Adding a whole number to D never raises the risk, and lowers δ by that number. So every hand with
//! δ ≥ x risks at least as much as something with δ in [x, x + 1) and the same H. A knapsack bounds
//! H, since the flips cost no more than the present cap. If even the least that the terms can then
//! sum to is above the cutoff, x is the new cap, which makes the knapsack smaller in turn.

use std::f64::consts::{PI, TAU};

use num_complex::Complex64;
use oddsmith_core::Real;

use super::{
    Search,
    baseline::Baseline,
    fourier::{FourierSeries, UNDERFLOW, finite_floor, wrapped},
};
use crate::{Error, order::by_worth};

/// So few dice within the cap are quicker to branch on.
const FEW_DICE: usize = 8;
/// A series sees only hands whose own best tilt is about this near, in units of 1/σ.
const MAX_TILT_DISTANCE: f64 = 1.5;
const MAX_WEAKER_SERIES: f64 = 48.0;
const MAX_TRIES: usize = 200;
/// Covers the rounding of a sum of costs.
const MARGIN: f64 = 1.0 + 1e-9;

pub(super) struct Cap<'a> {
    search: &'a Search<'a>,
    series: &'a FourierSeries,
    /// Series of weaker tilts, made when first needed, which see the hands of large deficits.
    weaker: Vec<FourierSeries>,
    /// No hand with a larger deficit is among the best.
    pub(super) deficit: f64,
}

impl<'a> Cap<'a> {
    pub(super) fn new(search: &'a Search<'a>, series: &'a FourierSeries) -> Self {
        Self {
            search,
            series,
            weaker: Vec::new(),
            deficit: search.baseline.max_deficit,
        }
    }

    /// Rules out the deficits that bring a risk above `cutoff`, which is in the series' units.
    pub(super) fn lower(&mut self, cutoff: f64) -> Result<(), Error> {
        let Self { search, series, .. } = *self;
        let cutoff = series.unit * Real::from(cutoff);
        let before = self.deficit;
        self.deficit = lowered(before, search, series, cutoff)?;
        if before == search.baseline.max_deficit && self.deficit < before {
            search.clock.watch.announce("cap on the deficit");
        }
        if series.tilt * self.deficit < MAX_TILT_DISTANCE
            || within(self.deficit, &search.baseline).len() <= 2 * FEW_DICE
        {
            return Ok(());
        }
        if self.weaker.is_empty() {
            search.clock.watch.announce("weaker tilts");
            let mut tilt = 0.0;
            while tilt < series.tilt {
                let weaker = FourierSeries::new(search, tilt)?;
                tilt += (MAX_TILT_DISTANCE / weaker.spread).max(series.tilt / MAX_WEAKER_SERIES);
                self.weaker.push(weaker);
            }
        }
        for series in self.weaker.iter().chain([series]) {
            self.deficit = lowered(self.deficit, search, series, cutoff)?;
        }
        Ok(())
    }

    /// A risk that no hand within the cap goes below.
    pub(super) fn floor(&self) -> f64 {
        Residuals::new(self.deficit, &self.search.baseline, self.series).floor(0.0)
    }
}

fn lowered(
    mut cap: f64,
    search: &Search<'_>,
    series: &FourierSeries,
    cutoff: Real,
) -> Result<f64, Error> {
    let cutoff = (cutoff / series.unit).to_f64();
    while cap > 0.0 && within(cap, &search.baseline).len() > FEW_DICE {
        search.clock.check()?;
        let residuals = Residuals::new(cap, &search.baseline, series);
        // The terms cancel at a large x, so a larger x need not succeed where a smaller does.
        let step = |&x: &f64| Some(x + (x / 2.0).min(series.spread / 2.0).max(x / 64.0));
        let tries = std::iter::successors(Some((cap / 64.0).min(series.spread)), step);
        let mut tries = tries.take(MAX_TRIES).take_while(|&x| x < 0.9 * cap);
        match tries.find(|&x| residuals.floor(x) > cutoff) {
            Some(x) => cap = x * MARGIN,
            None => break,
        }
    }
    Ok(cap)
}

/// The dice that can flip within a cap.
fn within(cap: f64, baseline: &Baseline) -> Vec<usize> {
    let Baseline { costs, .. } = baseline;
    (0..costs.len()).filter(|&die| costs[die] <= cap).collect()
}

/// The ranges of H among the hands within a cap.
struct Residuals<'a> {
    series: &'a FourierSeries,
    cap: f64,
    of_scale: [f64; 2],
    /// Of the real part, less the scale's, and the imaginary part.
    of_terms: Vec<[[f64; 2]; 2]>,
}

impl<'a> Residuals<'a> {
    fn new(cap: f64, baseline: &Baseline, series: &'a FourierSeries) -> Self {
        let dice = within(cap, baseline);
        let costs = Vec::from_iter(dice.iter().map(|&die| baseline.costs[die]));
        let range = |residual: &dyn Fn(usize) -> f64| {
            let signed = |&die: &usize| residual(die) * if baseline.hand[die] { 1.0 } else { -1.0 };
            let values = Vec::from_iter(dice.iter().map(signed));
            knapsack(&values, &costs, cap * MARGIN)
        };
        let of_scale =
            |die: usize| series.scale_shifts[die] - 2.0 * baseline.means[die] * series.tilt;
        let mut of_terms = Vec::new();
        for (k, term) in series.terms.iter().enumerate() {
            let residual = |die: usize| {
                let phase = 2.0 * baseline.means[die] * term.frequency;
                wrapped(series.shifts[die][k] - Complex64::new(series.scale_shifts[die], phase))
            };
            let real = range(&|die| residual(die).re);
            of_terms.push([real, range(&|die| residual(die).im)]);
        }
        Self {
            series,
            cap,
            of_scale: range(&of_scale),
            of_terms,
        }
    }

    /// A risk that no hand with a deficit from `x` to the cap goes below.
    fn floor(&self, x: f64) -> f64 {
        let Self { series, .. } = self;
        let deficits = [x, (x + 1.0).min(self.cap)];
        // All terms grow with the scale, so it is bounded once, outside their sum.
        let mut sum = -series.slack;
        for (term, [real, imaginary]) in series.terms.iter().zip(&self.of_terms) {
            let phase =
                |end: usize| term.ln_base.im + term.frequency * deficits[end] + imaginary[end];
            sum += match min_cosine(phase(0), phase(1)) {
                cosine @ 0.0.. => cosine * (term.ln_base.re + real[0]).exp(),
                cosine => cosine * (term.ln_base.re + real[1]).exp().min(term.ceiling),
            };
        }
        let (near, far) = (series.tilt * deficits[0], series.tilt * deficits[1]);
        let ln_scale = match sum {
            0.0.. => near.min(far) + self.of_scale[0],
            _ => near.max(far) + self.of_scale[1],
        };
        finite_floor(series.constant + sum * ln_scale.exp() - UNDERFLOW)
    }
}

fn min_cosine(from: f64, to: f64) -> f64 {
    let next_trough = ((from - PI) / TAU).ceil() * TAU + PI;
    if next_trough <= to {
        -1.0
    } else {
        from.cos().min(to.cos())
    }
}

/// The least and the most that values with costs can sum to, if parts of them may be taken.
fn knapsack(values: &[f64], costs: &[f64], capacity: f64) -> [f64; 2] {
    let density = |item: usize| values[item].abs() / costs[item].max(f64::MIN_POSITIVE);
    let (mut sums, mut rooms) = ([0.0; 2], [capacity; 2]);
    for item in by_worth(&Vec::from_iter((0..values.len()).map(density))) {
        let (end, cost) = (usize::from(values[item] > 0.0), costs[item]);
        // A free item is taken whole, since the minimum passes over 0/0.
        sums[end] += values[item] * (rooms[end] / cost).min(1.0);
        rooms[end] = (rooms[end] - cost).max(0.0);
    }
    sums
}
