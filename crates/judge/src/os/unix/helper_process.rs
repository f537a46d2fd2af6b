//! What the supervisor process, and the runner that talks to it, need of the system.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{ChildStdout, Command};
use std::time::Duration;

use super::pipe::wait_for_readable;
use super::wait;
use crate::os::system;

pub(crate) const NEEDS_A_SUPERVISOR: bool = true;

/// Makes this process fit to be a dedicated parent.
pub(crate) fn adopt_orphans() {
    wait::keep_ended_children();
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
