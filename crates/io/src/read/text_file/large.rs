//! A text file as a format that is read in slabs.

use std::sync::Arc;

use super::cutter::{Cutter, Mode, guess_start};
use super::entries::{AnswerPlace, AnsweredText, answers};
use super::pieces::{Pieces, note};
use crate::fault::Fault;
use crate::read::batch::Batch;
use crate::read::bytes::{Failing, Opened, Recording};
use crate::read::context::Context;
use crate::read::layout::CaseFile;
use crate::read::limits::room_in_text;
use crate::read::slabs::{Blocks, Cursor, Format, Part, SlabSource, Slabs, Ticket, Window};
use crate::read::source::ReadScratch;
use crate::read::stored::StoredList;
use crate::read::text::AnswerSheet;
use crate::read::text::quick::QuickParser;

/// The slabs of a text file. Those of any first pass give no entries.
pub(crate) fn slabs(file: CaseFile, opened: Opened, context: &Arc<Context>) -> Box<dyn SlabSource> {
    let pass = |answers| Pass { file: file.clone(), answers, context: Arc::clone(context) };
    let place = AnswerPlace::of(&file, context);
    let slab_bytes = context.options.slab_bytes();
    if matches!(place, AnswerPlace::Nowhere) {
        let blocks = Blocks::of(&file.input, opened, slab_bytes);
        return Box::new(pass(Some(StoredList::default())).over(blocks, place.new_sheet()));
    }
    // What can be read only once is recorded on the way.
    let recording = file.input.size.is_none().then(Recording::default);
    let blocks = match &recording {
        Some(recording) => Blocks::streamed(recording.of(opened.into_stream()), slab_bytes),
        None => Blocks::of(&file.input, opened, slab_bytes),
    };
    let slabs = pass(None).over(blocks, place.new_sheet());
    Box::new(TwoPasses { slabs, second: Some(pass(None)), recording })
}

/// One pass over a file.
struct Pass {
    file: CaseFile,
    /// `None` in a first pass, which is to find them.
    answers: Option<StoredList>,
    context: Arc<Context>,
}

impl Pass {
    fn over(self, blocks: Blocks, sheet: AnswerSheet) -> Slabs<Self> {
        Slabs::new(self, blocks, b"", Mode::AtStart, sheet)
    }
}

impl Format for Pass {
    type Rows = Pieces;
    type Mode = Mode;
    type Tally = AnswerSheet;

    fn clear(pieces: &mut Pieces) {
        pieces.clear();
    }

    fn guess_start(&self, text: &[u8], parser: &mut QuickParser) -> Option<usize> {
        guess_start(text, parser)
    }

    fn cut(
        &self,
        window: Window<'_>,
        cursor: &mut Cursor<Mode>,
        pieces: &mut Pieces,
        parser: &mut QuickParser,
    ) {
        Cutter::new(window, cursor, pieces).cut(parser);
    }

    fn settle(
        &self,
        part: &mut Part<Pieces>,
        sheet: &mut AnswerSheet,
        ending: Option<Result<(), Fault>>,
    ) {
        let has_ended = ending.is_some();
        note(part, sheet, ending);
        if has_ended {
            self.context.warn_of(std::mem::take(&mut sheet.unused), || self.file.label());
        }
    }

    fn most_uncut(&self, sheet: &AnswerSheet) -> usize {
        room_in_text(sheet.cases)
    }

    fn add_entries(&self, part: &mut Part<Pieces>, _: &mut QuickParser, batch: &mut Batch) -> bool {
        let Some(answers) = &self.answers else { return false };
        AnsweredText { file: &self.file, answers, context: &self.context }.add_entries(part, batch)
    }
}

struct TwoPasses {
    slabs: Slabs<Pass>,
    /// The second pass, until it has begun.
    second: Option<Pass>,
    recording: Option<Recording>,
}

impl SlabSource for TwoPasses {
    /// Each pass stands for half of the file.
    fn issue(
        &mut self,
        ticket: &mut Option<Box<dyn Ticket>>,
        parser: &mut QuickParser,
    ) -> Option<u64> {
        if let Some(bytes) = self.slabs.issue(ticket, parser) {
            return Some(bytes / 2);
        }
        let mut pass = self.second.take()?;
        let mut sheet = self.slabs.finish(parser);
        pass.answers =
            Some(answers(&pass.file, &mut sheet, &pass.context, &mut ReadScratch::default()));
        let slab_bytes = pass.context.options.slab_bytes();
        let blocks = match self.recording.take() {
            Some(recording) => Blocks::streamed(recording.replay(), slab_bytes),
            None => match pass.file.input.open() {
                Ok(opened) => Blocks::of(&pass.file.input, opened, slab_bytes),
                Err(fault) => Blocks::streamed(Box::new(Failing(Some(fault))), slab_bytes),
            },
        };
        self.slabs = pass.over(blocks, AnswerSheet::new(false));
        self.issue(ticket, parser)
    }
}
