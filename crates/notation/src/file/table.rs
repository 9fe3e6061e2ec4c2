//! Decides what a table's rows are: titles, a header, or dice. What could be two things is refused.

use itertools::Itertools;

use super::{
    By,
    cells::{Cell, Row},
    looks::{is_die, is_face, is_value},
    row::{Parts, words},
};
use crate::{Error, ErrorKind, error::shown, limits::MAX_DICE, list::Entry, scanner::Scanner};

const NAME_HEADINGS: [&str; 3] = ["die", "dice", "name"];
const FACE_HEADINGS: [&str; 7] = ["face", "side", "value", "f", "s", "seite", "면"];
const SUMMARIES: [&str; 6] = ["total", "totals", "sum", "summe", "mean", "average"];
const EITHER_WAY: &str =
    "the dice may be this table's rows or its columns; say which with --by rows or --by columns";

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
    refuse_doubtful_rows(&dice, is_told)?;
    Ok(dice)
}

/// Removes the titles and the header. Gives the header, and its column of names if it says so.
fn take_header<'a>(
    scanner: &mut Scanner<'_>,
    rows: &mut Vec<Row<'a>>,
    is_told: bool,
) -> Result<(Option<Vec<Cell<'a>>>, Option<usize>), Error> {
    let Some((index, column)) = rows
        .iter()
        .enumerate()
        .find_map(|(index, row)| Some((index, name_heading(row, index)?)))
    else {
        // The last row of words is a header if it is as wide as the table, and else a title.
        let last = rows.drain(..preamble(rows)?).next_back();
        let is_spaced = rows.first().is_some_and(|row| row.cells.len() == 1);
        let header = last.filter(|row| row.cells.len() > 1 || (is_spaced && !row.stands_apart));
        let header = header.map(|row| row.headings());
        let width = rows.iter().take(100).map(|row| row.headings().len()).max();
        return Ok((
            header.filter(|header| {
                header.len() > 1
                    && (Some(header.len()) == width || !is_spaced && Some(header.len()) > width)
            }),
            None,
        ));
    };
    let mut above = rows.drain(..=index).collect_vec();
    let header = above.pop().map(|row| row.headings()).unwrap_or_default();
    for row in above {
        let is_wordy = row.is_wordy();
        let parts = row.into_parts();
        let is_note = is_wordy || matches!(parts.values[..], [cell] if is_face(cell.text));
        if !is_note && parts.die(scanner).is_ok() {
            return Err(header[column].ambiguous(
                "this looks like a header, but dice stand above it; move it to the top, or end a name with a colon",
            ));
        }
    }
    if let [title] = header[..] {
        // A lone `Dice` is a title, unless the numbers under it could be names.
        let firsts = rows
            .iter()
            .map(|row| row.headings())
            .filter(|cells| cells.len() > 1)
            .map(|cells| cells[0].text)
            .collect_vec();
        if !is_told && !firsts.is_empty() && counts_up(firsts.into_iter()) {
            return Err(title.ambiguous("the first column may hold names or faces; use --by rows for faces, or head the other columns too"));
        }
        return Ok((None, None));
    }
    if let Some(row) = rows
        .iter()
        .find(|row| row.cells.len() == 1 && name_heading(row, 1).is_some())
    {
        return Err(row.cells[0].ambiguous(
            "this may be a header or a die; end a name with a colon, as in `Die 1: 1 2 3`",
        ));
    }
    Ok((Some(header), Some(column)))
}

/// The column that a header row gives to names.
fn name_heading(row: &Row<'_>, index: usize) -> Option<usize> {
    let is_heading = |cell: &Cell<'_>| is_among(cell.text, &NAME_HEADINGS);
    let [first, ref others @ ..] = row.cells[..] else {
        return None;
    };
    if others.is_empty() {
        // Among mere words, `Die 1 [1,2]` is a die and `Dice for Monday` a title.
        let mut words = words(first);
        let is_header = is_heading(&words.next()?) && {
            let rest = words.map(|word| word.text).collect_vec();
            counts_up(rest.iter().copied()) && rest.len() != 1
                || rest
                    .iter()
                    .all(|word| is_face(word) || is_face_heading(word))
                    && rest.first().is_some_and(|word| !is_face(word))
        };
        return is_header.then_some(0);
    }
    let is_corner = index == 0 && (first.text.is_empty() || is_among(first.text, &FACE_HEADINGS));
    if is_heading(&first) || (is_corner && counts_up(others.iter().map(|cell| cell.text))) {
        return Some(0);
    }
    row.cells
        .iter()
        .position(is_heading)
        .filter(|_| !row.has_values())
}

