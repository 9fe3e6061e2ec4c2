//! Splits text into rows of cells, minding quotes and brackets.

use std::ops::Range;

use super::looks::is_value;
use crate::{Error, error::Counted, limits::MAX_DICE, scanner::is_space};

/// What may part cells, strongest first: the comma of `3,0` parts nothing beside semicolons.
const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// The number of a cell that is a whole line, or a part of such a cell.
const WHOLE_LINE: i32 = i32::MAX;

/// A cell, without its quotes and the spaces around it. Millions may be held, so it is small.
#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub(super) text: &'a str,
    start: u32,
    /// Its place in its line, from 1, or its negative if the cell is in quotes.
    number: i32,
}

impl<'a> Cell<'a> {
    pub(super) fn start(self) -> usize {
        self.start as usize
    }

    pub(super) fn span(self) -> Range<usize> {
        self.start()..self.start() + self.text.len()
    }

    /// Whether nothing but spaces divides its line.
    pub(super) fn is_in_plain_line(self) -> bool {
        self.number == WHOLE_LINE
    }

    pub(super) fn is_quoted(self) -> bool {
        self.number < 0
    }

    /// The cell's text from one byte to another, trimmed.
    pub(super) fn slice(self, part: Range<usize>) -> Self {
        let text = self.text[part.clone()].trim_start_matches(is_space);
        let start = self.start + (part.end - text.len()) as u32;
        Self {
            text: text.trim_end_matches(is_space),
            start,
            ..self
        }
    }

    pub(super) fn from(self, start: usize) -> Self {
        self.slice(start..self.text.len())
    }

    /// The cell without its quotes, if it has them.
    pub(super) fn unquoted(self) -> Self {
        if self.text.starts_with('"') && closing_quote(self.text) == Some(self.text.len() - 1) {
            Self {
                number: -self.number.abs(),
                ..self.slice(1..self.text.len() - 1)
            }
        } else {
            self
        }
    }

    pub(super) fn to_name(self) -> Option<String> {
        let name = if self.is_quoted() {
            self.text.replace("\"\"", "\"")
        } else {
            self.text.into()
        };
        Some(name).filter(|name| !name.is_empty())
    }

    /// The parts between separators that stand outside quotes and brackets.
    pub(super) fn split(self, separator: impl Fn(char) -> bool) -> impl Iterator<Item = Self> {
        let cuts = outside(self.text).filter(move |&(_, letter)| separator(letter));
        let mut start = 0;
        cuts.chain([(self.text.len(), ' ')])
            .map(move |(end, letter)| {
                self.slice(std::mem::replace(&mut start, end + letter.len_utf8())..end)
            })
    }

    /// Says that an error is in this cell.
    pub(super) fn blame(self, error: Error) -> Error {
        error.in_cell(match self.number.abs() {
            WHOLE_LINE => Counted::Words,
            number => Counted::Cell(number as usize),
        })
    }

    pub(super) fn ambiguous(self, message: impl Into<String>) -> Error {
        self.blame(Error::ambiguous(self.start(), message))
    }

    pub(super) fn wrong(self, message: impl Into<String>) -> Error {
        self.blame(Error::syntax(self.start(), message))
    }
}

/// The cells of a line, without the empty ones at its end.
pub(super) struct Row<'a> {
    pub(super) cells: Vec<Cell<'a>>,
    /// Whether a blank line, a remark or the end of the text follows.
    pub(super) stands_apart: bool,
}

