//! The mean visits to each state, passed on from the start to the outcomes.

use dashu_int::UBig;

use super::{
    Sums,
    components::Components,
    eliminate,
    flow::Flow,
    graph::{Edges, Graph, Row, Target},
    meter::{Meter, Stop, step_work},
    opening::Start,
};
use crate::{
    Error,
    number::{Field, Semiring},
};

pub(super) fn solve<F: Field>(
    graph: &mut Graph,
    field: F,
    meter: &mut Meter,
) -> Result<Sums<usize, F::Number>, Stop> {
    let (mut flow, mut turns) = (Flow::new(field), F::Number::zero());
    let mut start = Start::new(graph, &mut flow, meter)?;
    while !start.going_on.is_zero() {
        turns += &start.going_on;
        start.turn(graph, &mut flow, meter)?;
        meter.round(2)?;
    }
    turns += &match graph.states.is_ranked() {
        true => by_rank(graph, &mut flow, meter)?,
        false => by_component(graph, &mut flow, meter)?,
    };
    Ok(flow.take_sums(graph, F::Number::zero(), turns))
}

/// Where every move raises a rank, a state of the lowest rank has had all its arrivals.
/// Returns the mean number of turns.
fn by_rank<F: Field>(
    graph: &mut Graph,
    flow: &mut Flow<F>,
    meter: &mut Meter,
) -> Result<F::Number, Stop> {
    let mut turns = F::Number::zero();
    while !graph.states.is_listed() {
        graph.edges.forget_rows();
        // Where each state has weights of its own, they would fill the memory.
        if flow.chances.len() > 256 {
            graph.edges.forget_weights();
            flow.chances.clear();
        }
        graph.list_batch(usize::MAX, meter)?;
        flow.update(graph)?;
        // A sum for each batch keeps the roundings few.
        let mut visits = F::Number::zero();
        for row in 0..graph.edges.len() {
            visits += &leave(&graph.edges, row, flow)?;
        }
        turns += &visits;
        let work = graph.edges.targets.len() as f64 * step_work(&visits);
        meter.spend(work, || graph.bytes() + flow.bytes(&visits))?;
    }
    Ok(turns)
}

/// Where states may repeat, a strongly connected component is solved after all that lead to it.
/// Returns the mean number of turns.
fn by_component<F: Field>(
    graph: &mut Graph,
    flow: &mut Flow<F>,
    meter: &mut Meter,
) -> Result<F::Number, Stop> {
    graph.list(usize::MAX, meter)?;
    // No path is longer than the list of states.
    meter.round(2 * graph.edges.len())?;
    flow.update(graph)?;
    let mut turns = F::Number::zero();
    // Each state's place in its component, from when that is solved. No later move leads there.
    let mut places = vec![None; graph.edges.len()];
    for group in Components::new(&graph.edges)?.in_order() {
        if let [state] = *group {
            let row = graph.edges.row(state.index());
            let visits = leave(&graph.edges, state.index(), flow)?;
            let work = (row.targets.len() + 1) as f64 * step_work(&visits);
            meter.spend(work, || graph.bytes() + flow.bytes(&visits))?;
            turns += &visits;
            continue;
        }
        graph.sort(group);
        let mut visits = Vec::with_capacity(group.len());
        for (place, &state) in (0u32..).zip(&*group) {
            places[state.index()] = Some(place);
            visits.push(flow.take(state));
        }
        let place = |target: Target| places[target.state()?];
        let rows = group.iter().map(|state| graph.edges.row(state.index()));
        let moves = rows.clone().map(|row| {
            let places = row.targets.iter().map(|&target| place(target));
            places.zip(&flow.chances[row.weights])
        });
        eliminate::visits(flow.field, moves, &mut visits, graph.bytes(), meter)?;
        for (row, visits) in rows.zip(&visits) {
            flow.pass_on(row, visits, |target| place(target).is_none());
            turns += visits;
        }
    }
    Ok(turns)
}

/// Passes on the arrivals at a state that repeats only by staying put, and returns its visits.
#[inline(always)]
fn leave<F: Field>(edges: &Edges, row: usize, flow: &mut Flow<F>) -> Result<F::Number, Error> {
    let row = edges.row(row);
    let mut visits = flow.take(row.state);
    if row.targets.contains(&row.state) {
        let (total, leaving) = total_and_leaving(row, &edges.weights[row.weights])?;
        visits = flow.field.ratio(&total, &leaving)? * &visits;
    }
    flow.pass_on(row, &visits, |target| target != row.state);
    Ok(visits)
}

/// The weight of a state's moves, and of those that do not stay put.
fn total_and_leaving(row: Row, weights: &[UBig]) -> Result<(UBig, UBig), Error> {
    let moves = weights.iter().zip(row.targets);
    let leaving: UBig = moves
        .filter(|(_, to)| **to != row.state)
        .map(|(weight, _)| weight)
        .sum();
    if leaving.is_zero() {
        return Err(Error::NeverEnds);
    }
    Ok((weights.iter().sum(), leaving))
}
