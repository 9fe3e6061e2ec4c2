//! Draws rows of text as a table, for a terminal or in Markdown.
//!
//! In a terminal, the widest columns give way until the table fits, and their cells wrap. A series
//! is drawn as it comes, so when a row needs wider columns than those before it, the header is
//! drawn again.

use std::{
    io::{self, Write},
    iter::repeat_n,
    mem,
};

use itertools::Itertools;
use textwrap::{Options, WordSplitter, core::display_width};

use crate::escape;

/// The columns of the terminal that [`Format::Table`](crate::Format::Table) keeps within.
pub const WIDTH: usize = 80;
const GAP: usize = 2;
const LONGEST_BAR: usize = 30;
const SHORTEST_BAR: usize = 6;

#[derive(Debug, Default)]
pub(super) struct Grid {
    columns: Vec<Column>,
    /// Those not yet drawn.
    rows: Vec<Row>,
    /// How wide to make a right-aligned column, if there is room, for rows not yet seen.
    pub(super) reserve: usize,
    is_started: bool,
    is_outgrown: bool,
}

#[derive(Debug)]
struct Column {
    heading: String,
    is_left: bool,
    /// The widest text so far.
    need: usize,
    width: usize,
}

#[derive(Debug, Default)]
pub(super) struct Row {
    /// A cell may have several lines.
    pub(super) cells: Vec<String>,
    /// The length of its bar, from 0 to 1.
    pub(super) bar: f64,
    /// Lines to stand under the row in a terminal.
    pub(super) below: String,
}

impl Grid {
    /// Adds a column. In a terminal, a table with no headings has no header.
    pub(super) fn column(&mut self, heading: &str, is_left: bool) {
        let heading = oddsmith_core::visible(heading).into_owned();
        self.columns.push(Column {
            need: width(&heading),
            heading,
            is_left,
            width: 0,
        });
    }

    pub(super) fn push(&mut self, row: Row) {
        for (column, cell) in self.columns.iter_mut().zip(&row.cells) {
            if width(cell) > column.need {
                column.need = cell.lines().map(width).fold(column.need, usize::max);
                self.is_outgrown |= column.need > column.width;
            }
        }
        self.rows.push(row);
    }

    /// Whether the rows fit a terminal without wrapping.
    pub(super) fn fits(&self) -> bool {
        self.span(&|column| column.need) <= WIDTH
    }

    /// Draws the rows that were pushed since the last time.
    pub(super) fn draw(&mut self, is_markdown: bool, out: &mut dyn Write) -> io::Result<()> {
        let is_first = !mem::replace(&mut self.is_started, true);
        let is_outgrown = mem::take(&mut self.is_outgrown);
        let mut text = String::with_capacity(4 * WIDTH);
        if is_markdown {
            if is_first {
                markdown_row(&self.header(), &mut text);
                for column in &self.columns {
                    text += if column.is_left { "|---" } else { "|--:" };
                }
                text += "|\n";
            }
        } else if (is_first || is_outgrown) && self.fit() {
            text += if is_first { "" } else { "\n" };
            self.terminal_row(self.header(), &mut text);
        }
        for row in mem::take(&mut self.rows) {
            match is_markdown {
                true => markdown_row(&row, &mut text),
                false => self.terminal_row(row, &mut text),
            }
            out.write_all(text.as_bytes())?;
            text.clear();
        }
        Ok(())
    }

    fn header(&self) -> Row {
        Row {
            cells: Vec::from_iter(self.columns.iter().map(|column| column.heading.clone())),
            ..Row::default()
        }
    }

    fn span(&self, width: &dyn Fn(&Column) -> usize) -> usize {
        self.columns.iter().map(|column| GAP + width(column)).sum()
    }

    /// Sets the widths anew, and says whether they changed.
    fn fit(&mut self) -> bool {
        let (mut cap, mut floor) = (WIDTH, self.reserve);
        while cap > 1 && self.span(&|column| column.need.min(cap)) > WIDTH {
            cap -= 1;
        }
        let padded = |column: &Column, floor: usize| {
            let floor = if column.is_left { 1 } else { floor.max(1) };
            column.need.min(cap).max(floor)
        };
        while floor > 1 && self.span(&|column| padded(column, floor)) > WIDTH {
            floor -= 1;
        }
        let mut is_changed = false;
        for column in &mut self.columns {
            let width = padded(column, floor);
            is_changed |= width != mem::replace(&mut column.width, width);
        }
        is_changed
    }

    fn terminal_row(&self, mut row: Row, text: &mut String) {
        for (column, cell) in self.columns.iter().zip(&mut row.cells) {
            if width(cell) > column.width {
                *cell = wrap(cell, column.width);
            }
        }
        let mut rests = Vec::from_iter(row.cells.iter().map(String::as_str));
        let room = WIDTH.saturating_sub(self.span(&|column| column.width) + GAP);
        let mut eighths = match room {
            ..SHORTEST_BAR => 0,
            _ => (row.bar * room.min(LONGEST_BAR) as f64 * 8.0).round() as usize,
        };
        while rests.iter().any(|rest| !rest.is_empty()) {
            for (column, rest) in self.columns.iter().zip(&mut rests) {
                let line;
                (line, *rest) = rest.split_once('\n').unwrap_or((rest, ""));
                let padding = column.width.saturating_sub(width(line));
                let before = if column.is_left { 0 } else { padding };
                text.extend(repeat_n(' ', GAP + before));
                text.push_str(line);
                text.extend(repeat_n(' ', padding - before));
            }
            text.extend(repeat_n(' ', GAP));
            text.extend(repeat_n('█', eighths / 8));
            text.push([' ', '▏', '▎', '▍', '▌', '▋', '▊', '▉'][mem::take(&mut eighths) % 8]);
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
        text.push_str(&row.below);
    }
}

fn markdown_row(row: &Row, text: &mut String) {
    for cell in &row.cells {
        text.extend(["| ", &escape::markdown(cell), " "]);
    }
    *text += "|\n";
}

fn width(text: &str) -> usize {
    match text.is_ascii() {
        true => text.len(),
        false => display_width(text),
    }
}

/// Breaks text at spaces and a fraction after its slash, and elsewhere only where it must.
pub(super) fn wrap(text: &str, most: usize) -> String {
    let options = Options::new(most).word_splitter(WordSplitter::NoHyphenation);
    let mut lines = Vec::new();
    for line in text.lines() {
        if width(line) <= most {
            lines.push(line.into());
        } else if line.starts_with("= ") && line.is_ascii() {
            for part in line.split_inclusive('/') {
                lines.extend(part.as_bytes().chunks(most).map(String::from_utf8_lossy));
            }
        } else {
            lines.append(&mut textwrap::wrap(line, &options));
        }
    }
    lines.iter().format("\n").to_string()
}
