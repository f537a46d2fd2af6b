//! What a run of `solve` or `grade` comes to.

use std::path::PathBuf;

use ladderpipe_io::report::Summary;
use ladderpipe_io::{Fault, Verdict, counted, grouped};
use serde::Serialize;

use super::row::CaseRow;
use super::task::Task;
use crate::tally::{FAULTS_KEPT, Tally};

/// All that is known of a run besides its rows.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// What the run was to do.
    pub task: Task,
    /// The verdicts.
    pub tally: Tally,
    /// The faults of the first ten `INVALID` cases.
    pub first_faults: Vec<Fault>,
    /// What the user should know about skipped files and lines.
    pub warnings: Vec<String>,
    /// The files that were skipped as holding no cases.
    pub files_skipped: usize,
    /// The answer files that were written.
    pub answer_files_written: u64,
    /// Those that were there already, and were left alone.
    pub answer_files_kept: u64,
    /// Those that could not be written.
    pub write_failures: Vec<WriteFailure>,
    /// Whether the run ended early because nobody was reading its table any more.
    pub is_cut_short: bool,
}

/// An answer file that could not be written.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WriteFailure {
    /// The file.
    pub path: PathBuf,
    /// What the system said.
    pub cause: String,
}

impl Totals {
    /// What a table of the run ends with.
    pub fn summary(&self) -> Summary {
        let passed = grouped(self.tally.passed());
        let cases = counted(self.tally.total(), "case");
        let outcome = if self.task == Task::Grade { "pass" } else { "solved" };
        let headline = format!("{passed} of {cases} {outcome}");
        Summary { headline, counts: self.tally.counts(), ..Summary::default() }
    }

    #[inline]
    pub(super) fn count(&mut self, row: &CaseRow<'_>) {
        self.tally.add(row.verdict);
        // The cases of one file may all have the same fault, which is then shown once.
        if row.verdict == Verdict::Invalid
            && let Some(fault) = row.fault
            && self.first_faults.len() < FAULTS_KEPT
            && self.first_faults.last() != Some(fault)
        {
            self.first_faults.push(fault.clone());
        }
    }

    /// Adds those of the next chunk.
    pub(super) fn add(&mut self, next: Self) {
        self.tally += next.tally;
        self.first_faults.extend(next.first_faults);
        self.first_faults.truncate(FAULTS_KEPT);
        self.answer_files_written += next.answer_files_written;
        self.answer_files_kept += next.answer_files_kept;
        self.write_failures.extend(next.write_failures);
    }
}
