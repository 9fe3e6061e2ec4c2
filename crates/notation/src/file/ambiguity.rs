//! Refuses the tables that have two readings, which the README lists.

use std::collections::HashSet;

use itertools::Itertools;

use super::{
    By, SAMPLE,
    faces::DieCells,
    header::{NAME_WORDS, is_among, is_marked_header, is_numbered_face, odd_one},
    rows::{Form, Row},
    table::DiceTable,
};
use crate::{
    Error,
    list::FACE_OR_COUNT,
    text::{Cell, is_die, is_number, is_value},
};

const EITHER_WAY: &str =
    "the dice may be this table's rows or its columns; say which with --by rows or --by columns";

/// The names of a line that counts the dice or their faces.
const COUNT_WORDS: &str = "count number dice faces sides n";

const TOTAL_WORDS: &str = "total totals sum summe mean average";

pub(super) fn check_under_header(
    table: &DiceTable<'_>,
    names: Option<usize>,
    faces: &[usize],
    dice: &[DieCells<'_>],
    by: Option<By>,
) -> Result<(), Error> {
    // Only names beside the rows, or headings such as `Face 1`, show that the rows are the dice.
    let is_names = |own| table.holds_words(own) || is_among(table.heading(own), NAME_WORDS);
    let has_names = names.is_some_and(is_names) && !are_named_as_faces(dice);
    let mut headings = faces.iter().filter_map(|&own| table.header.get(own));
    let has_faces = headings.all(|cell| is_numbered_face(cell.text));
    let unlike = unlike_heading(table, faces);
    if by.is_none() && !has_names && !has_faces && dice.iter().any(|die| die.cells.len() > 1) {
        let message = format!("{EITHER_WAY}; for rows, {}", remedy(table, names));
        return Err(table.header[0].ambiguous(if unlike.is_some() {
            &message
        } else {
            EITHER_WAY
        }));
    }
    if let Some(cell) = unlike {
        let cause = "this column's heading is unlike the others, so not all may hold faces";
        return Err(cell.ambiguous(&format!("{cause}; {}", remedy(table, names))));
    }
    if !has_faces && dice.iter().all(DieCells::is_lone_number) {
        return Err(dice[0].cells[0].ambiguous(FACE_OR_COUNT));
    }
    Ok(())
}

pub(super) fn check_without_header(
    table: &DiceTable<'_>,
    dice: &[DieCells<'_>],
    by: Option<By>,
) -> Result<(), Error> {
    if let Some(row) = table.rows.iter().find(|row| is_marked_header(row)) {
        return Err(row.cells[0].ambiguous(
            "this looks like a header, but dice stand above it; move it to the top, or end a name with a colon",
        ));
    }
    let first = &table.rows[0].cells;
    let mut later = first.iter().enumerate().take(SAMPLE).skip(1);
    if let Some((_, cell)) = later.find(|&(own, _)| dice.len() > 1 && table.holds_words(own)) {
        let message = format!("this column holds no faces; {}", remedy(table, None));
        return Err(cell.wrong(&message));
    }
    check_names(&table.rows, dice)?;
    match by {
        None if are_named_as_faces(dice) => Err(first[0].ambiguous(EITHER_WAY)),
        None => check_counts(dice),
        Some(_) => Ok(()),
    }
}

/// Whether the names are `Face 1`, `Face 2` and so on. `S1` may well be a die.
fn are_named_as_faces(dice: &[DieCells<'_>]) -> bool {
    let is_face = |text: &str| text.len() > 3 && !is_value(text) && is_numbered_face(text);
    (dice.iter()).all(|die| die.name.is_some_and(|name| is_face(name.text)))
}

/// A heading that is unlike the others, or a cell of a full column that has none. But one heading
/// may stand over all the faces, and a larger die may run past the header.
fn unlike_heading<'a>(table: &DiceTable<'a>, faces: &[usize]) -> Option<Cell<'a>> {
    let is_headed = |&&own: &&usize| !table.heading(own).is_empty();
    let (headed, unheaded): (Vec<usize>, Vec<_>) = faces.iter().partition(is_headed);
    let headings = headed.iter().map(|&own| table.heading(own)).collect_vec();
    if let Some(odd) = odd_one(&headings) {
        return Some(table.header[headed[odd]]);
    }
    let has_cell =
        |row: &Row<'_>, own: usize| row.cells.get(own).is_some_and(|cell| !cell.is_empty());
    let is_full =
        |&own: &usize| headed.len() > 1 && table.rows.iter().all(|row| has_cell(row, own));
    (unheaded.into_iter().find(is_full)).map(|own| table.rows[0].cells[own])
}

/// The `--faces` that may be meant: a column of dice, a run of like headings, or any run of numbers.
fn remedy(table: &DiceTable<'_>, names: Option<usize>) -> String {
    let mut columns = (0..table.width.min(SAMPLE)).collect_vec();
    columns.retain(|&own| Some(own) != names && table.holds(own, is_value));
    let (dice, numbers): (Vec<_>, Vec<_>) =
        columns.iter().partition(|&&own| table.holds(own, is_die));
    let are_adjacent = |left: &usize, right: &usize| left + 1 == *right;
    let are_alike = |left: &usize, right: &usize| {
        are_adjacent(left, right)
            && odd_one(&[table.heading(*left), table.heading(*right)]).is_none()
    };
    let mut runs = dice.chunks(1).collect_vec();
    if runs.is_empty() {
        runs.extend(numbers.chunk_by(are_alike).filter(|run| run.len() > 1));
    }
    if runs.is_empty() {
        runs.extend(numbers.chunk_by(are_adjacent));
    }
    let mut options = runs.iter().take(4).map(|run| table.option(run));
    format!("choose with --faces {}", options.join(" or --faces "))
}

/// Refuses names that may have taken a face, or have lost a number to the faces.
fn check_names(rows: &[Row<'_>], dice: &[DieCells<'_>]) -> Result<(), Error> {
    let is_unnamed = |die: &&DieCells<'_>| die.name.is_none() && is_number(die.first());
    let mut widths = dice.iter().filter(is_unnamed).map(|die| die.cells.len());
    let unnamed_width = widths.all_equal_value().ok();
    let (mut spaced, mut stems) = (HashSet::new(), HashSet::new());
    for (row, die) in rows.iter().zip(dice) {
        let is_sure = row.form == Form::Colon || !is_number(die.first());
        let (Some(name), false) = (die.name, is_sure) else {
            continue;
        };
        let (stem, last) = name.text.rsplit_once(' ').unwrap_or_default();
        stems.extend(is_number(last).then_some(stem));
        let doubt = if unnamed_width == Some(die.cells.len() + 1) {
            // `NaN,2,3` above `1,2,3`
            "this may be a name or a mistyped face"
        } else if row.form == Form::Spaces && !spaced.insert(name.text) {
            // `Die 1 1 2 3` above `Die 2 3 3 3`
            "this name is used twice, so the number after it may be part of it"
        } else if stems.len() == dice.len() {
            // `Red 1, 2, 3` above `Blue 5, 2, 2`, but not `Die 1, …` above `Die 2, …`
            "this number may be a face or part of the name"
        } else {
            continue;
        };
        return Err(name.ambiguous(&format!("{doubt}; end each name with a colon")));
    }
    Ok(())
}

/// Refuses `Dice Count: 2` beside lists of faces, and the `2 6` with which a contest's input starts.
fn check_counts(dice: &[DieCells<'_>]) -> Result<(), Error> {
    let others = dice.iter().filter(|die| !die.is_lone_number()).count();
    // Beside `d6`, a plain 1 is likely a weapon's damage.
    let is_roll = |text: &str| is_die(text) && !text.starts_with(['[', '{']);
    let has_rolls = dice.iter().any(|die| is_roll(die.first()));
    let says_so = |name: Cell<'_>| name.text.split(' ').any(|own| is_among(own, COUNT_WORDS));
    for (index, die) in dice.iter().enumerate() {
        let counts = |number: usize| die.first().parse() == Ok(number);
        let is_count = match die.cells.len() {
            1 if die.is_lone_number() => {
                !has_rolls || counts(others) || die.name.is_some_and(says_so)
            }
            2 if index == 0 && die.name.is_none() && dice.len() > 1 => {
                counts(dice.len() - 1) && dice[1..].iter().all(|die| die.cells.len() > 2)
            }
            _ => false,
        };
        if is_count && others > 0 {
            return Err(die.cells[0].ambiguous(
                "this line may be the number of dice or of faces, or a die; remove it, or keep it with --by rows",
            ));
        }
    }
    Ok(())
}

/// Refuses a row named `Total` below the first.
pub(super) fn check_totals<'a>(names: impl Iterator<Item = Cell<'a>>) -> Result<(), Error> {
    match names.skip(1).find(|name| is_among(name.text, TOTAL_WORDS)) {
        Some(name) => Err(name.ambiguous("this may sum up the others; remove it, or rename it")),
        None => Ok(()),
    }
}

/// Empty cells that only line a table up leave every die as many faces.
pub(super) fn check_gaps(dice: &[DieCells<'_>]) -> Result<(), Error> {
    let filled = |die: &DieCells<'_>| die.cells.iter().filter(|cell| !cell.is_empty()).count();
    let mut cells = dice.iter().flat_map(|die| &die.cells);
    match cells.find(|cell| cell.is_empty()) {
        Some(gap) if dice.len() == 1 || !dice.iter().map(filled).all_equal() => {
            Err(gap.wrong("this cell is empty; write 0 for a blank face, or close the gap"))
        }
        _ => Ok(()),
    }
}
