//! Numbers and users' text, as messages spell them.

use std::borrow::Cow;

/// The most characters of a user's text that a message quotes.
const QUOTED_CHARACTERS: usize = 32;

/// A number with its digits in groups: `1,000,000`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// The start of a user's text, between backticks.
pub fn quoted(text: impl AsRef<[u8]>) -> String {
    let bytes = text.as_ref();
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(8 * QUOTED_CHARACTERS)]);
    let shown: String = start.chars().take(QUOTED_CHARACTERS).collect();
    let more = if shown.len() < start.len() { "…" } else { "" };
    format!("`{}{more}`", visible(&shown))
}

/// The text with its control characters spelled out, as `\n` or `\u{1b}`.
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

/// Whether it is a control character, one that reorders a line, or one of the two that XML forbids.
pub fn is_invisible(letter: char) -> bool {
    let reorders = matches!(letter, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    letter.is_control() || reorders || matches!(letter, '\u{FFFE}' | '\u{FFFF}')
}
