//! The files that hold no case.

use std::path::PathBuf;

use rayon::prelude::*;

use super::file::SourceFile;

/// What is said of a file that is not read.
#[derive(Clone, Copy)]
pub(crate) enum Skip {
    Quietly,
    WithWarning(&'static str),
    /// It is not counted, since it is no file.
    WarningOnly(&'static str),
}

/// How many files were skipped, and what the user should know of some.
#[derive(Default)]
pub(crate) struct Skipped {
    pub(crate) count: usize,
    pub(crate) warnings: Vec<String>,
    /// Stored answers on the disk that others outrank. They are not read, but must not be lost.
    pub(crate) answers: Vec<PathBuf>,
    /// The folders that hold no file of their own, each ending in `/`.
    pub(crate) bare_folders: Vec<String>,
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

    pub(crate) fn record(&mut self, path: &str, skip: Skip) {
        match skip {
            Skip::Quietly => self.quietly(),
            Skip::WithWarning(why) => self.with_warning(path, why),
            Skip::WarningOnly(what) => self.warn(path, what),
        }
    }

    /// Takes out the files for which there is a reason, and records them in order. The reasons are
    /// sought on all threads.
    pub(crate) fn take_out(
        &mut self,
        files: &mut Vec<SourceFile>,
        reason: impl Fn(&SourceFile) -> Option<Skip> + Sync,
    ) {
        let reason_at = |(place, file)| Some((place, reason(file)?));
        let reasons: Vec<_> = files.par_iter().enumerate().filter_map(reason_at).collect();
        if reasons.is_empty() {
            return;
        }
        let mut reasons = reasons.into_iter().peekable();
        let mut place = 0;
        files.retain(|file| {
            let reason = reasons.next_if(|&(skipped, _)| skipped == place);
            place += 1;
            if let Some((_, skip)) = reason {
                self.record(&file.path, skip);
            }
            reason.is_none()
        });
    }

    /// Takes in those of one source, whose paths are to start with `prefix`.
    pub(crate) fn add(&mut self, other: Self, prefix: &str) {
        self.count += other.count;
        self.answers.extend(other.answers);
        self.warnings.extend(other.warnings.iter().map(|warning| format!("{prefix}{warning}")));
    }
}
