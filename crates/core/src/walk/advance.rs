//! Advance: where a walk with steps of at least 1 first reaches a stop.
//!
//! The chance of visiting n obeys u(n) = Σ p(step) · u(n − step). With steps up to W, a walk first
//! reaches a stop s somewhere in s..s + W; call those W chances the *front* at s. Two walks to s in
//! a row end somewhere in 2s..2s + 2W − 1, and stepping on from the lowest W − 1 of these places
//! leaves the front at 2s + W − 1. That is squaring x^(s + W − 1) modulo the steps' polynomial,
//! and it has no negative term.

use smallvec::SmallVec;

use crate::{Cost, number::Semiring};

/// A walk is stepped so many places at a time. A step at least as long starts before the block, so
/// it brings the whole block its share in one scaled sum.
const BLOCK: usize = 256;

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
    width: usize,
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
        let mut short = Stretches {
            chances: Vec::new(),
            shapes: SmallVec::new(),
        };
        let (mut long, mut width) = (Vec::new(), 1);
        for (length, chance) in steps.into_iter().rev() {
            width = width.max(length);
            if length >= BLOCK {
                long.push((length, chance));
                continue;
            }
            match short.shapes.last_mut() {
                Some((longest, count)) if *longest - *count == length => *count += 1,
                _ => short.shapes.push((length, 1)),
            }
            short.chances.push(chance);
        }
        Self { short, long, width }
    }

    /// Adds what long steps from the places in `visits` bring to the places that follow them.
    #[inline(always)]
    fn add_long_arrivals(&self, sums: &mut [N], visits: &[N]) {
        for (length, chance) in &self.long {
            if let Some(sums) = sums.get_mut(length.saturating_sub(visits.len())..) {
                N::add_scaled(
                    sums,
                    &visits[visits.len().saturating_sub(*length)..],
                    chance,
                );
            }
        }
    }

    /// Steps from the chances `start` over the first `distance` places. `visit` sees their chances
    /// in blocks, each with its first place. Returns the last chances, at least as far back as a step.
    ///
    /// # Errors
    ///
    /// The first error of `visit`, which ends the walk.
    #[inline(always)]
    pub fn step<E>(
        &self,
        start: &[N],
        distance: u64,
        mut visit: impl FnMut(u64, &[N]) -> Result<(), E>,
    ) -> Result<Vec<N>, E> {
        let mut walker = Walker::new(self, distance);
        let (mut place, mut start) = (0, start.iter());
        while place < distance {
            // Blocks start small, for the sake of a caller who needs only a few places.
            let length = (distance - place).min(32 + place / 4).min(BLOCK as u64);
            visit(place, walker.advance(start.by_ref(), length as usize))?;
            place += length;
        }
        Ok(walker.visits)
    }

    /// The front that `start` has reached after `distance` more places.
    #[inline(always)]
    fn front_after(&self, mut start: Vec<N>, distance: usize, mut visits: N) -> Front<N> {
        let Ok(last) = self.step(
            &start,
            distance as u64,
            #[inline(always)]
            |_, block| {
                visits += &N::total(block);
                Ok::<(), std::convert::Infallible>(())
            },
        );
        start.drain(..distance.min(start.len()));
        start.resize(self.width, N::zero());
        self.add_long_arrivals(&mut start, &last);
        for (beyond, chance) in start.iter_mut().enumerate().take(BLOCK) {
            self.short.add_arrivals(chance, &last, beyond);
        }
        Front {
            chances: start,
            visits,
        }
    }

    /// The front at `stop` of a walk from 0, in O(W² log stop) operations. `one` is the number 1.
    ///
    /// `pass` sees each stop on the way with its front. The stops about double.
    ///
    /// # Errors
    ///
    /// The first error of `pass`, which ends the walk.
    #[inline(always)]
    pub fn leap<E>(
        &self,
        one: N,
        stop: u64,
        mut pass: impl FnMut(u64, &[N]) -> Result<(), E>,
    ) -> Result<Front<N>, E> {
        let reach = self.width - 1;
        let exponent = u128::from(stop) + reach as u128;
        let stop_before = |squarings: u32| ((exponent >> squarings) - reach as u128) as u64;
        let squarings = squarings(
            stop,
            self.width as u64,
            (self.short.chances.len() + self.long.len()) as u64,
        );
        let mut front = self.front_after(vec![one], stop_before(squarings) as usize, N::zero());
        for left in (0..squarings).rev() {
            pass(stop_before(left + 1), &front.chances)?;
            let mut visits = front.visits.clone();
            visits.add_product(&front.visits, &N::sum(&front.chances));
            front = self.front_after(
                square(&front.chances),
                reach + (exponent >> left & 1) as usize,
                visits,
            );
        }
        Ok(front)
    }
}

/// A walk that is stepped one block at a time, so that several can go on side by side.
#[derive(Clone, Debug)]
pub struct Walker<'a, N> {
    steps: &'a Steps<N>,
    /// The chances of the last places, at least as far back as a step.
    visits: Vec<N>,
    capacity: usize,
}

impl<'a, N: Semiring> Walker<'a, N> {
    /// The most places in one block.
    pub const BLOCK: usize = BLOCK;

    /// A walk before its first place, with room to go `distance` places.
    #[inline(always)]
    pub fn new(steps: &'a Steps<N>, distance: u64) -> Self {
        // When the room runs out a width is moved down, so more room means less moving.
        let capacity = steps.width + (steps.width / 4).max(steps.width.min(1 << 21)) + 8 * BLOCK;
        let visits = Vec::with_capacity(distance.min(capacity as u64) as usize);
        Self {
            steps,
            visits,
            capacity,
        }
    }

    /// The chances of the next `length` places, or of a whole [block](Self::BLOCK) if that is less.
    /// `start` has the chances that the walk starts on each.
    #[inline(always)]
    pub fn advance<'b>(&mut self, start: impl Iterator<Item = &'b N>, length: usize) -> &[N]
    where
        N: 'b,
    {
        let Self {
            steps,
            visits,
            capacity,
        } = self;
        if visits.len() + BLOCK > *capacity {
            visits.drain(..visits.len() - steps.width);
        }
        let (done, length) = (visits.len(), length.min(BLOCK));
        visits.extend(start.take(length).cloned());
        visits.resize(done + length, N::zero());
        let (before, block) = visits.split_at_mut(done);
        steps.add_long_arrivals(block, before);
        if !steps.short.chances.is_empty() {
            for index in done..done + length {
                let (before, rest) = visits.split_at_mut(index);
                steps.short.add_arrivals(&mut rest[0], before, 0);
            }
        }
        &visits[done..]
    }
}

/// The first stretch is stepped, for as long as that is cheaper than a squaring.
fn squarings(stop: u64, width: u64, count: u64) -> u32 {
    let (stop, width) = (u128::from(stop), u128::from(width));
    let stepped = 2 * width + width * width / u128::from(2 * count.max(1));
    ((stop + width - 1) / stepped)
        .checked_ilog2()
        .map_or(0, |log| log + 1)
}

/// The operations, products and numbers of [`Steps::leap`] with `count` steps up to `width`.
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
