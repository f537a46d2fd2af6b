//! Users' text, made safe to show.

use std::borrow::Cow;

/// The text with its control characters spelled out, as `\n` or `\u{1b}`. That includes the ones
/// that reorder a line, and the two that XML forbids.
pub fn visible(text: &str) -> Cow<'_, str> {
    if !text.contains(is_invisible) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for letter in text.chars() {
        if is_invisible(letter) {
            shown.extend(letter.escape_default())
        } else {
            shown.push(letter)
        }
    }
    shown.into()
}

pub(crate) fn is_invisible(letter: char) -> bool {
    let reorders = matches!(letter, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    letter.is_control() || reorders || matches!(letter, '\u{FFFE}' | '\u{FFFF}')
}

/// The same for a text of several lines, such as a compiler's: its lines, with tabs as spaces.
pub fn visible_lines(text: &str) -> Vec<String> {
    text.lines().map(|line| visible(&line.replace('\t', "    ")).into_owned()).collect()
}
