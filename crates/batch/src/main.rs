//! The `ladderpipe` command: a parallel batch solver and offline judge for two Baekjoon problems.
//!
//! The jobs themselves are in `ladderpipe-grader`. This crate turns flags into their settings, and
//! their results into words and exit codes.

mod cli;
mod commands;
mod exit;
mod flags;
mod help;
mod interrupt;
mod output;
mod supervisor;
mod ui;
mod usage;
mod wildcards;

use std::process::ExitCode;

fn main() -> ExitCode {
    // This comes before anything else, so that the supervisor stays small.
    if supervisor::is_this_process() {
        return supervisor::serve().into();
    }
    let arguments = cli::Arguments::of_this_process();
    interrupt::listen();
    match arguments.run() {
        _ if interrupt::has_come() => exit::Exit::Interrupted.into(),
        Ok(exit) => exit.into(),
        Err(error) => ui::report_failure(&error).into(),
    }
}
