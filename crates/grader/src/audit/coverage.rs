//! Which of the known mistakes and of the user's wrong solutions the cases of one problem catch.

use ladderpipe_core::{Coverage, Feature, Mistake, Problem};
use ladderpipe_io::Message;
use rayon::prelude::*;
use serde::Serialize;

use super::findings::{AuditFinding, FindingKind};
use crate::control::RunningStage;
use crate::error::Error;
use crate::judge::{Judge, Judged};
use crate::problem::{Cases, ListedCase, LoadedCase, Puzzle};
use crate::solutions::Submission;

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
    pub fn headline(&self) -> Message {
        let mut line = Message::new("audit-catches");
        if !self.solutions.is_empty() {
            let failed = self.solutions.iter().filter(|it| it.caught_by.is_some()).count();
            line = Message::new("audit-catches-solutions")
                .counting("failed", failed)
                .counting("solutions", self.solutions.len());
        }
        line.counting("cases", self.cases)
            .counting("caught", self.caught)
            .counting("known", self.known)
            .with("problem", self.problem)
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
            let (fault, detail) = (Message::new("flaw-passes"), Message::new("audit-solution"));
            findings.push(FindingKind::Uncaught.of(&solution.name, fault, detail));
        }
        findings.extend(self.holes().features().map(uncovered));
        findings
    }

    fn uncaught(&self, mistake: &KnownMistake) -> AuditFinding {
        let detail = if mistake.is_ever_caught_by(self.covered) {
            Message::new("audit-partly-caught")
        } else {
            Message::new("audit-uncaught")
        };
        FindingKind::Uncaught.of(mistake.name(), mistake.about(), detail)
    }
}

fn uncovered(feature: Feature) -> AuditFinding {
    let fact = Message::new(format!("feature-{}", feature.name()));
    FindingKind::Uncovered.of(feature.name(), fact, Message::new("audit-uncovered"))
}

/// A mistake as an audit counts them: one for each that a person would describe in other words.
/// It stands for the entries of the catalogue that share a name and a variant, at least one.
pub(super) struct KnownMistake {
    ways: Vec<Mistake>,
}

impl KnownMistake {
    /// Those that can show within the problem's bounds.
    pub(super) fn all(problem: Problem) -> Vec<Self> {
        let required: Vec<Mistake> = Coverage::required(problem).mistakes().collect();
        let alike = required.chunk_by(|a, b| (a.name(), a.variant()) == (b.name(), b.variant()));
        alike.map(|ways| Self { ways: ways.into() }).collect()
    }

    pub(super) fn name(&self) -> &'static str {
        self.ways[0].name()
    }

    /// What such a program does, as in "it stops at two rungs".
    pub(super) fn about(&self) -> Message {
        Message::new(format!("{}--{}", self.name(), self.ways[0].variant()))
    }

    /// Whether it is caught in whichever way it is made.
    pub(super) fn is_caught_by(&self, coverage: Coverage) -> bool {
        self.ways.iter().all(|&way| coverage.has_mistake(way))
    }

    /// Whether it is caught in at least one of them.
    pub(super) fn is_ever_caught_by(&self, coverage: Coverage) -> bool {
        self.ways.iter().any(|&way| coverage.has_mistake(way))
    }
}

pub(super) struct WrongSolutions<'a> {
    judge: Judge,
    all: &'a [Submission],
}

impl<'a> WrongSolutions<'a> {
    /// It fails unless each solution is for one of the `problems`.
    pub(super) fn new(
        judge: &Judge,
        all: &'a [Submission],
        problems: &[Problem],
    ) -> Result<Self, Error> {
        if let Some(stray) = all.iter().find(|it| problem_of(it, problems).is_none()) {
            return Err(Error::SolutionWithoutCases(stray.name().into()));
        }
        Ok(Self { judge: judge.clone().max_failures(1).shrink(false).diagnose(false), all })
    }

    /// Notes in each audit which of its cases catches each of its solutions.
    pub(super) fn try_on(&self, audits: &mut [ProblemAudit]) -> Result<(), Error> {
        let problems: Vec<Problem> = audits.iter().map(|audit| audit.problem).collect();
        for audit in audits {
            let is_its_own = |it: &&Submission| problem_of(it, &problems) == Some(audit.problem);
            let solutions: Vec<Submission> = self.all.iter().filter(is_its_own).cloned().collect();
            let tried = |judged: Judged| TriedSolution {
                caught_by: judged.cases.iter().position(|row| row.result.is_failure()),
                name: judged.name,
            };
            audit.solutions = if audit.counted.is_empty() {
                let untried =
                    |it: &Submission| TriedSolution { name: it.name().into(), caught_by: None };
                solutions.iter().map(untried).collect()
            } else {
                self.judge_on(&solutions, cases_of(audit))?.into_iter().map(tried).collect()
            };
        }
        Ok(())
    }

    /// For each solution that the audit's cases let through, the first case of the suite that it fails.
    pub(super) fn cases_that_catch(&self, audit: &ProblemAudit) -> Result<Vec<Puzzle>, Error> {
        let is_uncaught = |solution: &&Submission| {
            audit.solutions.iter().any(|it| it.name == solution.name() && it.caught_by.is_none())
        };
        let uncaught: Vec<Submission> = self.all.iter().filter(is_uncaught).cloned().collect();
        if uncaught.is_empty() {
            return Ok(Vec::new());
        }
        let judged = self.judge_on(&uncaught, Cases::suite(audit.problem))?;
        let failed = judged.iter().filter_map(Judged::first_failure);
        Ok(failed
            .filter_map(|row| row.case.test.as_ref().ok()?.puzzle.as_deref().cloned())
            .collect())
    }

    /// A program that does not build fails every case, which says nothing of the cases.
    fn judge_on(&self, solutions: &[Submission], cases: Cases) -> Result<Vec<Judged>, Error> {
        let judgement = self.judge.run_each(solutions, &cases.into())?;
        for judged in &judgement.solutions {
            let not_built = judged.compiler_message.as_ref().map(|it| first_error(&it.to_string()));
            if let Some(why) = judged.trouble.clone().or(not_built) {
                return Err(Error::SolutionNotRun { name: judged.name.clone(), why });
            }
        }
        Ok(judgement.solutions)
    }
}

fn first_error(of_compiler: &str) -> Message {
    let line = of_compiler.lines().find(|line| line.contains("error"));
    Message::verbatim(line.unwrap_or(of_compiler))
}

/// The problem that its path names or, if it names none, the only one that is audited.
fn problem_of(solution: &Submission, problems: &[Problem]) -> Option<Problem> {
    match (solution.problem(), problems) {
        (Some(named), _) if problems.contains(&named) => Some(named),
        (Some(named), &[only]) if named.kind() == only.kind() => Some(only),
        (None, &[only]) => Some(only),
        _ => None,
    }
}

fn cases_of(audit: &ProblemAudit) -> Cases {
    audit
        .counted
        .iter()
        .map(|it| ListedCase::new(it.id.clone(), it.puzzle.clone().into()))
        .collect()
}
