//! Loading a user's cases of the built-in problems, for `judge`, `audit` and `export` alike.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use ladderpipe_core::{Case, Kind, Problem, Solver};
use ladderpipe_io::{Fault, Message, ReadOptions, Reader, Stored, Verdict};
use rayon::prelude::*;

use super::built_in::Puzzle;
use super::named_problem::named_problem;
use crate::control::Control;
use crate::error::Error;

/// Only a case far past every statement's bounds can take our solver so long.
const USUAL_TIMEOUT: Duration = Duration::from_secs(60);
/// However short its text, a case takes about this much room.
const LEAST_CASE_BYTES: usize = 128;

/// Reads all the cases of some sources, and gives each its true answer and its problem.
///
/// A case is of the first of these problems that has its kind:
///
/// 1. the one in the options;
/// 2. the one in the `problem` column of its table;
/// 3. those of the solutions that are to be judged;
/// 4. the one that its id names;
/// 5. the one that the path of every source names;
/// 6. one with wider bounds, if some case that gets this far fits only those;
/// 7. the usual one.
#[must_use]
pub struct CaseLoader {
    reader: Reader,
    pub(super) of_solutions: Vec<Problem>,
    of_sources: Option<Problem>,
    timeout: Duration,
    control: Control,
}

/// All the cases, in order, and what the user should know about them.
pub(crate) struct LoadedCases {
    pub(crate) cases: Vec<LoadedCase>,
    pub(crate) warnings: Vec<Message>,
}

pub(crate) struct LoadedCase {
    pub(crate) id: String,
    /// What it is, or what a faulty one was taken to be.
    pub(super) kind: Option<Kind>,
    /// What is wrong with the text of the case, or with that of its stored answer.
    pub(super) fault: Option<Fault>,
    /// The case, or why there is none.
    pub(crate) legal: Result<LegalCase, Message>,
}

pub(crate) struct LegalCase {
    /// Its input has the rungs in the source's order.
    pub(crate) puzzle: Puzzle,
    pub(crate) stored: Stored,
}

impl CaseLoader {
    /// Lists the sources, and fails if one is not there or is no use as a whole.
    ///
    /// `of_solutions` are the problems of the solutions that are to be judged, if there are any. The
    /// problem in the `options` holds only if no solution is for another.
    pub fn open(
        sources: &[impl AsRef<Path>],
        mut options: ReadOptions,
        of_solutions: &[Problem],
    ) -> Result<Self, Error> {
        let sources: Vec<&Path> = sources.iter().map(AsRef::as_ref).collect();
        options.problem = options.problem.filter(|given| of_solutions.iter().all(|it| it == given));
        options.keep_inputs = true;
        Ok(Self {
            reader: Reader::open(&sources, options)?,
            of_solutions: of_solutions.into(),
            of_sources: problem_of_all(&sources),
            timeout: USUAL_TIMEOUT,
            control: Control::new(),
        })
    }

    /// Sets how long our solver may take over a case, in place of a minute.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Sets what stops it.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Its reader, which knows the files that no output may replace.
    pub fn reader(&self) -> &Reader {
        &self.reader
    }

    /// It fails only if it is cancelled. A faulty case is one of the cases.
    pub(crate) fn load(&mut self) -> Result<LoadedCases, Error> {
        let mut cases = read_cases(&mut self.reader, usize::MAX, &self.control)?;
        let mut warnings = self.reader.warnings();
        for read in &mut cases {
            read.problem = self.named_problem_of(read);
        }
        let widened = cases.par_iter().find_map_first(|read| Some((read.wider_problem()?, read)));
        if let Some((problem, read)) = widened {
            let warning = match problem.kind() {
                Kind::Ladder => Message::new("loaded-wider-ladders"),
                Kind::Pipe => Message::new("loaded-wider-grids"),
            };
            let usual = Problem::usual_for(problem.kind());
            warnings
                .push(warning.with("problem", problem).with("id", &read.id).with("usual", usual));
        }
        let wider = widened.map(|(problem, _)| problem);
        let solver = Solver::new().timeout(self.timeout);
        let solve = |read: ReadCase| self.control.check().map(|()| read.solved(solver, wider));
        let cases = cases.into_par_iter().map(solve).collect::<Result<_, _>>()?;
        Ok(LoadedCases { cases, warnings })
    }

    fn named_problem_of(&self, read: &ReadCase) -> Option<Problem> {
        let of_solutions = self.of_solutions.iter().copied();
        let of_paths = [problem_in_id(&read.id), self.of_sources].into_iter().flatten();
        let mut named = read.problem.into_iter().chain(of_solutions).chain(of_paths);
        named.find(|problem| Some(problem.kind()) == read.kind())
    }
}

