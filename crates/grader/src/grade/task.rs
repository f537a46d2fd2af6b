//! What is done with each answer.

use serde::Serialize;

/// What a [`Grader`](crate::Grader) does besides solving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Task {
    /// Nothing: a solved case is `OK`.
    #[default]
    Solve,
    /// It holds each stored answer against the true one.
    Grade,
    /// It writes the answer files that are missing. The reader must have been opened with
    /// [`plan_answer_files`](ladderpipe_io::ReadOptions::plan_answer_files).
    WriteAnswers {
        /// Whether to replace the files that are there too.
        force: bool,
    },
}
