//! Whether a JSON file in a folder holds cases, or is some tool's settings or results.
//!
//! Only its start is at hand, which need not be valid JSON, so this looks at its strings alone.

use crate::read::table::Column;
use crate::read::text;

#[derive(PartialEq)]
pub(crate) enum JsonContent {
    Cases,
    /// It has cases, but under no key that is called an input.
    UnnamedCases,
    Other,
}

pub(crate) fn content(head: &[u8]) -> JsonContent {
    // Python prints a dictionary so. That is no JSON, and the reader will say why.
    if memchr::memmem::find(head, b"'input': '").is_some() {
        return JsonContent::Cases;
    }
    let mut content = JsonContent::Other;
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
            return JsonContent::Cases;
        }
        if text::single_case(string.as_bytes(), 1).is_ok() {
            content = JsonContent::UnnamedCases;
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
