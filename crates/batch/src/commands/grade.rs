//! `grade`.

use std::path::PathBuf;

use ladderpipe_grader::{Answers, Reader, Task};

use super::solving::Solving;
use crate::exit::Exit;
use crate::flags::SolvingFlags;
use crate::output::TableFlags;

/// Hold stored answers against the true ones
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ladderpipe grade tests.zip
  ladderpipe grade tests/ --answers my-outputs/ -o report.html")]
pub(crate) struct GradeFlags {
    /// A folder, a zip, a CSV or TSV, a text file, or - for standard input
    #[arg(value_name = "SOURCE", required = true)]
    sources: Vec<PathBuf>,
    /// Take the answers from this folder of outputs instead
    #[arg(long, value_name = "DIR")]
    answers: Option<PathBuf>,
    #[command(flatten)]
    solving: SolvingFlags,
    #[command(flatten)]
    tables: TableFlags,
}

pub(crate) fn run(flags: &GradeFlags) -> anyhow::Result<Exit> {
    let answers = flags.answers.clone().map_or(Answers::Stored, Answers::From);
    let reader = Reader::open(&flags.sources, flags.solving.rules.read_options(answers))?;
    let named: Vec<PathBuf> = flags.sources.iter().chain(&flags.answers).cloned().collect();
    let grader = flags.solving.grader(Task::Grade);
    Solving { grader, reader, named: &named, tables: &flags.tables, is_bare: false }.run()
}
