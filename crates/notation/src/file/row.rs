//! One row as a name and a die.

use itertools::Itertools;
use oddsmith_core::Die;

use super::{
    cells::{Cell, Row, outside},
    looks::{is_dashed, is_die, is_face, is_roll, is_value},
};
use crate::{
    Error,
    error::shown,
    expression::Expression,
    scanner::{Scanner, is_space, plain},
};

/// A row with its name set apart.
pub(super) struct Parts<'a> {
    pub(super) name: Option<Cell<'a>>,
    /// Whether the name is beyond doubt: it ends in a colon, or has a column or quotes of its own.
    pub(super) is_marked: bool,
    pub(super) values: Vec<Cell<'a>>,
}

impl<'a> Row<'a> {
    /// Whether anything here is meant as a face or a die, however mistyped.
    pub(super) fn has_values(&self) -> bool {
        match self.cells[..] {
            [line] => !Parts::of_line(line).values.is_empty(),
            _ => self.cells.iter().any(|&cell| {
                is_value(cell.text)
                    || words(cell)
                        .filter(|word| is_face(word.text))
                        .nth(1)
                        .is_some()
            }),
        }
    }

    /// Whether this is words, with at most the odd number among them, as `Playtest 3` is.
    pub(super) fn is_wordy(&self) -> bool {
        let [line] = self.cells[..] else {
            return !self.has_values();
        };
        if let Some((_, rest)) = label(line) {
            return rest.text.is_empty();
        }
        let words = || {
            words(line)
                .map(|word| word.text)
                .filter(|word| !matches!(*word, "+" | "-" | "−"))
        };
        let numbers = words().filter(|word| is_value(word)).count();
        let others = words().count() - numbers;
        let (before, last) = std::iter::once("")
            .chain(words())
            .tuple_windows()
            .last()
            .unwrap_or_default();
        if is_value(last) {
            is_face(last) && !is_value(before) && others >= numbers
        } else {
            others > numbers && !is_roll(line.text)
        }
    }

    /// The cells, or the words if there is only one cell.
    pub(super) fn headings(&self) -> Vec<Cell<'a>> {
        match self.cells[..] {
            [line] if !line.is_quoted() => words(line).collect(),
            _ => self.cells.clone(),
        }
    }

    /// Takes the name from the first cell, if that is no face.
    pub(super) fn into_parts(mut self) -> Parts<'a> {
        let first = self.cells[0];
        if self.cells.len() == 1 {
            return Parts::of_line(first);
        }
        if let Some((name, rest)) = label(first) {
            self.cells[0] = rest;
            self.cells.drain(..usize::from(rest.text.is_empty()));
            return Parts {
                name: Some(name),
                is_marked: true,
                values: self.cells,
            };
        }
        let numbers_a_die =
            matches!(self.cells[..], [_, die] if is_die(die.text)) && is_face(first.text);
        let is_name = !is_value(first.text)
            || numbers_a_die
            || (is_roll(first.text) && is_face(self.cells[1].text));
        let name = is_name.then(|| self.cells.remove(0));
        Parts {
            name,
            is_marked: numbers_a_die,
            values: self.cells,
        }
    }
}

impl<'a> Parts<'a> {
    /// Finds the name in a line that only spaces divide.
    pub(super) fn of_line(line: Cell<'a>) -> Self {
        if let Some((name, rest)) = label(line) {
            let values = Some(rest)
                .filter(|rest| !rest.text.is_empty())
                .into_iter()
                .collect();
            return Self {
                name: Some(name),
                is_marked: true,
                values,
            };
        }
        let mut start = words(line)
            .find(|word| is_value(word.text))
            .map(Cell::start);
        if let Some((before, last)) = words(line).tuple_windows().last() {
            let first = words(line).next().unwrap_or(line);
            let is_operand = before.text.ends_with(['+', '-', '−', 'd'])
                && (before.text.len() == 1 || is_value(before.text));
            if last.text.starts_with(['[', '{']) && !is_operand && !is_die(before.text) {
                // `Die 1 [1, 2, 3]`
                start = Some(last.start());
            } else if is_roll(first.text)
                && words(line).nth(2).is_some()
                && words(line).skip(1).all(|word| is_face(word.text))
            {
                // `d4 1 2 3 4`
                start = words(line).nth(1).map(Cell::start);
            }
        }
        let Some(start) = start.map(|start| start - line.start()) else {
            return Self {
                name: Some(line),
                is_marked: false,
                values: Vec::new(),
            };
        };
        let name = line.slice(0..start);
        // A dash between a name and its faces, or a quote before them, belongs to neither.
        let name = name
            .slice(0..name.text.trim_end_matches(" -").len())
            .unquoted();
        let name = Some(name).filter(|name| !name.text.is_empty());
        Self {
            name,
            is_marked: name.is_some_and(Cell::is_quoted),
            values: vec![line.from(start).unquoted()],
        }
    }

