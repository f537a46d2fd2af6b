//! Tables in workbooks: `.xlsx`, `.xlsm`, `.xlsb`, `.xls` and `.ods`.
//!
//! `calamine` reads the cells, within our limits. Each becomes text, which then means what it would
//! in a CSV. The header of a sheet is found as a CSV's is, under any titles.

use std::io::{BufReader, Seek, SeekFrom};
use std::mem::take;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{Data, DataRef, Reader, Sheets, Xls, XlsError, Xlsx};
use ladderpipe_messages::Message;
use zip::ZipArchive;

use super::header::{Column, Header, MOST_TITLES};
use super::row::{RawCell, RawRows, TableSyntax, add_texts, in_sheet};
use super::{Schema, empty};
use crate::bytes::Slab;
use crate::fault::{Fault, FaultKind, damage};
use crate::files::{Container, Content, Extent, SourceFile};
use crate::limits::{
    CHUNK_BYTES, MIB, MOST_PACKING, WORKBOOK_BYTES_ALWAYS, WORKBOOK_BYTES_AT_MOST,
    WORKBOOK_TEXT_BYTES, past_the_limit, too_large,
};
use crate::stored::UNSAVED_FORMULA;
use crate::text::{self, is_blank};

/// No spreadsheet has more.
const MOST_COLUMNS: usize = 16_384;
/// Up to here a double holds every whole number.
const EXACT_UP_TO: f64 = (1u64 << 53) as f64;
/// What a kept row costs besides its text.
const ROW_OVERHEAD_BYTES: usize = 128;

type Bytes = BufReader<Extent>;

/// Takes the number of a row, as its sheet shows it, and its cells up to the last that is not blank.
type VisitCells<'a> = &'a mut dyn FnMut(u64, &[String]) -> ControlFlow<()>;

/// Whether it can be one. A zip that is an archive has been unpacked before this is asked.
pub(crate) fn is_workbook(file: &SourceFile) -> bool {
    matches!(file.container(), Some(Container::Zip | Container::Office))
}

/// What a workbook in a folder holds. It fails if that cannot be opened.
pub(crate) fn content(file: &SourceFile) -> Result<Content, Fault> {
    let sheets = Workbook::open(file)?.sheets(Column::OF_CASES)?;
    Ok(if sheets.iter().any(|sheet| sheet.header.has(Column::Input)) {
        Content::Table
    } else if sheets.iter().any(|sheet| sheet.holds_a_case) {
        Content::UnnamedTable
    } else {
        Content::Other
    })
}

/// A sheet that is not empty, with the row that does best as its header.
pub(crate) struct Sheet {
    pub(crate) name: String,
    pub(crate) header: Header,
    header_row: u64,
    /// Whether some cell near its top holds a case.
    pub(crate) holds_a_case: bool,
}

impl Sheet {
    /// Places a fault in the heading of the required column.
    pub(crate) fn in_header(&self, fault: Fault) -> Fault {
        in_sheet(fault, &self.name, self.header.place(self.header.wanted[0]), self.header_row)
    }
}

pub(crate) struct Workbook {
    sheets: Sheets<Bytes>,
    /// The text of the wanted cells so far, since one shared string may stand in a million of them.
    kept_bytes: usize,
}

impl Workbook {
    /// It goes by the content, since workbooks are often saved under the wrong extension.
    pub(super) fn open(file: &SourceFile) -> Result<Self, Fault> {
        let mut bytes = BufReader::new(file.seekable()?);
        let size = bytes.seek(SeekFrom::End(0)).map_err(Fault::unreadable)?;
        bytes.rewind().map_err(Fault::unreadable)?;
        let is_older = file.container() == Some(Container::Office);
        let open = if is_older { open_older } else { open_zipped };
        Ok(Self { sheets: despite_panics(|| open(bytes, size))?, kept_bytes: 0 })
    }

