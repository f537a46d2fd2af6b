//! Counting verdicts.

use std::ops::AddAssign;

use ladderpipe_io::Verdict;
use ladderpipe_io::report::Status;
use serde::{Serialize, Serializer};

/// A result keeps this many faults to show. The rest are in its rows.
pub(crate) const FAULTS_KEPT: usize = 10;

/// The number of rows with each verdict. It serializes as a map of those that occur.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally([u64; Verdict::ALL.len()]);

impl Tally {
    #[inline]
    pub(crate) fn add(&mut self, verdict: Verdict) {
        self.0[verdict as usize] += 1;
    }

    /// The rows with this verdict.
    pub fn of(&self, verdict: Verdict) -> u64 {
        self.0[verdict as usize]
    }

    /// All the rows.
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The rows that are `OK` or `AC`.
    pub fn passed(&self) -> u64 {
        self.of(Verdict::Solved) + self.of(Verdict::Accepted)
    }

    /// Whether any row is other than `INVALID`.
    pub fn has_usable_case(&self) -> bool {
        self.total() > self.of(Verdict::Invalid)
    }

    /// The verdicts that occur, as a summary lists them.
    pub fn counts(&self) -> Vec<(Status, u64)> {
        let occurring = Verdict::ALL.iter().filter(|&&verdict| self.of(verdict) > 0);
        occurring.map(|&verdict| (verdict.into(), self.of(verdict))).collect()
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        for (count, more) in self.0.iter_mut().zip(other.0) {
            *count += more;
        }
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(self.counts().into_iter().map(|(status, count)| (status.word, count)))
    }
}
