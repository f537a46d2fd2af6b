//! Keeping a few rows for the formats that a person reads: all of a short run, and the first
//! failures of a long one.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ladderpipe_core::Case;

use super::{Row, Status, lock};
use crate::visible;

/// A row that owns its cells, with control characters made visible.
pub(super) struct Kept {
    pub(super) cells: Vec<String>,
    pub(super) status: Status,
    pub(super) case: Option<Case>,
}

impl Kept {
    pub(super) fn of(row: &Row<'_>) -> Self {
        let cells = row.cells.iter().map(|cell| visible(&cell.to_string()).into_owned()).collect();
        Self {
            cells,
            status: row.status,
            case: row.case.filter(|_| row.status.tone.is_failure()).cloned(),
        }
    }
}

/// Rows seen, and those of them that were kept.
#[derive(Default)]
pub(super) struct Gathered {
    pub(super) kept: Vec<Kept>,
    pub(super) rows: u64,
    pub(super) failures: u64,
}

pub(super) struct Gatherer {
    /// A run of up to this many rows is kept whole.
    short: u64,
    most_failures: u64,
    all: Mutex<Gathered>,
    /// The counts in `all`, for the threads to read without waiting.
    rows: AtomicU64,
    failures: AtomicU64,
}

impl Gatherer {
    pub(super) fn new(short: u64, most_failures: u64) -> Self {
        Self {
            short,
            most_failures,
            all: Mutex::default(),
            rows: AtomicU64::new(0),
            failures: AtomicU64::new(0),
        }
    }

    /// Keeps the row unless it is sure not to be needed, whichever pages are still to come first.
    pub(super) fn add(&self, row: &Row<'_>, page: &mut Gathered) {
        let is_failure = row.status.tone.is_failure();
        let is_early = self.rows.load(Relaxed) + page.rows < self.short;
        if is_early
            || is_failure && self.failures.load(Relaxed) + page.failures < self.most_failures
        {
            page.kept.push(Kept::of(row));
        }
        page.rows += 1;
        page.failures += u64::from(is_failure);
    }

    pub(super) fn append(&self, page: &mut Gathered) {
        let mut all = lock(&self.all);
        all.kept.append(&mut page.kept);
        (all.rows, all.failures) = (all.rows + page.rows, all.failures + page.failures);
        self.rows.store(all.rows, Relaxed);
        self.failures.store(all.failures, Relaxed);
    }

    /// Every row of a short run. Of a long one its first failures, or with none its `first` rows.
    pub(super) fn finish(&self, first: usize) -> Gathered {
        let mut all = std::mem::take(&mut *lock(&self.all));
        if all.rows > self.short {
            all.kept.retain(|row| all.failures == 0 || row.status.tone.is_failure());
            all.kept.truncate(if all.failures == 0 { first } else { self.most_failures as usize });
        }
        all
    }
}
