//! Every platform but Unix. It has the items of `unix.rs`, so that the crate compiles, and starts
//! no process.

use std::fs::File;
use std::io;
use std::process::{ChildStdout, Command};
use std::time::Duration;

use super::process::{Captured, Ended, Orphan, ParentProcess, ResourceUsage};

pub(crate) const IS_SUPPORTED: bool = false;
pub(crate) const NULL_DEVICE: &str = "NUL";
pub(crate) const FOLDER_IN_MEMORY: Option<&str> = None;

/// No value of this type can exist, so its methods are never called.
pub(crate) enum ProcessTree {}

impl ProcessTree {
    pub(crate) fn spawn(
        _command: Command,
        _parent: ParentProcess,
        _stack_bytes: Option<u64>,
    ) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(crate) fn wait_for_end(&self, _timeout: Duration) {
        match *self {}
    }

    pub(crate) fn wait_and_read(&mut self, _captured: &mut Captured, _timeout: Duration) {
        match *self {}
    }

    pub(crate) fn read_without_waiting(&mut self, _captured: &mut Captured) -> bool {
        match *self {}
    }

    pub(crate) fn has_ended(&self) -> bool {
        match *self {}
    }

    pub(crate) fn usage(&self) -> ResourceUsage {
        match *self {}
    }

    pub(crate) fn kill(&self) {
        match *self {}
    }

    pub(crate) fn reap(&self) -> io::Result<Ended> {
        match *self {}
    }

    pub(crate) fn reap_orphan(&self) -> Orphan {
        match *self {}
    }

    pub(crate) fn kill_orphans(&self) -> bool {
        match *self {}
    }
}

pub(crate) fn describe_signal(_number: i32) -> Option<&'static str> {
    None
}

pub(crate) fn adopt_orphans() {}

pub(crate) fn detach_from_ctrl_c(_command: &mut Command) {}

pub(crate) fn wait_until_readable(_output: &ChildStdout, _timeout: Duration) -> bool {
    true
}

pub(crate) fn is_stdin_readable() -> bool {
    true
}

pub(crate) fn unbuffered_stdout() -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}
