//! Advance: where a walk with steps of at least 1 first reaches a stop.
//!
//! The chance of visiting n obeys u(n) = Σ p(step) · u(n − step). With steps up to W, a walk first
//! reaches a stop s somewhere in s..s + W; call those W chances the *front* at s. Two walks to s in
//! a row end somewhere in 2s..2s + 2W − 1, and stepping on from the lowest W − 1 of these places
//! leaves the front at 2s + W − 1. That is squaring x^(s + W − 1) modulo the steps' polynomial,
//! and it has no negative term.

use crate::{Cost, number::Semiring};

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
    /// By descending length, which is the order of the places that they start from.
    chances: Vec<N>,
    /// Each stretch of consecutive lengths: its longest, and how many there are.
    stretches: Vec<(usize, usize)>,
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
        let (mut chances, mut stretches) = (Vec::new(), Vec::<(usize, usize)>::new());
        for (length, chance) in steps.into_iter().rev() {
            match stretches.last_mut() {
                Some((longest, count)) if *longest - *count == length => *count += 1,
                _ => stretches.push((length, 1)),
            }
            chances.push(chance);
        }
        Self { chances, stretches }
    }

    fn width(&self) -> usize {
        self.stretches.first().map_or(1, |&(longest, _)| longest)
    }

    /// Adds what steps from the places in `visits` bring to the place `beyond` past their end.
    #[inline(always)]
    fn add_arrivals(&self, sum: &mut N, visits: &[N], beyond: usize) {
        let place = visits.len() + beyond;
        let mut rest = &self.chances[..];
        for &(longest, count) in &self.stretches {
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

    /// Steps from the chances `start` over the first `distance` places, and shows `visit` each
    /// place with its chance. Returns the last of those chances, at least as far back as a step.
    ///
    /// # Errors
    ///
    /// The first error of `visit`, which ends the walk.
    #[inline(always)]
    pub fn step<E>(
        &self,
        start: &[N],
        distance: u64,
        mut visit: impl FnMut(u64, &N) -> Result<(), E>,
    ) -> Result<Vec<N>, E> {
        let width = self.width();
        let capacity = width + width / 8 + 1024;
        let mut visits = Vec::with_capacity(distance.min(capacity as u64) as usize);
        for place in 0..distance {
            if visits.len() == capacity {
                visits.drain(..capacity - width);
            }
            let mut chance = usize::try_from(place)
                .ok()
                .and_then(|place| start.get(place))
                .map_or_else(N::zero, N::clone);
            self.add_arrivals(&mut chance, &visits, 0);
            visit(place, &chance)?;
            visits.push(chance);
        }
        Ok(visits)
    }

    /// The front that `start` has reached after `distance` more places.
    #[inline(always)]
    fn front_after(&self, start: &[N], distance: usize, mut visits: N) -> Front<N> {
        let Ok(last) = self.step(start, distance as u64, |_, chance| {
            visits += chance;
            Ok::<(), std::convert::Infallible>(())
        });
        let mut chances = Vec::with_capacity(self.width());
        for beyond in 0..self.width() {
            let mut chance = start.get(distance + beyond).map_or_else(N::zero, N::clone);
            self.add_arrivals(&mut chance, &last, beyond);
            chances.push(chance);
        }
        Front { chances, visits }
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
        let reach = self.width() - 1;
        let exponent = u128::from(stop) + reach as u128;
        let stop_before = |squarings: u32| ((exponent >> squarings) - reach as u128) as u64;
        let squarings = squarings(stop, self.width() as u64, self.chances.len() as u64);
        let mut front = self.front_after(&[one], stop_before(squarings) as usize, N::zero());
        for left in (0..squarings).rev() {
            pass(stop_before(left + 1), &front.chances)?;
            let mut visits = front.visits.clone();
            visits.add_product(&front.visits, &N::sum(&front.chances));
            front = self.front_after(
                &square(&front.chances),
                reach + (exponent >> left & 1) as usize,
                visits,
            );
        }
        Ok(front)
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
            + 40.0 * squarings,
        products: squarings * width * width / 2.0,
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
