//! Prints answers as they come, in one of five formats.

mod csv;
mod digits;
mod grid;
mod json;
mod peak;
mod prose;

use std::io::{self, Write};

pub(crate) use self::digits::words;
use self::{csv::Csv, grid::Style, prose::Prose};
use crate::{
    Answer,
    answer::{Item, Number},
    visible,
};

/// The columns of the terminal that [`Format::Table`] keeps within.
pub const WIDTH: usize = 80;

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

/// Prints one answer, or a series of them, and keeps none.
///
/// It makes many small writes, so give it a buffered writer. The crate's front page has an example.
#[derive(Debug)]
pub struct Printer(Writer);

#[derive(Debug)]
enum Writer {
    Plain,
    Json,
    Csv(Csv),
    Prose(Prose),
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
        Self(match format {
            Format::Table => Writer::Prose(Prose::new(Style::Terminal, is_series)),
            Format::Plain => Writer::Plain,
            Format::Json => Writer::Json,
            Format::Csv => Writer::Csv(Csv::new(is_series)),
            Format::Markdown => Writer::Prose(Prose::new(Style::Markdown, is_series)),
        })
    }

    /// Prints an answer.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn print(&mut self, answer: &Answer, out: &mut impl Write) -> io::Result<()> {
        match &mut self.0 {
            Writer::Plain => plain(answer, out),
            Writer::Json => json::print(answer, out),
            Writer::Csv(csv) => csv.print(answer, out),
            Writer::Prose(prose) => prose.print(answer, out),
        }
    }

    /// Ends a series with what only the whole of it shows: where its goal peaks.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        match self.0 {
            Writer::Prose(prose) => prose.finish(out),
            _ => Ok(()),
        }
    }
}

/// The headline as a judge wants it: in the form that was asked for, and with nothing around it.
fn plain(answer: &Answer, out: &mut impl Write) -> io::Result<()> {
    match answer.headline().map(|(_, item)| item) {
        Some(Item::Number(Number {
            real,
            exact,
            residue,
            ..
        })) => match (exact, residue) {
            (None, None) => write!(out, "{real}"),
            (Some(exact), None) => write!(out, "{exact}"),
            (None, Some(residue)) => write!(out, "{residue}"),
            (Some(exact), Some(residue)) => write!(out, "{exact} {residue}"),
        },
        Some(Item::Fact(fact)) => write!(out, "{}", visible(&fact.to_string())),
        None => Ok(()),
    }?;
    if let Some(caveat) = answer.caveat() {
        write!(out, " {}", visible(caveat))?;
    }
    writeln!(out)
}