/// For a header in other words: whether the numbers in the first column are names.
fn unmarked_name_column(
    header: &[Cell<'_>],
    rows: &[Row<'_>],
    is_told: bool,
) -> Result<Option<usize>, Error> {
    let others = header.iter().positions(|cell| !is_face_heading(cell.text));
    if let Ok(column @ 1..) = others.exactly_one()
        && rows.iter().all(|row| {
            row.cells
                .get(column)
                .is_some_and(|cell| !is_value(cell.text))
                && is_face(row.cells[0].text)
        })
    {
        return Ok(Some(column));
    }
    let is_bare = |row: &Row<'_>| {
        row.headings()
            .iter()
            .take(2)
            .all(|cell| is_value(cell.text) && !is_die(cell.text))
    };
    if !rows.iter().all(is_bare) || header.iter().all(|cell| is_face_heading(cell.text)) {
        return Ok(None);
    }
    let stems = header[1..].iter().map(|cell| stem(cell.text));
    let others_are_faces = header[1..].iter().all(|cell| is_face_heading(cell.text));
    let first_stands_out = header.len() > 2
        && stems.clone().all_equal()
        && stem(header[0].text) != stem(header[1].text);
    if others_are_faces || (first_stands_out && is_told) {
        Ok(Some(0))
    } else if is_told {
        Ok(None)
    } else {
        Err(header[0].ambiguous(EITHER_WAY))
    }
}

/// Refuses a column such as `Total` beside `Face 1` and `Face 2`.
fn refuse_other_columns(header: &[Cell<'_>], name_column: usize) -> Result<(), Error> {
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

/// How many rows of words stand above the dice. `Playtest 3` is among them, unless the dice right
/// under it are written like it.
fn preamble(rows: &[Row<'_>]) -> Result<usize, Error> {
    let Some(length) = rows.iter().position(|row| !row.is_wordy()) else {
        return Ok(rows.iter().position(Row::has_values).unwrap_or(rows.len()));
    };
    if let [.., title, first] = &rows[..=length]
        && title.has_values()
        && !title.stands_apart
        && let [line] = first.cells[..]
        && let Parts {
            name: Some(_),
            is_marked: false,
            ..
        } = Parts::of_line(line)
    {
        return Err(title.cells[0].ambiguous("this line may be a title or a die; put a blank line under a title, or a colon after a name"));
    }
    Ok(length)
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

fn refuse_doubtful_names(dice: &[Parts<'_>], is_told: bool) -> Result<(), Error> {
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
        && let (None, [count]) = (first.name, &first.values[..])
        && count.text.parse() == Ok(others.len())
        && others.iter().any(|parts| parts.width() > 1)
        && !is_told
    {
        return Err(count.ambiguous("this may be the number of dice or a die of one face; remove it, or use --by rows to keep it"));
    }
    Ok(())
}

fn refuse_doubtful_rows(dice: &[Parts<'_>], is_told: bool) -> Result<(), Error> {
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

fn is_among(text: &str, words: &[&str]) -> bool {
    let text = text.trim_matches(['*', '\0']);
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// A heading without its number.
fn stem(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_ascii_digit() || " _#.-".contains(letter))
}

fn is_face_heading(text: &str) -> bool {
    let stem = stem(text);
    is_among(stem, &FACE_HEADINGS) || is_among(stem, &["faces", "sides", "values", "notation"])
}

/// Whether these are the numbers from 1, or from 0.
fn counts_up<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    [0, 1].into_iter().any(|first| {
        texts
            .clone()
            .zip(first..)
            .all(|(text, count): (_, usize)| text.parse() == Ok(count))
    })
}
