//! Reading a result table back, in any format that we write, after whatever has saved it again.

mod drawn;
mod figures;
mod file;
mod packed;
mod row;

pub use figures::{FigureKey, FigureRow, read_figures};
pub(crate) use file::is_result_table;
pub use packed::ResultTable;
pub use row::RecordedRow;
