//! The features of every problem's cases.

use std::fmt;

use serde::{Serialize, Serializer};

use super::wrong_solver::is_simulated;
use crate::{Case, Kind, ladder, pipe};

/// Something that a case has or lacks, such as N = 10, or a fix that must use the last row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Feature {
    kind: Kind,
    /// Its place in that kind's list.
    pub(super) index: usize,
}

impl Feature {
    /// Those of a kind of case, the plainest first.
    pub fn all(kind: Kind) -> impl Iterator<Item = Self> {
        let count = match kind {
            Kind::Ladder => ladder::features::FEATURES.len(),
            Kind::Pipe => pipe::features::FEATURES.len(),
        };
        (0..count).map(move |index| Self { kind, index })
    }

    /// A name such as `most-lines`. A case is `heavy` if it keeps a plain search busy.
    pub fn name(self) -> &'static str {
        match self.kind {
            Kind::Ladder => ladder::features::FEATURES[self.index].name,
            Kind::Pipe => pipe::features::FEATURES[self.index].name,
        }
    }

    /// Whether the case has it. One of another kind, or past every statement's bounds, has none.
    pub fn is_in(self, case: &Case) -> bool {
        if case.kind() != self.kind || !is_simulated(case) {
            return false;
        }
        match case {
            Case::Ladder(ladder) => (ladder::features::FEATURES[self.index].is_in)(ladder),
            Case::Pipe(grid) => (pipe::features::FEATURES[self.index].is_in)(grid),
        }
    }
}

impl fmt::Debug for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Its [name](Feature::name).
impl Serialize for Feature {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
