use std::borrow::Cow;

/// Shows a user's text with the characters spelled out that would steer a terminal, break a line
/// or spoil an XML file.
///
/// ```
/// assert_eq!(oddsmith_core::visible("\x1b[31mRed"), r"\u{1b}[31mRed");
/// ```
pub fn visible(text: &str) -> Cow<'_, str> {
    let acts = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(acts) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        if acts(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown.into()
}
