//! From a text file of cases, and the file of its answers, to entries.
//!
//! A small file is one slab. A large one is read twice if its answers are wanted: they may stand at
//! its end, so a first pass notes them, at eight bytes for each case.

use std::io::{self, Seek, Write};
use std::mem::take;
use std::sync::{Arc, Mutex};

use ladderpipe_messages::Message;
use tempfile::SpooledTempFile;

use super::batch::{AnswerPart, Batch};
use super::context::{Context, StoredFile};
use super::reader::{AnyRecords, Records, Supply};
use super::text_cutter::{Found, Piece, TextCutter};
use crate::bytes::{Blocks, Opened, PendingSlab, RecordFormat, Slab, SlabEnd, Slabs};
use crate::fault::Fault;
use crate::files::CaseFile;
use crate::limits::{MIB, ROW_BYTES, room_in_text, too_large};
use crate::lock::lock;
use crate::stored::StoredList;
use crate::text::vector::{Spacing, VectorParser};
use crate::text::{AnswerSheet, Author};

/// A larger file is read in slabs.
pub(super) const SMALL_TEXT_BYTES: usize = MIB;

/// Where the answers to a file's cases are.
enum AnswerPlace<'a> {
    Nowhere,
    InText,
    Beside(StoredFile<'a>),
}

impl<'a> AnswerPlace<'a> {
    fn of(file: &'a CaseFile, context: &'a Context) -> Self {
        match (&file.answer, &context.outputs) {
            (Some(file), Some(outputs)) => {
                Self::Beside(StoredFile { file, prefix: outputs.prefix(), author: Author::Program })
            }
            _ if !context.options.wants_stored() => Self::Nowhere,
            (Some(answer), None) => Self::Beside(StoredFile {
                file: answer,
                prefix: &file.prefix,
                author: Author::Person,
            }),
            (None, _) => Self::InText,
        }
    }

    /// A sheet that keeps the answers in the text, if those are the ones.
    fn new_sheet(&self) -> AnswerSheet {
        AnswerSheet::new(matches!(self, Self::InText))
    }
}

/// A text file whose answers are known.
struct AnsweredFile {
    file: CaseFile,
    answers: StoredList,
}

impl AnsweredFile {
    /// The sheet must have been told of all of the file.
    fn new(file: CaseFile, sheet: &mut AnswerSheet, context: &Context) -> Arc<Self> {
        let mut answers;
        if let AnswerPlace::Beside(beside) = AnswerPlace::of(&file, context) {
            let unused;
            (answers, unused) = beside.read(sheet.cases);
            context.warn_of(unused, || beside.label());
        } else {
            answers = sheet.answers.take().unwrap_or_default();
            answers.place_faults(|fault| fault.in_file(&file.label()));
        }
        Arc::new(Self { file, answers })
    }

    fn place(&self, fault: Fault) -> Fault {
        fault.in_file(&self.file.label())
    }
}

/// Reads all of a small file, which may have been `opened` already.
pub(super) fn small(
    file: CaseFile,
    opened: Option<Result<Opened, Fault>>,
    context: &Context,
    cutter: &mut TextCutter,
) -> (Slab, AnyRecords) {
    let refusal = || {
        too_large(Message::new("size-of-gzip-text"), ROW_BYTES)
            .hint(Message::new("size-of-gzip-text.hint"))
    };
    let opened = opened.unwrap_or_else(|| file.input.open());
    let text = opened.and_then(|opened| opened.into_bytes(ROW_BYTES)?.ok_or_else(refusal));
    let failure = text.as_ref().err().cloned();
    let slab = Slab::whole(text.unwrap_or_default());
    let mut sheet = AnswerPlace::of(&file, context).new_sheet();
    let (_, mut found) = cutter.cut(&slab, Some(Ok(())), &mut sheet);
    found.ending = failure.map(Err).or(found.ending);
    let text = AnsweredFile::new(file, &mut sheet, context);
    context.warn_of(sheet.unused, || text.file.label());
    (slab, Box::new(TextCases { found, text }))
}

