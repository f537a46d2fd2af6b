//! The flags of `judge`. They stand apart because they are parsed on every system.

use std::path::PathBuf;
use std::time::Duration;

use crate::args::{Rules, seconds};
use crate::output::AnyFormat;

/// Build, run and grade programs, and show a small case on which each fails
///
/// This is no sandbox: a program can do whatever you can. Judge only code that you trust.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ladderpipe judge Main.java --problem 15684
  ladderpipe judge --run './a.out --fast' --cases tests/
  ladderpipe judge class/ --problem 17070 -o report.html

This is no sandbox: a program can do whatever you can.")]
pub(crate) struct Args {
    /// Source files, or folders of them: C, C++, Java, Python, Rust, Kotlin, Go, JavaScript
    #[arg(value_name = "SOLUTION", required_unless_present = "run")]
    pub(super) solutions: Vec<PathBuf>,
    /// Judge this command, split as a shell would split it, but run with no shell
    #[arg(long, value_name = "CMD")]
    pub(super) run: Vec<String>,
    /// Run these cases in place of the built-in suite
    #[arg(long, value_name = "SOURCE")]
    pub(super) cases: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) rules: Rules,
    /// CPU time for a case [default: the statement's, with its extra for slow languages]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) time_limit: Option<Duration>,
    /// Resident memory [default: likewise]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    pub(super) memory_limit: Option<u64>,
    /// Skip a solution's remaining cases after this many failures [default: 1; all with --cases]
    #[arg(long, value_name = "N|all", value_parser = failures)]
    pub(super) max_failures: Option<usize>,
    /// Once a solution has passed, go on with fresh cases for this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) stress: Option<Duration>,
    /// The seed of those cases [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Write the input of the first counterexample to this file
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,
    /// How long our own solver may take over one of the --cases
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub(super) timeout: Duration,
    #[command(flatten)]
    pub(super) destination: AnyFormat,
}

fn failures(text: &str) -> Result<usize, &'static str> {
    if text == "all" {
        Ok(usize::MAX)
    } else {
        text.parse().ok().filter(|&most| most > 0).ok_or("give a number above 0, or `all`")
    }
}
