//! The outcome by turn.

use itertools::Itertools;
use oddsmith_core::{
    Arithmetic, Error as CoreError,
    chain::{self, Chain},
    limits::MAX_ROWS,
    number::Semiring,
    walk::by_turn,
};

use crate::{
    Error, Outcome, Race,
    drain::{DiceByTurn, Drain},
    reduced::ReducedRace,
    tally::{Tally, Want},
};

/// How long a race takes.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(
        serialize = "A::Value: serde::Serialize, A::Chance: serde::Serialize",
        deserialize = "A::Value: serde::Deserialize<'de>, A::Chance: serde::Deserialize<'de>"
    ))
)]
#[non_exhaustive]
pub struct Turns<A: Arithmetic> {
    /// The mean number of turns, over all races and not only those in the table.
    pub mean: A::Value,
    /// The turns on which the race can end, ascending. A long or endless table stops where less than
    /// 10^−12 is left.
    pub rows: Vec<Turn<A>>,
    /// The chance that the race outlasts the table.
    pub remaining: A::Chance,
}

/// The chances that a race ends on one turn.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Turn<A: Arithmetic> {
    /// The number of turns. One that pours nothing counts too.
    pub turn: u64,
    /// The chance that only A runs out on this turn.
    pub a_first: A::Chance,
    /// The chance that both do.
    pub tie: A::Chance,
    /// The chance that only B does.
    pub b_first: A::Chance,
}

impl Race {
    /// The chance of each outcome on each turn, and the mean number of turns.
    ///
    /// ```
    /// use oddsmith_soup::{Exact, Menu, Race};
    ///
    /// let turns = Race::new(50, 50, Menu::classic())?.turns(Exact)?;
    /// assert_eq!((turns.rows[0].turn, turns.rows[0].a_first.to_string()), (1, "1/2".into()));
    /// # Ok::<(), oddsmith_soup::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Race::left`].
    pub fn turns<A: Arithmetic>(&self, arithmetic: A) -> Result<Turns<A>, Error> {
        if let Some(drains) = (!self.is_over()).then(|| Drain::both(self)).flatten() {
            self.watch.announce("two dice by turn");
            match by_turn(arithmetic, &DiceByTurn(&drains), &self.watch) {
                // Few long steps leave most totals out, which only the chain makes use of.
                Err(CoreError::PastLimit(limit))
                    if *limit != MAX_ROWS && drains.iter().all(Drain::is_sparse) => {}
                columns => return self.tabulate(arithmetic, columns?),
            }
        }
        let model = self.model()?;
        if !self.is_over() && model.opening().is_none() {
            // The chain lists every state, and would take long to find that they are too many.
            self.watch
                .allow(0.0, 100.0 * ReducedRace::new(&model).states())?;
        }
        let turns = chain::turns(
            &model.map_outcomes(|(outcome, _)| outcome),
            arithmetic,
            &self.watch,
        )?;
        let rows = turns.rows.iter().map(|row| Turn {
            turn: row.turn,
            a_first: row.chance(&Outcome::AFirst),
            tie: row.chance(&Outcome::Tie),
            b_first: row.chance(&Outcome::BFirst),
        });
        Ok(Turns {
            mean: self.mean_turns(arithmetic)?,
            rows: rows.collect(),
            remaining: turns.remaining,
        })
    }

    /// The mean number of turns, with no table.
    ///
    /// # Errors
    ///
    /// As for [`Race::left`].
    pub fn mean_turns<A: Arithmetic>(&self, arithmetic: A) -> Result<A::Value, Error> {
        Ok(arithmetic.value(
            self.tally(Want::MeanTurns, arithmetic, &mut 0.0)?
                .mean_turns,
        )?)
    }

    /// Finishes the columns of [`DiceByTurn`].
    fn tabulate<A: Arithmetic>(
        &self,
        arithmetic: A,
        columns: Vec<A::Number>,
    ) -> Result<Turns<A>, Error> {
        let (mut turns, mut chances, mut remaining) = (Vec::new(), Vec::new(), A::Number::zero());
        for (turn, (a_first, tie, b_first, going_on)) in (1..).zip(columns.into_iter().tuples()) {
            let mut tally = Tally::of_outcomes([a_first, tie, b_first]);
            tally.break_tie(self.first);
            let row = [tally.a_first, tally.tie, tally.b_first];
            if !row.iter().all(Semiring::is_zero) {
                turns.push(turn);
                chances.extend(row);
            }
            remaining = going_on;
        }
        chances.push(remaining);
        let mut chances = arithmetic.partition(chances)?;
        let remaining = chances.swap_remove(chances.len() - 1);
        let rows = turns.into_iter().zip(chances.into_iter().tuples());
        let rows = rows.map(|(turn, (a_first, tie, b_first))| Turn {
            turn,
            a_first,
            tie,
            b_first,
        });
        Ok(Turns {
            mean: self.mean_turns(arithmetic)?,
            rows: rows.collect(),
            remaining,
        })
    }
}
