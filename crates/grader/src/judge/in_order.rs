//! Running the given cases or fresh ones in parallel, with the results that a serial loop would have
//! given.

use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use ladderpipe_io::{Verdict, lock};
use ladderpipe_runner::Program;
use rayon::prelude::*;

use super::judged::{JudgedCase, Stress};
use crate::control::{Control, Stage};
use crate::error::Error;
use crate::problem::{AnyProblem, Cases, ListedCase, Test};
use crate::running::{RunResult, Runners, warm_pass};

/// When a solution's remaining cases are skipped.
#[derive(Clone, Copy)]
pub(super) struct EarlyEnd {
    pub(super) most_failures: usize,
    pub(super) skips_lost_groups: bool,
}

/// The results of the first cases, up to the failure that ends them.
pub(super) fn run_given_cases(
    runners: &Runners,
    program: &Program,
    cases: &Cases,
    early_end: EarlyEnd,
    advance: &(dyn Fn() + Sync),
) -> Result<Vec<RunResult>, Error> {
    let settled = warm_pass(runners, program, cases, early_end.most_failures, advance)?;
    let lost = LostGroups::default();
    let run = |index: usize| {
        if let Some(result) = settled.get(&index) {
            return Ok(Some(result.clone()));
        }
        let Some(case) = cases.list.get(index) else { return Ok(None) };
        let grouped_test = case.test.as_ref().ok().filter(|_| early_end.skips_lost_groups);
        let is_lost = grouped_test.is_some_and(|test| lost.was_lost_before(index, test));
        let result = if is_lost { skipped() } else { runners.run_case(program, case)? };
        if let Some(test) = grouped_test {
            lost.note(index, test, &result);
        }
        advance();
        Ok(Some(result))
    };
    let run_on = |index: usize, result: &mut RunResult| match &cases.list[index].test {
        Ok(test) => runners.run_on(program, test, result),
        Err(_) => Ok(()),
    };
    let mut results = run_until_failures(early_end.most_failures, run, run_on)?;
    if early_end.skips_lost_groups {
        settle_lost_groups(runners, program, cases, &mut results)?;
    }
    Ok(results)
}

pub(super) fn skipped() -> RunResult {
    RunResult::without_run(Verdict::Skipped, None)
}

/// Skips just the cases that a serial loop would have. Another thread may have run on in a lost
/// group, and a closer look may have overturned the `TLE` that lost one.
fn settle_lost_groups(
    runners: &Runners,
    program: &Program,
    cases: &Cases,
    results: &mut [RunResult],
) -> Result<(), Error> {
    let lost = LostGroups::default();
    for (index, (case, result)) in cases.list.iter().zip(results).enumerate() {
        let Ok(test) = &case.test else { continue };
        if lost.was_lost_before(index, test) {
            *result = skipped();
        } else if result.verdict == Verdict::Skipped {
            *result = runners.run(program, test)?;
        }
        lost.note(index, test, result);
    }
    Ok(())
}

/// The groups in which a program has passed a limit, each with the first case on which it did.
///
/// Such a group earns nothing whatever its other cases give, and each of those could take as long.
#[derive(Default)]
struct LostGroups<'a>(Mutex<HashMap<&'a str, usize>>);

impl<'a> LostGroups<'a> {
    fn note(&self, index: usize, test: &'a Test, result: &RunResult) {
        let limits = [Verdict::TimeLimit, Verdict::MemoryLimit, Verdict::OutputLimit];
        if let Some(group) = test.group.as_deref().filter(|_| limits.contains(&result.verdict)) {
            let mut lost = lock(&self.0);
            let first = lost.entry(group).or_insert(index);
            *first = index.min(*first);
        }
    }

    fn was_lost_before(&self, index: usize, test: &Test) -> bool {
        let first = test.group.as_deref().and_then(|group| lock(&self.0).get(group).copied());
        first.is_some_and(|first| first < index)
    }
}

/// `run(0)`, `run(1)`, … on every thread that is idle, until one gives `None` or `most_failures` have failed.
///
/// The first failure is the one that will be reported, so it is given to `look_closer`, which may
/// change it. If it then passes, the same goes for the next.
fn run_until_failures(
    most_failures: usize,
    run: impl Fn(usize) -> Result<Option<RunResult>, Error> + Sync,
    look_closer: impl Fn(usize, &mut RunResult) -> Result<(), Error>,
) -> Result<Vec<RunResult>, Error> {
    let mut results: Vec<RunResult> = Vec::new();
    let mut is_first_failure_settled = false;
    loop {
        let is_cut_short = extend(&mut results, most_failures, &run)?;
        for (index, result) in results.iter_mut().enumerate() {
            if result.is_failure() && !is_first_failure_settled {
                look_closer(index, result)?;
                is_first_failure_settled = result.is_failure();
            }
        }
        if !is_cut_short || failures_in(&results) >= most_failures {
            return Ok(results);
        }
    }
}

