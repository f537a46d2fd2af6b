//! JSON Lines as a format that is read in slabs.

use std::sync::Arc;

use memchr::memchr2;

use super::cases::no_object;
use super::line_entries::{EntryMaker, JsonLines, Row};
use super::remarks::is_remark;
use crate::fault::Fault;
use crate::read::batch::Batch;
use crate::read::bytes::Opened;
use crate::read::context::Context;
use crate::read::layout::CaseFile;
use crate::read::limits::ROW_BYTES;
use crate::read::slabs::{Blocks, Cursor, Format, Part, SlabSource, Slabs, WaitingRows, Window};
use crate::read::text::quick::QuickParser;
use crate::read::text::{after_line_end, line_starts};

/// The slabs of a file that has an object on each line. It fails if it has none.
pub(crate) fn slabs(
    case_file: &CaseFile,
    opened: Opened,
    context: &Arc<Context>,
) -> Result<Box<dyn SlabSource>, Fault> {
    let early_lines = opened.head.split(|byte| matches!(byte, b'\n' | b'\r'));
    let mut early_rows = early_lines.filter(|line| is_row(line)).peekable();
    if early_rows.peek().is_none() && opened.rest.is_none() {
        return Err(no_object());
    }
    let format = JsonLines::new(case_file.table_name(), early_rows, Arc::clone(context));
    let blocks = Blocks::of(&case_file.input, opened, context.options.slab_bytes());
    Ok(Box::new(Slabs::new(format, blocks, b"", Mode::AtLine, 0)))
}

#[inline]
fn is_row(line: &[u8]) -> bool {
    line.starts_with(b"{") || !is_remark(line) && !String::from_utf8_lossy(line).trim().is_empty()
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Mode {
    #[default]
    AtLine,
    InLongLine,
}

impl Format for JsonLines {
    type Rows = WaitingRows<Row>;
    type Mode = Mode;
    /// The number of rows.
    type Tally = u64;

    fn clear(rows: &mut Self::Rows) {
        rows.queue.clear();
    }

    fn guess_start(&self, text: &[u8], _: &mut QuickParser) -> Option<usize> {
        line_starts(text).next()
    }

    fn cut(
        &self,
        window: Window<'_>,
        cursor: &mut Cursor<Mode>,
        rows: &mut Self::Rows,
        _: &mut QuickParser,
    ) {
        let window = window.without_half_line_end();
        while window.goes_on_at(cursor.at) {
            let rest = &window.text[cursor.at..];
            let end = memchr2(b'\n', b'\r', rest);
            let line = cursor.at..cursor.at + end.unwrap_or(rest.len());
            match cursor.mode {
                Mode::InLongLine => {}
                Mode::AtLine if line.len() > ROW_BYTES => {
                    rows.queue.push_back(Row::TooLong(line.start))
                }
                Mode::AtLine if end.is_none() && !window.is_all => return,
                Mode::AtLine if is_row(&window.text[line.clone()]) => {
                    rows.queue.push_back(Row::Line(line.clone()));
                }
                Mode::AtLine => {}
            }
            cursor.at = after_line_end(window.text, line.end);
            cursor.mode = if end.is_some() { Mode::AtLine } else { Mode::InLongLine };
        }
    }

    fn settle(
        &self,
        part: &mut Part<Self::Rows>,
        count: &mut u64,
        ending: Option<Result<(), Fault>>,
    ) {
        if let Some(Err(fault)) = ending {
            part.rows.queue.push_back(Row::Unread(fault));
        }
        part.rows.number_after(count);
    }

    /// A long line is given up while it is cut, and costs only its own row.
    fn most_uncut(&self, _: &u64) -> usize {
        ROW_BYTES + 1
    }

    fn add_entries(
        &self,
        part: &mut Part<Self::Rows>,
        parser: &mut QuickParser,
        batch: &mut Batch,
    ) -> bool {
        let (rows, lines) = part.rows_and_lines();
        let first_entry = batch.entry_count();
        let mut maker = EntryMaker::new(self, lines, parser);
        while !batch.is_full()
            && let Some(row) = rows.queue.pop_front()
        {
            maker.add(row, rows.number_of_taken(), batch);
        }
        self.context.take_answers_from_outputs(batch, first_entry);
        !rows.queue.is_empty()
    }
}
