//! Keeps a user's text from acting as anything but text.

use std::borrow::Cow;

use oddsmith_core::visible;

/// Text that Markdown shows as it is, in a paragraph or a table.
pub(crate) fn markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if r"\`*_[]<>|&~$".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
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

/// Text that may stand between two XML tags.
pub(crate) fn xml(text: &str) -> String {
    visible(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
