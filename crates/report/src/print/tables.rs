//! Turns values and tables into the rows of text that people see.

use oddsmith_core::{Real, visible};

use super::{
    digits::{self, VALUE_DIGITS},
    grid::{Grid, Row, WIDTH, wrap},
};
use crate::{
    Cell, Fact,
    distribution::{Distribution, Span},
    question::Field,
    sheet::{Entry, Labelled},
};

/// A line for each value, with each form of it that helps.
pub(super) fn values(values: &[Labelled<'_>], is_markdown: bool) -> Grid {
    const HEADINGS: [&str; 6] = ["Result", "Value", "Percent", "Odds", "Exact", "Residue"];
    const PERCENT: usize = 2;
    const EXACT: usize = 4;
    let rows = Vec::from_iter(values.iter().map(forms));
    let lay_out = |beside: usize| {
        let mut grid = Grid::default();
        let is_used = |form: usize| rows.iter().any(|row| !row[form].is_empty());
        for (form, heading) in HEADINGS[..beside].iter().enumerate() {
            if is_used(form) {
                grid.column(if is_markdown { heading } else { "" }, form != PERCENT);
            }
        }
        for forms in &rows {
            let mut row = Row::default();
            for (form, text) in forms.iter().enumerate() {
                if form < beside && is_used(form) {
                    row.cells.push(text.clone());
                } else if !text.is_empty() {
                    let lines = wrap(text, WIDTH - 6).replace('\n', "\n      ");
                    row.below += &format!("    {lines}\n");
                }
            }
            grid.push(row);
        }
        grid
    };
    match lay_out(HEADINGS.len()) {
        grid if is_markdown || grid.fits() => grid,
        // Long fractions go below their values, where they have the whole width.
        _ => lay_out(EXACT),
    }
}

/// A value's label, decimal, percentage, odds, fraction and residue. What does not apply is empty.
fn forms(&(label, entry): &Labelled<'_>) -> [String; 6] {
    [
        visible(label).into_owned(),
        match &entry.cell {
            Cell::Chance(chance) => chance.significant(VALUE_DIGITS),
            Cell::Value(real) => digits::value(*real, VALUE_DIGITS),
            Cell::Fact(fact) => digits::words(fact),
        },
        entry.chance().and_then(digits::percent).unwrap_or_default(),
        entry.chance().and_then(digits::one_in).unwrap_or_default(),
        (entry.exact.as_ref()).map_or(String::new(), |exact| format!("= {exact}")),
        (entry.residue).map_or(String::new(), |residue| format!("≡ {residue}")),
    ]
}

/// Adds columns for entries like these: text to the left, numbers to the right.
pub(super) fn add_columns(grid: &mut Grid, entries: &[Labelled<'_>]) {
    for (label, entry) in entries {
        let is_text = match &entry.cell {
            Cell::Fact(Fact::Text(text)) => !text.is_empty(),
            cell => matches!(cell, Cell::Fact(Fact::List(_))),
        };
        grid.column(label, is_text);
    }
}

/// A row of what varies in a series, and then the entries.
pub(super) fn row(varying: &[&Field], entries: &[Labelled<'_>], is_exact: bool) -> Row {
    let mut row = Row::default();
    for field in varying {
        row.cells.push(digits::words(&field.fact));
    }
    for (_, entry) in entries {
        row.cells.push(digits::cell(entry, is_exact));
    }
    row
}

/// One distribution, with a row and a bar for each span.
pub(super) fn distribution(one: &Distribution<'_>, spans: &[Span]) -> Grid {
    let mut columns = Vec::new();
    for (column, name) in one.sheet.layout.columns.iter().enumerate() {
        if let (1.., Some(label)) = (column, &name.label) {
            columns.push((&**label, one, column));
        }
    }
    let (mut heights, mut tallest) = (Vec::new(), Real::ZERO);
    for span in spans {
        let mut height = Real::ZERO;
        for column in one.drawn() {
            let entry = one.entry(one.rows(span), column);
            height = height + entry.as_ref().and_then(Entry::real).unwrap_or(Real::ZERO);
        }
        tallest = if height > tallest { height } else { tallest };
        heights.push(height);
    }
    side_by_side(&columns, spans, &|row| (heights[row] / tallest).to_f64())
}

/// Columns of distributions, each under its heading, with a row for each span.
pub(super) fn side_by_side(
    columns: &[(&str, &Distribution<'_>, usize)],
    spans: &[Span],
    bar: &dyn Fn(usize) -> f64,
) -> Grid {
    let mut grid = Grid::default();
    if let Some((_, first, _)) = columns.first() {
        grid.column(first.sheet.layout.columns[0].text(), false);
    }
    for (heading, ..) in columns {
        grid.column(heading, false);
    }
    for (index, span) in spans.iter().enumerate() {
        let mut cells = vec![match span {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}..{last}"),
        }];
        for &(_, of, column) in columns {
            let entry = of.entry(of.rows(span), column);
            cells.push(entry.map_or(String::new(), |entry| digits::cell(&entry, false)));
        }
        let (bar, below) = (bar(index), String::new());
        grid.push(Row { cells, bar, below });
    }
    grid
}
