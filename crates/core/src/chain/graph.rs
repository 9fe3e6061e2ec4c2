//! A chain's moves between numbered states, without the game's own types.

use std::cmp::Ordering;

use ahash::RandomState;
use dashu_int::{UBig, ops::EstimatedLog2};
use indexmap::IndexSet;

use super::{
    meter::{Meter, Stop},
    opening::Line,
};
use crate::Error;

/// The work of finding a state's number.
const LOOKUP_WORK: f64 = 8.0;

/// Where a move leads. Four bytes are enough, since the memory limit comes long before 2^31 states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Target(pub(super) u32);

impl Target {
    const OUTCOME: u32 = 1 << 31;

    pub(super) fn outcome(number: usize) -> Self {
        Self(number as u32 | Self::OUTCOME)
    }

    /// The number of the state, unless the game ends here.
    #[inline]
    pub(super) fn state(self) -> Option<usize> {
        (self.0 < Self::OUTCOME).then_some(self.index())
    }

    /// The number of the state or of the outcome.
    #[inline]
    pub(super) fn index(self) -> usize {
        (self.0 & !Self::OUTCOME) as usize
    }
}

/// What the solver asks of a game's [`Numbering`](super::Numbering).
pub(super) trait States {
    fn is_ranked(&self) -> bool;

    /// Readies another pass, for which forgotten states must be found again.
    fn restart(&mut self);

    fn opening(&self) -> Option<Line>;

    /// The state after these losses in the opening, or the start if the game has none.
    fn enter(&mut self, losses: [u64; 2]) -> Result<Target, Error>;

    /// Adds a batch of states to `edges`, up to `count` in all. Returns the roundings in a row that
    /// its new ranks bring.
    fn list(&mut self, edges: &mut Edges, count: usize) -> Result<usize, Error>;

    /// Whether every state that has been found is listed.
    fn is_listed(&self) -> bool;

    /// How many numbers the states and the outcomes have taken.
    fn counts(&self) -> [usize; 2];

    /// The game's order of two states, or of two outcomes.
    fn compare(&self, a: Target, b: Target) -> Ordering;

    fn bytes(&self) -> f64;
}

/// The moves of the states that have been listed.
#[derive(Default)]
pub(super) struct Edges {
    pub(super) targets: Vec<Target>,
    /// Each state, where its part of `targets` ends, and the number of its weights.
    rows: Vec<(Target, u32, u32)>,
    /// The distinct lists of weights. Most games have few, whose chances are worked out once.
    pub(super) weights: IndexSet<Vec<UBig>, RandomState>,
    weight_count: usize,
    last_weights: u32,
}

/// One state's moves.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub(super) state: Target,
    pub(super) targets: &'a [Target],
    /// The number of its list of weights.
    pub(super) weights: usize,
}

impl Edges {
    /// Sets the weights of the rows to come.
    pub(super) fn set_weights(&mut self, weights: &Vec<UBig>) {
        // A game that takes turns among a few lists is spared the hashing.
        let known = self.weights.iter().take(8).position(|list| list == weights);
        let known = known.or_else(|| self.weights.get_index_of(weights));
        self.last_weights = known.unwrap_or_else(|| {
            self.weight_count += weights.len();
            self.weights.insert_full(weights.clone()).0
        }) as u32;
    }

    /// Gives a state the targets that were added since the row before.
    #[inline]
    pub(super) fn end_row(&mut self, state: Target) {
        self.rows
            .push((state, self.targets.len() as u32, self.last_weights));
    }

    /// How many states are listed.
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    /// A row by its place in the list. Unless rows are forgotten, that is its state's number.
    #[inline]
    pub(super) fn row(&self, index: usize) -> Row<'_> {
        let (state, end, weights) = self.rows[index];
        let start = index.checked_sub(1).map_or(0, |before| self.rows[before].1);
        Row {
            state,
            targets: &self.targets[start as usize..end as usize],
            weights: weights as usize,
        }
    }

    pub(super) fn forget_rows(&mut self) {
        self.rows.clear();
        self.targets.clear();
    }

    /// Forgets all lists of weights but the last.
    pub(super) fn forget_weights(&mut self) {
        let last = self.weights[self.last_weights as usize].clone();
        self.weights.clear();
        self.weight_count = 0;
        self.set_weights(&last);
    }

    /// The most that a turn adds to the length of a denominator.
    pub(super) fn bits_a_turn(&self) -> f64 {
        let bits = |weights: &Vec<UBig>| weights.iter().sum::<UBig>().log2_est().into();
        self.weights.iter().map(bits).fold(0.0, f64::max)
    }
}

pub(super) struct Graph<'a> {
    pub(super) states: &'a mut dyn States,
    pub(super) edges: Edges,
}

impl<'a> Graph<'a> {
    pub(super) fn new(states: &'a mut dyn States) -> Self {
        let edges = Edges::default();
        Self { states, edges }
    }

    /// Lists one more batch of states, up to `count` in all.
    pub(super) fn list_batch(&mut self, count: usize, meter: &mut Meter) -> Result<(), Stop> {
        let steps = |edges: &Edges| edges.targets.len() + 4 * edges.len();
        let before = steps(&self.edges);
        meter.round(self.states.list(&mut self.edges, count)?)?;
        let work = (steps(&self.edges) - before) as f64 * LOOKUP_WORK;
        Ok(meter.spend(work, || self.bytes())?)
    }

    /// Lists the first `count` states, or all if there are fewer.
    pub(super) fn list(&mut self, count: usize, meter: &mut Meter) -> Result<(), Stop> {
        while self.edges.len() < count && !self.states.is_listed() {
            self.list_batch(count, meter)?;
        }
        Ok(())
    }

    /// Sorts states, or outcomes, in the game's order.
    pub(super) fn sort(&self, targets: &mut [Target]) {
        targets.sort_unstable_by(|&a, &b| self.states.compare(a, b));
    }

    pub(super) fn bytes(&self) -> f64 {
        let edges = &self.edges;
        let moves = 4 * edges.targets.len() + 12 * edges.len() + 80 * edges.weight_count;
        self.states.bytes() + moves as f64
    }
}
