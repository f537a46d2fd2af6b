//! What the lines between two cases say.

use super::labels::{self, Stated};
use super::lines::{Line, Lines, Word, offset_in};
use super::meaning::Claim;
use super::shape::{self, Shape};

/// One thing that a gap says.
#[derive(Clone, Copy)]
pub(super) enum GapItem<'a> {
    /// A lone number before any other in the file, which is the count.
    Count(Line<'a>),
    /// A label that looks like a case.
    SkippedCase(Line<'a>),
    /// A label that states an answer below such a one.
    AnswerToSkippedCase(Line<'a>),
    Numbered(Numbered<'a>),
    Answer(Stated<'a>),
}

/// Calls `visit` on each item in the lines up to the next case, and gives the header of that.
pub(super) fn read<'a>(
    mut lines: Lines<'a>,
    mut may_have_count: bool,
    mut visit: impl FnMut(GapItem<'a>),
) -> Option<Line<'a>> {
    let mut answer_lines = AnswerLines::default();
    let mut is_below_skipped_case = false;
    loop {
        let line = lines.next()?;
        match Shape::of(line, &lines) {
            Shape::Label if shape::hides_a_case(line) => {
                visit(GapItem::SkippedCase(line));
                is_below_skipped_case = true;
            }
            Shape::Label => {
                if let Some(numbered) = Numbered::of(line) {
                    visit(GapItem::Numbered(numbered));
                    continue;
                }
                for stated in answer_lines.in_label(line, &lines) {
                    visit(if is_below_skipped_case {
                        GapItem::AnswerToSkippedCase(line)
                    } else {
                        GapItem::Answer(stated)
                    });
                }
            }
            Shape::Lone if may_have_count => {
                visit(GapItem::Count(line));
                may_have_count = false;
            }
            Shape::Lone => {
                for number in line.words() {
                    visit(GapItem::Answer(answer_lines.bare(number)));
                }
            }
            _ => return Some(line),
        }
    }
}

/// Reads the numbers that lines outside a case state as answers.
pub(super) struct AnswerLines {
    /// What the last label says of the lone numbers below it.
    heading: Claim,
}

impl Default for AnswerLines {
    fn default() -> Self {
        Self { heading: Claim::Bare }
    }
}

impl AnswerLines {
    /// `below` is the text after the label.
    pub(super) fn in_label<'a>(&mut self, label: Line<'a>, below: &Lines<'_>) -> Vec<Stated<'a>> {
        let mut below = below.clone();
        let is_above_a_number =
            below.next().is_some_and(|next| Shape::of(next, &below) == Shape::Lone);
        let stated = labels::stated_answers(label, is_above_a_number);
        self.heading =
            if stated.is_empty() { labels::claim_of_heading(label) } else { Claim::Bare };
        stated
    }

    pub(super) fn bare<'a>(&self, number: Word<'a>) -> Stated<'a> {
        Stated::new(self.heading, number)
    }
}

/// A line such as `#1 41` or `Case #1: 41`.
#[derive(Clone, Copy)]
pub(super) struct Numbered<'a> {
    /// The case, counted from 1.
    pub(super) number: usize,
    /// Where that number stands.
    pub(super) digits: Word<'a>,
    pub(super) answer: Word<'a>,
}

impl<'a> Numbered<'a> {
    pub(super) fn of(line: Line<'a>) -> Option<Self> {
        let [tag, answer] = match line.exactly() {
            Some([case, tag, answer]) if case.bytes().eq_ignore_ascii_case(b"case") => {
                [tag, answer]
            }
            _ => line.exactly()?,
        };
        let number = str::from_utf8(tag.bytes()).ok()?.strip_prefix('#')?.trim_end_matches(':');
        let start = offset_in(line.text, number.as_bytes());
        let digits = line.word_at(start..start + number.len());
        answer.is_numeric().then_some(Self { number: number.parse().ok()?, digits, answer })
    }
}
