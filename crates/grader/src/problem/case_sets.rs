//! Giving each solution the cases of its own problem.

use std::sync::Arc;

use ladderpipe_core::{Kind, Problem};
use ladderpipe_io::{Fault, Message, Verdict};

use super::built_in::Puzzle;
use super::loader::{CaseLoader, LoadedCase, LoadedCases};
use super::{AnyProblem, Cases, ListedCase, Test, ungroup_if_alike};
use crate::error::{Error, some_of};
use crate::tally::FAULTS_KEPT;

/// The cases for each of the problems that some solutions are for.
#[derive(Clone, Debug, Default)]
pub struct CaseSets {
    /// By the problem's name, in the order in which reports list the problems.
    by_problem: Vec<(String, Cases)>,
    /// The cases of any other solution. If there are none, its problem is found by trying it.
    others: Cases,
    /// The first ten faults that loading has found.
    pub first_faults: Vec<Fault>,
    /// What else the user should know about the cases.
    pub warnings: Vec<Message>,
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
    /// it allows, or its suite if there are none.
    ///
    /// It fails if it is cancelled, or if the sources hold no ladder and no grid.
    pub fn load(mut loader: CaseLoader) -> Result<Self, Error> {
        let loaded = loader.load()?;
        Self::share_out(loaded, &loader.of_solutions, None)
    }

    /// The same for a class, whose fresh cases have this seed. No case past its statement's bounds
    /// counts, and no solution is run on the cases of two problems.
    pub(crate) fn load_for_class(
        mut loader: CaseLoader,
        has_unnamed_solution: bool,
        seed: u64,
    ) -> Result<Self, Error> {
        let loaded = loader.load()?;
        let mut problems = loader.of_solutions;
        if has_unnamed_solution {
            for legal in loaded.cases.iter().filter_map(|case| case.legal.as_ref().ok()) {
                if problems.iter().all(|known| known.kind() != legal.puzzle.problem.kind()) {
                    problems.push(legal.puzzle.problem);
                }
            }
        }
        Self::share_out(loaded, &problems, Some(seed))
    }

    fn share_out(
        LoadedCases { cases, warnings }: LoadedCases,
        problems: &[Problem],
        class_seed: Option<u64>,
    ) -> Result<Self, Error> {
        check_for_puzzles(&cases)?;
        let faults = cases.iter().filter_map(|case| case.fault.clone());
        let first_faults = faults.take(FAULTS_KEPT).collect();
        let mut sets = Self { first_faults, warnings, ..Self::default() };
        sets.warn_of_stored_answers(&cases);
        let is_class = class_seed.is_some();
        if problems.len() < 2 || !is_class {
            sets.others = sets.counted(all_of(&cases, problems), is_class)?;
        }
        if problems.len() < 2 {
            return Ok(sets);
        }
        for &problem in problems {
            let share = share_of(&cases, problem, problems);
            let share = if share.iter().any(|case| case.test.is_ok()) {
                sets.counted(share, is_class)?
            } else {
                sets.warnings
                    .push(Message::new("loaded-none-for-problem").with("problem", problem));
                match class_seed {
                    Some(seed) => Cases::suite_and_fresh(problem, seed),
                    None => Cases::suite(problem),
                }
            };
            sets.add(&problem, share);
        }
        Ok(sets)
    }

    fn warn_of_stored_answers(&mut self, cases: &[LoadedCase]) {
        for case in cases {
            if let Ok(legal) = &case.legal
                && let (verdict, why) = legal.stored_verdict()
                && !matches!(verdict, Verdict::Accepted | Verdict::Missing)
            {
                let warning = Message::new("loaded-true-answer-is-used").with("id", &case.id);
                self.warnings.push(warning.saying("why", why));
            }
        }
    }

    /// All of the cases or, for a class, those within their statement's bounds.
    fn counted(&mut self, mut cases: Vec<ListedCase>, is_class: bool) -> Result<Cases, Error> {
        let bound_of = |case: &ListedCase| case.test.as_ref().ok()?.passed_bound();
        if is_class && let Some(bound) = cases.iter().find_map(bound_of) {
            let past = cases.extract_if(.., |case| bound_of(case).is_some());
            let ids: Vec<String> = past.map(|case| case.id).collect();
            let first_ids = some_of(&ids[..ids.len().min(FAULTS_KEPT)], ids.len());
            let what = Message::new("loaded-past-bounds")
                .counting("count", ids.len())
                .saying("bound", bound.message())
                .with("ids", first_ids);
            if cases.iter().all(|case| case.test.is_err()) {
                return Err(Error::Refused(Message::new("loaded-none-left").saying("why", what)));
            }
            self.warnings.push(what);
        }
        ungroup_if_alike(&mut cases);
        Ok(cases.into_iter().collect())
    }

