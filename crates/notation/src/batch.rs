//! One question of a batch: numbers, with or without names.

use crate::{
    Error,
    limits::MAX_TEXT_BYTES,
    scanner::{Scanner, is_space},
};

/// Reads the [whole numbers](crate::whole) of a line, each with its name if it has one.
///
/// ```
/// use oddsmith_notation::line;
///
/// assert_eq!(line("21 17 1e1")?, [(None, 21), (None, 17), (None, 10)]);
/// assert_eq!(line("k = 17, n = 21")?, [(Some("k"), 17), (Some("n"), 21)]);
/// # Ok::<(), oddsmith_notation::Error>(())
/// ```
///
/// # Errors
///
/// If a number is missing or is no whole number, or if a comma may be grouping thousands.
pub fn line(text: &str) -> Result<Vec<(Option<&str>, u64)>, Error> {
    MAX_TEXT_BYTES.check(text.len() as f64)?;
    Scanner::read(text, |scanner| {
        let mut numbers = Vec::with_capacity(4);
        let mut close = None;
        if !scanner.at_digit() {
            scanner.eat("input:");
            let mut brackets = [("[", "]"), ("(", ")"), ("{", "}")].into_iter();
            close = brackets
                .find(|(open, _)| scanner.eat(open))
                .map(|(_, close)| close);
        }
        while !ends(scanner.rest(), close) {
            let name = name(scanner);
            let is_quoted = scanner.eat("\"");
            numbers.push((name, scanner.whole()?));
            if is_quoted && !scanner.eat("\"") {
                return Err(scanner.expected("a closing quote"));
            }
            separator(scanner, close)?;
        }
        scanner.take_while(is_padding);
        if let Some(close) = close
            && !scanner.eat(close)
        {
            return Err(scanner.expected(&format!("`{close}`")));
        }
        scanner.take_while(is_padding);
        Ok(numbers)
    })
}

/// What a spreadsheet's empty cells leave at the end of a line.
fn is_padding(letter: char) -> bool {
    letter == ',' || letter == ';' || is_space(letter)
}

fn ends(rest: &str, close: Option<&str>) -> bool {
    let rest = rest.trim_start_matches(is_padding);
    rest.is_empty() || close.is_some_and(|close| rest.starts_with(close))
}

/// Takes `name =`, `name:` or `"name":`.
fn name<'a>(scanner: &mut Scanner<'a>) -> Option<&'a str> {
    let start = scanner.start();
    let is_quoted = scanner.take('"');
    if scanner.peek().is_some_and(char::is_alphabetic) {
        let name = scanner.take_while(|letter| letter.is_alphanumeric() || letter == '_');
        if (!is_quoted || scanner.take('"')) && (scanner.eat("=") || scanner.eat(":")) {
            return Some(name);
        }
    }
    scanner.at = start;
    None
}

fn separator(scanner: &mut Scanner<'_>, close: Option<&str>) -> Result<(), Error> {
    let end = scanner.at;
    scanner.refuse_thousands()?;
    scanner.next();
    if scanner.take(',') || scanner.take(';') || scanner.at > end || ends(scanner.rest(), close) {
        Ok(())
    } else {
        Err(scanner.expected("a space or a comma after the number"))
    }
}
