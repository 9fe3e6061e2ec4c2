//! Turns a table's rows, or its columns, into named dice, and refuses what has two readings.

use itertools::Itertools;

use super::{
    By, Layout,
    columns::{Columns, is_numbered_face},
    faces::Written,
    header::{self, NAME_WORDS, is_among, is_corner},
    rows::{Form, Row},
};
use crate::{
    Error, ErrorKind,
    error::shown,
    limits::MAX_DICE,
    list::{Entry, FACE_OR_COUNT},
    scanner::{Scanner, is_space, plain},
    text::{
        Cell,
        looks::{is_die, is_number, is_value},
    },
};

const EITHER_WAY: &str =
    "the dice may be this table's rows or its columns; say which with --by rows or --by columns";

const COUNT_WORDS: &str = "count number dice faces sides n";

const TOTAL_WORDS: &str = "total totals sum summe mean average";

pub(super) fn read(
    text: &str,
    mut rows: Vec<Row<'_>>,
    layout: &Layout,
) -> Result<Vec<Entry>, Error> {
    let margin = take_margin(&mut rows);
    let header = header::take(&mut rows, layout.by)?;
    let none = "the file holds no dice; write one on each line, as in `Red, 1, 2, 3` or `Red: d6`";
    if rows.is_empty() {
        return Err(Error::new(ErrorKind::Invalid, none));
    }
    rows.iter().try_for_each(refuse_number_before_roll)?;
    let table = Columns {
        header: &header,
        rows: &rows,
        margin,
    };
    let chosen = layout.faces.as_deref().map(|faces| table.chosen(faces));
    let dice = match (layout.by, chosen.transpose()?) {
        (Some(By::Columns), chosen) => by_columns(&table, chosen)?,
        (_, Some(chosen)) => {
            let names = table.names(|column| !chosen.contains(&column));
            by_rows(&table, names, |column| {
                chosen.binary_search(&column).is_ok()
            })
        }
        (by, None) if header.is_empty() => without_header(&table, by)?,
        (by, None) => under_header(&table, by)?,
    };
    if dice.is_empty() {
        return Err(Error::new(
            ErrorKind::Invalid,
            "the columns that --faces names are empty",
        ));
    }
    refuse_totals(dice.iter().filter_map(|die| die.name))?;
    refuse_gaps(&dice)?;
    let mut scanner = Scanner::new(text);
    dice.iter().map(|die| die.entry(&mut scanner)).collect()
}

/// Removes the empty columns on the left, and counts them.
fn take_margin(rows: &mut [Row<'_>]) -> usize {
    let indent = |row: &Row<'_>| row.cells.iter().take_while(|cell| cell.is_empty()).count();
    let tabular = |row: &Row<'_>| row.form == Form::Separator;
    let margin = rows.iter().filter(|row| tabular(row)).map(indent).min();
    for row in rows.iter_mut().filter(|row| tabular(row)) {
        row.cells.drain(..margin.unwrap_or(0));
    }
    margin.unwrap_or(0)
}

fn by_rows<'a>(
    table: &Columns<'_, 'a>,
    names: Option<usize>,
    is_face: impl Fn(usize) -> bool,
) -> Vec<Written<'a>> {
    let die = |row: &Row<'a>| {
        let faces = row
            .cells
            .iter()
            .enumerate()
            .filter(|&(column, _)| is_face(column));
        let name = names.and_then(|column| row.cells.get(column).copied());
        Written::new(row.cells[0], name, faces.map(|(_, &cell)| cell))
    };
    table.rows.iter().map(die).collect()
}

fn under_header<'a>(table: &Columns<'_, 'a>, by: Option<By>) -> Result<Vec<Written<'a>>, Error> {
    let names = table.names(|_| true);
    let is_face = |column| Some(column) != names;
    let dice = by_rows(table, names, is_face);
    // Only names beside the rows, or headings such as `Face 1`, show that the rows are the dice.
    let has_names = names.is_some_and(|column| {
        table.holds_words(column) || is_among(table.heading(column), NAME_WORDS)
    }) && !are_named_as_faces(&dice);
    let has_faces = (0..table.header.len())
        .filter(|&column| is_face(column))
        .all(|column| is_numbered_face(table.heading(column)));
    if by.is_none() && !has_names && !has_faces && dice.iter().any(|die| die.cells.len() > 1) {
        return Err(table.header[0].ambiguous(match table.refuse_unlike(names) {
            Ok(()) => EITHER_WAY.to_owned(),
            Err(_) => format!("{EITHER_WAY}; for rows, {}", table.remedy(names)),
        }));
    }
    table.refuse_unlike(names)?;
    if !has_faces && dice.iter().all(Written::is_lone_number) {
        return Err(dice[0].cells[0].ambiguous(FACE_OR_COUNT));
    }
    Ok(dice)
}

