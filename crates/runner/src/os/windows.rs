//! Windows: conventions, files, and the status codes of a crash, which stand for Unix's signals.

use std::fs::File;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, ExitStatus};
use std::time::Duration;

use ladderpipe_messages::Message;
use windows_sys::Win32::Foundation::{
    HANDLE_FLAG_INHERIT, NTSTATUS, STATUS_ACCESS_VIOLATION, STATUS_BREAKPOINT,
    STATUS_DLL_NOT_FOUND, STATUS_ENTRYPOINT_NOT_FOUND, STATUS_FATAL_APP_EXIT,
    STATUS_HEAP_CORRUPTION, STATUS_ILLEGAL_INSTRUCTION, STATUS_INTEGER_DIVIDE_BY_ZERO,
    STATUS_INTEGER_OVERFLOW, STATUS_INVALID_IMAGE_FORMAT, STATUS_NO_MEMORY,
    STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW, SetHandleInformation,
};
use windows_sys::Win32::System::Threading::{BELOW_NORMAL_PRIORITY_CLASS, CREATE_NO_WINDOW};

use super::{Conventions, Termination};

pub(crate) const CONVENTIONS: Conventions = Conventions {
    home_variables: &["USERPROFILE", "HOME", "APPDATA", "LOCALAPPDATA"],
    temporary_variables: &["TEMP", "TMP"],
    // The code page is no variable, so each runtime is told of UTF-8 by its own option.
    locale: &[],
    // The last three are how compilers find Microsoft's linker.
    system_variables: &[
        "SystemRoot",
        "SystemDrive",
        "windir",
        "ComSpec",
        "PATHEXT",
        "OS",
        "ProgramData",
        "ProgramFiles",
        "ProgramFiles(x86)",
    ],
    system_path,
    python_names: &["pypy3", "py", "python3", "python"],
    usual_c_target: "w64-mingw32",
    c_system_macro: Some("_WIN32"),
    can_enlarge_any_stack: false,
    can_fork: false,
    java_takes_any_name: false,
    has_backslash_escapes: false,
    finds_commands_in_current_folder: true,
};

fn system_path() -> Vec<PathBuf> {
    let Some(root) = std::env::var_os("SystemRoot").map(PathBuf::from) else { return Vec::new() };
    vec![root.join("System32"), root]
}

/// A file that is always empty.
pub(crate) const NULL_DEVICE: &str = "NUL";
pub(crate) const FOLDER_IN_MEMORY: Option<&str> = None;

/// Where to make temporary folders, the best place first.
///
/// The usual one has the user's name in its path, and the parts of MinGW do not agree on how to
/// spell a Korean name. So then one that every user can write in comes before it.
pub(crate) fn temporary_folders() -> Vec<PathBuf> {
    let usual = std::env::temp_dir();
    let shared = std::env::var_os("ProgramData").filter(|_| !usual.as_os_str().is_ascii());
    shared.map(PathBuf::from).into_iter().chain([usual]).collect()
}

pub(crate) fn is_executable(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"))
}

/// Only the sandbox asks this, and Windows has none.
pub(crate) fn is_root() -> bool {
    false
}

/// Lets us change what is ours, though a program has marked it as read-only.
#[allow(
    clippy::permissions_set_readonly_false,
    reason = "on Windows this grants nothing to others"
)]
pub(crate) fn open_to_owner(path: &Path) -> io::Result<()> {
    let mut permissions = path.metadata()?.permissions();
    if !permissions.readonly() {
        return Ok(());
    }
    permissions.set_readonly(false);
    std::fs::set_permissions(path, permissions)
}

/// The name by which a user knows a program, which is without `.exe` or `.bat`.
pub(crate) fn program_name(program: &Path) -> String {
    program.file_stem().unwrap_or(program.as_os_str()).to_string_lossy().into()
}

