//! A piece of text that knows its place.

use std::ops::Range;

use super::SEPARATORS;
use crate::{Error, scanner::is_space};

/// A cell or a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell<'a> {
    pub(crate) text: &'a str,
    /// Its first byte in the whole text.
    pub(crate) start: usize,
    /// Its place in its row, from 1.
    pub(crate) number: usize,
}

impl<'a> Cell<'a> {
    /// All of a text, with any spaces around it.
    pub(crate) fn whole(text: &'a str) -> Self {
        Self {
            text,
            start: 0,
            number: 1,
        }
    }

    pub(crate) fn new(text: &'a str, part: Range<usize>) -> Self {
        Self::whole(text).slice(part)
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

    /// The cell from one of its own bytes to another, without the spaces around it.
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

    pub(crate) fn trim_end(self, is_trimmed: fn(char) -> bool) -> Self {
        self.slice(0..self.text.trim_end_matches(is_trimmed).len())
    }

    /// The cell without its quotes, if it has them.
    pub(crate) fn unquoted(self) -> Self {
        match self
            .text
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
        {
            Some(inner) if !inner.replace("\"\"", "").contains('"') => {
                self.slice(1..self.text.len() - 1)
            }
            _ => self,
        }
    }

    pub(crate) fn to_name(self) -> Option<String> {
        (!self.is_empty()).then(|| self.text.replace("\"\"", "\""))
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
    pub(crate) fn split(self, is_separator: &dyn Fn(char) -> bool) -> Vec<Self> {
        let (mut parts, mut start) = (Vec::new(), 0);
        for (at, letter) in self.outside().filter(|&(_, letter)| is_separator(letter)) {
            parts.push(self.slice(start..at));
            start = at + letter.len_utf8();
        }
        parts.push(self.slice(start..self.text.len()));
        parts
    }

    pub(crate) fn words(self) -> Vec<Self> {
        let mut words = self.split(&is_space);
        words.retain(|word| !word.is_empty());
        words
    }

    /// The parts between the strongest separator, or else the words.
    pub(crate) fn parts(self) -> Vec<Self> {
        match self.separator() {
            Some(own) => self.split(&|letter| letter == own),
            None => self.words(),
        }
    }

    pub(crate) fn ambiguous(self, message: &str) -> Error {
        Error::ambiguous(self.start, message).in_cell(self.number)
    }

    pub(crate) fn wrong(self, message: &str) -> Error {
        Error::syntax(self.start, message).in_cell(self.number)
    }
}
