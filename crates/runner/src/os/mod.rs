//! The boundary to the operating system. Nothing outside this folder asks which platform it is on,
//! and nothing inside it knows the rest of the crate. Only here may code be `unsafe`.
//!
//! This file has the types that every platform shares. Unix and Windows offer the same items, of
//! which `Launcher` and `ProcessTree` are the main ones. What differs among Unix systems goes by
//! the names `system` and `sandbox`.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod linux_sandbox;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod linux_seccomp;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod no_sandbox;
#[cfg(all(unix, not(any(target_os = "linux", target_os = "macos"))))]
mod other_unix;
#[cfg(unix)]
mod unix;
#[cfg(unix)]
mod unix_process;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
mod windows_process;

use std::ffi::OsString;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

#[cfg(target_os = "linux")]
use linux as system;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
use linux_sandbox as sandbox;
#[cfg(target_os = "macos")]
use macos as system;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
use no_sandbox as sandbox;
#[cfg(all(unix, not(any(target_os = "linux", target_os = "macos"))))]
use other_unix as system;
pub(crate) use sandbox::check_sandbox;
use serde::{Deserialize, Serialize};
#[cfg(unix)]
pub(crate) use unix::*;
#[cfg(unix)]
pub(crate) use unix_process::{Launcher, ProcessTree};
#[cfg(windows)]
pub(crate) use windows::*;
#[cfg(windows)]
pub(crate) use windows_process::{Launcher, ProcessTree};

/// How a process is to be started. It is sent to the supervisor, so paths are `OsString`s: `serde`
/// refuses a `PathBuf` that is not UTF-8.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Launch {
    /// Its absolute path.
    pub(crate) program: OsString,
    pub(crate) arguments: Vec<OsString>,
    /// The folder to run in.
    pub(crate) folder: OsString,
    /// The input is a file, as at the judge: a program may seek in it, map it, or never read it.
    pub(crate) input: OsString,
    pub(crate) environment: Environment,
    /// With this, the stack may grow to that size, and no core file is left.
    pub(crate) stack_bytes: Option<u64>,
    pub(crate) confinement: Option<Confinement>,
}

impl Launch {
    /// The program with its arguments, its folder and its environment.
    pub(crate) fn to_command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).current_dir(&self.folder);
        if !self.environment.keeps_the_users {
            command.env_clear();
        }
        command.envs(self.environment.variables.iter().cloned());
        command
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Environment {
    /// Whether the `variables` are added to the user's, or are all that there is.
    pub(crate) keeps_the_users: bool,
    pub(crate) variables: Vec<(OsString, OsString)>,
}

impl Environment {
    /// Of two values for one name, the later holds.
    pub(crate) fn set(&mut self, name: impl Into<OsString>, value: impl Into<OsString>) {
        self.variables.push((name.into(), value.into()));
    }
}

/// What a process in the sandbox may use, besides its input and harmless devices. A folder stands
/// for all that is below it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Confinement {
    /// These may be read and run.
    pub(crate) readable: Arc<[OsString]>,
    /// The names in these may be listed.
    pub(crate) listable: Arc<[OsString]>,
    /// This may be read and changed.
    pub(crate) own_folder: OsString,
    pub(crate) most_file_bytes: u64,
}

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
#[cfg_attr(windows, allow(dead_code, reason = "Windows has no orphans"))]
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

/// What programs expect of the system, which each platform spells in its own way.
pub(crate) struct Conventions {
    /// The variables that name the user's home.
    pub(crate) home_variables: &'static [&'static str],
    /// The variables that name the folder for temporary files.
    pub(crate) temporary_variables: &'static [&'static str],
    /// The variables that ask for UTF-8.
    pub(crate) locale: &'static [(&'static str, &'static str)],
    /// The user's variables without which the system's own programs do not work.
    pub(crate) system_variables: &'static [&'static str],
    /// The folders of the system's own programs.
    pub(crate) system_path: fn() -> Vec<std::path::PathBuf>,
    /// The names that Python goes by, the best first, which is PyPy's.
    pub(crate) python_names: &'static [&'static str],
    /// What a C compiler that does not say is taken to build for.
    pub(crate) usual_c_target: &'static str,
    /// The macro by which a C program knows this system, if it is one of the usual three.
    pub(crate) c_system_macro: Option<&'static str>,
    /// Whether a program's stack is set when it is started, and not when it is linked.
    pub(crate) can_enlarge_any_stack: bool,
    /// Whether a process can make a copy of itself.
    pub(crate) can_fork: bool,
    /// Whether `java` can be given a class's name in any script.
    pub(crate) java_takes_any_name: bool,
    /// Whether a backslash in a command escapes the next character, or is a part of a path.
    pub(crate) has_backslash_escapes: bool,
    /// Whether a bare name may be a program in the current folder.
    pub(crate) finds_commands_in_current_folder: bool,
}
