//! Tells values from words. A mistyped value still looks like one, so that it is refused and not
//! taken for a name or a title.

use crate::scanner::{Scanner, is_space, plain};

/// Whether a text is meant as faces or as a die.
pub(crate) fn is_value(text: &str) -> bool {
    let is_formula_error = text.starts_with('#') && (text.ends_with(['!', '?']) || text == "#N/A");
    is_number(text) || is_die(text) || is_formula_error || is_numbers(text)
}

/// Whether a text is one number. `1.` counts off a list, and is none.
pub(crate) fn is_number(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    scanner.take_while(|letter| matches!(letter, '-' | '+' | '.'));
    let has_digit = scanner.at_digit();
    scanner.take_while(|letter| matches!(letter, '0'..='9' | '.' | '_' | 'e' | '+'));
    has_digit && matches!(scanner.rest(), "" | ",0" | ",00") && !text.ends_with('.')
}

/// Whether a text starts with a number and is mostly numbers, as `1-2-3` and `1 2 x` are.
fn is_numbers(text: &str) -> bool {
    let parts = text.split(|letter| "|,;-/:%".contains(plain(letter)) || is_space(letter));
    let mut parts = parts.filter(|part| !part.is_empty()).peekable();
    let vote = |part| if is_number(part) { 1 } else { -1 };
    parts.peek().is_some_and(|first| is_number(first)) && parts.map(vote).sum::<i32>() > 0
}

/// Whether a text starts as notation does: `d6`, `2d{`, `[1`, `max(`, or a slip such as `2s6`.
pub(crate) fn is_die(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    let lead = scanner.take_while(|letter| "0123456789+-*([{\" ".contains(letter));
    let word = scanner.take_while(char::is_alphabetic);
    let is = |words: &[&str]| words.iter().any(|own| own.eq_ignore_ascii_case(word));
    let is_counted = lead.ends_with(char::is_numeric);
    match scanner.peek() {
        _ if lead.starts_with(['[', '{']) && (word.is_empty() || is_counted) => true,
        Some('(') if is(&["max", "min", "floor", "ceil", "case"]) => true,
        Some('0'..='9') if is_counted => matches!(word.chars().count(), 1 | 2) && !is(&["e"]),
        Some('0'..='9') => is(&["d", "dd", "w", "ｄ", "Ｄ"]) || matches!(word, "к" | "К"),
        Some('%' | '{' | '[' | '(') => is(&["d", "df"]),
        _ => is(&["df", "dfkh", "dfkl"]) || (is_counted && is(&["d"])),
    }
}
