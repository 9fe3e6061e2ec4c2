//! The chain's distribution, pushed on one turn at a time.

use std::mem::{replace, swap};

use super::{
    Sums,
    components::Components,
    flow::Flow,
    graph::Graph,
    meter::{Meter, Stop, bytes, step_work},
    opening::Start,
};
use crate::{
    limits::MAX_ROWS,
    number::{Field, Semiring},
    walk::{NEGLIGIBLE_REST, WHOLE_TABLE_TURNS},
};

/// How far to play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Length {
    /// So many turns, summed into one row.
    Within(u64),
    /// So many rows, from turn 0.
    Rows(u64),
    /// To where a table stops. The numbers must be floating.
    UntilNegligible,
}

pub(super) fn play<F: Field>(
    graph: &mut Graph,
    length: Length,
    field: F,
    meter: &mut Meter,
) -> Result<Vec<Sums<usize, F::Number>>, Stop> {
    let mut flow = Flow::new(field);
    let mut start = Start::new(graph, &mut flow, meter)?;
    let (mut rows, mut turns) = (Vec::new(), F::Number::zero());
    // The chances before a turn, which it leaves all 0. No state before `first` has a chance.
    let (mut before, mut first) = (Vec::new(), 0);
    let mut is_sure_to_end = length != Length::UntilNegligible;
    let is_negligible = |rest: &F::Number| field.is_below(rest, NEGLIGIBLE_REST);
    for turn in 0.. {
        let unfinished = F::Number::total(&flow.states[first..]) + &start.going_on;
        let is_last = unfinished.is_zero()
            || match length {
                Length::Within(most) => turn == most,
                Length::Rows(rows) => turn + 1 == rows,
                Length::UntilNegligible => turn >= WHOLE_TABLE_TURNS && is_negligible(&unfinished),
            };
        if is_last || !matches!(length, Length::Within(_)) {
            rows.push(flow.take_sums(graph, unfinished.clone(), turns.clone()));
            MAX_ROWS.check(rows.len() as f64 - 1.0)?;
        }
        if is_last {
            // A game that can outlast a whole table is cut at the first turn where it may be.
            let is_whole = turn <= WHOLE_TABLE_TURNS && unfinished.is_zero();
            if length == Length::UntilNegligible && !is_whole {
                rows.truncate(rows.partition_point(|row| !is_negligible(&row.unfinished)) + 1);
            }
            break;
        }
        turns += &unfinished;

        let is_all_known = start.going_on.is_zero() && graph.states.is_listed();
        if !is_sure_to_end && turn >= WHOLE_TABLE_TURNS && is_all_known {
            Components::new(&graph.edges)?;
            is_sure_to_end = true;
        }
        let count = flow.states.len();
        graph.list(count, meter)?;
        flow.update(graph)?;
        swap(&mut before, &mut flow.states);
        flow.states.resize(before.len(), F::Number::zero());
        let (mut lowest, mut steps) = (count as u32, 0);
        for (state, chance) in before.iter_mut().enumerate().skip(first) {
            if !chance.is_zero() {
                let row = graph.edges.row(state);
                flow.pass_on(row, &replace(chance, F::Number::zero()), |_| true);
                lowest = row
                    .targets
                    .iter()
                    .fold(lowest, |lowest, to| lowest.min(to.0));
                steps += row.targets.len();
            }
        }
        let work = (100 + before.len() - first) as f64 + steps as f64 * step_work(&unfinished);
        let table = 6.0 * rows.len() as f64 * bytes(&unfinished);
        meter.spend(work, || {
            graph.bytes() + 2.0 * flow.bytes(&unfinished) + table
        })?;
        first = (lowest as usize).min(start.turn(graph, &mut flow, meter)?);
        meter.round(4)?;
    }
    Ok(rows)
}
