//! Reports when a game that is solved as a chain ends.

use oddsmith_core::{Arithmetic, chain::Turns};
use oddsmith_report::{Name, Report, Table};

/// Adds the table `turns`, and `remaining`. `turn` is the players' word for one, and `columns` has
/// each outcome with its name.
pub(crate) fn add_turns<O: PartialEq, A: Arithmetic, const N: usize>(
    report: &mut Report<A>,
    turn: &'static str,
    columns: [(O, impl Into<Name> + Clone); N],
    turns: Turns<O, A>,
) {
    report.table(turn_table(turn, columns, &turns));
    report.remainder(("remaining", "Later endings"), turns.remaining);
}

/// The table alone.
pub(crate) fn turn_table<O: PartialEq, A: Arithmetic, const N: usize>(
    turn: &'static str,
    columns: [(O, impl Into<Name> + Clone); N],
    turns: &Turns<O, A>,
) -> Table<A> {
    let columns = columns.each_ref();
    let rows = turns.rows.iter();
    let rows = rows.map(|row| (row.turn, columns.map(|(outcome, _)| row.chance(outcome))));
    Table::outcomes(
        ("turns", "When it ends"),
        ("turn", turn),
        &columns.map(|(_, name)| name.clone()),
        rows,
    )
}
