//! The cases to run, each with its clean input and its true answer.

use std::ops::ControlFlow;

use anyhow::{bail, ensure};
use ladderpipe_core::{Answer, Case, Family, Kind, Problem, Sample, Solver, suite};
use ladderpipe_io::{Fault, Reader, Verdict};

use super::Args;
use crate::batch::{TIMED_OUT, for_each_entry};
use crate::commands::generate;
use crate::terminal::{self, MOST_SHOWN};

/// A case that a program can be run on.
#[derive(Clone)]
pub(super) struct Trial {
    /// The statement whose limits hold.
    pub(super) problem: Problem,
    pub(super) family: Option<Family>,
    pub(super) case: Case,
    pub(super) input: String,
    pub(super) answer: Answer,
}

/// One row for each solution.
pub(super) struct Listed {
    pub(super) id: String,
    pub(super) kind: Option<Kind>,
    /// Or why the case is `INVALID`.
    pub(super) trial: Result<Trial, String>,
}

impl Listed {
    pub(super) fn of(id: String, Sample { family, case, answer, .. }: Sample) -> Self {
        let (kind, input) = (Some(case.kind()), case.to_scrambled_string());
        Self {
            id,
            kind,
            trial: Ok(Trial {
                problem: family.problem(),
                family: Some(family),
                case,
                input,
                answer,
            }),
        }
    }
}

/// `hints` are the problems that the solutions' names point to.
pub(super) fn from_suite(args: &Args, hints: &[Problem]) -> anyhow::Result<Vec<Listed>> {
    let problem = match (args.rules.problem, hints) {
        (Some(problem), _) | (None, &[problem]) => problem,
        (None, []) => bail!(
            "which problem? Give --problem 15684, 17070 or 17069, or put the number in the solution's path"
        ),
        (None, _) => bail!(
            "the solutions' paths name different problems; judge them apart, or give --problem"
        ),
    };
    Ok((0..)
        .zip(suite(problem))
        .map(|(index, sample)| Listed::of(generate::id(index, &sample), sample))
        .collect())
}

pub(super) fn from_reader(
    reader: &mut Reader,
    args: &Args,
    hints: &[Problem],
) -> anyhow::Result<Vec<Listed>> {
    let (solver, mut listed, mut faults) =
        (Solver::new().timeout(args.timeout), Vec::new(), Vec::<Fault>::new());
    for_each_entry(reader, |entry| {
        let mut refuse = |fault: &Fault| {
            faults.extend((faults.len() < MOST_SHOWN).then(|| fault.clone()));
            fault.to_string()
        };
        let trial = entry.case.map_err(&mut refuse).and_then(|case| {
            let answer = solver.solve(case).map_err(|_| TIMED_OUT.to_owned())?.answer().clone();
            match (entry.stored.grade(&answer), entry.stored.answer()) {
                ((_, Some(fault)), _) => return Err(refuse(fault)),
                ((Verdict::WrongAnswer, _), Some(stored)) => {
                    return Err(format!(
                        "the stored answer is {stored}, but the true one is {answer}"
                    ));
                }
                _ => {}
            }
            let fits = |problem: &Problem| problem.kind() == case.kind();
            let by_size = Problem::ALL
                .iter()
                .copied()
                .filter(fits)
                .find(|problem| problem.check(case).is_ok());
            let problem = entry
                .problem
                .or(hints.iter().copied().find(fits))
                .or(by_size)
                .unwrap_or(Problem::usual_for(case.kind()));
            Ok(Trial {
                problem,
                family: None,
                case: case.clone(),
                input: entry.input.unwrap_or_default().to_owned(),
                answer,
            })
        });
        let kind = entry.kind();
        listed.push(Listed { id: entry.id.to_owned(), kind, trial });
        ControlFlow::Continue(())
    });
    faults.iter().for_each(terminal::fault);
    terminal::warnings(&reader.warnings());
    ensure!(!listed.is_empty(), "no case found");

    // Mixed cases do not say which problem it is, so the solutions' names do.
    if let &[problem] = hints
        && args.rules.problem.is_none()
        && listed.iter().any(|listed| listed.kind == Some(problem.kind()))
    {
        for listed in &mut listed {
            if let Ok(Err(error)) =
                listed.trial.as_ref().map(|trial| problem.check_kind(&trial.case))
            {
                listed.trial = Err(error.to_string());
            }
        }
    }
    Ok(listed)
}
