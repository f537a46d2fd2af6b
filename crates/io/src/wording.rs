//! Numbers and excerpts as messages spell them.

use unicode_width::UnicodeWidthStr;

use crate::visible::visible;

/// The most characters of a user's text that a message quotes.
const QUOTED_CHARACTERS: usize = 32;
/// Enough for a 32 × 32 grid.
const EXCERPT_CHARACTERS: usize = 2100;

/// A number with its digits in groups: `1,000,000`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A number with its noun: `1 case`, `2,000 cases`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(count))
}

/// The text with spaces before it, so that it fills this many columns. A Korean letter takes two.
pub fn aligned_right(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(text.width())) + text
}

/// The start of a user's text, between backticks.
pub fn quoted(text: impl AsRef<[u8]>) -> String {
    let bytes = text.as_ref();
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(8 * QUOTED_CHARACTERS)]);
    let shown: String = start.chars().take(QUOTED_CHARACTERS).collect();
    let more = if shown.len() < start.len() { "…" } else { "" };
    format!("`{}{more}`", visible(&shown))
}

/// The start of a long text, for a page or a report.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARACTERS) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.trim_end().to_owned(),
    }
}
