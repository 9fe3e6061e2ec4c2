//! Batches: one question a line.

mod fields;

use std::ops::Range;

pub use fields::{Field, Fields, line};
use oddsmith_core::Die;

use crate::{
    Error, ErrorKind, Roll,
    limits::{MAX_BATCH_BYTES, MAX_BATCH_LINES, MAX_LINE_BYTES},
    list::{self, Entry},
    scanner::Scanner,
    text::{self, Cell, is_die, is_padding, is_value},
};

/// The questions of a batch. A line is parsed only when it is asked for, so threads can share them.
///
/// ```
/// let batch = oddsmith_notation::Batch::new("k,n\n# a remark\n17,21\n")?;
/// let mut fields = batch.line(0).fields()?;
/// assert_eq!(fields.named(&["limit", "n"]).map(|n| n.text()), Some("21"));
/// assert_eq!(batch.line(0).number(), 3);
/// # Ok::<(), oddsmith_notation::Error>(())
/// ```
#[derive(Debug)]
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
        let (text, separator) = text::cleaned(&text::decode(bytes.as_ref())?);
        let mut batch = Self {
            lines: filled_lines(&text)?,
            text,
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

    /// Among the lines of prose at the top, the header is the widest row of words that a separator
    /// parts, or else the last line of words. Those above it are titles.
    fn take_header(&mut self, words: &[&str]) {
        let is_value =
            |text: &str| is_value(text) || words.iter().any(|word| word.eq_ignore_ascii_case(text));
        let mut header: Option<(usize, Option<char>, Vec<Cell<'_>>)> = None;
        for (index, (_, span)) in self.lines.iter().enumerate() {
            let line = &self.text[span.clone()];
            if !is_prose(line, &is_value) {
                break;
            }
            let separator = self.separator.or(Cell::whole(line.trim()).separator());
            let cells = fields::cells(Cell::whole(line), separator);
            let is_words = !cells
                .iter()
                .any(|cell| is_value(cell.unquoted().text) || cell.text.contains(':'));
            let is_better = match &header {
                Some((_, Some(_), widest)) => separator.is_some() && cells.len() > widest.len(),
                _ => true,
            };
            if is_words && is_better {
                header = Some((index, separator, cells));
            }
        }
        let Some((index, separator, cells)) = header else {
            return;
        };
        // Words above a blank line are a title, unless there is one for each value.
        let is_title = self.lines.get(index + 1).is_some_and(|(number, span)| {
            let values = fields::cells(Cell::new(&self.text, span.clone()), None);
            separator.is_none() && *number > self.lines[index].0 + 1 && values.len() != cells.len()
        });
        if !is_title {
            self.headings = cells
                .iter()
                .map(|cell| cell.unquoted().text.to_owned())
                .collect();
            self.separator = separator;
        }
        self.lines.drain(..=index);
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
            let Batch {
                text,
                separator,
                headings,
                ..
            } = self.batch;
            fields.read(&text[span.clone()], *separator, headings)?;
        }
        Ok(fields)
    }

    /// Its rolls, as [`rolls`](crate::rolls) reads them. Under a header, each cell is a die.
    ///
    /// # Errors
    ///
    /// As [`rolls`](crate::rolls).
    pub fn rolls(self) -> Result<Vec<Roll>, Error> {
        let (text, separator) = (self.text(), self.batch.separator);
        fields::refuse_decimal_comma(text, separator)?;
        let entries = if separator.is_some() && self.batch.headings.len() > 1 {
            self.under_header(self.fields()?.0)
        } else {
            let line = Cell::new(text, 0..text.len()).unquoted();
            Scanner::new(text).part(line.span(), list::entries)
        };
        Ok(Roll::all(
            text,
            entries.map_err(|error| error.within(text))?,
        ))
    }

    /// The dice of [its rolls](Line::rolls).
    ///
    /// # Errors
    ///
    /// As [`dice`](crate::dice).
    pub fn dice(self) -> Result<Vec<Die>, Error> {
        list::from_json(self.text()).map_or_else(|| Roll::dice(self.rolls()?), Ok)
    }

    /// Beside a column of names, one cell holds any dice, or each of several holds one.
    fn under_header(self, mut fields: Vec<Field<'_>>) -> Result<Vec<Entry>, Error> {
        let mut scanner = Scanner::new(self.text());
        let name = match &fields[..] {
            [first, _, ..] if !is_value(first.text()) && !first.text().contains(':') => Some(0),
            [_, _, ..] => fields
                .iter()
                .position(|field| field.is_named(&["name", "id"])),
            _ => None,
        };
        let name = name.and_then(|index| fields.remove(index).cell.to_name());
        if let [only] = fields[..] {
            let mut entries = scanner.part(only.cell.span(), list::entries)?;
            if let [(own @ None, _)] = &mut entries[..] {
                *own = name;
            }
            return Ok(entries);
        }
        let read = |Field { name, cell, .. }| {
            if !is_die(cell.text) {
                let message =
                    "this column may not hold a die; remove it, or write faces in brackets";
                return Err(Error::ambiguous(cell.start, message));
            }
            Ok((
                name.map(Into::into),
                scanner.part(cell.span(), Scanner::lone_die)?,
            ))
        };
        fields.into_iter().map(read).collect()
    }
}

/// The number and the place of each line that holds something.
fn filled_lines(text: &str) -> Result<Vec<(usize, Range<usize>)>, Error> {
    let mut lines = Vec::<(_, Range<_>)>::new();
    for (number, span) in (1..).zip(text::lines(text)) {
        MAX_LINE_BYTES.check(span.len() as f64)?;
        let end = span.start + text[span.clone()].trim_end_matches(is_padding).len();
        match lines.last_mut() {
            _ if end == span.start => {}
            // LeetCode shows `n =` above the value.
            Some((_, last)) if text[last.clone()].ends_with('=') => last.end = end,
            _ => lines.push((number, span.start..end)),
        }
        MAX_BATCH_LINES.check(lines.len() as f64)?;
    }
    Ok(lines)
}

/// Whether a line may be a title or a header: it is mostly words, and has no die or `n = 5`.
fn is_prose(line: &str, is_value: &dyn Fn(&str) -> bool) -> bool {
    let words = line.split(|letter| is_padding(letter) || "\":".contains(letter));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    (words.first()).is_some_and(|first| first.starts_with(char::is_alphabetic))
        && 2 * words.iter().filter(|word| is_value(word)).count() <= words.len()
        && !line.contains('=')
        && !words.iter().any(|word| is_die(word))
}
