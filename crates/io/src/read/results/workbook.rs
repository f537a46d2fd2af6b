//! A result table in a workbook.

use super::row::{ResultRow, check_header};
use crate::fault::{Fault, FaultKind};
use crate::formula::unguarded;
use crate::read::source::SourceFile;
use crate::read::stored::DecimalMark;
use crate::read::table::Column;
use crate::read::workbook::{Workbook, for_each_table_row, headed_sheets};

/// The rows of the first sheet that is a result table. People add sheets of their own beside it.
pub(super) fn read_rows(file: &SourceFile) -> Result<Vec<ResultRow>, Fault> {
    let mut workbook = Workbook::open(file)?;
    let sheets = headed_sheets(&mut workbook, &file.path, Column::OF_RESULTS)?;
    let mut tables = sheets.iter().filter(|headed| check_header(&headed.sheet.header).is_ok());
    let with_verdicts = tables.clone().find(|headed| headed.sheet.header.has(Column::Verdict));
    let Some(headed) = with_verdicts.or_else(|| tables.next()).or(sheets.first()) else {
        return Err(Fault::new(FaultKind::BadTable, "the table is empty"));
    };
    let sheet = &headed.sheet;
    check_header(&sheet.header)
        .map_err(|fault| sheet.place(fault, headed.header_row, Column::Id))?;
    let mut rows = Vec::new();
    for_each_table_row(&mut workbook, sheet, headed.header_row, &mut 0, |row| {
        let cell = |column| Some(unguarded(row.cell(sheet.header.place(column)?)).to_owned());
        let read = ResultRow::new(row.number, DecimalMark::Point, cell);
        rows.push(read.map_err(|fault| {
            let column = if fault.fault_kind() == FaultKind::BadAnswer {
                Column::Answer
            } else {
                Column::Id
            };
            sheet.place(fault, row.number, column)
        })?);
        Ok(())
    })?;
    Ok(rows)
}
