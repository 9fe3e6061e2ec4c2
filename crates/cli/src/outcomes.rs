//! Reports when a game that is solved as a chain ends.

use oddsmith_core::{Arithmetic, chain::Turns};
use oddsmith_report::{Name, Report, Table};

pub(crate) const TURNS: Name = Name::new("turns", "When it ends");
pub(crate) const REMAINING: Name = Name::new("remaining", "Longer games");

/// Adds the table `turns`, and `remaining`. `turn` is the players' word for one, and `names` has a
/// name for each of the `outcomes`.
pub(crate) fn add_turns<O: PartialEq, A: Arithmetic>(
    report: &mut Report<A>,
    turns: Turns<O, A>,
    turn: &'static str,
    outcomes: &[O],
    names: &[Name],
) {
    let rows = turns.rows.iter();
    let rows = rows.map(|row| (row.turn, outcomes.iter().map(|end| row.chance(end))));
    report.table(Table::outcomes(TURNS, ("turn", turn), names, rows));
    report.remainder(REMAINING, turns.remaining);
}
