//! Turns a table's rows, or its columns, into named dice.

use itertools::Itertools;

use super::{
    By,
    cells::{Cell, Row},
    doubts::{
        refuse_doubtful_names, refuse_doubtful_rows, refuse_numbers_of_faces, refuse_other_columns,
    },
    header::{take_header, unmarked_name_column},
    looks::{counts_up, is_die, is_face, is_value},
    row::{Parts, words},
};
use crate::{Error, ErrorKind, limits::MAX_DICE, list::Entry, scanner::Scanner};

pub(super) fn read(
    text: &str,
    mut rows: Vec<Row<'_>>,
    by: Option<By>,
) -> Result<Vec<Entry>, Error> {
    let is_empty = |cell: &&Cell<'_>| cell.text.is_empty();
    let margins = rows
        .iter()
        .filter(|row| row.cells.len() > 1)
        .map(|row| row.cells.iter().take_while(is_empty).count());
    let margin = margins.min().unwrap_or(0);
    for row in rows.iter_mut().filter(|row| row.cells.len() > 1) {
        row.cells.drain(..margin);
    }
    let mut scanner = Scanner::new(text);
    let dice = match by {
        Some(By::Columns) => by_rows(&mut scanner, transposed(rows)?, true)?,
        _ => by_rows(&mut scanner, rows, by.is_some())?,
    };
    if dice.is_empty() {
        let message =
            "the file holds no dice; write one on each line, as in `Red, 1, 2, 3` or `Red: d6`";
        return Err(Error::new(ErrorKind::Invalid, message));
    }
    dice.iter()
        .map(|parts| Ok((parts.name.and_then(Cell::to_name), parts.die(&mut scanner)?)))
        .collect()
}

/// Finds each die's name and cells. `is_told` says that the user has ruled out the other direction.
fn by_rows<'a>(
    scanner: &mut Scanner<'_>,
    mut rows: Vec<Row<'a>>,
    is_told: bool,
) -> Result<Vec<Parts<'a>>, Error> {
    let (header, mut name_column) = take_header(scanner, &mut rows, is_told)?;
    if let Some(header) = &header {
        let texts = |cells: &[Cell<'a>]| cells.iter().map(|cell| cell.text).collect_vec();
        let repeat = texts(header);
        rows.retain(|row| row.cells[0].text != repeat[0] || texts(&row.cells) != repeat);
        if name_column.is_none() {
            name_column = unmarked_name_column(header, &rows, is_told)?;
        }
        refuse_other_columns(header, name_column.unwrap_or(0))?;
    }
    let mut dice = match name_column {
        Some(column) => rows.into_iter().map(|row| named_at(row, column)).collect(),
        None => rows.into_iter().map(Row::into_parts).collect_vec(),
    };
    if name_column.is_none() {
        part_names_from_faces(&mut dice)?;
        refuse_doubtful_names(&dice, is_told)?;
    }
    refuse_numbers_of_faces(&header.unwrap_or_default(), &dice)?;
    refuse_doubtful_rows(&dice, is_told)?;
    Ok(dice)
}

fn named_at(row: Row<'_>, column: usize) -> Parts<'_> {
    let first = row.cells[0];
    let is_numbered =
        row.cells.len() == 1 && words(first).next().is_some_and(|word| is_face(word.text));
    let mut values = match row.cells.len() {
        1 if !is_numbered || is_die(first.text) => return row.into_parts(),
        1 => row.headings(),
        _ => row.cells,
    };
    let name = (column < values.len()).then(|| values.remove(column));
    let name = name.map(|name| name.slice(0..name.text.trim_end_matches(':').len()));
    Parts {
        name,
        is_marked: true,
        values,
    }
}

/// In `Red 1, 2, 3` the first cell ends in a face, but in `Red 1, …` above `Red 2, …` the number
/// is part of the name.
fn part_names_from_faces<'a>(dice: &mut [Parts<'a>]) -> Result<(), Error> {
    let split = |parts: &Parts<'a>| {
        let name = parts
            .name
            .filter(|name| !parts.is_marked && !name.is_quoted())?;
        let face = words(name)
            .skip(1)
            .last()
            .filter(|word| is_face(word.text))?;
        let has_faces = parts.values.first().is_some_and(|cell| is_face(cell.text));
        has_faces.then(|| (name.slice(0..face.start() - name.start()), face))
    };
    let Some(splits) = dice.iter().map(split).collect::<Option<Vec<_>>>() else {
        return Ok(());
    };
    if splits.is_empty() || !splits.iter().map(|(name, _)| name.text).all_unique() {
        return Ok(());
    }
    if counts_up(splits.iter().map(|(_, face)| face.text)) {
        return Err(splits[0].1.ambiguous(
            "this number may be a face or part of the name; end the name with a colon",
        ));
    }
    for (parts, (name, face)) in dice.iter_mut().zip(splits) {
        parts.name = Some(name);
        parts.values.insert(0, face);
    }
    Ok(())
}

/// Makes rows of the columns, leaving out the titles above them.
fn transposed(rows: Vec<Row<'_>>) -> Result<Vec<Row<'_>>, Error> {
    let has_separators = rows.iter().any(|row| row.cells.len() > 1);
    let mut rows = rows
        .iter()
        .map(|row| {
            if has_separators {
                row.cells.clone()
            } else {
                row.headings()
            }
        })
        .collect_vec();
    let has_values = |row: &Vec<Cell<'_>>| {
        row.len() > usize::from(has_separators)
            && row
                .iter()
                .all(|cell| is_value(cell.text) || cell.text.is_empty())
            || row.iter().skip(1).any(|cell| is_value(cell.text)) && has_separators
    };
    let first_values = rows.iter().position(has_values).unwrap_or(0);
    let width = rows[first_values..].iter().map(Vec::len).max().unwrap_or(0);
    MAX_DICE.check(width as f64)?;
    let has_names = first_values > 0 && rows[first_values - 1].len() >= width;
    rows.drain(..first_values - usize::from(has_names));

    let mut columns: Vec<Row<'_>> = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        columns.resize_with(columns.len().max(row.len()), || Row {
            cells: Vec::new(),
            stands_apart: false,
        });
        for (column, &cell) in columns.iter_mut().zip(row) {
            // A short row left a gap in this column.
            if column.cells.len() < index && !cell.text.is_empty() {
                column.cells.push(cell.slice(0..0));
            }
            column.cells.push(cell);
        }
    }
    for column in &mut columns {
        while column.cells.pop_if(|cell| cell.text.is_empty()).is_some() {}
    }
    columns.retain(|column| !column.cells.is_empty());
    Ok(columns)
}
