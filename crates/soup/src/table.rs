//! The table of all states, walked forward from the full pots, one row at a time.
//!
//! A cell holds the chance that the pots ever have lost so much. These are the chain's sums, some
//! twenty times as fast where most cells are reached.

use itertools::Itertools;
use oddsmith_core::{
    Cost, Error, Method, Watch,
    number::{Field, Semiring},
};

use crate::{
    reduced::ReducedRace,
    tally::{Tally, Want},
};

pub(crate) struct StateTable<'a> {
    pub(crate) race: &'a ReducedRace,
    pub(crate) want: Want,
}

impl StateTable<'_> {
    fn longest_a(&self) -> u64 {
        self.race.servings[self.race.servings.len() - 1].a
    }
}

impl Method<Tally<()>> for StateTable<'_> {
    fn cost(&self) -> Cost {
        let [a, b] = self.race.amounts.map(|amount| amount as f64);
        let passes = self
            .race
            .servings
            .iter()
            .map(|s| if s.a == 0 { 2.0 } else { 1.0 });
        let is_left = self.want == Want::Left;
        Cost {
            operations: a * (0.7 * b + 10.0) * (passes.sum::<f64>() + 2.0),
            numbers: (self.longest_a() as f64 + 5.0) * (b + 4.0) + 2.0 * a,
            results: if is_left { (a + b) / 2.0 } else { 4.0 },
            tiny_results: is_left,
            ..self.race.walk_cost()
        }
    }

    /// A row is one loss of A. Its last cell stands for an empty B, and the last row for an empty A.
    fn run<F: Field>(&self, field: F, watch: &Watch) -> Result<Tally<F::Number>, Error> {
        let ReducedRace {
            servings,
            weight,
            idle_weight,
            ..
        } = self.race;
        let [a, b] = self.race.amounts.map(|amount| amount as usize);
        let steps = servings
            .iter()
            .map(|s| Ok::<_, Error>((s.a as usize, s.b as usize, field.ratio(&s.weight, weight)?)));
        let steps: Vec<_> = steps.try_collect()?;
        let (within_row, to_later_rows) = steps.split_at(steps.partition_point(|step| step.0 == 0));

        let blank = vec![F::Number::zero(); b + 1];
        let ring_size = (self.longest_a() as usize + 1).min(a);
        let mut ring = vec![blank.clone(); ring_size];
        let (mut last_row, mut row) = (blank.clone(), blank);
        let (mut last_column, mut tally) = (Vec::with_capacity(a), Tally::<F::Number>::zero());
        ring[0][0] = field.count(1);
        for a_loss in 0..a {
            watch.report(a_loss as f64 / a as f64)?;
            row.fill(F::Number::zero());
            std::mem::swap(&mut row, &mut ring[a_loss % ring_size]);
            let is_reached = |cell: &F::Number| !cell.is_zero();
            let first = row[..b].iter().position(is_reached).unwrap_or(b);
            if !within_row.is_empty() {
                fill_row(&mut row[first..], within_row);
            }
            let end = row[..b]
                .iter()
                .rposition(is_reached)
                .map_or(first, |last| last + 1);
            let cells = &row[first..end];
            last_column.push(row[b].clone());
            tally.mean_turns += &Semiring::total(cells);
            for (a_step, b_step, chance) in to_later_rows {
                let target = if a_loss + a_step < a {
                    &mut ring[(a_loss + a_step) % ring_size]
                } else {
                    &mut last_row
                };
                pour(&mut target[first..], cells, *b_step, chance);
            }
        }
        tally.tie = last_row.swap_remove(b);
        tally.a_first = Semiring::total(&last_row);
        tally.b_first = Semiring::total(&last_column);
        tally.mean_turns = field.ratio(&(weight + idle_weight), weight)? * &tally.mean_turns;
        if self.want == Want::Left {
            tally.left = [
                self.race.scales[0].left(last_column),
                self.race.scales[1].left(last_row),
            ];
        }
        Ok(tally)
    }
}

/// Adds `chance` times `cells`, moved on by `step`, to a row whose last cell takes what goes past it.
fn pour<N: Semiring>(row: &mut [N], cells: &[N], step: usize, chance: &N) {
    let last = row.len() - 1;
    let (inside, past) = cells.split_at(last.saturating_sub(step).min(cells.len()));
    N::add_scaled(&mut row[step.min(last)..], inside, chance);
    row[last].add_product(&N::total(past), chance);
}

/// Lets the servings that drain only B work along a row.
fn fill_row<N: Semiring>(row: &mut [N], steps: &[(usize, usize, N)]) {
    let last = row.len() - 1;
    for place in 1..last {
        let (before, rest) = row.split_at_mut(place);
        for (_, step, chance) in steps.iter().rev().filter(|step| step.1 <= place) {
            rest[0].add_product(&before[place - step], chance);
        }
    }
    for (_, step, chance) in steps {
        let emptying = N::total(&row[last.saturating_sub(*step)..last]);
        row[last].add_product(&emptying, chance);
    }
}
