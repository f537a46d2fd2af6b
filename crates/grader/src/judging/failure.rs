//! Looking into the first failure of each solution.

use std::collections::HashMap;

use ladderpipe_core::Problem;
use ladderpipe_judge::{Builder, Program};
use rayon::prelude::*;

use super::cases::Runnable;
use super::counterexample::Counterexample;
use super::decide_verdict::RunResult;
use super::diagnosis::{Inquiry, Probes};
use super::judged::{Judged, JudgedCase};
use super::runners::Runners;
use super::trials::{Trial, Trials};
use crate::error::Error;

/// How far a failure is looked into.
#[derive(Clone, Copy)]
pub(super) struct FailureSettings {
    pub(super) shrinks: bool,
    pub(super) diagnoses: bool,
}

/// Gives each solution that has failed its counterexample and its diagnosis.
pub(super) fn look_into_each(
    runners: &Runners,
    builder: &Builder,
    solutions: Vec<(&Program, &mut Judged)>,
    settings: FailureSettings,
) -> Result<(), Error> {
    let FailureSettings { shrinks, diagnoses } = settings;
    let mut probes: HashMap<Problem, Probes> = HashMap::new();
    if diagnoses {
        for first in solutions.iter().filter_map(|(_, judged)| first_failure(judged)) {
            probes.entry(first.runnable.problem).or_insert_with_key(|&problem| Probes::of(problem));
        }
    }
    // Much of an inquiry is serial, so the solutions take a thread each.
    solutions.into_par_iter().with_max_len(1).try_for_each(|(program, judged)| {
        let Some(first) = first_failure(judged) else { return Ok(()) };
        let mut shown = Counterexample::of(first.clone());
        let probes = probes.get(&first.runnable.problem);
        let mut trials = Trials::new(runners, program, first, runs_of(judged));
        if let Some(probes) = probes {
            match (Inquiry { trials, probes, builder, shrinks }).run(&mut shown) {
                Ok(diagnosis) => judged.diagnosis = diagnosis,
                // The verdict stands even if the inquiry breaks down, and so does the best case so far.
                Err(error) if error.is_about_one_solution() => {}
                Err(error) => return Err(error),
            }
        } else if shrinks {
            shown = Counterexample::shrunk(&mut trials)?;
        }
        judged.counterexample = Some(shown);
        Ok(())
    })
}

fn first_failure(judged: &Judged) -> Option<Trial> {
    let JudgedCase { case, result } = judged.first_failure()?;
    Some(Trial { runnable: case.runnable.clone().ok()?, result: result.clone() })
}

fn runs_of(judged: &Judged) -> impl Iterator<Item = (&Runnable, &RunResult)> {
    judged.rows().filter_map(|row| Some((row.case.runnable.as_ref().ok()?, &row.result)))
}
