//! What the solver gives back.

use indexmap::set::Slice;

use crate::{Arithmetic, Error, number::Semiring};

/// The solver's results in working numbers, for a crate that computes more from them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sums<O, N> {
    /// The possible outcomes, ascending, with their chances.
    pub outcomes: Vec<(O, N)>,
    /// The chance that the game was broken off.
    pub unfinished: N,
    /// The mean number of turns played.
    pub turns: N,
}

impl<O, N> Sums<O, N> {
    pub(super) fn map<M>(self, convert: impl Fn(N) -> M) -> Sums<O, M> {
        let outcomes = self.outcomes.into_iter();
        Sums {
            outcomes: outcomes
                .map(|(outcome, chance)| (outcome, convert(chance)))
                .collect(),
            unfinished: convert(self.unfinished),
            turns: convert(self.turns),
        }
    }
}

impl<N> Sums<usize, N> {
    pub(super) fn named<O: Clone>(self, names: &Slice<O>) -> Sums<O, N> {
        Sums {
            outcomes: named(self.outcomes, names),
            unfinished: self.unfinished,
            turns: self.turns,
        }
    }
}

/// How a game ends, by outcomes of type `O`, in the arithmetic `A`.
///
/// Each result is finished when it is asked for. That fails only with [`Error::TooSmall`], for a
/// floating number below 10^(−10^18).
#[derive(Clone)]
pub struct Odds<O, A: Arithmetic> {
    arithmetic: A,
    sums: Sums<O, A::Number>,
}

#[expect(
    clippy::missing_errors_doc,
    reason = "the type's page has the one error"
)]
impl<O: Clone + Ord, A: Arithmetic> Odds<O, A> {
    pub(super) fn new(arithmetic: A, sums: Sums<usize, A::Number>, names: &Slice<O>) -> Self {
        let sums = sums.named(names);
        Self { arithmetic, sums }
    }

    /// The chance of an outcome.
    pub fn chance(&self, outcome: &O) -> Result<A::Chance, Error> {
        self.chance_that(|other| other == outcome)
    }

    /// The chance of any outcome that passes a test.
    pub fn chance_that(&self, test: impl Fn(&O) -> bool) -> Result<A::Chance, Error> {
        let (mut yes, mut no) = (A::Number::zero(), self.sums.unfinished.clone());
        for (outcome, chance) in &self.sums.outcomes {
            *(if test(outcome) { &mut yes } else { &mut no }) += chance;
        }
        self.arithmetic.chance(yes, no)
    }

    /// The possible outcomes, ascending, with their chances.
    pub fn chances(&self) -> Result<Vec<(O, A::Chance)>, Error> {
        let (outcomes, mut chances): (Vec<_>, Vec<_>) = self.sums.outcomes.iter().cloned().unzip();
        chances.push(self.sums.unfinished.clone());
        Ok(outcomes
            .into_iter()
            .zip(self.arithmetic.partition(chances)?)
            .collect())
    }

    /// The chance that the game was broken off, which only [`within`](super::within) does.
    pub fn unfinished(&self) -> Result<A::Chance, Error> {
        let finished = Semiring::sum(self.sums.outcomes.iter().map(|(_, chance)| chance));
        self.arithmetic
            .chance(self.sums.unfinished.clone(), finished)
    }

    /// The mean number of turns played.
    pub fn mean_turns(&self) -> Result<A::Value, Error> {
        self.arithmetic.value(self.sums.turns.clone())
    }

    /// The results before they are finished.
    pub fn sums(&self) -> &Sums<O, A::Number> {
        &self.sums
    }
}

impl<O: Clone + Ord + std::fmt::Debug, A: Arithmetic> std::fmt::Debug for Odds<O, A> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Odds")
            .field("chances", &self.chances())
            .field("mean_turns", &self.mean_turns())
            .finish()
    }
}

/// When a game ends, and how.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(
        serialize = "O: serde::Serialize, A::Chance: serde::Serialize",
        deserialize = "O: serde::Deserialize<'de>, A::Chance: serde::Deserialize<'de>"
    ))
)]
#[non_exhaustive]
pub struct Turns<O, A: Arithmetic> {
    /// The turns on which the game can end, ascending. Unless it cannot last more than 200 turns,
    /// the table stops where less than 10^−12 is left.
    pub rows: Vec<Turn<O, A>>,
    /// The chance that the game outlasts the table.
    pub remaining: A::Chance,
}

/// The ways in which a game can end on one turn.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(
        serialize = "O: serde::Serialize, A::Chance: serde::Serialize",
        deserialize = "O: serde::Deserialize<'de>, A::Chance: serde::Deserialize<'de>"
    ))
)]
#[non_exhaustive]
pub struct Turn<O, A: Arithmetic> {
    /// The number of turns played.
    pub turn: u64,
    /// The outcomes that are possible then, ascending, with their chances.
    pub chances: Vec<(O, A::Chance)>,
}

impl<O: PartialEq, A: Arithmetic> Turn<O, A> {
    /// The chance of ending on this turn with an outcome.
    pub fn chance(&self, outcome: &O) -> A::Chance {
        let found = self.chances.iter().find(|(other, _)| other == outcome);
        found.map_or_else(A::impossible, |(_, chance)| chance.clone())
    }
}

impl<A: Arithmetic> Turns<usize, A> {
    /// From the sums of turn 0, turn 1 and so on.
    pub(super) fn new(arithmetic: A, turns: Vec<Sums<usize, A::Number>>) -> Result<Self, Error> {
        let mut chances = Vec::new();
        for sums in &turns {
            chances.extend(sums.outcomes.iter().map(|(_, chance)| chance.clone()));
        }
        chances.extend(turns.last().map(|last| last.unfinished.clone()));
        let (mut chances, mut rows) = (arithmetic.partition(chances)?.into_iter(), Vec::new());
        for (turn, sums) in (0..).zip(turns) {
            if !sums.outcomes.is_empty() {
                let outcomes = sums.outcomes.iter().map(|&(outcome, _)| outcome);
                let chances = outcomes.zip(&mut chances).collect();
                rows.push(Turn { turn, chances });
            }
        }
        let remaining = chances.next().unwrap_or_else(A::impossible);
        Ok(Self { rows, remaining })
    }

    pub(super) fn named<O: Clone>(self, names: &Slice<O>) -> Turns<O, A> {
        let mut rows = Vec::with_capacity(self.rows.len());
        for Turn { turn, chances } in self.rows {
            let chances = named(chances, names);
            rows.push(Turn { turn, chances });
        }
        let remaining = self.remaining;
        Turns { rows, remaining }
    }
}

/// Puts the outcomes in place of their numbers.
fn named<O: Clone, N>(chances: Vec<(usize, N)>, names: &Slice<O>) -> Vec<(O, N)> {
    let mut named = Vec::with_capacity(chances.len());
    for (number, chance) in chances {
        named.push((names[number].clone(), chance));
    }
    named
}
