//! Where the cases of a text end.
//!
//! What a line is depends on the lines below it: a lone number is an answer, unless a row of cells
//! follows. So the last few cases that have been found are not yet certain, and are *held back*.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;

use ladderpipe_core::Case;
use memchr::memrchr2;

use crate::bytes::{Slab, SlabEnd};
use crate::limits::CHUNK_BYTES;
use crate::options::ReadOptions;
use crate::text::vector::{Declined, Spacing, VectorParser, count_lines};
use crate::text::{
    AnswerSheet, GapPatterns, Lines, Section, ShortGap, line_starts, sections, unwrapped,
};

/// A case that the vector parser has read is certain once it has read so many more.
const HELD_BACK_QUICKLY: usize = 2;
/// For the plain parser, whose cases may be faulty, so many more must have started.
const HELD_BACK_PLAINLY: usize = 3;
/// The plain parser first looks at this much text, and at more for as long as it is needed.
const SHORTEST_REACH: usize = 1 << 10;
const LONGEST_USUAL_REACH: usize = 64 << 10;
/// Room is made beforehand for cases of this length, since growing would take time in turn.
const USUAL_CASE_BYTES: usize = 256;

/// The cases that have been cut from a slab.
#[derive(Default)]
pub(super) struct Found {
    /// One for each case that has no entry yet.
    pub(super) pieces: VecDeque<Piece>,
    /// One for each [`Piece::Parsed`].
    pub(super) cases: VecDeque<Case>,
    pub(super) stretches: Vec<PlainLines>,
    /// The number of the file's cases before the first of the pieces.
    pub(super) before: usize,
    /// In the last slab, how the text has ended.
    pub(super) ending: SlabEnd,
    /// The slab in UTF-8, if it was in another encoding. All places are then places in this.
    pub(super) decoded: Option<Slab>,
}

pub(super) enum Piece {
    /// The vector parser has read the case, which starts at `start`.
    Parsed { start: usize, gap: Range<usize>, says: ShortGap },
    /// It is left to the plain parser.
    Plain { stretch: usize, section: Section },
}

/// A run of the slab's lines that the plain parser has looked at.
pub(super) struct PlainLines {
    span: Range<usize>,
    /// Its text, if unwrapping has changed that.
    unwrapped: Option<Vec<u8>>,
}

impl PlainLines {
    /// Its text, and the line on which that starts.
    pub(super) fn text<'a>(&'a self, slab: &'a Slab) -> (&'a [u8], u64) {
        let text = self.unwrapped.as_deref().unwrap_or(&slab.text()[self.span.clone()]);
        (text, slab.line_at(self.span.start))
    }
}

/// Keep one for many slabs or files.
#[derive(Default)]
pub(super) struct TextCutter {
    pub(super) parser: VectorParser,
    patterns: GapPatterns,
}

impl TextCutter {
    pub(super) fn new(options: &ReadOptions) -> Self {
        let mut cutter = Self::default();
        cutter.suit(options);
        cutter
    }

    /// The order of a ladder's rungs is known only to the plain parser.
    pub(super) fn suit(&mut self, options: &ReadOptions) {
        self.parser.switch(!options.keep_inputs);
    }

    /// Finds the cases that are certain, and gives the bytes that they take with their gaps. The
    /// sheet is told of them, as it must have been of all those before.
    pub(super) fn cut(
        &mut self,
        slab: &Slab,
        ending: SlabEnd,
        sheet: &mut AnswerSheet,
    ) -> (usize, Found) {
        let Some(decoded) = slab.in_utf8() else { return self.cut_utf8(slab, ending, sheet) };
        let (length, mut found) = self.cut_utf8(&decoded, ending, sheet);
        let length = match count_lines(&decoded.text()[..length]) as usize {
            _ if length == decoded.text().len() => slab.text().len(),
            0 => 0,
            lines => line_starts(slab.text()).nth(lines - 1).unwrap_or(0),
        };
        found.decoded = Some(decoded);
        (length, found)
    }

    fn cut_utf8(
        &mut self,
        slab: &Slab,
        ending: SlabEnd,
        sheet: &mut AnswerSheet,
    ) -> (usize, Found) {
        let is_all = ending == Some(Ok(()));
        let text = if is_all { slab.text() } else { whole_lines(slab.text()) };
        let usual_count = 1 + text.len().min(CHUNK_BYTES) / USUAL_CASE_BYTES;
        let mut search = Search {
            text,
            is_all,
            at: 0,
            pieces: Vec::with_capacity(usual_count),
            cases: Vec::with_capacity(usual_count),
            stretches: Vec::new(),
        };
        search.run(self);
        let before = sheet.cases;
        search.tell(sheet, slab);
        let ending = ending.map(|ending| match ending {
            Ok(()) => sheet.finish(),
            Err(fault) => Err(fault.on_line(slab.line_at(search.at))),
        });
        let Search { at, pieces, cases, stretches, .. } = search;
        let (pieces, cases) = (pieces.into(), cases.into());
        (at, Found { pieces, cases, stretches, before, ending, decoded: None })
    }
}

