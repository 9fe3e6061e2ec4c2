//! Keeps a user's text from acting as anything but text.

use std::borrow::Cow;

/// Spells out the characters that would steer a terminal, break a line or spoil an XML file.
///
/// ```
/// assert_eq!(oddsmith_report::visible("\x1b[31mRed"), r"\u{1b}[31mRed");
/// ```
pub fn visible(text: &str) -> Cow<'_, str> {
    let acts = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    replace(text, acts, |c, out| out.extend(c.escape_default()))
}

/// Text that Markdown shows as it is, in a paragraph or a table.
pub(crate) fn markdown(text: &str) -> Cow<'_, str> {
    replace(
        text,
        |c| r"\`*_[]<>|&~$".contains(c),
        |c, out| out.extend(['\\', c]),
    )
}

/// Text that a spreadsheet does not take for a formula.
pub(crate) fn spreadsheet(text: &str) -> Cow<'_, str> {
    let text = visible(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}").into()
    } else {
        text
    }
}

fn replace(
    text: &str,
    is_special: impl Fn(char) -> bool,
    spell: impl Fn(char, &mut String),
) -> Cow<'_, str> {
    if !text.contains(&is_special) {
        return text.into();
    }
    let mut out = String::new();
    for c in text.chars() {
        if is_special(c) {
            spell(c, &mut out)
        } else {
            out.push(c)
        }
    }
    out.into()
}
