//! The rules that hold for a table in any format: its header, its ids and its `problem` column.

mod column;
mod header;
mod record;
mod row;

pub(crate) use column::Column;
pub(crate) use header::{Header, MOST_TITLES, NO_INPUT_COLUMN};
pub(crate) use record::{Record, Records, Sheet, Site};
pub(crate) use row::{TableName, problem_called};
