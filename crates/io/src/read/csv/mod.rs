//! Cases from a CSV or TSV: find the header, cut slabs in turn, parse the rows on any thread.

mod cutter;
mod header;
mod open;
mod parser;
mod quoting;
mod regular;
mod slab;
mod sniff;
#[cfg(test)]
mod tests;

pub(crate) use header::{CsvHeader, records};
pub(crate) use open::CsvTable;
pub(crate) use parser::RowParser;
pub(crate) use slab::Slab;
pub(crate) use sniff::{Sniff, holds_a_case, is_named_as_table, sniff};
