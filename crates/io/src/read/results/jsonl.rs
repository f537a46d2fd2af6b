//! A result table in JSON Lines.

use std::io::{BufRead, BufReader, Read};

use serde_json::Value;

use super::row::ResultRow;
use crate::fault::{Fault, FaultKind};
use crate::read::limits::{ROW_BYTES, too_large};
use crate::read::source::Opened;
use crate::read::stored::DecimalMark;
use crate::read::table::Column;

pub(super) fn read_rows(opened: Opened) -> Result<Vec<ResultRow>, Fault> {
    let mut reader = BufReader::new(opened.into_stream());
    let mut rows = Vec::new();
    let mut bytes = Vec::new();
    for line in 1.. {
        bytes.clear();
        let read = reader.by_ref().take(ROW_BYTES as u64).read_until(b'\n', &mut bytes);
        match read.map_err(Fault::unreadable)? {
            0 => break,
            ROW_BYTES => return Err(too_large("a row", ROW_BYTES).on_line(line)),
            _ => {}
        }
        // With CR for line ends, the objects all come in one read.
        for object in serde_json::Deserializer::from_slice(&bytes).into_iter() {
            let object = object.map_err(|error| {
                Fault::new(FaultKind::BadTable, format!("not JSON Lines: {error}")).on_line(line)
            })?;
            rows.push(row_of(&object, line)?);
        }
    }
    Ok(rows)
}

fn row_of(object: &Value, line: u64) -> Result<ResultRow, Fault> {
    if cell(object, Column::Answer).is_none() && cell(object, Column::Verdict).is_none() {
        let cause = "no answer or verdict, so this is not a result table";
        return Err(Fault::new(FaultKind::BadTable, cause).on_line(line));
    }
    ResultRow::new(line, DecimalMark::Point, |column| cell(object, column))
}

fn cell(object: &Value, column: Column) -> Option<String> {
    let key = if column == Column::Time { "time_ms" } else { column.usual_name() };
    let (_, value) = object.as_object()?.iter().find(|(name, _)| name.eq_ignore_ascii_case(key))?;
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.trim_ascii().to_owned()),
        other => Some(other.to_string()),
    }
}
