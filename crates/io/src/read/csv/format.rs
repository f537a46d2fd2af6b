//! A CSV as a format that is read in slabs.

use std::sync::Arc;

use super::cutter::{Cutter, Skipping};
use super::entries::EntryMaker;
use super::header::CsvHeader;
use super::quick_row;
use super::rows::{Cells, Damage, Row, Rows};
use super::table::CsvTable;
use crate::fault::Fault;
use crate::read::batch::Batch;
use crate::read::bytes::Opened;
use crate::read::context::Context;
use crate::read::layout::CaseFile;
use crate::read::limits::ROW_BYTES;
use crate::read::slabs::{Blocks, Cursor, Format, Part, SlabSource, Slabs, Window};
use crate::read::text::line_starts;
use crate::read::text::quick::QuickParser;

/// The slabs of a CSV with this header. It fails if that does not name one input column.
pub(crate) fn slabs(
    case_file: &CaseFile,
    header: CsvHeader,
    opened: Opened,
    context: &Arc<Context>,
) -> Result<Box<dyn SlabSource>, Fault> {
    let before_rows = opened.head[..header.end].to_vec();
    let table = CsvTable::new(header, case_file.table_name(), Arc::clone(context))?;
    let blocks = Blocks::of(&case_file.input, opened, context.options.slab_bytes());
    Ok(Box::new(Slabs::new(table, blocks, &before_rows, Skipping::Nothing, 0)))
}

impl Format for CsvTable {
    type Rows = Rows;
    type Mode = Skipping;
    /// The number of rows.
    type Tally = u64;

    fn clear(rows: &mut Rows) {
        rows.waiting.queue.clear();
        rows.cases.clear();
    }

    /// The first line that starts a row with a sound case. No line inside a case does.
    fn guess_start(&self, text: &[u8], parser: &mut QuickParser) -> Option<usize> {
        let mut cases = Vec::new();
        let mut starts = line_starts(text);
        starts.find(|&start| {
            quick_row::parse(self, text, start, &mut Cells::default(), parser, &mut cases).is_some()
        })
    }

    fn cut(
        &self,
        window: Window<'_>,
        cursor: &mut Cursor<Skipping>,
        rows: &mut Rows,
        parser: &mut QuickParser,
    ) {
        Cutter { table: self, window: window.without_half_line_end(), cursor, rows }.cut(parser);
    }

    fn settle(&self, part: &mut Part<Rows>, count: &mut u64, ending: Option<Result<(), Fault>>) {
        if let Some(Err(fault)) = ending {
            let unread = Row::Broken { start: 0..0, damage: Damage::Unread(fault) };
            part.rows.waiting.queue.push_back(unread);
        }
        part.rows.waiting.number_after(count);
    }

    /// The cutter gives up a long row by itself, and then goes on.
    fn most_uncut(&self, _: &u64) -> usize {
        ROW_BYTES + 1
    }

    fn add_entries(
        &self,
        part: &mut Part<Rows>,
        parser: &mut QuickParser,
        batch: &mut Batch,
    ) -> bool {
        let (rows, lines) = part.rows_and_lines();
        let first_entry = batch.entry_count();
        EntryMaker { table: self, lines, batch }.add_all(rows, parser);
        self.context.take_answers_from_outputs(batch, first_entry);
        !rows.waiting.queue.is_empty()
    }
}
