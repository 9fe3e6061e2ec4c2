//! Invert: the tails of what a walk has collected when it reaches its stop, without a table.
//!
//! Each step has a length and a *mark*. Let U(y) = Σ u(j) · y^j, where u(j) is the chance of
//! visiting a given place with j marks collected. Advance gives U at any y, and for |y| < 1
//!
//! Σ_{j < c} u(j) = the mean of U(y) · y^(1 − c) / (1 − y) around the circle,
//!
//! while for |y| > 1 the same mean is minus the other tail. [`circle`] chooses the circle and its
//! points, [`sample`] takes the mean, and [`support`] knows what is exactly 0. This file weighs the
//! means into outcomes, each with an error bound, and gives up unless every bound is small.

mod circle;
mod sample;
mod support;

use itertools::Itertools;

use self::{circle::Circle, sample::Means, support::Support};
use super::leap_cost;
use crate::{
    Error, Real, UBig, Watch,
    limits::MAX_BYTES,
    number::{Field, Precise, Quads, Semiring},
};

/// An outcome is accepted when its error bound is below this share of it.
const TOLERANCE: f64 = 1e-11;

/// A step of the walk that [`invert`] follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MarkedStep<'a> {
    /// How far it goes towards the stop. It may be 0 if the mark is not.
    pub length: u64,
    /// What it collects.
    pub mark: u64,
    /// Its weight among the steps, above 0.
    pub weight: &'a UBig,
    /// If this step reaches the stop, the marks collected *before* it decide the outcome: the
    /// first below `cuts[0]`, the last from `cuts[1]` on, and the middle one between.
    pub cuts: [i128; 2],
}

/// The chances of the three outcomes with which a walk from 0 can reach `stop`, each to a relative
/// 10^−11. The steps come by ascending length, and the longest is in 1..=`stop`.
///
/// Returns `None` if the sums cancel too much for that accuracy, or need more than `budget` units
/// of work or [`MAX_BYTES`] of memory. The caller then hands over to another method.
///
/// ```
/// use oddsmith_core::{UBig, Watch, walk::{MarkedStep, invert}};
///
/// // Fewer than 500,000, exactly so many, or more heads in the first 1,000,000 tosses.
/// let weight = UBig::ONE;
/// let toss = |mark| MarkedStep { length: 1, mark, weight: &weight, cuts: [500_000, 500_001] };
/// let [_, half, _] = invert(&[toss(0), toss(1)], 1_000_001, 1e9, &Watch::default())?.unwrap();
/// assert_eq!(format!("{half:.12}"), "0.000797884361");
/// # Ok::<(), oddsmith_core::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Cancelled`] by the watch.
pub fn invert(
    steps: &[MarkedStep],
    stop: u64,
    mut budget: f64,
    watch: &Watch,
) -> Result<Option<[Real; 3]>, Error> {
    if invert_price(steps, stop) > budget {
        return Ok(None);
    }
    let walk = Walk::new(steps, stop)?;
    if MAX_BYTES.check(walk.bytes()).is_err() {
        return Ok(None);
    }
    let support = support::before_stop(&walk);
    let mut outcomes = [0, 1, 2].map(|outcome| {
        let possible = walk
            .last_steps()
            .any(|(step, _, back)| support[back].within(marks_of(outcome, step)).is_some());
        (!possible).then_some(Bounded::ZERO)
    });
    let tail_of = |side: f64| if side < 0.0 { 0 } else { 2 };
    // A circle made for the middle outcome mostly serves the tail on its side too.
    for (side, wanted) in circle::sides(&walk).flat_map(|side| [(side, 1), (side, tail_of(side))]) {
        if let Some(chances) = settled(&outcomes) {
            return Ok(Some(chances));
        }
        if outcomes[wanted].and_then(Bounded::accurate).is_some() {
            continue;
        }
        let Some(circle) = Circle::new(&walk, side, &nearest_marks(&walk, &support, side, wanted))
        else {
            continue;
        };
        let Some(means) = Means::new(&walk, &circle, &mut budget, watch)? else {
            continue;
        };
        for outcome in [1, tail_of(side)] {
            let estimate = weigh(&walk, &support, &means, outcome);
            if outcomes[outcome].is_none_or(|known| estimate.error < known.error) {
                outcomes[outcome] = Some(estimate);
            }
        }
    }
    Ok(settled(&outcomes))
}

/// For each place from which an outcome is possible, its possible mark that is nearest to the bulk
/// of the distribution. These carry most of the outcome's chance.
fn nearest_marks(walk: &Walk, support: &[Support], side: f64, outcome: usize) -> Vec<(usize, f64)> {
    let mut nearest = vec![None; walk.width];
    for (step, _, back) in walk.last_steps() {
        if let Some([lowest, highest]) = support[back].within(marks_of(outcome, step)) {
            let outwards = if side < 0.0 {
                -highest as f64
            } else {
                lowest as f64
            };
            nearest[back] = Some(nearest[back].map_or(outwards, |known| outwards.min(known)));
        }
    }
    nearest
        .into_iter()
        .enumerate()
        .filter_map(|(back, outwards)| Some((back, side * outwards?)))
        .collect()
}

