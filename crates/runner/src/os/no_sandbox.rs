//! The items of `sandbox`, for the platforms that have none.

use std::io;

use ladderpipe_messages::Message;

/// Fails, with the reason in words.
pub(crate) fn check_sandbox() -> io::Result<()> {
    Err(no_sandbox())
}

fn no_sandbox() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, Message::new("sandbox-needs-linux"))
}

#[cfg(unix)]
pub(super) use refusals::{ConfinedCommand, confine_child};

#[cfg(unix)]
mod refusals {
    use std::fs::File;
    use std::io::{self, PipeWriter};
    use std::process::Command;

    use rustix::process::Pid;

    use crate::os::{Confinement, Launch};

    /// No value of this type can exist.
    pub(in crate::os) enum ConfinedCommand {}

    impl ConfinedCommand {
        pub(in crate::os) fn new(_: &Launch, _: &Confinement) -> io::Result<Self> {
            Err(super::no_sandbox())
        }

        pub(in crate::os) fn spawn(
            &mut self,
            _stdin: &File,
            _stdout: &PipeWriter,
            _stderr: &PipeWriter,
        ) -> io::Result<Pid> {
            match *self {}
        }
    }

    pub(in crate::os) fn confine_child(
        _: &mut Command,
        _: &Launch,
        _: &Confinement,
    ) -> io::Result<()> {
        Err(super::no_sandbox())
    }
}
