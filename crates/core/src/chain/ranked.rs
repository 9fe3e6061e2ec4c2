//! Chains in which every move raises a rank. The lowest open rank has all of its chance, so it can
//! be passed on and forgotten.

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

/// In order of insertion, so that no digit depends on a hash.
type Chances<K, N> = IndexMap<K, N, RandomState>;

/// The chances that have yet to be passed on, and those that have reached an outcome.
struct Open<C: Chain, N> {
    /// Each open rank's place in `maps`.
    ranks: BTreeMap<u64, usize>,
    maps: Vec<Chances<C::State, N>>,
    outcomes: Chances<C::Outcome, N>,
    /// The places of emptied maps, which keep their room.
    spare: Vec<usize>,
    state_count: usize,
}

/// A place among the open chances.
#[derive(Clone, Default)]
struct Entry {
    rank: Option<u64>,
    map: usize,
    index: usize,
}

impl<C: Chain, N: Semiring> Open<C, N> {
    /// Where to add to the chance of a state, whose rank must be above `passed`.
    ///
    /// `last` is where the same move from the state before led. Neighbours mostly lead to
    /// neighbours, so a look at the next entry saves most of the hashing.
    #[inline(always)]
    fn sum(
        &mut self,
        game: &C,
        state: C::State,
        passed: Option<u64>,
        last: &mut Entry,
    ) -> Result<&mut N, Error> {
        last.index += 1;
        let next = self
            .maps
            .get(last.map)
            .and_then(|map| map.get_index(last.index));
        if next.is_none_or(|(next, _)| *next != state) {
            if let Some(outcome) = game.outcome(&state) {
                return Ok(self.outcomes.entry(outcome).or_insert_with(N::zero));
            }
            let Some(rank) = game.rank(&state).filter(|&rank| Some(rank) > passed) else {
                return Err(Error::RankNotRaised);
            };
            if last.rank != Some(rank) {
                (last.rank, last.map) = (Some(rank), self.map_of(rank));
            }
            let entry = self.maps[last.map].entry(state);
            last.index = entry.index();
            return Ok(entry.or_insert_with(|| {
                self.state_count += 1;
                N::zero()
            }));
        }
        Ok(&mut self.maps[last.map][last.index])
    }

    fn map_of(&mut self, rank: u64) -> usize {
        *self.ranks.entry(rank).or_insert_with(|| {
            self.spare.pop().unwrap_or_else(|| {
                self.maps.push(Chances::default());
                self.maps.len() - 1
            })
        })
    }

    fn bytes(&self, number: &N) -> f64 {
        // A map may be half empty, and a rank with one state has a map to itself.
        let entry = 1.5 * (size_of::<C::State>() as f64 + bytes(number) + 16.0);
        (self.state_count + self.outcomes.len() + 4 * self.ranks.len()) as f64 * entry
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
        maps: Vec::new(),
        outcomes: Chances::default(),
        spare: Vec::new(),
        state_count: 0,
    };
    let mut starts = sorted(starts, |a, b| game.rank(&b.0).cmp(&game.rank(&a.0)));
    let (mut moves, mut recent) = (Moves::new(), Recent::new());
    let mut move_chances = &[][..];
    let mut entries = Vec::new();
    let mut turns = F::Number::zero();
    // An empty map, to swap for each rank's own.
    let mut states = Chances::default();
    loop {
        // A start waits until its rank is due, so that few ranks are open.
        while let Some((state, chance)) = starts.pop_if(|(state, _)| {
            let lowest = open.ranks.first_key_value();
            lowest.is_none_or(|(&lowest, _)| game.rank(state) <= Some(lowest))
        }) {
            *open.sum(game, state, None, &mut Entry::default())? += &chance;
        }
        let Some((rank, place)) = open.ranks.pop_first() else {
            break;
        };
        std::mem::swap(&mut states, &mut open.maps[place]);
        open.spare.push(place);
        let (mut rank_turns, mut most_moves) = (F::Number::zero(), 0);
        open.state_count -= states.len();
        for (state, mut visits) in states.drain(..) {
            moves.list(game, &state)?;
            if moves.has_new_weights {
                move_chances = recent.chances(field, &moves.weights)?;
                entries.resize(move_chances.len(), Entry::default());
            }
            if moves.targets.contains(&state) {
                let stays = moves.targets.iter().map(|target| *target == state);
                visits = visits * &mean_stay(field, &moves.weights, stays)?;
            }
            for ((target, chance), last) in
                moves.targets.drain(..).zip(move_chances).zip(&mut entries)
            {
                if target != state {
                    open.sum(game, target, Some(rank), last)?
                        .add_product(&visits, chance);
                }
            }
            rank_turns += &visits;
            most_moves = most_moves.max(move_chances.len());
            let work = (move_chances.len() + 1) as f64 * (LOOKUP + step_work(&visits));
            meter.spend(work, || open.bytes(&visits))?;
        }
        turns += &rank_turns;
        meter.round(most_moves + 1)?;
    }
    Ok(Sums::new(open.outcomes, F::Number::zero(), turns))
}
