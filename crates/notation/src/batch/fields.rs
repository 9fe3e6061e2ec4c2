//! The values of one question, with or without names.

use itertools::Itertools;

use crate::{
    Error,
    error::shown,
    limits::MAX_TEXT_BYTES,
    scanner::{Scanner, is_space, plain},
    text::{Cell, is_padding, looks::is_number},
};

/// Reads the [whole numbers](crate::whole) of a line, each with its name if it has one.
///
/// ```
/// use oddsmith_notation::line;
///
/// assert_eq!(line("21 17 1e1")?, [(None, 21), (None, 17), (None, 10)]);
/// assert_eq!(line("k = 17, n = 21")?, [(Some("k"), 17), (Some("n"), 21)]);
/// # Ok::<(), oddsmith_notation::Error>(())
/// ```
///
/// # Errors
///
/// If a number is missing or is no whole number, or if a comma may be grouping thousands.
pub fn line(text: &str) -> Result<Vec<(Option<&str>, u64)>, Error> {
    MAX_TEXT_BYTES.check(text.len() as f64)?;
    let mut fields = Fields::default();
    fields.read(text, None)?;
    let wholes = fields
        .0
        .iter()
        .map(|field| Ok((field.name, field.whole()?)));
    wholes.collect()
}

/// The values of a [`Line`](crate::Line) that have not been taken yet.
#[derive(Clone, Debug, Default)]
pub struct Fields<'a>(Vec<Field<'a>>);

/// One value of a [`Line`](crate::Line).
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    name: Option<&'a str>,
    line: &'a str,
    cell: Cell<'a>,
}

impl<'a> Fields<'a> {
    /// Takes the value with one of these names. Only letters and digits count, in either case.
    pub fn named(&mut self, names: &[&str]) -> Option<Field<'a>> {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            name.chars().filter(|own| own.is_alphanumeric()).map(plain)
        }
        let fits = |own| names.iter().any(|name| letters(name).eq(letters(own)));
        self.take(|name| name.is_some_and(fits))
    }

    /// Takes the first value without a name.
    pub fn unnamed(&mut self) -> Option<Field<'a>> {
        self.take(|name| name.is_none())
    }

    fn take(&mut self, fits: impl Fn(Option<&'a str>) -> bool) -> Option<Field<'a>> {
        let index = self.0.iter().position(|field| fits(field.name))?;
        Some(self.0.remove(index))
    }

    /// How many are left.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether none is left.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Checks that all were taken.
    ///
    /// # Errors
    ///
    /// If one is left.
    pub fn finish(&self) -> Result<(), Error> {
        let Some(field) = self.0.first() else {
            return Ok(());
        };
        let message = match field.name {
            Some(name) => format!(
                "`{}` is unknown or already given; leave it out",
                shown(name)
            ),
            None => format!(
                "{} is one value too many; a line gives only what the arguments leave open",
                shown(field.text())
            ),
        };
        Err(Error::invalid(field.cell.start, message).within(field.line))
    }

    pub(super) fn push(&mut self, name: Option<&'a str>, line: &'a str, cell: Cell<'a>) {
        self.0.push(Field { name, line, cell });
    }

    /// Adds the values of a line that no header describes.
    pub(super) fn read(&mut self, line: &'a str, separator: Option<char>) -> Result<(), Error> {
        let values = unwrapped(line);
        let cells = match separator {
            Some(own) if values.has(own) => values.split(|letter| letter == own).collect_vec(),
            _ => split(values).collect(),
        };
        for cell in cells {
            let (name, cell) = name_and_value(cell);
            let error = if cell.is_empty() {
                Error::syntax(cell.start, "a value is missing here; add it")
            } else if let [.., b','] = &line.as_bytes()[..cell.start]
                && let [b'0', b'0'..=b'9', b'0'..=b'9'] = cell.text.as_bytes()
            {
                let message =
                    "this comma may group thousands or part two numbers; write 1000 or 1, 0";
                Error::ambiguous(cell.start - 1, message)
            } else {
                self.push(name, line, cell.unquoted());
                continue;
            };
            return Err(error.within(line));
        }
        Ok(())
    }
}

impl<'a> Field<'a> {
    /// The value as it is written, without quotes.
    pub fn text(&self) -> &'a str {
        self.cell.text
    }

    /// The value as a [whole number](crate::whole).
    ///
    /// # Errors
    ///
    /// If it is none.
    pub fn whole(&self) -> Result<u64, Error> {
        let digits = self.cell;
        let read = match digits.text.starts_with('#') {
            true => Err(Error::syntax(
                digits.start,
                format!(
                    "`{}` is not a number; correct it, or start a remark with `# ` or //",
                    shown(digits.text)
                ),
            )),
            false => Scanner::new(self.line).part(digits.span(), Scanner::whole),
        };
        read.map_err(|error| error.within(self.line))
    }
}

