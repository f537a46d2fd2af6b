//! The `'` that keeps a spreadsheet from running a cell as a formula.

/// Whether the text starts as a formula does. Text that already has guards before such a start
/// gets one more, so that taking one off always gives the text back. Numbers stay numbers.
#[inline(always)]
pub(crate) fn needs_guard(text: &str) -> bool {
    !text.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric) && starts_as_formula(text)
}

fn starts_as_formula(text: &str) -> bool {
    let guards = text.bytes().take_while(|&byte| byte == b'\'').count();
    match &text.as_bytes()[guards..] {
        [b'-', number @ ..] if number.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.') => {
            false
        }
        [b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r', ..] => true,
        _ => false,
    }
}

#[inline]
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}
