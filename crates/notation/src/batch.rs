//! Batches: one question a line.

mod fields;

use std::{cmp::Reverse, ops::Range};

pub use fields::{Field, Fields, line};
use itertools::Itertools;
use oddsmith_core::Die;

use crate::{
    Error, ErrorKind, Roll,
    error::shown,
    limits::{MAX_BATCH_BYTES, MAX_BATCH_LINES, MAX_LINE_BYTES},
    list::{self, Entry},
    scanner::Scanner,
    text::{
        self, Cell, is_padding,
        looks::{is_die, is_value},
    },
};

/// The questions of a batch. A line is parsed only when it is asked for, so threads can share them.
///
/// ```
/// let batch = oddsmith_notation::Batch::new("k,n\n# a remark\n17,21\n")?;
/// let mut fields = batch.line(0).fields()?;
/// assert_eq!(fields.named(&["limit", "n"]).map(|n| n.whole()), Some(Ok(21)));
/// assert_eq!(batch.line(0).number(), 3);
/// # Ok::<(), oddsmith_notation::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch {
    text: String,
    /// The number and the place of each line that is part of a question.
    lines: Vec<(usize, Range<usize>)>,
    /// Empty without a header.
    headings: Vec<String>,
    /// What parts the cells, if the header or `sep=` shows it.
    separator: Option<char>,
    lines_a_question: usize,
}

/// One question of a [`Batch`]. Its errors give a column, and leave the line to the caller.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    batch: &'a Batch,
    /// One line, or one for each argument.
    lines: &'a [(usize, Range<usize>)],
}

impl Batch {
    /// Finds the header and the lines, passing over remarks and blank rows.
    ///
    /// # Errors
    ///
    /// If there is no question, or the batch is no text or is past a [limit](crate::limits).
    pub fn new(bytes: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::with_words(bytes, &[])
    }

    /// The same, where these words are values and so no headings, as the cards `A` and `K` may be.
    /// Letter case makes no difference.
    ///
    /// # Errors
    ///
    /// As [`Batch::new`].
    pub fn with_words(bytes: impl AsRef<[u8]>, words: &[&str]) -> Result<Self, Error> {
        MAX_BATCH_BYTES.check(bytes.as_ref().len() as f64)?;
        let mut text = text::decode(bytes.as_ref())?.into_owned();
        let (mut lines, mut separator) = (Vec::<(_, Range<_>)>::new(), None);
        for (number, span) in (1..).zip(text::lines(&text)) {
            MAX_LINE_BYTES.check(span.len() as f64)?;
            let line = text::before_remark(&text[span.clone()]);
            let end = span.start + line.trim_end_matches(is_padding).len();
            match (text::declared_separator(line), lines.last_mut()) {
                _ if text::is_blank(line) => {}
                (Some(declared), None) => separator = Some(declared),
                // LeetCode shows `n =` above the value.
                (_, Some((_, last))) if text[last.clone()].ends_with('=') => last.end = end,
                _ => lines.push((number, span.start..end)),
            }
            MAX_BATCH_LINES.check(lines.len() as f64)?;
        }
        for (_, span) in &lines {
            if let Some(bullet) = text::bullet(&text, span.clone()) {
                text::blank(&mut text, bullet);
            }
        }
        let mut batch = Self {
            text,
            lines,
            headings: Vec::new(),
            separator,
            lines_a_question: 1,
        };
        batch.take_header(words);
        let message = match batch.lines.first() {
            None => "the batch holds no question; write one a line",
            Some((_, span)) if matches!(batch.text[span.clone()].trim(), "[" | "{") => {
                "this is JSON laid out over many lines; write one question a line, as JSON Lines does"
            }
            Some(_) => return Ok(batch),
        };
        Err(Error::new(ErrorKind::Invalid, message))
    }

