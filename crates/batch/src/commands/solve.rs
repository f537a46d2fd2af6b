//! `solve`.

use std::path::PathBuf;

use anyhow::ensure;
use ladderpipe_io::report::Format;
use ladderpipe_io::{Answers, Reader};

use crate::args::{Solving, has_extension, or_stdin};
use crate::batch::{self, Task};
use crate::exit::Exit;
use crate::output::AnyFormat;

/// Answer every case; stored answers are ignored
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ladderpipe solve < 1.in                         a bare answer, like an accepted solution
  ladderpipe solve cases.csv -o results.csv
  ladderpipe solve tests/ --write-answers         fill in the missing answer files")]
pub(crate) struct Args {
    /// A folder, a zip, a CSV or TSV, a text file, or - [default: standard input, bare answers]
    #[arg(value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Write the missing answer files, named as the folder names them
    #[arg(long, requires = "sources")]
    write_answers: bool,
    /// With --write-answers, replace the answer files that are there too
    #[arg(long, requires = "write_answers")]
    force: bool,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    destination: AnyFormat,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let sources = or_stdin(&args.sources);
    let mut options = args.solving.rules.read_options(Answers::Ignored);
    options.plan_answer_files = args.write_answers;
    let reader = Reader::open(&sources, options)?;
    for source in sources.iter().filter(|_| args.write_answers) {
        let is_packed = has_extension(source, &["csv", "tsv", "zip"]);
        ensure!(
            source.is_dir() || source.is_file() && !is_packed,
            "--write-answers needs a folder or a text file, and {} is neither; use -o",
            source.display()
        );
    }
    let is_bare = args.sources.is_empty()
        && args.destination.format.is_none()
        && args.destination.file().is_none()
        && !args.solving.witness;
    let format = if is_bare { Format::Plain } else { args.destination.format() };
    let task =
        if args.write_answers { Task::WriteAnswers { force: args.force } } else { Task::Solve };
    batch::run(task, reader, &sources, &args.solving, (&args.destination, format), !is_bare)
}
