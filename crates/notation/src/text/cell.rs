//! A piece of text that knows its place.

use std::ops::Range;

use super::SEPARATORS;
use crate::{Error, scanner::is_space};

/// A cell or a line, without the spaces around it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell<'a> {
    pub(crate) text: &'a str,
    /// Its first byte in the whole text.
    pub(crate) start: usize,
    /// Its place in its row, from 1.
    pub(crate) number: u32,
    pub(crate) is_quoted: bool,
}

impl<'a> Cell<'a> {
    pub(crate) fn new(whole: &'a str, part: Range<usize>) -> Self {
        let whole = Self {
            text: whole,
            start: 0,
            number: 1,
            is_quoted: false,
        };
        whole.slice(part)
    }

    pub(crate) fn whole(text: &'a str) -> Self {
        Self::new(text, 0..text.len())
    }

    pub(crate) fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    pub(crate) fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub(crate) fn span(self) -> Range<usize> {
        self.start..self.end()
    }

    /// The cell from one of its own bytes to another.
    pub(crate) fn slice(self, part: Range<usize>) -> Self {
        let text = self.text[part.clone()].trim_start_matches(is_space);
        Self {
            start: self.start + part.end - text.len(),
            text: text.trim_end_matches(is_space),
            ..self
        }
    }

    /// The cell from one byte of the whole text to another.
    pub(crate) fn between(self, start: usize, end: usize) -> Self {
        self.slice(start - self.start..end - self.start)
    }

    pub(crate) fn trim_end(self, is_trimmed: impl Fn(char) -> bool) -> Self {
        self.slice(0..self.text.trim_end_matches(is_trimmed).len())
    }

    /// The cell without its quotes, if it has them.
    pub(crate) fn unquoted(self) -> Self {
        let inner = self.text.strip_prefix('"');
        match inner.and_then(|inner| inner.strip_suffix('"')) {
            Some(inner) if !inner.split("\"\"").any(|part| part.contains('"')) => Self {
                is_quoted: true,
                ..self.slice(1..self.text.len() - 1)
            },
            _ => self,
        }
    }

    /// The `3` of `3,0` or `3,00`. With three noughts it could be thousands.
    pub(crate) fn without_decimal_comma(self) -> Self {
        match self.text.split_once(',') {
            Some((whole, "0" | "00")) => self.slice(0..whole.len()),
            _ => self,
        }
    }

    pub(crate) fn to_name(self) -> Option<String> {
        (!self.is_empty()).then(|| match self.is_quoted {
            true => self.text.replace("\"\"", "\""),
            false => self.text.into(),
        })
    }

    /// The characters outside quotes and brackets, with their places in the cell.
    pub(crate) fn outside(self) -> impl Iterator<Item = (usize, char)> {
        let (mut depth, mut is_quoted, mut before) = (0u32, false, ' ');
        self.text.char_indices().filter(move |&(_, letter)| {
            match letter {
                // The quote of `5" ball` opens nothing.
                '"' => is_quoted = !is_quoted && !before.is_alphanumeric(),
                '[' | '{' | '(' if !is_quoted => depth += 1,
                ']' | '}' | ')' if !is_quoted => depth = depth.saturating_sub(1),
                _ => {}
            }
            before = letter;
            depth == 0 && !is_quoted
        })
    }

    pub(crate) fn has(self, separator: char) -> bool {
        self.text.contains(separator) && self.outside().any(|(_, letter)| letter == separator)
    }

    /// The strongest separator that the cell has.
    pub(crate) fn separator(self) -> Option<char> {
        SEPARATORS.into_iter().find(|&own| self.has(own))
    }

    /// The parts between the separators that stand outside quotes and brackets.
    pub(crate) fn split(self, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = Self> {
        let cuts = self
            .outside()
            .filter(move |&(_, letter)| is_separator(letter));
        let mut start = 0;
        cuts.chain([(self.text.len(), ' ')])
            .map(move |(end, letter)| {
                self.slice(std::mem::replace(&mut start, end + letter.len_utf8())..end)
            })
    }

    pub(crate) fn words(self) -> impl Iterator<Item = Self> {
        self.split(is_space).filter(|word| !word.is_empty())
    }

    /// The parts between the strongest separator, or else the words, without their quotes.
    pub(crate) fn parts(self) -> Vec<Self> {
        match self.separator() {
            Some(own) => self
                .split(|letter| letter == own)
                .map(Self::unquoted)
                .collect(),
            None => self.words().map(Self::unquoted).collect(),
        }
    }

    /// Says that an error is in this cell.
    pub(crate) fn blame(self, error: Error) -> Error {
        error.in_cell(self.number as usize)
    }

    pub(crate) fn ambiguous(self, message: impl Into<String>) -> Error {
        self.blame(Error::ambiguous(self.start, message))
    }

    pub(crate) fn wrong(self, message: impl Into<String>) -> Error {
        self.blame(Error::syntax(self.start, message))
    }
}
