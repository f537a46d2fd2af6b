//! What a program may use.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What a program may use on one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// User and system time, of its descendants too. Wall time may be twice this plus a second,
    /// besides the time spent queuing for a processor.
    pub cpu_time: Duration,
    /// Resident memory. The stack may grow to this as well.
    pub memory_mib: u64,
    /// Standard output.
    pub output_bytes: usize,
    /// How far past `cpu_time` it may run before it is killed, which tells a narrow miss from a loop.
    pub overrun_percent: u32,
}

impl Limits {
    /// These limits, with 1 MiB of output and an overrun of a quarter.
    pub const fn new(cpu_time: Duration, memory_mib: u64) -> Self {
        Self { cpu_time, memory_mib, output_bytes: 1 << 20, overrun_percent: 25 }
    }

    /// A program that sleeps uses no CPU time, so only this stops it.
    pub(crate) fn wall_time(self) -> Duration {
        self.cpu_time.saturating_mul(2).saturating_add(Duration::from_secs(1))
    }

    pub(crate) fn cpu_time_to_kill(self) -> Duration {
        self.cpu_time.saturating_add((self.cpu_time / 100).saturating_mul(self.overrun_percent))
    }

    pub(crate) fn memory_kib(self) -> u64 {
        self.memory_mib.saturating_mul(1024)
    }

    pub(crate) fn memory_bytes(self) -> u64 {
        self.memory_kib().saturating_mul(1024)
    }
}
