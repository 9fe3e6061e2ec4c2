//! The chain's distribution, pushed on one turn at a time.

use std::mem::{replace, swap};

use super::{
    Sums,
    components::Components,
    flow::{Flow, Span},
    graph::{Edges, Graph},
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
    let mut spare = Vec::new();
    let mut is_sure_to_end = length != Length::UntilNegligible;
    let is_negligible = |rest: &F::Number| field.is_below(rest, NEGLIGIBLE_REST);
    for turn in 0.. {
        let unfinished = F::Number::total(&flow.states[flow.live.numbers()]) + &start.going_on;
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
        graph.list(flow.live.numbers().end, meter)?;
        flow.update(graph)?;
        let scanned = 100 + flow.live.numbers().len();
        let steps = take_turn(&graph.edges, &mut flow, &mut spare);
        let table = 6.0 * rows.len() as f64 * bytes(&unfinished);
        let held = || graph.bytes() + 2.0 * flow.bytes(&unfinished) + table;
        meter.spend(scanned as f64 + steps as f64 * step_work(&unfinished), held)?;
        start.turn(graph, &mut flow, meter)?;
        meter.round(4)?;
    }
    Ok(rows)
}

/// Moves all chances on, and returns how many moves that took. `spare` holds only zeros, before and after.
fn take_turn<F: Field>(edges: &Edges, flow: &mut Flow<F>, spare: &mut Vec<F::Number>) -> usize {
    spare.resize(flow.states.len(), F::Number::zero());
    swap(spare, &mut flow.states);
    let (mut live, mut steps) = (Span::EMPTY, 0);
    for state in flow.live.numbers() {
        if !spare[state].is_zero() {
            let (row, chance) = (
                edges.row(state),
                replace(&mut spare[state], F::Number::zero()),
            );
            flow.pass_on(row, &chance, |_| true);
            row.targets.iter().for_each(|&target| live.include(target));
            steps += row.targets.len();
        }
    }
    flow.live = live;
    steps
}
