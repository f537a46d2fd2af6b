//! What the cases of one problem catch, and what they let through.

use ladderpipe_core::{Coverage, Feature, Problem};
use ladderpipe_io::{Lang, Message, counted};
use rayon::prelude::*;
use serde::Serialize;

use super::finding::{AuditFinding, FindingKind};
use super::known_mistakes::KnownMistake;
use crate::control::RunningStage;
use crate::problem::{LoadedCase, Puzzle};

/// What the cases of one problem catch.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ProblemAudit {
    /// The problem.
    pub problem: Problem,
    /// The number of its cases that are legal and within its bounds. No other counts.
    pub cases: usize,
    /// The number of known mistakes that they catch.
    pub caught: usize,
    /// The number of those that can show within the problem's bounds.
    pub known: usize,
    #[serde(skip)]
    pub(super) counted: Vec<CountedCase>,
    #[serde(skip)]
    pub(super) covered: Coverage,
    #[serde(skip)]
    pub(super) solutions: Vec<TriedSolution>,
}

#[derive(Clone, Debug)]
pub(super) struct CountedCase {
    pub(super) id: String,
    pub(super) puzzle: Puzzle,
    pub(super) covers: Coverage,
}

/// One of the user's wrong solutions.
#[derive(Clone, Debug)]
pub(super) struct TriedSolution {
    pub(super) name: String,
    /// The place of the first case that it fails.
    pub(super) caught_by: Option<usize>,
}

impl ProblemAudit {
    /// It passes over the cases of other problems.
    pub(super) fn of(problem: Problem, cases: &[LoadedCase], stage: &RunningStage<'_>) -> Self {
        let count = |loaded: &LoadedCase| {
            let puzzle = &loaded.legal.as_ref().ok()?.puzzle;
            if puzzle.problem != problem {
                return None;
            }
            stage.advance(1, 1);
            problem.check(&puzzle.case).ok()?;
            let covers = Coverage::of(&puzzle.case, problem);
            Some(CountedCase { id: loaded.id.clone(), puzzle: puzzle.clone(), covers })
        };
        let counted: Vec<CountedCase> = cases.par_iter().filter_map(count).collect();
        let covered = counted.iter().fold(Coverage::none(problem), |all, case| all | case.covers);
        let known = KnownMistake::all(problem);
        Self {
            problem,
            cases: counted.len(),
            caught: known.iter().filter(|mistake| mistake.is_caught_by(covered)).count(),
            known: known.len(),
            counted,
            covered,
            solutions: Vec::new(),
        }
    }

    /// `18 cases catch 9 of 29 known mistakes of 15684`.
    pub fn headline(&self) -> String {
        let Self { problem, cases, caught, known, .. } = self;
        let verb = if *cases == 1 { "catches" } else { "catch" };
        let cases = counted(*cases, "case");
        let mut line = format!("{cases} {verb} {caught} of {known} known mistakes of {problem}");
        if !self.solutions.is_empty() {
            let caught = self.solutions.iter().filter(|it| it.caught_by.is_some()).count();
            let solutions = counted(self.solutions.len(), "wrong solution");
            line += &format!(", and {caught} of your {solutions}");
        }
        line
    }

    pub(super) fn holes(&self) -> Coverage {
        Coverage::required(self.problem).without(self.covered)
    }

    /// Its `uncaught` and `uncovered` findings.
    pub(super) fn findings(&self) -> Vec<AuditFinding> {
        let known = KnownMistake::all(self.problem);
        let uncaught = known.iter().filter(|mistake| !mistake.is_caught_by(self.covered));
        let mut findings: Vec<_> = uncaught.map(|mistake| self.uncaught(mistake)).collect();
        for solution in self.solutions.iter().filter(|solution| solution.caught_by.is_none()) {
            let detail = "it passes every case; --fill adds one that it fails, if the built-in \
                          suite has one";
            findings.push(FindingKind::Uncaught.of(&solution.name, detail.into()));
        }
        findings.extend(self.holes().features().map(uncovered));
        findings
    }

    fn uncaught(&self, mistake: &KnownMistake) -> AuditFinding {
        let passes = if mistake.is_ever_caught_by(self.covered) {
            "such a program can pass"
        } else {
            "such a program passes"
        };
        let detail = format!("{passes}: {}; --fill adds a case that fails it", mistake.about());
        FindingKind::Uncaught.of(mistake.name(), detail)
    }
}

fn uncovered(feature: Feature) -> AuditFinding {
    let fact = Message::new(format!("feature-{}", feature.name())).text(Lang::English);
    let detail = format!("there is no case in which {fact}; --fill adds one");
    FindingKind::Uncovered.of(feature.name(), detail)
}
