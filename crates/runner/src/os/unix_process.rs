//! A program and its descendants, which on Unix are a process group: starting it, reading its pipes
//! without ever blocking on one, killing it, and waiting for it.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getpid, getrlimit, kill_process,
    kill_process_group, setrlimit, waitid,
};

use super::sandbox::{ConfinedCommand, confine_child};
use super::{
    Captured, Ended, Launch, Orphan, ParentProcess, ResourceUsage, Snapshot, Termination, system,
};

/// Starts one program as often as is wanted.
pub(crate) struct Launcher {
    command: StartMethod,
    input: OsString,
    parent: ParentProcess,
}

enum StartMethod {
    Ordinary(Command),
    /// The quick way into the sandbox, which only a dedicated parent can take.
    Confined(ConfinedCommand),
}

impl Launcher {
    /// A dedicated parent takes on some of the limits itself, to pass them on at no cost. Once it
    /// has prepared a confined launch, it is fit for no other kind.
    pub(crate) fn new(launch: &Launch, parent: ParentProcess) -> io::Result<Self> {
        if let (ParentProcess::Dedicated, Some(stack_bytes)) = (parent, launch.stack_bytes) {
            set_stack(stack_bytes);
        }
        let command = match (parent, &launch.confinement) {
            (ParentProcess::Dedicated, None) => StartMethod::Ordinary(command_for(launch)),
            (ParentProcess::Dedicated, Some(confinement)) => {
                StartMethod::Confined(ConfinedCommand::new(launch, confinement)?)
            }
            (ParentProcess::Shared, _) => {
                StartMethod::Ordinary(command_that_limits_itself(launch)?)
            }
        };
        Ok(Self { command, input: launch.input.clone(), parent })
    }

    /// Starts the program in a process group of its own, with its output captured.
    pub(crate) fn spawn(&mut self) -> io::Result<ProcessTree> {
        let input = File::open(&self.input)?;
        let (stdout, stdout_end) = io::pipe()?;
        let (stderr, stderr_end) = io::pipe()?;
        let program = match &mut self.command {
            StartMethod::Ordinary(command) => {
                let child = command.stdin(input).stdout(stdout_end).stderr(stderr_end).spawn();
                // The command would keep the child's ends of the pipes open.
                command.stdout(Stdio::null()).stderr(Stdio::null());
                Pid::from_child(&child?)
            }
            StartMethod::Confined(command) => command.spawn(&input, &stdout_end, &stderr_end)?,
        };
        Ok(ProcessTree::new(program, self.parent, stdout.into(), stderr.into()))
    }
}

fn command_for(launch: &Launch) -> Command {
    let mut command = launch.to_command();
    command.process_group(0);
    command
}

/// This forces a `fork`, which is slower than a plain spawn.
#[allow(unsafe_code)]
fn command_that_limits_itself(launch: &Launch) -> io::Result<Command> {
    let mut command = command_for(launch);
    if let Some(stack_bytes) = launch.stack_bytes {
        let set_stack = move || {
            set_stack(stack_bytes);
            Ok(())
        };
        // SAFETY: between fork and exec the closure only makes system calls: it neither allocates
        // nor locks.
        unsafe { command.pre_exec(set_stack) };
    }
    if let Some(confinement) = &launch.confinement {
        confine_child(&mut command, launch, confinement)?;
    }
    Ok(command)
}

const LEAST_STACK_BYTES: u64 = 8 << 20;
/// Each thread reserves as much as the stack's limit, so the limit cannot be boundless.
const MOST_STACK_BYTES: u64 = 2 << 30;

/// Lets the stack of this process and its children grow to `stack_bytes`, or as near as is allowed,
/// and turns core files off. It only makes system calls, so a child may call it before `exec`.
fn set_stack(stack_bytes: u64) {
    set_soft_limit(Resource::Stack, stack_bytes.clamp(LEAST_STACK_BYTES, MOST_STACK_BYTES));
    set_soft_limit(Resource::Core, 0);
}

