//! Mean visits within one component, by the elimination of Grassmann, Taksar and Heyman.
//!
//! Taking a state k out of a chain sends each move into it on to where k leads:
//! P(i → j) gains P(i → k) · P(k → j) / P(k leaves). That divisor is the *sum* of k's other moves,
//! never 1 minus the chance that it stays, so nothing cancels however rarely the component is left.

use std::{cmp::Reverse, collections::BinaryHeap, mem::replace};

use super::meter::{Meter, bytes};
use crate::{
    Error,
    number::{Field, Semiring},
};

/// The rows of a sparse triangle, one after another.
struct Triangle<N> {
    entries: Vec<(u32, N)>,
    starts: Vec<usize>,
}

impl<N> Triangle<N> {
    fn new() -> Self {
        Self {
            entries: Vec::new(),
            starts: vec![0],
        }
    }

    fn end_row(&mut self) {
        self.starts.push(self.entries.len());
    }

    fn row(&self, row: usize) -> &[(u32, N)] {
        &self.entries[self.starts[row]..self.starts[row + 1]]
    }
}

/// The row that is being reduced, whose entries are taken out by ascending column.
struct OpenRow<N> {
    entries: Vec<Option<N>>,
    columns: BinaryHeap<Reverse<u32>>,
}

impl<N: Semiring> OpenRow<N> {
    #[inline]
    fn entry(&mut self, column: u32) -> &mut N {
        self.entries[column as usize].get_or_insert_with(|| {
            self.columns.push(Reverse(column));
            N::zero()
        })
    }

    fn pop(&mut self) -> Option<(u32, N)> {
        let Reverse(column) = self.columns.pop()?;
        Some((column, self.entries[column as usize].take()?))
    }
}

/// Turns each state's mean arrivals from outside into its mean visits.
///
/// `moves` has each state's moves: the place that each leads to, unless it leaves, and its chance.
/// The caller holds `held_bytes`.
pub(super) fn visits<'a, F: Field<Number: 'a>>(
    field: F,
    moves: impl Iterator<Item = impl Iterator<Item = (Option<u32>, &'a F::Number)>>,
    counts: &mut [F::Number],
    held_bytes: f64,
    meter: &mut Meter,
) -> Result<(), Error> {
    // The column after the last state's stands for all that is outside.
    let outside = counts.len() as u32;
    let mut row = OpenRow::<F::Number> {
        entries: vec![None; counts.len() + 1],
        columns: BinaryHeap::new(),
    };
    // With the earlier states taken out: a state's moves to later ones, and its visits to earlier ones.
    let (mut onward, mut back) = (Triangle::<F::Number>::new(), Triangle::new());
    let mut mean_stays: Vec<F::Number> = Vec::with_capacity(counts.len());
    for (state, moves) in moves.enumerate() {
        for (place, chance) in moves {
            *row.entry(place.unwrap_or(outside)) += chance;
        }
        let (mut leaving, mut steps) = (F::Number::zero(), 10);
        while let Some((column, chance)) = row.pop() {
            let other = column as usize;
            if other < state {
                let visits = (chance * &mean_stays[other]).reduced();
                for (column, chance) in onward.row(other) {
                    row.entry(*column).add_product(&visits, chance);
                }
                steps += onward.row(other).len() + 4;
                back.entries.push((column, visits));
            } else if other > state {
                let chance = chance.reduced();
                leaving += &chance;
                onward.entries.push((column, chance));
            }
        }
        onward.end_row();
        back.end_row();
        let mean_stay = field.reciprocal(leaving)?;
        let visits = (replace(&mut counts[state], F::Number::zero()) * &mean_stay).reduced();
        for (column, chance) in onward.row(state).iter().filter(|entry| entry.0 < outside) {
            counts[*column as usize].add_product(&visits, chance);
        }
        counts[state] = visits;
        // An exact step takes a gcd, whose time is quadratic.
        let step = mean_stay
            .words()
            .map_or(4.0, |words| 1500.0 + 30.0 * words * words);
        let numbers = onward.entries.len() + back.entries.len() + 3 * counts.len();
        meter.spend(steps as f64 * step, || {
            held_bytes + numbers as f64 * (bytes(&mean_stay) + 8.0)
        })?;
        mean_stays.push(mean_stay);
    }
    for state in (0..counts.len()).rev() {
        let visits = replace(&mut counts[state], F::Number::zero()).reduced();
        for (earlier, visits_there) in back.row(state) {
            counts[*earlier as usize].add_product(&visits, visits_there);
        }
        counts[state] = visits;
    }
    Ok(())
}
