//! The chain's distribution, pushed on one turn at a time.

use std::mem::replace;

use super::{
    Chain, Sums,
    components::Components,
    graph::{Edges, Graph},
    meter::{Meter, Stop, bytes, step_work},
    opening::Strip,
};
use crate::{
    Error,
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

#[expect(clippy::type_complexity)]
pub(super) fn play<C: Chain, F: Field>(
    graph: &mut Graph<C>,
    length: Length,
    field: F,
    meter: &mut Meter,
) -> Result<Vec<Sums<C::Outcome, F::Number>>, Stop> {
    let game = graph.game;
    let opening = game.opening();
    let strip = opening
        .as_ref()
        .map(|opening| Strip::new(&opening.walk, field, meter));
    let mut strip = strip.transpose()?;
    let mut entering = Vec::from_iter(opening.is_none().then(|| (game.start(), field.count(1))));
    let mut in_opening = field.count(opening.is_some().into());
    let mut now = Distribution::new();
    let (mut rows, mut turns) = (Vec::new(), F::Number::zero());
    let mut is_sure_to_end = length != Length::UntilNegligible;
    let is_negligible = |rest: &F::Number| {
        field
            .approximate(rest)
            .is_some_and(|rest| rest < NEGLIGIBLE_REST)
    };
    for turn in 0.. {
        for (state, chance) in entering.drain(..) {
            let target = graph.target(state);
            now.make_room(graph.states.len(), graph.outcomes.len());
            *target.sum(&mut now.states, &mut now.outcomes) += &chance;
            now.first = now.first.min(target.state().unwrap_or(usize::MAX));
        }
        let unfinished = F::Number::total(&now.states[now.first..]) + &in_opening;
        let is_last = unfinished.is_zero()
            || match length {
                Length::Within(most) => turn == most,
                Length::Rows(rows) => turn + 1 == rows,
                Length::UntilNegligible => turn >= WHOLE_TABLE_TURNS && is_negligible(&unfinished),
            };
        if is_last || !matches!(length, Length::Within(_)) {
            let reached = now.outcomes.iter_mut().zip(&graph.outcomes);
            let reached = reached.filter(|(chance, _)| !chance.is_zero());
            let reached = reached
                .map(|(chance, outcome)| (outcome.clone(), replace(chance, F::Number::zero())));
            rows.push(Sums::new(reached, unfinished.clone(), turns.clone()));
            MAX_ROWS.check(rows.len() as f64 - 1.0)?;
        }
        if is_last {
            // A game that can outlast a whole table is cut at the first turn where it may be.
            if length == Length::UntilNegligible
                && (turn > WHOLE_TABLE_TURNS || !unfinished.is_zero())
            {
                rows.truncate(rows.partition_point(|row| !is_negligible(&row.unfinished)) + 1);
            }
            break;
        }
        turns += &unfinished;
        if !is_sure_to_end && turn >= WHOLE_TABLE_TURNS && graph.is_complete() {
            Components::new(&graph.edges)?;
            is_sure_to_end = true;
        }
        graph.list(now.states.len(), meter)?;
        now.make_room(graph.states.len(), graph.outcomes.len());
        meter.held_bytes += rows.len() as f64 * 6.0 * bytes(&unfinished);
        now.turn(&graph.edges, field, meter)?;
        if let (Some(strip), Some(opening)) = (&mut strip, &opening) {
            let mut leave = |losses, chance| entering.push(((opening.state)(losses), chance));
            in_opening = strip.turn(&mut leave, meter)?;
        }
        meter.round(4)?;
    }
    Ok(rows)
}

/// The chance of each state after some turns, and of each outcome since those were last taken.
struct Distribution<N> {
    states: Vec<N>,
    outcomes: Vec<N>,
    /// No state before this one has a chance.
    first: usize,
    /// All zeros between turns.
    next: Vec<N>,
    move_chances: Vec<Vec<N>>,
}

impl<N: Semiring> Distribution<N> {
    fn new() -> Self {
        Self {
            states: Vec::new(),
            outcomes: Vec::new(),
            first: 0,
            next: Vec::new(),
            move_chances: Vec::new(),
        }
    }

    fn make_room(&mut self, states: usize, outcomes: usize) {
        self.states.resize(states, N::zero());
        self.outcomes.resize(outcomes, N::zero());
    }

    fn turn(
        &mut self,
        edges: &Edges,
        field: impl Field<Number = N>,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        edges.extend_chances(field, &mut self.move_chances)?;
        self.next.resize(self.states.len(), N::zero());
        let count = self.states.len();
        let (mut first, mut work, mut held) = (count, 100.0 + (count - self.first) as f64, 0.0);
        for (state, chance) in self.states.iter_mut().enumerate().skip(self.first) {
            if chance.is_zero() {
                continue;
            }
            let (chance, moves) = (
                replace(chance, N::zero()),
                edges.moves(state, &self.move_chances),
            );
            work += moves.len() as f64 * step_work(&chance);
            held += bytes(&chance);
            for (target, step) in moves {
                target
                    .sum(&mut self.next, &mut self.outcomes)
                    .add_product(&chance, step);
                first = first.min(target.state().unwrap_or(first));
            }
        }
        std::mem::swap(&mut self.states, &mut self.next);
        self.first = first;
        meter.spend(work, || held + 2.0 * count as f64 * size_of::<N>() as f64)
    }
}
