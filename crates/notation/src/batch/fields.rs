//! The values of one question, with or without names.

use crate::{
    Error,
    error::shown,
    limits::MAX_TEXT_BYTES,
    scanner::{Scanner, is_space, plain},
    text::{Cell, is_number, is_padding},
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
    fields.read(text, None, &[])?;
    let mut wholes = Vec::new();
    for Field { name, cell, .. } in fields.0 {
        let whole = Scanner::new(text).part(cell.span(), Scanner::whole);
        wholes.push((name, whole.map_err(|error| error.within(text))?));
    }
    Ok(wholes)
}

/// The values of a [`Line`](crate::Line) that have not been taken yet.
#[derive(Clone, Debug, Default)]
pub struct Fields<'a>(pub(super) Vec<Field<'a>>);

/// One value of a [`Line`](crate::Line).
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub(super) name: Option<&'a str>,
    pub(super) line: &'a str,
    pub(super) cell: Cell<'a>,
}

impl<'a> Fields<'a> {
    /// Takes the value with one of these names. Only letters and digits count, in either case.
    pub fn named(&mut self, names: &[&str]) -> Option<Field<'a>> {
        let index = self.0.iter().position(|field| field.is_named(names))?;
        Some(self.0.remove(index))
    }

    /// Takes the first value without a name.
    pub fn unnamed(&mut self) -> Option<Field<'a>> {
        let index = self.0.iter().position(|field| field.name.is_none())?;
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
        let message = match field.name.map(shown) {
            Some(name) => format!("`{name}` is unknown or already given; leave it out"),
            None => {
                "this value is one too many; a line gives only what the arguments leave open".into()
            }
        };
        Err(Error::invalid(field.cell.start, message).within(field.line))
    }

    /// Adds the values of a line. Without headings, it may name them itself.
    pub(super) fn read(
        &mut self,
        line: &'a str,
        separator: Option<char>,
        headings: &'a [String],
    ) -> Result<(), Error> {
        refuse_decimal_comma(line, separator)?;
        let values = if headings.is_empty() {
            unwrapped(line)
        } else {
            Cell::whole(line)
        };
        for (index, cell) in cells(values, separator).into_iter().enumerate() {
            let refusal = |message| Error::syntax(cell.start, message).within(line);
            let (name, value) = match headings.get(index) {
                _ if headings.is_empty() => name_and_value(cell),
                _ if cell.unquoted().is_empty() => continue,
                Some(heading) if !heading.is_empty() => (Some(heading.as_str()), cell),
                _ => {
                    return Err(refusal(
                        "the header has no name for this; add one, or start a title with //",
                    ));
                }
            };
            if value.is_empty() {
                return Err(refusal("a value is missing here; add it"));
            }
            if line[..value.start].ends_with(',')
                && matches!(value.text.as_bytes(), [b'0', b'0'..=b'9', b'0'..=b'9'])
            {
                let message =
                    "this comma may group thousands or part two numbers; write 1000 or 1, 0";
                return Err(Error::ambiguous(value.start - 1, message).within(line));
            }
            self.0.push(Field {
                name,
                line,
                cell: value.unquoted(),
            });
        }
        Ok(())
    }
}

impl<'a> Field<'a> {
    /// The value as it is written, without quotes.
    pub fn text(&self) -> &'a str {
        self.cell.text
    }

    pub(super) fn is_named(&self, names: &[&str]) -> bool {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            name.chars().filter(|own| own.is_alphanumeric()).map(plain)
        }
        (self.name).is_some_and(|own| names.iter().any(|name| letters(name).eq(letters(own))))
    }
}

/// Refuses `0,5` between semicolons or tabs, where a spreadsheet may mean a half.
pub(super) fn refuse_decimal_comma(line: &str, separator: Option<char>) -> Result<(), Error> {
    let values = Cell::new(line, 0..line.len());
    let separator = line
        .contains(',')
        .then(|| separator.or_else(|| values.separator()));
    let Some(own @ (';' | '\t')) = separator.flatten() else {
        return Ok(());
    };
    for cell in values.split(&|letter| letter == own) {
        let cell = name_and_value(cell).1.unquoted();
        if let Some((left, right)) = cell.text.split_once(',')
            && is_number(left)
            && is_number(right.trim_end_matches(['%', ' ']))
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

/// Splits at the separator if the line has it, and else at commas and semicolons, and at spaces that
/// are not inside `n = 5` or `10^9 + 7`.
pub(super) fn cells(line: Cell<'_>, separator: Option<char>) -> Vec<Cell<'_>> {
    if let Some(own) = separator.filter(|&own| line.has(own)) {
        return line.split(&|letter| letter == own);
    }
    let is_operator = |letter| "=:+-*/^<>".contains(plain(letter));
    let mut cells = Vec::new();
    for part in line.split(&|letter| letter == ',' || letter == ';') {
        let mut words = part.words().into_iter();
        let mut value = words.next().unwrap_or(part);
        for word in words {
            // In `5 -2` the dash is a sign.
            let is_joined = value.text.ends_with(is_operator)
                || word.text.starts_with('(')
                || (word.text.starts_with(is_operator) && !is_number(word.text));
            match is_joined {
                true => value = part.between(value.start, word.end()),
                false => cells.push(std::mem::replace(&mut value, word)),
            }
        }
        cells.push(value);
    }
    cells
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