/// The slabs of a large file. Those of any first pass give no entries.
pub(super) fn large(file: CaseFile, opened: Opened, context: &Arc<Context>) -> Box<dyn Supply> {
    let blocks = Blocks::of(&file.input, opened, context.options.slab_bytes());
    let place = AnswerPlace::of(&file, context);
    let mut sheet = place.new_sheet();
    if let AnswerPlace::Nowhere = place {
        let text = AnsweredFile::new(file, &mut sheet, context);
        return Box::new(CasePass::over(blocks, text, None, context));
    }
    let search = Arc::new(Mutex::new(AnswerPass {
        cutter: TextCutter::new(&context.options),
        sheet,
        copy: file.input.size.is_none().then(|| Ok(tempfile::spooled_tempfile(4 * MIB))),
        failure: None,
    }));
    let slabs = Slabs::new(blocks, Box::new(Arc::clone(&search)));
    Box::new(TwoPasses { slabs, first: Some((file, search)), context: Arc::clone(context) })
}

struct TwoPasses {
    slabs: Slabs<AnyRecords>,
    /// The file and its first pass, until that has ended.
    first: Option<(CaseFile, Arc<Mutex<AnswerPass>>)>,
    context: Arc<Context>,
}

impl Supply for TwoPasses {
    fn next_slab(&mut self, buffer: &mut Vec<u8>) -> Option<PendingSlab<AnyRecords>> {
        if let Some(mut slab) = self.slabs.next(buffer) {
            // Each pass stands for half of the file.
            slab.bytes /= 2;
            return Some(slab);
        }
        let (file, first) = self.first.take()?;
        self.slabs.cut_all();
        self.slabs = lock(&first).second_pass(file, &self.context);
        self.next_slab(buffer)
    }
}

/// The pass that finds the answers.
struct AnswerPass {
    cutter: TextCutter,
    sheet: AnswerSheet,
    /// For a file that can be read only once, its text so far. It has no name on the disk.
    copy: Option<io::Result<SpooledTempFile>>,
    /// What has ended the reading early, and so ends the copy too.
    failure: Option<Fault>,
}

impl AnswerPass {
    fn second_pass(&mut self, file: CaseFile, context: &Arc<Context>) -> Slabs<AnyRecords> {
        let slab_bytes = context.options.slab_bytes();
        let blocks = match self.copy.take() {
            Some(copy) => copy.map_err(Fault::unreadable).and_then(|mut copy| {
                copy.rewind().map_err(Fault::unreadable)?;
                Ok(Blocks::of_utf8(Box::new(copy), slab_bytes))
            }),
            None => file.input.open().map(|opened| Blocks::of(&file.input, opened, slab_bytes)),
        };
        let blocks = blocks.unwrap_or_else(|fault| {
            self.failure = Some(fault);
            Blocks::of_utf8(Box::new(io::empty()), slab_bytes)
        });
        let text = AnsweredFile::new(file, &mut self.sheet, context);
        CasePass::over(blocks, text, self.failure.take(), context)
    }
}

impl RecordFormat for Arc<Mutex<AnswerPass>> {
    type Records = AnyRecords;

    fn cut(&mut self, slab: &Slab, ending: SlabEnd) -> (usize, AnyRecords) {
        let pass = &mut *lock(self);
        let has_failed = matches!(ending, Some(Err(_)));
        let (length, found) = pass.cutter.cut(slab, ending, &mut pass.sheet);
        if let Some(Ok(copy)) = &mut pass.copy {
            pass.failure = found.ending.filter(|_| has_failed).and_then(Result::err);
            if let Err(error) = copy.write_all(slab.decode(&slab.text()[..length]).as_bytes()) {
                pass.copy = Some(Err(error));
            }
        }
        (length, Box::new(NoEntries))
    }

    fn most_uncut(&self) -> usize {
        room_in_text(lock(self).sheet.cases)
    }
}

struct NoEntries;

impl Records for NoEntries {
    fn add_entries(&mut self, _: &Slab, _: &Context, _: &mut VectorParser, _: &mut Batch) -> bool {
        false
    }
}