fn set_soft_limit(resource: Resource, wanted: u64) {
    let maximum = getrlimit(resource).maximum;
    let allowed = wanted.min(maximum.unwrap_or(u64::MAX));
    // If the system refuses, the program can still run with the limit that it inherits.
    let _ = setrlimit(resource, Rlimit { current: Some(allowed), maximum });
}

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
    fn new(program: Pid, parent: ParentProcess, stdout: OwnedFd, stderr: OwnedFd) -> Self {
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
        has_ended(self.program)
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
        reap(self.program)
    }

    /// Reaps one orphan, without waiting. Only a dedicated parent has any.
    pub(crate) fn reap_orphan(&self) -> Orphan {
        if self.parent == ParentProcess::Shared {
            return Orphan::NoneLeft;
        }
        match reap_any_ended() {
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

const BYTES_IN_ONE_READ: usize = 16 << 10;

/// Our end of a program's standard output or standard error.
struct OutputPipe {
    /// This is `None` once the pipe has closed.
    file: Option<File>,
}

impl OutputPipe {
    fn new(end: OwnedFd) -> Self {
        Self { file: Some(end.into()) }
    }

    fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.file.as_ref().map(File::as_fd)
    }

    /// Reads once onto the end of `bytes`, if [`wait_for_readable`] found this pipe `readable`.
    fn read_if_among(&mut self, readable: &[RawFd], bytes: &mut Vec<u8>) {
        let Some(file) = &mut self.file else {
            return;
        };
        if !readable.contains(&file.as_raw_fd()) {
            return;
        }
        let mut buffer = [0; BYTES_IN_ONE_READ];
        match file.read(&mut buffer) {
            Ok(0) | Err(_) => self.file = None,
            Ok(length) => bytes.extend_from_slice(&buffer[..length]),
        }
    }
}

/// Waits until one of the descriptors can be read or is closed, and returns all that are so.
pub(super) fn wait_for_readable<'a>(
    descriptors: impl IntoIterator<Item = BorrowedFd<'a>>,
    timeout: Duration,
) -> Vec<RawFd> {
    let mut polled: Vec<PollFd<'a>> = descriptors
        .into_iter()
        .map(|descriptor| PollFd::from_borrowed_fd(descriptor, PollFlags::IN))
        .collect();
    let timeout = Timespec::try_from(timeout).ok();
    // An error, such as a signal's arrival, marks nothing as readable, just as a timeout does.
    let _ = poll(&mut polled, timeout.as_ref());
    polled
        .iter()
        .filter(|entry| !entry.revents().is_empty())
        .map(|entry| entry.as_fd().as_raw_fd())
        .collect()
}

const ANY_CHILD: libc::pid_t = -1;

/// Whether the child has ended. It is left unreaped, so its id cannot yet be given to another
/// process, and its group can be killed safely.
fn has_ended(child: Pid) -> bool {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let is_running = matches!(waitid(WaitId::Pid(child), options), Ok(None));
    !is_running
}

/// Waits for a child to end, and reaps it.
fn reap(child: Pid) -> io::Result<Ended> {
    let ended = wait4(child.as_raw_pid(), 0)?;
    ended.ok_or_else(|| io::ErrorKind::NotFound.into())
}

/// Reaps any child that has ended already. It fails if this process has no children.
fn reap_any_ended() -> io::Result<Option<Ended>> {
    wait4(ANY_CHILD, libc::WNOHANG)
}

/// Only `wait4` says what a child used, and only `libc` offers it.
#[allow(unsafe_code)]
fn wait4(child: libc::pid_t, options: libc::c_int) -> io::Result<Option<Ended>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, for which zero is a value.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    loop {
        // SAFETY: both pointers are to live values of the right types.
        let reaped = unsafe { libc::wait4(child, &mut status, options, &mut usage) };
        if reaped == 0 {
            return Ok(None);
        }
        if reaped > 0 {
            let termination = termination_from(ExitStatus::from_raw(status));
            return Ok(Some(Ended { termination, usage: usage_from(&usage) }));
        }
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
}

fn termination_from(status: ExitStatus) -> Termination {
    match status.signal() {
        Some(signal) => Termination::Signal(signal),
        None => Termination::ExitCode(status.code().unwrap_or(-1)),
    }
}

fn usage_from(usage: &libc::rusage) -> ResourceUsage {
    ResourceUsage {
        cpu_time: duration_from(usage.ru_utime) + duration_from(usage.ru_stime),
        memory_kib: usage.ru_maxrss as u64 * system::PEAK_MEMORY_UNIT_BYTES / 1024,
    }
}

fn duration_from(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

/// Whoever has started us may ignore `SIGCHLD`, and then children would vanish before they are
/// reaped.
#[allow(unsafe_code)]
pub(super) fn keep_ended_children() {
    // SAFETY: the default needs no handler.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}
