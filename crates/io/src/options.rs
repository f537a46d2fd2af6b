//! How to read.

use std::path::PathBuf;

use ladderpipe_core::{Case, OutOfBounds, Problem};

use crate::limits::CHUNK_BYTES;

/// Where the answers to compare with come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answers {
    /// The sources themselves: answer files, an `expected` column, numbers below the cases.
    #[default]
    Stored,
    /// This folder or archive of a program's outputs.
    From(PathBuf),
    /// Nowhere; none are read.
    Ignored,
}

/// How to read. Start from the default and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Refuses cases of the other kind, and names the bounds for `strict`.
    pub problem: Option<Problem>,
    /// Refuses cases that are past the statement's bounds.
    pub strict: bool,
    /// See [`Answers`].
    pub answers: Answers,
    /// Fills in [`Entry::input`](crate::Entry::input).
    pub keep_inputs: bool,
    /// Works out where the answers to each text file on disk belong, so that they can be written.
    pub plan_answer_files: bool,
    /// For tests and fuzzers, slabs of about so many bytes in the place of the usual 256 KiB.
    pub small_slab: Option<u8>,
    /// Whether the files may be of any problem, so that only their names say what they are.
    pub(crate) are_bytes: bool,
}

impl ReadOptions {
    pub(crate) fn slab_bytes(&self) -> usize {
        self.small_slab.map_or(CHUNK_BYTES, |bytes| 1 + usize::from(bytes))
    }

    #[inline]
    pub(crate) fn wants_stored(&self) -> bool {
        matches!(self.answers, Answers::Stored)
    }

    /// Holds a case to these options, and to the problem that its table has `named` for it.
    #[inline(always)]
    pub(crate) fn check(&self, case: &Case, named: Option<Problem>) -> Result<(), OutOfBounds> {
        if let Some(named) = named {
            named.check_kind(case)?;
        }
        let problem = self.problem.or(named);
        if self.strict {
            return problem.unwrap_or(Problem::usual_for(case.kind())).check(case);
        }
        match problem {
            Some(problem) => problem.check_kind(case),
            None => Ok(()),
        }
    }
}
