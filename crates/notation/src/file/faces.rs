//! Rule 5: a die has a cell for each face, or one cell for them all, or notation.

use itertools::Itertools;
use oddsmith_core::Die;

use crate::{
    Error, ErrorKind,
    error::shown,
    expression::Expression,
    list::Entry,
    scanner::{Scanner, plain},
    text::{Cell, is_die, is_number},
};

/// A die as a table has it.
pub(super) struct DieCells<'a> {
    /// The first cell of its row or column.
    place: Cell<'a>,
    pub(super) name: Option<Cell<'a>>,
    pub(super) cells: Vec<Cell<'a>>,
}

impl<'a> DieCells<'a> {
    pub(super) fn new(place: Cell<'a>, name: Option<Cell<'a>>, mut cells: Vec<Cell<'a>>) -> Self {
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if let Ok(&only) = cells.iter().filter(|cell| !cell.is_empty()).exactly_one()
            && !is_number(only.text)
        {
            cells = split(only);
        }
        let name = name.map(|name| name.trim_end(|letter| letter == ':'));
        Self { place, name, cells }
    }

    /// The text of its first cell, if it has any.
    pub(super) fn first(&self) -> &'a str {
        self.cells.first().map_or("", |cell| cell.text)
    }

    pub(super) fn is_lone_number(&self) -> bool {
        self.cells.len() == 1 && is_number(self.first())
    }

    pub(super) fn entry(&self, scanner: &mut Scanner<'_>) -> Result<Entry, Error> {
        let die = match self.cells[..] {
            [] => Err(self
                .place
                .wrong("this has no faces; add them, or start a remark with //")),
            [cell] if is_die(cell.text) => (scanner.part(cell.span(), Scanner::lone_die))
                .map_err(|error| error.in_cell(cell.number)),
            [cell] if is_dashed(cell.text) => faces(scanner, &between_dashes(cell)?),
            [cell] if cell.text.contains(',') => {
                Err(cell.ambiguous("this may be one face or two; write [3] or [3, 0]"))
            }
            _ => faces(scanner, &self.cells),
        };
        Ok((self.name.and_then(Cell::to_name), die?))
    }
}

/// A cell for each face, unless this is notation or faces joined by dashes.
pub(super) fn split(cell: Cell<'_>) -> Vec<Cell<'_>> {
    let cell = cell.unquoted();
    match is_die(cell.text) || is_dashed(cell.text) {
        true => vec![cell],
        false => cell.parts(),
    }
}

fn faces(scanner: &mut Scanner<'_>, cells: &[Cell<'_>]) -> Result<Expression, Error> {
    let faces = cells
        .iter()
        .filter(|cell| !cell.is_empty())
        .map(|&cell| face(scanner, cell));
    Expression::faces(
        cells[0].start,
        faces.process_results(|faces| Die::from_faces(faces))?,
    )
}

fn face(scanner: &mut Scanner<'_>, cell: Cell<'_>) -> Result<i64, Error> {
    if matches!(cell.text.as_bytes(), [b'0', b'0'..=b'9', b'0'..=b'9']) {
        return Err(
            cell.ambiguous("this may be a face or end a number of thousands; write 0 or 1000")
        );
    }
    if let Ok(face) = cell.text.parse() {
        return Ok(face);
    }
    // `3,0` and `3,00` have a decimal comma. With three noughts it could be thousands.
    let digits = match cell.text.split_once(',') {
        Some((whole, "0" | "00")) => cell.slice(0..whole.len()),
        _ => cell,
    };
    scanner.part(digits.span(), Scanner::face).map_err(|error| {
        let remedy = match error.kind() {
            ErrorKind::Syntax if is_die(cell.text) => {
                "give each die a line of its own, or use --by columns or --faces"
            }
            ErrorKind::Syntax => "correct it, or start a remark with //",
            _ => return error.in_cell(cell.number),
        };
        let text = shown(cell.text);
        cell.wrong(&format!(
            "`{text}` is not a face, which is a whole number; {remedy}"
        ))
    })
}

pub(super) fn is_dash(letter: char) -> bool {
    plain(letter) == '-'
}

/// Whether a text is like `2-3-3` or `2 - 3 - 3`. In `5 -2` the dash is a sign.
fn is_dashed(text: &str) -> bool {
    let is_sign = |(left, right): (&str, &str)| left.ends_with(' ') && !right.starts_with(' ');
    text.contains(is_dash)
        && text.split(is_dash).all(|part| is_number(part.trim()))
        && !text.split(is_dash).tuple_windows().any(is_sign)
}

fn between_dashes(cell: Cell<'_>) -> Result<Vec<Cell<'_>>, Error> {
    let parts = cell.split(&is_dash);
    match parts.iter().map(|part| part.text.len()).collect_vec()[..] {
        [_, _] => Err(cell.ambiguous("this may be a range or two faces; write [1..6] or [1, 6]")),
        [4, ..=2, ..=2] | [..=2, ..=2, 4] => Err(cell.ambiguous(
            "this may be a date or three faces; start a remark with //, or part faces by commas",
        )),
        _ => Ok(parts),
    }
}
