//! Running cases in parallel, with the results that a serial loop would have given.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::decide_verdict::RunResult;
use crate::error::Error;
use crate::threads::on_every_thread;

/// `run(0)`, `run(1)`, … on every thread, until one gives `None` or `most` have failed.
pub(super) fn run_until_failures(
    most: usize,
    run: impl Fn(usize) -> Result<Option<RunResult>, Error> + Sync,
) -> Result<Vec<RunResult>, Error> {
    let next = AtomicUsize::new(0);
    let failures = AtomicUsize::new(0);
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
    let mut results = Vec::new();
    let mut failures = 0;
    for (index, result) in numbered {
        if index != results.len() || failures == most {
            break;
        }
        failures += usize::from(result.is_failure());
        results.push(result);
    }
    Ok(results)
}
