//! What a method finds, before its numbers are finished.

use oddsmith_core::{chain::Sums, number::Semiring};

use crate::{Outcome, Pot, reduced::Scale};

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

    /// The results of a `Method`, which are one list. `losses` has, for each pot and each loss in
    /// units, the chance that the other runs out then; or nothing, if that is not wanted.
    pub(crate) fn pack(self, losses: [Vec<N>; 2]) -> Vec<N> {
        let mut results = vec![self.a_first, self.tie, self.b_first, self.mean_turns];
        results.extend(losses.into_iter().flatten());
        results
    }

    /// Undoes [`Tally::pack`].
    pub(crate) fn unpack(results: Vec<N>, scales: [Scale; 2]) -> Self {
        let mut results = results.into_iter();
        let [a_first, tie, b_first, mean_turns] =
            [(); 4].map(|()| results.next().unwrap_or_else(N::zero));
        let left = scales.map(|scale| {
            let possible = (0..scale.units())
                .zip(&mut results)
                .filter(|(_, chance)| !chance.is_zero());
            let mut left =
                Vec::from_iter(possible.map(|(loss, chance)| (scale.left(loss), chance)));
            left.reverse();
            left
        });
        Self {
            a_first,
            tie,
            b_first,
            mean_turns,
            left,
        }
    }

    /// The same with the pots' names exchanged.
    pub(crate) fn swap_pots(&mut self) {
        std::mem::swap(&mut self.a_first, &mut self.b_first);
        self.left.reverse();
    }

    /// Gives a tie of pots that are drained at once to the pot that is drained first.
    pub(crate) fn break_tie(&mut self, first: Option<Pot>) {
        if let Some(pot) = first {
            let tie = std::mem::replace(&mut self.tie, N::zero());
            *self.chance(if pot == Pot::A {
                Outcome::AFirst
            } else {
                Outcome::BFirst
            }) += &tie;
        }
    }
}
