//! Looking into the first failure of each solution.

use std::collections::HashMap;

use ladderpipe_core::Problem;
use ladderpipe_judge::{Builder, Program};
use rayon::prelude::*;

use super::counterexample::Counterexample;
use super::diagnosis::{Inquiry, Probes};
use super::judged::{Judged, JudgedCase};
use super::runners::Runners;
use super::trials::{Trial, Trials};
use crate::error::Error;

/// Gives each solution that has failed its counterexample and its diagnosis.
pub(super) fn look_into_each(
    runners: &Runners,
    builder: &Builder,
    solutions: Vec<(&Program, &mut Judged)>,
    shrinks: bool,
) -> Result<(), Error> {
    let mut probes: HashMap<Problem, Probes> = HashMap::new();
    for first in solutions.iter().filter_map(|(_, judged)| first_failure(judged)) {
        probes.entry(first.runnable.problem).or_insert_with_key(|&problem| Probes::of(problem));
    }
    // Much of an inquiry is serial, so the solutions take a thread each.
    solutions.into_par_iter().with_max_len(1).try_for_each(|(program, judged)| {
        let Some(first) = first_failure(judged) else { return Ok(()) };
        let probes = &probes[&first.runnable.problem];
        let mut shown = Counterexample::of(first.clone());
        let others =
            judged.rows().filter_map(|row| Some((row.case.runnable.as_ref().ok()?, &row.result)));
        let trials = Trials::new(runners, program, first, others);
        match (Inquiry { trials, probes, builder, shrinks }).run(&mut shown) {
            Ok(diagnosis) => judged.diagnosis = diagnosis,
            // The verdict stands even if the inquiry breaks down, and so does the best case so far.
            Err(error) if error.is_about_one_solution() => {}
            Err(error) => return Err(error),
        }
        judged.counterexample = Some(shown);
        Ok(())
    })
}

fn first_failure(judged: &Judged) -> Option<Trial> {
    let JudgedCase { case, result } = judged.first_failure()?;
    Some(Trial { runnable: case.runnable.clone().ok()?, result: result.clone() })
}
