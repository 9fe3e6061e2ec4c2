//! Prints answers as they come, in one of five formats.

mod csv;
pub(crate) mod digits;
mod grid;
mod json;
mod prose;
mod tables;

use std::io::{self, Write};

use oddsmith_core::visible;

pub use self::grid::WIDTH;
use self::prose::Prose;
use crate::{Answer, Cell};

/// A way to print answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The question in words, then the values, then the tables with bars.
    #[default]
    Table,
    /// The headline alone.
    Plain,
    /// One object a line.
    Json,
    /// One header and its rows.
    Csv,
    /// What [`Format::Table`] shows, in Markdown.
    Markdown,
}

/// Prints one answer, or a series of them as they come.
///
/// It makes many small writes, so give it a buffered writer. The crate's front page has an example.
#[derive(Debug)]
pub struct Printer {
    format: Format,
    /// The columns of CSV, as keys and the forms of their numbers.
    columns: Vec<(&'static str, &'static str)>,
    prose: Prose,
}

impl Printer {
    /// A printer for one answer, which it shows in full.
    pub fn single(format: Format) -> Self {
        let mut prose = Prose::default();
        prose.is_markdown = format == Format::Markdown;
        Self {
            format,
            columns: Vec::new(),
            prose,
        }
    }

    /// A printer for the answers of a sweep or a batch, which all have the same values and tables.
    pub fn series(format: Format) -> Self {
        let mut printer = Self::single(format);
        printer.prose.is_series = true;
        printer
    }

    /// Whether the formats for reading show every row of a long distribution, and fold none.
    #[must_use]
    pub fn with_all_rows(mut self, all_rows: bool) -> Self {
        self.prose.all_rows = all_rows;
        self
    }

    /// Prints an answer.
    ///
    /// # Errors
    ///
    /// Those of the writer, and in CSV an answer that does not fit the header of the first.
    pub fn print(&mut self, answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
        match self.format {
            Format::Plain => plain(answer, out),
            Format::Json => json::print(answer, out),
            Format::Csv => csv::print(answer, &mut self.columns, out),
            Format::Table | Format::Markdown => self.prose.print(answer, out),
        }
    }

    /// Ends a series with what only the whole of it shows: its distributions side by side, and
    /// where its goal peaks.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        self.prose.finish(out)
    }
}

/// The headline as a judge wants it: in the form that was asked for, and with nothing around it.
fn plain(answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
    if let Some(entry) = answer.values.entries.get(answer.remarks.headline) {
        match (&entry.cell, &entry.exact, entry.residue) {
            (_, Some(exact), Some(residue)) => write!(out, "{exact} {residue}"),
            (_, Some(exact), None) => write!(out, "{exact}"),
            (_, None, Some(residue)) => write!(out, "{residue}"),
            (Cell::Chance(chance), ..) => write!(out, "{}", digits::full(chance.value())),
            (Cell::Value(real), ..) => write!(out, "{}", digits::full(*real)),
            (Cell::Fact(fact), ..) => write!(out, "{}", visible(&fact.to_string())),
        }?;
    }
    if let Some(caveat) = answer.caveat() {
        write!(out, " {}", visible(caveat))?;
    }
    out.write_all(b"\n")
}
