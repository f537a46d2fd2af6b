//! A solution that has had its turn, with a row for every case however far it got.

use std::sync::Arc;

use ladderpipe_io::Verdict;
use ladderpipe_io::report::NOT_JUDGED;
use ladderpipe_judge::Program;

use super::decide_verdict::RunResult;
use super::diagnosis::Diagnosis;
use super::judged::{Judged, JudgedCase};
use crate::error::Error;
use crate::problem::{Cases, ListedCase};

/// A solution that has had its turn, with a row for every case however far it got.
pub(super) struct TriedProgram {
    pub(super) judged: Judged,
    /// The diagnosis still needs this. It is `None` if the solution was not run.
    pub(super) program: Option<Program>,
}

impl TriedProgram {
    pub(super) fn not_built(
        name: &str,
        message: String,
        diagnosis: Diagnosis,
        cases: &Cases,
    ) -> Self {
        let judged = Judged {
            name: name.into(),
            cases: rows(cases, Vec::new(), &RunResult::not_built(&message)),
            compiler_message: Some(message),
            diagnosis,
            ..Judged::default()
        };
        Self { judged, program: None }
    }

    /// Our own failure is no verdict on the solution, so its rows are `INVALID`.
    pub(super) fn in_trouble(name: &str, error: &Error, cases: &Cases) -> Self {
        let not_judged = RunResult::without_run(Verdict::Invalid, &format!("{NOT_JUDGED}{error}"));
        let judged = Judged {
            name: name.into(),
            cases: rows(cases, Vec::new(), &not_judged),
            trouble: Some(error.to_string()),
            ..Judged::default()
        };
        Self { judged, program: None }
    }
}

/// A row for each case: the `results` of the first ones, and `otherwise` for the sound ones left.
pub(super) fn rows(
    cases: &Cases,
    results: Vec<RunResult>,
    otherwise: &RunResult,
) -> Vec<JudgedCase> {
    let mut results = results.into_iter();
    let row = |case: &Arc<ListedCase>| {
        let result = results.next().unwrap_or_else(|| match &case.test {
            Ok(_) => otherwise.clone(),
            Err(why) => RunResult::without_run(Verdict::Invalid, why),
        });
        JudgedCase { case: Arc::clone(case), result }
    };
    cases.list.iter().map(row).collect()
}
