//! The lines that people leave around JSON: comments, and the fences of a Markdown block.
//!
//! A JSON string holds no line end, so a line that starts like one of these is never data.

pub(super) fn is_remark(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    ["//", "#", "```"].iter().any(|mark| line.starts_with(mark.as_bytes()))
}

/// The text from its first line that is neither blank nor a remark.
pub(super) fn after_remarks(text: &[u8]) -> &[u8] {
    let mut rest = text.trim_ascii_start();
    while is_remark(rest) {
        let end = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        rest = rest[end..].trim_ascii_start();
    }
    rest
}

/// Turns each remark into spaces, so that every other line keeps its number.
pub(super) fn blank_out(text: &mut [u8]) {
    for line in text.split_mut(|byte| matches!(byte, b'\n' | b'\r')) {
        if is_remark(line) {
            line.fill(b' ');
        }
    }
}
