//! Draws rows of text as a table, one row at a time.
//!
//! In a terminal, the widest columns give way until the table fits, and their cells wrap. Rows are
//! not kept, so when one needs wider columns than those before it, the header is drawn again.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use oddsmith_core::visible;
use textwrap::{Options, WordSplitter, core::display_width};

use crate::escape;

/// The columns of the terminal that [`Format::Table`](crate::Format::Table) keeps within.
pub const WIDTH: usize = 80;
const GAP: usize = 2;
const LONGEST_BAR: usize = 30;
const SHORTEST_BAR: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Style {
    Terminal,
    Markdown,
}

impl Style {
    pub(super) fn paragraph(self, text: &str, out: &mut dyn Write) -> io::Result<()> {
        let text = visible(text);
        match self {
            Self::Terminal => writeln!(out, "{}", wrap(&text, WIDTH).join("\n")),
            Self::Markdown => writeln!(out, "{}", escape::markdown(&text)),
        }
    }
}

#[derive(Debug)]
pub(super) struct Column {
    heading: String,
    is_left: bool,
    /// The widest text so far.
    need: usize,
    width: usize,
}

impl Column {
    pub(super) fn new(heading: &str, is_left: bool) -> Self {
        let heading = visible(heading).into_owned();
        Self {
            need: width(&heading),
            heading,
            is_left,
            width: 0,
        }
    }
}

#[derive(Debug)]
pub(super) struct Grid {
    style: Style,
    columns: Vec<Column>,
    /// How wide to make a right-aligned column, if there is room, for rows not yet seen.
    reserve: usize,
    has_header: bool,
    is_started: bool,
    line: String,
}

impl Grid {
    pub(super) fn new(style: Style, columns: Vec<Column>) -> Self {
        Self {
            style,
            columns,
            reserve: 0,
            has_header: true,
            is_started: false,
            line: String::new(),
        }
    }

    pub(super) fn reserving(self, reserve: usize) -> Self {
        Self { reserve, ..self }
    }

    /// Leaves the header out, where the style allows it.
    pub(super) fn bare(mut self) -> Self {
        if self.style == Style::Terminal {
            self.has_header = false;
            self.columns.iter_mut().for_each(|column| column.need = 0);
        }
        self
    }

    /// Draws a whole table. `bars` is empty, or has a length from 0 to 1 for each row.
    pub(super) fn draw(
        mut self,
        rows: &[Vec<String>],
        bars: &[f64],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        rows.iter().for_each(|row| self.measure(row));
        let mut rows = rows.iter().enumerate();
        rows.try_for_each(|(index, row)| self.row(row, bars.get(index).copied(), out))
    }

    /// Makes room for a row that is to come. A cell may have several lines.
    pub(super) fn measure(&mut self, cells: &[String]) {
        for (column, cell) in self.columns.iter_mut().zip(cells) {
            column.need = cell.split('\n').map(width).fold(column.need, usize::max);
        }
    }

    /// Whether the rows measured so far fit without wrapping.
    pub(super) fn fits(&self) -> bool {
        self.style == Style::Markdown || self.span(|column| column.need) <= WIDTH
    }

    /// Draws a row, with a bar of a length from 0 to 1.
    pub(super) fn row(
        &mut self,
        cells: &[String],
        bar: Option<f64>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if self.style == Style::Markdown {
            return self.markdown_row(cells, out);
        }
        let is_one_line = |columns: &[Column]| {
            columns
                .iter()
                .zip(cells)
                .all(|(column, cell)| width(cell) <= column.width && !cell.contains('\n'))
        };
        if self.is_started && is_one_line(&self.columns) {
            return self.draw_line(cells.iter().map(String::as_str), bar, out);
        }
        self.measure(cells);
        if self.fit() && self.has_header {
            if self.is_started {
                writeln!(out)?;
            }
            let headings: Vec<_> = self
                .columns
                .iter()
                .map(|column| column.heading.clone())
                .collect();
            self.draw_wrapped(&headings, None, out)?;
        }
        self.is_started = true;
        self.draw_wrapped(cells, bar, out)
    }

    fn span(&self, width: impl Fn(&Column) -> usize) -> usize {
        self.columns.iter().map(|column| GAP + width(column)).sum()
    }

