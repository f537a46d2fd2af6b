//! Running cases in parallel, with the results that a serial loop would have given.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::decide_verdict::RunResult;
use crate::error::Error;
use crate::threads::on_every_thread;

/// `run(0)`, `run(1)`, … on every thread, until one gives `None` or `most` have failed.
///
/// The first failure is the one that will be reported, so it is given to `look_closer`, which may
/// change it. If it then passes, the same goes for the next.
pub(super) fn run_until_failures(
    most: usize,
    run: impl Fn(usize) -> Result<Option<RunResult>, Error> + Sync,
    look_closer: impl Fn(usize, &mut RunResult) -> Result<(), Error>,
) -> Result<Vec<RunResult>, Error> {
    let mut results: Vec<RunResult> = Vec::new();
    let mut is_first_failure_settled = false;
    loop {
        let is_cut_short = extend(&mut results, most, &run)?;
        for (index, result) in results.iter_mut().enumerate() {
            if result.is_failure() && !is_first_failure_settled {
                look_closer(index, result)?;
                is_first_failure_settled = result.is_failure();
            }
        }
        if !is_cut_short || failures_in(&results) == most {
            return Ok(results);
        }
    }
}

fn failures_in(results: &[RunResult]) -> usize {
    results.iter().filter(|result| result.is_failure()).count()
}

/// Goes on from the end of `results`, and says whether it has stopped because `most` have failed.
fn extend(
    results: &mut Vec<RunResult>,
    most: usize,
    run: &(impl Fn(usize) -> Result<Option<RunResult>, Error> + Sync),
) -> Result<bool, Error> {
    let next = AtomicUsize::new(results.len());
    let failures = AtomicUsize::new(failures_in(results));
    let by_thread = on_every_thread(|abort| {
        let mut numbered = Vec::new();
        while failures.load(Relaxed) < most && !abort.is_due() {
            let index = next.fetch_add(1, Relaxed);
            let Some(result) = run(index)? else { break };
            if result.is_failure() {
                failures.fetch_add(1, Relaxed);
            }
            numbered.push((index, result));
        }
        Ok(numbered)
    })?;
    let mut numbered: Vec<_> = by_thread.into_iter().flatten().collect();
    numbered.sort_by_key(|(index, _)| *index);

    // Other threads may have run on past the point where a serial loop would have stopped.
    let mut failures = failures_in(results);
    for (index, result) in numbered {
        if index != results.len() || failures == most {
            break;
        }
        failures += usize::from(result.is_failure());
        results.push(result);
    }
    Ok(failures == most)
}

#[cfg(test)]
mod tests {
    use ladderpipe_io::Verdict::{Accepted, TimeLimit};

    use super::*;

    #[test]
    fn a_first_failure_that_is_overturned_lets_the_cases_go_on() {
        let verdicts = [Accepted, TimeLimit, Accepted, TimeLimit, TimeLimit, TimeLimit];
        let run = |index: usize| Ok(verdicts.get(index).map(|&it| RunResult::without_run(it, "")));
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
