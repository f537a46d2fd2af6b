//! The rules that hold for a table in any format: its header, its ids and its `problem` column.

mod column;
mod header;
mod row;

pub(crate) use column::Column;
pub(crate) use header::{Header, MOST_TITLES};
pub(crate) use row::{TableName, problem_called};
