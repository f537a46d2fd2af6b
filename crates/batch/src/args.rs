//! The command line. Each command's own flags stand in its file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, Parser, Subcommand};
use ladderpipe_core::{Cap, Engine, Problem, Solver};
use ladderpipe_io::{Answers, ReadOptions};

use crate::commands::{bench, diff, explain, generate, grade, judge_args, solve};

/// A parallel batch solver and offline judge for Baekjoon 15684 (ladder) and 17070, 17069 (pipe)
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  ladderpipe grade tests/                         check a folder of cases and their answers
  ladderpipe judge Main.java --problem 15684      find a small case on which a solution fails

Exit codes: 0 all is well, 1 a difference, 2 trouble."
)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) global: Global,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    Solve(solve::Args),
    Grade(grade::Args),
    Diff(diff::Args),
    Judge(judge_args::Args),
    Explain(explain::Args),
    Gen(generate::Args),
    Bench(bench::Args),
    /// Print completions for a shell
    #[command(after_help = "Example:\n  source <(ladderpipe completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub(crate) struct Global {
    /// Threads to use [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) jobs: Option<u16>,
    /// Show no progress and no summary
    #[arg(short, long, global = true)]
    pub(crate) quiet: bool,
    /// When to use colour; NO_COLOR turns `auto` off
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub(crate) color: ColorChoice,
}

/// Which cases are legal.
#[derive(Args)]
pub(crate) struct Rules {
    /// 15684 (ladder), 17070 (pipe) or 17069; a case of the other kind is then INVALID
    #[arg(long)]
    pub(crate) problem: Option<Problem>,
    /// Hold cases to the statement's bounds (17070's for a pipe, unless told otherwise)
    #[arg(long)]
    pub(crate) strict: bool,
}

impl Rules {
    pub(crate) fn read_options(&self, answers: Answers) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.problem, options.strict, options.answers) = (self.problem, self.strict, answers);
        options
    }
}

/// How far a search goes.
#[derive(Args)]
pub(crate) struct Search {
    /// The most rungs that may be added to a ladder
    #[arg(long, value_name = "K|any", default_value = "3", value_parser = cap)]
    pub(crate) max_added: Cap,
    /// Give up on a case after this long, with TLE
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub(crate) timeout: Duration,
}

impl Search {
    pub(crate) fn solver(&self, engine: Engine) -> Solver {
        Solver::new().engine(engine).cap(self.max_added).timeout(self.timeout)
    }
}

/// What `solve` and `grade` share.
#[derive(Args)]
pub(crate) struct Solving {
    #[command(flatten)]
    pub(crate) rules: Rules,
    /// `backtrack` is the textbook method, kept as the oracle and the baseline
    #[arg(long, default_value = "fast", value_parser = engine())]
    pub(crate) engine: Engine,
    #[command(flatten)]
    pub(crate) search: Search,
    /// Add a column with the rungs to add, as row:column
    #[arg(long)]
    pub(crate) witness: bool,
}

pub(crate) const ENGINES: [(&str, Engine); 2] =
    [("fast", Engine::Fast), ("backtrack", Engine::Backtrack)];

pub(crate) fn engine() -> impl TypedValueParser<Value = Engine> {
    one_of(ENGINES.into())
}

/// A parser for named values, which the help and the completions list.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static>(
    values: Vec<(&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|(name, _)| *name)).try_map(move |given| {
        values
            .iter()
            .find(|(name, _)| *name == given)
            .map(|(_, value)| *value)
            .ok_or("unknown value")
    })
}

fn cap(text: &str) -> Result<Cap, &'static str> {
    if text == "any" {
        Ok(Cap::Any)
    } else {
        text.parse().map(Cap::AtMost).map_err(|_| "give a number of rungs, or `any`")
    }
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 2 or 0.5")
}

/// Whether the path has one of these extensions, in any letter case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|other| own.eq_ignore_ascii_case(other)))
}

/// Standard input, where no source is given.
pub(crate) fn or_stdin(sources: &[PathBuf]) -> Vec<PathBuf> {
    if !sources.is_empty() {
        return sources.into();
    }
    if std::io::IsTerminal::is_terminal(&std::io::stdin()) {
        crate::terminal::note("Reading cases from standard input; end them with Ctrl-D.");
    }
    vec!["-".into()]
}
