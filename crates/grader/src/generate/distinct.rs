//! Passing over the draws that repeat a case.

use std::collections::HashSet;

use ladderpipe_core::Case;
use rayon::prelude::*;

/// Draws are made this many at a time.
const BLOCK: u64 = 256;
/// After so many repeats in a row a stream is taken to have no new case left.
const MOST_REPEATS: u64 = 20_000;

/// The cases that have been taken, from whichever stream.
#[derive(Default)]
pub(super) struct Distinct {
    seen: HashSet<Case>,
}

impl Distinct {
    /// Whether the case is new, which from then on it is not.
    pub(super) fn take(&mut self, case: Case) -> bool {
        self.seen.insert(case)
    }

    /// The indices of the first `count` new cases that `draw` gives, or of fewer if it runs dry or
    /// `is_stopped`.
    pub(super) fn indices(
        &mut self,
        count: u64,
        draw: impl Fn(u64) -> Case + Sync,
        is_stopped: impl Fn() -> bool,
    ) -> Vec<u64> {
        let mut taken: Vec<u64> = Vec::new();
        let mut start = 0;
        while (taken.len() as u64) < count
            && start - taken.last().unwrap_or(&0) < MOST_REPEATS
            && !is_stopped()
        {
            let drawn: Vec<Case> = (start..start + BLOCK).into_par_iter().map(&draw).collect();
            for (index, case) in (start..).zip(drawn) {
                if (taken.len() as u64) < count && self.take(case) {
                    taken.push(index);
                }
            }
            start += BLOCK;
        }
        taken
    }
}
