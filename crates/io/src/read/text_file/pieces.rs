//! The cases that have been cut from a part of a text.

use std::collections::VecDeque;
use std::ops::Range;

use crate::fault::Fault;
use crate::read::parsed_cases::ParsedCases;
use crate::read::slabs::Part;
use crate::read::text::{AnswerSheet, GapPatterns, Lines, Section, ShortGap};

#[derive(Default)]
pub(super) struct Pieces {
    /// One for each case that has no entry yet.
    pub(super) waiting: VecDeque<Piece>,
    /// One for each [`Piece::Parsed`].
    pub(super) cases: ParsedCases,
    pub(super) stretches: Vec<Stretch>,
    pub(super) patterns: GapPatterns,
    /// The number of the file's cases before the first that waits.
    pub(super) before: usize,
    /// In the last part, how the text has ended, until that has been told.
    pub(super) ending: Option<Result<(), Fault>>,
}

pub(super) enum Piece {
    /// The vector parser has read the case, which starts at `start`.
    Parsed { start: usize, gap: Range<usize>, says: ShortGap },
    /// It is left to the plain parser.
    Plain { stretch: usize, section: Section },
}

/// A run of the part's lines that the plain parser has looked at.
pub(super) struct Stretch {
    pub(super) span: Range<usize>,
    /// Its text, if unwrapping has changed that.
    pub(super) unwrapped: Option<Vec<u8>>,
    /// Whether it starts the file, so that its first lines are a gap.
    pub(super) is_first: bool,
}

impl Stretch {
    pub(super) fn text<'a>(&'a self, of_part: &'a [u8]) -> &'a [u8] {
        self.unwrapped.as_deref().unwrap_or(&of_part[self.span.clone()])
    }
}

impl Pieces {
    pub(super) fn clear(&mut self) {
        self.waiting.clear();
        self.cases.clear();
        self.stretches.clear();
        self.ending = None;
    }
}

/// Tells the sheet of the cases and the gaps of the next part, and of any end of the text.
pub(super) fn note(
    part: &mut Part<Pieces>,
    sheet: &mut AnswerSheet,
    ending: Option<Result<(), Fault>>,
) {
    let (pieces, mut lines) = part.rows_and_lines();
    let text = lines.text;
    pieces.before = sheet.cases;
    if let Some(first) = pieces.stretches.first().filter(|stretch| stretch.is_first) {
        sheet.read_gap(Lines::new(first.text(text), 1));
    }
    for piece in &pieces.waiting {
        sheet.cases += 1;
        match piece {
            Piece::Parsed { gap, says, .. } => {
                if !sheet.take_short_gap(*says, &text[gap.clone()]) {
                    sheet.read_gap(Lines::new(&text[gap.start..], lines.line_at(gap.start)));
                }
            }
            Piece::Plain { stretch, section } => {
                let stretch = &pieces.stretches[*stretch];
                let first_line = lines.line_at(stretch.span.start);
                sheet.read_gap(section.gap.lines(stretch.text(text), first_line));
            }
        }
    }
    pieces.ending = ending.map(|ending| ending.and_then(|()| sheet.finish()));
}
