//! The files that hold no case.

use std::path::PathBuf;

/// How many files were skipped, and what the user should know of some.
#[derive(Default)]
pub(crate) struct Skipped {
    pub(crate) count: usize,
    pub(crate) warnings: Vec<String>,
    /// Stored answers on the disk that others outrank. They are not read, but must not be lost.
    pub(crate) answers: Vec<PathBuf>,
}

impl Skipped {
    /// Counts a file that nobody would expect to be read.
    pub(crate) fn quietly(&mut self) {
        self.count += 1;
    }

    /// Counts a file that might have been meant to be read.
    pub(crate) fn with_warning(&mut self, path: &str, why: &str) {
        self.count += 1;
        self.warn(path, why);
    }

    pub(crate) fn warn(&mut self, path: &str, what: &str) {
        self.warnings.push(format!("{path}: {what}"));
    }

    /// Takes in those of one source, whose paths are to start with `prefix`.
    pub(crate) fn add(&mut self, other: Self, prefix: &str) {
        self.count += other.count;
        self.answers.extend(other.answers);
        self.warnings.extend(other.warnings.iter().map(|warning| format!("{prefix}{warning}")));
    }
}
