//! Keeping a few rows for the formats that a person reads: all of a short run, and the first
//! failures of a long one.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ladderpipe_core::{Answer, Case, Rung};

use super::row::{Cell, Row, Status};
use crate::lock::lock;
use crate::visible::visible;

/// A [`Row`] that owns its parts.
pub(super) struct KeptRow {
    cells: Vec<KeptCell>,
    pub(super) status: Status,
    /// Only a failure keeps its case.
    pub(super) case: Option<Case>,
}

enum KeptCell {
    Text(Box<str>),
    Word(&'static str),
    Answer(Answer),
    Rungs(Box<[Rung]>),
    Figure { value: Option<f64>, decimals: usize },
}

impl KeptRow {
    pub(super) fn of(row: &Row<'_>) -> Self {
        let keep = |cell: &Cell<'_>| match *cell {
            Cell::Text(text) => KeptCell::Text(text.into()),
            Cell::Word(word) => KeptCell::Word(word),
            Cell::Answer(answer) => KeptCell::Answer(answer.clone()),
            Cell::Rungs(rungs) => KeptCell::Rungs(rungs.into()),
            Cell::Figure(value, decimals) => KeptCell::Figure { value, decimals },
        };
        let case = row.case.filter(|_| row.status.tone.is_failure()).cloned();
        Self { cells: row.cells.iter().map(keep).collect(), status: row.status, case }
    }

    /// The cell in this place; an empty one if the row is too short.
    pub(super) fn cell(&self, place: usize) -> Cell<'_> {
        match self.cells.get(place) {
            Some(KeptCell::Text(text)) => Cell::Text(text),
            Some(KeptCell::Word(word)) => Cell::Word(word),
            Some(KeptCell::Answer(answer)) => Cell::Answer(answer),
            Some(KeptCell::Rungs(rungs)) => Cell::Rungs(rungs),
            Some(&KeptCell::Figure { value, decimals }) => Cell::Figure(value, decimals),
            None => Cell::Word(""),
        }
    }

    /// The same for a person to read, with control characters made visible.
    pub(super) fn shown(&self, place: usize) -> String {
        visible(&self.cell(place).to_string()).into_owned()
    }
}

/// Rows seen, and those of them that were kept.
#[derive(Default)]
pub(super) struct Gathered {
    pub(super) kept: Vec<KeptRow>,
    pub(super) rows: u64,
    pub(super) failures: u64,
}

/// Which rows a format shows.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    /// A run of up to this many rows is shown whole.
    pub(super) short_run: u64,
    /// Of a longer one, this many failures are.
    pub(super) failures: u64,
    /// With no failure, this many of its first rows are.
    pub(super) passing_rows: u64,
}

pub(super) struct Gatherer {
    quota: Quota,
    all: Mutex<Gathered>,
    /// The counts in `all`, for the threads to read without waiting.
    rows: AtomicU64,
    failures: AtomicU64,
}

impl Gatherer {
    pub(super) fn new(quota: Quota) -> Self {
        Self { quota, all: Mutex::default(), rows: AtomicU64::new(0), failures: AtomicU64::new(0) }
    }

    /// Keeps the row unless it is sure not to be needed, whichever pages are still to come first.
    pub(super) fn add(&self, row: &Row<'_>, page: &mut Gathered) {
        let is_failure = row.status.tone.is_failure();
        let is_early = self.rows.load(Relaxed) + page.rows < self.quota.short_run;
        let has_room_for_failure =
            self.failures.load(Relaxed) + page.failures < self.quota.failures;
        if is_early || is_failure && has_room_for_failure {
            page.kept.push(KeptRow::of(row));
        }
        page.rows += 1;
        page.failures += u64::from(is_failure);
    }

    pub(super) fn append(&self, page: &mut Gathered) {
        let mut all = lock(&self.all);
        all.kept.append(&mut page.kept);
        all.rows += page.rows;
        all.failures += page.failures;
        self.rows.store(all.rows, Relaxed);
        self.failures.store(all.failures, Relaxed);
    }

    /// The rows to show.
    pub(super) fn finish(&self) -> Gathered {
        let mut all = std::mem::take(&mut *lock(&self.all));
        if all.rows <= self.quota.short_run {
            return all;
        }
        if all.failures == 0 {
            all.kept.truncate(self.quota.passing_rows as usize);
        } else {
            all.kept.retain(|row| row.status.tone.is_failure());
            all.kept.truncate(self.quota.failures as usize);
        }
        all
    }
}
