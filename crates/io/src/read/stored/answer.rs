//! What a source says that an answer is.

use ladderpipe_core::Answer;

use crate::fault::Fault;

/// What a source says that the answer to a case is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Stored {
    /// It does not say.
    #[default]
    Missing,
    /// A whole number.
    Exact(Answer),
    /// A number with all the looks of having been rounded, and the fault to report if it was.
    Round(Answer, Fault),
    /// A program's output that is not a number, which makes it a wrong one.
    Garbled(Fault),
    /// Something that cannot be read as an answer.
    Unusable(Fault),
}

impl Stored {
    /// The number, if there is one.
    #[inline]
    pub fn answer(&self) -> Option<&Answer> {
        match self {
            Self::Exact(answer) | Self::Round(answer, _) => Some(answer),
            _ => None,
        }
    }

    /// Lets `place` complete the fault, if there is one, with its file or its line.
    #[inline]
    pub(crate) fn placed(self, place: impl FnOnce(Fault) -> Fault) -> Self {
        match self {
            Self::Missing | Self::Exact(_) => self,
            Self::Round(answer, fault) => Self::Round(answer, place(fault)),
            Self::Garbled(fault) => Self::Garbled(place(fault)),
            Self::Unusable(fault) => Self::Unusable(place(fault)),
        }
    }
}