fn failures_in(results: &[RunResult]) -> usize {
    results.iter().filter(|result| result.is_failure()).count()
}

/// Goes on from the end of `results`, and says whether it has stopped because enough have failed.
fn extend(
    results: &mut Vec<RunResult>,
    most_failures: usize,
    run: &(impl Fn(usize) -> Result<Option<RunResult>, Error> + Sync),
) -> Result<bool, Error> {
    let next = AtomicUsize::new(results.len());
    let mut failures = failures_in(results);
    let failures_on_any_thread = AtomicUsize::new(failures);
    let has_ended = AtomicBool::new(false);
    let take_turns = |_| {
        let mut numbered = Vec::new();
        while failures_on_any_thread.load(Relaxed) < most_failures && !has_ended.load(Relaxed) {
            let index = next.fetch_add(1, Relaxed);
            let ran = run(index).inspect_err(|_| has_ended.store(true, Relaxed));
            let Some(result) = ran? else { break };
            failures_on_any_thread.fetch_add(result.is_failure().into(), Relaxed);
            numbered.push((index, result));
        }
        Ok(numbered)
    };
    // A thread that is busy with another solution leaves its turn to this one.
    let threads = (0..rayon::current_num_threads()).into_par_iter().with_max_len(1);
    let by_thread: Vec<_> = threads.map(take_turns).collect::<Result<_, Error>>()?;
    let mut numbered: Vec<_> = by_thread.into_iter().flatten().collect();
    numbered.sort_by_key(|(index, _)| *index);

    // Other threads may have run on past the point where a serial loop would have stopped.
    for (index, result) in numbered {
        if index != results.len() || failures >= most_failures {
            break;
        }
        failures += usize::from(result.is_failure());
        results.push(result);
    }
    Ok(failures >= most_failures)
}

#[derive(Clone, Copy, Default)]
pub(super) struct StressSettings {
    /// `None` for no stress at all.
    pub(super) time: Option<Duration>,
    /// `None` for a new one.
    pub(super) seed: Option<u64>,
}

/// Runs fresh cases until one fails, the time is up, or the problem makes no more.
pub(super) fn stress(
    runners: &Runners,
    program: &Program,
    problem: &Arc<dyn AnyProblem>,
    settings: StressSettings,
    control: &Control,
) -> Result<Option<Stress>, Error> {
    let Some(time) = settings.time else { return Ok(None) };
    let seed = settings.seed.unwrap_or_else(new_seed);
    let stage = control.begin(Stage::Stress, None);
    let start = Instant::now();
    // A generator may ignore its seed, so a case that has failed is kept and never made again.
    let failed_cases = Mutex::new(HashMap::new());
    let run = |index: usize| {
        if start.elapsed() >= time {
            return Ok(None);
        }
        let Some(case) = Arc::clone(problem).fresh_case(seed, index as u64)? else {
            return Ok(None);
        };
        stage.advance(1, 1);
        let result = runners.run_case(program, &case)?;
        if result.is_failure() {
            lock(&failed_cases).insert(index, case);
        }
        Ok(Some(result))
    };
    let run_on = |index, result: &mut RunResult| match lock(&failed_cases).get(&index) {
        Some(ListedCase { test: Ok(test), .. }) => runners.run_on(program, test, result),
        _ => Ok(()),
    };
    let mut results = run_until_failures(1, run, run_on)?;
    let failed = results.pop_if(|result| result.is_failure());
    let passed = results.iter().filter(|result| result.verdict == Verdict::Accepted).count();
    let mut failure = None;
    if let Some(result) = failed
        && let Some(case) = lock(&failed_cases).remove(&results.len())
    {
        let case = Arc::new(ListedCase { id: format!("stress-{seed}/{}", case.id), ..case });
        failure = Some(JudgedCase { case, result });
    }
    Ok(Some(Stress { seed, passed, failure }))
}

/// A number of up to six digits, which is easy to type again.
fn new_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |now| now.subsec_micros().into())
}

#[cfg(test)]
mod tests {
    use ladderpipe_io::Verdict::{Accepted, TimeLimit};

    use super::*;

    #[test]
    fn a_first_failure_that_is_overturned_lets_the_cases_go_on() {
        let verdicts = [Accepted, TimeLimit, Accepted, TimeLimit, TimeLimit, TimeLimit];
        let run =
            |index: usize| Ok(verdicts.get(index).map(|&it| RunResult::without_run(it, None)));
        let overturn_the_second = |index, result: &mut RunResult| {
            assert!(index <= 3, "only a first failure is looked at");
            if index == 1 {
                result.verdict = Accepted;
            }
            Ok(())
        };
        for (most, length) in [(1, 4), (2, 5), (usize::MAX, 6)] {
            let results = run_until_failures(most, run, overturn_the_second).unwrap();
            let found: Vec<_> = results.iter().map(|result| result.verdict).collect();
            let settled = [Accepted, Accepted, Accepted, TimeLimit, TimeLimit, TimeLimit];
            assert_eq!(found, settled[..length]);
        }
    }
}
