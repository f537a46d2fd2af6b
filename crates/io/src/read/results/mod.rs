//! Reading a result table back, after whatever has saved it again.

mod csv;
mod file;
mod jsonl;
mod row;

pub use file::read_results;
pub use row::ResultRow;
