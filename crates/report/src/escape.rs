//! Keeps a user's text from acting as anything but text.

use oddsmith_core::visible;

/// Text that Markdown shows as it is and on one line, in a paragraph or a table.
pub(crate) fn markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if r"\`*_[]<>|&~$".chars().any(|markup| markup == c) {
            escaped.push('\\');
        }
        escaped.push(if c == '\n' { ' ' } else { c });
    }
    escaped
}

/// Text that a spreadsheet does not take for a formula.
pub(crate) fn spreadsheet(text: &str) -> String {
    let text = visible(text);
    match text.trim_start().starts_with(['=', '+', '-', '@']) {
        true => format!("'{text}"),
        false => text.into_owned(),
    }
}

/// Text that may stand between two XML tags.
pub(crate) fn xml(text: &str) -> String {
    visible(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
