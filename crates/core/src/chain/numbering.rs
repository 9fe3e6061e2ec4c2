//! Lists a game's moves, with numbers in place of its states and outcomes.

use std::cmp::Ordering;

use ahash::RandomState;
use indexmap::{IndexSet, set::Slice};

use super::{
    Chain, Moves, Opening,
    graph::{Edges, States, Target},
    layers::{Cursor, Layers},
    moves::Move,
    opening::Line,
};
use crate::Error;

/// The solver takes the moves in batches of about so many, which stay in the cache.
const BATCH: usize = 2048;

pub(super) struct Numbering<'a, C: Chain> {
    found: Found<'a, C>,
    opening: Option<Opening<'a, C::State>>,
    moves: Moves<C::State>,
}

struct Found<'a, C: Chain> {
    game: &'a C,
    /// Whether the states are taken by rank, and forgotten once they are listed.
    is_ranked: bool,
    states: Layers<C::State>,
    outcomes: IndexSet<C::Outcome, RandomState>,
}

impl<C: Chain> Found<'_, C> {
    /// Numbers a state, or the outcome that it stands for. `None` if its rank is past.
    #[inline(always)]
    fn number(&mut self, state: &C::State, cursor: &mut Cursor) -> Option<Target> {
        if let Some(outcome) = self.game.outcome(state) {
            return Some(self.number_outcome(outcome));
        }
        let rank = self.game.rank(state).filter(|_| self.is_ranked);
        let is_to_come = !self.is_ranked || rank > self.states.rank();
        is_to_come.then(|| self.states.number(state, rank, cursor))
    }

    #[inline(never)]
    fn number_outcome(&mut self, outcome: C::Outcome) -> Target {
        Target::outcome(self.outcomes.insert_full(outcome).0)
    }
}

impl<'a, C: Chain> Numbering<'a, C> {
    /// With `by_rank`, takes the states by rank if the game has one.
    pub(super) fn new(game: &'a C, by_rank: bool) -> Self {
        Self {
            found: Found {
                game,
                is_ranked: by_rank && game.rank(&game.start()).is_some(),
                states: Layers::new(),
                outcomes: IndexSet::default(),
            },
            opening: game.opening(),
            moves: Moves::new(),
        }
    }

    /// The outcomes, by their numbers.
    pub(super) fn outcomes(&self) -> &Slice<C::Outcome> {
        self.found.outcomes.as_slice()
    }
}

impl<C: Chain> States for Numbering<'_, C> {
    fn is_ranked(&self) -> bool {
        self.found.is_ranked
    }

    fn restart(&mut self) {
        if self.found.is_ranked {
            *self = Self::new(self.found.game, true);
        }
    }

    fn opening(&self) -> Option<Line> {
        self.opening.as_ref().map(|opening| opening.line.clone())
    }

    fn enter(&mut self, losses: [u64; 2]) -> Result<Target, Error> {
        let state = match &self.opening {
            Some(opening) => (opening.state)(losses),
            None => self.found.game.start(),
        };
        self.found
            .number(&state, &mut Cursor::default())
            .ok_or(Error::RankNotRaised)
    }

    fn list(&mut self, edges: &mut Edges, count: usize) -> Result<usize, Error> {
        let Self { found, moves, .. } = self;
        let (enough, mut depth) = (edges.targets.len() + BATCH, 0);
        while edges.len() < count && edges.targets.len() < enough {
            let rank = found.states.rank();
            let Some((state, own)) = found.states.take() else {
                break;
            };
            moves.list(found.game, &state)?;
            if moves.has_new_weights {
                edges.set_weights(&moves.weights);
            }
            if found.states.rank() != rank {
                depth += moves.weights.len() + 1;
            }
            for Move { target, cursor, .. } in &mut moves.moves {
                edges
                    .targets
                    .push(match found.states.guess(target, cursor) {
                        Some(number) => number,
                        None if *target == state => own,
                        None => found.number(target, cursor).ok_or(Error::RankNotRaised)?,
                    });
            }
            edges.end_row(own);
        }
        Ok(depth)
    }

    fn is_listed(&self) -> bool {
        self.found.states.is_all_taken()
    }

    fn counts(&self) -> [usize; 2] {
        [self.found.states.count, self.found.outcomes.len()]
    }

    fn compare(&self, a: Target, b: Target) -> Ordering {
        let state = |number| self.found.states.get(0, number).map(|(state, _)| state);
        match (a.state(), b.state()) {
            (Some(a), Some(b)) => state(a).cmp(&state(b)),
            _ => self.outcomes()[a.index()].cmp(&self.outcomes()[b.index()]),
        }
    }

    fn bytes(&self) -> f64 {
        self.found.states.bytes() + 60.0 * self.found.outcomes.len() as f64
    }
}
