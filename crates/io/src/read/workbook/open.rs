//! Opening a workbook within the limits, and going through the rows of a sheet.

use std::io::{BufReader, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{Reader, Sheets, Xls, XlsError, Xlsx};
use zip::ZipArchive;

use super::cells::{SheetRow, text_of, text_of_streamed};
use crate::fault::{Fault, FaultKind};
use crate::read::limits::{
    MIB, MOST_PACKING, WORKBOOK_BYTES_ALWAYS, WORKBOOK_BYTES_AT_MOST, WORKBOOK_TEXT_BYTES,
    past_the_limit, too_large,
};
use crate::read::source::{Container, Seekable, SourceFile};

type Bytes = BufReader<Box<dyn Seekable>>;

pub(crate) struct Workbook(Sheets<Bytes>);

/// Whether it can be one. A zip that is an archive has been unpacked before this is asked.
pub(crate) fn is_workbook(file: &SourceFile) -> bool {
    matches!(file.container(), Some(Container::Zip | Container::Office))
}

impl Workbook {
    /// It goes by the content, since workbooks are often saved under the wrong extension.
    pub(crate) fn open(file: &SourceFile) -> Result<Self, Fault> {
        let mut bytes = BufReader::new(file.seekable()?);
        let size = bytes.seek(SeekFrom::End(0)).map_err(Fault::unreadable)?;
        bytes.rewind().map_err(Fault::unreadable)?;
        if file.container() == Some(Container::Office) {
            return despite_panics(|| open_older(bytes, size));
        }
        despite_panics(|| open_zipped(bytes, size))
    }

    /// Every sheet that has cells, hidden ones too.
    pub(super) fn sheet_names(&self) -> Vec<String> {
        let sheets = self.0.sheets_metadata().iter();
        let with_cells = sheets.filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
        with_cells.map(|sheet| sheet.name.clone()).collect()
    }

    /// Calls `visit` on each row that is not empty, until it says to stop.
    pub(super) fn for_each_row(
        &mut self,
        sheet: &str,
        visit: impl FnMut(&SheetRow) -> ControlFlow<()>,
    ) -> Result<(), Fault> {
        despite_panics(|| match &mut self.0 {
            Sheets::Xlsx(workbook) => stream_rows(workbook, sheet, visit),
            workbook => load_rows(workbook, sheet, visit),
        })
    }
}

fn open_older(bytes: Bytes, size: u64) -> Result<Workbook, Fault> {
    if size > WORKBOOK_TEXT_BYTES as u64 {
        return Err(too_large("an .xls", WORKBOOK_TEXT_BYTES));
    }
    match Xls::new(bytes) {
        Ok(workbook) => Ok(Workbook(Sheets::Xls(workbook))),
        // A newer workbook with a password is wrapped in the older format, and has no sheet there.
        Err(XlsError::Password | XlsError::Cfb(_)) => {
            let cause = "this document is no workbook, or is damaged, or has a password";
            Err(Fault::new(FaultKind::WrongFormat, cause).hint("save it as .xlsx with no password"))
        }
        Err(error) => Err(damaged(error)),
    }
}

fn open_zipped(bytes: Bytes, size: u64) -> Result<Workbook, Fault> {
    let zip = ZipArchive::new(bytes).map_err(damaged)?;
    let allowed =
        size.saturating_mul(MOST_PACKING).clamp(WORKBOOK_BYTES_ALWAYS, WORKBOOK_BYTES_AT_MOST);
    let parts = (0..zip.len()).filter_map(|place| zip.by_index_data(place).ok());
    if parts.map(|part| u128::from(part.size())).sum::<u128>() > allowed.into() {
        let always = WORKBOOK_BYTES_ALWAYS / MIB as u64;
        let at_most = WORKBOOK_BYTES_AT_MOST >> 30;
        let rule = format!(
            "a workbook may unpack to {always} MiB, or to {MOST_PACKING} times its size up to {at_most} GiB"
        );
        return Err(past_the_limit(rule).hint("save it as CSV, which may be of any size"));
    }
    let has_part = |name: &str| zip.index_for_name(name).is_some();
    let is_binary = has_part("xl/workbook.bin");
    let is_open_document = has_part("content.xml");
    if !(is_binary
        || is_open_document
        || has_part("xl/workbook.xml")
        || has_part("[Content_Types].xml"))
    {
        return Err(Fault::new(
            FaultKind::WrongFormat,
            "this is a zip; give it the extension .zip",
        ));
    }
    let mut bytes = zip.into_inner();
    bytes.rewind().map_err(Fault::unreadable)?;
    Ok(Workbook(if is_binary {
        Sheets::Xlsb(Reader::new(bytes).map_err(damaged)?)
    } else if is_open_document {
        Sheets::Ods(Reader::new(bytes).map_err(damaged)?)
    } else {
        Sheets::Xlsx(Reader::new(bytes).map_err(damaged)?)
    }))
}

/// A cell at a time, so that one stray cell far away does not make a huge table of empty ones.
fn stream_rows(
    workbook: &mut Xlsx<Bytes>,
    sheet: &str,
    mut visit: impl FnMut(&SheetRow) -> ControlFlow<()>,
) -> Result<(), Fault> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let mut row = SheetRow::default();
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let (row_place, column_place) = cell.pos;
        let number = u64::from(row_place) + 1;
        if number != row.number {
            if !row.is_empty() && visit(&row).is_break() {
                return Ok(());
            }
            row = SheetRow::numbered(number);
        }
        row.add(column_place as usize, text_of_streamed(&cell.value, cell.formula.is_some()));
    }
    if !row.is_empty() {
        // Whether it says to stop makes no difference after the last row.
        let _ = visit(&row);
    }
    Ok(())
}

/// The library gives the other formats only a whole sheet at a time.
fn load_rows(
    workbook: &mut Sheets<Bytes>,
    sheet: &str,
    mut visit: impl FnMut(&SheetRow) -> ControlFlow<()>,
) -> Result<(), Fault> {
    let range = workbook.worksheet_range(sheet).map_err(damaged)?;
    let (first_row, first_column) = range.start().unwrap_or_default();
    for (number, values) in (u64::from(first_row) + 1..).zip(range.rows()) {
        let mut row = SheetRow::numbered(number);
        for (place, value) in (first_column as usize..).zip(values) {
            row.add(place, text_of(value));
        }
        if !row.is_empty() && visit(&row).is_break() {
            break;
        }
    }
    Ok(())
}

fn damaged(error: impl std::fmt::Display) -> Fault {
    let cause = format!("cannot read the workbook: {error}");
    Fault::new(FaultKind::Damaged, cause).hint("open it and save it again, or save it as CSV")
}

/// The library may panic on a damaged file, which must cost that file alone.
fn despite_panics<T>(read: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(damaged("it is damaged")))
}
