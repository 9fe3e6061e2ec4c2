//! What the solver gives back.

use super::sort::sorted;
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
    pub(super) fn new(outcomes: impl IntoIterator<Item = (O, N)>, unfinished: N, turns: N) -> Self
    where
        O: Ord,
    {
        let outcomes = sorted(Vec::from_iter(outcomes), |a, b| a.0.cmp(&b.0));
        Self {
            outcomes,
            unfinished,
            turns,
        }
    }

    pub(super) fn map<M>(self, convert: impl Fn(N) -> Option<M>) -> Option<Sums<O, M>> {
        let outcomes = self
            .outcomes
            .into_iter()
            .map(|(outcome, chance)| Some((outcome, convert(chance)?)));
        Some(Sums {
            outcomes: outcomes.collect::<Option<_>>()?,
            unfinished: convert(self.unfinished)?,
            turns: convert(self.turns)?,
        })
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
    pub(super) fn new(arithmetic: A, mut rows: Vec<Sums<O, A::Number>>) -> Self {
        Self {
            arithmetic,
            sums: rows.swap_remove(0),
        }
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

impl<O, A: Arithmetic> Turns<O, A> {
    /// From the sums of turn 0, turn 1 and so on.
    pub(super) fn new(arithmetic: A, turns: Vec<Sums<O, A::Number>>) -> Result<Self, Error> {
        let chances = turns
            .iter()
            .flat_map(|turn| &turn.outcomes)
            .map(|(_, chance)| chance);
        let chances = chances.chain(turns.last().map(|last| &last.unfinished));
        let mut chances = arithmetic
            .partition(chances.cloned().collect())?
            .into_iter();
        let possible = (0..)
            .zip(turns)
            .filter(|(_, sums)| !sums.outcomes.is_empty());
        let rows = possible.map(|(turn, sums)| Turn {
            turn,
            chances: sums
                .outcomes
                .into_iter()
                .map(|(outcome, _)| outcome)
                .zip(&mut chances)
                .collect(),
        });
        Ok(Self {
            rows: rows.collect(),
            remaining: chances.next().unwrap_or_else(A::impossible),
        })
    }
}
