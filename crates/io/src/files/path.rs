//! Paths below a source, and their order. They are text, with `/` between folders on every system.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ffi::OsStr;
use std::path::{MAIN_SEPARATOR, Path};

use compact_str::CompactString;
use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::file::SourceFile;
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

/// Orders two paths as a person would, with `2` before `10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    let start = shared_start(a.as_bytes(), b.as_bytes());
    pieces(&a.as_bytes()[start..]).cmp(pieces(&b.as_bytes()[start..])).then_with(|| a.cmp(b))
}

/// The bytes that two paths start with alike, less any number in which they may part.
fn shared_start(a: &[u8], b: &[u8]) -> usize {
    let shared = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    shared - a[..shared].iter().rev().take_while(|byte| byte.is_ascii_digit()).count()
}

/// A number or one other byte of a path. Pieces compare in natural order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct PathPiece<'a> {
    rank: u8,
    digit_count: usize,
    /// Without leading zeros.
    digits: &'a [u8],
}

fn pieces(path: &[u8]) -> impl Iterator<Item = PathPiece<'_>> {
    path.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|piece| {
        let (rank, digits) = match piece[0] {
            b'0'..=b'9' => {
                let leading_zeros = piece.iter().take_while(|&&digit| digit == b'0').count();
                (b'0', &piece[leading_zeros..])
            }
            // A name comes before the longer names that start with it.
            b'.' => (1, &[][..]),
            b'/' => (2, &[][..]),
            byte => (byte.to_ascii_lowercase(), &[][..]),
        };
        PathPiece { rank, digit_count: digits.len(), digits }
    })
}

/// A stable sort, on all threads.
pub(crate) fn sort_by_path(files: &mut [SourceFile]) {
    files.par_sort_by(|a, b| natural_order(&a.path, &b.path));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    #[test]
    fn numbers_sort_by_value() {
        let mut names = ["w10/1.in", "w2/10.in", "W2/9.in", "w2/2-1.in", "w2/2.in", "w2/01.in"];
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, ["w2/01.in", "w2/2.in", "w2/2-1.in", "W2/9.in", "w2/10.in", "w10/1.in"]);
    }

    proptest! {
        #![proptest_config(seeded::config(500))]

        #[test]
        fn a_shared_start_does_not_change_the_order(
            start in "[019aA./가각]{0,4}",
            ends in prop::array::uniform2("[019aA./가각]{0,4}"),
        ) {
            let [a, b] = ends.map(|end| format!("{start}{end}"));
            let plain = pieces(a.as_bytes()).cmp(pieces(b.as_bytes())).then(a.cmp(&b));
            prop_assert_eq!(natural_order(&a, &b), plain);
        }
    }
}
