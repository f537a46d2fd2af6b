//! A result table in JSON Lines or JSON, or in the comments of our JUnit XML.

use super::cells::{Cells, Schema, Visit};
use crate::fault::{Fault, FaultKind};
use crate::read::bytes::{Opened, StreamLines};
use crate::read::json::{JsonObject, objects};
use crate::read::stored::DecimalMark;
use crate::read::table::Header;

pub(super) fn read_rows(
    path: &str,
    opened: Opened,
    schema: Schema,
    visit: Visit<'_>,
) -> Result<(), Fault> {
    let mut last_header = None;
    objects(path, opened)?
        .try_for_each(|object| visit_object(object, &mut last_header, schema, visit))
}

/// JUnit has no place for the answer of a case that passes, so each row is in a comment as well.
pub(super) fn read_rows_in_comments(
    opened: Opened,
    schema: Schema,
    visit: Visit<'_>,
) -> Result<(), Fault> {
    let mut last_header = None;
    let mut is_complete = false;
    for line in StreamLines::new(opened) {
        let text = line.text.map_err(|fault| fault.on_line(line.number))?;
        let text = text.trim();
        if let Some(json) = text.strip_prefix("<!--row ").and_then(|rest| rest.strip_suffix("-->"))
        {
            visit_object(JsonObject::parse(json, line.number), &mut last_header, schema, visit)?;
        }
        is_complete = text == "</testsuites>";
    }
    if last_header.is_none() || !is_complete {
        let cause = "this JUnit report is cut short, or does not hold the answers";
        return Err(Fault::new(FaultKind::BadTable, cause).hint("compare a CSV of the run"));
    }
    Ok(())
}

/// `last_header` holds the keys of the object before, which this one mostly shares.
fn visit_object(
    object: JsonObject,
    last_header: &mut Option<Header>,
    schema: Schema,
    visit: Visit<'_>,
) -> Result<(), Fault> {
    let on_line = |fault: Fault| fault.on_line(object.line);
    let mut fields = object.fields.map_err(on_line)?;
    let header = fields.header(schema.columns, last_header);
    (schema.check_header)(header).map_err(on_line)?;
    visit(Cells {
        line: object.line,
        mark: DecimalMark::Point,
        header,
        take_at: &mut |place| fields.take(place),
    })
}
