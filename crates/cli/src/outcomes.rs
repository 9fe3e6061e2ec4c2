//! Reports the answer of a game that is solved as a chain.

use std::hash::Hash;

use anyhow::Result;
use oddsmith_core::{
    Arithmetic,
    chain::{Odds, Turns},
};
use oddsmith_report::{Report, Table};

/// A game's outcomes and turns in its players' words.
pub(crate) struct Outcomes<O: 'static> {
    /// Each outcome with its key and its label. The first is the headline.
    pub(crate) names: &'static [(O, &'static str, &'static str)],
    /// The labels of one turn and of the mean number of turns.
    pub(crate) turn: &'static str,
    pub(crate) mean: &'static str,
}

impl<O: Clone + Ord + Hash> Outcomes<O> {
    /// The chance of each outcome, and `mean_turns`.
    pub(crate) fn report<A: Arithmetic>(&self, odds: &Odds<O, A>) -> Result<Report<A>> {
        let mut report = Report::default();
        for (outcome, key, label) in self.names {
            report.chance((*key, *label), odds.chance(outcome)?);
        }
        report.value(("mean_turns", self.mean), odds.mean_turns()?);
        Ok(report)
    }

    /// Adds the table `turns`, and `remaining`.
    pub(crate) fn add_turns<A: Arithmetic>(&self, report: &mut Report<A>, turns: Turns<O, A>) {
        let names: Vec<_> = self
            .names
            .iter()
            .map(|&(_, key, label)| (key, label))
            .collect();
        let rows = (turns.rows.iter()).map(|row| {
            (
                row.turn,
                self.names.iter().map(|(outcome, ..)| row.chance(outcome)),
            )
        });
        report.table(Table::outcomes(
            ("turns", "When it ends"),
            ("turn", self.turn),
            &names,
            rows,
        ));
        report.remainder(("remaining", "Later endings"), turns.remaining);
    }
}
