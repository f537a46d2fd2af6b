//! A text file that is read whole, by one thread.

use super::cutter::{Cutter, Mode};
use super::entries::{AnswerPlace, AnsweredText, answers};
use super::pieces::{Pieces, note};
use crate::fault::Fault;
use crate::read::batch::Batch;
use crate::read::bytes::Opened;
use crate::read::context::Context;
use crate::read::layout::CaseFile;
use crate::read::limits::{MIB, ROW_BYTES, too_large};
use crate::read::slabs::{Cursor, Part, Window};
use crate::read::source::{ReadScratch, SourceFile};
use crate::read::stored::StoredList;
use crate::read::text::quick::QuickParser;

/// A larger file is read in slabs.
pub(crate) const SMALL_TEXT_BYTES: usize = MIB;

/// One small file after another, in the same buffers.
#[derive(Default)]
pub(crate) struct SmallText {
    /// The file that still has entries to give.
    file: Option<CaseFile>,
    part: Part<Pieces>,
    answers: StoredList,
    scratch: ReadScratch,
}

impl SmallText {
    /// Reads the file, which may have been `opened` already.
    pub(crate) fn load(
        &mut self,
        file: CaseFile,
        opened: Option<Result<Opened, Fault>>,
        context: &Context,
        parser: &mut QuickParser,
    ) {
        self.part.rows.clear();
        self.part.text.clear();
        self.part.first_line = 1;
        let ending = self.read(&file.input, opened);
        let window = Window { text: &self.part.text, stop: usize::MAX, is_all: true };
        Cutter::new(window, &mut Cursor { at: 0, mode: Mode::AtStart }, &mut self.part.rows)
            .cut(parser);
        let mut sheet = AnswerPlace::of(&file, context).new_sheet();
        note(&mut self.part, &mut sheet, Some(ending));
        self.answers = answers(&file, &mut sheet, context, &mut self.scratch);
        context.warn_of(sheet.unused, || file.label());
        self.file = Some(file);
    }

    /// Adds the next entries of the file to the batch, until that is full.
    pub(crate) fn add_entries(&mut self, context: &Context, batch: &mut Batch) {
        let Some(file) = &self.file else { return };
        if !(AnsweredText { file, answers: &self.answers, context })
            .add_entries(&mut self.part, batch)
        {
            self.file = None;
        }
    }

    pub(crate) fn has_entries_left(&self) -> bool {
        self.file.is_some()
    }

    pub(crate) fn clear(&mut self) {
        self.file = None;
    }

    fn read(
        &mut self,
        file: &SourceFile,
        opened: Option<Result<Opened, Fault>>,
    ) -> Result<(), Fault> {
        let text = &mut self.part.text;
        if opened.is_none() && file.read_if_plain(&mut self.scratch, text, SMALL_TEXT_BYTES)? {
            return Ok(());
        }
        let whole = opened.unwrap_or_else(|| file.open())?.into_bytes(ROW_BYTES)?;
        let refusal = || too_large("a text in gzip under another name", ROW_BYTES);
        *text = whole.ok_or_else(|| refusal().hint("end its name with `.gz`"))?;
        Ok(())
    }
}
