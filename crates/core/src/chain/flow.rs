//! The chances that have come to each state and each outcome.

use std::{mem::replace, ops::Range};

use dashu_int::UBig;

use super::{
    Sums,
    graph::{Graph, Row, Target},
    meter::bytes,
};
use crate::{
    Error,
    number::{Field, Semiring},
};

pub(super) struct Flow<F: Field> {
    pub(super) field: F,
    /// By the number of the state.
    pub(super) states: Vec<F::Number>,
    outcomes: Vec<F::Number>,
    /// For a pass by turn: the states that can have a chance.
    pub(super) live: Span,
    /// For each list of weights, its chances.
    pub(super) chances: Vec<Vec<F::Number>>,
}

/// Some states, and all whose numbers lie between theirs.
#[derive(Clone, Copy)]
pub(super) struct Span {
    start: usize,
    end: usize,
}

impl Span {
    pub(super) const EMPTY: Self = Self {
        start: usize::MAX,
        end: 0,
    };

    #[inline]
    pub(super) fn include(&mut self, target: Target) {
        if let Some(state) = target.state() {
            (self.start, self.end) = (self.start.min(state), self.end.max(state + 1));
        }
    }

    pub(super) fn numbers(self) -> Range<usize> {
        self.start.min(self.end)..self.end
    }
}

impl<F: Field> Flow<F> {
    pub(super) fn new(field: F) -> Self {
        Self {
            field,
            states: Vec::new(),
            outcomes: Vec::new(),
            live: Span::EMPTY,
            chances: Vec::new(),
        }
    }

    /// Makes room for what the graph has found, and works out the chances of its new weights.
    pub(super) fn update(&mut self, graph: &Graph) -> Result<(), Error> {
        let [states, outcomes] = graph.states.counts();
        self.states.resize(states, F::Number::zero());
        self.outcomes.resize(outcomes, F::Number::zero());
        for weights in &graph.edges.weights[self.chances.len()..] {
            self.chances.push(shares(self.field, weights)?);
        }
        Ok(())
    }

    /// Adds a chance to the state after these losses in the opening, or to the start if there is none.
    pub(super) fn enter(
        &mut self,
        graph: &mut Graph,
        losses: [u64; 2],
        chance: &F::Number,
    ) -> Result<(), Error> {
        let target = graph.states.enter(losses)?;
        self.update(graph)?;
        *self.at(target) += chance;
        self.live.include(target);
        Ok(())
    }

    #[inline]
    fn at(&mut self, target: Target) -> &mut F::Number {
        entry(&mut self.states, &mut self.outcomes, target)
    }

    #[inline]
    pub(super) fn take(&mut self, target: Target) -> F::Number {
        replace(self.at(target), F::Number::zero())
    }

    /// Passes the visits to a state on, along its moves to the targets that `is_onward`.
    #[inline(always)]
    pub(super) fn pass_on(
        &mut self,
        row: Row,
        visits: &F::Number,
        is_onward: impl Fn(Target) -> bool,
    ) {
        let (states, outcomes) = (&mut self.states[..], &mut self.outcomes[..]);
        for (&target, chance) in row.targets.iter().zip(&self.chances[row.weights]) {
            if is_onward(target) {
                entry(states, outcomes, target).add_product(visits, chance);
            }
        }
    }

    /// Takes out what has come to the outcomes.
    pub(super) fn take_sums(
        &mut self,
        graph: &Graph,
        unfinished: F::Number,
        turns: F::Number,
    ) -> Sums<usize, F::Number> {
        let mut reached = Vec::from_iter((0..self.outcomes.len()).map(Target::outcome));
        reached.retain(|&outcome| !self.at(outcome).is_zero());
        graph.sort(&mut reached);
        let outcomes = reached.into_iter().map(|at| (at.index(), self.take(at)));
        Sums {
            outcomes: outcomes.collect(),
            unfinished,
            turns,
        }
    }

    /// The memory in use, if the numbers are as long as this one.
    pub(super) fn bytes(&self, number: &F::Number) -> f64 {
        (self.states.len() + self.outcomes.len()) as f64 * bytes(number)
    }
}

#[inline]
fn entry<'a, N>(states: &'a mut [N], outcomes: &'a mut [N], target: Target) -> &'a mut N {
    match target.state() {
        Some(state) => &mut states[state],
        None => &mut outcomes[target.index()],
    }
}

/// Each weight's share of their sum.
pub(super) fn shares<F: Field>(field: F, weights: &[UBig]) -> Result<Vec<F::Number>, Error> {
    let total = weights.iter().sum();
    weights
        .iter()
        .map(|weight| field.ratio(weight, &total))
        .collect()
}
