//! Unix, where a program and its descendants are a process group.

mod pipe;
mod resource_limits;
mod signal_names;
mod wait;

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{ChildStdout, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, getpid, kill_process, kill_process_group};

use self::pipe::{Pipe, wait_for_readable};
pub(crate) use self::signal_names::describe_signal;
#[cfg(target_os = "linux")]
use super::linux as system;
#[cfg(not(target_os = "linux"))]
use super::other_unix as system;
use super::process::{Captured, Ended, Orphan, ParentProcess, ResourceUsage};

pub(crate) const IS_SUPPORTED: bool = true;
/// A file that is always empty.
pub(crate) const NULL_DEVICE: &str = "/dev/null";
/// A folder whose files are kept in memory, if it exists.
pub(crate) const FOLDER_IN_MEMORY: Option<&str> = Some("/dev/shm");

/// The longest wait where nothing tells of a program's end, so that it has to be asked for.
const WAIT_WITHOUT_EXIT_NOTICE: Duration = Duration::from_millis(1);

/// A running program and all that it starts.
pub(crate) struct ProcessTree {
    /// The program's own process, which leads the group.
    program: Pid,
    parent: ParentProcess,
    exit_notice: Option<OwnedFd>,
    stdout: Pipe,
    stderr: Pipe,
}

impl ProcessTree {
    /// Starts `command` with its output captured. Given `stack_bytes`, its stack may grow to that
    /// size and it leaves no core file.
    pub(crate) fn spawn(
        mut command: Command,
        parent: ParentProcess,
        stack_bytes: Option<u64>,
    ) -> io::Result<Self> {
        command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(stack_bytes) = stack_bytes {
            match parent {
                ParentProcess::Dedicated => resource_limits::set_in_this_process(stack_bytes),
                ParentProcess::Shared => resource_limits::set_in_child(&mut command, stack_bytes),
            }
        }
        let child = command.spawn()?;
        let program = Pid::from_child(&child);
        Ok(Self {
            program,
            parent,
            exit_notice: system::exit_notice(program),
            stdout: Pipe::new(child.stdout),
            stderr: Pipe::new(child.stderr),
        })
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

    /// The CPU time so far and the memory now, or zeros where the system does not tell.
    pub(crate) fn usage(&self) -> ResourceUsage {
        system::usage(&self.members())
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
    pub(crate) fn reap(&self) -> io::Result<Ended> {
        wait::reap(self.program, system::PEAK_MEMORY_UNIT_BYTES)
    }

    /// Reaps one orphan, without waiting. Only a dedicated parent has any.
    pub(crate) fn reap_orphan(&self) -> Orphan {
        if self.parent == ParentProcess::Shared {
            return Orphan::NoneLeft;
        }
        match wait::reap_any_ended(system::PEAK_MEMORY_UNIT_BYTES) {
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
        let orphans = system::descendants(getpid());
        kill_each(&orphans);
        !orphans.is_empty()
    }

    fn members(&self) -> Vec<Pid> {
        let root = match self.parent {
            ParentProcess::Dedicated => getpid(),
            ParentProcess::Shared => self.program,
        };
        let mut members = system::descendants(root);
        if !members.contains(&self.program) {
            members.push(self.program);
        }
        members
    }
}

fn kill_each(processes: &[Pid]) {
    for &process in processes {
        // This fails if the process has gone already, which is no trouble.
        let _ = kill_process(process, Signal::KILL);
    }
}

/// Makes this process fit to be a [`ParentProcess::Dedicated`].
pub(crate) fn adopt_orphans() {
    system::adopt_orphans();
}

/// Keeps the terminal's Ctrl-C from reaching the process that `command` starts.
pub(crate) fn detach_from_ctrl_c(command: &mut Command) {
    command.process_group(0);
}

/// Waits until a child's output can be read or is closed, and says whether that came in time.
pub(crate) fn wait_until_readable(output: &ChildStdout, timeout: Duration) -> bool {
    !wait_for_readable([output.as_fd()], timeout).is_empty()
}

/// Whether this process's standard input can be read or is closed.
pub(crate) fn is_stdin_readable() -> bool {
    !wait_for_readable([io::stdin().as_fd()], Duration::ZERO).is_empty()
}

/// This process's standard output, without the standard library's buffer.
pub(crate) fn unbuffered_stdout() -> io::Result<File> {
    let descriptor = io::stdout().as_fd().try_clone_to_owned()?;
    Ok(File::from(descriptor))
}