/// The search for the cases in the whole lines of one slab.
struct Search<'a> {
    text: &'a [u8],
    /// Whether the file ends with the text.
    is_all: bool,
    /// The end of the last case that is certain, and of its gap.
    at: usize,
    pieces: Vec<Piece>,
    cases: Vec<Case>,
    stretches: Vec<PlainLines>,
}

impl Search<'_> {
    fn run(&mut self, cutter: &mut TextCutter) {
        let mut reach = SHORTEST_REACH;
        while self.at < self.text.len() {
            let before = self.at;
            let stopped_by = self.take_quickly(cutter);
            if self.at > before {
                reach = SHORTEST_REACH;
            }
            let needs_more = stopped_by == Some(Declined::RanOut) && !self.is_all;
            if needs_more || self.at == self.text.len() {
                return;
            }
            while !self.take_plainly(reach) {
                if self.at + reach >= self.text.len() {
                    return;
                }
                reach *= 4;
            }
            reach = LONGEST_USUAL_REACH.min(4 * reach);
        }
    }

    /// Takes cases for as long as the vector parser can, and says what has stopped it.
    fn take_quickly(
        &mut self,
        TextCutter { parser, patterns }: &mut TextCutter,
    ) -> Option<Declined> {
        let Self { text, is_all, mut at, .. } = *self;
        let first_piece = self.pieces.len();
        let first_case = self.cases.len();
        let mut stopped_by = None;
        while stopped_by.is_none() && (at < text.len() || !is_all) {
            let parsed = parser.parse_start(&text[at..], Spacing::Literal, &mut self.cases);
            let gap = parsed
                .and_then(|length| Ok((at + length, patterns.read(text, at + length, is_all)?)));
            match gap {
                Ok((gap_start, (says, end))) => {
                    self.pieces.push(Piece::Parsed { start: at, gap: gap_start..end, says });
                    at = end;
                }
                Err(declined) => stopped_by = Some(declined),
            }
        }

        let held_back = if stopped_by.is_some() { HELD_BACK_QUICKLY } else { 0 };
        let certain = (self.pieces.len() - first_piece).saturating_sub(held_back);
        self.at = match self.pieces.get(first_piece + certain) {
            Some(&Piece::Parsed { start, .. }) => start,
            _ => at,
        };
        self.pieces.truncate(first_piece + certain);
        self.cases.truncate(first_case + certain);
        stopped_by
    }

    /// Takes the cases that are certain within so many bytes. `false` if there is none.
    fn take_plainly(&mut self, reach: usize) -> bool {
        let rest = &self.text[self.at..];
        let is_all = self.is_all && reach >= rest.len();
        let lines = if is_all { rest } else { whole_lines(&rest[..reach.min(rest.len())]) };
        let text = unwrapped(lines);
        let mut found: Vec<Section> = sections(&text).collect();
        let mut length = lines.len();
        if !is_all {
            let certain = found.len().saturating_sub(HELD_BACK_PLAINLY);
            if certain == 0 {
                return false;
            }
            // Unwrapping keeps the numbers of the lines, but not their places.
            let mut starts = [0].into_iter().chain(line_starts(lines));
            length = starts.nth(found[certain].header.lines_above as usize).unwrap_or(length);
            found.truncate(certain);
        }

        let stretch = self.stretches.len();
        self.pieces.extend(found.into_iter().map(|section| Piece::Plain { stretch, section }));
        let unwrapped = match text {
            Cow::Owned(text) => Some(text),
            Cow::Borrowed(_) => None,
        };
        self.stretches.push(PlainLines { span: self.at..self.at + lines.len(), unwrapped });
        self.at += length;
        true
    }

    /// Tells the sheet of each case and each gap.
    fn tell(&self, sheet: &mut AnswerSheet, slab: &Slab) {
        // A count and labels may stand above the file's first case.
        if let Some(first) = self.stretches.first()
            && first.span.start == 0
            && sheet.cases == 0
        {
            sheet.read_gap(Lines::new(first.text(slab).0, 1));
        }
        for piece in &self.pieces {
            sheet.cases += 1;
            match piece {
                Piece::Parsed { gap, says, .. } => {
                    if !sheet.take_short_gap(*says, &self.text[gap.clone()]) {
                        sheet
                            .read_gap(Lines::new(&self.text[gap.start..], slab.line_at(gap.start)));
                    }
                }
                Piece::Plain { stretch, section } => {
                    let (text, first_line) = self.stretches[*stretch].text(slab);
                    sheet.read_gap(section.gap.lines(text, first_line));
                }
            }
        }
    }
}

/// A CR at the very end may be half of a CRLF, and so ends no line yet.
fn whole_lines(text: &[u8]) -> &[u8] {
    let text = text.strip_suffix(b"\r").unwrap_or(text);
    &text[..memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1)]
}
