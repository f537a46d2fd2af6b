//! Giving each solution the cases of its own problem.

use std::sync::Arc;

use ladderpipe_core::{Kind, Problem};
use ladderpipe_io::Fault;

use super::built_in::Puzzle;
use super::loader::{CaseLoader, LoadedCase, LoadedCases};
use super::{AnyProblem, Cases, ListedCase, Test};
use crate::error::Error;
use crate::tally::FAULTS_KEPT;

/// The cases for each of the problems that some solutions are for.
#[derive(Clone, Debug, Default)]
pub struct CaseSets {
    /// By the problem's name, in the order in which reports list the problems.
    by_problem: Vec<(String, Cases)>,
    /// The cases of any other solution.
    others: Cases,
    /// The first ten faults that loading has found.
    pub first_faults: Vec<Fault>,
    /// What else the user should know about the cases.
    pub warnings: Vec<String>,
}

/// The same cases for every solution.
impl From<Cases> for CaseSets {
    fn from(cases: Cases) -> Self {
        Self { others: cases, ..Self::default() }
    }
}

impl CaseSets {
    /// The built-in suite of each problem.
    pub fn suites(problems: &[Problem]) -> Self {
        let mut sets = Self::default();
        for &problem in problems {
            sets.add(&problem, Cases::suite(problem));
        }
        sets
    }

    /// The user's own cases. If the solutions are for several problems, each gets the cases that
    /// it allows, or its suite if there are none. It fails only if it is cancelled.
    pub fn load(mut loader: CaseLoader) -> Result<Self, Error> {
        let LoadedCases { cases, warnings } = loader.load()?;
        let problems = &loader.of_solutions;
        let faults = cases.iter().filter_map(|case| case.fault.clone());
        let mut sets = Self {
            by_problem: Vec::new(),
            others: all_of(&cases, problems),
            first_faults: faults.take(FAULTS_KEPT).collect(),
            warnings,
        };
        if problems.len() < 2 || cases.is_empty() {
            return Ok(sets);
        }
        for &problem in problems {
            let mut share = share_of(&cases, problem, problems);
            if share.problem().is_none() {
                let warning = format!("none of the cases is for {problem}, so its suite is used");
                sets.warnings.push(warning);
                share = Cases::suite(problem);
            }
            sets.add(&problem, share);
        }
        Ok(sets)
    }

    /// Gives these cases to the solutions that are for this problem.
    pub fn add(&mut self, problem: &dyn AnyProblem, cases: Cases) {
        self.by_problem.push((problem.name(), cases));
    }

    /// The cases of a solution to the problem of this name, or to no known problem.
    pub fn of(&self, problem: Option<&str>) -> &Cases {
        let own = self.by_problem.iter().find(|(name, _)| Some(name.as_str()) == problem);
        own.map_or(&self.others, |(_, cases)| cases)
    }

    /// The problems of the sets, each once.
    pub(crate) fn problems(&self) -> Vec<Arc<dyn AnyProblem>> {
        let sets = self.by_problem.iter().map(|(_, cases)| cases).chain([&self.others]);
        let mut problems: Vec<Arc<dyn AnyProblem>> = Vec::new();
        for problem in sets.filter_map(Cases::problem) {
            if problems.iter().all(|other| other.name() != problem.name()) {
                problems.push(Arc::clone(problem));
            }
        }
        problems
    }
}

/// Every case. Mixed cases do not say which problem it is, so if the solutions are for only one,
/// the cases of another kind are `INVALID`.
fn all_of(cases: &[LoadedCase], problems: &[Problem]) -> Cases {
    let has_cases = |problem: Problem| cases.iter().any(|case| case.kind == Some(problem.kind()));
    let only = match *problems {
        [only] if has_cases(only) => Some(only),
        _ => None,
    };
    let puzzle_of = |case: &LoadedCase| {
        let puzzle = case.sound_puzzle()?;
        if let Some(only) = only {
            only.check_kind(&puzzle.case).map_err(|error| error.to_string())?;
        }
        Ok(puzzle.clone())
    };
    cases.iter().map(|case| listed(case, puzzle_of(case))).collect()
}

/// The cases of the problem's kind. If another of the `problems` has that kind too, only those
/// that are within its bounds.
fn share_of(cases: &[LoadedCase], problem: Problem, problems: &[Problem]) -> Cases {
    let shares_its_kind = problems.iter().any(|&it| it != problem && it.kind() == problem.kind());
    let mut share = Vec::new();
    for case in cases.iter().filter(|it| it.kind.is_none_or(|kind| kind == problem.kind())) {
        let puzzle = case.sound_puzzle().map(|puzzle| Puzzle { problem, ..puzzle.clone() });
        let is_past_bounds = |puzzle: &Puzzle| problem.check(&puzzle.case).is_err();
        if !(shares_its_kind && puzzle.as_ref().is_ok_and(is_past_bounds)) {
            share.push(listed(case, puzzle));
        }
    }
    share.into_iter().collect()
}

/// A case's group is the folder in its id.
fn listed(case: &LoadedCase, puzzle: Result<Puzzle, String>) -> ListedCase {
    let group = case.id.rsplit_once('/').map(|(folder, _)| folder.to_owned());
    ListedCase {
        id: case.id.clone(),
        label: case.kind.map_or("", Kind::name).into(),
        test: puzzle.map(|puzzle| Test { group, ..puzzle.into() }),
    }
}
