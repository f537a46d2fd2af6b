//! Baekjoon's allowances for slow languages. The figures are second-hand, from the source of
//! testcase.ac.

use std::time::Duration;

use crate::run::limits::Limits;

/// Each limit is multiplied first, and then added to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extras {
    time_factor: u32,
    added_seconds: u64,
    memory_factor: u64,
    added_mib: u64,
}

impl Extras {
    pub(super) const NONE: Self =
        Self { time_factor: 1, added_seconds: 0, memory_factor: 1, added_mib: 0 };
    pub(super) const RUST: Self = Self { added_mib: 16, ..Self::NONE };
    pub(super) const GO: Self = Self { added_seconds: 2, added_mib: 512, ..Self::NONE };
    pub(super) const JVM: Self =
        Self { time_factor: 2, added_seconds: 1, memory_factor: 2, added_mib: 16 };
    pub(super) const NODE: Self =
        Self { time_factor: 3, added_seconds: 2, memory_factor: 2, added_mib: 0 };
    pub(super) const CPYTHON: Self = Self { added_mib: 32, ..Self::NODE };
    pub(super) const PYPY: Self = Self { added_mib: 128, ..Self::NODE };

    pub(super) fn added_to(self, limits: Limits) -> Limits {
        let multiplied_time = limits.cpu_time.saturating_mul(self.time_factor);
        let multiplied_memory = limits.memory_mib.saturating_mul(self.memory_factor);
        Limits {
            cpu_time: multiplied_time.saturating_add(Duration::from_secs(self.added_seconds)),
            memory_mib: multiplied_memory.saturating_add(self.added_mib),
            ..limits
        }
    }
}
