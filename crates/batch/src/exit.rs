//! The exit codes, and the last word on an error.

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use ladderpipe_io::Fault;

use crate::terminal;

/// The greater outranks the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    AllWell = 0,
    /// A verdict other than `OK`, `AC` and `INVALID`, or a regression.
    Difference = 1,
    /// An `INVALID`, bad usage, no case, a failed read or write.
    Trouble = 2,
    /// What a shell reports for Ctrl-C.
    Interrupted = 130,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// Whether the reader of our output has gone, which ends a run quietly.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

pub(crate) fn report(error: &anyhow::Error) -> Exit {
    if crate::interrupt::has_come() {
        return Exit::Interrupted;
    } else if is_closed_pipe(error) {
        return Exit::AllWell;
    }
    match error.downcast_ref::<Fault>() {
        Some(fault) => terminal::fault(fault),
        None => terminal::error(format_args!("{error:#}")),
    }
    Exit::Trouble
}
