//! Refuses a table that can be read in two ways, and names the remedy.

use itertools::Itertools;

use super::{
    cells::Cell,
    looks::{SUMMARIES, is_among, is_die, is_face, is_face_heading},
    row::{Parts, words},
};
use crate::{Error, error::shown, list::FACE_OR_COUNT};

pub(super) const EITHER_WAY: &str =
    "the dice may be this table's rows or its columns; say which with --by rows or --by columns";

/// Refuses a column such as `Total` beside `Face 1` and `Face 2`.
pub(super) fn refuse_other_columns(header: &[Cell<'_>], name_column: usize) -> Result<(), Error> {
    let (faces, others): (Vec<Cell<'_>>, Vec<_>) = header
        .iter()
        .enumerate()
        .filter_map(|(column, &cell)| {
            (column != name_column && !cell.text.is_empty()).then_some(cell)
        })
        .partition(|cell| is_face_heading(cell.text) || is_face(cell.text));
    match others
        .iter()
        .find(|cell| !faces.is_empty() || is_among(cell.text, &SUMMARIES))
    {
        Some(cell) => Err(cell.ambiguous(format!(
            "the column `{}` may not hold faces; remove it, or head it as a face",
            shown(cell.text)
        ))),
        None => Ok(()),
    }
}

pub(super) fn refuse_doubtful_names(dice: &[Parts<'_>], is_told: bool) -> Result<(), Error> {
    let (named, bare): (Vec<_>, Vec<_>) = dice.iter().partition(|parts| parts.name.is_some());
    // A word among numbers, in a column that is otherwise full of faces, may be a mistyped face.
    let is_loose = |parts: &&&Parts<'_>| {
        !parts.is_marked && parts.values.iter().all(|cell| !is_die(cell.text))
    };
    let bare_width = bare
        .iter()
        .map(|parts| parts.width())
        .all_equal_value()
        .ok();
    if let Some(name) = named
        .iter()
        .filter(is_loose)
        .find(|parts| Some(parts.width() + 1) == bare_width)
        .and_then(|parts| parts.name)
    {
        return Err(name.ambiguous(format!(
            "`{}` may be a name or a mistyped face; name every die, or end the name with a colon",
            shown(name.text)
        )));
    }
    // `Die 1 1 2 3` above `Die 2 3 3 3`
    let spaced = named.iter().filter(is_loose).filter_map(|parts| parts.name);
    if let Some(name) = spaced
        .filter(|name| name.is_in_plain_line())
        .duplicates_by(|name| name.text)
        .next()
    {
        return Err(name.ambiguous("this name is used twice, so the number after it may be part of it; end each name with a colon"));
    }
    if let [first, others @ ..] = dice
        && !is_told
        && gives_sizes(first, others)
    {
        return Err(first.values[0].ambiguous(
            "this line may be the number of dice or a die; remove it, or use --by rows to keep it",
        ));
    }
    Ok(())
}

/// Whether a row is the number of the others, perhaps with that of their faces, as contests write it.
fn gives_sizes(first: &Parts<'_>, others: &[Parts<'_>]) -> bool {
    let numbers = first.values.iter().flat_map(|&cell| words(cell)).take(3);
    let mut widths = others.iter().map(Parts::width);
    first.name.is_none()
        && match numbers
            .map(|word| word.text.parse::<usize>().ok())
            .collect_vec()[..]
        {
            [Some(dice)] => dice == others.len() && widths.any(|width| width > 1),
            [Some(dice), Some(faces)] => {
                dice == others.len() && faces > 2 && dice > 0 && widths.all(|width| width == faces)
            }
            _ => false,
        }
}

/// Refuses `Red,6` under `Name,Sides`.
pub(super) fn refuse_numbers_of_faces(
    header: &[Cell<'_>],
    dice: &[Parts<'_>],
) -> Result<(), Error> {
    let is_lone_number =
        |parts: &Parts<'_>| matches!(parts.values[..], [cell] if is_face(cell.text));
    match dice.first() {
        Some(first)
            if header
                .iter()
                .any(|cell| is_among(cell.text, &["faces", "sides"]))
                && dice.iter().all(is_lone_number) =>
        {
            Err(first.values[0].ambiguous(FACE_OR_COUNT))
        }
        _ => Ok(()),
    }
}

pub(super) fn refuse_doubtful_rows(dice: &[Parts<'_>], is_told: bool) -> Result<(), Error> {
    let names = || dice.iter().map(|parts| parts.name);
    if let Some(Some(name)) = names().next()
        && !is_told
        && names()
            .all(|name| name.is_some_and(|name| name.text.len() > 3 && is_face_heading(name.text)))
    {
        return Err(name.ambiguous(EITHER_WAY));
    }
    if let Some(name) = names()
        .skip(1)
        .flatten()
        .find(|name| is_among(name.text, &SUMMARIES))
    {
        return Err(name.ambiguous("this may sum up the dice or be one; remove it, or rename it"));
    }
    // Empty cells that only line a table up leave every die as many faces.
    let filled = |parts: &Parts<'_>| {
        parts
            .values
            .iter()
            .filter(|cell| !cell.text.is_empty())
            .count()
    };
    let gap = dice
        .iter()
        .flat_map(|parts| &parts.values)
        .find(|cell| cell.text.is_empty());
    match gap {
        Some(gap) if dice.len() == 1 || !dice.iter().map(filled).all_equal() => {
            Err(gap.wrong("this cell is empty; write 0 for a blank face, or close the gap"))
        }
        _ => Ok(()),
    }
}
