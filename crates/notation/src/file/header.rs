//! Finds a table's header, and passes over the titles above its dice.

use itertools::Itertools;

use super::{
    By,
    rows::{Form, Row},
};
use crate::{
    Error,
    text::{
        Cell,
        looks::{is_die, is_number, is_value},
    },
};

/// What heads a column of names, even if they are numbers.
pub(super) const NAME_WORDS: &str = "die dice name";

/// What heads a column of faces, so that the rows must be the dice.
pub(super) const FACE_WORDS: &str = "face faces side sides value values f s seite 면";

/// What else may stand before 1, 2, 3 in a header. No structure tells `Colour,1,2` from `Red,1,2`.
const CORNER_WORDS: &str = "names roll no nr number id label colour color würfel 주사위";

/// Removes the titles and the header, and gives the header's cells.
pub(super) fn take<'a>(rows: &mut Vec<Row<'a>>, by: Option<By>) -> Result<Vec<Cell<'a>>, Error> {
    let first_die = rows
        .iter()
        .position(|row| !row.is_note() && !row.is_marked_header());
    let top = &rows[..first_die.unwrap_or(rows.len())];
    let width = rows.iter().skip(top.len()).take(100).map(Row::width).max();
    let width = width.or(rows.last().map(Row::width)).unwrap_or(0);
    let is_wide = |row: &Row<'_>| match row.form {
        Form::Spaces => row.width() == width && !row.stands_apart,
        _ => row.width() >= width,
    };
    let is_plain_header = |row: &Row<'_>| {
        row.values().next().is_none() && is_wide(row) && (width > 1 || by == Some(By::Columns))
    };
    let candidates = top.iter().enumerate();
    let header = candidates
        .filter(|(_, row)| row.is_marked_header() || is_plain_header(row))
        .min_by_key(|(_, row)| (!is_wide(row), !row.is_marked_header()));
    let Some((index, _)) = header else {
        rows.drain(..titles(rows)?);
        // Dice in columns may be named `d4` and `d6`.
        let is_named = matches!(&rows[..], [names, faces, ..] if by == Some(By::Columns)
            && names.values().all(|cell| is_die(cell.text))
            && !faces.values().any(|cell| is_die(cell.text)));
        return Ok(if is_named {
            rows.remove(0).cells
        } else {
            Vec::new()
        });
    };
    let header = rows
        .drain(..=index)
        .next_back()
        .map(|row| row.cells)
        .unwrap_or_default();
    // A long table may repeat its header on each page.
    let texts = |cells: &[Cell<'a>]| cells.iter().map(|cell| cell.text).collect_vec();
    rows.retain(|row| row.cells[0].text != header[0].text || texts(&row.cells) != texts(&header));
    Ok(header)
}

/// How many rows are titles, where there is no header.
fn titles(rows: &[Row<'_>]) -> Result<usize, Error> {
    let is_title = |row: &Row<'_>| {
        row.values().next().is_none() || (row.form == Form::Spaces && row.is_prose())
    };
    let count = rows.iter().take_while(|row| is_title(row)).count();
    let last = rows[..count].last().filter(|row| !row.stands_apart);
    let is_like_next = |title: &&Row<'_>| {
        title.cells.last().is_some_and(|cell| is_value(cell.text))
            && rows[count].form == Form::Spaces
            && !is_value(rows[count].cells[0].text)
    };
    if count == rows.len() {
        return Ok(rows
            .iter()
            .take_while(|row| row.values().next().is_none())
            .count());
    }
    match last.filter(is_like_next) {
        Some(title) => Err(title.cells[0].ambiguous(
            "this line may be a title or a die; put a blank line under a title, or a colon after a name",
        )),
        None => Ok(count),
    }
}

impl<'a> Row<'a> {
    fn width(&self) -> usize {
        self.cells.len()
    }

    fn values(&self) -> impl Iterator<Item = Cell<'a>> {
        self.cells
            .iter()
            .copied()
            .filter(|cell| is_value(cell.text))
    }

    /// Whether it may stand above a header: `Version,2` or `Exported,2024-01-05`.
    fn is_note(&self) -> bool {
        match self.values().at_most_one() {
            Ok(Some(value)) => {
                !is_die(value.text)
                    && !value.text.starts_with('#')
                    && value.words().nth(2).is_none()
            }
            Ok(None) => true,
            Err(_) => self.form == Form::Spaces && self.is_prose(),
        }
    }

    /// Whether it is words with the odd number among them, as `Playtest 3` is.
    fn is_prose(&self) -> bool {
        let words = self.cells.iter().flat_map(|cell| cell.words());
        let (values, others): (Vec<_>, Vec<_>) = words.partition(|word| is_value(word.text));
        let ends_in_number = matches!(self.cells[..], [_, last] if is_number(last.text));
        let is_among_words = !self.cells.last().is_some_and(|cell| is_value(cell.text));
        !is_value(self.cells[0].text)
            && !values.iter().any(|word| is_die(word.text))
            && (ends_in_number || (is_among_words && others.len() > values.len()))
    }

    /// Whether its first cell says that it is a header, even if numbers follow.
    pub(super) fn is_marked_header(&self) -> bool {
        let [first, ref others @ ..] = self.cells[..] else {
            return false;
        };
        let is_numbered = others.len() > 1 && counts_up(others.iter().copied());
        self.form != Form::Colon
            && ((is_numbered && is_corner(first))
                || (self.form == Form::Separator && is_among(first.text, NAME_WORDS)))
    }
}

/// Whether a heading stands over names or a count, as `Die name`, `No.` and an empty one do.
pub(super) fn is_corner(cell: Cell<'_>) -> bool {
    let lists = [NAME_WORDS, FACE_WORDS, CORNER_WORDS];
    let is_known = |word: &str| word.len() != 1 && lists.iter().any(|own| is_among(word, own));
    let words = cell.text.split(|letter: char| !letter.is_alphanumeric());
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    (words.peek().is_some() || matches!(cell.text, "" | "#")) && words.all(is_known)
}

/// Whether a text is one of some words, in any case, and in bold or not.
pub(super) fn is_among(text: &str, words: &str) -> bool {
    let text = text.trim_matches('*').to_lowercase();
    words.split(' ').any(|word| word == text)
}

/// Whether these are the numbers from 1, or from 0.
fn counts_up<'a>(cells: impl Iterator<Item = Cell<'a>> + Clone) -> bool {
    [0, 1].into_iter().any(|first| {
        let mut counted = cells.clone().zip(first..);
        counted.all(|(cell, count): (_, usize)| cell.text.parse() == Ok(count))
    })
}
