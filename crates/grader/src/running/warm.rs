//! Running many tests of a program warm: in one JVM, or in forks of one Python.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::time::Duration;

use ladderpipe_io::Verdict;
use ladderpipe_runner::{Limits, Program, WARM_LIMITS_IN_A_BATCH};
use rayon::prelude::*;

use super::Runners;
use super::result::RunResult;
use crate::error::Error;
use crate::problem::{Cases, Test};

/// Fewer cases than this are done sooner in new processes, and do not earn a batch of their own.
const LEAST_CASES: usize = 8;
/// Each case that is stopped takes its batch with it, so after this many the rest use new processes.
const MOST_STOPPED_CASES: usize = 6;

/// A larger input takes so long to read that the start of a runtime hardly counts.
const MOST_INPUT_BYTES: usize = 256 << 10;
/// A warm run keeps no more of what a case prints.
const MOST_OUTPUT_BYTES: usize = 64 << 10;

/// A test, and its place among those that the caller has.
#[derive(Clone, Copy)]
struct NumberedTest<'a> {
    index: usize,
    test: &'a Test,
}

/// The results that stand, by the case's index. Every other case needs a new process.
///
/// `on_settled` is called for each of them. The pass ends early once `max_failures` seem to fail.
pub(crate) fn warm_pass(
    runners: &Runners,
    program: &Program,
    cases: &Cases,
    max_failures: usize,
    on_settled: impl Fn(),
) -> Result<BTreeMap<usize, RunResult>, Error> {
    let mut settled = BTreeMap::new();
    let mut sound = cases.list.iter().enumerate().filter_map(|(index, case)| {
        case.test.as_ref().ok().map(|test| NumberedTest { index, test })
    });
    let Some(first) = sound.next() else { return Ok(settled) };
    let limits = runners.limits(program, &*first.test.problem);
    let has_those_limits = |test: &Test| runners.limits(program, &*test.problem) == limits;
    let rest: Vec<_> = sound.filter(|it| is_small(it.test) && has_those_limits(it.test)).collect();
    if !runners.would_run_warm(program, rest.len()) {
        return Ok(settled);
    }

    // A warm run hides the time that starting takes, which alone may pass a tight limit.
    let result = runners.run(program, first.test)?;
    let is_slow_to_start = result.has_worked_for_over(limits.cpu_time / 2);
    let mut failures = usize::from(result.is_failure());
    settled.insert(first.index, result);
    on_settled();
    if is_slow_to_start || failures >= max_failures {
        return Ok(settled);
    }

    // A whole batch then stays within the limit of one case.
    let mut warm_limits = limits;
    warm_limits.cpu_time /= WARM_LIMITS_IN_A_BATCH;
    run_in_rounds(runners, program, rest, warm_limits, |index, result| {
        match result.verdict {
            Verdict::Accepted => {
                settled.insert(index, result);
                on_settled();
            }
            Verdict::TimeLimit => {}
            _ => failures += 1,
        }
        if failures < max_failures { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(settled)
}

impl Runners {
    /// What the program does on each test, right or wrong, within this CPU time.
    ///
    /// The results are evidence and not verdicts: any may come from a warm run, and none is run
    /// again alone.
    pub(crate) fn run_many(
        &self,
        program: &Program,
        tests: &[Test],
        time_limit: Duration,
    ) -> Result<Vec<RunResult>, Error> {
        let limits_of = |test: &Test| {
            let mut limits = self.limits(program, &*test.problem);
            limits.cpu_time = time_limit;
            limits
        };
        let mut results = vec![None; tests.len()];
        if let Some(first) = tests.first()
            && self.would_run_warm(program, tests.len())
        {
            let numbered =
                tests.iter().enumerate().map(|(index, test)| NumberedTest { index, test });
            let small = numbered.filter(|one| is_small(one.test)).collect();
            run_in_rounds(self, program, small, limits_of(first), |index, result| {
                results[index] = Some(result);
                ControlFlow::Continue(())
            })?;
        }
        let finish = |(result, test): (Option<RunResult>, &Test)| match result {
            Some(result) => Ok(result),
            None => {
                let limits = limits_of(test);
                let run = self.run_beside_others(program, test, limits)?;
                RunResult::of(&run, test, limits)
            }
        };
        results.into_par_iter().zip(tests).with_max_len(1).map(finish).collect()
    }

    pub(crate) fn would_run_warm(&self, program: &Program, cases: usize) -> bool {
        cases >= LEAST_CASES && !self.is_fresh() && program.can_run_warm()
    }
}

/// Gives `take` each result that warm runs find. If it breaks, the round that it is in is the last.
fn run_in_rounds(
    runners: &Runners,
    program: &Program,
    mut waiting: Vec<NumberedTest<'_>>,
    limits: Limits,
    mut take: impl FnMut(usize, RunResult) -> ControlFlow<()>,
) -> Result<(), Error> {
    let mut stopped_cases = 0;
    let mut goes_on = true;
    while goes_on && !waiting.is_empty() && stopped_cases < MOST_STOPPED_CASES {
        let shares = deal(&std::mem::take(&mut waiting), runners.threads_for_a_solution());
        let run_share = |share: &Vec<NumberedTest<'_>>| {
            let inputs: Vec<_> = share.iter().map(|one| &*one.test.input).collect();
            runners.run_warm(program, &inputs, limits)
        };
        let batches: Result<Vec<_>, _> = shares.par_iter().with_max_len(1).map(run_share).collect();
        for (share, runs) in shares.iter().zip(batches?) {
            goes_on &= !runs.is_empty();
            waiting.extend(share.iter().skip(runs.len()));
            // Only the last case of a batch can have ended it.
            stopped_cases += usize::from(matches!(runs.last(), Some(None)));
            for (one, run) in share.iter().zip(runs) {
                let Some(run) = run else { continue };
                let mut result = RunResult::of(&run, one.test, limits)?;
                result.is_warm = true;
                stopped_cases += usize::from(result.verdict == Verdict::TimeLimit);
                goes_on &= take(one.index, result).is_continue();
            }
        }
        waiting.sort_by_key(|one| one.index);
    }
    Ok(())
}

fn is_small(test: &Test) -> bool {
    test.input.len() <= MOST_INPUT_BYTES && test.expected.len() <= MOST_OUTPUT_BYTES
}

/// A share for each batch. The cases are dealt in turn, since the slow ones tend to lie together.
fn deal<'a>(cases: &[NumberedTest<'a>], threads: usize) -> Vec<Vec<NumberedTest<'a>>> {
    let batches = (cases.len() / LEAST_CASES).clamp(1, threads);
    (0..batches).map(|batch| cases.iter().copied().skip(batch).step_by(batches).collect()).collect()
}
