//! Counting verdicts, and what the counts mean.

use std::ops::AddAssign;

use ladderpipe_io::Verdict;
use ladderpipe_io::report::{Status, grouped};

use crate::exit::Exit;

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally([u64; Verdict::ALL.len()]);

impl Tally {
    #[inline]
    pub(crate) fn add(&mut self, verdict: Verdict) {
        self.0[verdict as usize] += 1;
    }

    pub(crate) fn of(&self, verdict: Verdict) -> u64 {
        self.0[verdict as usize]
    }

    pub(crate) fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    pub(crate) fn passed(&self) -> u64 {
        self.of(Verdict::Solved) + self.of(Verdict::Accepted)
    }

    pub(crate) fn counts(&self) -> Vec<(Status, u64)> {
        Verdict::ALL
            .iter()
            .map(|&verdict| (verdict.into(), self.of(verdict)))
            .filter(|(_, count)| *count > 0)
            .collect()
    }

    pub(crate) fn exit(&self) -> Exit {
        match self.of(Verdict::Invalid) {
            0 if self.passed() == self.total() => Exit::AllWell,
            0 => Exit::Difference,
            _ => Exit::Trouble,
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
    }
}

/// `35 AC, 1 WA`, in colour.
pub(crate) fn listed(counts: &[(Status, u64)]) -> String {
    counts
        .iter()
        .map(|(status, count)| format!("{} {status}", grouped(*count)))
        .collect::<Vec<_>>()
        .join(", ")
}
