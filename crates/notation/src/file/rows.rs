//! Splits a file into rows of cells. The `csv` crate splits what a spreadsheet wrote. A line that
//! it leaves whole was typed by hand, and is split here.

use itertools::Itertools;

use super::faces;
use crate::{
    Error,
    limits::MAX_DICE,
    scanner::{is_space, plain},
    text::{
        self, Cell, SEPARATORS, is_padding,
        looks::{is_die, is_number, is_value},
    },
};

/// The cells of a line, without the empty ones at its end. There is at least one.
pub(super) struct Row<'a> {
    pub(super) cells: Vec<Cell<'a>>,
    pub(super) form: Form,
    /// Whether a blank line or a remark follows.
    pub(super) stands_apart: bool,
}

/// What sets a row's first cell apart, and so how sure it is to be a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Colon,
    Separator,
    Spaces,
}

/// The text with spaces in place of all that is passed over, so that places stay the same, and the
/// separator that it declares or else has on the most lines.
pub(super) fn cleaned(original: &str) -> (String, char) {
    const CANDIDATES: [char; 4] = ['|', '\t', ';', ','];
    let mut text = original.to_owned();
    let mut blank = |part| text::blank(&mut text, part);
    let (mut declared, mut counts) = (None, [0; 4]);
    for span in text::lines(original) {
        let content = text::before_remark(&original[span.clone()]);
        let own = text::declared_separator(content);
        declared = declared.or(own);
        // A lone quote or comma belongs to a cell or a list of several lines.
        if own.is_some() || (text::is_blank(content) && !matches!(content.trim(), "\"" | ",")) {
            blank(span);
            continue;
        }
        let line = Cell::new(original, span.start..span.start + content.len());
        blank(span.start + content.len()..span.end);
        if let Some(bullet) = text::bullet(original, line.span()) {
            blank(bullet);
        }
        if line.text.starts_with('|') && line.text.ends_with('|') {
            blank(line.start..line.start + 1);
            blank(line.end() - 1..line.end());
        }
        for (count, candidate) in counts.iter_mut().zip(CANDIDATES) {
            *count += usize::from(line.has(candidate));
        }
    }
    let ranked = CANDIDATES.into_iter().zip(counts).rev();
    let commonest = ranked.max_by_key(|&(_, count)| count);
    let commonest = commonest.filter(|&(_, count)| count > 0);
    let separator = declared.or(commonest.map(|(own, _)| own)).unwrap_or(',');
    (text, separator)
}

pub(super) fn read(text: &str, separator: char) -> Result<Vec<Row<'_>>, Error> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut record, mut rows, mut end) = (csv::ByteRecord::new(), Vec::new(), 0);
    // Bytes in memory, in records of any length, leave the reader nothing to fail on.
    while reader.read_byte_record(&mut record).unwrap_or(false) {
        let start = text.len() - text[end..].trim_start_matches(['\r', '\n']).len();
        end = usize::try_from(reader.position().byte()).unwrap_or(text.len());
        let line = Cell::new(text, start..end).trim_end(is_padding);
        let (mut cells, form) = match locate(&record, text, start) {
            Some(cells) if cells.len() < 2 => typed(line.unquoted()),
            Some(cells) if separator == '|' || !is_typed(cells[0]) => (cells, Form::Separator),
            _ => typed(line),
        };
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if cells.is_empty() {
            continue;
        }
        for (cell, number) in cells.iter_mut().zip(1..) {
            cell.number = number;
        }
        let next = text::lines(&text[line.end()..]).nth(1);
        let stands_apart = next.is_none_or(|next| text[line.end()..][next].trim().is_empty());
        rows.push(Row {
            cells,
            form,
            stands_apart,
        });
        let count = MAX_DICE.check(rows.len() as f64);
        count.map_err(|cause| Error::core(start, cause))?;
    }
    Ok(rows)
}

