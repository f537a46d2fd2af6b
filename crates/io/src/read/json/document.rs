//! JSON that is not an object a line: an array, an object with a list of tests, or objects that
//! are spread over several lines each. It is read whole.

use std::ops::Range;

use serde_json::value::RawValue;

use super::object::{JsonObject, RawFields, not_json};
use super::remarks;
use crate::fault::Fault;
use crate::read::bytes::Opened;
use crate::read::limits::{JSON_BYTES, too_large};
use crate::read::table::Column;
use crate::read::text::count_lines;

pub(super) struct JsonDocument {
    text: String,
    /// Where the objects that are still to come stand in the text.
    spans: std::vec::IntoIter<Range<u32>>,
    /// The line on which the last one began, and its place.
    line: u64,
    counted_to: usize,
}

impl JsonDocument {
    /// It fails unless all of the text is JSON.
    pub(super) fn read(opened: Opened) -> Result<Self, Fault> {
        let Some(mut bytes) = opened.into_bytes(JSON_BYTES)? else {
            let hint = "write it as JSON Lines, which may be of any size";
            return Err(too_large("a JSON document", JSON_BYTES).hint(hint));
        };
        remarks::blank_out(&mut bytes);
        let text = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        let mut spans = Vec::new();
        for value in serde_json::Deserializer::from_str(&text).into_iter::<&RawValue>() {
            let value = value.map_err(|error| not_json(&error).on_line(error.line() as u64))?;
            for row in rows_of(value) {
                let start = row.get().as_ptr().addr() - text.as_ptr().addr();
                spans.push(start as u32..(start + row.get().len()) as u32);
            }
        }
        Ok(Self { text, spans: spans.into_iter(), line: 1, counted_to: 0 })
    }
}

impl Iterator for JsonDocument {
    type Item = JsonObject;

    fn next(&mut self) -> Option<JsonObject> {
        let span = self.spans.next()?;
        let span = span.start as usize..span.end as usize;
        self.line += count_lines(&self.text.as_bytes()[self.counted_to..span.start]);
        self.counted_to = span.start;
        Some(JsonObject::parse(&self.text[span], self.line))
    }
}

/// The values that should each be a row, in the order of the text.
fn rows_of(value: &RawValue) -> Vec<&RawValue> {
    let mut rows = Vec::new();
    for item in items_of(value).unwrap_or_else(|| vec![value]) {
        match lists_of_tests(item) {
            Some(tests) => rows.extend(tests),
            None => rows.push(item),
        }
    }
    rows
}

fn items_of(array: &RawValue) -> Option<Vec<&RawValue>> {
    if array.get().starts_with('[') { serde_json::from_str(array.get()).ok() } else { None }
}

/// What an object holds in its `tests`, or in any other list of objects that have an input.
///
/// This comes before the object's own keys: Competitive Companion writes `"input": {"type": "stdin"}`
/// beside its tests.
pub(super) fn lists_of_tests(object: &RawValue) -> Option<Vec<&RawValue>> {
    let RawFields(members) = serde_json::from_str(object.get()).ok()?;
    let mut tests: Option<Vec<&RawValue>> = None;
    for (key, value) in members {
        let Some(items) = items_of(value) else { continue };
        if key.eq_ignore_ascii_case("tests") || items.iter().any(|item| has_input(item)) {
            tests.get_or_insert_default().extend(items);
        }
    }
    tests
}

fn has_input(item: &RawValue) -> bool {
    let Ok(RawFields(members)) = serde_json::from_str(item.get()) else { return false };
    members.iter().any(|(key, _)| Column::Input.is_called(key))
}