/// Starts a process that gives way to others, and that may outlive this one.
#[allow(unsafe_code)]
pub(crate) fn start_in_the_background(command: &mut Command) -> io::Result<Child> {
    // A child would inherit our own streams, and whoever reads them would wait for its end.
    for stream in [io::stdout().as_raw_handle(), io::stderr().as_raw_handle()] {
        // SAFETY: the call takes a handle and two numbers, and only fails if the handle is bad.
        unsafe { SetHandleInformation(stream, HANDLE_FLAG_INHERIT, 0) };
    }
    command.creation_flags(BELOW_NORMAL_PRIORITY_CLASS | CREATE_NO_WINDOW).spawn()
}

/// Microsoft's C++ raises this, whose last three bytes spell `msc`.
const UNCAUGHT_CPP_EXCEPTION: NTSTATUS = 0xE06D_7363_u32.cast_signed();
/// The upper half of each of the system's own errors.
const SYSTEM_ERRORS: u32 = 0xC000;

/// Each status with the id of its message.
const DESCRIPTIONS: &[(NTSTATUS, &str)] = &[
    (STATUS_ACCESS_VIOLATION, "status-access"),
    (STATUS_STACK_OVERFLOW, "status-stack"),
    (STATUS_INTEGER_DIVIDE_BY_ZERO, "status-zero"),
    (STATUS_INTEGER_OVERFLOW, "status-overflow"),
    (STATUS_ILLEGAL_INSTRUCTION, "status-instruction"),
    (STATUS_STACK_BUFFER_OVERRUN, "status-overrun"),
    (STATUS_FATAL_APP_EXIT, "status-abort"),
    (STATUS_HEAP_CORRUPTION, "status-heap"),
    (STATUS_BREAKPOINT, "status-breakpoint"),
    (STATUS_NO_MEMORY, "status-memory"),
    (STATUS_DLL_NOT_FOUND, "status-no-dll"),
    (STATUS_ENTRYPOINT_NOT_FOUND, "status-dll-version"),
    (STATUS_INVALID_IMAGE_FORMAT, "status-dll-processor"),
    (UNCAUGHT_CPP_EXCEPTION, "status-exception"),
];

/// A crash is told from an exit only by its code.
pub(super) fn termination_from(status: ExitStatus) -> Termination {
    let code = status.code().unwrap_or(-1);
    if is_crash(code) { Termination::Signal(code) } else { Termination::ExitCode(code) }
}

fn is_crash(code: NTSTATUS) -> bool {
    code.cast_unsigned() >> 16 == SYSTEM_ERRORS || description(code).is_some()
}

fn description(code: NTSTATUS) -> Option<&'static str> {
    DESCRIPTIONS.iter().find(|(known, _)| *known == code).map(|(_, id)| *id)
}

/// The usual cause of a status, with its code as Windows shows it.
pub(crate) fn describe_signal(code: i32) -> Option<Message> {
    let cause = Message::new(description(code).unwrap_or("status-other"));
    is_crash(code).then(|| {
        Message::new("status-with-code")
            .saying("cause", cause)
            .with("code", format_args!("{code:#X}"))
    })
}

/// Windows ends no process for lack of memory.
pub(crate) fn is_kill_from_outside(_code: i32) -> bool {
    false
}

/// Whether the program has ended before its first instruction, for want of a library.
pub(crate) fn is_missing_library(code: i32) -> bool {
    matches!(code, STATUS_DLL_NOT_FOUND | STATUS_ENTRYPOINT_NOT_FOUND | STATUS_INVALID_IMAGE_FORMAT)
}

/// Windows measures a program by itself, and a job object holds the program's orphans and ends them
/// with us. So no runner calls the functions below, and they do the least that they can.
pub(crate) const NEEDS_A_SUPERVISOR: bool = false;

pub(crate) fn adopt_orphans() {}

pub(crate) fn detach_from_ctrl_c(_command: &mut Command) {}

pub(crate) fn wait_until_readable(_output: &ChildStdout, _timeout: Duration) -> bool {
    true
}

pub(crate) fn is_stdin_readable() -> bool {
    true
}

pub(crate) fn unbuffered_stdout() -> io::Result<File> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "Windows needs no supervisor"))
}
