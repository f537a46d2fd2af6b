//! Opening a file that may be a table, in whichever format it turns out to be.

use super::csv::{self, CsvTable, Sniff};
use super::layout::CaseFile;
use super::limits::CHUNK_BYTES;
use super::source::{Opened, Skipped};
use super::table::Records;
use super::{json, workbook};
use crate::fault::{Fault, FaultKind};

/// A table that is being read.
pub(crate) enum OpenTable {
    Csv(CsvTable),
    Records(Records),
}

pub(crate) enum OpenFile {
    Table(OpenTable),
    Text(Opened),
}

/// It fails if the file is no use as a whole.
pub(crate) fn open(case_file: &CaseFile, skipped: &mut Skipped) -> Result<OpenFile, Fault> {
    let file = &case_file.input;
    let name = case_file.table_name();
    let opened = match file.open() {
        Err(fault)
            if fault.fault_kind() == FaultKind::WrongFormat && workbook::is_workbook(file) =>
        {
            return Ok(OpenFile::Table(OpenTable::Records(workbook::records(
                file, &name, skipped,
            )?)));
        }
        opened => opened?,
    };
    if json::is_json(&file.path, &opened.head) {
        return Ok(OpenFile::Table(OpenTable::Records(json::records(&file.path, opened, name)?)));
    }
    match csv::sniff(&file.path, &opened.head) {
        Sniff::Cases(header) | Sniff::OtherTable(Some(header)) => {
            Ok(OpenFile::Table(OpenTable::Csv(CsvTable::open(header, opened, name, CHUNK_BYTES)?)))
        }
        _ => Ok(OpenFile::Text(opened)),
    }
}
