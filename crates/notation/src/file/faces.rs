//! Reads the cells of one die.

use itertools::Itertools;
use oddsmith_core::Die;

use crate::{
    Error, ErrorKind,
    error::shown,
    expression::Expression,
    list::Entry,
    scanner::{Scanner, plain},
    text::{
        Cell,
        looks::{is_die, is_number},
    },
};

/// A die as a table has it.
pub(super) struct Written<'a> {
    /// The first cell of its row or column.
    place: Cell<'a>,
    pub(super) name: Option<Cell<'a>>,
    /// A cell for each face, or one for all.
    pub(super) cells: Vec<Cell<'a>>,
}

impl<'a> Written<'a> {
    pub(super) fn new(
        place: Cell<'a>,
        name: Option<Cell<'a>>,
        cells: impl Iterator<Item = Cell<'a>>,
    ) -> Self {
        let mut cells = cells.collect_vec();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if let Ok(&only) = cells.iter().filter(|cell| !cell.is_empty()).exactly_one()
            && !is_number(only.text)
        {
            cells = split(only);
        }
        let name = name.map(|name| name.trim_end(|letter| letter == ':'));
        Self { place, name, cells }
    }

    pub(super) fn is_lone_number(&self) -> bool {
        matches!(self.cells[..], [cell] if is_number(cell.text))
    }

    pub(super) fn entry(&self, scanner: &mut Scanner<'_>) -> Result<Entry, Error> {
        let die = match self.cells[..] {
            [] => Err(self
                .place
                .wrong("this has no faces; add them, or start a remark with //")),
            [cell] if is_die(cell.text) => {
                let die = scanner.part(cell.span(), Scanner::lone_die);
                die.map_err(|error| cell.blame(error))
            }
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
    let faces = cells.iter().filter(|cell| !cell.is_empty()).map(|cell| {
        if matches!(cell.text.as_bytes(), [b'0', b'0'..=b'9', b'0'..=b'9']) {
            return Err(
                cell.ambiguous("this may be a face or end a number of thousands; write 0 or 1000")
            );
        }
        let face = scanner.part(cell.without_decimal_comma().span(), Scanner::face);
        face.map_err(|error| match error.kind() {
            ErrorKind::Syntax => cell.wrong(format!(
                "`{}` is not a face, which is a whole number; {}",
                shown(cell.text),
                match is_die(cell.text) {
                    true => "give each die a line of its own, or use --by columns or --faces",
                    false => "correct it, or start a remark with //",
                }
            )),
            _ => cell.blame(error),
        })
    });
    let die = faces.process_results(|faces| Die::from_faces(faces))?;
    Expression::faces(cells[0].start, die)
}

fn is_dash(letter: char) -> bool {
    plain(letter) == '-'
}

/// Whether a text is like `2-3-3` or `2 - 3 - 3`. In `5 -2` the dash is a sign.
fn is_dashed(text: &str) -> bool {
    let is_face = |part: &str| is_number(part.trim());
    let parts = text.split(is_dash);
    let has_sign = (parts.clone().tuple_windows())
        .any(|(left, right)| left.ends_with(' ') && !right.starts_with(' '));
    text.contains(is_dash) && parts.clone().all(is_face) && !has_sign
}

fn between_dashes(cell: Cell<'_>) -> Result<Vec<Cell<'_>>, Error> {
    let parts = cell.split(is_dash).collect_vec();
    match parts.iter().map(|part| part.text.len()).collect_vec()[..] {
        [_, _] => Err(cell.ambiguous("this may be a range or two faces; write [1..6] or [1, 6]")),
        [4, ..=2, ..=2] | [..=2, ..=2, 4] => Err(cell.ambiguous(
            "this may be a date or three faces; start a remark with //, or part faces by commas",
        )),
        _ => Ok(parts),
    }
}
