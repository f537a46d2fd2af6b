//! One thing that is wrong with a set of tests.

use ladderpipe_io::report::{Status, Tone};
use serde::Serialize;

/// One thing that is wrong with a set of tests, which is one row of an audit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AuditFinding {
    /// Its sort.
    pub finding: FindingKind,
    /// The case, the mistake's name, or what is missing.
    pub id: String,
    /// What is wrong, and what to do.
    pub detail: String,
}

/// The sorts of finding, in the order of an audit's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FindingKind {
    /// It is not a legal case.
    Invalid,
    /// The case is legal, but past the statement's bounds.
    OutOfBounds,
    /// We can read it, but a program that is given the file as it is could not.
    Malformed,
    /// The stored answer is not the true one.
    WrongAnswer,
    /// No answer is stored.
    MissingAnswer,
    /// An earlier case is the same ladder or grid.
    Duplicate,
    /// A known mistake, or a solution that is said to be wrong, passes every case.
    Uncaught,
    /// No case reaches some bound, gives some answer, or is slow for a plain search.
    Uncovered,
}

impl FindingKind {
    /// Its word in the `finding` column, such as `out-of-bounds`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::OutOfBounds => "out-of-bounds",
            Self::Malformed => "malformed",
            Self::WrongAnswer => "wrong-answer",
            Self::MissingAnswer => "missing-answer",
            Self::Duplicate => "duplicate",
            Self::Uncaught => "uncaught",
            Self::Uncovered => "uncovered",
        }
    }

    /// A case that would misjudge a program is worse than one that is absent or idle.
    pub(super) fn status(self) -> Status {
        let tone = if self < Self::Duplicate { Tone::Bad } else { Tone::Trouble };
        Status { word: self.word(), tone }
    }

    pub(super) fn of(self, id: &str, detail: String) -> AuditFinding {
        AuditFinding { finding: self, id: id.into(), detail }
    }
}