    /// The header is a line of words, at the top or under titles.
    fn take_header(&mut self, words: &[&str]) {
        let is_value =
            |text: &str| is_value(text) || words.iter().any(|word| word.eq_ignore_ascii_case(text));
        let lines = self.lines.iter().map(|(_, span)| &self.text[span.clone()]);
        let split = |line| {
            let cell = Cell::whole(line);
            let markdown = cell.text.starts_with('|').then_some('|');
            let separator = self.separator.or(markdown).or(cell.separator());
            (separator, cells(line, separator))
        };
        let is_heading = |cell: &Cell<'_>| !is_value(cell.text) && !cell.text.contains(':');
        // The widest row of a table, or else the last line of words.
        let header = (lines.take_while(|line| is_prose(line, is_value)).map(split))
            .enumerate()
            .filter(|(_, (_, cells))| cells.iter().all(is_heading))
            .min_by_key(|(index, (separator, cells))| {
                Reverse(separator.map_or((0, *index), |_| (cells.len(), 0)))
            });
        if let Some((index, (separator, cells))) = header {
            // Words above a blank line are a title, unless there is one for each value.
            let is_title = self.lines.get(index + 1).is_some_and(|(number, span)| {
                let values = fields::split(Cell::new(&self.text, span.clone()));
                separator.is_none()
                    && *number > self.lines[index].0 + 1
                    && values.count() != cells.len()
            });
            if !is_title {
                self.headings = cells.iter().map(|cell| cell.text.to_owned()).collect();
                self.separator = separator;
            }
            self.lines.drain(..=index);
        }
    }

    /// Says how many fields a question cannot do without. If there is no header and each line has
    /// one field, that many lines then make one question, as in LeetCode's test cases.
    ///
    /// # Errors
    ///
    /// If lines are then left over.
    pub fn needs(&mut self, fields: usize) -> Result<(), Error> {
        self.lines_a_question = 1;
        let has_one = |index| self.line(index).fields().is_ok_and(|own| own.len() == 1);
        if fields < 2 || !self.headings.is_empty() || !(0..self.len()).all(has_one) {
            return Ok(());
        }
        if !self.len().is_multiple_of(fields) {
            let message = format!(
                "a question needs {fields} values, on one line or on {fields}, \
                and the one from line {} on has too few; add the rest",
                self.line(self.len() / fields * fields).number()
            );
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        self.lines_a_question = fields;
        Ok(())
    }

    /// The number of questions.
    #[expect(clippy::len_without_is_empty, reason = "a batch is never empty")]
    pub fn len(&self) -> usize {
        self.lines.len() / self.lines_a_question
    }

    /// The question at `index`, counted from 0.
    ///
    /// # Panics
    ///
    /// If there are not so many.
    pub fn line(&self, index: usize) -> Line<'_> {
        Line {
            batch: self,
            lines: &self.lines[index * self.lines_a_question..][..self.lines_a_question],
        }
    }
}

impl<'a> Line<'a> {
    /// Its number in the file, from 1.
    pub fn number(self) -> usize {
        self.lines[0].0
    }

