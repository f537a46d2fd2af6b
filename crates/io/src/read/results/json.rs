//! A result table in JSON Lines or JSON, or in the comments of our JUnit XML.

use super::row::{ResultRow, check_header};
use crate::fault::{Fault, FaultKind};
use crate::read::json::{JsonObject, objects};
use crate::read::source::{Opened, StreamLines};
use crate::read::stored::DecimalMark;
use crate::read::table::{Column, Header};

pub(super) fn read_rows(path: &str, opened: Opened) -> Result<Vec<ResultRow>, Fault> {
    let mut last_header = None;
    objects(path, opened)?.map(|object| row_of(object, &mut last_header)).collect()
}

/// JUnit has no place for the answer of a case that passes, so each row is in a comment as well.
pub(super) fn read_rows_in_comments(opened: Opened) -> Result<Vec<ResultRow>, Fault> {
    let mut last_header = None;
    let mut rows = Vec::new();
    let mut is_complete = false;
    for line in StreamLines::new(opened) {
        let text = line.text.map_err(|fault| fault.on_line(line.number))?;
        let text = text.trim();
        if let Some(json) = text.strip_prefix("<!--row ").and_then(|rest| rest.strip_suffix("-->"))
        {
            rows.push(row_of(JsonObject::parse(json, line.number), &mut last_header)?);
        }
        is_complete = text == "</testsuites>";
    }
    if rows.is_empty() || !is_complete {
        let cause = "this JUnit report is cut short, or does not hold the answers";
        return Err(Fault::new(FaultKind::BadTable, cause).hint("compare a CSV of the run"));
    }
    Ok(rows)
}

fn row_of(object: JsonObject, last_header: &mut Option<Header>) -> Result<ResultRow, Fault> {
    let on_line = |fault: Fault| fault.on_line(object.line);
    let mut fields = object.fields.map_err(on_line)?;
    let header = fields.header(Column::OF_RESULTS, last_header);
    check_header(header).map_err(on_line)?;
    ResultRow::new(object.line, DecimalMark::Point, |column| fields.take(header.place(column)?))
}
