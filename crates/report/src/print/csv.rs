//! One rectangle of CSV, whatever the answers hold.
//!
//! A line starts with what varies in a series. Then comes a row of a table or, where there is no
//! table, the values. Several tables share the columns that have the same key.

use std::{
    fmt::{Display, Write as _},
    io::{self, Write},
};

use super::digits::full;
use crate::{Answer, Cell, Fact, Name, escape, sheet::Entry, table::InSeries};

/// A key, and which form of its number the column holds.
type Column = (&'static str, &'static str);
type Visit<'a> = &'a mut dyn FnMut(Column, &dyn Display);

/// Prints an answer. `columns` are those after what varies, which the first answer sets.
pub(super) fn print(
    answer: &Answer,
    columns: &mut Vec<Column>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut tables = Vec::from_iter(&answer.tables);
    tables.retain(|table| table.layout.name.key.is_some());
    let has_values = answer.is_focused
        || (tables.iter()).all(|table| table.layout.in_series == InSeries::RunTogether);
    let each_field = |table: usize, row: usize, visit: Visit<'_>| {
        if let Some(table) = tables.get(table) {
            if tables.len() > 1 {
                visit(("table", ""), &table.layout.name.key.unwrap_or_default());
            }
            each_form(&table.layout.columns, table.row(row), visit);
        }
        if has_values {
            let (names, entries) = answer.shown_values();
            each_form(names, entries, visit);
        }
    };

    // Some spreadsheets split at a semicolon, and the writer quotes its comment character.
    let mut out = csv::WriterBuilder::new()
        .comment(Some(b';'))
        .buffer_capacity(512)
        .from_writer(out);
    let mut write = |line: &[String]| match out.write_record(line).map_err(csv::Error::into_kind) {
        Err(csv::ErrorKind::Io(error)) => Err(error),
        written => written.map_err(|_| misfit()),
    };
    let varying = answer.question.varying();
    if columns.is_empty() {
        let mut header = Vec::from_iter(varying.iter().map(|field| field.key.to_owned()));
        for table in 0..tables.len().max(1) {
            each_field(table, 0, &mut |(key, form), _| {
                if !columns.contains(&(key, form)) {
                    columns.push((key, form));
                    header.push(format!("{key}{form}"));
                }
            });
        }
        write(&header)?;
    }
    let mut line = Vec::from_iter(varying.iter().map(|field| text(&field.fact)));
    line.resize(varying.len() + columns.len(), String::new());
    for table in 0..tables.len().max(1) {
        for row in 0..tables.get(table).map_or(1, |table| table.row_count()) {
            let (results, mut fits) = (&mut line[varying.len()..], true);
            results.iter_mut().for_each(String::clear);
            each_field(table, row, &mut |column, form| {
                match columns.iter().position(|known| *known == column) {
                    Some(place) => _ = write!(results[place], "{form}"),
                    // A number may be floating only in one answer and exact in the next.
                    None => fits &= !column.1.is_empty(),
                }
            });
            if !fits {
                return Err(misfit());
            }
            write(&line)?;
        }
    }
    out.flush()
}

fn misfit() -> io::Error {
    io::Error::other("the answers differ in their columns, which one CSV table cannot hold")
}

fn each_form(names: &[Name], entries: &[Entry], visit: Visit<'_>) {
    for (name, entry) in names.iter().zip(entries) {
        let Some(key) = name.key else { continue };
        match &entry.cell {
            Cell::Chance(chance) => visit((key, ""), &full(chance.value())),
            Cell::Value(real) => visit((key, ""), &full(*real)),
            Cell::Fact(fact) => visit((key, ""), &text(fact)),
        }
        if let Some(exact) = &entry.exact {
            visit((key, "_exact"), exact);
        }
        if let Some(residue) = entry.residue {
            visit((key, "_mod"), &residue);
        }
    }
}

fn text(fact: &Fact) -> String {
    match fact {
        Fact::Text(text) => escape::spreadsheet(text),
        Fact::List(_) => escape::spreadsheet(&fact.to_string()),
        _ => fact.to_string(),
    }
}
