//! Text as a terminal or a page shows it.

pub(crate) use ladderpipe_messages::is_invisible;
pub use ladderpipe_messages::{grouped, quoted, visible};
use unicode_width::UnicodeWidthStr;

/// Enough for a 32 × 32 grid.
const EXCERPT_CHARACTERS: usize = 2100;

/// The lines of a text such as a compiler's, each made [`visible`], with tabs as spaces.
pub fn visible_lines(text: &str) -> Vec<String> {
    text.lines().map(|line| visible(&line.replace('\t', "    ")).into_owned()).collect()
}

/// The text with spaces before it, so that it fills this many columns. A Korean letter takes two.
pub fn aligned_right(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(text.width())) + text
}

/// The start of a long text, for a page or a report.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARACTERS) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.trim_end().to_owned(),
    }
}
