//! Running the user's own wrong solutions.

use ladderpipe_core::Problem;

use super::problem_audit::{ProblemAudit, TriedSolution};
use crate::error::Error;
use crate::judging::{Judge, Judged};
use crate::problem::{Cases, ListedCase, Puzzle};
use crate::solutions::Submission;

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
            if let Some(why) = judged.trouble.as_ref().or(judged.compiler_message.as_ref()) {
                let why = why.lines().find(|line| line.contains("error")).unwrap_or(why).into();
                return Err(Error::SolutionNotRun { name: judged.name.clone(), why });
            }
        }
        Ok(judgement.solutions)
    }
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
