//! Holding a running program to its limits of time, memory, processes and files.
//!
//! Memory is watched, not capped: `RLIMIT_AS` stops a JVM from starting, and turns a program that
//! is over its limit into one that crashes.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::os::{ProcessTree, ResourceUsage, Snapshot};
use crate::run::job::Task;
use crate::run::limits::Limits;
use crate::run::outcome::Outcome;
use crate::run::quota::SandboxQuota;

/// However long a program has to queue, it is given up on after this many times its wall time.
const MOST_WALL_TIMES: u32 = 10;
const MEASURE_FOLDER_EVERY: Duration = Duration::from_millis(50);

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
    pub(super) fn start(task: &'a Task) -> Self {
        let own_folder = task.launch.confinement.as_ref().map(|it| &it.own_folder);
        let now = Instant::now();
        Self {
            limits: task.limits,
            quota: own_folder.map(|folder| (SandboxQuota::of(task.kind), Path::new(folder))),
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