    /// How many faces or dice are written.
    pub(super) fn width(&self) -> usize {
        match self.values[..] {
            [cell] if !is_die(cell.text) => words(cell).count(),
            _ => self.values.len(),
        }
    }

    /// Reads several cells as a face each, and a single one as faces or as notation.
    pub(super) fn die(&self, scanner: &mut Scanner<'_>) -> Result<Expression, Error> {
        let mut filled = self
            .values
            .iter()
            .copied()
            .filter(|cell| !cell.text.is_empty());
        let Some(first) = filled.next() else {
            let name = self.name.or(self.values.first().copied());
            let message = "this row has no faces; add them, or start a remark with //";
            return Err(name.map_or_else(|| Error::syntax(0, message), |name| name.wrong(message)));
        };
        if filled.next().is_some() {
            let cells = self
                .values
                .iter()
                .copied()
                .filter(|cell| !cell.text.is_empty());
            return faces(scanner, first, cells);
        }
        if is_die(first.text) {
            return scanner
                .part(first.span(), Scanner::lone_die)
                .map_err(|error| first.blame(error));
        }
        if is_dashed(first.text) {
            return dashed(scanner, first);
        }
        if first.text.contains([',', ';']) {
            if decimal_comma(first).is_some() {
                return Err(first.ambiguous(
                    "this may be one face or two; write them in brackets, as in [3, 0]",
                ));
            }
            let faces_of = |cell: Cell<'a>| cell.split(|letter| letter == ',' || letter == ';');
            return faces(scanner, first, faces_of(first));
        }
        faces(scanner, first, words(first))
    }
}

fn faces<'a>(
    scanner: &mut Scanner<'_>,
    first: Cell<'_>,
    cells: impl Iterator<Item = Cell<'a>>,
) -> Result<Expression, Error> {
    let faces = cells.map(|cell| {
        let digits = decimal_comma(cell).unwrap_or(cell);
        scanner.part(digits.span(), Scanner::face).map_err(|error| {
            if *error.kind() != crate::ErrorKind::Syntax {
                return cell.blame(error);
            }
            let remedy = if is_die(cell.text) {
                "give each die a line of its own, or use --by columns"
            } else {
                "correct it, or remove it"
            };
            cell.wrong(format!(
                "`{}` is not a face, which is a whole number; {remedy}",
                shown(cell.text)
            ))
        })
    });
    Expression::faces(
        first.start(),
        faces.process_results(|faces| Die::from_faces(faces))?,
    )
}

/// Reads `2-3-3-4-4-5`.
fn dashed(scanner: &mut Scanner<'_>, cell: Cell<'_>) -> Result<Expression, Error> {
    let parts = || cell.split(|letter| plain(letter) == '-');
    let count = parts().count();
    if count == 2 {
        return Err(cell.ambiguous("this may be a range or two faces; write [1..6] or [1, 6]"));
    }
    if count == 3
        && parts().any(|part| part.text.len() == 4)
        && parts().filter(|part| part.text.len() <= 2).count() == 2
    {
        return Err(cell.ambiguous(
            "this may be a date or three faces; start a remark with //, or part faces by commas",
        ));
    }
    faces(scanner, cell, parts())
}

/// The `3` of `3,0` or `3,00`. With three noughts it could be thousands.
fn decimal_comma(cell: Cell<'_>) -> Option<Cell<'_>> {
    let whole = cell
        .text
        .strip_suffix(",0")
        .or_else(|| cell.text.strip_suffix(",00"))?;
    is_face(whole).then(|| cell.slice(0..whole.len()))
}

/// Splits `Red: rest` or `Red = rest`.
fn label(cell: Cell<'_>) -> Option<(Cell<'_>, Cell<'_>)> {
    let (at, mark) = outside(cell.text)
        .filter(|&(_, letter)| matches!(plain(letter), ':' | '='))
        .last()?;
    let (name, rest) = (cell.slice(0..at), cell.from(at + mark.len_utf8()));
    // `3d6>=5` is notation, to be refused by name.
    let is_label = !name.text.is_empty() && !name.text.ends_with(['<', '>']) && !cell.is_quoted();
    (is_label && (rest.text.is_empty() || is_value(rest.unquoted().text)))
        .then(|| (name.unquoted(), rest.unquoted()))
}

pub(super) fn words(cell: Cell<'_>) -> impl Iterator<Item = Cell<'_>> {
    cell.split(is_space).filter(|word| !word.text.is_empty())
}
