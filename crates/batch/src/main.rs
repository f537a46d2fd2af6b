//! The `ladderpipe` command: a parallel batch solver and offline judge for two Baekjoon problems.

mod args;
mod batch;
mod commands;
mod exit;
mod interrupt;
mod output;
mod pipeline;
mod progress;
mod tally;
mod terminal;

use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;

use args::{Arguments, Command};
use exit::Exit;

/// The hidden argument on which this binary becomes the helper that starts judged programs.
#[cfg(unix)]
const HELPER: &str = "__helper";

fn main() -> ExitCode {
    // Before anything else, so that the helper stays small.
    #[cfg(unix)]
    if std::env::args_os().nth(1).is_some_and(|argument| argument == HELPER) {
        return ladderpipe_judge::serve().map_or(Exit::Trouble, |()| Exit::AllWell).into();
    }
    run(Arguments::parse()).unwrap_or_else(|error| exit::report(&error)).into()
}

fn run(Arguments { command, global }: Arguments) -> anyhow::Result<Exit> {
    terminal::set_up(global.color, global.quiet);
    let threads = global
        .jobs
        .map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
    pipeline::pool(threads).build_global().context("cannot start the threads")?;
    match command {
        Command::Solve(args) => commands::solve::run(&args),
        Command::Grade(args) => commands::grade::run(&args),
        Command::Diff(args) => commands::diff::run(&args),
        #[cfg(unix)]
        Command::Judge(args) => commands::judge::run(&args),
        #[cfg(not(unix))]
        Command::Judge(_) => anyhow::bail!("judge needs Unix; on Windows, use it under WSL"),
        Command::Explain(args) => commands::explain::run(&args),
        Command::Gen(args) => commands::generate::run(&args),
        Command::Bench(args) => commands::bench::run(&args),
        Command::Completions { shell } => commands::completions::run(shell),
    }
}
