//! `solve` and `grade`, which differ only in what they do with stored answers.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::ensure;
use ladderpipe_grader::{Answers, Grader, Reader, Task, Totals};
use ladderpipe_io::has_room_for_answers;
use ladderpipe_io::report::Format;

use crate::exit::Exit;
use crate::flags::{SolvingFlags, are_typed, or_standard_input};
use crate::output::{Outputs, TableFlags};
use crate::{interrupt, ui};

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
    /// Write the missing answer files, named as the folder names them; with --force, all of them
    #[arg(long, requires = "sources")]
    write_answers: bool,
    #[command(flatten)]
    solving: SolvingFlags,
    #[command(flatten)]
    tables: TableFlags,
}

pub(crate) fn solve(flags: &SolveFlags) -> anyhow::Result<Exit> {
    let sources = or_standard_input(&flags.sources);
    let mut options = flags.solving.rules.read_options(Answers::Ignored);
    options.plan_answer_files = flags.write_answers;
    let is_check = options.strict;
    let reader = Reader::open(&sources, options)?;
    let mut task = Task::Solve;
    let outputs = if flags.write_answers {
        check_room_for_answers(&sources)?;
        interrupt::listen_at_any_rate();
        task = Task::WriteAnswers { force: flags.tables.is_forced() };
        Outputs::with_answer_files(&sources, &reader, flags.tables.is_forced())?
    } else {
        Outputs::sparing(&sources, &reader)
    };
    let is_bare = flags.sources.is_empty() && flags.tables.are_default() && !flags.solving.witness;
    let tables = if is_bare { &flags.tables.with_format(Format::Plain) } else { &flags.tables };
    let grader = flags.solving.grader(task);
    Solving { grader, reader, sources: &sources, outputs, tables, is_bare, is_check }.run()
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

pub(crate) fn grade(flags: &GradeFlags) -> anyhow::Result<Exit> {
    let answers = flags.answers.clone().map_or(Answers::Stored, Answers::From);
    let reader = Reader::open(&flags.sources, flags.solving.rules.read_options(answers))?;
    let mut outputs = Outputs::sparing(&flags.sources, &reader);
    outputs.spare(&flags.answers);
    let grader = flags.solving.grader(Task::Grade);
    let tables = &flags.tables;
    let sources = &flags.sources;
    Solving { grader, reader, sources, outputs, tables, is_bare: false, is_check: true }.run()
}

/// What the two commands share, once their flags have been read.
struct Solving<'a> {
    grader: Grader,
    reader: Reader,
    sources: &'a [PathBuf],
    outputs: Outputs,
    tables: &'a TableFlags,
    /// Whether it stands in for a solution, and so says nothing unless there is a fault.
    is_bare: bool,
    /// Whether its exit code vouches for every case, so that it may not end early with 0.
    is_check: bool,
}

impl Solving<'_> {
    fn run(mut self) -> anyhow::Result<Exit> {
        let start = Instant::now();
        let mut tables = self.tables.begin(self.grader.setup(), &mut self.outputs)?;
        // A spinner would scribble over cases as they are typed.
        if !are_typed(self.sources) {
            self.grader = self.grader.control(ui::control());
        }

        let totals = self.grader.write(&mut self.reader, &mut tables.writers)?;

        if totals.is_cut_short {
            ensure!(!self.is_check, ui::CUT_SHORT);
            return Ok(exit_code(&totals));
        }
        let mut finished = Ok(());
        if totals.tally.total() > 0 {
            finished = tables.commit(&totals.summary());
        }
        ui::report_troubles(&totals);
        finished?;
        ensure!(totals.tally.total() > 0, "no case found{}", ui::files_skipped(&totals));
        if !self.is_bare {
            ui::note(ui::totals_line(&totals, start.elapsed()));
        }
        if matches!(totals.task, Task::WriteAnswers { .. }) {
            ui::note(ui::answer_files_line(&totals));
        }
        Ok(exit_code(&totals))
    }
}

fn exit_code(totals: &Totals) -> Exit {
    if totals.write_failures.is_empty() { Exit::of(totals.tally) } else { Exit::Trouble }
}
