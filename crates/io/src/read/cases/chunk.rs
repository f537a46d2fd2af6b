//! The work that one thread takes at a time: a slab of a large file, or a few small files.

use std::collections::VecDeque;
use std::sync::Arc;

use super::batch::Batch;
use super::context::Context;
use super::from_text;
use super::records::{AnyRecords, Supply};
use super::text_cutter::TextCutter;
use crate::fault::Fault;
use crate::read::bytes::{Opened, PendingSlab, Slab};
use crate::read::layout::CaseFiles;
use crate::read::limits::CHUNK_BYTES;

/// The most files in a chunk: enough to make a turn worth taking, and few enough to share out.
const MOST_FILES: usize = 64;

/// Work from [`Reader::read`](crate::Reader::read). Keep one for each thread.
#[derive(Default)]
pub struct Chunk {
    context: Arc<Context>,
    case_files: Arc<CaseFiles>,
    /// It has either a slab or files.
    slab: Option<PendingSlab<AnyRecords>>,
    files: VecDeque<WaitingFile>,
    /// The records that are being parsed.
    begun: Option<(Slab, AnyRecords)>,
    /// The memory of the last slab, for the next.
    buffer: Vec<u8>,
    cutter: TextCutter,
    bytes: u64,
}

/// A small text file that waits to be parsed.
struct WaitingFile {
    /// Its number among the files of cases.
    number: usize,
    /// Its text, if the reader has had to open it to see what it is.
    opened: Option<Result<Opened, Fault>>,
}

impl Chunk {
    /// Replaces the contents of `batch` with the next entries. `false` once there are no more.
    ///
    /// Chunks may be parsed on any threads and in any order. One may turn out to have no entries.
    pub fn parse(&mut self, batch: &mut Batch) -> bool {
        batch.clear();
        while !batch.is_full()
            && let Some((slab, mut records)) = self.begun.take().or_else(|| self.cut_next())
        {
            if records.add_entries(&slab, &self.context, &mut self.cutter.parser, batch) {
                self.begun = Some((slab, records));
            } else {
                self.buffer = slab.into_buffer();
            }
        }
        !batch.is_empty()
    }

    /// The bytes of input that it stands for, to measure progress by.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    fn cut_next(&mut self) -> Option<(Slab, AnyRecords)> {
        if let Some(slab) = self.slab.take() {
            return slab.cut();
        }
        let WaitingFile { number, opened } = self.files.pop_front()?;
        let file = self.case_files.get(number);
        Some(from_text::small(file, opened, &self.context, &mut self.cutter))
    }

    pub(super) fn reset(&mut self, context: &Arc<Context>, case_files: &Arc<CaseFiles>) {
        self.context = Arc::clone(context);
        self.case_files = Arc::clone(case_files);
        self.cutter.suit(&context.options);
        self.slab = None;
        self.files.clear();
        self.begun = None;
        self.bytes = 0;
    }

    /// Takes the next slab of a file. `false` once that has ended.
    pub(super) fn take_from(&mut self, supply: &mut dyn Supply) -> bool {
        self.slab = supply.next_slab(&mut self.buffer);
        self.bytes = self.slab.as_ref().map_or(0, |slab| slab.bytes);
        self.slab.is_some()
    }

    pub(super) fn add_file(&mut self, number: usize, opened: Option<Result<Opened, Fault>>) {
        let size = self.case_files.input(number).size;
        self.bytes = self.bytes.saturating_add(size.unwrap_or(0));
        self.files.push_back(WaitingFile { number, opened });
    }

    pub(super) fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    pub(super) fn is_full(&self) -> bool {
        self.files.len() == MOST_FILES || self.bytes >= CHUNK_BYTES as u64
    }
}
