//! Chains in which states may repeat: one strongly connected component after another.

use super::{
    Chain, Sums,
    components::Components,
    eliminate,
    graph::{Edges, Graph, Target},
    meter::{Meter, Stop, bytes, step_work},
    moves::mean_stay,
    sort::sort_indices,
};
use crate::number::{Field, Semiring};

pub(super) fn solve<C: Chain, F: Field>(
    graph: &mut Graph<C>,
    starts: Vec<(C::State, F::Number)>,
    field: F,
    meter: &mut Meter,
) -> Result<Sums<C::Outcome, F::Number>, Stop> {
    let starts = starts
        .into_iter()
        .map(|(state, chance)| (graph.target(state), chance));
    let starts: Vec<_> = starts.collect();
    graph.list(usize::MAX, meter)?;
    let mut components = Components::new(&graph.edges)?;
    for group in components.in_order() {
        sort_indices(group, &|a, b| graph.states[a].cmp(&graph.states[b]));
    }
    let mut outcomes = vec![F::Number::zero(); graph.outcomes.len()];
    let turns = pass_on(
        &graph.edges,
        components,
        &starts,
        &mut outcomes,
        field,
        meter,
    )?;
    let outcomes = graph.outcomes.iter().cloned().zip(outcomes);
    Ok(Sums::new(outcomes, F::Number::zero(), turns))
}

/// Carries the chances from the starts to the outcomes, and returns the mean number of turns.
fn pass_on<F: Field>(
    edges: &Edges,
    mut components: Components,
    starts: &[(Target, F::Number)],
    outcomes: &mut [F::Number],
    field: F,
    meter: &mut Meter,
) -> Result<F::Number, Stop> {
    // No path is longer than the list of states.
    meter.round(2 * edges.state_count())?;
    meter.held_bytes += edges.state_count() as f64 * (size_of::<F::Number>() as f64 + 12.0);
    let mut chances = Vec::new();
    edges.extend_chances(field, &mut chances)?;
    let mut arrivals = vec![F::Number::zero(); edges.state_count()];
    for (target, chance) in starts {
        *target.sum(&mut arrivals, outcomes) += chance;
    }
    // Each state's place in its component, from when that is solved. No later move leads there.
    let mut places = vec![None; edges.state_count()];
    let (mut turns, mut visits) = (F::Number::zero(), Vec::new());
    let mut waiting_states = 0f64;
    for group in components.in_order() {
        for (place, &state) in (0u32..).zip(&*group) {
            places[state as usize] = Some(place);
            visits.push(std::mem::replace(
                &mut arrivals[state as usize],
                F::Number::zero(),
            ));
        }
        let place = |target: Target| target.state().and_then(|state| places[state]);
        if let [state] = *group {
            let stays = edges
                .targets(state as usize)
                .iter()
                .map(|&target| place(target).is_some());
            if stays.clone().any(|stays| stays) {
                let stay = mean_stay(field, edges.weights(state as usize), stays)?;
                visits[0] = stay * &visits[0];
            }
        } else {
            let rows = group.iter().map(|&state| {
                let moves = edges.moves(state as usize, &chances);
                moves.map(|(target, chance)| (place(target), chance))
            });
            eliminate::visits(field, rows, &mut visits, meter)?;
        }
        for (&state, visits) in group.iter().zip(visits.drain(..)) {
            let moves = edges.moves(state as usize, &chances);
            let work = (moves.len() + 1) as f64 * step_work(&visits);
            for (target, chance) in moves.filter(|&(target, _)| place(target).is_none()) {
                let sum = target.sum(&mut arrivals, outcomes);
                waiting_states += f64::from(sum.is_zero());
                sum.add_product(&visits, chance);
            }
            waiting_states -= 1.0;
            meter.spend(work, || waiting_states.max(0.0) * bytes(&visits))?;
            turns += &visits;
        }
    }
    Ok(turns)
}
