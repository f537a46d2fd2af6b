//! Telling which format a result table is in.

use std::path::Path;

use super::row::ResultRow;
use super::{csv, jsonl};
use crate::fault::{Fault, FaultKind};
use crate::read::source::SourceFile;

/// The rows of the table at `path`, or of standard input for `-`. It may be CSV or JSON Lines.
///
/// It fails if the file cannot be read, is no result table, or has a row that cannot be trusted.
pub fn read_results(path: &Path) -> Result<Vec<ResultRow>, Fault> {
    let file = SourceFile::named(path, path.to_string_lossy().into());
    read_rows(&file).map_err(|fault| fault.in_file(&file.path))
}

fn read_rows(file: &SourceFile) -> Result<Vec<ResultRow>, Fault> {
    let opened = file.open()?;
    match opened.head.trim_ascii_start() {
        [b'{', ..] => jsonl::read_rows(opened),
        [b'[', rest @ ..] if rest.trim_ascii_start().starts_with(b"{") => {
            let fault = Fault::new(FaultKind::WrongFormat, "this is a JSON array, not JSON Lines");
            Err(fault.hint("write one object a line"))
        }
        _ => csv::read_rows(opened),
    }
}
