//! One rectangle of CSV, whatever the answers hold.
//!
//! A line starts with what varies in a series. Then comes a row of a table or, where no table is
//! shown, the values. Several tables share the columns that have the same key.

use std::{
    fmt::{Display, Write as _},
    io::{self, Write},
};

use crate::{Answer, Fact, answer::Item, escape};

/// A key, and which form of its number the column holds.
type Column = (&'static str, &'static str);

#[derive(Debug)]
pub(super) struct Csv {
    is_series: bool,
    columns: Vec<Column>,
    /// The line being made, which keeps its strings from row to row.
    line: Vec<String>,
}

impl Csv {
    pub(super) fn new(is_series: bool) -> Self {
        Self {
            is_series,
            columns: Vec::new(),
            line: Vec::new(),
        }
    }

    pub(super) fn print(&mut self, answer: &Answer, out: &mut impl Write) -> io::Result<()> {
        let tables: Vec<_> = answer
            .shown_tables(self.is_series)
            .filter_map(|table| Some((Fact::from(table.layout.name.key?), table)))
            .collect();
        let has_values = tables.iter().all(|(_, table)| table.layout.is_compact);
        let varying = || {
            answer
                .question
                .varying()
                .map(|field| (field.key, Item::from(&field.fact)))
        };
        let values = || answer.values().keyed(0).filter(|_| has_values);
        let table_line = |index: usize, row| {
            let (key, table) = &tables[index];
            let key = (tables.len() > 1).then_some(("table", Item::Fact(key)));
            varying().chain(key).chain(table.keyed(row)).chain(values())
        };

        if self.columns.is_empty() {
            self.add_columns(varying());
            (0..tables.len()).for_each(|index| self.add_columns(table_line(index, 0)));
            self.add_columns(values());
            self.line = self
                .columns
                .iter()
                .map(|&(key, form)| [key, form].concat())
                .collect();
            self.write_line(out)?;
        }
        if tables.is_empty() {
            self.fill_line(varying().chain(values()));
            self.write_line(out)?;
        }
        for (index, (_, table)) in tables.iter().enumerate() {
            for row in 0..table.row_count() {
                self.fill_line(table_line(index, row));
                self.write_line(out)?;
            }
        }
        Ok(())
    }

    fn add_columns<'a>(&mut self, items: impl Iterator<Item = (&'static str, Item<'a>)>) {
        fields(items, |column, _| {
            if !self.columns.contains(&column) {
                self.columns.push(column);
            }
        });
    }

    fn fill_line<'a>(&mut self, items: impl Iterator<Item = (&'static str, Item<'a>)>) {
        fields(items, |column, text| {
            if let Some(place) = self.columns.iter().position(|known| *known == column) {
                self.line[place].clear();
                let _ = write!(self.line[place], "{text}");
            }
        });
    }

    /// Writes the line and leaves it blank.
    fn write_line(&mut self, out: &mut impl Write) -> io::Result<()> {
        for (index, field) in self.line.iter_mut().enumerate() {
            if index > 0 {
                out.write_all(b",")?;
            }
            // Line breaks are spelled out by now. Some spreadsheets split at a semicolon.
            if field.bytes().any(|byte| matches!(byte, b',' | b'"' | b';')) {
                write!(out, "\"{}\"", field.replace('"', "\"\""))?;
            } else {
                out.write_all(field.as_bytes())?;
            }
            field.clear();
        }
        out.write_all(b"\n")
    }
}

fn fields<'a>(
    items: impl Iterator<Item = (&'static str, Item<'a>)>,
    mut field: impl FnMut(Column, &dyn Display),
) {
    for (key, item) in items {
        match item {
            Item::Number(number) => {
                field((key, ""), &number.real);
                if let Some(exact) = number.exact {
                    field((key, "_exact"), exact);
                }
                if let Some(residue) = number.residue {
                    field((key, "_mod"), &residue);
                }
            }
            Item::Fact(fact @ (Fact::Text(_) | Fact::List(_))) => {
                field((key, ""), &escape::spreadsheet(&fact.to_string()));
            }
            Item::Fact(fact) => field((key, ""), fact),
        }
    }
}
