//! Opening a file that may be a table or a large text, in whichever format it turns out to be.

use std::sync::Arc;

use super::bytes::Opened;
use super::context::Context;
use super::csv::{self, Sniff};
use super::layout::{CaseFile, Form};
use super::slabs::SlabSource;
use super::source::Skipped;
use super::table::Records;
use super::{json, text_file, workbook};
use crate::fault::{Fault, FaultKind};

/// A file that is handed out in several chunks.
pub(crate) enum Supply {
    Slabs(Box<dyn SlabSource>),
    Records(Records),
}

pub(crate) enum OpenFile {
    InChunks(Supply),
    SmallText(Opened),
}

/// It fails if the file is no use as a whole.
pub(crate) fn open(
    case_file: CaseFile,
    context: &Arc<Context>,
    skipped: &mut Skipped,
) -> Result<OpenFile, Fault> {
    let file = &case_file.input;
    if case_file.form == Form::Text {
        let opened = file.open()?;
        return Ok(as_text(case_file, opened, context));
    }
    let name = case_file.table_name();
    let opened = match file.open() {
        Err(fault)
            if fault.fault_kind() == FaultKind::WrongFormat && workbook::is_workbook(file) =>
        {
            let records = workbook::records(file, &name, skipped)?;
            return Ok(OpenFile::InChunks(Supply::Records(records)));
        }
        opened => opened?,
    };
    let supply = if !json::is_json(&file.path, &opened.head) {
        match csv::sniff(&file.path, &opened.head) {
            Sniff::Cases(header) | Sniff::OtherTable(Some(header)) => {
                Supply::Slabs(csv::slabs(&case_file, header, opened, context)?)
            }
            _ => return Ok(as_text(case_file, opened, context)),
        }
    } else if json::has_an_object_a_line(&file.path, &opened.head) {
        Supply::Slabs(json::slabs(&case_file, opened, context)?)
    } else {
        Supply::Records(json::records(opened, &name)?)
    };
    Ok(OpenFile::InChunks(supply))
}

fn as_text(case_file: CaseFile, opened: Opened, context: &Arc<Context>) -> OpenFile {
    if opened.is_within(context.options.slab_bytes()) {
        return OpenFile::SmallText(opened);
    }
    OpenFile::InChunks(Supply::Slabs(text_file::slabs(case_file, opened, context)))
}
