//! `solve`.

use std::path::PathBuf;

use anyhow::ensure;
use ladderpipe_grader::{Answers, Reader, Task};
use ladderpipe_io::has_room_for_answers;
use ladderpipe_io::report::Format;

use super::solve_or_grade::Solving;
use super::sources::or_standard_input;
use crate::exit::Exit;
use crate::flags::SolvingFlags;
use crate::interrupt;
use crate::output::{Outputs, TableFlags};

/// Answer every case; stored answers are ignored
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ladderpipe solve < 1.in                         a bare answer, like an accepted solution
  ladderpipe solve cases.csv -o results.csv
  ladderpipe solve tests/ --write-answers         fill in the missing answer files")]
pub(crate) struct SolveFlags {
    /// A folder, an archive, a CSV, a workbook, JSON, a text file, or - [default: standard input,
    /// bare answers]
    #[arg(value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Write the missing answer files, named as the folder names them
    #[arg(long, requires = "sources")]
    write_answers: bool,
    /// With --write-answers, replace the answer files that are there too
    #[arg(long, requires = "write_answers")]
    force: bool,
    #[command(flatten)]
    solving: SolvingFlags,
    #[command(flatten)]
    tables: TableFlags,
}

pub(crate) fn run(flags: &SolveFlags) -> anyhow::Result<Exit> {
    let sources = or_standard_input(&flags.sources);
    let mut options = flags.solving.rules.read_options(Answers::Ignored);
    options.plan_answer_files = flags.write_answers;
    let reader = Reader::open(&sources, options)?;
    let mut task = Task::Solve;
    let outputs = if flags.write_answers {
        check_room_for_answers(&sources)?;
        interrupt::listen_at_any_rate();
        task = Task::WriteAnswers { force: flags.force };
        Outputs::with_answer_files(&sources, &reader, flags.force)?
    } else {
        Outputs::sparing(&sources, &reader)
    };
    let is_bare = flags.sources.is_empty() && flags.tables.are_default() && !flags.solving.witness;
    let tables = if is_bare { &flags.tables.with_format(Format::Plain) } else { &flags.tables };
    let grader = flags.solving.grader(task);
    Solving { grader, reader, sources: &sources, outputs, tables, is_bare }.run()
}

/// The answers to a table or an archive have no place beside it.
fn check_room_for_answers(sources: &[PathBuf]) -> anyhow::Result<()> {
    for source in sources {
        ensure!(
            has_room_for_answers(source),
            "--write-answers needs a folder or a text file, and {} is neither; use -o",
            source.display()
        );
    }
    Ok(())
}
