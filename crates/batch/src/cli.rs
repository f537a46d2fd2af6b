//! The list of commands. Each command's own flags stand in its file.

use clap::{ColorChoice, CommandFactory, Parser, Subcommand};
use ladderpipe_grader::{Lang, with_threads};

use crate::commands::{
    audit, bench, completions, diff, explain, export, generate, judge, solve_and_grade,
};
use crate::exit::Exit;
use crate::flags::one_of;
use crate::{ui, wildcards};

/// A parallel batch solver and offline judge for Baekjoon 15684 (ladder) and 17070, 17069 (pipe)
#[derive(Parser)]
#[command(
    version,
    bin_name = "ladderpipe",
    max_term_width = 100,
    after_help = "\
Examples:
  ladderpipe grade tests/                         check a folder of cases and their answers
  ladderpipe judge Main.java --problem 15684      find a small case on which a solution fails

Exit codes: 0 all is well, 1 a difference, 2 trouble."
)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: GlobalFlags,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve_and_grade::SolveFlags),
    Grade(solve_and_grade::GradeFlags),
    Diff(diff::DiffFlags),
    Judge(Box<judge::JudgeFlags>),
    Audit(audit::AuditFlags),
    Export(export::ExportFlags),
    Explain(explain::ExplainFlags),
    Gen(generate::GenFlags),
    Bench(bench::BenchFlags),
    Completions(completions::CompletionsFlags),
}

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
struct GlobalFlags {
    /// Threads to use [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Show no progress and no summary
    #[arg(short, long, global = true)]
    quiet: bool,
    /// Show every row on a terminal, and name every skipped file
    #[arg(short, long, global = true)]
    verbose: bool,
    /// The language of messages and pages [default: Korean in a Korean locale]
    #[arg(long, global = true, env = "LADDERPIPE_LANG", value_parser = one_of(Lang::ALL.into(), Lang::code))]
    lang: Option<Lang>,
    /// When to use colour; NO_COLOR turns `auto` off
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

impl Arguments {
    /// It prints the help or a fault of usage, and exits, if that is what they come to.
    pub(crate) fn of_this_process() -> Self {
        if cfg!(windows) {
            return Self::parse_from(wildcards::expand(std::env::args_os(), &Self::command()));
        }
        Self::parse()
    }

    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        let GlobalFlags { color, quiet, verbose, lang, .. } = self.global;
        let of_locale = || Lang::of_locale(&sys_locale::get_locale().unwrap_or_default());
        ui::set_up(color, quiet, verbose, lang.unwrap_or_else(of_locale));
        let threads = self.global.jobs.map_or(0, usize::from);
        with_threads(threads, || match self.command {
            Command::Solve(flags) => solve_and_grade::solve(&flags),
            Command::Grade(flags) => solve_and_grade::grade(&flags),
            Command::Diff(flags) => diff::run(&flags),
            Command::Judge(flags) => judge::run(&flags),
            Command::Audit(flags) => audit::run(&flags),
            Command::Export(flags) => export::run(&flags),
            Command::Explain(flags) => explain::run(&flags),
            Command::Gen(flags) => generate::run(&flags),
            Command::Bench(flags) => bench::run(&flags),
            Command::Completions(flags) => completions::run(&flags, Self::command()),
        })?
    }
}
