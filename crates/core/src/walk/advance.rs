//! Advance: where a walk with steps of at least 1 first reaches a stop.
//!
//! The chance of visiting n obeys u(n) = Σ p(step) · u(n − step). With steps up to W, a walk first
//! reaches a stop s somewhere in s..s + W; call those W chances the *front* at s. Two walks to s in
//! a row end somewhere in 2s..2s + 2W − 1, and stepping on from the lowest W − 1 of these places
//! leaves the front at 2s + W − 1. That is squaring x^(s + W − 1) modulo the steps' polynomial,
//! and it has no negative term.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::window::{Window, window_sums};
use crate::{
    Cost,
    number::{Semiring, vectorized},
};

/// A walk is stepped so many places at a time. A step at least as long starts before the block, so
/// it brings the whole block its share in one scaled sum.
const BLOCK: usize = 256;

/// From so many equally likely steps in a row on, a sliding window is cheaper than a dot product.
const LONG_RUN: usize = 16;

/// A walk's steps with their chances, which may sum to less than 1.
///
/// ```
/// use oddsmith_core::walk::Steps;
///
/// let coin = Steps::new([(1, 0.5), (2, 0.5)]);
/// let front = coin.leap(1.0, 1_000_000, |_, _| Ok::<(), ()>(())).unwrap();
/// assert!((front.chances[0] - 2.0 / 3.0_f64).abs() < 1e-9);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Steps<N> {
    short: Stretches<N>,
    long: Vec<(usize, N)>,
    /// Each long run's shortest step, its number of steps, and the chance of one.
    runs: Vec<(usize, usize, N)>,
    width: usize,
    /// What one place takes.
    operations: u64,
}

/// Steps in stretches of consecutive lengths, so that what they bring to a place is a few dot products.
#[derive(Clone, Debug, PartialEq)]
struct Stretches<N> {
    /// By descending length, which is the order of the places that they start from.
    chances: Vec<N>,
    /// Each stretch's longest step, and how many steps it has.
    shapes: SmallVec<[(usize, usize); 4]>,
}

impl<N: Semiring> Stretches<N> {
    /// Adds what steps from the places in `visits` bring to the place `beyond` past their end.
    #[inline(always)]
    fn add_arrivals(&self, sum: &mut N, visits: &[N], beyond: usize) {
        let place = visits.len() + beyond;
        let mut rest = &self.chances[..];
        for &(longest, count) in &self.shapes {
            let (chances, shorter) = rest.split_at(count);
            rest = shorter;
            let too_long = longest.saturating_sub(place);
            if too_long < count && longest > beyond {
                let from = place + too_long - longest;
                if count == 1 {
                    sum.add_product(&chances[0], &visits[from]);
                } else {
                    sum.add_dot(&chances[too_long..], &visits[from..]);
                }
            }
        }
    }
}

/// Where a walk first reaches a stop.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Front<N> {
    /// The chance of overshooting the stop by 0, 1, 2 and so on.
    pub chances: Vec<N>,
    /// The mean number of places visited below the stop.
    pub visits: N,
}

impl<N: Semiring> Steps<N> {
    /// Steps from distinct lengths above 0, in ascending order.
    pub fn new(steps: impl IntoIterator<Item = (usize, N), IntoIter: DoubleEndedIterator>) -> Self {
        Self::from_runs((steps.into_iter()).map(|(length, chance)| (length..=length, chance)))
    }

    /// The same from ascending runs of lengths, each with the chance of one of its steps.
    pub fn from_runs(runs: impl DoubleEndedIterator<Item = (RangeInclusive<usize>, N)>) -> Self {
        let mut steps = Self {
            short: Stretches {
                chances: Vec::with_capacity(runs.size_hint().0.min(BLOCK)),
                shapes: SmallVec::new(),
            },
            long: Vec::new(),
            runs: Vec::new(),
            width: 1,
            operations: 0,
        };
        for (lengths, chance) in runs.rev() {
            let count = lengths.end() - lengths.start() + 1;
            steps.width = steps.width.max(*lengths.end());
            steps.operations += run_operations(count as u64);
            if count >= LONG_RUN {
                steps.runs.push((*lengths.start(), count, chance));
                continue;
            }
            for length in lengths.rev() {
                if length >= BLOCK {
                    steps.long.push((length, chance.clone()));
                    continue;
                }
                match steps.short.shapes.last_mut() {
                    Some((longest, count)) if *longest - *count == length => *count += 1,
                    _ => steps.short.shapes.push((length, 1)),
                }
                steps.short.chances.push(chance.clone());
            }
        }
        steps
    }