/// The units of work that [`invert`] usually takes, or infinity where it does not apply.
pub fn invert_price(steps: &[MarkedStep], stop: u64) -> f64 {
    let width = steps.last().map_or(0, |step| step.length);
    let most_mark = steps.iter().map(|step| step.mark).max().unwrap_or(0);
    if !(1..=stop).contains(&width) || most_mark == 0 || stop as f64 * most_mark as f64 > 1e18 {
        return f64::INFINITY;
    }
    25.0 * point_price(steps, stop) + 2000.0 * steps.len() as f64
}

/// The units of work of one point of the circle.
fn point_price(steps: &[MarkedStep], stop: u64) -> f64 {
    let width = steps[steps.len() - 1].length;
    let cost = leap_cost(stop, width, width.min(steps.len() as u64));
    1500.0 + 6.0 * cost.operations + 60.0 * steps.len() as f64
}

struct Walk<'a> {
    steps: &'a [MarkedStep<'a>],
    chances: Vec<Precise>,
    stop: u64,
    /// The longest step.
    width: usize,
    /// The distinct cuts of all steps, ascending.
    cuts: Vec<i128>,
}

impl<'a> Walk<'a> {
    fn new(steps: &'a [MarkedStep<'a>], stop: u64) -> Result<Self, Error> {
        let total: UBig = steps.iter().map(|step| step.weight).sum();
        let moving = steps.iter().filter(|step| step.length > 0);
        Ok(Self {
            steps,
            chances: steps
                .iter()
                .map(|step| Quads.ratio(step.weight, &total))
                .try_collect()?,
            stop,
            width: usize::try_from(steps[steps.len() - 1].length).unwrap_or(usize::MAX),
            cuts: moving
                .flat_map(|step| step.cuts)
                .sorted_unstable()
                .dedup()
                .collect(),
        })
    }

    /// Each place within a step of the stop has a tail for each cut, and a dozen numbers besides.
    fn bytes(&self) -> f64 {
        self.width as f64 * (16.0 * self.cuts.len() as f64 + 12.0 * 32.0)
    }

    /// Each way to reach the stop: a step, its chance, and a place `back` short of the last one.
    fn last_steps(&self) -> impl Iterator<Item = (&MarkedStep<'a>, Precise, usize)> {
        let steps = self.steps.iter().zip(&self.chances);
        steps.flat_map(|(step, &chance)| {
            (0..step.length as usize).map(move |back| (step, chance, back))
        })
    }
}

fn marks_of(outcome: usize, step: &MarkedStep) -> std::ops::Range<i128> {
    let edges = [i128::MIN, step.cuts[0], step.cuts[1], i128::MAX];
    edges[outcome]..edges[outcome + 1]
}

#[derive(Clone, Copy, Debug)]
struct Bounded {
    value: Precise,
    error: Real,
}

impl Bounded {
    const ZERO: Self = Self {
        value: Precise::ZERO,
        error: Real::ZERO,
    };

    fn add_scaled(&mut self, term: Self, factor: Precise) {
        self.value.add_product(&term.value, &factor);
        self.error
            .add_product(&term.error, &Real::from(factor).abs());
    }

    fn accurate(self) -> Option<Real> {
        (self.error <= Real::from(self.value) * Real::from(TOLERANCE)).then(|| self.value.into())
    }
}

/// Sums an outcome over the last steps that can lead to it.
fn weigh(walk: &Walk, support: &[Support], means: &Means, outcome: usize) -> Bounded {
    let mut sum = Bounded::ZERO;
    for (step, chance, back) in walk.last_steps() {
        let marks = marks_of(outcome, step);
        if support[back].within(marks.clone()).is_some() {
            for (cut, factor) in [(marks.start, -chance), (marks.end, chance)] {
                // An outcome's open end is no cut, and adds nothing on the side where it is taken.
                if let Ok(index) = walk.cuts.binary_search(&cut) {
                    sum.add_scaled(means.tail(back, index), factor);
                }
            }
        }
    }
    sum
}

/// The three chances, if each is accurate as it stands or as 1 minus the others.
fn settled(outcomes: &[Option<Bounded>; 3]) -> Option<[Real; 3]> {
    let by_complement = |outcome: usize| {
        let mut rest = Bounded {
            value: 1.0.into(),
            error: 1e-30.into(),
        };
        for other in [outcome + 1, outcome + 2] {
            rest.add_scaled(outcomes[other % 3]?, (-1.0).into());
        }
        rest.accurate()
    };
    let chance = |outcome: usize| {
        outcomes[outcome]
            .and_then(Bounded::accurate)
            .or_else(|| by_complement(outcome))
    };
    Some([chance(0)?, chance(1)?, chance(2)?])
}
