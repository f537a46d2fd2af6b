//! Paths below a source. They are text, with `/` between folders on every system.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::{MAIN_SEPARATOR, Path};

use compact_str::CompactString;
use unicode_normalization::UnicodeNormalization;

use crate::decode::decode;

/// A name from the system, as text.
pub(crate) fn name_of(name: &OsStr) -> String {
    composed(&text_of(name.as_encoded_bytes()))
}

/// A whole path from the system, as text with `/` between its folders.
pub(crate) fn with_slashes(path: &Path) -> String {
    name_of(path.as_os_str()).replace(MAIN_SEPARATOR, "/")
}

/// The name of one file or folder, in whatever encoding it has.
pub(super) fn text_of(name: &[u8]) -> Cow<'_, str> {
    str::from_utf8(name).map_or_else(|_| decode(name), Cow::Borrowed)
}

/// macOS stores Hangul as separate jamo, which would not match the same name from elsewhere.
pub(crate) fn composed(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { name.nfc().collect() }
}

/// The place where the folders end and the file's name begins.
pub(crate) fn file_start(path: &str) -> usize {
    path.bytes().rposition(|byte| byte == b'/').map_or(0, |slash| slash + 1)
}

/// The folders, each with its `/`.
pub(crate) fn folder(path: &str) -> &str {
    &path[..file_start(path)]
}

pub(crate) fn file_name(path: &str) -> &str {
    &path[file_start(path)..]
}

/// The two parts of a path as one, which takes no allocation if it is short.
pub(crate) fn joined(start: &str, end: &str) -> CompactString {
    let mut path = CompactString::with_capacity(start.len() + end.len());
    path.push_str(start);
    path.push_str(end);
    path
}

/// In lower case; empty if there is none.
pub(crate) fn extension(path: &str) -> Cow<'_, str> {
    let last_mark = path.bytes().rposition(|byte| matches!(byte, b'.' | b'/'));
    let dot = last_mark.filter(|&mark| path.as_bytes()[mark] == b'.');
    ascii_lower_case(dot.map_or("", |dot| &path[dot + 1..]))
}

/// It makes no copy of a text that has no capitals.
pub(crate) fn ascii_lower_case(text: &str) -> Cow<'_, str> {
    let has_capitals = text.bytes().any(|byte| byte.is_ascii_uppercase());
    if has_capitals { text.to_ascii_lowercase().into() } else { text.into() }
}

/// The path less this ending in any letter case, if it has it and some of the name is left.
pub(crate) fn without_ending<'a>(path: &'a str, ending: &str) -> Option<&'a str> {
    let (start, end) = path.split_at_checked(path.len().checked_sub(ending.len())?)?;
    (end.eq_ignore_ascii_case(ending) && !file_name(start).is_empty()).then_some(start)
}

/// Whether a file or folder of this name is never looked into.
pub(crate) fn is_hidden(name: &str) -> bool {
    let is_dot_file = name.starts_with('.') && name != "." && name != "..";
    // The CPH extension for VS Code keeps its tests in `.cph/.main.cpp_1a2b.prob`.
    let holds_editors_tests = name == ".cph" || name.ends_with(".prob") && !name.starts_with("._");
    is_dot_file && !holds_editors_tests || matches!(name, "__MACOSX" | "__pycache__")
}
