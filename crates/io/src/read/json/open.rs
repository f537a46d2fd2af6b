//! Whether a file is JSON, and of which kind.

use serde_json::value::RawValue;

use super::document::{JsonDocument, lists_of_tests};
use super::object::JsonObject;
use super::remarks::{after_remarks, is_remark};
use crate::fault::Fault;
use crate::read::bytes::{Opened, StreamLine, StreamLines};
use crate::read::source::path::extension;

/// It goes by the content, since a label such as `[Case 1]` also starts with a bracket. A broken
/// file that is named as JSON is JSON too, so that it gets the right message.
pub(crate) fn is_json(path: &str, head: &[u8]) -> bool {
    let is_named = matches!(&*extension(path), "json" | "prob") || is_named_as_lines(path);
    let lines = head.split(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !is_remark(line));
    let mut signs = lines.flatten().filter(|byte| !byte.is_ascii_whitespace());
    match (signs.next(), signs.next()) {
        (Some(b'{'), Some(b'"')) | (Some(b'['), Some(b'{')) => true,
        (Some(b'['), _) => is_named,
        _ => is_named && head.contains(&b'{'),
    }
}

fn is_named_as_lines(path: &str) -> bool {
    matches!(&*extension(path), "jsonl" | "ndjson")
}

/// The objects of the file, in order. It fails if they are not one a line, and the JSON is broken.
pub(crate) fn objects(
    path: &str,
    opened: Opened,
) -> Result<Box<dyn Iterator<Item = JsonObject> + Send>, Fault> {
    if has_an_object_a_line(path, &opened.head) {
        Ok(Box::new(StreamLines::new(opened).filter_map(object_on_line)))
    } else {
        Ok(Box::new(JsonDocument::read(opened)?))
    }
}

/// A broken line costs only its own row.
fn object_on_line(line: StreamLine) -> Option<JsonObject> {
    match line.text {
        Ok(text) if is_remark(text.as_bytes()) => None,
        Ok(text) => Some(JsonObject::parse(json_on_line(&text), line.number)),
        Err(fault) => Some(JsonObject { line: line.number, fields: Err(fault) }),
    }
}

/// Files joined with `cat` keep their marks, and lines cut from an array their commas.
pub(super) fn json_on_line(line: &str) -> &str {
    line.trim_start_matches('\u{FEFF}').trim().trim_end_matches(',')
}

pub(crate) fn has_an_object_a_line(path: &str, head: &[u8]) -> bool {
    let head = after_remarks(head);
    if head.starts_with(b"[") {
        return false;
    }
    let first_line = head.split(|byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or(head);
    let first_line = first_line.trim_ascii_end();
    match serde_json::from_slice::<&RawValue>(first_line.strip_suffix(b",").unwrap_or(first_line)) {
        Ok(first) => lists_of_tests(first).is_none(),
        // The first line may be broken, or longer than the head, or the start of a spread object.
        Err(_) => is_named_as_lines(path) && first_line != b"{",
    }
}
