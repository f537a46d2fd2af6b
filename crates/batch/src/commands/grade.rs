//! `grade`.

use std::path::PathBuf;

use ladderpipe_io::{Answers, Reader};

use crate::args::Solving;
use crate::batch::{self, Task};
use crate::exit::Exit;
use crate::output::AnyFormat;

/// Hold stored answers against the true ones
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ladderpipe grade tests.zip
  ladderpipe grade tests/ --answers my-outputs/ -o report.html")]
pub(crate) struct Args {
    /// A folder, a zip, a CSV or TSV, a text file, or - for standard input
    #[arg(value_name = "SOURCE", required = true)]
    sources: Vec<PathBuf>,
    /// Take the answers from this folder of outputs instead
    #[arg(long, value_name = "DIR")]
    answers: Option<PathBuf>,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    destination: AnyFormat,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let answers = args.answers.clone().map_or(Answers::Stored, Answers::From);
    let reader = Reader::open(&args.sources, args.solving.rules.read_options(answers))?;
    let named: Vec<PathBuf> = args.sources.iter().chain(&args.answers).cloned().collect();
    batch::run(
        Task::Grade,
        reader,
        &named,
        &args.solving,
        (&args.destination, args.destination.format()),
        true,
    )
}