    /// Every sheet that has cells, hidden ones too.
    pub(crate) fn sheets(&mut self, wanted: &'static [Column]) -> Result<Vec<Sheet>, Fault> {
        let mut listed = self.sheets.sheets_metadata().to_vec();
        listed.retain(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
        let mut sheets = Vec::new();
        for calamine::Sheet { name, .. } in listed {
            let mut best: Option<(Header, u64)> = None;
            let mut holds_a_case = false;
            let mut rows_seen = 0;
            self.for_each_row(&name, &mut |number, cells| {
                let header = Header::new(cells, wanted);
                if best.as_ref().is_none_or(|(best, _)| header.merit() > best.merit()) {
                    best = Some((header, number));
                }
                holds_a_case |=
                    cells.iter().any(|cell| text::single_case(cell.as_bytes(), 1).is_ok());
                rows_seen += 1;
                if rows_seen < MOST_TITLES {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?;
            if let Some((header, header_row)) = best {
                sheets.push(Sheet { name, header, header_row, holds_a_case });
            }
        }
        Ok(sheets)
    }

    /// The first sheet that is such a table, with verdicts if any has them. People add sheets of
    /// their own beside it.
    pub(super) fn sheet_like(&mut self, schema: Schema) -> Result<Sheet, Fault> {
        let rank = |sheet: &Sheet| match (schema.check_header)(&sheet.header) {
            Ok(()) if sheet.header.has(Column::Verdict) => 0,
            Ok(()) => 1,
            Err(_) => 2,
        };
        let sheet = self.sheets(schema.columns)?.into_iter().min_by_key(rank).ok_or_else(empty)?;
        (schema.check_header)(&sheet.header).map_err(|fault| sheet.in_header(fault))?;
        Ok(sheet)
    }

    /// Gives `take_rows` the rows below the header, a slab at a time, until it fails. Unless it
    /// `keeps_all`, only the cells of the wanted columns have their text.
    pub(crate) fn cut_rows(
        &mut self,
        sheet: &Sheet,
        keeps_all: bool,
        take_rows: &mut dyn FnMut(Slab, RawRows) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let header = &sheet.header;
        let mut rows =
            RawRows::new(header.clone(), TableSyntax::Sheet { name: sheet.name.as_str().into() });
        let mut text = Vec::new();
        let mut kept_bytes = self.kept_bytes;
        let width = if keeps_all {
            header.width()
        } else {
            header.known_places().max().map_or(0, |last| last + 1)
        };
        let mut add_row = |number: u64, cells: &[String]| {
            let cell_at = |place: usize| cells.get(place).map_or("", String::as_str);
            let mut kept: Vec<&str> =
                if keeps_all { (0..width).map(cell_at).collect() } else { vec![""; width] };
            for place in header.known_places() {
                kept[place] = cell_at(place);
                kept_bytes += kept[place].len();
            }
            kept_bytes += ROW_OVERHEAD_BYTES.max(width * size_of::<RawCell>());
            if kept_bytes > WORKBOOK_TEXT_BYTES {
                let hint = Message::new("workbook-use-csv");
                return Err(
                    too_large(Message::new("size-of-cells"), WORKBOOK_TEXT_BYTES).hint(hint)
                );
            }
            add_texts(&kept, &mut text, &mut rows.cells);
            rows.end_row(number as usize);
            if text.len() >= CHUNK_BYTES {
                take_rows(Slab::whole(take(&mut text)), rows.split_off())?;
            }
            Ok(())
        };
        let mut added = Ok(());
        self.for_each_row(&sheet.name, &mut |number, cells| {
            if number > sheet.header_row {
                added = add_row(number, cells);
            }
            if added.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        added?;
        self.kept_bytes = kept_bytes;
        take_rows(Slab::whole(text), rows)
    }

    /// Calls `visit` on each row that is not empty, until it says to stop.
    fn for_each_row(&mut self, sheet: &str, visit: VisitCells<'_>) -> Result<(), Fault> {
        despite_panics(|| match &mut self.sheets {
            Sheets::Xlsx(workbook) => stream_rows(workbook, sheet, visit),
            workbook => load_rows(workbook, sheet, visit),
        })
    }
}

fn open_older(bytes: Bytes, size: u64) -> Result<Sheets<Bytes>, Fault> {
    if size > WORKBOOK_TEXT_BYTES as u64 {
        return Err(too_large(Message::new("size-of-xls"), WORKBOOK_TEXT_BYTES));
    }
    match Xls::new(bytes) {
        Ok(workbook) => Ok(Sheets::Xls(workbook)),
        // A newer workbook with a password is wrapped in the older format, and has no sheet there.
        Err(XlsError::Password | XlsError::Cfb(_)) => {
            let cause = Message::new("workbook-locked");
            Err(Fault::new(FaultKind::WrongFormat, cause)
                .hint(Message::new("workbook-locked.hint")))
        }
        Err(error) => Err(damaged(error)),
    }
}

fn open_zipped(bytes: Bytes, size: u64) -> Result<Sheets<Bytes>, Fault> {
    let zip = ZipArchive::new(bytes).map_err(damaged)?;
    let allowed =
        size.saturating_mul(MOST_PACKING).clamp(WORKBOOK_BYTES_ALWAYS, WORKBOOK_BYTES_AT_MOST);
    let parts = (0..zip.len()).filter_map(|place| zip.by_index_data(place).ok());
    if parts.map(|part| u128::from(part.size())).sum::<u128>() > allowed.into() {
        let rule = Message::new("size-of-workbook")
            .with("always", WORKBOOK_BYTES_ALWAYS / MIB as u64)
            .with("times", MOST_PACKING)
            .with("most", WORKBOOK_BYTES_AT_MOST >> 30);
        return Err(past_the_limit(rule).hint(Message::new("workbook-use-csv")));
    }
    let has_part = |name: &str| zip.index_for_name(name).is_some();
    let is_binary = has_part("xl/workbook.bin");
    let is_open_document = has_part("content.xml");
    if !(is_binary
        || is_open_document
        || has_part("xl/workbook.xml")
        || has_part("[Content_Types].xml"))
    {
        return Err(Fault::new(FaultKind::WrongFormat, Message::new("workbook-is-a-zip")));
    }
    let mut bytes = zip.into_inner();
    bytes.rewind().map_err(Fault::unreadable)?;
    Ok(if is_binary {
        Sheets::Xlsb(Reader::new(bytes).map_err(damaged)?)
    } else if is_open_document {
        Sheets::Ods(Reader::new(bytes).map_err(damaged)?)
    } else {
        Sheets::Xlsx(Reader::new(bytes).map_err(damaged)?)
    })
}

/// A cell at a time, so that one stray cell far away does not make a huge table of empty ones.
fn stream_rows(
    workbook: &mut Xlsx<Bytes>,
    sheet: &str,
    visit: VisitCells<'_>,
) -> Result<(), Fault> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let mut number = 0;
    let mut cells = Vec::new();
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        let (row_place, column_place) = cell.pos;
        if u64::from(row_place) + 1 != number {
            if !cells.is_empty() && visit(number, &cells).is_break() {
                return Ok(());
            }
            number = u64::from(row_place) + 1;
            cells.clear();
        }
        let text = text_of_streamed(&cell.value, cell.formula.is_some());
        set_cell(&mut cells, column_place as usize, text);
    }
    if !cells.is_empty() {
        // Whether it says to stop makes no difference after the last row.
        let _ = visit(number, &cells);
    }
    Ok(())
}

/// The library gives the other formats only a whole sheet at a time.
fn load_rows(
    workbook: &mut Sheets<Bytes>,
    sheet: &str,
    visit: VisitCells<'_>,
) -> Result<(), Fault> {
    let range = workbook.worksheet_range(sheet).map_err(damaged)?;
    let (first_row, first_column) = range.start().unwrap_or_default();
    for (number, values) in (u64::from(first_row) + 1..).zip(range.rows()) {
        let mut cells = Vec::new();
        for (place, value) in (first_column as usize..).zip(values) {
            set_cell(&mut cells, place, text_of(value));
        }
        if !cells.is_empty() && visit(number, &cells).is_break() {
            break;
        }
    }
    Ok(())
}

fn set_cell(cells: &mut Vec<String>, place: usize, text: String) {
    if place < MOST_COLUMNS && !is_blank(text.as_bytes()) {
        cells.resize(cells.len().max(place + 1), String::new());
        cells[place] = text;
    }
}

fn text_of_streamed(value: &DataRef<'_>, has_formula: bool) -> String {
    match value {
        DataRef::Empty if has_formula => UNSAVED_FORMULA.to_owned(),
        DataRef::SharedString(text) => (*text).to_owned(),
        other => text_of(&other.clone().into()),
    }
}

fn text_of(value: &Data) -> String {
    match value {
        Data::Float(number) => number_text(*number),
        // A number stays the same number when its column is formatted as dates.
        Data::DateTime(date) => number_text(date.as_f64()),
        other => other.to_string(),
    }
}

/// A number that may have lost digits is spelled with an exponent, so that it is known as rounded.
fn number_text(number: f64) -> String {
    if number.abs() < EXACT_UP_TO { number.to_string() } else { format!("{number:E}") }
}

fn damaged(error: impl std::fmt::Display) -> Fault {
    unreadable(damage(error))
}

fn unreadable(why: Message) -> Fault {
    let cause = Message::new("workbook-unreadable").saying("why", why);
    Fault::new(FaultKind::Damaged, cause).hint(Message::new("workbook-unreadable.hint"))
}

/// The library may panic on a damaged file, which must cost that file alone.
fn despite_panics<T>(read: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(read))
        .unwrap_or_else(|_| Err(unreadable(Message::new("workbook-damaged"))))
}
