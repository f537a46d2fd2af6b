//! Finding the cases in a window of a text.
//!
//! What a line is depends on the lines below it: a lone number is an answer, unless a row of cells
//! follows. So the last few cases that have been found are not yet certain, and are *held back*.

use std::borrow::Cow;

use memchr::memrchr2;

use super::pieces::{Piece, Pieces, Stretch};
use crate::read::slabs::{Cursor, Window};
use crate::read::text::quick::{Declined, QuickParser, Spacing};
use crate::read::text::{Section, line_starts, sections, unwrapped};

/// A case that the vector parser has read is certain once it has read so many more.
const HELD_BACK_QUICKLY: usize = 2;
/// For the plain parser, whose cases may be faulty, so many more must have started.
const HELD_BACK_PLAINLY: usize = 3;
/// The plain parser first looks at this much text, and at more for as long as it is needed.
const SHORTEST_REACH: usize = 1 << 10;
const LONGEST_USUAL_REACH: usize = 64 << 10;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Mode {
    /// At the line of a case's header.
    #[default]
    AtCase,
    /// At the start of the file, where a count and labels may come first.
    AtStart,
}

/// Cuts the cases of one window.
pub(super) struct Cutter<'a> {
    window: Window<'a>,
    cursor: &'a mut Cursor<Mode>,
    pieces: &'a mut Pieces,
}

impl<'a> Cutter<'a> {
    pub(super) fn new(
        mut window: Window<'a>,
        cursor: &'a mut Cursor<Mode>,
        pieces: &'a mut Pieces,
    ) -> Self {
        if !window.is_all {
            window.text = whole_lines(window.text);
        }
        Self { window, cursor, pieces }
    }

    pub(super) fn cut(mut self, parser: &mut QuickParser) {
        let mut reach = SHORTEST_REACH;
        while self.window.goes_on_at(self.cursor.at) {
            let before = self.cursor.at;
            let stopped_by = self.take_quickly(parser);
            if self.cursor.at > before {
                reach = SHORTEST_REACH;
            }
            let needs_more = stopped_by == Some(Declined::RanOut) && !self.window.is_all;
            if needs_more || !self.window.goes_on_at(self.cursor.at) {
                return;
            }
            while !self.take_plainly(reach) {
                if self.cursor.at + reach >= self.window.text.len() {
                    return;
                }
                reach *= 4;
            }
            reach = LONGEST_USUAL_REACH.min(4 * reach);
        }
    }

    /// Takes cases for as long as the vector parser can, and says what has stopped it.
    fn take_quickly(&mut self, parser: &mut QuickParser) -> Option<Declined> {
        let Window { text, stop, is_all } = self.window;
        let Pieces { waiting, cases, patterns, .. } = self.pieces;
        let first_piece = waiting.len();
        let first_case = cases.all.len();
        let mut at = self.cursor.at;
        let mut past_stop = 0;
        let mut stopped_by = None;
        while past_stop < HELD_BACK_QUICKLY && (at < text.len() || !is_all) {
            let parsed = parser.parse_start(&text[at..], Spacing::Literal, &mut cases.all);
            let gap = parsed
                .and_then(|length| Ok((at + length, patterns.read(text, at + length, is_all)?)));
            match gap {
                Ok((gap_start, (says, end))) => {
                    waiting.push_back(Piece::Parsed { start: at, gap: gap_start..end, says });
                    past_stop += usize::from(at >= stop);
                    at = end;
                }
                Err(declined) => {
                    stopped_by = Some(declined);
                    break;
                }
            }
        }

        let held_back = if stopped_by.is_some() { HELD_BACK_QUICKLY } else { past_stop };
        let certain = (waiting.len() - first_piece).saturating_sub(held_back);
        if let Some(&Piece::Parsed { start, .. }) = waiting.get(first_piece + certain) {
            at = start;
        }
        waiting.truncate(first_piece + certain);
        cases.all.truncate(first_case + certain);
        if certain > 0 {
            *self.cursor = Cursor { at, mode: Mode::AtCase };
        }
        stopped_by
    }

    /// Takes the cases that are certain within so many bytes. `false` if there is none.
    fn take_plainly(&mut self, reach: usize) -> bool {
        let start = self.cursor.at;
        let rest = &self.window.text[start..];
        let is_all = self.window.is_all && reach >= rest.len();
        let lines = if is_all { rest } else { whole_lines(&rest[..reach.min(rest.len())]) };
        let text = unwrapped(lines);
        let found: Vec<Section> = sections(&text).collect();
        let certain =
            if is_all { found.len() } else { found.len().saturating_sub(HELD_BACK_PLAINLY) };
        if certain == 0 && !is_all {
            return false;
        }

        let mut end = start + lines.len();
        let stretch = self.pieces.stretches.len();
        for (index, (section, offset)) in with_line_starts(found, lines).enumerate() {
            if index == certain || index > 0 && start + offset >= self.window.stop {
                end = start + offset;
                break;
            }
            self.pieces.waiting.push_back(Piece::Plain { stretch, section });
        }
        self.pieces.stretches.push(Stretch {
            span: start..start + lines.len(),
            unwrapped: match text {
                Cow::Owned(text) => Some(text),
                Cow::Borrowed(_) => None,
            },
            is_first: self.cursor.mode == Mode::AtStart,
        });
        *self.cursor = Cursor { at: end, mode: Mode::AtCase };
        true
    }
}

/// The start of the first line that opens a sound case, in a text that begins anywhere.
pub(super) fn guess_start(text: &[u8], parser: &mut QuickParser) -> Option<usize> {
    let text = whole_lines(text);
    let mut cases = Vec::new();
    // The parser passes over white space, but a section starts on its header's own line.
    let is_header = |&start: &usize| {
        let first = text[start..].iter().find(|byte| !matches!(byte, b' ' | b'\t'));
        first.is_some_and(u8::is_ascii_digit)
            && parser.parse_start(&text[start..], Spacing::Literal, &mut cases).is_ok()
    };
    let near = &text[..text.len().min(LONGEST_USUAL_REACH / 4)];
    line_starts(near).find(is_header).or_else(|| {
        let first_line = line_starts(text).next()?;
        let lines =
            whole_lines(&text[first_line..text.len().min(first_line + LONGEST_USUAL_REACH)]);
        let text = unwrapped(lines);
        let is_sound = |(section, _): &(Section, usize)| section.case(&text, 0).is_ok();
        let (_, offset) = with_line_starts(sections(&text), lines).find(is_sound)?;
        Some(first_line + offset)
    })
}

/// A CR at the very end may be half of a CRLF, and so ends no line yet.
fn whole_lines(text: &[u8]) -> &[u8] {
    let text = text.strip_suffix(b"\r").unwrap_or(text);
    &text[..memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1)]
}

/// Each section with the place in `lines`, from which it was unwrapped, of its header's line.
fn with_line_starts(
    sections: impl IntoIterator<Item = Section>,
    lines: &[u8],
) -> impl Iterator<Item = (Section, usize)> {
    let mut starts = (0..).zip([0].into_iter().chain(line_starts(lines))).peekable();
    sections.into_iter().map(move |section| {
        while starts.next_if(|&(above, _)| above < section.header.lines_above).is_some() {}
        (section, starts.peek().map_or(lines.len(), |&(_, start)| start))
    })
}
