//! The words of the `verdict` column. The jobs that give them are in `ladderpipe-grader`.

use std::fmt;

use serde::{Serialize, Serializer};

/// What became of a case. It displays and serializes as the word in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// `OK`: solved, with nothing to compare with.
    Solved,
    /// `AC`
    Accepted,
    /// `WA`
    WrongAnswer,
    /// `MISSING`: there is no stored answer. An unchecked case never passes.
    Missing,
    /// `TLE`
    TimeLimit,
    /// `MLE`
    MemoryLimit,
    /// `OLE`
    OutputLimit,
    /// `RE`: a crash, or an exit code other than 0.
    RuntimeError,
    /// `CE`
    CompileError,
    /// `SKIP`: not run.
    Skipped,
    /// `INVALID`: the case cannot be used.
    Invalid,
}

impl Verdict {
    /// Every verdict, in the order of summaries.
    pub const ALL: &[Self] = &[
        Self::Solved,
        Self::Accepted,
        Self::WrongAnswer,
        Self::Missing,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::OutputLimit,
        Self::RuntimeError,
        Self::CompileError,
        Self::Skipped,
        Self::Invalid,
    ];

    /// The word in the table.
    #[inline]
    pub fn word(self) -> &'static str {
        match self {
            Self::Solved => "OK",
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::Missing => "MISSING",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::Skipped => "SKIP",
            Self::Invalid => "INVALID",
        }
    }

    /// Whether it is `OK` or `AC`.
    #[inline]
    pub fn passes(self) -> bool {
        matches!(self, Self::Solved | Self::Accepted)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}
