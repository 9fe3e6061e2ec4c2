//! The tables of a race, which `soup` and `duel` show in their own terms.

use oddsmith_core::Arithmetic;
use oddsmith_report::{Name, Report, Table};
use oddsmith_soup::{Error, Left, Race, Turns};

use crate::{
    outcomes::{REMAINING, TURNS},
    wants::Wants,
};

/// How a command speaks of a race.
pub(crate) struct Terms {
    /// A's outcome, the tie and B's.
    pub(crate) outcomes: [Name; 3],
    /// Whether A's outcome is that B's pot runs out first.
    pub(crate) is_reversed: bool,
    pub(crate) turn: &'static str,
    /// The title of what is left, and its columns.
    pub(crate) left: &'static str,
    pub(crate) holders: [Name; 2],
}

pub(crate) struct Tables<A: Arithmetic> {
    turns: Option<Turns<A>>,
    left: Option<Vec<Left<A>>>,
}

impl<A: Arithmetic> Tables<A> {
    /// Makes the tables that the flags `--turns` and `--left` ask for.
    pub(crate) fn new(
        race: &Race,
        [turns, left]: [bool; 2],
        arithmetic: A,
        wants: &Wants,
    ) -> Result<Self, Error> {
        Ok(Self {
            turns: wants.table(turns, || race.turns(arithmetic))?,
            left: wants.table(left, || race.left(arithmetic))?,
        })
    }

    /// The mean number of turns, which the table by turn has found already.
    pub(crate) fn mean_turns(&self, race: &Race, arithmetic: A) -> Result<A::Value, Error> {
        match &self.turns {
            Some(turns) => Ok(turns.mean.clone()),
            None => race.mean_turns(arithmetic),
        }
    }

    pub(crate) fn add_to(self, report: &mut Report<A>, terms: &Terms) {
        if let Some(turns) = self.turns {
            let rows = turns.rows.into_iter().map(|row| match terms.is_reversed {
                true => (row.turn, [row.b_first, row.tie, row.a_first]),
                false => (row.turn, [row.a_first, row.tie, row.b_first]),
            });
            let turn = ("turn", terms.turn);
            report.table(Table::outcomes(TURNS, turn, &terms.outcomes, rows));
            report.remainder(REMAINING, turns.remaining);
        }
        if let Some(left) = self.left {
            let rows = left.into_iter().map(|row| (row.left, [row.a, row.b]));
            let (name, left) = (("left", terms.left), ("left", "Left"));
            report.table(Table::outcomes(name, left, &terms.holders, rows));
        }
    }
}
