//! All the cases of some sources, each with its true answer and its problem.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use ladderpipe_core::{Answer, Case, Kind, Problem, Solver};
use ladderpipe_io::{Entry, Fault, Reader, Stored, Verdict};
use rayon::prelude::*;

use crate::control::Control;
use crate::error::Error;
use crate::grade::TIMED_OUT;
use crate::named_problem::named_problem;

/// Only a case far past every statement's bounds can take our solver so long.
const TIMEOUT: Duration = Duration::from_secs(60);

pub(crate) struct ReadCase {
    pub(crate) id: String,
    /// The case, or why there is none.
    pub(crate) legal: Result<LegalCase, String>,
}

pub(crate) struct LegalCase {
    pub(crate) case: Case,
    /// The case in the statement's form, with its rungs in the source's order.
    pub(crate) input: String,
    pub(crate) stored: Stored,
    pub(crate) answer: Answer,
    pub(crate) problem: Problem,
}

impl LegalCase {
    /// The verdict that `grade` gives the stored answer and, unless that is right, why.
    pub(crate) fn stored_verdict(&self) -> (Verdict, String) {
        let (verdict, fault) = self.stored.grade(&self.answer);
        let truth = &self.answer;
        let why = match (fault, self.stored.answer()) {
            (Some(fault), _) => fault.to_string(),
            (None, Some(stored)) => {
                format!("the stored answer is {stored}, but the true one is {truth}")
            }
            (None, None) => format!("no answer is stored; the true one is {truth}"),
        };
        (verdict, why)
    }
}

/// An entry that owns its parts.
struct Unsolved {
    id: String,
    case: Result<Case, Fault>,
    input: Option<String>,
    stored: Stored,
    named: Option<Problem>,
}

/// The cases and the warnings about them. It fails if there is no case, or if it is cancelled. The
/// `sources` are those of the reader.
///
/// A grid's problem is the one that the options, its table, its id or the sources' paths name. The
/// grids that are left are of 17070, unless one of them fits only 17069.
pub(crate) fn read_cases(
    reader: &mut Reader,
    sources: &[&Path],
    control: &Control,
) -> Result<(Vec<ReadCase>, Vec<String>), Error> {
    let of_sources = problem_of_all(sources);
    let mut entries = Vec::new();
    reader.for_each(|entry| {
        entries.push(Unsolved::of(&entry, of_sources));
        if control.check().is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    control.check()?;
    if entries.is_empty() {
        return Err(Error::NoCase);
    }
    let mut warnings = reader.warnings();
    let mut of_grids = Problem::Pipe;
    if let Some(large) = entries.par_iter().find_first(|entry| entry.is_unnamed_large_grid()) {
        of_grids = Problem::LargePipe;
        warnings.push(format!(
            "the grids are taken for 17069, since case {} is past the bounds of 17070; \
             --problem says which it is",
            large.id
        ));
    }
    let solve = |entry: Unsolved| control.check().map(|()| entry.solved(of_grids));
    let cases = entries.into_par_iter().map(solve).collect::<Result<_, _>>()?;
    Ok((cases, warnings))
}

impl Unsolved {
    fn of(entry: &Entry<'_>, of_sources: Option<Problem>) -> Self {
        let mut names = [entry.problem, problem_in_id(entry.id), of_sources].into_iter().flatten();
        Self {
            id: entry.id.to_owned(),
            case: entry.case.cloned().map_err(Fault::clone),
            input: entry.input.map(str::to_owned),
            stored: entry.stored.clone(),
            named: names.find(|problem| Some(problem.kind()) == entry.kind()),
        }
    }

    fn is_unnamed_large_grid(&self) -> bool {
        let Ok(case) = &self.case else { return false };
        self.named.is_none()
            && Problem::LargePipe.check(case).is_ok()
            && Problem::Pipe.check(case).is_err()
    }

    fn solved(self, of_grids: Problem) -> ReadCase {
        let Self { id, case, input, stored, named } = self;
        let legal = case.map_err(|fault| fault.to_string()).and_then(|case| {
            let solution = Solver::new().timeout(TIMEOUT).solve(&case).map_err(|_| TIMED_OUT)?;
            let unnamed = if case.kind() == Kind::Ladder { Problem::Ladder } else { of_grids };
            Ok(LegalCase {
                input: input.unwrap_or_else(|| case.to_string()),
                case,
                stored,
                answer: solution.answer().clone(),
                problem: named.unwrap_or(unnamed),
            })
        });
        ReadCase { id, legal }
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
