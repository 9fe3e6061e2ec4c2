//! A walk that holds only the places that it reaches: the method for few but long steps.

use std::{cmp::Reverse, collections::BinaryHeap, hash::Hash};

use ahash::AHashMap;

use crate::number::Semiring;

/// The places that a walk has yet to leave, each with its chance so far.
///
/// Every step must lead to a later place. Then the earliest place has all of its chance, and the
/// order of all sums is that of the places, whatever the order of the hashes.
///
/// ```
/// use oddsmith_core::walk::Frontier;
///
/// let mut frontier = Frontier::new(0, 1.0);
/// let (place, chance) = frontier.pop().unwrap();
/// frontier.add(place + 1_000_000_000, &chance, &0.25);
/// assert_eq!(frontier.pop(), Some((1_000_000_000, 0.25)));
/// ```
#[derive(Clone, Debug)]
pub struct Frontier<P, N> {
    order: BinaryHeap<Reverse<P>>,
    chances: AHashMap<P, N>,
}

impl<P: Copy + Ord + Hash, N: Semiring> Frontier<P, N> {
    /// A step costs about this many operations of a dense table.
    pub const OPERATIONS_A_STEP: f64 = 40.0;
    /// A place takes the memory of about this many numbers.
    pub const NUMBERS_A_PLACE: f64 = 6.0;

    /// A walk that stands at `start` with the chance `one`.
    pub fn new(start: P, one: N) -> Self {
        let mut chances = AHashMap::default();
        chances.insert(start, one);
        Self {
            order: [Reverse(start)].into(),
            chances,
        }
    }

    /// Adds `chance · step` to a place.
    pub fn add(&mut self, place: P, chance: &N, step: &N) {
        let sum = self.chances.entry(place).or_insert_with(|| {
            self.order.push(Reverse(place));
            N::zero()
        });
        sum.add_product(chance, step);
    }

    /// How many places are held.
    pub fn place_count(&self) -> usize {
        self.order.len()
    }

    /// Takes the earliest place.
    pub fn pop(&mut self) -> Option<(P, N)> {
        self.chances.remove_entry(&self.order.pop()?.0)
    }
}

/// The ways to take `turns` steps of `kinds` kinds in no order: a bound on the places reached.
///
/// ```
/// assert_eq!(oddsmith_core::walk::multisets(2.0, 3), 6.0);
/// ```
pub fn multisets(turns: f64, kinds: u64) -> f64 {
    // The count is symmetric in these two, and past 1,024 factors of at least 2 it is infinite.
    let others = kinds.saturating_sub(1) as f64;
    let (fewer, more) = (turns.min(others).ceil().min(1100.0), turns.max(others));
    (1..=fewer as u32)
        .map(f64::from)
        .fold(1.0, |ways, factor| ways * (more + factor) / factor)
}
