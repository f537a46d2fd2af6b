//! The line that indexes past an array, and whether the failure can be put down to it.

use std::time::Duration;

use ladderpipe_io::{Message, Verdict};
use ladderpipe_judge::{BadIndex, Builder, Limits, Program};

use super::conclusion::{Diagnosis, SourceLine};
use super::probes::is_large;
use crate::error::Error;
use crate::judging::counterexample::Counterexample;
use crate::judging::decide_verdict::RunResult;
use crate::judging::trials::Trials;

/// A build with sanitizers is slow and large, so it has limits of its own.
const SANITIZED_TIME: Duration = Duration::from_secs(1);
const SANITIZED_MEMORY_MIB: u64 = 2048;
/// A line is looked for on this many passing cases, to see whether it does any harm.
const PASSING_CASES: usize = 8;

/// If a line goes out of bounds but may not be the cause, the diagnosis shows it and names no mistake.
pub(super) fn out_of_bounds(
    trials: &Trials<'_>,
    builder: &Builder,
    shown: &Counterexample,
) -> Result<Option<Diagnosis>, Error> {
    if let Some(bad) = &shown.result.bad_index {
        let first_failure_has_one = trials.first_failure().result.bad_index.is_some();
        return Ok(first_failure_has_one.then(|| blamed(bad)));
    }
    let Some(sanitized) = Sanitized::build(trials, builder)? else { return Ok(None) };
    let Some(caught) = sanitized.catch_on(shown)? else { return Ok(None) };
    let is_the_cause = shown.result.verdict == Verdict::RuntimeError
        || caught.is_right_anyway
        || !sanitized.is_usual(&caught.bad)?;
    Ok(Some(if is_the_cause {
        blamed(&caught.bad).because(Message::new("evidence-sanitizer"))
    } else {
        let line = Some(source_line(&caught.bad));
        Diagnosis { line, ..Diagnosis::default() }.because(Message::new("evidence-harmless-index"))
    }))
}

/// The line that goes out of bounds in a C or C++ program whose mistake has another name.
pub(super) fn line_at_fault(
    trials: &Trials<'_>,
    builder: &Builder,
    shown: &Counterexample,
) -> Result<Option<SourceLine>, Error> {
    let Some(sanitized) = Sanitized::build(trials, builder)? else { return Ok(None) };
    Ok(sanitized.catch_on(shown)?.map(|caught| source_line(&caught.bad)))
}

fn blamed(bad: &BadIndex) -> Diagnosis {
    Diagnosis { line: Some(source_line(bad)), ..Diagnosis::of("out-of-bounds", "index") }
}

fn source_line(bad: &BadIndex) -> SourceLine {
    SourceLine { number: bad.line, text: bad.source.clone(), fault: bad.what.clone() }
}

/// The program, built again with sanitizers.
struct Sanitized<'a> {
    trials: &'a Trials<'a>,
    program: Program,
}

/// A bad index that the sanitizers have reported.
struct CaughtIndex {
    bad: BadIndex,
    /// The sanitizers put spare room around each array. If that mends the answer, the index was to blame.
    is_right_anyway: bool,
}

impl<'a> Sanitized<'a> {
    fn build(trials: &'a Trials<'a>, builder: &Builder) -> Result<Option<Self>, Error> {
        Ok(builder.with_sanitizers(trials.program)?.map(|program| Self { trials, program }))
    }

    fn catch_on(&self, shown: &Counterexample) -> Result<Option<CaughtIndex>, Error> {
        let run = self.trials.runners.run_beside_others(
            &self.program,
            &shown.test,
            sanitized_limits(),
        )?;
        let verdict = RunResult::of(&run, &shown.test, sanitized_limits())?.verdict;
        let is_right_anyway = verdict == Verdict::Accepted;
        Ok(run.bad_indexes.into_iter().next().map(|bad| CaughtIndex { bad, is_right_anyway }))
    }

    /// Whether the same line goes out of bounds on over a quarter of the cases that pass.
    fn is_usual(&self, bad: &BadIndex) -> Result<bool, Error> {
        let small = self.trials.passed().filter(|trial| !is_large(&trial.test));
        let step = (small.clone().count() / PASSING_CASES).max(1);
        let mut tried = 0;
        let mut alike = 0;
        for trial in small.step_by(step).take(PASSING_CASES) {
            let runners = self.trials.runners;
            let run = runners.run_beside_others(&self.program, &trial.test, sanitized_limits())?;
            tried += 1;
            alike += usize::from(run.bad_indexes.iter().any(|it| it.line == bad.line));
        }
        Ok(4 * alike > tried)
    }
}

fn sanitized_limits() -> Limits {
    Limits::new(SANITIZED_TIME, SANITIZED_MEMORY_MIB)
}
