//! From the lines of JSON Lines to entries.

use std::ops::Range;
use std::sync::Arc;

use super::cases::JsonTable;
use super::object::JsonObject;
use super::open::json_on_line;
use crate::fault::Fault;
use crate::read::batch::Batch;
use crate::read::context::Context;
use crate::read::limits::{ROW_BYTES, too_large};
use crate::read::table::TableName;
use crate::read::text::LineCounter;
use crate::read::text::quick::QuickParser;

/// One file of JSON Lines.
pub(super) struct JsonLines {
    pub(super) context: Arc<Context>,
    name: TableName,
    /// The number of the first row that has an id, if one near the start of the file has.
    first_with_id: Option<u64>,
}

impl JsonLines {
    pub(super) fn new<'a>(
        name: TableName,
        early_rows: impl Iterator<Item = &'a [u8]>,
        context: Arc<Context>,
    ) -> Self {
        let mut table = JsonTable::default();
        let mut rows = (1..).zip(early_rows);
        let first = rows.find(|&(number, row)| {
            table.record(number, object_in(row, 0));
            table.has_ids
        });
        Self { context, name, first_with_id: first.map(|(number, _)| number) }
    }
}

fn object_in(row: &[u8], line: u64) -> JsonObject {
    JsonObject::parse(json_on_line(&String::from_utf8_lossy(row)), line)
}

pub(super) enum Row {
    Line(Range<usize>),
    /// A line past the size limit starts here.
    TooLong(usize),
    /// Reading has ended with this fault.
    Unread(Fault),
}

/// Makes entries of the rows in one text.
pub(super) struct EntryMaker<'a> {
    file: &'a JsonLines,
    table: JsonTable,
    lines: LineCounter<'a>,
    parser: &'a mut QuickParser,
}

impl<'a> EntryMaker<'a> {
    pub(super) fn new(
        file: &'a JsonLines,
        lines: LineCounter<'a>,
        parser: &'a mut QuickParser,
    ) -> Self {
        Self { file, table: JsonTable::new(&file.name), lines, parser }
    }

    pub(super) fn add(&mut self, row: Row, number: u64, batch: &mut Batch) {
        self.table.has_ids = self.file.first_with_id.is_some_and(|first| first < number);
        let object = match row {
            Row::Line(row) => {
                object_in(&self.lines.text[row.clone()], self.lines.line_at(row.start))
            }
            Row::TooLong(start) => JsonObject {
                line: self.lines.line_at(start),
                fields: Err(too_large("a row", ROW_BYTES)),
            },
            Row::Unread(fault) => {
                JsonObject { line: fault.line().unwrap_or(1), fields: Err(fault) }
            }
        };
        self.table.record(number, object).parse(&self.file.context.options, self.parser, batch);
    }
}
