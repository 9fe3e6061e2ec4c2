//! Finds a table's titles, its header and its column of names.

use itertools::Itertools;

use super::{
    cells::{Cell, Row},
    doubts::EITHER_WAY,
    looks::{counts_up, is_among, is_corner, is_die, is_face, is_face_heading, is_value, stem},
    row::{Parts, words},
};
use crate::{Error, scanner::Scanner};

const NAME_HEADINGS: [&str; 3] = ["die", "dice", "name"];

/// Removes the titles and the header. Gives the header, and its column of names if it says so.
pub(super) fn take_header<'a>(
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
    let has_corner = || index == 0 && first.text.is_empty() || is_corner(first.text);
    if is_heading(&first) || (counts_up(others.iter().map(|cell| cell.text)) && has_corner()) {
        return Some(0);
    }
    row.cells
        .iter()
        .position(is_heading)
        .filter(|_| !row.has_values())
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

/// For a header in other words: whether the numbers in the first column are names.
pub(super) fn unmarked_name_column(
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
