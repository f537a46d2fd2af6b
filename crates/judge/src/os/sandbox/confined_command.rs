//! Starting a confined program for little more than an ordinary one costs.
//!
//! The standard library can confine a child only after a `fork`, and the kernel compiles a seccomp
//! filter for each process that takes it on. Together these cost half as much as running a small
//! solution. So the supervisor takes on the filters itself, once, and its child borrows the supervisor's
//! memory until `exec`, as the child of `posix_spawn` does.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::ffi::{CString, OsStr, OsString, c_char, c_int, c_void};
use std::fs::File;
use std::io::{self, PipeWriter};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustix::process::{Pid, WaitOptions, chdir, setpgid, waitpid};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

use super::restrictions::Restrictions;
use super::system_calls::CommonFilters;
use crate::os::launch::{Confinement, Environment, Launch};

/// The child only makes a dozen system calls on this stack.
const CHILD_STACK_BYTES: usize = 64 << 10;
/// What a shell gives for a program that it cannot start. Nobody looks at it.
const CANNOT_START: c_int = 127;

/// A program that is ready to be started in the sandbox, by a process that has one thread and no
/// other work.
pub(in crate::os) struct ConfinedCommand {
    prepared: PreparedExec,
    /// A stack has to be aligned to 16 bytes, as `u128` is.
    child_stack: Vec<u128>,
}

struct PreparedExec {
    program: CString,
    words: CStrings,
    variables: CStrings,
    folder: CString,
    restrictions: Restrictions,
}

/// What the child is lent, and what it leaves if it cannot become the program.
struct ChildSetup<'a> {
    prepared: &'a mut PreparedExec,
    stdin: BorrowedFd<'a>,
    stdout: BorrowedFd<'a>,
    stderr: BorrowedFd<'a>,
    failure: Option<io::Error>,
}

impl ConfinedCommand {
    /// From now on this process itself may make only the calls that a confined one may.
    pub(in crate::os) fn new(launch: &Launch, confinement: &Confinement) -> io::Result<Self> {
        static HAS_THE_FILTERS: AtomicBool = AtomicBool::new(false);
        if !HAS_THE_FILTERS.load(Relaxed) {
            CommonFilters::new()?.apply()?;
            HAS_THE_FILTERS.store(true, Relaxed);
        }
        let words = std::iter::once(&launch.program).chain(&launch.arguments);
        let prepared = PreparedExec {
            program: c_string(&launch.program)?,
            words: CStrings::new(words)?,
            variables: CStrings::new(&assignments(&launch.environment))?,
            folder: c_string(&launch.folder)?,
            restrictions: Restrictions::new(launch, confinement)?,
        };
        Ok(Self { prepared, child_stack: vec![0; CHILD_STACK_BYTES / size_of::<u128>()] })
    }

    /// Starts the program in a process group of its own.
    pub(in crate::os) fn spawn(
        &mut self,
        stdin: &File,
        stdout: &PipeWriter,
        stderr: &PipeWriter,
    ) -> io::Result<Pid> {
        let mut child = ChildSetup {
            prepared: &mut self.prepared,
            stdin: stdin.as_fd(),
            stdout: stdout.as_fd(),
            stderr: stderr.as_fd(),
            failure: None,
        };
        let top_of_stack = self.child_stack.as_mut_ptr_range().end;
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: `CLONE_VFORK` holds this thread until the child has called `exec` or has ended,
        // so the child alone uses `child` and the stack, and both outlive that use.
        let id = unsafe {
            libc::clone(start_child, top_of_stack.cast(), flags, (&raw mut child).cast())
        };
        let Some(program) = Pid::from_raw(id.max(0)) else {
            return Err(io::Error::last_os_error());
        };
        if let Some(failure) = child.failure {
            waitpid(Some(program), WaitOptions::empty())?;
            return Err(failure);
        }
        Ok(program)
    }
}

extern "C" fn start_child(child: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its `ChildSetup`, and does not run again until this process is done with it.
    let child = unsafe { &mut *child.cast::<ChildSetup<'_>>() };
    let Err(failure) = child.become_the_program();
    child.failure = Some(failure);
    CANNOT_START
}

impl ChildSetup<'_> {
    /// This runs in the supervisor's memory, so it only makes system calls.
    fn become_the_program(&mut self) -> io::Result<std::convert::Infallible> {
        let PreparedExec { program, words, variables, folder, restrictions } = self.prepared;
        setpgid(None, None)?;
        dup2_stdin(self.stdin)?;
        dup2_stdout(self.stdout)?;
        dup2_stderr(self.stderr)?;
        chdir(folder.as_c_str())?;
        // Rust ignores this signal, and the program would inherit that.
        // SAFETY: the default needs no handler, and the child has its own table of handlers.
        unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
        restrictions.apply()?;
        // SAFETY: the path ends in a zero, and both lists are of such strings and end in null.
        unsafe {
            libc::execve(program.as_ptr(), words.pointers.as_ptr(), variables.pointers.as_ptr())
        };
        Err(io::Error::last_os_error())
    }
}

/// A list of strings as `execve` takes it.
struct CStrings {
    /// One for each string, and then null.
    pointers: Vec<*const c_char>,
    _strings: Vec<CString>,
}

impl CStrings {
    fn new<'a>(texts: impl IntoIterator<Item = &'a OsString>) -> io::Result<Self> {
        let strings =
            texts.into_iter().map(|text| c_string(text)).collect::<io::Result<Vec<_>>>()?;
        let mut pointers: Vec<_> = strings.iter().map(|string| string.as_ptr()).collect();
        pointers.push(std::ptr::null());
        Ok(Self { pointers, _strings: strings })
    }
}

fn c_string(text: &OsStr) -> io::Result<CString> {
    Ok(CString::new(text.as_bytes())?)
}

/// `NAME=value` for each variable.
fn assignments(environment: &Environment) -> Vec<OsString> {
    let mut variables = BTreeMap::new();
    if environment.keeps_the_users {
        variables.extend(std::env::vars_os());
    }
    variables.extend(environment.variables.iter().cloned());
    variables.into_iter().map(|(name, value)| [name, value].join(OsStr::new("="))).collect()
}