    /// Steps from the chances `start` over the first `distance` places. `visit` sees their chances
    /// in blocks, each with its first place. Returns the last chances, at least as far back as a step.
    ///
    /// # Errors
    ///
    /// The first error of `visit`, which ends the walk.
    pub fn step<E>(
        &self,
        start: &[N],
        distance: u64,
        mut visit: impl FnMut(u64, &[N]) -> Result<(), E>,
    ) -> Result<Vec<N>, E> {
        // When the room runs out a width is moved down, so more room means less moving.
        let room = self.width + (self.width / 4).max(self.width.min(1 << 21)) + 8 * BLOCK;
        let mut visits = Vec::with_capacity(distance.min(room as u64) as usize);
        let windows = self.runs.iter().map(|&(_, count, _)| Window::new(count));
        let mut windows: Vec<_> = windows.collect();
        let (mut place, mut start) = (0, start.iter());
        while place < distance {
            // Blocks start small, for the sake of a caller who needs only a few places.
            let length = (distance - place).min(32 + place / 4).min(BLOCK as u64) as usize;
            if visits.len() + length > room {
                visits.drain(..visits.len() - self.width);
            }
            let done = visits.len();
            visits.extend(start.by_ref().take(length).cloned());
            visits.resize(done + length, N::zero());
            self.fill(&mut visits, done, &mut windows);
            visit(place, &visits[done..])?;
            place += length as u64;
        }
        Ok(visits)
    }

    /// Adds to each place from `done` on what the places before it bring.
    fn fill(&self, visits: &mut [N], done: usize, windows: &mut [Window<N>]) {
        kernel::<N, _>(
            #[inline(always)]
            || {
                let (before, block) = visits.split_at_mut(done);
                for (length, chance) in &self.long {
                    add_moved(block, before, before.len(), *length, chance);
                }
                if self.short.chances.is_empty() && self.runs.is_empty() {
                    return;
                }
                for place in done..visits.len() {
                    let (before, rest) = visits.split_at_mut(place);
                    for ((shortest, _, chance), window) in self.runs.iter().zip(&mut *windows) {
                        if let Some(from) = place.checked_sub(*shortest) {
                            rest[0].add_product(&window.push(&before[from]), chance);
                        }
                    }
                    self.short.add_arrivals(&mut rest[0], before, 0);
                }
            },
        );
    }

    /// The front that `start` has reached after `distance` more places.
    fn front_after(&self, mut start: Vec<N>, distance: u64, mut visits: N) -> Front<N> {
        let Ok(last) = self.step(&start, distance, |_, block| {
            visits += &N::total(block);
            Ok::<(), std::convert::Infallible>(())
        });
        start.drain(..distance.min(start.len() as u64) as usize);
        start.resize(self.width, N::zero());
        self.add_overshoots(&mut start, &last[last.len().saturating_sub(self.width)..]);
        Front {
            chances: start,
            visits,
        }
    }

    /// Adds what one step from the places in `visits` brings to each place past their end.
    pub fn add_overshoots(&self, sums: &mut [N], visits: &[N]) {
        let windows = self.runs.iter().map(|(shortest, count, chance)| {
            let near = &visits[visits.len().saturating_sub(shortest + count - 1)..];
            (window_sums(near, *count), near.len(), *shortest, chance)
        });
        kernel::<N, _>(
            #[inline(always)]
            || {
                for (window_sums, behind, shortest, chance) in windows {
                    add_moved(sums, &window_sums, behind, shortest, chance);
                }
                for (length, chance) in &self.long {
                    add_moved(sums, visits, visits.len(), *length, chance);
                }
                for (beyond, sum) in sums.iter_mut().enumerate().take(BLOCK) {
                    self.short.add_arrivals(sum, visits, beyond);
                }
            },
        );
    }

