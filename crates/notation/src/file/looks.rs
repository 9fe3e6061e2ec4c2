//! What a piece of text is meant to be, judged by its looks. A mistyped face still looks like one,
//! so that it is refused and not taken for a name or a title.

use itertools::Itertools;

use crate::scanner::{Scanner, plain};

/// Whether a text is one number.
pub(super) fn is_face(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    let _ = scanner.take('-') || scanner.take('+');
    scanner.at_digit()
        && scanner
            .take_while(|letter| matches!(letter, '0'..='9' | '.' | '_' | 'e' | '+'))
            .len()
            < 40
        && scanner.rest().is_empty()
}

/// Whether a text starts like `d6` or `2d{`, or is a slip for such a die.
pub(super) fn is_roll(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    scanner.take_while(|letter| matches!(letter, '0'..='9' | '-' | '+' | '(' | ' '));
    is_mistyped_roll(text)
        || scanner.take('d')
            && match scanner.peek() {
                Some('f') => {
                    scanner.take('f')
                        && !scanner
                            .peek()
                            .is_some_and(|next| next.is_alphabetic() && next != 'k')
                }
                next => matches!(next, Some('0'..='9' | '%' | '{' | '[')),
            }
}

/// Whether a text is like `2d`, `dd6`, `2s6` or the German `W6`.
fn is_mistyped_roll(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    let count = scanner.take_while(|letter| letter.is_ascii_digit());
    let letters = scanner.take_while(|letter| letter.is_ascii_alphabetic());
    let sides = scanner.take_while(|letter| letter.is_ascii_digit());
    matches!(scanner.next(), None | Some('+' | '-'))
        && match (count, sides) {
            ("", "") => false,
            ("", _) => is_among(letters, &["dd", "w"]),
            (_, "") => is_among(letters, &["d"]),
            _ => (1..=2).contains(&letters.len()) && !is_among(letters, &["e"]),
        }
}

/// Whether a text is what a spreadsheet shows for a broken formula, such as `#REF!`.
fn is_formula_error(text: &str) -> bool {
    text.starts_with('#') && (text.ends_with(['!', '?']) || text == "#N/A")
}

/// Whether a text is meant as notation, not as bare faces.
pub(super) fn is_die(text: &str) -> bool {
    is_value(text) && text.contains(|letter| matches!(plain(letter), 'd' | '[' | '{'))
}

/// Whether a text is numbers joined by dashes.
pub(super) fn is_dashed(text: &str) -> bool {
    let mut parts = text.split(|letter| plain(letter) == '-');
    let is_digits = |part: &str| {
        !part.trim().is_empty()
            && part
                .trim()
                .chars()
                .all(|letter| plain(letter).is_ascii_digit())
    };
    // In `5 -2` the dash is a sign.
    let has_sign = text
        .chars()
        .map(plain)
        .tuple_windows()
        .any(|(a, b, c)| a == ' ' && b == '-' && c != ' ');
    parts.clone().nth(1).is_some() && parts.all(is_digits) && !has_sign
}

/// Whether a text is meant as faces or notation, rightly or not, and so is no name or title.
pub(super) fn is_value(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    scanner.take_while(|letter| matches!(letter, '-' | '+' | '[' | '{' | '(' | '"' | '.' | ' '));
    if !scanner.at_digit() {
        return is_roll(text)
            || is_formula_error(text)
            || matches!(text, "[]" | "{}")
            || (text.starts_with(['[', '{']) && is_roll(scanner.rest()));
    }
    let is_numeric = !text.contains(|letter: char| letter.is_alphabetic() && plain(letter) != 'e');
    let is_ordinal = text
        .strip_suffix(['.', ')'])
        .is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()));
    text.starts_with(['[', '{']) || is_roll(text) || (is_numeric && !is_ordinal)
}

const FACE_HEADINGS: [&str; 7] = ["face", "side", "value", "f", "s", "seite", "면"];

pub(super) const SUMMARIES: [&str; 6] = ["total", "totals", "sum", "summe", "mean", "average"];

pub(super) fn is_among(text: &str, words: &[&str]) -> bool {
    let text = text.trim_matches(['*', '\0']);
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// A heading without its number.
pub(super) fn stem(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_ascii_digit() || " _#.-".contains(letter))
}

pub(super) fn is_face_heading(text: &str) -> bool {
    let stem = stem(text);
    is_among(stem, &FACE_HEADINGS) || is_among(stem, &["faces", "sides", "values", "notation"])
}

/// Whether a text may stand before the numbers that head a table's faces, as `Die name` may.
pub(super) fn is_corner(text: &str) -> bool {
    const WORDS: &str = "die dice name names face faces side sides value roll no nr number id label \
        colour color würfel seite 주사위 면";
    let text = text.to_lowercase();
    let mut words = text.split(|letter: char| !letter.is_alphanumeric());
    text.contains(char::is_alphabetic)
        && words.all(|word| word.is_empty() || WORDS.split(' ').any(|known| known == word))
}

/// Whether these are the numbers from 1, or from 0.
pub(super) fn counts_up<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    [0, 1].into_iter().any(|first| {
        texts
            .clone()
            .zip(first..)
            .all(|(text, count): (_, usize)| text.parse() == Ok(count))
    })
}