    /// Gives these cases to the solutions that are for this problem.
    pub fn add(&mut self, problem: &dyn AnyProblem, cases: Cases) {
        self.by_problem.push((problem.name(), cases));
    }

    /// Leaves only the cases with this id. It fails if there is none.
    pub fn keep_only(&mut self, id: &str) -> Result<(), Error> {
        let sets = self.by_problem.iter_mut().map(|(_, cases)| cases).chain([&mut self.others]);
        let mut ids = Vec::new();
        self.first_faults.clear();
        for cases in sets.filter(|cases| cases.trouble.is_none()) {
            ids.extend(cases.list.iter().map(|case| case.id.clone()));
            cases.list.retain(|case| case.id == id);
        }
        if ids.is_empty() || ids.iter().any(|known| known == id) {
            return Ok(());
        }
        let count = ids.len();
        ids.truncate(FAULTS_KEPT);
        Err(Error::UnknownId { id: id.into(), count, first_ids: ids })
    }

    /// The cases of a solution to the problem of this name, or to no known problem.
    pub fn of(&self, problem: Option<&str>) -> &Cases {
        let own = self.by_problem.iter().find(|(name, _)| Some(name.as_str()) == problem);
        own.map_or(&self.others, |(_, cases)| cases)
    }

    /// The sets to try a solution on, if it is for no known problem and has no cases for that.
    pub(crate) fn candidates(&self, problem: Option<&str>) -> Vec<&Cases> {
        if problem.is_some() || !self.others.list.is_empty() {
            return Vec::new();
        }
        self.by_problem.iter().map(|(_, cases)| cases).collect()
    }

    /// Makes the cases that any solution would get those of this problem alone.
    pub(crate) fn reserve_others_for(&mut self, problem: &dyn AnyProblem) {
        let others = std::mem::take(&mut self.others);
        if self.by_problem.iter().all(|(name, _)| *name != problem.name()) {
            self.add(problem, others);
        }
    }

    /// Reports will list the problems in the order of these names.
    pub(crate) fn put_in_order(&mut self, names: &[String]) {
        self.by_problem.sort_by_key(|(own, _)| names.iter().position(|name| name == own));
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

/// The cases of another problem would each be called a faulty ladder.
fn check_for_puzzles(cases: &[LoadedCase]) -> Result<(), Error> {
    let is_a_puzzle = |case: &LoadedCase| case.legal.is_ok() || case.fault.is_none();
    if cases.iter().any(is_a_puzzle) {
        return Ok(());
    }
    let first_fault = cases.first().and_then(|case| case.legal.as_ref().err());
    Err(Error::NoPuzzle(first_fault.cloned()))
}

/// Every case. Mixed cases do not say which problem it is, so if the solutions are for only one,
/// the cases of another kind are `INVALID`.
fn all_of(cases: &[LoadedCase], problems: &[Problem]) -> Vec<ListedCase> {
    let has_cases = |problem: Problem| cases.iter().any(|case| case.kind == Some(problem.kind()));
    let only = match *problems {
        [only] if has_cases(only) => Some(only),
        _ => None,
    };
    let puzzle_of = |case: &LoadedCase| {
        let puzzle = &case.legal.as_ref().map_err(Message::clone)?.puzzle;
        if let Some(only) = only {
            only.check_kind(&puzzle.case).map_err(|error| error.message())?;
        }
        Ok(puzzle.clone())
    };
    cases.iter().map(|case| listed(case, puzzle_of(case))).collect()
}

/// The cases of the problem's kind. If another of the `problems` has that kind too, only those
/// that are within its bounds.
fn share_of(cases: &[LoadedCase], problem: Problem, problems: &[Problem]) -> Vec<ListedCase> {
    let shares_its_kind = problems.iter().any(|&it| it != problem && it.kind() == problem.kind());
    let mut share = Vec::new();
    for case in cases.iter().filter(|it| it.kind.is_none_or(|kind| kind == problem.kind())) {
        let legal = case.legal.as_ref().map_err(Message::clone);
        let puzzle = legal.map(|legal| Puzzle { problem, ..legal.puzzle.clone() });
        let is_past_bounds = |puzzle: &Puzzle| problem.check(&puzzle.case).is_err();
        if !(shares_its_kind && puzzle.as_ref().is_ok_and(is_past_bounds)) {
            share.push(listed(case, puzzle));
        }
    }
    share
}

fn listed(case: &LoadedCase, puzzle: Result<Puzzle, Message>) -> ListedCase {
    ListedCase {
        id: case.id.clone(),
        label: case.kind.map_or("", Kind::name).into(),
        test: puzzle.map(|puzzle| Test::from(puzzle).stored_as(&case.id)),
    }
}
