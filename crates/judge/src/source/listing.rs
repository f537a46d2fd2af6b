//! A source as numbered lines, and the places in it that a runtime names.

use std::path::{MAIN_SEPARATOR, Path};

pub(crate) struct NumberedCode {
    /// Every line ends in `\n` alone.
    text: String,
    /// The ways in which a runtime may spell the file.
    names: [String; 3],
}

impl NumberedCode {
    /// `path` is where the text was built from.
    pub(crate) fn new(text: &str, path: &Path) -> Self {
        let whole = path.display().to_string();
        let with_slashes = whole.replace(MAIN_SEPARATOR, "/");
        let file_name = path.file_name().unwrap_or_default().display().to_string();
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self { text, names: [whole, with_slashes, file_name] }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The line of this number, counted from 1, without the spaces around it.
    pub(super) fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?).map(str::trim)
    }

    /// The number in `FILE:7`, or in Python's `"FILE", line 7`, if the file is this one.
    pub(super) fn line_named_in(&self, said: &str) -> Option<usize> {
        self.names.iter().find_map(|name| {
            let (before, after) = said.rsplit_once(name)?;
            let is_whole_name = before.is_empty() || before.ends_with([' ', '\t', '(', '"']);
            let after = after.strip_prefix(':').or(after.strip_prefix("\", line "))?;
            let digits = after.split(|letter: char| !letter.is_ascii_digit()).next()?;
            digits.parse().ok().filter(|_| is_whole_name)
        })
    }
}
