//! A table in JSON: each object is a row, and its keys are its header.
//!
//! JSON Lines are cut at their line ends, and may be of any size. Any other JSON (an array, an
//! object with a list of tests, or objects of several lines each) is first read whole, to find its
//! objects. Either way, an object is taken apart only when its row is taken, on any thread.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::fmt;
use std::io::Cursor;
use std::ops::Range;

use ladderpipe_messages::Message;
use memchr::memchr2;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::header::{Column, Header};
use super::row::{Quoting, RawCell, RawRow, RawRows, TableSyntax};
use super::{Schema, TextTable, Visit, visit_row};
use crate::bytes::{Blocks, Opened, RecordFormat, Slab, SlabEnd, Slabs};
use crate::fault::{Fault, FaultKind};
use crate::files::path::extension;
use crate::files::{Content, SourceFile};
use crate::limits::{CHUNK_BYTES, JSON_BYTES, ROW_BYTES, too_large};
use crate::stored::EXACT_DIGITS;
use crate::text::{self, after_line_end};
use crate::wording::quoted;

/// An input may be a list of lines, each a list of numbers.
const MOST_LIST_DEPTH: usize = 2;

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

fn has_an_object_a_line(path: &str, head: &[u8]) -> bool {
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

/// Whether a file in a folder holds cases, or is some tool's settings or results.
///
/// The start of a file need not be valid JSON, so this looks at its strings alone.
pub(super) fn content(head: &[u8]) -> Content {
    // Python prints a dictionary so. That is no JSON, and the reader will say why.
    if memchr::memmem::find(head, b"'input': '").is_some() {
        return Content::Table;
    }
    let mut content = Content::Other;
    let mut rest = head;
    while let Some(opening) = memchr::memchr(b'"', rest) {
        let mut strings =
            serde_json::Deserializer::from_slice(&rest[opening..]).into_iter::<String>();
        let Some(Ok(string)) = strings.next() else {
            rest = &rest[opening + 1..];
            continue;
        };
        rest = &rest[opening + strings.byte_offset()..];
        if Column::Input.is_called(&string) && starts_with_input_value(rest) {
            return Content::Table;
        }
        if text::single_case(string.as_bytes(), 1).is_ok() {
            content = Content::UnnamedTable;
        }
    }
    content
}

/// Whether the text after a key gives it a value that starts with a number, in a string or a list.
fn starts_with_input_value(after_key: &[u8]) -> bool {
    let Some(value) = after_key.trim_ascii_start().strip_prefix(b":") else { return false };
    let is_opening = |byte: &&u8| byte.is_ascii_whitespace() || b"[\"\\rn".contains(byte);
    let mut rest = value.iter().skip_while(is_opening).peekable();
    let starts_with_digit = rest.peek().is_some_and(|byte| byte.is_ascii_digit());
    // A judge's settings name files, such as `1.in`.
    let ends_number = |byte: &u8| byte.is_ascii_whitespace() || b",]\"\\".contains(byte);
    starts_with_digit && rest.find(|byte| !byte.is_ascii_digit()).is_some_and(ends_number)
}

/// The rows of a file, or `None` if it plainly has none. It fails if the objects are not one a line,
/// and the JSON is broken.
pub(crate) fn table(
    file: &SourceFile,
    opened: Opened,
    wanted: &'static [Column],
    block_bytes: usize,
) -> Result<Option<TextTable>, Fault> {
    let mut rows = RawRows::new(Header::new([""; 0], wanted), TableSyntax::Json);
    if has_an_object_a_line(&file.path, &opened.head) {
        let head = String::from_utf8_lossy(&opened.head);
        let mut early_rows =
            head.split(['\n', '\r']).filter(|line| is_row(line.as_bytes())).peekable();
        let may_have_rows = early_rows.peek().is_some() || !opened.is_all_read();
        rows.first_with_id = first_with_id(early_rows, wanted);
        let format = Box::new(RowPerLine { rows, is_row, is_in_long_line: false });
        let blocks = Blocks::of(file, opened, block_bytes);
        return Ok(may_have_rows.then_some(TextTable { blocks, format }));
    }
    let (text, objects) = read_document(opened)?;
    let has_rows = !objects.is_empty();
    rows.first_with_id = first_with_id(objects.iter().map(|object| &text[object.span()]), wanted);
    let blocks = Blocks::of_utf8(Box::new(Cursor::new(text)), block_bytes);
    let format = Box::new(JsonDocument { rows, objects, offset: 0 });
    Ok(has_rows.then_some(TextTable { blocks, format }))
}

fn first_with_id<'a>(
    rows: impl Iterator<Item = &'a str>,
    wanted: &'static [Column],
) -> Option<u64> {
    let mut object = JsonObject::new(wanted);
    let mut has_id = |json| object.read(json).is_ok() && object.header.has(Column::Id);
    (1..).zip(rows).find(|(_, json)| has_id(json)).map(|(number, _)| number)
}

