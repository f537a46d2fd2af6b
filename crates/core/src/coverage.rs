//! What some cases do for a judge: the mistakes that they catch, and the features that they have.

use std::fmt;
use std::ops::{BitOr, BitOrAssign};

use serde::{Serialize, Serializer};

use crate::mistake::is_simulated;
use crate::{Case, Kind, Mistake, Problem, WrongSolver, ladder, pipe, solver};

/// A set of known mistakes and of features, for one problem.
///
/// ```
/// use ladderpipe_core::{Coverage, Problem};
///
/// let covered = Coverage::of(&"2 1 1  1 1".parse()?, Problem::Ladder);
/// assert!(covered.mistakes().any(|caught| caught.name() == "outside-the-rows"));
/// let holes = Coverage::required(Problem::Ladder).without(covered);
/// assert!(holes.features().any(|missing| missing.name() == "most-lines"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Coverage {
    problem: Problem,
    /// A bit for each place in the catalogue.
    mistakes: u128,
    /// A bit for each place in the list of features.
    features: u128,
}

impl Coverage {
    /// What no case at all covers.
    pub fn none(problem: Problem) -> Self {
        Self { problem, mistakes: 0, features: 0 }
    }

    /// What a good set of tests covers: each mistake that can show within the statement's bounds,
    /// those bounds, each answer of a ladder, and a case that is slow for a plain search.
    pub fn required(problem: Problem) -> Self {
        let names = problem.statement().required_features;
        let mistakes = Mistake::all(problem.kind())
            .filter(|mistake| mistake.can_show_in(problem) && !mistake.is_only_for_naming());
        let features = Feature::all(problem.kind()).filter(|it| names.contains(&it.name()));
        Self::new(problem, mistakes, features)
    }

    /// The part of that which one case covers. A case past the statement's bounds covers nothing.
    ///
    /// It runs every simulation, which takes about a millisecond on a case of full size.
    pub fn of(case: &Case, problem: Problem) -> Self {
        if problem.check(case).is_err() {
            return Self::none(problem);
        }
        let truth = Some(solver::answer(case));
        let required = Self::required(problem);
        let is_caught = |mistake: &Mistake| WrongSolver::new(&[*mistake]).answer(case) != truth;
        let features = required.features().filter(|feature| feature.is_in(case));
        Self::new(problem, required.mistakes().filter(is_caught), features)
    }

    /// Its mistakes, in the order of the catalogue.
    pub fn mistakes(self) -> impl Iterator<Item = Mistake> {
        Mistake::all(self.problem.kind()).filter(move |&mistake| self.has_mistake(mistake))
    }

    /// Its features, the plainest first.
    pub fn features(self) -> impl Iterator<Item = Feature> {
        Feature::all(self.problem.kind()).filter(move |it| self.features >> it.index & 1 == 1)
    }

    /// Whether the mistake is among its own.
    pub fn has_mistake(self, mistake: Mistake) -> bool {
        mistake.kind == self.problem.kind() && self.mistakes >> mistake.index & 1 == 1
    }

    /// What it has and `other` lacks.
    #[must_use]
    pub fn without(self, other: Self) -> Self {
        let mistakes = self.mistakes & !other.mistakes;
        Self { mistakes, features: self.features & !other.features, ..self }
    }

    /// The number of its mistakes and features together.
    pub fn len(self) -> usize {
        (self.mistakes.count_ones() + self.features.count_ones()) as usize
    }

    /// Whether it has neither a mistake nor a feature.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    fn new(
        problem: Problem,
        mistakes: impl Iterator<Item = Mistake>,
        features: impl Iterator<Item = Feature>,
    ) -> Self {
        let mistakes = mistakes.fold(0, |bits, mistake| bits | 1 << mistake.index);
        let features = features.fold(0, |bits, feature| bits | 1 << feature.index);
        Self { problem, mistakes, features }
    }
}

/// What either has. Both must be of the same problem.
impl BitOr for Coverage {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        let mistakes = self.mistakes | other.mistakes;
        Self { mistakes, features: self.features | other.features, ..self }
    }
}

impl BitOrAssign for Coverage {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// Something that a case has or lacks, such as N = 10, or a fix that must use the last row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Feature {
    kind: Kind,
    /// Its place in that kind's list.
    pub(crate) index: usize,
}

impl Feature {
    /// Those of a kind of case, the plainest first.
    pub fn all(kind: Kind) -> impl Iterator<Item = Self> {
        let count = match kind {
            Kind::Ladder => ladder::mistakes::FEATURES.len(),
            Kind::Pipe => pipe::mistakes::FEATURES.len(),
        };
        (0..count).map(move |index| Self { kind, index })
    }

    /// A name such as `most-lines`. A case is `heavy` if it keeps a plain search busy.
    pub fn name(self) -> &'static str {
        match self.kind {
            Kind::Ladder => ladder::mistakes::FEATURES[self.index].name,
            Kind::Pipe => pipe::mistakes::FEATURES[self.index].name,
        }
    }

    /// Whether the case has it. One of another kind, or past every statement's bounds, has none.
    pub fn is_in(self, case: &Case) -> bool {
        if case.kind() != self.kind || !is_simulated(case) {
            return false;
        }
        match case {
            Case::Ladder(ladder) => (ladder::mistakes::FEATURES[self.index].is_in)(ladder),
            Case::Pipe(grid) => (pipe::mistakes::FEATURES[self.index].is_in)(grid),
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

/// How a puzzle declares a [`Feature`].
pub(crate) struct FeatureEntry<Input> {
    pub(crate) name: &'static str,
    is_in: fn(&Input) -> bool,
}

pub(crate) const fn feature<Input>(
    name: &'static str,
    is_in: fn(&Input) -> bool,
) -> FeatureEntry<Input> {
    FeatureEntry { name, is_in }
}
