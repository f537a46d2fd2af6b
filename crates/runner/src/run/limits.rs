//! What a program may use, and the meter that holds it to that while it runs.
//!
//! Memory is watched, not capped: `RLIMIT_AS` stops a JVM from starting, and turns a program that
//! is over its limit into one that crashes.

use std::path::Path;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::outcome::Outcome;
use super::{RunKind, RunRequest};
use crate::os::{ProcessTree, ResourceUsage, Snapshot};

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
    /// How far past `cpu_time` it may run before it is killed, which tells a narrow miss from a
    /// loop.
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

    pub(super) fn cpu_time_to_kill(self) -> Duration {
        self.cpu_time.saturating_add((self.cpu_time / 100).saturating_mul(self.overrun_percent))
    }

    pub(crate) fn memory_kib(self) -> u64 {
        self.memory_mib.saturating_mul(1024)
    }

    pub(crate) fn memory_bytes(self) -> u64 {
        self.memory_kib().saturating_mul(1024)
    }
}

/// The limits that hold only in the sandbox. No honest solution comes near them.
#[derive(Clone, Copy)]
pub(crate) struct SandboxQuota {
    processes: usize,
    threads: usize,
    /// The size at which a file stops growing. A folder that holds this much is too full.
    pub(crate) bytes: u64,
    files: usize,
}

impl SandboxQuota {
    pub(crate) fn of(kind: RunKind) -> Self {
        match kind {
            RunKind::Solution => {
                Self { processes: 64, threads: 1024, bytes: 64 << 20, files: 1000 }
            }
            RunKind::WithFiles => Self { bytes: 1 << 30, ..Self::of(RunKind::Solution) },
            // Go starts a compiler for each core, and a large table makes a large executable.
            RunKind::Tool => Self { processes: 512, threads: 8192, bytes: 1 << 30, files: 100_000 },
        }
    }

    fn is_exceeded_in(self, folder: &Path) -> bool {
        let mut bytes = 0_u64;
        for (count, entry) in WalkDir::new(folder).min_depth(1).into_iter().flatten().enumerate() {
            bytes = bytes.saturating_add(entry.metadata().map_or(0, |about| about.len()));
            if count >= self.files || bytes >= self.bytes {
                return true;
            }
        }
        false
    }
}

/// However long a program has to queue, it is given up on after this many times its wall time.
const MOST_WALL_TIMES: u32 = 10;
const MEASURE_FOLDER_EVERY: Duration = Duration::from_millis(50);

/// Holds a running program to its limits of time, memory, processes and files.
pub(super) struct Meter<'a> {
    limits: Limits,
    /// In the sandbox, the further limits and the folder that they hold for.
    quota: Option<(SandboxQuota, &'a Path)>,
    started: Instant,
    last_check: Instant,
    folder_last_measured: Instant,
    /// What the tree was using at the last check.
    usage: ResourceUsage,
    was_over_memory: bool,
    /// The time for which it has been on a processor or queuing for one.
    time_runnable: Duration,
}

impl<'a> Meter<'a> {
    pub(super) fn start(request: &'a RunRequest) -> Self {
        let own_folder = request.launch.confinement.as_ref().map(|it| &it.own_folder);
        let now = Instant::now();
        Self {
            limits: request.limits,
            quota: own_folder.map(|folder| (SandboxQuota::of(request.kind), Path::new(folder))),
            started: now,
            last_check: now,
            folder_last_measured: now,
            usage: ResourceUsage::default(),
            was_over_memory: false,
            time_runnable: Duration::ZERO,
        }
    }

    pub(super) fn wall_time(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn since_last_check(&self) -> Duration {
        self.last_check.elapsed()
    }

    pub(super) fn last_usage(&self) -> ResourceUsage {
        self.usage
    }

    pub(super) fn time_queued(&self) -> Option<Duration> {
        let queued = self.time_runnable.saturating_sub(self.usage.cpu_time);
        ProcessTree::TELLS_OF_QUEUING.then_some(queued)
    }

    /// Looks at the tree, and returns the limit for which it is to be stopped.
    pub(super) fn check(&mut self, tree: &mut ProcessTree) -> Option<Outcome> {
        let snapshot = tree.snapshot();
        if self.quota.is_some_and(|(quota, _)| has_too_many_processes(snapshot, quota)) {
            return Some(Outcome::ProcessLimit);
        }
        self.note_time(tree, snapshot.usage.cpu_time);
        if self.is_over_memory(tree, snapshot) {
            return Some(Outcome::MemoryLimit);
        }
        if self.folder_last_measured.elapsed() >= MEASURE_FOLDER_EVERY {
            if self.is_folder_too_full() {
                return Some(Outcome::FileLimit);
            }
            self.folder_last_measured = Instant::now();
        }
        self.is_out_of_time().then_some(Outcome::TimeLimit)
    }

    /// The quota that a program has passed although it ended before a check could see that.
    pub(super) fn check_what_is_left(&self, orphans: usize) -> Option<Outcome> {
        if self.quota.is_some_and(|(quota, _)| orphans >= quota.processes) {
            return Some(Outcome::ProcessLimit);
        }
        self.is_folder_too_full().then_some(Outcome::FileLimit)
    }

    fn note_time(&mut self, tree: &ProcessTree, cpu_time: Duration) {
        let now = Instant::now();
        let passed = now - self.last_check;
        let worked = cpu_time.saturating_sub(self.usage.cpu_time);
        // Asking takes a look at each thread, which a program that has clearly been busy is spared.
        let is_runnable = worked >= passed / 2 || tree.is_runnable();
        self.time_runnable += if is_runnable { passed } else { worked };
        self.last_check = now;
        self.usage.cpu_time += worked;
    }

    fn is_over_memory(&mut self, tree: &mut ProcessTree, snapshot: Snapshot) -> bool {
        let most_kib = self.limits.memory_kib();
        self.usage.memory_kib = snapshot.usage.memory_kib;
        if snapshot.processes <= 1 {
            self.was_over_memory = false;
            return self.usage.memory_kib > most_kib;
        }
        if self.usage.memory_kib > most_kib {
            self.usage.memory_kib = tree.memory_without_repeats_kib();
        }
        // Processes that come or go while they are read can have a page counted twice after all, so
        // it takes two readings in a row.
        let is_over = self.usage.memory_kib > most_kib;
        let was_over = std::mem::replace(&mut self.was_over_memory, is_over);
        is_over && was_over
    }

    fn is_folder_too_full(&self) -> bool {
        self.quota.is_some_and(|(quota, folder)| quota.is_exceeded_in(folder))
    }

    /// The wall time is there to stop a program that sleeps, so queuing does not use it up.
    fn is_out_of_time(&self) -> bool {
        let most_wall_time = self.limits.wall_time();
        let own_time = self.wall_time().saturating_sub(self.time_queued().unwrap_or_default());
        self.usage.cpu_time >= self.limits.cpu_time_to_kill()
            || own_time > most_wall_time
            || self.wall_time() > most_wall_time.saturating_mul(MOST_WALL_TIMES)
    }
}

fn has_too_many_processes(snapshot: Snapshot, quota: SandboxQuota) -> bool {
    snapshot.processes > quota.processes || snapshot.threads > quota.threads
}
