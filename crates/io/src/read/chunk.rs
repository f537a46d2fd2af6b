//! A piece of the input that one thread parses: a slab of a large file, or a few small files.

use std::collections::VecDeque;
use std::sync::Arc;

use super::batch::Batch;
use super::bytes::Opened;
use super::context::Context;
use super::layout::CaseFiles;
use super::limits::CHUNK_BYTES;
use super::open_file::Supply;
use super::slabs::Ticket;
use super::table::Record;
use super::text::quick::QuickParser;
use super::text_file::SmallText;
use crate::fault::Fault;

/// The most files in a chunk: enough to make a turn worth taking, and few enough to share out.
const MOST_FILES: usize = 64;

/// Work from [`Reader::read`](crate::Reader::read). Keep one for each thread.
#[derive(Default)]
pub struct Chunk {
    context: Arc<Context>,
    case_files: Arc<CaseFiles>,
    parser: QuickParser,
    /// The ticket stays when its slab is done with, so that its memory is used again.
    ticket: Option<Box<dyn Ticket>>,
    has_slab: bool,
    records: VecDeque<Record>,
    files: VecDeque<WaitingFile>,
    small_text: SmallText,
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
        if let Some(ticket) = self.ticket.as_mut().filter(|_| self.has_slab) {
            self.has_slab = ticket.add_entries(&mut self.parser, batch);
        } else if !self.records.is_empty() {
            self.add_records(batch);
        } else {
            self.add_files(batch);
        }
        !batch.is_empty()
    }

    /// The bytes of input that it stands for, to measure progress by.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    fn add_records(&mut self, batch: &mut Batch) {
        while !batch.is_full()
            && let Some(record) = self.records.pop_front()
        {
            record.parse(&self.context.options, &mut self.parser, batch);
        }
        self.context.take_answers_from_outputs(batch, 0);
    }

    fn add_files(&mut self, batch: &mut Batch) {
        while !batch.is_full() {
            if !self.small_text.has_entries_left() {
                let Some(WaitingFile { number, opened }) = self.files.pop_front() else { return };
                let file = self.case_files.get(number);
                self.small_text.load(file, opened, &self.context, &mut self.parser);
            }
            self.small_text.add_entries(&self.context, batch);
        }
    }

    pub(crate) fn reset(&mut self, context: &Arc<Context>, case_files: &Arc<CaseFiles>) {
        self.context = Arc::clone(context);
        self.case_files = Arc::clone(case_files);
        // The order of a ladder's rungs is known only to the plain parser.
        self.parser.switch(!context.options.keep_inputs);
        self.has_slab = false;
        self.records.clear();
        self.files.clear();
        self.small_text.clear();
        self.bytes = 0;
    }

    /// Takes the next piece of a file. `false` once that has ended.
    pub(crate) fn take_from(&mut self, supply: &mut Supply) -> bool {
        match supply {
            Supply::Slabs(slabs) => {
                let bytes = slabs.issue(&mut self.ticket, &mut self.parser);
                self.bytes = bytes.unwrap_or(0);
                self.has_slab = bytes.is_some();
                self.has_slab
            }
            Supply::Records(records) => {
                while !self.is_full()
                    && let Some(record) = records.next()
                {
                    self.bytes += record.bytes() as u64;
                    self.records.push_back(record);
                }
                !self.records.is_empty()
            }
        }
    }

    pub(crate) fn add_file(&mut self, number: usize, opened: Option<Result<Opened, Fault>>) {
        let size = self.case_files.input(number).size;
        self.bytes = self.bytes.saturating_add(size.unwrap_or(0));
        self.files.push_back(WaitingFile { number, opened });
    }

    pub(crate) fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.files.len() == MOST_FILES || self.bytes >= CHUNK_BYTES as u64
    }
}
