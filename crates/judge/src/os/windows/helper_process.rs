//! Windows needs no supervisor. It measures a program by itself, and a job object holds the program's
//! orphans and ends them with us. So no runner calls these, and they do the least that they can.

use std::fs::File;
use std::io;
use std::process::{ChildStdout, Command};
use std::time::Duration;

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
