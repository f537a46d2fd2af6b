//! A result table in a workbook.

use super::cells::{Cells, Schema, Visit};
use crate::fault::{Fault, FaultKind};
use crate::formula::unguarded;
use crate::read::source::SourceFile;
use crate::read::stored::DecimalMark;
use crate::read::table::Column;
use crate::read::workbook::{Workbook, for_each_table_row, headed_sheets};

/// The rows of the first sheet that is such a table. People add sheets of their own beside it.
pub(super) fn read_rows(file: &SourceFile, schema: Schema, visit: Visit<'_>) -> Result<(), Fault> {
    let Schema { columns, check_header, .. } = schema;
    let mut workbook = Workbook::open(file)?;
    let sheets = headed_sheets(&mut workbook, &file.path, columns)?;
    let mut tables = sheets.iter().filter(|headed| check_header(&headed.sheet.header).is_ok());
    let with_verdicts = tables.clone().find(|headed| headed.sheet.header.has(Column::Verdict));
    let Some(headed) = with_verdicts.or_else(|| tables.next()).or(sheets.first()) else {
        return Err(Fault::new(FaultKind::BadTable, "the table is empty"));
    };
    let sheet = &headed.sheet;
    check_header(&sheet.header)
        .map_err(|fault| sheet.place(fault, headed.header_row, columns[0]))?;
    for_each_table_row(&mut workbook, sheet, headed.header_row, &mut 0, |row| {
        let visited = visit(Cells {
            line: row.number,
            mark: DecimalMark::Point,
            header: &sheet.header,
            take_at: &mut |place| Some(unguarded(row.cell(place)).to_owned()),
        });
        visited.map_err(|fault| {
            let is_in_answer = fault.fault_kind() == FaultKind::BadAnswer;
            sheet.place(fault, row.number, if is_in_answer { Column::Answer } else { columns[0] })
        })
    })
}