    /// Its text, without any remark.
    pub fn text(self) -> &'a str {
        &self.batch.text[self.lines[0].1.clone()]
    }

    /// Its values, each with the name that the line or the header gives it.
    ///
    /// # Errors
    ///
    /// If a value is missing between two commas, has no heading, or may have a decimal comma.
    pub fn fields(self) -> Result<Fields<'a>, Error> {
        let mut fields = Fields::default();
        for (_, span) in self.lines {
            let text = &self.batch.text[span.clone()];
            fields::refuse_decimal_comma(text, self.batch.separator)?;
            if self.batch.headings.is_empty() {
                fields.read(text, self.batch.separator)?;
                continue;
            }
            for (heading, cell) in self.headed_cells().map_err(|error| error.within(text))? {
                fields.push(Some(heading), text, cell);
            }
        }
        Ok(fields)
    }

    /// Its rolls, as [`rolls`](crate::rolls) reads them. Under a header, each cell is a die.
    ///
    /// # Errors
    ///
    /// As [`rolls`](crate::rolls).
    pub fn rolls(self) -> Result<Vec<Roll>, Error> {
        fields::refuse_decimal_comma(self.text(), self.batch.separator)?;
        let entries = self.entries().map_err(|error| error.within(self.text()))?;
        Ok(Roll::all(self.text(), entries))
    }

    /// The dice of [its rolls](Line::rolls).
    ///
    /// # Errors
    ///
    /// As [`dice`](crate::dice).
    pub fn dice(self) -> Result<Vec<Die>, Error> {
        list::from_json(self.text()).map_or_else(|| Roll::dice(self.rolls()?), Ok)
    }

    fn entries(self) -> Result<Vec<Entry>, Error> {
        let mut scanner = Scanner::new(self.text());
        if self.batch.headings.len() < 2 || self.batch.separator.is_none() {
            let line = Cell::whole(self.text());
            let line = if line.separator().is_some() {
                line
            } else {
                line.unquoted()
            };
            return scanner.part(line.span(), list::entries);
        }
        let mut cells = self.headed_cells()?;
        let is_name = |(index, &(heading, cell)): (usize, &(&str, Cell<'_>))| {
            ["name", "id"].contains(&&*heading.to_lowercase())
                || (index == 0 && !is_value(cell.text))
        };
        let name = cells.iter().enumerate().position(is_name);
        let name = name
            .filter(|_| cells.len() > 1)
            .map(|index| cells.remove(index).1);
        if let [(_, cell)] = cells[..] {
            let mut entries = scanner.part(cell.span(), list::entries)?;
            if let [(own @ None, _)] = &mut entries[..] {
                *own = name.and_then(Cell::to_name);
            }
            return Ok(entries);
        }
        let read = |(heading, cell): (&str, Cell<'_>)| {
            if !is_die(cell.text) {
                let message = format!(
                    "the column `{}` may not hold a die; remove it, or write faces in brackets",
                    shown(heading)
                );
                return Err(Error::ambiguous(cell.start, message));
            }
            let die = scanner.part(cell.span(), Scanner::lone_die)?;
            Ok((Some(heading.to_owned()), die))
        };
        cells.into_iter().map(read).collect()
    }

    /// The cells that are not empty, each under its heading.
    fn headed_cells(self) -> Result<Vec<(&'a str, Cell<'a>)>, Error> {
        let mut headings = self.batch.headings.iter();
        let cells = cells(self.text(), self.batch.separator);
        let headed = cells.into_iter().map(|cell| (headings.next(), cell));
        headed
            .filter(|(_, cell)| !cell.is_empty())
            .map(|(heading, cell)| match heading {
                Some(heading) if !heading.is_empty() => Ok((heading.as_str(), cell)),
                _ => Err(Error::syntax(
                    cell.start,
                    format!(
                        "the header `{}` has no name for this; add one, or start a title with //",
                        shown(&self.batch.headings.join(" "))
                    ),
                )),
            })
            .try_collect()
    }
}

/// The cells of a line under a header, or of the header.
fn cells(text: &str, separator: Option<char>) -> Vec<Cell<'_>> {
    let line = Cell::whole(text);
    match separator.filter(|&own| text.contains(own)) {
        Some(own) => {
            // Tabs before the first cell were trimmed.
            let indent = text[..line.start].matches(own).count();
            let cells = line.split(|letter| letter == own).map(Cell::unquoted);
            let blanks = std::iter::repeat_n(line.slice(0..0), indent);
            blanks.chain(cells).collect()
        }
        None => fields::split(line).map(Cell::unquoted).collect(),
    }
}

/// Whether a line may be a title or a header: it is mostly words, and has no die or `n = 5`.
fn is_prose(line: &str, is_value: impl Fn(&str) -> bool) -> bool {
    let words = line.split(|letter| is_padding(letter) || "\"|:".contains(letter));
    let words = words.filter(|word| !word.is_empty()).collect_vec();
    let values = words.iter().filter(|word| is_value(word)).count();
    (words.first()).is_some_and(|first| first.starts_with(char::is_alphabetic))
        && 2 * values <= words.len()
        && !line.contains('=')
        && !words.iter().any(|word| is_die(word))
}
