//! From the lines of JSON Lines to entries.

use std::ops::Range;
use std::sync::Arc;

use memchr::memchr;

use super::cases::JsonTable;
use super::object::{JsonObject, RawFields, cell_of};
use super::open::json_on_line;
use crate::fault::Fault;
use crate::read::batch::Batch;
use crate::read::context::Context;
use crate::read::limits::{ROW_BYTES, too_large};
use crate::read::stored::{self, DecimalMark, Stored};
use crate::read::table::{Column, TableName, problem_called};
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
    /// The last row, less the text of its input.
    rest_of_row: Vec<u8>,
}

impl<'a> EntryMaker<'a> {
    pub(super) fn new(
        file: &'a JsonLines,
        lines: LineCounter<'a>,
        parser: &'a mut QuickParser,
    ) -> Self {
        Self { file, table: JsonTable::new(&file.name), lines, parser, rest_of_row: Vec::new() }
    }

    pub(super) fn add(&mut self, row: Row, number: u64, batch: &mut Batch) {
        self.table.has_ids = self.file.first_with_id.is_some_and(|first| first < number);
        let object = match row {
            Row::Line(row) if self.add_if_usual(row.clone(), number, batch).is_some() => return,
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

    /// Adds a sound row that has the keys of the one before.
    ///
    /// The input is most of a row, and the vector parser reads it where it stands, escapes and all.
    /// The rest goes to the JSON parser, which shows whether that string really was the input.
    fn add_if_usual(&mut self, row: Range<usize>, number: u64, batch: &mut Batch) -> Option<()> {
        let count = batch.cases().len();
        let input = self.take_case_out(row.clone(), batch);
        let added = input.and_then(|input| self.end_entry(row.start, input, number, batch));
        if added.is_none() {
            batch.cases_mut().truncate(count);
        }
        added
    }

    /// Adds the case in the first string that holds one, and gives the place of its opening quote.
    fn take_case_out(&mut self, row: Range<usize>, batch: &mut Batch) -> Option<usize> {
        let line = &self.lines.text[row];
        // A string with a tab in it is not JSON.
        if memchr(b'\t', line).is_some() {
            return None;
        }
        let mut quotes = (0..line.len()).filter(|&at| line[at] == b'"');
        let (opening, closing) = quotes.find_map(|opening| {
            let string = &line[opening + 1..];
            string.first().filter(|first| first.is_ascii_digit())?;
            let length = self.parser.parse_up_to_quote(string, batch.cases_mut())?;
            Some((opening, opening + 1 + length))
        })?;
        self.rest_of_row.clear();
        self.rest_of_row.extend_from_slice(&line[..=opening]);
        self.rest_of_row.extend_from_slice(&line[closing..]);
        Some(opening)
    }

    /// Makes an entry of the last case and the rest of its row, whose input must be at `input`.
    fn end_entry(
        &mut self,
        start: usize,
        input: usize,
        number: u64,
        batch: &mut Batch,
    ) -> Option<()> {
        let header = self.table.header.as_ref()?;
        let line = str::from_utf8(&self.rest_of_row).ok()?;
        let RawFields(members) = serde_json::from_str(json_on_line(line)).ok()?;
        let is_same = |(heading, (key, _)): (&String, &(_, _))| *key == *heading;
        if members.len() != header.width()
            || !header.all_headings().iter().zip(&members).all(is_same)
        {
            return None;
        }
        let cell = |column| cell_of(members[header.place(column)?].1);
        let problem = match cell(Column::Problem) {
            Some(name) => problem_called(&name, DecimalMark::Point).ok()?,
            None => None,
        };
        let options = &self.file.context.options;
        let expected = cell(Column::Expected).filter(|_| options.wants_stored());
        let stored = expected.map(|text| stored::parse(text.as_bytes(), DecimalMark::Point));

        let named_input = members[header.required_place().ok()?].1.get();
        if named_input.as_ptr() != self.rest_of_row[input..].as_ptr() {
            return None;
        }

        let has_ids = self.table.has_ids || header.has(Column::Id);
        let id = cell(Column::Id);
        batch.extend_id(&self.file.name.id_prefix);
        TableName::spell_id(id.as_deref().or(has_ids.then_some("")), number, |piece| {
            batch.extend_id(piece)
        });
        let mut place = |fault: Fault| {
            fault.in_value_on_line(self.lines.line_at(start)).in_file(&self.file.name.file)
        };
        let stored = stored.unwrap_or(Stored::Missing).placed(&mut place);
        batch.end_with_case(problem, stored, options, place);
        Some(())
    }
}
