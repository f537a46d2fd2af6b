//! Any table, in CSV, JSON, JSON Lines or a workbook, as a [`Header`] and [`RawRow`]s of cells.
//!
//! Each format finds its header, and cuts slabs into [`RawRows`]. A table of cases has those parsed on
//! many threads. Any other table is read on one, through [`for_each_row`].

pub(crate) mod csv;
mod header;
pub(crate) mod json;
mod row;
pub(crate) mod workbook;

pub(crate) use self::csv::{CsvHeader, is_named_as_table};
pub(crate) use header::{Column, Header};
pub(crate) use json::{JsonObject, for_each_line, is_json};
pub(crate) use row::{RawRow, RawRows};
pub(crate) use workbook::{Sheet, Workbook};

use ladderpipe_messages::Message;

use crate::bytes::{Blocks, Opened, RecordFormat, Slab, Slabs};
use crate::fault::{Fault, FaultKind};
use crate::files::{Content, SourceFile};
use crate::limits::CHUNK_BYTES;

/// A file that has been opened as whichever of the two it is.
pub(crate) enum TableFile {
    Workbook(Box<Workbook>),
    Text(Opened),
}

impl TableFile {
    pub(crate) fn open(file: &SourceFile) -> Result<Self, Fault> {
        match file.open() {
            Err(fault) if fault.kind() == FaultKind::WrongFormat && workbook::is_workbook(file) => {
                Ok(Self::Workbook(Box::new(Workbook::open(file)?)))
            }
            opened => opened.map(Self::Text),
        }
    }
}

/// What a file in a folder holds, going by its start. `None` if it is neither CSV nor JSON.
pub(crate) fn content(path: &str, head: &[u8]) -> Option<Content> {
    if is_json(path, head) { Some(json::content(head)) } else { csv::content(path, head) }
}

/// A table in CSV or JSON: its text, and what cuts that into rows.
pub(crate) struct TextTable {
    pub(crate) blocks: Blocks,
    pub(crate) format: Box<dyn RecordFormat<Records = RawRows>>,
}

/// The kind of table that is looked for.
#[derive(Clone, Copy)]
pub(crate) struct Schema {
    /// The columns by which its header is found. The first is the one that it must have.
    pub(crate) columns: &'static [Column],
    /// Those of them that a row of a CSV must reach, if the header has them.
    pub(crate) needed: &'static [Column],
    /// It fails unless the header is that of such a table.
    pub(crate) check_header: fn(&Header) -> Result<(), Fault>,
}

/// Takes each row in turn. Its fault ends the reading.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&RawRow<'_>) -> Result<(), Fault>;

/// Calls `visit` on each row of the table. It fails at the first row that is broken.
pub(crate) fn for_each_row(
    file: &SourceFile,
    table: TableFile,
    schema: Schema,
    visit: Visit<'_>,
) -> Result<(), Fault> {
    let mut visit_rows = |slab: &Slab, mut rows: RawRows| {
        while let Some(visited) = rows.visit_next(slab, |row| visit_row(row, schema, visit)) {
            visited?;
        }
        Ok(())
    };
    let table = match table {
        TableFile::Workbook(mut workbook) => {
            let sheet = workbook.sheet_like(schema)?;
            return workbook.cut_rows(&sheet, true, &mut |slab, rows| visit_rows(&slab, rows));
        }
        TableFile::Text(opened) if is_json(&file.path, &opened.head) => {
            let Some(table) = json::table(file, opened, schema.columns, CHUNK_BYTES)? else {
                return Ok(());
            };
            table
        }
        TableFile::Text(opened) => {
            let header = CsvHeader::find(&opened.head, schema.columns, b',').ok_or_else(empty)?;
            (schema.check_header)(&header.columns).map_err(|fault| fault.on_line(header.line))?;
            csv::table(file, opened, header, CHUNK_BYTES)
        }
    };
    Slabs::new(table.blocks, table.format).for_each(&mut visit_rows)
}

/// Calls `visit` on a row whose cells have been found by other means, on this line of a text.
pub(crate) fn visit_texts(
    header: &Header,
    line: u64,
    texts: &[String],
    visit: Visit<'_>,
) -> Result<(), Fault> {
    let (mut text, mut cells) = Default::default();
    row::add_texts(texts, &mut text, &mut cells);
    visit(&RawRow::on_line(header, line, &Slab::whole(text), &cells))
}

fn visit_row(row: &RawRow<'_>, schema: Schema, visit: Visit<'_>) -> Result<(), Fault> {
    row.check_is_sound()?;
    let checked = match row.syntax {
        row::TableSyntax::Csv { separator } => csv::check_is_whole(row, *separator, schema.needed),
        row::TableSyntax::Sheet { .. } => Ok(()),
        // Each object of JSON has a header of its own.
        _ => (schema.check_header)(row.header),
    };
    checked.and_then(|()| visit(row)).map_err(|fault| {
        let is_in_answer = fault.kind() == FaultKind::BadAnswer;
        row.place(fault, if is_in_answer { Column::Answer } else { schema.columns[0] })
    })
}

fn empty() -> Fault {
    Fault::new(FaultKind::BadTable, Message::new("header-absent"))
}
