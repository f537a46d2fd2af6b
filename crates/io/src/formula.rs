//! The `'` that keeps a spreadsheet from running a cell as a formula.

/// Whether the text starts as a formula does. Text that already has guards before such a start
/// gets one more, so that taking one off always gives the text back. Numbers stay numbers.
#[inline]
pub(crate) fn needs_guard(text: &str) -> bool {
    match text.as_bytes() {
        [b'-', digits @ ..] if digits.iter().all(u8::is_ascii_digit) => false,
        [b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r', ..] => true,
        [b'\'', ..] => needs_guard(text.trim_start_matches('\'')),
        _ => false,
    }
}

#[inline]
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}