    /// The front at `stop` of a walk from 0, in O(W² log stop) operations. `one` is the number 1.
    ///
    /// `pass` sees each stop on the way with its front. The stops about double.
    ///
    /// # Errors
    ///
    /// The first error of `pass`, which ends the walk.
    pub fn leap<E>(
        &self,
        one: N,
        stop: u64,
        mut pass: impl FnMut(u64, &[N]) -> Result<(), E>,
    ) -> Result<Front<N>, E> {
        let reach = self.width as u64 - 1;
        let exponent = u128::from(stop) + u128::from(reach);
        let stop_before = |squarings: u32| ((exponent >> squarings) - u128::from(reach)) as u64;
        let squarings = squarings(stop, self.width as u64, self.operations);
        let mut front = self.front_after(vec![one], stop_before(squarings), N::zero());
        for left in (0..squarings).rev() {
            pass(stop_before(left + 1), &front.chances)?;
            let mut visits = front.visits.clone();
            visits.add_product(&front.visits, &N::sum(&front.chances));
            let squared = kernel::<N, _>(
                #[inline(always)]
                || square(&front.chances),
            );
            front = self.front_after(squared, reach + (exponent >> left & 1) as u64, visits);
        }
        Ok(front)
    }
}

/// Runs an inner loop with vector instructions, unless its numbers are on the heap and gain nothing.
#[inline(always)]
pub(super) fn kernel<N, R>(work: impl FnOnce() -> R) -> R {
    if const { std::mem::needs_drop::<N>() } {
        work()
    } else {
        vectorized(work)
    }
}

/// Adds `terms`, which start `behind` places before `sums`, moved on by `length` and scaled.
#[inline(always)]
fn add_moved<N: Semiring>(sums: &mut [N], terms: &[N], behind: usize, length: usize, chance: &N) {
    if let Some(sums) = sums.get_mut(length.saturating_sub(behind)..) {
        N::add_scaled(sums, &terms[behind.saturating_sub(length)..], chance);
    }
}

/// The operations that a run of `count` equally likely steps takes at each place.
pub fn run_operations(count: u64) -> u64 {
    if count >= LONG_RUN as u64 { 4 } else { count }
}

/// The first stretch is stepped, for as long as that is cheaper than a squaring.
fn squarings(stop: u64, width: u64, count: u64) -> u32 {
    let (stop, width) = (u128::from(stop), u128::from(width));
    let stepped = 2 * width + width * width / u128::from(2 * count.max(1));
    ((stop + width - 1) / stepped)
        .checked_ilog2()
        .map_or(0, |log| log + 1)
}

/// The operations, products and numbers of [`Steps::leap`] with steps up to `width` that take
/// `count` [operations](run_operations) a place.
pub fn leap_cost(stop: u64, width: u64, count: u64) -> Cost {
    let squarings = f64::from(squarings(stop, width, count));
    let (width, count) = (width as f64, count as f64);
    Cost {
        operations: (stop as f64 / squarings.exp2() + (squarings + 1.0) * width) * (count + 2.0)
            + squarings * (width * width / 2.0 + 40.0),
        // Only the last squaring or two have long factors.
        products: squarings.min(0.6) * width * width / 2.0,
        numbers: 6.0 * width,
        ..Cost::default()
    }
}

/// The square of a polynomial, with each mixed product taken once.
#[inline(always)]
fn square<N: Semiring>(coefficients: &[N]) -> Vec<N> {
    let last = coefficients.len() - 1;
    let reversed: Vec<N> = coefficients.iter().rev().cloned().collect();
    let mut square = Vec::with_capacity(2 * last + 1);
    for degree in 0..=2 * last {
        let low = degree.saturating_sub(last);
        let mut sum = N::zero();
        sum.add_dot(
            &coefficients[low..degree.div_ceil(2)],
            &reversed[last + low - degree..],
        );
        sum += &sum.clone();
        if degree % 2 == 0 {
            sum.add_product(&coefficients[degree / 2], &coefficients[degree / 2]);
        }
        square.push(sum);
    }
    square
}
