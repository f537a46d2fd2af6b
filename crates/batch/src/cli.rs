//! The list of commands. Each command's own flags stand in its file.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{ColorChoice, CommandFactory, Parser, Subcommand};
use ladderpipe_grader::{Lang, with_threads};

use crate::commands::{
    audit, bench, completions, diff, explain, export, generate, judge, solve_and_grade,
};
use crate::exit::Exit;
use crate::flags::one_of;
use crate::{help, ui, usage, wildcards};

const LANG_VARIABLE: &str = "LADDERPIPE_LANG";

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
    #[arg(long, global = true, env = LANG_VARIABLE, value_parser = one_of(Lang::ALL.into(), Lang::code))]
    lang: Option<Lang>,
    /// When to use colour; NO_COLOR turns `auto` off
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

impl Arguments {
    /// It prints the help or a fault of usage, and exits, if that is what they come to.
    pub(crate) fn of_this_process() -> Self {
        let mut line: Vec<OsString> = std::env::args_os().collect();
        if cfg!(windows) {
            line = wildcards::expand(line, &Self::command());
        }
        Self::try_parse_from(&line).unwrap_or_else(|error| exit_with(error, line))
    }

    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        let GlobalFlags { color, quiet, verbose, lang, .. } = self.global;
        ui::set_up(color, quiet, verbose, lang.unwrap_or_else(lang_of_locale));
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

/// Says what clap has to say, in the user's language.
fn exit_with(error: clap::Error, mut line: Vec<OsString>) -> ! {
    let of_variable = || lang_with_code(&std::env::var(LANG_VARIABLE).ok()?);
    let lang = take_lang(&mut line).or_else(of_variable).unwrap_or_else(lang_of_locale);
    let mut command = Arguments::command();
    if lang != Lang::English {
        command = help::translated(command, lang);
    }
    let error = command.try_get_matches_from(line).err().unwrap_or(error);
    let is_help = error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand;
    if lang == Lang::English || is_help || !error.use_stderr() {
        error.exit();
    }
    ui::set_up(ColorChoice::Auto, false, false, lang);
    usage::report(&error);
    std::process::exit(Exit::Trouble as i32)
}

/// Takes `--lang` off the line. clap reads no further than `--help` or a fault, and takes all that
/// follows `help` for the names of commands.
fn take_lang(line: &mut Vec<OsString>) -> Option<Lang> {
    let flags = line.iter().map(|word| word.to_string_lossy()).take_while(|word| word != "--");
    let (place, flag) = flags.enumerate().find(|(_, it)| it.split('=').next() == Some("--lang"))?;
    let (last, lang) = match flag.split_once('=') {
        Some((_, code)) => (place, lang_with_code(code)?),
        None => (place + 1, lang_with_code(line.get(place + 1)?.to_str()?)?),
    };
    line.drain(place..=last);
    Some(lang)
}

fn lang_with_code(code: &str) -> Option<Lang> {
    Lang::ALL.iter().copied().find(|lang| lang.code() == code)
}

fn lang_of_locale() -> Lang {
    Lang::of_locale(&sys_locale::get_locale().unwrap_or_default())
}
