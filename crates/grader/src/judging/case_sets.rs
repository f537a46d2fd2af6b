//! The cases for each of the problems that some solutions are for.

use std::collections::HashMap;

use ladderpipe_core::Problem;

use super::cases::Cases;

/// The cases for each problem, so that every solution is judged on its own.
#[derive(Clone, Debug, Default)]
pub struct CaseSets {
    by_problem: HashMap<Problem, Cases>,
    /// The cases of any other solution.
    others: Cases,
    warnings: Vec<String>,
}

impl CaseSets {
    /// The built-in suite of each problem.
    pub fn suites(problems: &[Problem]) -> Self {
        let by_problem = problems.iter().map(|&problem| (problem, Cases::suite(problem)));
        Self { by_problem: by_problem.collect(), ..Self::default() }
    }

    /// The user's own cases. If there are several `problems`, each gets those that it allows, or
    /// its suite if there are none.
    pub fn own(cases: Cases, problems: &[Problem]) -> Self {
        let mut sets = Self::default();
        if problems.len() > 1 && !cases.list.is_empty() {
            for &problem in problems {
                sets.add_share_of(&cases, problem, problems);
            }
        }
        Self { others: cases, ..sets }
    }

    /// What the user should know: the problems that have got their suites for want of cases.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(super) fn of(&self, problem: Option<Problem>) -> &Cases {
        problem.and_then(|problem| self.by_problem.get(&problem)).unwrap_or(&self.others)
    }

    fn add_share_of(&mut self, cases: &Cases, problem: Problem, problems: &[Problem]) {
        let has_a_twin = problems.iter().any(|&it| it != problem && it.kind() == problem.kind());
        let mut share = Vec::new();
        for case in cases.iter().filter(|it| it.kind.is_none_or(|kind| kind == problem.kind())) {
            let mut case = case.clone();
            if let Ok(runnable) = &mut case.runnable {
                if has_a_twin && problem.check(&runnable.case).is_err() {
                    continue;
                }
                runnable.problem = problem;
            }
            share.push(case);
        }
        let mut share = Cases::of(share.into_iter());
        if share.problem().is_none() {
            self.warnings.push(format!("none of the cases is for {problem}, so its suite is used"));
            share = Cases::suite(problem);
        }
        self.by_problem.insert(problem, share);
    }
}
