//! Tables in workbooks: `.xlsx`, `.xlsm`, `.xlsb`, `.xls` and `.ods`.

mod cases;
mod cells;
mod open;
mod sheets;

pub(crate) use cases::{WorkbookContent, content, records};
pub(crate) use open::{Workbook, is_workbook};
pub(crate) use sheets::{for_each_table_row, headed_sheets};
