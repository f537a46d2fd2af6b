//! What a program may use.

use std::time::Duration;

use serde::Serialize;

/// What a program may use on one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
    /// These limits, with 1 MiB of output.
    pub fn new(cpu_time: Duration, memory_mib: u64) -> Self {
        Self { cpu_time, memory_mib, output_bytes: 1 << 20 }
    }

    /// A program that sleeps uses no CPU time, so only this stops it.
    pub(crate) fn wall_time(self) -> Duration {
        self.cpu_time.saturating_mul(2).saturating_add(Duration::from_secs(1))
    }

    /// A program runs a quarter past its limit before it is killed, to tell a narrow miss from a
    /// loop.
    pub(crate) fn cpu_time_to_kill(self) -> Duration {
        self.cpu_time.saturating_add(self.cpu_time / 4)
    }

    pub(crate) fn memory_kib(self) -> u64 {
        self.memory_mib.saturating_mul(1024)
    }

    pub(crate) fn memory_bytes(self) -> u64 {
        self.memory_kib().saturating_mul(1024)
    }
}
