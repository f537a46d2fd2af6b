//! Which of a student's tries a file belongs to.

/// What may stand before the number of a try, in lower case.
const BEFORE_THE_NUMBER: &[&str] =
    &["-", "(", "_v", " v", "-v", "try", "try_", "try ", "attempt", "attempt_", "attempt "];
const FINAL_WORDS: &[&str] = &["final", "최종"];

/// Of two tries, the later is the greater.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Attempt {
    pub(crate) is_late: bool,
    /// From a mark such as `-1` or `(2)`; it is 0 with none.
    pub(crate) number: u8,
    pub(super) upload: Option<UploadMark>,
}

/// Canvas numbers its uploads in the order in which they come.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct UploadMark {
    pub(super) id: u64,
    /// The name that the student gave the file.
    pub(super) file: String,
}

impl Attempt {
    /// Whether this is a later try than the other, and not just another file.
    pub(crate) fn replaces(&self, other: &Self) -> bool {
        let is_later_upload = match (&self.upload, &other.upload) {
            (Some(own), Some(other)) => own.file == other.file && own.id > other.id,
            _ => false,
        };
        let marks = |attempt: &Self| (attempt.is_late, attempt.number);
        marks(self) > marks(other) || marks(self) == marks(other) && is_later_upload
    }
}

/// A name with no extension, less the mark of a try at its end, and the number in that.
pub(super) fn split_try(stem: &str) -> (&str, u8) {
    let lower = stem.to_ascii_lowercase();
    if FINAL_WORDS.iter().any(|word| lower.ends_with(word)) {
        return (stem, u8::MAX);
    }
    let numbered = lower.strip_suffix(')').unwrap_or(&lower);
    let before = numbered.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let marks = BEFORE_THE_NUMBER.iter().filter_map(|mark| before.strip_suffix(mark));
    match (marks.map(str::len).min(), numbered[before.len()..].parse()) {
        (Some(length), Ok(number @ 0..100)) => (stem[..length].trim_end(), number),
        _ => (stem, 0),
    }
}

/// The name less its extensions, and those, as in `Main` and `.java.txt`.
pub(super) fn split_extensions(name: &str) -> (&str, &str) {
    let lower = name.to_ascii_lowercase();
    let inner =
        [".txt", ".gz"].iter().find_map(|outer| lower.strip_suffix(outer)).unwrap_or(&lower);
    let is_extension = |dot: &usize| {
        let ending = &inner[dot + 1..];
        ending.len() <= 5 && ending.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'+')
    };
    name.split_at(inner.rfind('.').filter(is_extension).unwrap_or(inner.len()))
}