/// Finds a record's cells in the text, so that errors can point at them. There are none if the line
/// is no CSV, as `"Big Red" 1 2` and `Red, [1, 2]` are not.
fn locate<'a>(record: &csv::ByteRecord, text: &'a str, mut at: usize) -> Option<Vec<Cell<'a>>> {
    let cells = record.iter().map(|field| {
        let is_quoted = text.get(at..)?.starts_with('"');
        let quotes = field.iter().filter(|&&byte| byte == b'"').count();
        let end = at + field.len() + if is_quoted { quotes + 2 } else { 0 };
        text.get(at..end)?;
        let cell = Cell::new(text, std::mem::replace(&mut at, end + 1)..end);
        // In `1,<tab>2` the tab only lines the cells up.
        let cell = cell.trim_end(|letter| letter == ',').unquoted();
        let count = |brackets| cell.text.matches(brackets).count();
        let is_cut = cell.text.starts_with('"')
            || (count(['[', '{', '(']) > count([']', '}', ')']) && has_die(cell));
        (cell.is_quoted || !(is_quoted || is_cut)).then_some(cell)
    });
    let mut cells: Vec<_> = cells.collect::<Option<_>>()?;
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    Some(cells)
}

fn has_die(cell: Cell<'_>) -> bool {
    cell.text.split([' ', '\t', ':', '=', ';']).any(is_die)
}

/// Whether the first of several cells shows that the line was typed: `Red: 1` or `Red;1;2`.
fn is_typed(first: Cell<'_>) -> bool {
    let has_value = |own| {
        let mut later = first.split(move |letter| letter == own).skip(1);
        first.has(own) && later.any(|part| is_value(part.text))
    };
    !first.is_quoted && (label(first).is_some() || SEPARATORS.into_iter().any(has_value))
}

/// Splits a line after its name, and then between its faces.
fn typed<'a>(line: Cell<'a>) -> (Vec<Cell<'a>>, Form) {
    let separator = line.separator();
    let first = line.split(|letter| Some(letter) == separator).next();
    if let Some((name, rest)) = first.and_then(label) {
        let rest = line.text[rest.start - line.start..].trim_start_matches(is_padding);
        let faces = faces::split(line.between(line.end() - rest.len(), line.end()));
        return ([name].into_iter().chain(faces).collect(), Form::Colon);
    }
    if separator.is_some() {
        return (line.parts(), Form::Separator);
    }
    let words = line.words().collect_vec();
    // In `Die  Face 1  Face 2` single spaces part nothing.
    let join = |left: Cell<'a>, right: Cell<'a>| match right.start - left.end() {
        1 => Ok(line.between(left.start, right.end())),
        _ => Err((left, right)),
    };
    let headings = words.iter().copied().coalesce(join).collect_vec();
    if headings.len() > 2 && !headings.iter().any(|cell| is_value(cell.text)) {
        return (headings, Form::Separator);
    }
    let start = match words[..] {
        // `Die 1 [1, 2, 3]`
        [ref name @ .., last]
            if last.text.starts_with(['[', '{'])
                && !name.iter().any(|word| is_die(word.text))
                && name.first().is_some_and(|word| !is_value(word.text)) =>
        {
            last.start
        }
        // `d4 1 2 3 4`
        [first, second, _, ..]
            if is_die(first.text) && words[1..].iter().all(|word| is_number(word.text)) =>
        {
            second.start
        }
        _ => match words.iter().find(|word| is_value(word.text)) {
            Some(word) => word.start,
            None => return (line.parts(), Form::Spaces),
        },
    };
    let name = line.between(line.start, start);
    let name = name.trim_end(|letter| plain(letter) == '-' || is_space(letter));
    let name = Some(name.unquoted()).filter(|name| !name.is_empty());
    let faces = faces::split(line.between(start, line.end()));
    (name.into_iter().chain(faces).collect(), Form::Spaces)
}

/// Splits `Red: rest` or `Red = rest`, where the rest is values or nothing.
fn label(cell: Cell<'_>) -> Option<(Cell<'_>, Cell<'_>)> {
    let marks = cell.outside().filter(|&(_, own)| ":=".contains(plain(own)));
    marks.take(4).find_map(|(at, mark)| {
        let name = cell.slice(0..at);
        let rest = cell.slice(at + mark.len_utf8()..cell.text.len());
        // `d20 = 20` and `3d6 >= 5` are comparisons.
        let compares = mark == '=' && has_die(name) && !rest.text.starts_with('[');
        let is_label = rest.is_empty() || is_value(rest.unquoted().text);
        (is_label && !compares && !name.is_empty()).then(|| (name.unquoted(), rest))
    })
}
