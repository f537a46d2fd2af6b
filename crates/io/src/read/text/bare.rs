//! Answers as a program prints them: plain digits, a number on each line.

use super::quick::Spacing;
use crate::read::stored::EXACT_DIGITS;

/// The plain number at `start`, and the place after it. It has no leading zero, and is too short to
/// have been rounded.
#[inline]
fn bare_number(text: &[u8], start: usize) -> Option<(i64, usize)> {
    let is_negative = text.get(start) == Some(&b'-');
    let first = start + usize::from(is_negative);
    let mut value = 0;
    let mut end = first;
    while let Some(digit @ b'0'..=b'9') = text.get(end) {
        if end - first == EXACT_DIGITS {
            return None;
        }
        value = 10 * value + i64::from(digit - b'0');
        end += 1;
    }
    let is_plain = end > first && (text[first] != b'0' || end == start + 1);
    is_plain.then_some((if is_negative { -value } else { value }, end))
}

/// The words of a text as plain numbers. It ends with `None` at a word that is something else.
pub(super) fn bare_numbers(text: &[u8]) -> impl Iterator<Item = Option<i64>> {
    let mut at = Spacing::Literal.skip(text, 0);
    std::iter::from_fn(move || {
        text.get(at)?;
        let number = bare_number(text, at);
        let end = number.map_or(at, |(_, end)| end);
        at = Spacing::Literal.skip(text, end);
        if number.is_none() || at == end && end < text.len() {
            at = text.len();
            return Some(None);
        }
        Some(number.map(|(value, _)| value))
    })
}
