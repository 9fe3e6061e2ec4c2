//! One rectangle of CSV, whatever the answers hold.
//!
//! A line starts with what varies in a series. Then comes a row of a table or, where there is no
//! table, the values. Several tables share the columns that have the same key.

use std::{
    fmt::{Display, Write as _},
    io::{self, Write},
};

use super::digits;
use crate::{Answer, Fact, escape, sheet::Entry, table::InSeries};

/// A key, and which form of its number the column holds.
type Column = (&'static str, &'static str);

#[derive(Debug, Default)]
pub(super) struct Csv {
    /// Those after what varies.
    columns: Vec<Column>,
    /// The line being made, which keeps its strings from row to row.
    line: Vec<String>,
}

impl Csv {
    pub(super) fn print(&mut self, answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
        let tables: Vec<_> = (answer.tables.iter())
            .filter_map(|table| Some((Entry::Fact(table.layout.name.key?.into()), table)))
            .collect();
        let mut layouts = tables.iter().map(|(_, table)| table.layout.in_series);
        let has_values = answer.is_focused || layouts.all(|way| way == InSeries::RunTogether);
        let results = |table: Option<usize>, row| {
            let table = table.map(|index| &tables[index]);
            let name = table.filter(|_| tables.len() > 1);
            let values = answer.shown_values().filter(move |_| has_values);
            (name.map(|(key, _)| ("table", key)).into_iter())
                .chain(
                    table
                        .into_iter()
                        .flat_map(move |(_, table)| table.keyed(row)),
                )
                .chain(values.filter_map(|(name, entry)| Some((name.key?, entry))))
        };
        let mut lines = vec![(None, 1)];
        if !tables.is_empty() {
            let counts = tables.iter().map(|(_, table)| table.row_count());
            lines = (0..).map(Some).zip(counts).collect();
        }

        // Some spreadsheets split at a semicolon, and the writer quotes its comment character.
        let mut out = csv::WriterBuilder::new()
            .comment(Some(b';'))
            .buffer_capacity(512)
            .from_writer(out);
        if self.line.is_empty() {
            for &(table, _) in &lines {
                forms(results(table, 0), |column, _| {
                    if !self.columns.contains(&column) {
                        self.columns.push(column);
                    }
                });
            }
            self.line = vec![String::new(); self.columns.len()];
            let varying = answer.question.varying().map(|field| field.key.to_owned());
            let names = self.columns.iter().map(|&(key, form)| [key, form].concat());
            write(
                &mut out,
                &mut varying.chain(names).collect::<Vec<_>>().iter(),
            )?;
        }
        let varying = answer.question.varying();
        let varying: Vec<_> = varying.map(|field| text(&field.fact)).collect();
        for (table, rows) in lines {
            for row in 0..rows {
                self.fill_line(results(table, row))?;
                write(&mut out, &mut varying.iter().chain(&self.line))?;
            }
        }
        out.flush()
    }

    fn fill_line<'a>(
        &mut self,
        entries: impl Iterator<Item = (&'static str, &'a Entry)>,
    ) -> io::Result<()> {
        self.line.iter_mut().for_each(String::clear);
        let mut fits = true;
        forms(entries, |column, form| {
            match self.columns.iter().position(|known| *known == column) {
                Some(place) => _ = write!(self.line[place], "{form}"),
                // A number may be floating only in one answer and exact in the next.
                None => fits &= !column.1.is_empty(),
            }
        });
        let misfit = "the answers differ in their columns, which one CSV table cannot hold";
        fits.then_some(()).ok_or_else(|| io::Error::other(misfit))
    }
}

fn write(
    out: &mut csv::Writer<&mut dyn Write>,
    fields: &mut dyn Iterator<Item = &String>,
) -> io::Result<()> {
    out.write_record(fields)
        .map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
}

fn forms<'a>(
    entries: impl Iterator<Item = (&'static str, &'a Entry)>,
    mut visit: impl FnMut(Column, &dyn Display),
) {
    for (key, entry) in entries {
        match entry {
            Entry::Number(number) => {
                visit((key, ""), &digits::full(number.real()));
                if let Some(exact) = &number.exact {
                    visit((key, "_exact"), exact);
                }
                if let Some(residue) = number.residue {
                    visit((key, "_mod"), &residue);
                }
            }
            Entry::Fact(fact) => visit((key, ""), &text(fact)),
        }
    }
}

fn text(fact: &Fact) -> String {
    match fact {
        Fact::Text(_) | Fact::List(_) => escape::spreadsheet(&fact.to_string()).into_owned(),
        _ => fact.to_string(),
    }
}
