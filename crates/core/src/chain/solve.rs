//! Runs a pass over a chain, in numbers with digits enough.

use super::{
    Sums,
    by_turn::{self, Length},
    graph::{Graph, States},
    meter::{Meter, STEP_WORK, Stop},
    visits,
};
use crate::{
    Arithmetic, Cost, Error, Floating, Watch,
    number::{Field, Precise, Quads, Semiring},
};

/// Plays for some length, or else to the end. Outcomes are given by their numbers.
pub(super) fn odds<A: Arithmetic>(
    states: &mut dyn States,
    length: Option<Length>,
    arithmetic: A,
    watch: &Watch,
) -> Result<Sums<usize, A::Number>, Error> {
    let (mut graph, mut meter) = (Graph::new(states), Meter::new(watch, 1.0));
    Ok(in_enough_digits(&mut graph, length, arithmetic, &mut meter)?.swap_remove(0))
}

/// The sums of turn 0, turn 1 and so on.
pub(super) fn table<A: Arithmetic>(
    states: &mut dyn States,
    mut length: Length,
    arithmetic: A,
    watch: &Watch,
) -> Result<Vec<Sums<usize, A::Number>>, Error> {
    let mut graph = Graph::new(states);
    if length == Length::UntilNegligible && !A::IS_FLOATING {
        // Only floating numbers can tell where to cut the table. They also show what it will cost.
        let mut trial = Meter::new(watch, if A::IS_EXACT { 50.0 } else { 1.0 });
        let rows = in_enough_digits(&mut graph, Some(length), Floating, &mut trial)?;
        let cost = Cost {
            operations: trial.work / STEP_WORK,
            results: rows.iter().map(|row| row.outcomes.len() as f64).sum(),
            bits: rows.len() as f64 * graph.edges.bits_a_turn() / 2.0,
            ..Cost::default()
        };
        arithmetic.afford(&cost, watch)?;
        length = Length::Rows(rows.len() as u64);
    }
    let mut meter = Meter::new(watch, 1.0);
    in_enough_digits(&mut graph, Some(length), arithmetic, &mut meter)
}

/// Runs a pass, and starts again with 106 bits if its floating roundings pile up.
fn in_enough_digits<A: Arithmetic>(
    graph: &mut Graph,
    length: Option<Length>,
    arithmetic: A,
    meter: &mut Meter,
) -> Result<Vec<Sums<usize, A::Number>>, Error> {
    meter.watch.announce("chain");
    meter.roundings_left = A::IS_FLOATING.then_some(Floating::MOST_ROUNDINGS);
    match pass(graph, length, arithmetic, meter) {
        Err(Stop::TooManyRoundings) if A::IS_FLOATING => {
            meter.watch.announce("chain with 106 bits");
            meter.roundings_left = None;
            graph.states.restart();
            let rows = pass(graph, length, Quads, meter)?;
            let narrow = |sum: Precise| {
                arithmetic
                    .from_real(sum.into())
                    .unwrap_or_else(Semiring::zero)
            };
            Ok(rows.into_iter().map(|row| row.map(narrow)).collect())
        }
        rows => Ok(rows?),
    }
}

fn pass<F: Field>(
    graph: &mut Graph,
    length: Option<Length>,
    field: F,
    meter: &mut Meter,
) -> Result<Vec<Sums<usize, F::Number>>, Stop> {
    match length {
        Some(length) => by_turn::play(graph, length, field, meter),
        None => Ok(vec![visits::solve(graph, field, meter)?]),
    }
}