impl LoadedCases {
    /// For the jobs that have nothing to say of no case.
    pub(crate) fn unless_empty(self) -> Result<Self, Error> {
        if self.cases.is_empty() { Err(Error::NoCase) } else { Ok(self) }
    }
}

impl LegalCase {
    /// The verdict that `grade` gives the stored answer and, unless that is right, why.
    pub(crate) fn stored_verdict(&self) -> (Verdict, Message) {
        let truth = &self.puzzle.answer;
        let (verdict, fault) = self.stored.grade(truth);
        let why = match (fault, self.stored.answer()) {
            (Some(fault), _) => fault.message(),
            (None, Some(stored)) => {
                Message::new("loaded-stored-answer").with("stored", stored).with("true", truth)
            }
            (None, None) => Message::new("loaded-no-answer").with("true", truth),
        };
        (verdict, why)
    }
}

impl LoadedCase {
    /// Its puzzle, or why it is unfit for a test. An answer may be missing, but not wrong.
    pub(crate) fn sound_puzzle(&self) -> Result<&Puzzle, Message> {
        let legal = self.legal.as_ref().map_err(Message::clone)?;
        match legal.stored_verdict() {
            (Verdict::Accepted | Verdict::Missing, _) => Ok(&legal.puzzle),
            (_, why) => Err(why),
        }
    }
}

/// A case as the reader gives it, which is not yet solved.
pub(crate) struct ReadCase {
    id: String,
    pub(crate) case: Result<Case, Fault>,
    /// The case in the statement's form, and empty for a faulty one.
    pub(crate) input: String,
    stored: Stored,
    problem: Option<Problem>,
}

/// The reader's first cases, until they take `most_bytes` of memory. It fails if it is cancelled.
pub(crate) fn read_cases(
    reader: &mut Reader,
    most_bytes: usize,
    control: &Control,
) -> Result<Vec<ReadCase>, Error> {
    let mut cases = Vec::new();
    let mut bytes = 0;
    reader.for_each(|entry| {
        let rewritten = || entry.case.map(Case::to_string).unwrap_or_default();
        let input = entry.input.map_or_else(rewritten, str::to_owned);
        bytes += input.len().max(LEAST_CASE_BYTES);
        cases.push(ReadCase {
            id: entry.id.to_owned(),
            case: entry.case.cloned().map_err(Fault::clone),
            input,
            stored: entry.stored.clone(),
            problem: entry.problem,
        });
        let goes_on = bytes < most_bytes && control.check().is_ok();
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    control.check()?;
    Ok(cases)
}

impl ReadCase {
    fn kind(&self) -> Option<Kind> {
        self.case.as_ref().map_or_else(Fault::case_kind, |case| Some(case.kind()))
    }

    /// If nothing names its problem and the usual one does not allow it, the tightest that does.
    fn wider_problem(&self) -> Option<Problem> {
        let case = self.case.as_ref().ok().filter(|_| self.problem.is_none())?;
        let tightest = Problem::ALL.iter().copied().find(|problem| problem.check(case).is_ok())?;
        (tightest != Problem::usual_for(case.kind())).then_some(tightest)
    }

    fn solved(self, solver: Solver, wider: Option<Problem>) -> LoadedCase {
        let kind = self.kind();
        let Self { id, case, input, stored, problem } = self;
        let unusable = |id, fault, why| LoadedCase { id, kind, fault, legal: Err(why) };
        let case = match case {
            Ok(case) => case,
            Err(fault) => return unusable(id, Some(fault.clone()), fault.message()),
        };
        let Ok(solution) = solver.solve(&case) else {
            return unusable(id, None, Message::new("solved-too-late"));
        };
        let answer = solution.answer().clone();
        let fault = stored.grade(&answer).1.cloned();
        let wider = wider.filter(|wider| wider.kind() == case.kind());
        let problem = problem.or(wider).unwrap_or(Problem::usual_for(case.kind()));
        let puzzle = Puzzle { problem, family: None, case, input: input.into(), answer };
        LoadedCase { id, kind, fault, legal: Ok(LegalCase { puzzle, stored }) }
    }
}

/// A name's only number is the case's own, which in a large folder may well be 17069.
fn problem_in_id(id: &str) -> Option<Problem> {
    let file = id.split('#').next().unwrap_or(id);
    let (folders, name) = file.rsplit_once('/').unwrap_or(("", file));
    let numbers = name.split(|letter: char| !letter.is_ascii_digit()).filter(|it| !it.is_empty());
    named_problem(if numbers.count() > 1 { file } else { folders })
}

/// The problem that the path of every source names, if there is one.
fn problem_of_all(sources: &[&Path]) -> Option<Problem> {
    let named =
        |source: &&Path| named_problem(&std::path::absolute(source).ok()?.to_string_lossy());
    let first = named(sources.first()?)?;
    sources.iter().all(|source| named(source) == Some(first)).then_some(first)
}
