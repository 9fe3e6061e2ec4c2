//! Prints answers as they come, in one of five formats.

mod csv;
pub(crate) mod digits;
mod grid;
mod json;
mod peak;
mod prose;
mod tables;

use std::io::{self, Write};

use oddsmith_core::visible;

pub use self::grid::WIDTH;
use self::{csv::Csv, grid::Style, prose::Prose};
use crate::{Answer, sheet::Entry};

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
pub struct Printer(Writer);

#[derive(Debug)]
enum Writer {
    Plain,
    Json,
    Csv(Csv),
    Prose(Box<Prose>),
}

impl Printer {
    /// A printer for one answer, which it shows in full.
    pub fn single(format: Format) -> Self {
        Self::new(format, false)
    }

    /// A printer for the answers of a sweep or a batch, which all have the same values and tables.
    pub fn series(format: Format) -> Self {
        Self::new(format, true)
    }

    fn new(format: Format, is_series: bool) -> Self {
        let prose = |style| Writer::Prose(Prose::new(style, is_series).into());
        Self(match format {
            Format::Table => prose(Style::Terminal),
            Format::Plain => Writer::Plain,
            Format::Json => Writer::Json,
            Format::Csv => Writer::Csv(Csv::default()),
            Format::Markdown => prose(Style::Markdown),
        })
    }

    /// Whether the formats for reading show every row of a long distribution, and fold none.
    #[must_use]
    pub fn with_all_rows(mut self, all_rows: bool) -> Self {
        if let Writer::Prose(prose) = &mut self.0 {
            prose.is_folded = !all_rows;
        }
        self
    }

    /// Prints an answer.
    ///
    /// # Errors
    ///
    /// Those of the writer, and in CSV an answer that does not fit the header of the first.
    pub fn print(&mut self, answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
        match &mut self.0 {
            Writer::Plain => plain(answer, out),
            Writer::Json => json::print(answer, out),
            Writer::Csv(csv) => csv.print(answer, out),
            Writer::Prose(prose) => prose.print(answer, out),
        }
    }

    /// Ends a series with what only the whole of it shows: its distributions side by side, and
    /// where its goal peaks.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        match self.0 {
            Writer::Prose(prose) => prose.finish(out),
            _ => Ok(()),
        }
    }
}

/// The headline as a judge wants it: in the form that was asked for, and with nothing around it.
fn plain(answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
    match answer.headline().map(|(_, entry)| entry) {
        Some(Entry::Number(number)) => match (&number.exact, number.residue) {
            (None, None) => write!(out, "{}", digits::full(number.real())),
            (Some(exact), None) => write!(out, "{exact}"),
            (None, Some(residue)) => write!(out, "{residue}"),
            (Some(exact), Some(residue)) => write!(out, "{exact} {residue}"),
        },
        Some(Entry::Fact(fact)) => out.write_all(visible(&fact.to_string()).as_bytes()),
        None => Ok(()),
    }?;
    if let Some(caveat) = answer.caveat() {
        write!(out, " {}", visible(caveat))?;
    }
    out.write_all(b"\n")
}
