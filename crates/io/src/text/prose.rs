//! Telling prose that starts with a number from a faulty case.
//!
//! A slip of the hand spoils one word, or adds something at the end. So a line with words in it is a
//! faulty case only if it still opens like a case, or if rungs or cells follow it.
//!
//! ```text
//!   faulty   5 x 4        2 0 1 and so on     3 2 4 2 2 l 1
//!   prose    2 초 512 MB   3 ≤ N ≤ 16          5 Oct 2026      2026.10.05
//! ```

use ladderpipe_core::Grid;

use super::lines::{Line, Lines, Word};
use super::sections::{is_rung, starts_with_cell};
use crate::stored::{self, DecimalMark, Stored};

/// A case shows what it is by this many numbers.
const OPENING_WORDS: usize = 3;

/// Whether a line that starts with a number, outside a case, is prose. `rest` follows it.
pub(super) fn is_prose(line: Line<'_>, rest: &Lines<'_>) -> bool {
    // Most lines are rungs, which are shorter than any date.
    if line.text.len() < 8 && line.text.iter().all(|byte| matches!(byte, b'0'..=b'9' | b' ')) {
        return false;
    }
    let opening = || line.words().take(OPENING_WORDS);
    if opening().all(is_small) || rest.peek().is_some_and(is_rung_or_row) {
        return false;
    }
    if line.words().all(Word::is_numeric) {
        return is_date(line);
    }
    !(has_one_spoiled_word(line) && opening().filter(|word| word.is_numeric()).all(is_small))
}

/// Whether prose is so much like a case that it must not be passed over in silence.
pub(super) fn is_nearly_a_case(line: Line<'_>) -> bool {
    let numbers = || line.words().filter(|word| word.is_numeric());
    let is_mostly_small_numbers =
        || 2 * numbers().count() > line.words().count() && numbers().all(is_small);
    !line.is_label() && (has_one_spoiled_word(line) || is_mostly_small_numbers())
}

/// Whether it is long enough for a case, and has just one word that is no number.
fn has_one_spoiled_word(line: Line<'_>) -> bool {
    line.words().nth(OPENING_WORDS - 1).is_some()
        && line.words().filter(|word| !word.is_numeric()).count() == 1
}

/// Whether it is a whole number that no year or problem number could be.
fn is_small(word: Word<'_>) -> bool {
    word.value().is_some_and(|value| value <= Grid::MAX_SIDE)
}

fn is_rung_or_row(line: Line<'_>) -> bool {
    is_rung(line) || starts_with_cell(line) && line.words().all(Word::is_numeric)
}

/// `2026.10.05`, which is no spelling of a number, or `2026 10 05`.
fn is_date(line: Line<'_>) -> bool {
    if let Some([word]) = line.exactly() {
        return word.bytes().iter().filter(|&&byte| byte == b'.').count() == 2
            && matches!(stored::parse(word.bytes(), DecimalMark::Point), Stored::Unusable(_));
    }
    let values = line.exactly().map(|words: [Word<'_>; 3]| words.map(Word::value));
    matches!(values, Some([Some(1900..2200), Some(1..=12), Some(1..=31)]))
}
