//! A piece of the input that one thread parses: some rows of a table, or a few text files.

use std::collections::VecDeque;
use std::sync::Arc;

use super::batch::Batch;
use super::csv::{RowParser, Slab};
use super::layout::CaseFiles;
use super::limits::CHUNK_BYTES;
use super::open_table::OpenTable;
use super::source::ReadScratch;
use super::table::Record;
use super::text_file::{TextFile, TextFileParser};

/// The most files in a chunk: enough to make a turn worth taking, and few enough to share out.
const MOST_FILES: usize = 64;

/// Work from [`Reader::read`](crate::Reader::read). Keep one for each thread.
#[derive(Default)]
pub struct Chunk {
    text_parser: Arc<TextFileParser>,
    case_files: Arc<CaseFiles>,
    files: VecDeque<TextFile>,
    scratch: ReadScratch,
    /// The parser for the slab, if that has been filled.
    row_parser: Option<Arc<RowParser>>,
    slab: Slab,
    records: VecDeque<Record>,
    bytes: u64,
}

impl Chunk {
    /// Replaces the contents of `batch` with the next entries. `false` once there are no more.
    pub fn parse(&mut self, batch: &mut Batch) -> bool {
        batch.clear();
        if let Some(row_parser) = &self.row_parser
            && self.slab.has_rows_left()
        {
            row_parser.parse(&mut self.slab, self.text_parser.options(), batch);
            self.text_parser.take_answers_from_outputs(batch);
            return true;
        }
        if !self.records.is_empty() {
            let mut padded = Vec::new();
            while !batch.is_full()
                && let Some(record) = self.records.pop_front()
            {
                record.parse(self.text_parser.options(), &mut padded, batch);
            }
            self.text_parser.take_answers_from_outputs(batch);
            return true;
        }
        let has_files = self.has_files();
        while !batch.is_full()
            && let Some(file) = self.files.pop_front()
        {
            let case_file = self.case_files.get(file.number);
            self.text_parser.parse(case_file, file.opened, &mut self.scratch, batch);
        }
        has_files
    }

    /// The bytes of input that it stands for, to measure progress by.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub(crate) fn reset(&mut self, text_parser: &Arc<TextFileParser>, case_files: &Arc<CaseFiles>) {
        self.case_files = Arc::clone(case_files);
        self.text_parser = Arc::clone(text_parser);
        self.files.clear();
        self.row_parser = None;
        self.records.clear();
        self.bytes = 0;
    }

    /// Takes the next rows of a table. `false` once it has ended.
    pub(crate) fn cut_from(&mut self, table: &mut OpenTable) -> bool {
        match table {
            OpenTable::Csv(csv) => {
                if !csv.cutter.cut(&mut self.slab) {
                    return false;
                }
                self.row_parser = Some(Arc::clone(&csv.parser));
                self.bytes = self.slab.bytes() as u64;
                true
            }
            OpenTable::Records(records) => {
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

    pub(crate) fn add_file(&mut self, file: TextFile) {
        let size = self.case_files.input(file.number).size;
        self.bytes = self.bytes.saturating_add(size.unwrap_or(0));
        self.files.push_back(file);
    }

    pub(crate) fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.files.len() == MOST_FILES || self.bytes >= CHUNK_BYTES as u64
    }
}
