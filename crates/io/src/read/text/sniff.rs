//! What the start of a text says of the whole.

use ladderpipe_core::Kind;

use super::lines::{Line, Lines, Word};
use super::sections::sections;
use super::shape::{self, Shape};
use super::wrapping::unwrapped;
use super::{answers, labels};

/// Whether a text that holds no case has a label that looks like one, or that states an answer.
pub(crate) fn has_case_or_answer_in_a_label(head: &[u8]) -> bool {
    let is_telling = |label: Line<'_>| {
        shape::hides_a_case(label) || labels::states_an_answer(&String::from_utf8_lossy(label.text))
    };
    answers::is_numbered(head) || Lines::new(head, 1).filter(|line| line.is_label()).any(is_telling)
}

/// Whether a file that starts so is meant to hold cases, be they faulty.
pub(crate) fn looks_like_cases(head: &[u8]) -> bool {
    let mut lines = Lines::new(head, 1);
    while let Some(line) = lines.next() {
        let opens_a_case = match Shape::of(line, &lines) {
            Shape::Label | Shape::Lone | Shape::Stray => false,
            Shape::Header(Kind::Pipe) => true,
            Shape::Header(Kind::Ladder) | Shape::OneLine(_) => {
                line.words().take(4).all(Word::is_numeric)
            }
        };
        if opens_a_case {
            return true;
        }
    }
    false
}

/// Whether the first case of a file that starts so is sound.
pub(crate) fn opens_with_a_case(head: &[u8]) -> bool {
    let text = unwrapped(head);
    sections(&text).next().is_some_and(|first| first.case(&text, 1).is_ok())
}
