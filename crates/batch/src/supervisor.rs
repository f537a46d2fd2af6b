//! This binary as the supervisor, the small process that starts judged programs.

use std::io;
use std::process::Command;

use crate::exit::Exit;

/// The hidden argument on which it becomes that process.
const ARGUMENT: &str = "__supervisor";

pub(crate) fn command() -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(ARGUMENT);
    Ok(command)
}

pub(crate) fn is_this_process() -> bool {
    std::env::args_os().nth(1).is_some_and(|argument| argument == ARGUMENT)
}

pub(crate) fn serve() -> Exit {
    match ladderpipe_runner::serve() {
        Ok(()) => Exit::AllWell,
        Err(_) => Exit::Trouble,
    }
}
