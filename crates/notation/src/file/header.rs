//! Rule 3: the header and the titles above it. And what makes headings alike, for rule 5.

use super::{
    By, SAMPLE,
    rows::{Form, Row},
};
use crate::{
    Error,
    text::{Cell, is_die, is_number, is_value, lines},
};

/// What heads a column of names, even if they are numbers.
pub(super) const NAME_WORDS: &str = "die dice name";

/// What heads a column of faces, so that the rows must be the dice.
const FACE_WORDS: &str = "face faces side sides value values f s seite 면";

/// What else may stand before 1, 2, 3 in a header. No structure tells `Colour,1,2` from `Red,1,2`.
const CORNER_WORDS: &str = "names roll no nr number id label colour color würfel 주사위";

/// Removes the titles and the header, and gives the header's cells. There may be none.
pub(super) fn take<'a>(
    text: &str,
    rows: &mut Vec<Row<'a>>,
    by: Option<By>,
) -> Result<Vec<Cell<'a>>, Error> {
    let Some(index) = position(text, rows, by == Some(By::Columns)) else {
        rows.drain(..count_titles(text, rows)?);
        return Ok(Vec::new());
    };
    let header = rows.remove(index);
    rows.drain(..index);
    // A long table may repeat its header on each page.
    rows.retain(|row| !row.texts().eq(header.texts()));
    Ok(header.cells)
}

