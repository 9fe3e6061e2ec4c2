//! A cursor over text, which every parser here moves.

use std::ops::Range;

use oddsmith_core::limits::Limit;

use crate::{
    Error,
    error::shown,
    limits::{MAX_DEPTH, MAX_DICE, MAX_GROWTH_BITS},
};

/// Reads a part of a text, blind to letter case and to the typographic forms of signs and digits.
/// It also counts what the whole text has used of the limits.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    text: &'a str,
    pub(crate) at: usize,
    end: usize,
    pub(crate) depth: u64,
    dice: u64,
    grown_bits: f64,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self {
            text,
            at: 0,
            end: text.len(),
            depth: 0,
            dice: 0,
            grown_bits: 0.0,
        }
    }

    /// Reads all of `text` with `parse`, and gives an error its place.
    pub(crate) fn read<T>(
        text: &'a str,
        parse: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        Self::new(text)
            .part(0..text.len(), parse)
            .map_err(|error| error.within(text))
    }

    /// Reads all of a part of the text with `parse`, and comes back.
    pub(crate) fn part<T>(
        &mut self,
        part: Range<usize>,
        parse: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let outer = (self.at, self.end);
        (self.at, self.end) = (part.start, part.end);
        let parsed = parse(self).and_then(|value| match self.next() {
            None => Ok(value),
            Some(_) => Err(self.expected("nothing more")),
        });
        (self.at, self.end) = outer;
        parsed
    }

    pub(crate) fn rest(&self) -> &'a str {
        &self.text[self.at..self.end]
    }

    pub(crate) fn since(&self, start: usize) -> &'a str {
        &self.text[start..self.at]
    }

    /// The place of what has been read since `start`, without the spaces at its end.
    pub(crate) fn span(&self, start: usize) -> Range<usize> {
        start..start + self.since(start).trim_end_matches(is_space).len()
    }

    pub(crate) fn text(&self, part: Range<usize>) -> &'a str {
        &self.text[part]
    }

    /// The very next character, in its plain form.
    pub(crate) fn peek(&self) -> Option<char> {
        match self.text.as_bytes()[..self.end].get(self.at)? {
            byte @ ..0x80 => Some(byte.to_ascii_lowercase().into()),
            _ => self.rest().chars().next().map(plain),
        }
    }

    /// Moves over what [`Scanner::peek`] saw.
    pub(crate) fn bump(&mut self) {
        self.at = self.text.ceil_char_boundary(self.at + 1).min(self.end);
    }

    /// Moves over spaces, and peeks.
    pub(crate) fn next(&mut self) -> Option<char> {
        while self.peek().is_some_and(is_space) {
            self.bump();
        }
        self.peek()
    }

    /// Moves over spaces, and gives the place of what follows.
    pub(crate) fn start(&mut self) -> usize {
        self.next();
        self.at
    }

    /// Takes a character if it follows at once.
    pub(crate) fn take(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.bump();
        }
        found
    }

    /// Takes these characters if they follow, with any spaces. If not, nothing is taken.
    pub(crate) fn eat(&mut self, wanted: &str) -> bool {
        let start = self.at;
        let found = wanted
            .chars()
            .all(|letter| self.next() == Some(letter) && self.take(letter));
        if !found {
            self.at = start;
        }
        found
    }

    pub(crate) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let start = self.at;
        while self.peek().is_some_and(&wanted) {
            self.bump();
        }
        self.since(start)
    }

    /// Takes letters, and gives them in their plain form.
    pub(crate) fn word(&mut self) -> String {
        let word = self.take_while(char::is_alphabetic);
        word.chars().map(plain).collect()
    }

    pub(crate) fn at_digit(&self) -> bool {
        self.peek().is_some_and(|letter| letter.is_ascii_digit())
    }

    pub(crate) fn expected(&mut self, wanted: &str) -> Error {
        let start = self.start();
        let letters = { *self }.take_while(char::is_alphanumeric).len();
        let found = match &self.rest()[..self.rest().ceil_char_boundary(letters.max(1))] {
            "" => "the text ends".to_owned(),
            found => format!("found `{}`", shown(found)),
        };
        Error::syntax(start, format!("expected {wanted}, but {found}"))
    }

    /// Parses one level deeper.
    pub(crate) fn nested<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.descend()?;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    pub(crate) fn descend(&mut self) -> Result<(), Error> {
        self.depth += 1;
        self.check(&MAX_DEPTH, self.depth as f64)
    }

    pub(crate) fn count_die(&mut self) -> Result<(), Error> {
        self.dice += 1;
        self.check(&MAX_DICE, self.dice as f64)
    }

    /// Counts numbers that are longer than their text.
    pub(crate) fn grow(&mut self, bits: f64) -> Result<(), Error> {
        self.grown_bits += bits;
        self.check(&MAX_GROWTH_BITS, self.grown_bits)
    }

    pub(crate) fn check(&self, limit: &'static Limit, need: f64) -> Result<(), Error> {
        let allowed = limit.check(need);
        allowed.map_err(|cause| Error::core(self.at, cause))
    }
}

/// Folds letter case, dashes, and the full-width forms of East Asian keyboards.
pub(crate) fn plain(letter: char) -> char {
    match letter {
        '\u{2010}'..='\u{2014}' | '−' => '-',
        '×' | '·' => '*',
        '！'..='～' => char::from((letter as u32 - 0xFEE0) as u8).to_ascii_lowercase(),
        _ => letter.to_ascii_lowercase(),
    }
}

/// White space, and the invisible marks that come along with pasted text.
pub(crate) fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200B}' | '\u{FEFF}')
}