/// Refuses `0,5` between semicolons or tabs, where a spreadsheet may mean a half.
pub(super) fn refuse_decimal_comma(line: &str, separator: Option<char>) -> Result<(), Error> {
    let values = Cell::whole(line);
    let separator = line
        .contains(',')
        .then(|| separator.or_else(|| values.separator()));
    let Some(own @ (';' | '\t')) = separator.flatten() else {
        return Ok(());
    };
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|own| own.is_ascii_digit());
    for cell in values.split(|letter| letter == own) {
        let cell = name_and_value(cell).1.unquoted();
        if let Some((left, right)) = cell.text.split_once(',')
            && is_digits(left.trim_start_matches('-'))
            && is_digits(right.trim_end_matches(['%', ' ']))
        {
            let (left, right) = (shown(left), shown(right));
            let message = format!(
                "this has two readings: `{left}.{right}` is one number, and \
                `\"{left}, {right}\"` is a list of two"
            );
            return Err(Error::ambiguous(cell.start, message).within(line));
        }
    }
    Ok(())
}

/// A line without `Input:`, the brackets or quotes around it all, and empty cells at its end.
fn unwrapped(line: &str) -> Cell<'_> {
    let mut scanner = Scanner::new(line);
    scanner.eat("input:");
    let values = Cell::new(line, scanner.at..line.len());
    let values = values.trim_end(is_padding).unquoted();
    let is_bracketed = values.text.starts_with(['[', '(', '{']);
    match is_bracketed.then(|| values.outside().next()).flatten() {
        Some((close, _)) if close + 1 == values.text.len() => {
            values.slice(1..close).trim_end(is_padding)
        }
        _ => values,
    }
}

/// Splits at commas and semicolons, and at spaces that are not inside `n = 5` or `10^9 + 7`.
pub(super) fn split(line: Cell<'_>) -> impl Iterator<Item = Cell<'_>> {
    let is_operator = |letter| "=:+-*/^<>".contains(plain(letter));
    let parts = line.split(|letter| letter == ',' || letter == ';');
    parts
        .filter(move |_| !line.is_empty())
        .flat_map(move |part| {
            let words = part.words().coalesce(move |left, right| {
                // In `5 -2` the dash is a sign.
                let is_joined = left.text.ends_with(is_operator)
                    || right.text.starts_with('(')
                    || (right.text.starts_with(is_operator) && !is_number(right.text));
                match is_joined {
                    true => Ok(part.between(left.start, right.end())),
                    false => Err((left, right)),
                }
            });
            words.pad_using(1, move |_| part)
        })
}

/// Parts `name = value`, `name: value` or `"name": value`.
fn name_and_value(cell: Cell<'_>) -> (Option<&str>, Cell<'_>) {
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_-\"".contains(letter);
    let rest = cell.text.trim_start_matches(is_in_name);
    let name = cell.text[..cell.text.len() - rest.len()].trim_matches('"');
    let mut letters = rest.trim_start_matches(is_space).chars();
    match letters.next().map(plain) {
        Some('=' | ':') if name.starts_with(char::is_alphabetic) => {
            let start = cell.text.len() - letters.as_str().len();
            (Some(name), cell.slice(start..cell.text.len()))
        }
        _ => (None, cell),
    }
}
