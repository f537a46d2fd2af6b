//! The exit codes.

use std::process::ExitCode;

use ladderpipe_grader::{SinceBaseline, Tally, Verdict};

/// The greater outranks the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    AllWell = 0,
    /// A verdict other than `OK`, `AC` and `INVALID`, or a regression.
    Difference = 1,
    /// An `INVALID`, bad usage, no case, a failed read or write.
    Trouble = 2,
    /// What a shell reports for Ctrl-C.
    Interrupted = 130,
}

impl Exit {
    pub(crate) fn of(tally: Tally) -> Self {
        if tally.of(Verdict::Invalid) > 0 {
            Self::Trouble
        } else if tally.passed() < tally.total() {
            Self::Difference
        } else {
            Self::AllWell
        }
    }

    /// Against a baseline, a solution that fails as it did before makes no difference.
    pub(crate) fn after_changes(since: &SinceBaseline, tally: Tally) -> Self {
        match Self::of(tally) {
            Self::Trouble => Self::Trouble,
            _ if since.is_unsure() => Self::Trouble,
            _ if since.regressions() > 0 => Self::Difference,
            _ => Self::AllWell,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
