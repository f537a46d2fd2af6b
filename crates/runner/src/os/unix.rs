//! What Linux, macOS and the rest of Unix share: conventions, files, the names of signals, and what
//! a supervisor needs of the system.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command};
use std::time::Duration;

use ladderpipe_messages::Message;
use rustix::fs::{Access, access};
use rustix::process::{Pid, Resource, Signal, getrlimit, setpriority_pgrp};

use super::unix_process::{keep_ended_children, wait_for_readable};
use super::{Conventions, system};

const UTF_8_LOCALE: &str = if cfg!(target_vendor = "apple") { "en_US.UTF-8" } else { "C.UTF-8" };
const C_SYSTEM_MACRO: Option<&str> = if cfg!(target_os = "linux") {
    Some("__linux__")
} else if cfg!(target_os = "macos") {
    Some("__APPLE__")
} else {
    None
};

pub(crate) const CONVENTIONS: Conventions = Conventions {
    home_variables: &["HOME"],
    temporary_variables: &["TMPDIR"],
    locale: &[("LANG", UTF_8_LOCALE), ("LC_ALL", UTF_8_LOCALE)],
    system_variables: &[],
    system_path: || ["/usr/local/bin", "/usr/bin", "/bin"].map(Into::into).into(),
    python_names: &["pypy3", "python3"],
    usual_c_target: "unix",
    c_system_macro: C_SYSTEM_MACRO,
    can_enlarge_any_stack: true,
    can_fork: true,
    java_takes_any_name: true,
    has_backslash_escapes: true,
    finds_commands_in_current_folder: false,
};

/// A file that is always empty.
pub(crate) const NULL_DEVICE: &str = "/dev/null";
/// A folder whose files are kept in memory, if it exists.
pub(crate) const FOLDER_IN_MEMORY: Option<&str> = Some("/dev/shm");

const ALL_FOR_THE_OWNER: u32 = 0o700;

/// Where to make temporary folders, the best place first. Java would split a path at a colon.
pub(crate) fn temporary_folders() -> Vec<PathBuf> {
    let usual = std::env::temp_dir();
    let has_a_colon = usual.as_os_str().as_encoded_bytes().contains(&b':');
    has_a_colon.then(|| "/tmp".into()).into_iter().chain([usual]).collect()
}

pub(crate) fn is_executable(file: &Path) -> bool {
    access(file, Access::EXEC_OK).is_ok()
}

/// Whether this user is one whom no permission stops.
pub(crate) fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// Lets us read, change and run what is ours, whatever permissions a program has left it with.
pub(crate) fn open_to_owner(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(ALL_FOR_THE_OWNER))
}

/// The name by which a user knows a program.
pub(crate) fn program_name(program: &Path) -> String {
    program.file_name().unwrap_or(program.as_os_str()).to_string_lossy().into()
}

/// A stack that the system caps below this may overflow where Baekjoon's would not.
const AMPLE_STACK_MIB: u64 = 512;

/// The name of a common signal, with its usual cause.
pub(crate) fn describe_signal(number: i32) -> Option<Message> {
    let description = description(number)?;
    // macOS always has such a cap, near 64 MB, and `ulimit -s` sets one.
    let most_stack_mib = getrlimit(Resource::Stack).maximum.map(|bytes| bytes.div_ceil(1 << 20));
    match most_stack_mib {
        Some(most) if number == Signal::SEGV.as_raw() && most < AMPLE_STACK_MIB => {
            Some(Message::joined(
                [description, Message::new("signal-small-stack").with("most", most)],
                "; ",
            ))
        }
        _ => Some(description),
    }
}

fn description(number: i32) -> Option<Message> {
    Some(match Signal::from_named_raw(number)? {
        Signal::SEGV => Message::new("signal-segv"),
        Signal::ABORT => Message::new("signal-abrt"),
        Signal::FPE => Message::new("signal-fpe"),
        Signal::ILL => Message::new("signal-ill"),
        Signal::BUS => Message::new("signal-bus"),
        Signal::TRAP => Message::verbatim("SIGTRAP"),
        Signal::KILL => Message::verbatim("SIGKILL"),
        Signal::TERM => Message::verbatim("SIGTERM"),
        Signal::INT => Message::verbatim("SIGINT"),
        Signal::HUP => Message::verbatim("SIGHUP"),
        Signal::PIPE => Message::verbatim("SIGPIPE"),
        Signal::ALARM => Message::verbatim("SIGALRM"),
        _ => return None,
    })
}

/// Whether it is the signal with which the system ends a process when the machine is out of memory.
pub(crate) fn is_kill_from_outside(number: i32) -> bool {
    number == Signal::KILL.as_raw()
}

/// No signal says so here: the loader prints its complaint, and exits.
pub(crate) fn is_missing_library(_number: i32) -> bool {
    false
}

pub(crate) const NEEDS_A_SUPERVISOR: bool = true;

/// Makes this process fit to be a dedicated parent.
pub(crate) fn adopt_orphans() {
    keep_ended_children();
    system::adopt_orphans();
}

/// Keeps the terminal's Ctrl-C from reaching the process that `command` starts.
pub(crate) fn detach_from_ctrl_c(command: &mut Command) {
    command.process_group(0);
}

/// At this niceness a process gets a tenth of a core that another wants.
const BACKGROUND_NICENESS: i32 = 10;

/// Starts a process that gives way to others, and that may outlive this one.
pub(crate) fn start_in_the_background(command: &mut Command) -> io::Result<Child> {
    let child = command.process_group(0).spawn()?;
    // If the system refuses, the process only competes with our others.
    let _ = setpriority_pgrp(Some(Pid::from_child(&child)), BACKGROUND_NICENESS);
    Ok(child)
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
