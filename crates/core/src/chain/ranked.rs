//! Chains in which every move raises a rank. The lowest open rank has all of its chance, so it can
//! be passed on and forgotten.
//!
//! A rank's states are taken in ascending order. Neighbours mostly lead to neighbours, so a move's
//! target is mostly the entry after the one that the same move from the state before led to.

use std::collections::BTreeMap;

use ahash::RandomState;
use indexmap::IndexMap;

use super::{
    Chain, Moves, Sums,
    meter::{LOOKUP, Meter, Stop, bytes, step_work},
    moves::{Recent, mean_stay},
    sort::sorted,
};
use crate::{
    Error,
    number::{Field, Semiring},
};

/// The states of one rank, with their chances so far.
struct Layer<S, N> {
    entries: Vec<(S, N)>,
    /// So many entries ascend. Among the rest, a state may stand several times.
    in_order: usize,
}

impl<S: Ord, N: Semiring> Layer<S, N> {
    /// The index of an entry for a state, which is made if need be.
    #[inline]
    fn entry(&mut self, state: S) -> usize {
        if self.entries.len() > 2 * self.in_order + 8 {
            self.sort();
        }
        let ordered = &self.entries[..self.in_order];
        if ordered.last().is_none_or(|last| last.0 < state) {
            self.in_order += usize::from(self.in_order == self.entries.len());
        } else if let Ok(index) = ordered.binary_search_by(|entry| entry.0.cmp(&state)) {
            return index;
        }
        self.entries.push((state, N::zero()));
        self.entries.len() - 1
    }

    #[inline(never)]
    fn sort(&mut self) {
        self.entries = sorted(std::mem::take(&mut self.entries), |a, b| a.0.cmp(&b.0));
        self.entries.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            if is_same {
                kept.1 += &later.1;
            }
            is_same
        });
        self.in_order = self.entries.len();
    }
}

/// The chances that have yet to be passed on, and those that have reached an outcome.
struct Open<C: Chain, N> {
    /// Each open rank's place in `layers`.
    ranks: BTreeMap<u64, usize>,
    layers: Vec<Layer<C::State, N>>,
    /// The places of emptied layers, which keep their room.
    spare: Vec<usize>,
    outcomes: IndexMap<C::Outcome, N, RandomState>,
    /// How many entries the open layers have.
    held: usize,
}

/// Where a move last led.
#[derive(Clone, Default)]
struct Place {
    rank: Option<u64>,
    layer: usize,
    index: usize,
}

impl<C: Chain, N: Semiring> Open<C, N> {
    /// Where to add to the chance of a state, whose rank must be above `passed`.
    #[inline]
    fn sum(
        &mut self,
        game: &C,
        state: C::State,
        passed: Option<u64>,
        place: &mut Place,
    ) -> Result<&mut N, Error> {
        if let Some(outcome) = game.outcome(&state) {
            return Ok(self.outcome(outcome));
        }
        let Some(rank) = game.rank(&state).filter(|&rank| Some(rank) > passed) else {
            return Err(Error::RankNotRaised);
        };
        if place.rank != Some(rank) {
            (place.rank, place.layer) = (Some(rank), self.layer(rank));
        }
        let layer = &mut self.layers[place.layer];
        self.held -= layer.entries.len();
        place.index = layer.entry(state);
        self.held += layer.entries.len();
        Ok(&mut layer.entries[place.index].1)
    }

    #[inline(never)]
    fn outcome(&mut self, outcome: C::Outcome) -> &mut N {
        self.outcomes.entry(outcome).or_insert_with(N::zero)
    }

    #[inline(never)]
    fn layer(&mut self, rank: u64) -> usize {
        *self.ranks.entry(rank).or_insert_with(|| {
            self.spare.pop().unwrap_or_else(|| {
                self.layers.push(Layer {
                    entries: Vec::new(),
                    in_order: 0,
                });
                self.layers.len() - 1
            })
        })
    }

    /// Closes the lowest rank, and swaps its states into `states`, which is empty.
    fn take_lowest(&mut self, states: &mut Vec<(C::State, N)>) -> Option<u64> {
        let (rank, place) = self.ranks.pop_first()?;
        let layer = &mut self.layers[place];
        self.held -= layer.entries.len();
        if layer.in_order < layer.entries.len() {
            layer.sort();
        }
        std::mem::swap(states, &mut layer.entries);
        layer.in_order = 0;
        self.spare.push(place);
        Some(rank)
    }

    fn bytes(&self, number: &N) -> f64 {
        // A list may be half empty, and a rank with one state has a list to itself.
        let entry = 2.0 * (size_of::<C::State>() as f64 + bytes(number));
        (self.held + 2 * self.outcomes.len() + 4 * self.ranks.len()) as f64 * entry
    }
}

pub(super) fn solve<C: Chain, F: Field>(
    game: &C,
    starts: Vec<(C::State, F::Number)>,
    field: F,
    meter: &mut Meter,
) -> Result<Sums<C::Outcome, F::Number>, Stop> {
    let mut open = Open::<C, F::Number> {
        ranks: BTreeMap::new(),
        layers: Vec::new(),
        spare: Vec::new(),
        outcomes: IndexMap::default(),
        held: 0,
    };
    let mut starts = sorted(starts, |a, b| game.rank(&a.0).cmp(&game.rank(&b.0)));
    starts.reverse();
    let (mut moves, mut recent) = (Moves::new(), Recent::new());
    let (mut move_chances, mut places) = (&[][..], Vec::new());
    let (mut states, mut turns) = (Vec::new(), F::Number::zero());
    loop {
        // A start waits until its rank is due, so that few ranks are open.
        while let Some((state, chance)) = starts.pop_if(|(state, _)| {
            let lowest = open.ranks.first_key_value();
            lowest.is_none_or(|(&lowest, _)| game.rank(state) <= Some(lowest))
        }) {
            *open.sum(game, state, None, &mut Place::default())? += &chance;
        }
        let Some(rank) = open.take_lowest(&mut states) else {
            break;
        };
        let mut rank_turns = F::Number::zero();
        for states in states.chunks_mut(64) {
            let mut steps = 0;
            for (state, visits) in &mut *states {
                moves.list(game, state)?;
                if moves.has_new_weights {
                    move_chances = recent.chances(field, &moves.weights)?;
                    places.resize(move_chances.len(), Place::default());
                }
                if moves.targets.iter().any(|target| target == state) {
                    let stays = moves.targets.iter().map(|target| target == state);
                    *visits = mean_stay(field, &moves.weights, stays)? * &*visits;
                }
                for ((target, chance), place) in
                    moves.targets.iter().zip(move_chances).zip(&mut places)
                {
                    place.index += 1;
                    let layer = open.layers.get_mut(place.layer);
                    match layer.and_then(|layer| layer.entries.get_mut(place.index)) {
                        Some((next, sum)) if next == target => sum.add_product(visits, chance),
                        _ if target == state => {}
                        _ => open
                            .sum(game, target.clone(), Some(rank), place)?
                            .add_product(visits, chance),
                    }
                }
                rank_turns += &*visits;
                steps += move_chances.len() + 1;
            }
            let work = steps as f64 * (LOOKUP + step_work(&states[0].1));
            meter.spend(work, || open.bytes(&states[0].1))?;
        }
        states.clear();
        turns += &rank_turns;
        meter.round(move_chances.len() + 1)?;
    }
    Ok(Sums::new(open.outcomes, F::Number::zero(), turns))
}