/// The header stands above the first die. It is marked as one, or is words as wide as the table.
fn position(text: &str, rows: &[Row<'_>], by_columns: bool) -> Option<usize> {
    let is_dice = |row: &Row<'_>| !is_note(row) && !is_marked_header(row);
    let top = rows.iter().position(is_dice).unwrap_or(rows.len());
    // With nothing but notes, the last of them shows the width.
    let below = &rows[top.min(rows.len().checked_sub(1)?)..];
    let width = below.iter().take(SAMPLE).map(|row| row.cells.len()).max()?;
    let is_wide = |row: &Row<'_>| match row.form {
        Form::Spaces => row.cells.len() == width && !stands_apart(text, row),
        _ => row.cells.len() >= width,
    };
    let is_words = |row: &Row<'_>| !row.texts().any(is_value) && (width > 1 || by_columns);
    // Dice in columns may be named `d4` and `d6`.
    let is_names = |row: &Row<'_>| row.texts().all(|own| is_die(own) || !is_value(own));
    let has_names =
        matches!(below, [first, second, ..] if is_names(first) && !second.texts().any(is_die));
    let first = |fits: &dyn Fn(&Row<'_>) -> bool| rows[..top].iter().position(fits);
    first(&|row| is_wide(row) && is_marked_header(row))
        .or_else(|| first(&|row| is_wide(row) && is_words(row)))
        .or_else(|| first(&is_marked_header))
        .or((by_columns && has_names).then_some(top))
}

/// How many rows are titles, where there is no header: words, perhaps with the odd number.
fn count_titles(text: &str, rows: &[Row<'_>]) -> Result<usize, Error> {
    let is_spaced = |row: &Row<'_>| row.form == Form::Spaces && !is_value(row.cells[0].text);
    let is_title = |row: &Row<'_>| {
        let mut values = row.texts().filter(|own| is_value(own));
        values.all(|own| is_spaced(row) && is_number(own)) && is_note(row)
    };
    let Some(count) = rows.iter().position(|row| !is_title(row)) else {
        return Ok(rows
            .iter()
            .take_while(|row| !row.texts().any(is_value))
            .count());
    };
    // `Playtest 3` right above `Red 1 2 3`
    if let Some(title) = rows[..count].last()
        && title.texts().last().is_some_and(is_value)
        && is_spaced(&rows[count])
        && !stands_apart(text, title)
    {
        return Err(title.cells[0].ambiguous(
            "this line may be a title or a die; put a blank line under a title, or a colon after a name",
        ));
    }
    Ok(count)
}

/// Whether a blank line or a remark follows a row.
fn stands_apart(text: &str, row: &Row<'_>) -> bool {
    let rest = &text[row.cells[0].start..];
    lines(rest)
        .nth(1)
        .is_none_or(|next| rest[next].trim().is_empty())
}

/// Whether a row may stand above a header, as `Version,2` may: it has one number at most, or is
/// mostly words.
fn is_note(row: &Row<'_>) -> bool {
    let values = || row.cells.iter().filter(|cell| is_value(cell.text));
    let is_faces =
        |cell: &Cell<'_>| is_die(cell.text) || cell.text.starts_with('#') || cell.parts().len() > 2;
    let count = values().count();
    let is_sentence = row.form == Form::Spaces && 2 * count < row.cells.len();
    (count < 2 || is_sentence) && !values().any(is_faces)
}

/// Whether a row's first cell says that it is a header, even if numbers follow.
pub(super) fn is_marked_header(row: &Row<'_>) -> bool {
    let counts_from = |first: usize| {
        (row.texts().skip(1).zip(first..)).all(|(text, count)| text.parse() == Ok(count))
    };
    let is_numbered = row.cells.len() > 2 && (counts_from(1) || counts_from(0));
    let first = row.cells[0].text;
    (row.form != Form::Colon && is_numbered && is_corner(first))
        || (row.form == Form::Separator && is_among(first, NAME_WORDS))
}

/// Whether a heading stands over names or a count, as `Die name`, `No.` and an empty one do.
pub(super) fn is_corner(heading: &str) -> bool {
    let lists = [NAME_WORDS, FACE_WORDS, CORNER_WORDS];
    let is_known = |word: &str| word.len() != 1 && lists.iter().any(|own| is_among(word, own));
    let words = heading.split(|letter: char| !letter.is_alphanumeric());
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    (words.peek().is_some() || matches!(heading, "" | "#")) && words.all(is_known)
}

/// Whether a text is one of some words, in any case, and in bold or not.
pub(super) fn is_among(text: &str, words: &str) -> bool {
    let text = text.trim_matches('*').to_lowercase();
    words.split(' ').any(|word| word == text)
}

/// Whether a text is such as `Face 1`, `Side B` or `3`.
pub(super) fn is_numbered_face(text: &str) -> bool {
    let (stem, _) = stem(text);
    stem == "#" || (stem.strip_suffix(['#', '@'])).is_some_and(|word| is_among(word, FACE_WORDS))
}

/// The first heading that is unlike those before it. Like ones differ only in a number or a letter
/// that counts, in any order: `Face 1` and `Face 2`, `A` and `B`, `1st` and `2nd`.
pub(super) fn odd_one(headings: &[&str]) -> Option<usize> {
    let stems: Vec<_> = headings.iter().map(|heading| stem(heading)).collect();
    let least = stems.iter().filter_map(|(_, count)| *count).min();
    let mut is_free = vec![true; stems.len()];
    let mut takes_place = |count| {
        is_free
            .get_mut(count - least.unwrap_or(0))
            .is_some_and(std::mem::take)
    };
    let odd = stems
        .iter()
        .position(|(own, count)| *own != stems[0].0 || !count.is_none_or(&mut takes_place));
    odd.map(|index| index.max(1))
}

/// A heading with `#` in place of its number, or `@` in place of a lone last letter, and that count.
pub(super) fn stem(heading: &str) -> (String, Option<usize>) {
    let heading = heading.trim_matches('*').to_lowercase();
    if let Some(start) = heading.find(|letter: char| letter.is_ascii_digit()) {
        let rest = heading[start..].trim_start_matches(|letter: char| letter.is_ascii_digit());
        let count = heading[start..heading.len() - rest.len()].parse().ok();
        // What clings to the number is an ending, as in `2nd` or `2.0`.
        let rest = rest.trim_start_matches(|letter: char| letter != ' ' && letter != '_');
        let before = heading[..start].trim_end_matches([' ', '_', '#', '-', '\n', '\r']);
        return (format!("{before}#{rest}"), count);
    }
    let (before, last) = heading
        .rsplit_once([' ', '_', '-'])
        .unwrap_or(("", &heading));
    match last.parse::<char>() {
        Ok(letter) => (format!("{before}@"), Some(letter as usize)),
        Err(_) => (heading, None),
    }
}
