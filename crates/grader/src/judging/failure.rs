//! Looking into the first failure of each solution.

use ladderpipe_judge::{Builder, Program};
use rayon::prelude::*;

use super::diagnosis::{Diagnoser, DiagnosisSettings};
use super::judged::{Judged, JudgedCase};
use super::runners::Runners;
use super::trials::Trial;
use crate::error::Error;

/// Gives each solution that has failed its counterexample and its diagnosis.
pub(super) fn look_into_each(
    runners: &Runners,
    builder: &Builder,
    solutions: Vec<(&Program, &mut Judged)>,
    settings: DiagnosisSettings,
) -> Result<(), Error> {
    let failures = solutions.iter().filter_map(|(_, judged)| judged.first_failure());
    let failed_tests = failures.filter_map(|row| row.case.test.as_ref().ok());
    let diagnoser = Diagnoser::new(runners, builder, settings, failed_tests);
    // Much of a diagnosis is serial, so the solutions take a thread each.
    solutions.into_par_iter().with_max_len(1).try_for_each(|(program, judged)| {
        let Some(first) = judged.first_failure().and_then(trial_of) else { return Ok(()) };
        let given = judged.rows().filter_map(trial_of).collect();
        let (counterexample, diagnosis) = diagnoser.look_into(program, first, given)?;
        judged.counterexample = Some(counterexample);
        judged.diagnosis = diagnosis;
        Ok(())
    })
}

/// `None` if the case was not run.
fn trial_of(JudgedCase { case, result }: &JudgedCase) -> Option<Trial> {
    let test = case.test.as_ref().ok().filter(|_| result.resources.is_some())?;
    Some(Trial { test: test.clone(), result: result.clone() })
}
