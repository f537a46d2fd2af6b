//! A running program and its descendants, which on Unix are a process group.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use rustix::process::{Pid, Signal, getpid, kill_process, kill_process_group};

use super::pipe::{OutputPipe, wait_for_readable};
use super::wait;
use crate::os::process::{Captured, Ended, Orphan, ParentProcess, Snapshot};
use crate::os::system;

/// No more processes than about this many are looked at, or killed, in one go.
const MOST_LISTED: usize = 1000;
/// The longest wait where nothing tells of a program's end, so that it has to be asked for.
const WAIT_WITHOUT_EXIT_NOTICE: Duration = Duration::from_millis(1);

/// A running program and all that it starts.
pub(crate) struct ProcessTree {
    /// The program's own process, which leads the group.
    program: Pid,
    parent: ParentProcess,
    exit_notice: Option<OwnedFd>,
    stdout: OutputPipe,
    stderr: OutputPipe,
}

impl ProcessTree {
    /// Whether `is_runnable` can tell.
    pub(crate) const TELLS_OF_QUEUING: bool = system::TELLS_OF_QUEUING;

    /// Takes charge of a child that leads a process group, given our ends of its two pipes.
    pub(super) fn new(
        program: Pid,
        parent: ParentProcess,
        stdout: OwnedFd,
        stderr: OwnedFd,
    ) -> Self {
        Self {
            program,
            parent,
            exit_notice: system::exit_notice(program),
            stdout: OutputPipe::new(stdout),
            stderr: OutputPipe::new(stderr),
        }
    }

    /// Waits for the program to end, whatever it prints meanwhile. It may return early.
    pub(crate) fn wait_for_end(&self, timeout: Duration) {
        if let Some(notice) = &self.exit_notice {
            wait_for_readable([notice.as_fd()], timeout);
        }
    }

    /// Waits for the program to print or to end, and reads some of what it printed. It may return
    /// early.
    pub(crate) fn wait_and_read(&mut self, captured: &mut Captured, timeout: Duration) {
        let notice = self.exit_notice.as_ref().map(OwnedFd::as_fd);
        let timeout = match notice {
            Some(_) => timeout,
            None => timeout.min(WAIT_WITHOUT_EXIT_NOTICE),
        };
        let awaited = [self.stdout.descriptor(), self.stderr.descriptor(), notice];
        let readable = wait_for_readable(awaited.into_iter().flatten(), timeout);
        self.stdout.read_if_among(&readable, &mut captured.stdout);
        self.stderr.read_if_among(&readable, &mut captured.stderr);
    }

    /// Reads some of what is already in the pipes, and says whether there may be more.
    pub(crate) fn read_without_waiting(&mut self, captured: &mut Captured) -> bool {
        let pipes = [self.stdout.descriptor(), self.stderr.descriptor()];
        let readable = wait_for_readable(pipes.into_iter().flatten(), Duration::ZERO);
        self.stdout.read_if_among(&readable, &mut captured.stdout);
        self.stderr.read_if_among(&readable, &mut captured.stderr);
        !readable.is_empty()
    }

    /// Whether the program itself has ended. Its descendants may still run.
    pub(crate) fn has_ended(&self) -> bool {
        wait::has_ended(self.program)
    }

    /// What it has used and has started so far, or zeros where the system does not tell.
    pub(crate) fn snapshot(&mut self) -> Snapshot {
        system::snapshot(&self.members())
    }

    /// Its resident memory, in which a page that its processes share counts once. This is slow.
    pub(crate) fn memory_without_repeats_kib(&mut self) -> u64 {
        system::memory_without_repeats_kib(&self.members())
    }

    /// Whether one of its threads is on a processor, or is queuing for one.
    pub(crate) fn is_runnable(&self) -> bool {
        system::is_runnable(&self.members())
    }

    /// Kills the program, its group, and any descendant that will not turn up as an orphan.
    pub(crate) fn kill(&self) {
        if self.parent == ParentProcess::Shared {
            kill_each(&self.members());
        }
        // This fails if the group is empty, which is no trouble.
        let _ = kill_process_group(self.program, Signal::KILL);
        // The program may have left its own group.
        kill_each(&[self.program]);
    }

    /// Waits for the program to end, and frees its id.
    pub(crate) fn reap(&mut self) -> io::Result<Ended> {
        wait::reap(self.program)
    }

    /// Reaps one orphan, without waiting. Only a dedicated parent has any.
    pub(crate) fn reap_orphan(&self) -> Orphan {
        if self.parent == ParentProcess::Shared {
            return Orphan::NoneLeft;
        }
        match wait::reap_any_ended() {
            Ok(Some(orphan)) => Orphan::Reaped(orphan.usage),
            Ok(None) => Orphan::StillRunning,
            // A process with no children gets an error.
            Err(_) => Orphan::NoneLeft,
        }
    }

    /// Kills the orphans and their descendants, and says whether it found any.
    pub(crate) fn kill_orphans(&self) -> bool {
        if self.parent == ParentProcess::Shared {
            return false;
        }
        let orphans = descendants(getpid());
        kill_each(&orphans);
        !orphans.is_empty()
    }

    fn members(&self) -> Vec<Pid> {
        let root = match self.parent {
            ParentProcess::Dedicated => getpid(),
            ParentProcess::Shared => self.program,
        };
        let mut members = descendants(root);
        for process in system::unadopted(self.program).into_iter().chain([self.program]) {
            if !members.contains(&process) {
                members.push(process);
            }
        }
        members
    }
}

/// Children, their children and so on. They may multiply faster than they are listed, so the list
/// has a bound.
fn descendants(root: Pid) -> Vec<Pid> {
    let mut found = system::children(root);
    let mut visited = 0;
    while let Some(&parent) = found.get(visited)
        && found.len() <= MOST_LISTED
    {
        found.extend(system::children(parent));
        visited += 1;
    }
    found
}

fn kill_each(processes: &[Pid]) {
    for &process in processes {
        // This fails if the process has gone already, which is no trouble.
        let _ = kill_process(process, Signal::KILL);
    }
}
