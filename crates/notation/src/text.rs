//! What batches and dice files share: their encoding, lines, remarks and cells.

mod cell;
pub(crate) mod looks;

use std::{borrow::Cow, ops::Range};

pub(crate) use cell::Cell;

use crate::{Error, ErrorKind, scanner::is_space};

/// What may part cells, strongest first: the comma of `3,0` parts nothing beside semicolons.
pub(crate) const SEPARATORS: [char; 3] = ['\t', ';', ','];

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

/// A line up to its remark, which starts with `//` or `# `. So `#1` and `#N/A` start none.
pub(crate) fn before_remark(line: &str) -> &str {
    let is_remark = |&at: &usize| {
        let (before, rest) = line.split_at(at);
        let after_hashes = rest.trim_start_matches('#');
        let divides = |divisor: &str| {
            divisor.trim_start().starts_with(char::is_numeric)
                && before.split([' ', '\t', ',', ';']).any(looks::is_die)
        };
        // In `8d6 // 2` the slashes may divide.
        (rest.strip_prefix("//").is_some_and(|rest| !divides(rest)) || after_hashes.is_empty() || after_hashes.starts_with(' '))
            // A spreadsheet may put a remark in quotes.
            && (matches!(before.trim_start_matches(is_space), "" | "\"") || follows_a_value(before))
    };
    // A few marks are enough to look at, so that a line full of them takes no long time.
    let mut marks = memchr::memchr2_iter(b'#', b'/', line.as_bytes()).take(64);
    match marks.find(is_remark) {
        Some(at) => line[..at].strip_suffix('"').unwrap_or(&line[..at]),
        None => line,
    }
}

/// Where the mark of a line's bullet is, as in `- 3d6`. Without the space, a dash is a sign.
pub(crate) fn bullet(text: &str, line: Range<usize>) -> Option<Range<usize>> {
    let line = Cell::new(text, line);
    let rest = line.text.strip_prefix(['-', '–', '*', '+', '•'])?;
    (rest.starts_with([' ', '\u{a0}'])).then(|| line.start..line.end() - rest.len())
}

/// Puts spaces in place of a part of the text, so that all other places stay the same.
pub(crate) fn blank(text: &mut String, part: Range<usize>) {
    text.replace_range(part.clone(), &" ".repeat(part.len()));
}

/// Whether a remark may follow. In `Die # 1` and `"1 # 2"` the mark is part of a name.
fn follows_a_value(before: &str) -> bool {
    before.ends_with(is_space)
        && before.contains(char::is_numeric)
        && before.matches('"').count().is_multiple_of(2)
}

/// What a spreadsheet's empty cells leave at the end of a line.
pub(crate) fn is_padding(letter: char) -> bool {
    letter == ',' || letter == ';' || is_space(letter)
}

/// Whether a line holds only empty cells, or is a rule or a fence of Markdown.
pub(crate) fn is_blank(line: &str) -> bool {
    let is_filling = |letter| is_padding(letter) || "-=|:\"".contains(letter);
    line.chars().all(is_filling) || line.trim_start().starts_with("```")
}

/// The separator that a line such as `sep=;` declares for Excel.
pub(crate) fn declared_separator(line: &str) -> Option<char> {
    let (key, rest) = line.trim_start_matches('"').split_at_checked(4)?;
    let separator = rest.chars().next().filter(char::is_ascii)?;
    (key.eq_ignore_ascii_case("sep=") && is_blank(&rest[1..])).then_some(separator)
}