fn are_named_as_faces(dice: &[Written<'_>]) -> bool {
    let is_face =
        |name: Cell<'_>| name.text.len() > 3 && !is_value(name.text) && is_numbered_face(name.text);
    dice.iter().all(|die| die.name.is_some_and(is_face))
}

/// Each row has a name if its first cell is of another kind than what follows.
fn without_header<'a>(table: &Columns<'_, 'a>, by: Option<By>) -> Result<Vec<Written<'a>>, Error> {
    let die = |row: &Row<'a>| {
        let is_named = match row.cells[..] {
            [first, ..] if row.form == Form::Colon || !is_value(first.text) => true,
            [first, second] if is_number(first.text) => is_die(second.text),
            [first, second, ..] => is_die(first.text) && is_number(second.text),
            _ => false,
        };
        let (name, faces) = row.cells.split_at(usize::from(is_named));
        Written::new(row.cells[0], name.first().copied(), faces.iter().copied())
    };
    let dice = table.rows.iter().map(die).collect_vec();
    if let Some(row) = table.rows.iter().find(|row| row.is_marked_header()) {
        return Err(row.cells[0].ambiguous(
            "this looks like a header, but dice stand above it; move it to the top, or end a name with a colon",
        ));
    }
    if let Some(column) =
        (1..table.rows[0].cells.len().min(100)).find(|&own| table.holds_words(own))
        && table.rows.len() > 1
    {
        let message = format!("this column holds no faces; {}", table.remedy(None));
        return Err(table.rows[0].cells[column].wrong(message));
    }
    refuse_doubtful_names(table.rows, &dice)?;
    if by.is_none() {
        refuse_counts(&dice)?;
        if are_named_as_faces(&dice) {
            return Err(table.rows[0].cells[0].ambiguous(EITHER_WAY));
        }
    }
    Ok(dice)
}

fn by_columns<'a>(
    table: &Columns<'_, 'a>,
    chosen: Option<Vec<usize>>,
) -> Result<Vec<Written<'a>>, Error> {
    // A first column may count the faces.
    let is_index = table.holds_words(0) || table.header.first().copied().is_some_and(is_corner);
    if is_index {
        refuse_totals(table.rows.iter().map(|row| row.cells[0]))?;
    }
    MAX_DICE.check(table.count() as f64)?;
    let mut columns = vec![Vec::new(); table.count()];
    for (index, row) in table.rows.iter().enumerate() {
        for (column, &cell) in columns.iter_mut().zip(&row.cells) {
            // A short row above left a gap.
            if column.len() < index {
                column.push(cell.slice(0..0));
            }
            column.push(cell);
        }
    }
    let all = || (usize::from(is_index && table.count() > 1)..table.count()).collect();
    let dice = chosen.unwrap_or_else(all).into_iter().filter_map(|column| {
        let name = table.header.get(column).copied();
        let cells = name.iter().chain(&columns[column]);
        let place = cells.copied().find(|cell| !cell.is_empty())?;
        Some(Written::new(place, name, columns[column].iter().copied()))
    });
    Ok(dice.collect())
}

/// Refuses `Player 1 d6` and `Player 1 - d6`.
fn refuse_number_before_roll(row: &Row<'_>) -> Result<(), Error> {
    if let (Form::Spaces, &[name, roll]) = (row.form, &row.cells[..])
        && !name.is_quoted
        && is_die(roll.text)
        && let Some((number, rest)) = roll.text.split_once(is_space)
        && is_number(number)
        && let Some(next) = rest
            .chars()
            .find(|&own| !is_space(own) && plain(own) != '-')
        && next.is_alphanumeric()
    {
        let message =
            "this number may be part of the name or of the roll; end the name with a colon";
        return Err(roll.ambiguous(message));
    }
    Ok(())
}