fn is_row(line: &[u8]) -> bool {
    line.starts_with(b"{") || !is_remark(line) && is_not_blank(line)
}

fn is_not_blank(line: &[u8]) -> bool {
    !String::from_utf8_lossy(line).trim().is_empty()
}

/// A text with a row on each line. One that is too long costs only itself.
struct RowPerLine {
    rows: RawRows,
    is_row: fn(&[u8]) -> bool,
    is_in_long_line: bool,
}

impl RecordFormat for RowPerLine {
    type Records = RawRows;

    fn cut(&mut self, slab: &Slab, ending: SlabEnd) -> (usize, RawRows) {
        let is_all = ending == Some(Ok(()));
        let text = slab.text_to_cut(is_all);
        let mut at = 0;
        while at < text.len() {
            let length = memchr2(b'\n', b'\r', &text[at..]);
            let end = length.map_or(text.len(), |length| at + length);
            if self.is_in_long_line {
                // Its row has been given already.
            } else if end - at > ROW_BYTES {
                self.rows.end_broken_row(
                    at,
                    too_large(Message::new("size-of-row"), ROW_BYTES).on_line(slab.line_at(at)),
                );
            } else if length.is_none() && !is_all {
                break;
            } else if (self.is_row)(&text[at..end]) {
                self.rows.cells.push(RawCell::new(at..end, Quoting::Bare));
                self.rows.end_row(at);
            }
            self.is_in_long_line = length.is_none();
            at = after_line_end(text, end);
        }
        if let Some(Err(fault)) = ending {
            self.rows.end_broken_row(at, fault.on_line(slab.line_at(at)));
        }
        (at, self.rows.split_off())
    }
}

/// Calls `visit` on each line that is not blank, with its number. It serves tables that are cut as
/// JSON Lines are, but whose cells are written in some other way.
pub(crate) fn for_each_line(
    file: &SourceFile,
    opened: Opened,
    visit: &mut dyn FnMut(u64, &str) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let rows = RawRows::new(Header::new([""], &[]), TableSyntax::Lines);
    let format = Box::new(RowPerLine { rows, is_row: is_not_blank, is_in_long_line: false });
    Slabs::new(Blocks::of(file, opened, CHUNK_BYTES), format).for_each(&mut |slab, mut rows| {
        let mut visit_line = |row: &RawRow<'_>| {
            row.check_is_sound()?;
            visit(row.line(), &row.text_at(0).unwrap_or_default())
        };
        while let Some(visited) = rows.visit_next(slab, &mut visit_line) {
            visited?;
        }
        Ok(())
    })
}

/// A text whose objects have been found beforehand.
struct JsonDocument {
    rows: RawRows,
    /// Where those that are still to come stand in the whole text.
    objects: VecDeque<RawCell>,
    /// Where the next slab starts in that text.
    offset: usize,
}

impl RecordFormat for JsonDocument {
    type Records = RawRows;

    fn cut(&mut self, slab: &Slab, _: SlabEnd) -> (usize, RawRows) {
        let slab_end = self.offset + slab.text().len();
        let mut length = 0;
        let count = self.objects.partition_point(|object| object.span().end <= slab_end);
        for object in self.objects.drain(..count) {
            let start = object.span().start - self.offset;
            length = object.span().end - self.offset;
            self.rows.cells.push(RawCell::new(start..length, Quoting::Bare));
            self.rows.end_row(start);
        }
        self.offset += length;
        (length, self.rows.split_off())
    }

    /// All of the text is in memory as it is.
    fn most_uncut(&self) -> usize {
        usize::MAX / 2
    }
}

/// The text, and the objects in it that are rows. It fails unless all of it is JSON.
fn read_document(opened: Opened) -> Result<(String, VecDeque<RawCell>), Fault> {
    let Some(mut bytes) = opened.into_bytes(JSON_BYTES)? else {
        let hint = Message::new("size-of-json.hint");
        return Err(too_large(Message::new("size-of-json"), JSON_BYTES).hint(hint));
    };
    blank_out_remarks(&mut bytes);
    let text = String::from_utf8(bytes).unwrap_or_default();
    let mut objects = VecDeque::new();
    for value in serde_json::Deserializer::from_str(&text).into_iter::<&RawValue>() {
        let value = value.map_err(|error| not_json(&error).on_line(error.line() as u64))?;
        let rows = rows_of(value).into_iter();
        objects.extend(rows.map(|row| RawCell::new(span_in(&text, row), Quoting::Bare)));
    }
    Ok((text, objects))
}

