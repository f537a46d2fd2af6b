//! What a diagnosis finds.

use ladderpipe_core::{Cap, Feature, Misstep, Mistake};
use ladderpipe_io::{Message, Picture, Verdict};
use serde::Serialize;

use crate::judging::counterexample::Counterexample;

/// Why a program fails, as far as its runs show.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// None if the evidence fits none. Of several, the first accounts for the first failure.
    pub mistakes: Vec<NamedMistake>,
    /// The line of its source that is at fault.
    pub line: Option<SourceLine>,
    /// What its failing cases have and most of its passing ones lack.
    pub shared: Option<SharedFeatures>,
    /// What it must have done on the counterexample.
    #[serde(skip)]
    pub misstep: Option<Misstep>,
    /// What was seen, for a person to weigh.
    #[serde(skip)]
    pub(in crate::judging) evidence: Option<Message>,
    /// Whether the case has nothing to do with it, so that a picture would mislead.
    #[serde(skip)]
    pub(crate) is_plain: bool,
}

/// A mistake, as tables and messages know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NamedMistake {
    /// A name such as `touching-rungs`, as in the `mistake` column.
    pub name: &'static str,
    /// A word for how it is made, such as `left`.
    pub variant: &'static str,
}

/// A line of a solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SourceLine {
    /// Counted from 1.
    pub number: usize,
    /// What it says.
    pub text: String,
    /// What a runtime or a sanitizer has said of it, or nothing.
    pub fault: String,
}

/// What every failing case has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SharedFeatures {
    /// The one that says most comes first.
    pub features: Vec<Feature>,
    /// The number of failing cases.
    pub failing: usize,
    /// The number of passing cases.
    pub passing: usize,
    /// The number of those that have all of the features too.
    pub passing_alike: usize,
}

impl Diagnosis {
    /// The counterexample drawn, if it is a puzzle and the failure has to do with it.
    pub(crate) fn picture_of(&self, shown: &Counterexample) -> Option<Picture> {
        let is_about_the_case = !self.is_plain
            && matches!(shown.result.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        let case = shown.test.case().filter(|_| is_about_the_case)?;
        Some(match &self.misstep {
            Some(misstep) => Picture::of_misstep(case, misstep),
            None => Picture::new(case, Cap::STATEMENT, None),
        })
    }

    pub(super) fn of(name: &'static str, variant: &'static str) -> Self {
        Self { mistakes: vec![NamedMistake { name, variant }], ..Self::default() }
    }

    pub(super) fn of_plain(name: &'static str, variant: &'static str) -> Self {
        Self { is_plain: true, ..Self::of(name, variant) }
    }

    pub(super) fn because(mut self, evidence: Message) -> Self {
        self.evidence = Some(evidence);
        self
    }
}

impl From<Mistake> for NamedMistake {
    fn from(mistake: Mistake) -> Self {
        Self { name: mistake.name(), variant: mistake.variant() }
    }
}