/// Refuses names that may have taken a face, or have lost a number to the faces.
fn refuse_doubtful_names<'a>(rows: &[Row<'a>], dice: &[Written<'a>]) -> Result<(), Error> {
    let unmarked = rows.iter().zip(dice).filter_map(|(row, die)| {
        let name = die
            .name
            .filter(|name| row.form != Form::Colon && !name.is_quoted)?;
        is_number(die.cells.first()?.text).then_some((name, row.form, die.cells.len()))
    });
    let unmarked = unmarked.collect_vec();
    // `NaN,2,3` above `1,2,3`
    let is_bare = |die: &&Written<'_>| {
        die.name.is_none() && die.cells.first().is_some_and(|cell| is_number(cell.text))
    };
    let bare = dice.iter().filter(is_bare);
    let width = bare.map(|die| die.cells.len()).all_equal_value().ok();
    if let Some((name, ..)) = unmarked.iter().find(|(.., own)| Some(own + 1) == width) {
        return Err(name.ambiguous(format!(
            "`{}` may be a name or a mistyped face; name every die, or end the name with a colon",
            shown(name.text)
        )));
    }
    // `Die 1 1 2 3` above `Die 2 3 3 3`
    let spaced = unmarked.iter().filter(|(_, form, _)| *form == Form::Spaces);
    if let Some((name, ..)) = spaced.duplicates_by(|(name, ..)| name.text).next() {
        return Err(name.ambiguous(
            "this name is used twice, so the number after it may be part of it; end each name with a colon",
        ));
    }
    // `Red 1, 2, 3` above `Blue 5, 2, 2`, but not `Die 1, …` above `Die 2, …`
    let stems = unmarked.iter().filter_map(|(name, ..)| {
        let (stem, number) = name.text.rsplit_once(' ')?;
        is_number(number).then_some(stem)
    });
    if stems.unique().count() == dice.len() {
        return Err(unmarked[0].0.ambiguous(
            "this number may be a face or part of the name; end the name with a colon",
        ));
    }
    Ok(())
}

/// Refuses `Dice Count: 2` beside lists of faces, and the `2 6` with which a contest's input starts.
fn refuse_counts(dice: &[Written<'_>]) -> Result<(), Error> {
    let (lone, others): (Vec<_>, Vec<_>) = dice.iter().partition(|die| die.is_lone_number());
    let is = |cell: &Cell<'_>, number: usize| cell.text.parse() == Ok(number);
    let is_roll = |cell: &Cell<'_>| is_die(cell.text) && !cell.text.starts_with(['[', '{']);
    let are_lists = others.iter().all(|die| !die.cells.iter().any(is_roll));
    let is_count = |die: &&&Written<'_>| {
        let mut words = die.name.iter().flat_map(|name| name.words());
        let says_so = words.any(|word| is_among(word.text, COUNT_WORDS));
        !others.is_empty() && (are_lists || is(&die.cells[0], others.len()) || says_so)
    };
    let gives_sizes = |first: &&Written<'_>| {
        matches!(&first.cells[..], [count, faces] if first.name.is_none()
            && is(count, dice.len() - 1)
            && dice[1..].iter().all(|die| die.cells.len() > 2 && is(faces, die.cells.len())))
    };
    let first = dice.first().filter(|_| dice.len() > 1).filter(gives_sizes);
    match first.or(lone.iter().find(is_count).copied()) {
        Some(die) => Err(die.cells[0].ambiguous(
            "this line may be the number of dice or of faces, or a die; remove it, or keep it with --by rows",
        )),
        None => Ok(()),
    }
}

fn refuse_totals<'a>(names: impl Iterator<Item = Cell<'a>>) -> Result<(), Error> {
    match names.skip(1).find(|name| is_among(name.text, TOTAL_WORDS)) {
        Some(name) => Err(name.ambiguous("this may sum up the others; remove it, or rename it")),
        None => Ok(()),
    }
}

/// Empty cells that only line a table up leave every die as many faces.
fn refuse_gaps(dice: &[Written<'_>]) -> Result<(), Error> {
    let filled = |die: &Written<'_>| die.cells.iter().filter(|cell| !cell.is_empty()).count();
    let mut cells = dice.iter().flat_map(|die| &die.cells);
    match cells.find(|cell| cell.is_empty()) {
        Some(gap) if dice.len() == 1 || !dice.iter().map(filled).all_equal() => {
            Err(gap.wrong("this cell is empty; write 0 for a blank face, or close the gap"))
        }
        _ => Ok(()),
    }
}