/// Where a value stands in the text that it was parsed from.
fn span_in(text: &str, value: &RawValue) -> Range<usize> {
    let start = value.get().as_ptr().addr() - text.as_ptr().addr();
    start..start + value.get().len()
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
fn lists_of_tests(object: &RawValue) -> Option<Vec<&RawValue>> {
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

/// One object after another, taken apart in the same buffers.
pub(crate) struct JsonObject {
    pub(super) text: String,
    pub(super) cells: Vec<RawCell>,
    /// Its keys. An object mostly has those of the one before, and then keeps that one's header.
    pub(super) header: Header,
}

impl JsonObject {
    pub(crate) fn new(wanted: &'static [Column]) -> Self {
        Self { text: String::new(), cells: Vec::new(), header: Header::new([""; 0], wanted) }
    }

    /// Calls `visit` on the row that this JSON is, on this line of some other kind of text.
    pub(crate) fn visit(
        &mut self,
        json: &str,
        line: u64,
        schema: Schema,
        visit: Visit<'_>,
    ) -> Result<(), Fault> {
        let no_keys = Header::new([""; 0], &[]);
        let slab = Slab::whole(json.into());
        let cells = [RawCell::new(0..json.len(), Quoting::Bare)];
        let mut row = RawRow::on_line(&no_keys, line, &slab, &cells);
        row.open_object(self);
        visit_row(&row, schema, visit)
    }

    pub(super) fn read(&mut self, json: &str) -> Result<(), Fault> {
        // Files joined with `cat` keep their marks, and lines cut from an array their commas.
        let json = json.trim_start_matches('\u{FEFF}').trim().trim_end_matches(',');
        if !json.starts_with('{') {
            let cause = Message::new("json-row-is-no-object").with("found", quoted(json));
            return Err(Fault::new(FaultKind::BadTable, cause));
        }
        let RawFields(members) = serde_json::from_str(json).map_err(|error| not_json(&error))?;
        let keys = members.iter().map(|(key, _)| key.as_ref());
        if !keys.clone().eq(self.header.all_headings()) {
            self.header = Header::new(keys, self.header.wanted);
        }
        json.clone_into(&mut self.text);
        self.cells.clear();
        for (_, value) in members {
            let span = span_in(json, value);
            self.cells.push(if value.get().starts_with('"') {
                RawCell::new(span.start + 1..span.end - 1, Quoting::JsonString)
            } else {
                RawCell::new(span, Quoting::JsonValue)
            });
        }
        Ok(())
    }
}

/// The library's message counts lines from where it was started, so its place is left out.
fn not_json(error: &serde_json::Error) -> Fault {
    let message = error.to_string();
    let reason = message.rsplit_once(" at line ").map_or(&*message, |(reason, _)| reason);
    Fault::new(FaultKind::BadTable, Message::new("json-broken").with("said", reason))
}

/// The text of a cell of this object. `None` for `null`.
pub(super) fn text_of_cell(
    object: &str,
    span: Range<usize>,
    quoting: Quoting,
) -> Option<Cow<'_, str>> {
    let quote = usize::from(quoting == Quoting::JsonString);
    let json = &object[span.start - quote..span.end + quote];
    (json != "null").then(|| text_of(json, 0))
}

/// A number keeps its digits, however many they are.
fn text_of(json: &str, depth: usize) -> Cow<'_, str> {
    if json.starts_with('"')
        && let Ok(Text(text)) = serde_json::from_str(json)
    {
        return text;
    }
    if json.starts_with('[')
        && depth < MOST_LIST_DEPTH
        && let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(json)
    {
        let are_lines = items.iter().any(|item| item.get().starts_with(['"', '[']));
        let texts: Vec<_> = items.iter().map(|item| text_of(item.get(), depth + 1)).collect();
        return texts.join(if are_lines && depth == 0 { "\n" } else { " " }).into();
    }
    // A column of whole numbers with a gap in it leaves pandas as `7.0`.
    let whole = json.strip_suffix(".0").filter(|whole| whole.len() <= EXACT_DIGITS);
    whole.unwrap_or(json).into()
}

/// A string that is copied only if it has an escape.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// The members of an object, in order and with any that repeat, and with their values unparsed.
struct RawFields<'a>(Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'de> Deserialize<'de> for RawFields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(RawFields(Vec::new()))
    }
}

impl<'de> Visitor<'de> for RawFields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Text(key), value)) = map.next_entry()? {
            self.0.push((key, value));
        }
        Ok(self)
    }
}

/// Whether it is a line that people leave around JSON: a comment, or the fence of a Markdown block.
/// A JSON string holds no line end, so a line that starts like one of these is never data.
fn is_remark(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    ["//", "#", "```"].iter().any(|mark| line.starts_with(mark.as_bytes()))
}

/// The text from its first line that is neither blank nor a remark.
fn after_remarks(text: &[u8]) -> &[u8] {
    let mut rest = text.trim_ascii_start();
    while is_remark(rest) {
        let end = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        rest = rest[end..].trim_ascii_start();
    }
    rest
}

/// Turns each remark into spaces, so that every other line keeps its number.
fn blank_out_remarks(text: &mut [u8]) {
    for line in text.split_mut(|byte| matches!(byte, b'\n' | b'\r')) {
        if is_remark(line) {
            line.fill(b' ');
        }
    }
}