pub(super) struct Lines<'a> {
    text: &'a str,
    at: usize,
    rows: u32,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            text,
            at: 0,
            rows: 0,
        }
    }

    /// Passes blank lines, comments, and Markdown's fences and rules, to the start of a row.
    pub(super) fn next_start(&mut self) -> Option<usize> {
        while self.at < self.text.len() {
            let line = self.text[self.at..].split(['\n', '\r']).next()?;
            let content = line.trim_start_matches(is_space);
            let is_remark = content
                .strip_prefix("# ")
                .is_some_and(|rest| !rest.starts_with(char::is_numeric));
            let is_rule = content
                .chars()
                .all(|letter| "-=|:,;\"".contains(letter) || is_space(letter));
            if !(is_remark
                || is_rule
                || ["//", "```", "##"]
                    .iter()
                    .any(|mark| content.starts_with(mark)))
            {
                return Some(self.at);
            }
            self.at += line.len() + 1;
        }
        None
    }

    /// Takes the row that starts here.
    pub(super) fn row(&mut self) -> Result<Row<'a>, Error> {
        self.rows += 1;
        MAX_DICE
            .check(self.rows.into())
            .map_err(|cause| Error::core(self.at, cause))?;
        let rest = &self.text[self.at..];
        let end = unquoted(rest).find(|&(_, letter)| letter == '\n' || letter == '\r');
        let text = &rest[..end.map_or(rest.len(), |(end, _)| end)];
        let mut line = Cell {
            text,
            start: self.at as u32,
            number: 1,
        };
        self.at += text.len() + 1;

        let remark = outside(text).find(|&(at, _)| {
            [" //", " # "]
                .iter()
                .any(|mark| text[at..].starts_with(mark))
        });
        let content = &text[..remark.map_or(text.len(), |(at, _)| at)];
        line.text =
            content.trim_end_matches(|letter| letter == ',' || letter == ';' || is_space(letter));
        let trimmed = line.from(0);
        let separator = if trimmed.text.len() > 1
            && trimmed.text.starts_with('|')
            && trimmed.text.ends_with('|')
        {
            line = trimmed.slice(1..trimmed.text.len() - 1);
            Some('|')
        } else {
            separator(trimmed)
        };
        let cells = line
            .split(|letter| Some(letter) == separator)
            .zip(1..)
            .map(|(cell, number)| (cell, separator.map_or(WHOLE_LINE, |_| number)));
        let mut cells: Vec<_> = cells
            .map(|(cell, number)| Cell { number, ..cell }.unquoted())
            .collect();
        while cells.pop_if(|cell| cell.text.is_empty()).is_some() {}
        cells.shrink_to_fit();
        let end = self.at + usize::from(rest[text.len()..].starts_with("\r\n"));
        Ok(Row {
            cells,
            stands_apart: self.next_start() != Some(end),
        })
    }
}

/// The strongest separator that sets a value apart, since a name may hold any of them.
fn separator(line: Cell<'_>) -> Option<char> {
    // A tab beside another separator only lines the cells up.
    let is_aligned =
        line.text.contains('\t') && [",\t", ";\t"].iter().any(|pair| line.text.contains(pair));
    let mut present = SEPARATORS
        .into_iter()
        .skip(usize::from(is_aligned))
        .filter(|&own| line.text.contains(own));
    let later_cells = |own| line.split(move |letter| letter == own).skip(1);
    let parts_values = |&own: &char| later_cells(own).any(|cell| is_value(cell.unquoted().text));
    present
        .clone()
        .find(parts_values)
        .or_else(|| present.find(|&own| later_cells(own).next().is_some()))
}

/// The characters outside quotes, with their places. A quote opens only where a cell can start.
fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = &text[at..];
        if rest.starts_with('"')
            && (at == 0 || text[..at].ends_with([',', ';', '\t', ' ', '|']))
            && let Some(close) = closing_quote(rest)
        {
            at += close + 1;
        }
        let letter = text[at..].chars().next()?;
        at += letter.len_utf8();
        Some((at - letter.len_utf8(), letter))
    })
}

/// The characters outside quotes and brackets. A bracket that never closes is a mere character.
pub(super) fn outside(text: &str) -> impl Iterator<Item = (usize, char)> {
    let last_close = text.rfind([']', '}', ')']).unwrap_or(0);
    let mut depth = 0u32;
    unquoted(text).filter(move |&(at, letter)| {
        match letter {
            '[' | '{' | '(' => depth += 1,
            ']' | '}' | ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 || at > last_close
    })
}

/// The place of the quote that closes the one with which `text` starts. Doubled quotes stay inside.
fn closing_quote(text: &str) -> Option<usize> {
    let mut at = 1;
    loop {
        at += text[at..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            let is_end = text[at + 1..]
                .chars()
                .next()
                .is_none_or(|next| ",;|:".contains(next) || is_space(next));
            return is_end.then_some(at);
        }
        at += 2;
    }
}
