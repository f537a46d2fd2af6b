//! A running program and its descendants.

use std::io;
use std::os::windows::io::AsHandle;
use std::process::Child;
use std::time::{Duration, Instant};

use super::job_object::JobObject;
use super::pipe::OutputPipe;
use super::process_handle::{self, working_set};
use super::status_names::termination_from;
use super::thread_times;
use crate::os::process::{Captured, Ended, Orphan, ResourceUsage, Snapshot};

/// A killed process can hang in a driver, and is then left to Windows.
const LONGEST_DYING: Duration = Duration::from_secs(5);
const PAUSE_AFTER_KILLING: Duration = Duration::from_millis(1);

/// A running program and all that it starts.
pub(crate) struct ProcessTree {
    job: JobObject,
    program: Child,
    stdout: OutputPipe,
    stderr: OutputPipe,
    /// The highest peak that any of its processes was seen with.
    peak_memory_kib: u64,
}

impl ProcessTree {
    /// Whether `is_runnable` can tell.
    pub(crate) const TELLS_OF_QUEUING: bool = false;

    pub(super) fn new(
        job: JobObject,
        program: Child,
        stdout: OutputPipe,
        stderr: OutputPipe,
    ) -> Self {
        Self { job, program, stdout, stderr, peak_memory_kib: 0 }
    }

    /// Waits for the program to end, whatever it prints meanwhile. It may return early.
    pub(crate) fn wait_for_end(&self, timeout: Duration) {
        process_handle::wait_for_end(self.program.as_handle(), timeout);
    }

    /// Reads what the program has printed or, if that is nothing, waits for it to end.
    pub(crate) fn wait_and_read(&mut self, captured: &mut Captured, timeout: Duration) {
        if !self.read_without_waiting(captured) {
            self.wait_for_end(timeout);
        }
    }

    /// Reads what is already in the pipes, and says whether there may be more.
    pub(crate) fn read_without_waiting(&mut self, captured: &mut Captured) -> bool {
        let had_stdout = self.stdout.read_what_is_there(&mut captured.stdout);
        let had_stderr = self.stderr.read_what_is_there(&mut captured.stderr);
        had_stdout || had_stderr
    }

    /// Whether the program itself has ended. Its descendants may still run.
    pub(crate) fn has_ended(&self) -> bool {
        process_handle::wait_for_end(self.program.as_handle(), Duration::ZERO)
    }

    /// What it has used and has started so far. Threads are not counted.
    pub(crate) fn snapshot(&mut self) -> Snapshot {
        let mut snapshot = Snapshot::default();
        let members = self.job.members();
        snapshot.usage.cpu_time =
            self.job.cpu_time().unwrap_or_else(|| thread_times::cpu_time_of_threads(&members));
        for process in members.into_iter().filter_map(process_handle::open_process) {
            let memory = working_set(process.as_handle());
            snapshot.processes += 1;
            snapshot.usage.memory_kib += memory.now_kib;
            self.peak_memory_kib = self.peak_memory_kib.max(memory.peak_kib);
        }
        snapshot
    }

    /// With no `fork`, processes share little more than the system's libraries.
    pub(crate) fn memory_without_repeats_kib(&mut self) -> u64 {
        self.snapshot().usage.memory_kib
    }

    pub(crate) fn is_runnable(&self) -> bool {
        false
    }

    /// Kills the program and every descendant.
    pub(crate) fn kill(&self) {
        self.job.kill();
    }

    /// Waits until they are all gone, since until then their files cannot be removed.
    pub(crate) fn reap(&mut self) -> io::Result<Ended> {
        let status = self.program.wait()?;
        let deadline = Instant::now() + LONGEST_DYING;
        while !self.job.members().is_empty() && Instant::now() < deadline {
            std::thread::sleep(PAUSE_AFTER_KILLING);
        }
        let program = self.program.as_handle();
        let usage = ResourceUsage {
            cpu_time: self.job.cpu_time().unwrap_or_default(),
            memory_kib: working_set(program).peak_kib.max(self.peak_memory_kib),
        };
        Ok(Ended { termination: termination_from(status), usage })
    }

    /// No descendant can outlive the job.
    pub(crate) fn reap_orphan(&self) -> Orphan {
        Orphan::NoneLeft
    }

    pub(crate) fn kill_orphans(&self) -> bool {
        false
    }
}
