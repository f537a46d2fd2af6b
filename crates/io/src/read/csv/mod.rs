//! Cases from a CSV or TSV: find the header, cut the rows of each slab, and make entries of them.

mod cutter;
mod entries;
mod format;
mod header;
mod quick_row;
mod quoting;
mod rows;
mod sniff;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use format::slabs;
pub(crate) use header::{CsvHeader, records};
pub(crate) use sniff::{Sniff, holds_a_case, is_named_as_table, sniff};
