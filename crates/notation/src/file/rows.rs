//! Rule 1: a file is split into rows of cells. The `csv` crate splits what a spreadsheet wrote, and
//! lines that were typed by hand are split here.

use itertools::Itertools;

use super::faces;
use crate::{
    Error,
    limits::MAX_DICE,
    scanner::{is_space, plain},
    text::{self, Cell, SEPARATORS, is_die, is_number, is_padding, is_value},
};

/// The cells of a line, without quotes and without the empty ones at its end. There is at least one.
pub(super) struct Row<'a> {
    pub(super) cells: Vec<Cell<'a>>,
    pub(super) form: Form,
}

/// What sets a row's first cell apart, and so how sure it is to be a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Colon,
    Separator,
    Spaces,
}

impl<'a> Row<'a> {
    pub(super) fn texts(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().map(|cell| cell.text)
    }
}

pub(super) fn read(text: &str, declared: Option<char>) -> Result<Vec<Row<'_>>, Error> {
    let lines = || text::lines(text).map(|line| Cell::new(text, line));
    let lines_with = |&own: &char| lines().filter(|line| line.has(own)).count();
    let commonest = || SEPARATORS.into_iter().rev().max_by_key(lines_with);
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(declared.or_else(commonest).unwrap_or(',') as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut record, mut rows, mut end) = (csv::ByteRecord::new(), Vec::new(), 0);
    // Bytes in memory, in records of any length, leave the reader nothing to fail on.
    while reader.read_byte_record(&mut record).unwrap_or(false) {
        let start = text.len() - text[end..].trim_start_matches(['\r', '\n']).len();
        end = usize::try_from(reader.position().byte()).unwrap_or(text.len());
        let line = Cell::new(text, start..end).trim_end(is_padding);
        let (mut cells, form) = split(line.unquoted(), locate(&record, text, start))?;
        for (cell, number) in cells.iter_mut().zip(1..) {
            *cell = cell.unquoted();
            cell.number = number;
        }
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if !cells.is_empty() {
            rows.push(Row { cells, form });
        }
        MAX_DICE.check(rows.len() as f64)?;
    }
    Ok(rows)
}

/// Finds a record's cells in the text, so that errors can point at them. There are none if the line
/// is no CSV, as `"Big Red" 1 2` and `Red, [1, 2]` are not.
fn locate<'a>(record: &csv::ByteRecord, text: &'a str, mut at: usize) -> Option<Vec<Cell<'a>>> {
    let mut cells = Vec::with_capacity(record.len());
    for field in record {
        let count = |marks: &[u8]| field.iter().filter(|byte| marks.contains(byte)).count();
        let has_quotes = text.get(at..)?.starts_with('"');
        let end = at + field.len() + if has_quotes { count(b"\"") + 2 } else { 0 };
        text.get(at..end)?;
        // In `1,<tab>2` the tab only lines the cells up.
        let cell = Cell::new(text, at..end).trim_end(|letter| letter == ',');
        let is_quoted = cell.unquoted().start > cell.start;
        let is_open =
            cell.text.starts_with('"') || (count(b"[{(") > count(b"]})") && has_die(cell));
        if is_open && !is_quoted {
            return None;
        }
        cells.push(cell);
        at = end + 1;
    }
    Some(cells)
}

fn has_die(cell: Cell<'_>) -> bool {
    cell.text.split([' ', '\t', ':', '=', ';']).any(is_die)
}

/// Splits a line after a name's colon, or else as `csv` did, or at its own separator, or at spaces.
fn split<'a>(line: Cell<'a>, csv: Option<Vec<Cell<'a>>>) -> Result<(Vec<Cell<'a>>, Form), Error> {
    if let Some((name, rest)) = label(line) {
        return Ok(([vec![name], faces::split(rest)].concat(), Form::Colon));
    }
    // `Grün;1;2;3,0` among lines that commas part
    let has_own_separator = |first: Cell<'_>| {
        first.separator().is_some() && first.parts()[1..].iter().any(|part| is_value(part.text))
    };
    let is_filled = |cell: &Cell<'_>| !cell.unquoted().is_empty();
    match csv.filter(|cells| !has_own_separator(cells[0])) {
        Some(cells) if cells[1..].iter().any(is_filled) => Ok((cells, Form::Separator)),
        // A spreadsheet's title, such as `Saved May 4 2024,,,`
        Some(cells) if cells.len() > 2 => Ok((cells, Form::Spaces)),
        _ if line.separator().is_some() => Ok((line.parts(), Form::Separator)),
        _ => at_spaces(line),
    }
}

/// Splits `Red: values` or `Red = values`.
fn label(line: Cell<'_>) -> Option<(Cell<'_>, Cell<'_>)> {
    let first_cell = line
        .outside()
        .take_while(|own| !SEPARATORS.contains(&own.1));
    let marks = first_cell.filter(|&(_, own)| matches!(plain(own), ':' | '='));
    marks.take(4).find_map(|(at, mark)| {
        let name = line.slice(0..at);
        let rest = line.text[at + mark.len_utf8()..].trim_start_matches(is_padding);
        let rest = line.between(line.end() - rest.len(), line.end());
        // `d20 = 20` and `3d6 >= 5` are comparisons.
        let compares = mark == '=' && has_die(name) && !rest.text.starts_with('[');
        (is_value(rest.unquoted().text) && !compares && !name.is_empty()).then_some((name, rest))
    })
}

/// The words before the first value are the name.
fn at_spaces<'a>(line: Cell<'a>) -> Result<(Vec<Cell<'a>>, Form), Error> {
    let words = line.words();
    // In `d4 1 2 3 4` the name is a value too.
    if words.len() > 2 && words[1..].iter().all(|word| is_number(word.text)) {
        return Ok((words, Form::Spaces));
    }
    // In `Die  Face 1  Face 2` single spaces part nothing.
    let join = |left: Cell<'a>, right: Cell<'a>| match right.start - left.end() {
        1 => Ok(line.between(left.start, right.end())),
        _ => Err((left, right)),
    };
    let headings = words.iter().copied().coalesce(join).collect_vec();
    if headings.len() > 2 && !headings.iter().any(|cell| is_value(cell.text)) {
        return Ok((headings, Form::Separator));
    }
    let Some(first) = words.iter().position(|word| is_value(word.text)) else {
        return Ok((words, Form::Spaces));
    };
    let may_end_name = first > 0 && is_number(words[first].text);
    let next = words[first + 1..].iter().find(|word| word.text != "-");
    let start = match next.filter(|next| may_end_name && is_die(next.text)) {
        // `Die 1 [1, 2, 3]`
        Some(list) if list.text.starts_with('[') => list.start,
        // `Player 1 d6`, but not `Ogre 12 (2d6 + 5)`
        Some(roll) if roll.text.starts_with(char::is_alphanumeric) => {
            let message =
                "this number may be part of the name or of the die; end the name with a colon";
            return Err(words[first].ambiguous(message));
        }
        _ => words[first].start,
    };
    let name = line.between(line.start, start);
    let name = name.trim_end(|letter| faces::is_dash(letter) || is_space(letter));
    let mut cells = faces::split(line.between(start, line.end()));
    if !name.is_empty() {
        cells.insert(0, name);
    }
    Ok((cells, Form::Spaces))
}
