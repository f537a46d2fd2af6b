//! What every platform says about processes, in the same types.

use std::time::Duration;

/// What else the process that starts a program does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ParentProcess {
    /// Nothing else: it has adopted the orphans, and every child that it has is the program's.
    Dedicated,
    /// Anything, so it may have children of its own, which must be left alone.
    Shared,
}

/// What one or more processes have used.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ResourceUsage {
    /// User and system time.
    pub(crate) cpu_time: Duration,
    /// Resident memory: the present amount for living processes, and the peak for ended ones.
    pub(crate) memory_kib: u64,
}

/// A look at a running program and all that it has started.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Snapshot {
    /// A page that several of the processes share counts for each of them.
    pub(crate) usage: ResourceUsage,
    pub(crate) processes: usize,
    pub(crate) threads: usize,
}

/// What ended a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Termination {
    ExitCode(i32),
    Signal(i32),
}

/// A process that has ended. Its usage covers the descendants that it waited for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ended {
    pub(crate) termination: Termination,
    pub(crate) usage: ResourceUsage,
}

/// What came of looking for a descendant that has outlived its parent.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Orphan {
    /// One had ended, and is now gone.
    Reaped(ResourceUsage),
    /// There are some, and none of them has ended.
    StillRunning,
    NoneLeft,
}

/// What has been read from a program.
#[derive(Debug, Default)]
pub(crate) struct Captured {
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: Vec<u8>,
}
