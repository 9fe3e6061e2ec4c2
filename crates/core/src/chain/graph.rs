//! A chain's states and moves, numbered as they are found.

use std::ops::Range;

use ahash::RandomState;
use dashu_int::UBig;
use indexmap::IndexSet;

use super::{
    Chain, Moves,
    meter::{LOOKUP, Meter},
    moves::chances,
};
use crate::{Error, number::Field};

/// Where a move leads. Four bytes are enough, since the memory limit comes long before 2^31 states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Target(u32);

impl Target {
    const OUTCOME: u32 = 1 << 31;

    /// The number of the state, unless the game ends here.
    #[inline]
    pub(super) fn state(self) -> Option<usize> {
        (self.0 < Self::OUTCOME).then_some(self.0 as usize)
    }

    /// Where to add to this target's chance.
    #[inline]
    pub(super) fn sum<'a, N>(self, states: &'a mut [N], outcomes: &'a mut [N]) -> &'a mut N {
        match self.state() {
            Some(state) => &mut states[state],
            None => &mut outcomes[(self.0 - Self::OUTCOME) as usize],
        }
    }
}

/// The moves of the states that have been listed, without the game's own types.
#[derive(Default)]
pub(super) struct Edges {
    targets: Vec<Target>,
    /// For each state, its part of `targets` and the number of its list of weights.
    rows: Vec<(Range<u32>, u32)>,
    weight_lists: IndexSet<Vec<UBig>, RandomState>,
    weight_count: usize,
}

impl Edges {
    pub(super) fn state_count(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub(super) fn targets(&self, state: usize) -> &[Target] {
        let span = &self.rows[state].0;
        &self.targets[span.start as usize..span.end as usize]
    }

    pub(super) fn weights(&self, state: usize) -> &[UBig] {
        &self.weight_lists[self.rows[state].1 as usize]
    }

    /// Brings `known` up to date: the chances of each list of weights.
    pub(super) fn extend_chances<F: Field>(
        &self,
        field: F,
        known: &mut Vec<Vec<F::Number>>,
    ) -> Result<(), Error> {
        for weights in &self.weight_lists[known.len()..] {
            known.push(chances(field, weights)?);
        }
        Ok(())
    }

    /// A state's moves, with their chances from [`Edges::extend_chances`].
    #[inline]
    pub(super) fn moves<'a, N>(
        &'a self,
        state: usize,
        chances: &'a [Vec<N>],
    ) -> impl ExactSizeIterator<Item = (Target, &'a N)> {
        let chances = &chances[self.rows[state].1 as usize];
        self.targets(state).iter().copied().zip(chances)
    }
}

pub(super) struct Graph<'a, C: Chain> {
    pub(super) game: &'a C,
    pub(super) states: IndexSet<C::State, RandomState>,
    pub(super) outcomes: IndexSet<C::Outcome, RandomState>,
    pub(super) edges: Edges,
}

impl<'a, C: Chain> Graph<'a, C> {
    pub(super) fn new(game: &'a C) -> Self {
        Self {
            game,
            states: IndexSet::default(),
            outcomes: IndexSet::default(),
            edges: Edges::default(),
        }
    }

    /// Numbers a state, or the outcome that it stands for.
    pub(super) fn target(&mut self, state: C::State) -> Target {
        Target(match self.game.outcome(&state) {
            Some(outcome) => self.outcomes.insert_full(outcome).0 as u32 + Target::OUTCOME,
            None => self.states.insert_full(state).0 as u32,
        })
    }

    /// Whether every state that has been found has its moves listed.
    pub(super) fn is_complete(&self) -> bool {
        self.edges.rows.len() == self.states.len()
    }

    /// Lists the moves of the first `count` states, or of all if there turn out to be fewer.
    pub(super) fn list(&mut self, count: usize, meter: &mut Meter) -> Result<(), Error> {
        let (mut moves, mut weight_list) = (Moves::new(), 0);
        while self.edges.rows.len() < count.min(self.states.len()) {
            moves.list(self.game, &self.states[self.edges.rows.len()])?;
            if moves.has_new_weights {
                let (number, is_new) = self.edges.weight_lists.insert_full(moves.weights.clone());
                weight_list = number as u32;
                self.edges.weight_count += if is_new { moves.weights.len() } else { 0 };
            }
            let first = self.edges.targets.len() as u32;
            for state in moves.targets.drain(..) {
                let target = self.target(state);
                self.edges.targets.push(target);
            }
            self.edges
                .rows
                .push((first..self.edges.targets.len() as u32, weight_list));
            meter.held_bytes = self.bytes();
            meter.spend((moves.weights.len() + 4) as f64 * LOOKUP, || 0.0)?;
        }
        meter.held_bytes = self.bytes();
        Ok(())
    }

    fn bytes(&self) -> f64 {
        self.states.len() as f64 * (size_of::<C::State>() as f64 + 40.0)
            + self.edges.targets.len() as f64 * 4.0
            + self.edges.weight_count as f64 * 80.0
    }
}
