//! The limits of a run, and what came of it.

use std::fmt;
use std::time::Duration;

/// What a program may use on one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// User and system time, of its descendants too. Wall time may be twice this plus a second.
    pub cpu_time: Duration,
    /// Resident memory. The stack may grow to this as well.
    pub memory_mib: u64,
    /// Standard output.
    pub output_bytes: usize,
}

impl Limits {
    /// With 1 MiB of output.
    pub fn new(cpu_time: Duration, memory_mib: u64) -> Self {
        Self { cpu_time, memory_mib, output_bytes: 1 << 20 }
    }

    pub(crate) fn wall_time(self) -> Duration {
        self.cpu_time.saturating_mul(2).saturating_add(Duration::from_secs(1))
    }

    /// A program runs a quarter past its limit before it is killed, to tell a narrow miss from a loop.
    pub(crate) fn cpu_time_to_kill(self) -> Duration {
        self.cpu_time.saturating_add(self.cpu_time / 4)
    }

    pub(crate) fn memory_kib(self) -> u64 {
        self.memory_mib.saturating_mul(1024)
    }
}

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
        f.write_str(match self.0 {
            libc::SIGSEGV => "SIGSEGV (a bad address, or a stack overflow)",
            libc::SIGABRT => "SIGABRT (a failed assertion, or an uncaught exception)",
            libc::SIGFPE => "SIGFPE (a division by zero)",
            libc::SIGILL => "SIGILL (often a function that returns no value)",
            libc::SIGBUS => "SIGBUS (a bad address)",
            libc::SIGTRAP => "SIGTRAP",
            libc::SIGKILL => "SIGKILL",
            libc::SIGTERM => "SIGTERM",
            libc::SIGINT => "SIGINT",
            libc::SIGHUP => "SIGHUP",
            libc::SIGPIPE => "SIGPIPE",
            libc::SIGALRM => "SIGALRM",
            other => return write!(f, "signal {other}"),
        })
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
        self.outcome == Outcome::TimeLimit
            && (limits.cpu_time / 4..limits.cpu_time_to_kill()).contains(&self.cpu_time)
    }
}
