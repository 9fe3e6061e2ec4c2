//! What a method finds, before its numbers are finished.

use oddsmith_core::{Results, chain::Sums, number::Semiring};

use crate::{Outcome, Pot};

/// What is wanted of a race. Each includes the one before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Want {
    Odds,
    MeanTurns,
    Left,
}

pub(crate) struct Tally<N> {
    pub(crate) a_first: N,
    pub(crate) tie: N,
    pub(crate) b_first: N,
    pub(crate) mean_turns: N,
    /// For each pot, ascending: what it may hold when the other runs out, with the chance.
    pub(crate) left: [Vec<(u64, N)>; 2],
}

impl Results for Tally<()> {
    type Of<N> = Tally<N>;

    fn map<N, M>(tally: Tally<N>, mut convert: impl FnMut(N) -> M) -> Tally<M> {
        let mut left = [Vec::new(), Vec::new()];
        for (converted, rows) in left.iter_mut().zip(tally.left) {
            converted.extend(
                rows.into_iter()
                    .map(|(left, chance)| (left, convert(chance))),
            );
        }
        Tally {
            a_first: convert(tally.a_first),
            tie: convert(tally.tie),
            b_first: convert(tally.b_first),
            mean_turns: convert(tally.mean_turns),
            left,
        }
    }
}

impl<N: Semiring> Tally<N> {
    pub(crate) fn of_outcomes([a_first, tie, b_first]: [N; 3]) -> Self {
        Self {
            a_first,
            tie,
            b_first,
            mean_turns: N::zero(),
            left: [Vec::new(), Vec::new()],
        }
    }

    pub(crate) fn zero() -> Self {
        Self::of_outcomes([N::zero(), N::zero(), N::zero()])
    }

    pub(crate) fn of_chain(sums: &Sums<(Outcome, u64), N>) -> Self {
        let mut tally = Self::zero();
        tally.mean_turns += &sums.turns;
        for ((outcome, left), chance) in &sums.outcomes {
            *tally.chance(*outcome) += chance;
            match outcome {
                Outcome::AFirst => tally.left[1].push((*left, chance.clone())),
                Outcome::Tie => {}
                Outcome::BFirst => tally.left[0].push((*left, chance.clone())),
            }
        }
        tally
    }

    pub(crate) fn chance(&mut self, outcome: Outcome) -> &mut N {
        match outcome {
            Outcome::AFirst => &mut self.a_first,
            Outcome::Tie => &mut self.tie,
            Outcome::BFirst => &mut self.b_first,
        }
    }

    /// The same with the pots' names exchanged.
    pub(crate) fn swap_pots(&mut self) {
        std::mem::swap(&mut self.a_first, &mut self.b_first);
        self.left.reverse();
    }

    /// Gives a tie of pots that are drained at once to the pot that is drained first.
    pub(crate) fn break_tie(&mut self, first: Option<Pot>) {
        let winner = match first {
            Some(Pot::A) => &mut self.a_first,
            Some(Pot::B) => &mut self.b_first,
            None => return,
        };
        *winner += &std::mem::replace(&mut self.tie, N::zero());
    }
}
