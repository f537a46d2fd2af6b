//! What came of a run.

use std::fmt;
use std::time::Duration;

use crate::os;
use crate::run::limits::Limits;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// By itself and within the limits, with this exit code.
    Exited(i32),
    /// By a signal that was not ours.
    Signalled(Signal),
    /// It passed the CPU time or the wall time.
    TimeLimit,
    /// It passed the memory limit, or its runtime gave up for lack of memory.
    MemoryLimit,
    /// It wrote too much to standard output.
    OutputLimit,
}

/// A signal's number. It displays as its name and its usual cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signal(pub i32);

impl fmt::Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match os::describe_signal(self.0) {
            Some(description) => f.write_str(description),
            None => write!(f, "signal {}", self.0),
        }
    }
}

/// One run of a program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// How it ended.
    pub outcome: Outcome,
    /// What it printed, up to the limit.
    pub stdout: Vec<u8>,
    /// The last few kilobytes of its standard error.
    pub stderr: Vec<u8>,
    /// User and system time.
    pub cpu_time: Duration,
    /// From start to end.
    pub wall_time: Duration,
    /// The peak of its resident memory.
    pub memory_kib: u64,
}

impl Run {
    /// Whether it was out of time so narrowly, or so starved of the processor, that it might pass
    /// on a quiet machine.
    pub fn is_narrow_miss(&self, limits: Limits) -> bool {
        let was_mostly_asleep = self.cpu_time < limits.cpu_time / 4;
        let was_far_over = self.cpu_time >= limits.cpu_time_to_kill();
        self.outcome == Outcome::TimeLimit && !was_mostly_asleep && !was_far_over
    }
}
