//! Finding the header of each sheet, under any titles, and the rows below it.

use std::ops::ControlFlow;

use super::cells::SheetRow;
use super::open::Workbook;
use crate::fault::Fault;
use crate::read::limits::{WORKBOOK_TEXT_BYTES, too_large};
use crate::read::table::{Column, Header, MOST_TITLES, Sheet};
use crate::read::text;

/// What a kept row costs besides its text.
const ROW_OVERHEAD_BYTES: usize = 128;

/// A sheet that is not empty, with the row that does best as its header.
pub(crate) struct HeadedSheet {
    pub(crate) sheet: Sheet,
    pub(crate) header_row: u64,
    /// Whether some cell near its top holds a case.
    pub(super) holds_a_case: bool,
}

impl HeadedSheet {
    /// It fails unless the header names the required column, and each wanted one only once.
    pub(crate) fn check_header(&self, required: Column) -> Result<(), Fault> {
        match self.sheet.header.required_place() {
            Ok(_) => Ok(()),
            Err(fault) => Err(self.sheet.place(fault, self.header_row, required)),
        }
    }
}

/// The sheets of the workbook, which is called `file` in faults.
pub(crate) fn headed_sheets(
    workbook: &mut Workbook,
    file: &str,
    wanted: &'static [Column],
) -> Result<Vec<HeadedSheet>, Fault> {
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let mut best: Option<Header> = None;
        let mut header_row = 0;
        let mut holds_a_case = false;
        let mut rows_seen = 0;
        workbook.for_each_row(&name, |row| {
            let header = Header::new(row.all_cells(), wanted);
            if best.as_ref().is_none_or(|best| header.merit() > best.merit()) {
                best = Some(header);
                header_row = row.number;
            }
            holds_a_case |= row.texts().any(|cell| text::single_case(cell.as_bytes(), 1).is_ok());
            rows_seen += 1;
            if rows_seen < MOST_TITLES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        if let Some(header) = best {
            let sheet = Sheet { file: file.to_owned(), name, header };
            sheets.push(HeadedSheet { sheet, header_row, holds_a_case });
        }
    }
    Ok(sheets)
}

/// Calls `visit` on each row below the header, until it fails. `kept_bytes` counts the text of the
/// wanted cells over all the sheets, since one shared string may stand in a million of them.
pub(crate) fn for_each_table_row(
    workbook: &mut Workbook,
    sheet: &Sheet,
    header_row: u64,
    kept_bytes: &mut usize,
    mut visit: impl FnMut(&SheetRow) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut visited = Ok(());
    workbook.for_each_row(&sheet.name, |row| {
        if row.number <= header_row {
            return ControlFlow::Continue(());
        }
        let text_bytes: usize =
            sheet.header.known_places().map(|place| row.cell(place).len()).sum();
        *kept_bytes += ROW_OVERHEAD_BYTES + text_bytes;
        visited = if *kept_bytes > WORKBOOK_TEXT_BYTES {
            let hint = "save it as CSV, which may be of any size";
            Err(too_large("the cells of a workbook", WORKBOOK_TEXT_BYTES).hint(hint))
        } else {
            visit(row)
        };
        if visited.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    visited
}
