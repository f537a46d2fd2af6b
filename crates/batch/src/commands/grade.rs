//! `grade`.

use std::path::PathBuf;

use ladderpipe_grader::{Answers, Reader, Task};

use super::solve_or_grade::Solving;
use crate::exit::Exit;
use crate::flags::SolvingFlags;
use crate::output::{Outputs, TableFlags};

/// Hold stored answers against the true ones
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ladderpipe grade tests.zip
  ladderpipe grade tests/ --answers my-outputs/ -o results.xlsx -o report.html")]
pub(crate) struct GradeFlags {
    /// A folder, an archive, a CSV, a workbook, JSON, a text file, or - for standard input
    #[arg(value_name = "SOURCE", required = true)]
    sources: Vec<PathBuf>,
    /// Take the answers from this folder or archive of outputs instead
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
    let mut outputs = Outputs::sparing(&flags.sources, &reader);
    outputs.spare(&flags.answers);
    let grader = flags.solving.grader(Task::Grade);
    let tables = &flags.tables;
    Solving { grader, reader, sources: &flags.sources, outputs, tables, is_bare: false }.run()
}