/// The pass that gives the entries.
struct CasePass {
    cutter: TextCutter,
    /// It keeps no answers, but counts the cases and notes the lines that are not used.
    sheet: AnswerSheet,
    text: Arc<AnsweredFile>,
    /// The fault to end with, if the blocks are not all of the file.
    failure: Option<Fault>,
    context: Arc<Context>,
}

impl CasePass {
    fn over(
        blocks: Blocks,
        text: Arc<AnsweredFile>,
        failure: Option<Fault>,
        context: &Arc<Context>,
    ) -> Slabs<AnyRecords> {
        let cutter = TextCutter::new(&context.options);
        let sheet = AnswerSheet::new(false);
        let context = Arc::clone(context);
        Slabs::new(blocks, Box::new(Self { cutter, sheet, text, failure, context }))
    }
}

impl RecordFormat for CasePass {
    type Records = AnyRecords;

    fn cut(&mut self, slab: &Slab, ending: SlabEnd) -> (usize, AnyRecords) {
        let (length, mut found) = self.cutter.cut(slab, ending, &mut self.sheet);
        if found.ending.is_some() {
            found.ending = self.failure.take().map(Err).or(found.ending);
            self.context.warn_of(take(&mut self.sheet.unused), || self.text.file.label());
        }
        (length, Box::new(TextCases { found, text: Arc::clone(&self.text) }))
    }

    fn most_uncut(&self) -> usize {
        room_in_text(self.sheet.cases)
    }
}

/// The cases of one slab.
struct TextCases {
    found: Found,
    text: Arc<AnsweredFile>,
}

impl Records for TextCases {
    /// After the last case comes an entry for any fault of the file as a whole.
    fn add_entries(
        &mut self,
        slab: &Slab,
        context: &Context,
        _: &mut VectorParser,
        batch: &mut Batch,
    ) -> bool {
        let first_entry = batch.entry_count();
        let first_case = batch.cases().len();
        let is_first = self.found.before == 0;
        self.add_cases(slab, context, batch);
        let has_more = !self.found.pieces.is_empty();
        let ending = self.found.ending.take_if(|_| !has_more);
        let is_last = ending.is_some();
        if let Some(Err(fault)) = ending {
            batch.extend_id(&self.text.file.id);
            batch.end_with_fault(self.text.place(fault));
        }

        let entries = batch.entry_count() - first_entry;
        if let Some(file) = &self.text.file.answer_file
            && (entries > 0 || is_last)
        {
            let cases = first_case..batch.cases().len();
            let is_sound = cases.len() == entries;
            let file = file.clone();
            batch.add_answer_part(AnswerPart { file, cases, is_sound, is_first, is_last });
        }
        has_more
    }
}

impl TextCases {
    fn add_cases(&mut self, slab: &Slab, context: &Context, batch: &mut Batch) {
        let Self { found, text } = self;
        let slab = found.decoded.as_ref().unwrap_or(slab);
        let options = &context.options;
        let is_only_entry = found.before + found.pieces.len() == 1 && found.ending == Some(Ok(()));
        while !batch.is_full()
            && let Some(piece) = found.pieces.pop_front()
        {
            let stored = text.answers.get(found.before);
            found.before += 1;
            batch.extend_id(&text.file.id);
            if !is_only_entry {
                batch.extend_id("#");
                batch.extend_id(itoa::Buffer::new().format(found.before));
            }
            match piece {
                Piece::Parsed { start, .. } => {
                    batch.cases_mut().extend(found.cases.pop_front());
                    batch.end_with_case(None, stored, options, |fault| {
                        let header = Spacing::Literal.skip(slab.text(), start);
                        text.place(fault.on_line(slab.line_at(header)))
                    });
                }
                Piece::Plain { stretch, section } => {
                    let (lines, first_line) = found.stretches[stretch].text(slab);
                    match section.case(lines, first_line) {
                        Ok(case) => {
                            batch.add_case(case, section.header.lines(lines, first_line), options);
                            batch.end_with_case(None, stored, options, |fault| {
                                text.place(fault.on_line(first_line + section.header.lines_above))
                            });
                        }
                        Err(fault) => batch.end_with_fault(text.place(fault)),
                    }
                }
            }
        }
    }
}
