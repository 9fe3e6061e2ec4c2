//! Chains in which every move raises a rank. The lowest open rank has all of its chance, so it can
//! be passed on and forgotten.

use std::collections::BTreeMap;

use ahash::RandomState;
use indexmap::IndexMap;

use super::{
    Chain, Moves, Sums,
    meter::{LOOKUP, Meter, Stop, bytes, step_work},
    moves::{chances, mean_stay},
};
use crate::{
    Error,
    number::{Field, Semiring},
};

/// In order of insertion, so that no digit depends on a hash.
type Chances<K, N> = IndexMap<K, N, RandomState>;

/// The chances that have yet to be passed on, and those that have reached an outcome.
struct Open<C: Chain, N> {
    ranks: BTreeMap<u64, Chances<C::State, N>>,
    outcomes: Chances<C::Outcome, N>,
    /// Emptied maps, which keep their room.
    spare: Vec<Chances<C::State, N>>,
    state_count: usize,
}

impl<C: Chain, N: Semiring> Open<C, N> {
    /// Where to add to the chance of a state, whose rank must be above `passed`.
    #[inline]
    fn sum(&mut self, game: &C, state: C::State, passed: Option<u64>) -> Result<&mut N, Error> {
        if let Some(outcome) = game.outcome(&state) {
            return Ok(self.outcomes.entry(outcome).or_insert_with(N::zero));
        }
        let Some(rank) = game.rank(&state).filter(|&rank| Some(rank) > passed) else {
            return Err(Error::RankNotRaised);
        };
        let states = self.ranks.entry(rank);
        let states = states.or_insert_with(|| self.spare.pop().unwrap_or_default());
        Ok(states.entry(state).or_insert_with(|| {
            self.state_count += 1;
            N::zero()
        }))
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
        outcomes: Chances::default(),
        spare: Vec::new(),
        state_count: 0,
    };
    for (state, chance) in starts {
        *open.sum(game, state, None)? += &chance;
    }
    let (mut moves, mut move_chances) = (Moves::new(), Vec::new());
    let mut turns = F::Number::zero();
    while let Some((rank, mut states)) = open.ranks.pop_first() {
        let (mut rank_turns, mut most_moves) = (F::Number::zero(), 0);
        open.state_count -= states.len();
        for (state, mut visits) in states.drain(..) {
            moves.list(game, &state)?;
            if moves.has_new_weights {
                move_chances = chances(field, &moves.weights)?;
            }
            if moves.targets.contains(&state) {
                let stays = moves.targets.iter().map(|target| *target == state);
                visits = visits * &mean_stay(field, &moves.weights, stays)?;
            }
            for (target, chance) in moves.targets.drain(..).zip(&move_chances) {
                if target != state {
                    open.sum(game, target, Some(rank))?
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
        open.spare.push(states);
    }
    Ok(Sums::new(open.outcomes, F::Number::zero(), turns))
}