    /// Sets the widths anew if a column is too narrow, and says whether they changed.
    fn fit(&mut self) -> bool {
        if self.is_started
            && self
                .columns
                .iter()
                .all(|column| column.need <= column.width)
        {
            return false;
        }
        let most = |width: &dyn Fn(&Column, usize) -> usize, most: usize| {
            let fits = |&size: &usize| self.span(|column| width(column, size)) <= WIDTH;
            (1..=most).rev().find(fits).unwrap_or(1)
        };
        let cap = most(&|column, cap| column.need.min(cap), WIDTH);
        let padded = |column: &Column, floor: usize| {
            column
                .need
                .min(cap)
                .max(if column.is_left { 1 } else { floor })
        };
        let floor = most(&padded, self.reserve);
        let mut changed = !self.is_started;
        for column in &mut self.columns {
            let width = padded(column, floor);
            changed |= width != std::mem::replace(&mut column.width, width);
        }
        changed
    }

    fn draw_wrapped(
        &mut self,
        cells: &[String],
        bar: Option<f64>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let cells: Vec<_> = (self.columns.iter().zip(cells))
            .map(|(column, cell)| wrap(cell, column.width))
            .collect();
        for index in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let line = cells
                .iter()
                .map(|lines| lines.get(index).map_or("", |line| line));
            self.draw_line(line, bar.filter(|_| index == 0), out)?;
        }
        Ok(())
    }

    fn draw_line<'a>(
        &mut self,
        cells: impl Iterator<Item = &'a str>,
        bar: Option<f64>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let spaces = |count| std::iter::repeat_n(' ', count);
        self.line.clear();
        for (column, cell) in self.columns.iter().zip(cells) {
            let padding = column.width.saturating_sub(width(cell));
            let before = if column.is_left { 0 } else { padding };
            self.line.extend(spaces(GAP + before));
            self.line.push_str(cell);
            self.line.extend(spaces(padding - before));
        }
        let room = WIDTH
            .saturating_sub(self.span(|column| column.width) + GAP)
            .min(LONGEST_BAR);
        if let Some(length) = bar.filter(|_| room >= SHORTEST_BAR) {
            let eighths = (length * room as f64 * 8.0).round() as usize;
            self.line.extend(spaces(GAP));
            self.line.extend(std::iter::repeat_n('█', eighths / 8));
            self.line
                .push([' ', '▏', '▎', '▍', '▌', '▋', '▊', '▉'][eighths % 8]);
        }
        writeln!(out, "{}", self.line.trim_end())
    }

    fn markdown_row(&mut self, cells: &[String], out: &mut dyn Write) -> io::Result<()> {
        if !std::mem::replace(&mut self.is_started, true) {
            markdown_line(self.columns.iter().map(|column| &column.heading), out)?;
            let rule = |column: &Column| if column.is_left { "|---" } else { "|--:" };
            writeln!(
                out,
                "{}|",
                self.columns.iter().map(rule).collect::<String>()
            )?;
        }
        markdown_line(cells.iter(), out)
    }
}

fn markdown_line<'a>(
    cells: impl Iterator<Item = &'a String>,
    out: &mut dyn Write,
) -> io::Result<()> {
    for cell in cells {
        out.write_all(b"| ")?;
        for line in cell.split('\n') {
            write!(out, "{} ", escape::markdown(line))?;
        }
    }
    out.write_all(b"|\n")
}

fn width(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        display_width(text)
    }
}

/// Breaks text at spaces and a fraction after its slash, and elsewhere only where it must.
pub(super) fn wrap(text: &str, most: usize) -> Vec<Cow<'_, str>> {
    let mut lines = Vec::new();
    for line in text.split('\n') {
        if width(line) <= most {
            lines.push(line.into());
        } else if line.starts_with("= ") && line.is_ascii() {
            let pieces = line
                .split_inclusive('/')
                .flat_map(|part| part.as_bytes().chunks(most));
            lines.extend(pieces.map(String::from_utf8_lossy));
        } else {
            lines.extend(textwrap::wrap(
                line,
                Options::new(most).word_splitter(WordSplitter::NoHyphenation),
            ));
        }
    }
    lines
}
