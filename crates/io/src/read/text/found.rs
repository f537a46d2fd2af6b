//! A case as it stands in a text.

use std::fmt::Write;

use ladderpipe_core::Case;

use super::lines::{Lines, Word};
use crate::fault::Fault;
use crate::read::stored::Stored;

/// A case in a text, or what is wrong with it.
pub(crate) struct FoundCase<'a> {
    pub(crate) case: Result<Case, Fault>,
    pub(crate) stored: Stored,
    /// The text from its header on.
    pub(crate) lines: Lines<'a>,
}

/// The case in the statement's form, with its rungs in the order in which `lines` lists them.
pub(crate) fn in_statement_form(case: &Case, lines: Lines<'_>) -> String {
    let Case::Ladder(ladder) = case else { return case.to_string() };
    let count = ladder.rungs().count();
    let mut text = format!("{} {count} {}\n", ladder.lines(), ladder.rows());
    let mut numbers = lines.numbers().filter_map(Word::value).skip(3).take(2 * count);
    while let Some(row) = numbers.next()
        && let Some(column) = numbers.next()
    {
        writeln!(text, "{row} {column}").ok();
    }
    text
}
