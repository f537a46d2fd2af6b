//! Paths below a source. They are text, with `/` between folders on every system.

use std::ffi::OsStr;

use unicode_normalization::UnicodeNormalization;

/// A name from the system, as text.
pub(crate) fn name_of(name: &OsStr) -> String {
    composed(&ladderpipe_decode::text(name.as_encoded_bytes()))
}

/// macOS stores Hangul as separate jamo, which would not match the same name from elsewhere.
pub(crate) fn composed(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { name.nfc().collect() }
}

/// The place where the folders end and the file's name begins.
pub(crate) fn file_start(path: &str) -> usize {
    path.rfind('/').map_or(0, |slash| slash + 1)
}

/// The folders, each with its `/`.
pub(crate) fn folder(path: &str) -> &str {
    &path[..file_start(path)]
}

pub(crate) fn file_name(path: &str) -> &str {
    &path[file_start(path)..]
}

/// In lower case; empty if there is none.
pub(crate) fn extension(path: &str) -> String {
    match file_name(path).rsplit_once('.') {
        Some((_, extension)) => extension.to_ascii_lowercase(),
        None => String::new(),
    }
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

/// A key for the order in which people number files: 2 before 10, whatever the letter case.
pub(crate) fn natural_order(path: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(2 * path.len() + 8);
    for piece in path.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        match piece[0] {
            b'0'..=b'9' => {
                let leading_zeros = piece.iter().take_while(|&&digit| digit == b'0').count();
                let digits = &piece[leading_zeros..];
                key.extend([b'0', digits.len().min(255) as u8]);
                key.extend(digits);
            }
            // A name comes before the longer names that start with it.
            b'.' => key.push(1),
            b'/' => key.push(2),
            byte => key.push(byte.to_ascii_lowercase()),
        }
    }
    key.push(0);
    key.extend(path.bytes());
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value() {
        let mut names = ["w10/1.in", "w2/10.in", "W2/9.in", "w2/2-1.in", "w2/2.in", "w2/01.in"];
        names.sort_by_key(|name| natural_order(name));
        assert_eq!(names, ["w2/01.in", "w2/2.in", "w2/2-1.in", "W2/9.in", "w2/10.in", "w10/1.in"]);
    }
}
