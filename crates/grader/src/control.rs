//! Following a job, and stopping it.

use std::sync::Arc;

use ladderpipe_runner::Cancel;

use crate::error::Error;

/// What a job is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage<'a> {
    /// Solving cases. Its units are bytes of input.
    Solving,
    /// The same, and holding stored answers to the results.
    Grading,
    /// Making cases. Its units are cases.
    Making,
    /// Comparing outputs. Its units are pairs of files.
    Comparing,
    /// Measuring throughput. Its units are measurements.
    Measuring,
    /// Building programs.
    Building,
    /// Running the solution of this name on its cases, which are the units.
    Judging(&'a str),
    /// Running several solutions, which are the units.
    JudgingSeveral,
    /// Running a solution on fresh cases.
    Stress,
    /// Looking for smaller failing cases, and for the mistakes behind them.
    Shrinking,
    /// Running the known mistakes on cases, which are the units.
    Auditing,
}

/// Hears how a job is getting on. A job has one stage at a time.
pub trait Progress: Send + Sync {
    /// A stage begins. `total` is its units of work, if that is known.
    fn begin(&self, _stage: Stage<'_>, _total: Option<u64>) {}

    /// So many more cases and units are done. It is called from any thread.
    fn advance(&self, _cases: u64, _units: u64) {}

    /// The stage has ended, whether well or not.
    fn end(&self) {}
}

struct Unheard;

impl Progress for Unheard {}

/// Who hears of a job's progress, and what stops it. By default nobody and nothing.
///
/// ```
/// use ladderpipe_grader::{Cancel, Control, Error, Grader, ReadOptions, Reader, Task};
///
/// let cancel = Cancel::new();
/// let grader = Grader::new(Task::Solve).control(Control::new().cancel(&cancel));
/// cancel.cancel(); // As a rule, another thread does this.
/// let mut reader = Reader::from_bytes("a.in", "2 0 1".as_bytes(), ReadOptions::default());
/// assert!(matches!(grader.run(&mut reader), Err(Error::Cancelled)));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Control {
    progress: Arc<dyn Progress>,
    cancel: Cancel,
}

impl Default for Control {
    fn default() -> Self {
        Self::new()
    }
}

impl Control {
    /// The default.
    pub fn new() -> Self {
        Self { progress: Arc::new(Unheard), cancel: Cancel::new() }
    }

    /// Tells `progress` how the job is getting on.
    pub fn progress(self, progress: Arc<dyn Progress>) -> Self {
        Self { progress, ..self }
    }

    /// Ends the job with [`Error::Cancelled`] once `cancel` is used. Programs are killed at once;
    /// our own solver first finishes the chunk of cases that it has begun.
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    pub(crate) fn cancellation(&self) -> &Cancel {
        &self.cancel
    }

    /// Fails if the job has been cancelled.
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.cancel.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub(crate) fn begin(&self, stage: Stage<'_>, total: Option<u64>) -> RunningStage<'_> {
        self.progress.begin(stage, total);
        RunningStage(&*self.progress)
    }
}

/// A stage that ends when this is dropped.
pub(crate) struct RunningStage<'a>(&'a dyn Progress);

impl RunningStage<'_> {
    pub(crate) fn advance(&self, cases: u64, units: u64) {
        self.0.advance(cases, units);
    }
}

impl Drop for RunningStage<'_> {
    fn drop(&mut self) {
        self.0.end();
    }
}
