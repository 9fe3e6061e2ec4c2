//! What batches and dice files share: their encoding, lines, remarks and cells.

mod cell;
mod value;

use std::{borrow::Cow, ops::Range};

pub(crate) use cell::Cell;
pub(crate) use value::{is_die, is_number, is_value};

use crate::{Error, ErrorKind, scanner::is_space};

/// What may part cells, strongest first: the comma of `3,0` parts nothing beside semicolons.
pub(crate) const SEPARATORS: [char; 4] = ['|', '\t', ';', ','];

/// UTF-16 if the bytes start with that byte-order mark, and else UTF-8.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if text.matches('\0').nth(3).is_some() {
        let message = "this is not a text file; save it as CSV or as text, in UTF-8";
        return Err(Error::new(ErrorKind::Syntax, message));
    }
    Ok(text)
}

/// Where each line is, without its end, which may be that of any system.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.as_bytes().get(start..)?;
        let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let line = start..start + length;
        start = line.end + 1 + usize::from(rest[length..].starts_with(b"\r\n"));
        Some(line)
    })
}

/// The text with spaces in place of all that is passed over, so that places stay the same, and the
/// separator that a line such as `sep=;` declares.
pub(crate) fn cleaned(original: &str) -> (String, Option<char>) {
    let (mut text, mut separator) = (original.to_owned(), None);
    for line in lines(original) {
        let content = before_remark(&original[line.clone()]);
        let declared = declared_separator(content);
        separator = separator.or(declared);
        let kept = match declared.is_some() || is_blank(content) {
            true => 0..0,
            false => without_markup(content),
        };
        for part in [
            line.start..line.start + kept.start,
            line.start + kept.end..line.end,
        ] {
            if !part.is_empty() {
                text.replace_range(part.clone(), &" ".repeat(part.len()));
            }
        }
    }
    (text, separator)
}

/// A line up to its remark, which starts with `//` or `# `. So `#1` and `#N/A` start none.
pub(crate) fn before_remark(line: &str) -> &str {
    let is_remark = |&at: &usize| {
        let (before, rest) = line.split_at(at);
        let is_mark = match rest.strip_prefix("//") {
            // In `8d6 // 2` the slashes may divide.
            Some(after) if after.trim_start().starts_with(char::is_numeric) => {
                !before.split(is_padding).any(is_die)
            }
            Some(_) => true,
            None => matches!(
                rest.trim_start_matches('#').chars().next(),
                None | Some(' ')
            ),
        };
        // A spreadsheet may put a remark in quotes.
        let starts_line = || matches!(before.trim_start_matches(is_space), "" | "\"");
        // In `Die # 1` and `"1 # 2"` the mark is part of a name.
        let follows_value = || {
            before.ends_with(is_space)
                && before.contains(char::is_numeric)
                && before.matches('"').count().is_multiple_of(2)
        };
        is_mark && (starts_line() || follows_value())
    };
    // A few marks are enough to look at, so that a line full of them takes no long time.
    let mut marks = memchr::memchr2_iter(b'#', b'/', line.as_bytes()).take(64);
    match marks.find(is_remark) {
        Some(at) => line[..at].strip_suffix('"').unwrap_or(&line[..at]),
        None => line,
    }
}

/// The part of a line after its bullet, or between the outer bars of a Markdown table.
fn without_markup(line: &str) -> Range<usize> {
    let cell = Cell::new(line, 0..line.len());
    match cell.text.strip_prefix(['-', '–', '*', '+', '•']) {
        // Without the space, a dash is a sign.
        Some(rest) if rest.starts_with([' ', '\u{a0}']) => cell.end() - rest.len()..line.len(),
        _ if cell.text.starts_with('|') && cell.text.ends_with('|') => {
            cell.start + 1..cell.end() - 1
        }
        _ => 0..line.len(),
    }
}

/// What a spreadsheet's empty cells leave at the end of a line.
pub(crate) fn is_padding(letter: char) -> bool {
    matches!(letter, ',' | ';' | '|') || is_space(letter)
}

/// Whether a line holds only empty cells, or is a rule or a fence of Markdown. A lone quote or
/// comma belongs to a cell or a list of several lines.
fn is_blank(line: &str) -> bool {
    let is_filling = |letter| is_padding(letter) || "-=:\"".contains(letter);
    (line.chars().all(is_filling) && !matches!(line.trim(), "\"" | ","))
        || line.trim_start().starts_with("```")
}

fn declared_separator(line: &str) -> Option<char> {
    let (key, rest) = line.trim_start_matches('"').split_at_checked(4)?;
    let separator = rest.chars().next().filter(char::is_ascii)?;
    let is_alone = || rest[1..].chars().all(|own| own == '"' || is_padding(own));
    (key.eq_ignore_ascii_case("sep=") && is_alone()).then_some(separator)
}
