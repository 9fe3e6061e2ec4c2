//! Turns values and tables into the rows of text that people see.

use std::{
    io::{self, Write},
    ops::RangeInclusive,
};

use oddsmith_core::{Real, visible};

use super::{
    digits::{self, VALUE_DIGITS},
    grid::{Column, Grid, Style, WIDTH, wrap},
};
use crate::{
    Answer, Fact,
    distribution::Distribution,
    sheet::{Entry, Sheet},
};

/// A table as text.
pub(super) struct Page {
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<Vec<String>>,
    /// None, or one for each row, from 0 to 1.
    pub(super) bars: Vec<f64>,
}

impl Page {
    pub(super) fn plain(table: &Sheet, is_exact: bool) -> Self {
        let cells = |row| {
            table
                .labelled(row)
                .map(|(_, entry)| digits::cell(entry, is_exact))
        };
        Self {
            columns: table.labelled(0).map(column).collect(),
            rows: (0..table.row_count())
                .map(|row| cells(row).collect())
                .collect(),
            bars: Vec::new(),
        }
    }

    /// One distribution, with a row for each span.
    pub(super) fn distribution(one: &Distribution<'_>, spans: &[RangeInclusive<i128>]) -> Self {
        let names = one.sheet.layout.columns.iter().enumerate().skip(1);
        let columns =
            names.filter_map(|(column, name)| Some((name.label.as_deref()?, one, column)));
        let height = |span| {
            let chances = one
                .drawn()
                .filter_map(|column| one.entry(span, column).real());
            chances.fold(Real::ZERO, |sum, chance| sum + chance)
        };
        let heights: Vec<_> = spans.iter().map(height).collect();
        let tallest = (heights.iter()).fold(Real::ZERO, |a, &b| if a < b { b } else { a });
        let bars = heights
            .into_iter()
            .map(|height| (height / tallest).to_f64());
        Self {
            bars: bars.collect(),
            ..Self::side_by_side(&columns.collect::<Vec<_>>(), spans)
        }
    }

    /// Columns of distributions, each under its heading, with a row for each span.
    pub(super) fn side_by_side(
        columns: &[(&str, &Distribution<'_>, usize)],
        spans: &[RangeInclusive<i128>],
    ) -> Self {
        let row = |span: &RangeInclusive<i128>| {
            let place = match (span.start(), span.end()) {
                (first, last) if first == last => first.to_string(),
                (first, last) => format!("{first}..{last}"),
            };
            let entries = columns
                .iter()
                .map(|(_, of, column)| of.entry(span, *column));
            let cells = entries.map(|entry| digits::cell(&entry, false));
            [place].into_iter().chain(cells).collect()
        };
        let first = columns
            .first()
            .map(|(_, of, _)| &of.sheet.layout.columns[0]);
        let first = first.and_then(|name| name.label.as_deref());
        let headings = columns.iter().map(|&(heading, ..)| heading);
        let headings = [first.unwrap_or_default()].into_iter().chain(headings);
        Self {
            columns: headings
                .map(|heading| Column::new(heading, false))
                .collect(),
            rows: spans.iter().map(row).collect(),
            bars: Vec::new(),
        }
    }
}

/// A column for entries like this one: text to the left, numbers to the right.
pub(super) fn column((label, entry): (&str, &Entry)) -> Column {
    let is_text = match entry {
        Entry::Fact(Fact::Text(text)) => !text.is_empty(),
        Entry::Fact(Fact::List(_)) => true,
        _ => false,
    };
    Column::new(label, is_text)
}

/// Prints one line for each value, with each form of it that helps.
pub(super) fn values(answer: &Answer, style: Style, out: &mut dyn Write) -> io::Result<()> {
    const HEADINGS: [&str; 6] = ["Result", "Value", "Percent", "Odds", "Exact", "Residue"];
    const PERCENT: usize = 2;
    const EXACT: usize = 4;
    let rows: Vec<_> = answer.labelled_values().map(forms).collect();
    if rows.is_empty() {
        return Ok(());
    }
    let lay_out = |forms: usize| {
        let used: Vec<_> = (0..forms)
            .filter(|&form| rows.iter().any(|row| !row[form].is_empty()))
            .collect();
        let columns = used
            .iter()
            .map(|&form| Column::new(HEADINGS[form], form != PERCENT));
        let mut grid = Grid::new(style, columns.collect()).bare();
        let lines: Vec<Vec<_>> = rows
            .iter()
            .map(|row| used.iter().map(|&form| row[form].clone()).collect())
            .collect();
        lines.iter().for_each(|line| grid.measure(line));
        (grid, lines, forms)
    };
    // Long fractions go below their values, where they have the whole width.
    let (mut grid, lines, beside) = Some(lay_out(HEADINGS.len()))
        .filter(|(grid, ..)| grid.fits())
        .unwrap_or_else(|| lay_out(EXACT));
    writeln!(out)?;
    for (line, row) in lines.iter().zip(&rows) {
        grid.row(line, None, out)?;
        for form in row[beside..].iter().filter(|form| !form.is_empty()) {
            writeln!(out, "    {}", wrap(form, WIDTH - 6).join("\n      "))?;
        }
    }
    Ok(())
}

/// A value's label, decimal, percentage, odds, fraction and residue. What does not apply is empty.
fn forms((label, entry): (&str, &Entry)) -> [String; 6] {
    let (number, chance) = (entry.number(), entry.chance());
    let decimal = match (entry, chance) {
        (_, Some(chance)) => chance.significant(VALUE_DIGITS),
        (Entry::Number(number), _) => digits::value(number.real(), VALUE_DIGITS),
        (Entry::Fact(fact), _) => digits::words(fact),
    };
    [
        Some(visible(label).into_owned()),
        Some(decimal),
        chance.and_then(digits::percent),
        chance.and_then(digits::one_in),
        number.and_then(|number| Some(format!("= {}", number.exact.as_ref()?))),
        number.and_then(|number| Some(format!("≡ {}", number.residue?))),
    ]
    .map(Option::unwrap_or_default)
}
