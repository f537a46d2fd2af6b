//! `solve` and `grade`, which differ only in what they do with stored answers.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::ensure;
use ladderpipe_grader::{
    Answers, BytePairs, ChosenProblem, Problem, ProblemFolder, ReadOptions, Reader,
    ReferenceGrader, Task, Totals,
};
use ladderpipe_io::report::{Format, Setup};
use ladderpipe_io::{Message, has_room_for_answers};

use crate::exit::Exit;
use crate::flags::{SolvingFlags, are_typed, or_standard_input};
use crate::output::{Outputs, TableFlags, Tables};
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
    let problem = flags.solving.problem()?;
    let sources = or_standard_input(&flags.sources);
    let mut task = Task::Solve;
    if flags.write_answers {
        check_room_for_answers(&sources)?;
        interrupt::listen_at_any_rate();
        task = Task::WriteAnswers { force: flags.tables.is_forced() };
    }
    let is_bare = flags.sources.is_empty() && flags.tables.are_default() && !flags.solving.witness;
    let tables = if is_bare { &flags.tables.with_format(Format::Plain) } else { &flags.tables };
    let answers = Answers::Ignored;
    Solving { task, sources: &sources, answers, flags: &flags.solving, tables, is_bare }
        .run(problem)
}

/// The answers to a table or an archive have no place beside it.
fn check_room_for_answers(sources: &[PathBuf]) -> anyhow::Result<()> {
    for source in sources {
        ensure!(
            has_room_for_answers(source),
            Message::new("flag-answers-need-room").with("source", source.display())
        );
    }
    Ok(())
}

/// Hold stored answers against the true ones
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ladderpipe grade tests.zip
  ladderpipe grade tests/ --answers my-outputs/ -o results.xlsx -o report.html
  ladderpipe grade tests/ --problem week3/sum     any problem, against its reference")]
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
    let GradeFlags { sources, answers, solving: flags, tables } = flags;
    let answers = answers.clone().map_or(Answers::Stored, Answers::From);
    Solving { task: Task::Grade, sources, answers, flags, tables, is_bare: false }
        .run(flags.problem()?)
}

/// What the two commands share, once their flags have been read.
struct Solving<'a> {
    task: Task,
    sources: &'a [PathBuf],
    answers: Answers,
    flags: &'a SolvingFlags,
    tables: &'a TableFlags,
    /// Whether it stands in for a solution, and so says nothing unless there is a fault.
    is_bare: bool,
}

impl Solving<'_> {
    fn run(&self, problem: Option<ChosenProblem>) -> anyhow::Result<Exit> {
        match problem {
            Some(ChosenProblem::Folder(folder)) => self.with_reference(&folder),
            Some(ChosenProblem::BuiltIn(problem)) => self.with_our_solvers(Some(problem)),
            None => self.with_our_solvers(None),
        }
    }

    fn with_our_solvers(&self, problem: Option<Problem>) -> anyhow::Result<Exit> {
        let mut reader = Reader::open(self.sources, self.read_options(problem))?;
        let mut outputs = match self.task {
            Task::WriteAnswers { force } => {
                Outputs::with_answer_files(self.sources, &reader, force)?
            }
            _ => Outputs::sparing(self.sources, &reader),
        };
        let mut grader = self.flags.grader(self.task);
        // A spinner would scribble over cases as they are typed.
        if !are_typed(self.sources) {
            grader = grader.control(ui::control());
        }
        let start = Instant::now();
        let mut tables = self.begin_tables(grader.setup(), &mut outputs)?;
        let totals = grader.write(&mut reader, &mut tables.writers)?;
        let exit = self.finish(&totals, reader.skipped_files(), tables, start)?;
        if !self.is_bare && problem.is_none() && !totals.tally.has_usable_case() {
            ui::note(Message::new("solved-no-puzzle"));
        }
        if let Some(id) = &totals.first_failure {
            let mut step = ui::NextStep::new("explain");
            self.sources.iter().for_each(|source| step.path(source));
            step.flag("--id", [id]);
            self.flags.repeat_in(&mut step);
            step.say(Message::new("next-explain"));
        }
        // The process ends now, which frees a large folder's paths far sooner than dropping would.
        std::mem::forget(reader);
        Ok(exit)
    }

    fn with_reference(&self, problem: &Arc<ProblemFolder>) -> anyhow::Result<Exit> {
        let grader = ReferenceGrader::new(problem, self.task)?;
        let sources: Vec<&Path> = self.sources.iter().map(PathBuf::as_path).collect();
        let listed = BytePairs::list(&sources, self.read_options(None))?;
        let mut outputs = Outputs::default();
        outputs.spare(listed.input_paths());
        if let Task::WriteAnswers { force } = self.task {
            let files = listed.pairs.iter().filter_map(|pair| pair.answer_file.as_ref());
            outputs.claim_answer_files(files, force)?;
        }
        outputs.spare(listed.paths().chain(problem.files()));
        let start = Instant::now();
        let mut tables = self.begin_tables(grader.setup(), &mut outputs)?;
        let totals = grader.write(&listed, &mut tables.writers)?;
        self.finish(&totals, &listed.skipped_files, tables, start)
    }

    fn read_options(&self, problem: Option<Problem>) -> ReadOptions {
        let mut options = self.flags.bounds.read_options(problem, self.answers.clone());
        options.plan_answer_files = matches!(self.task, Task::WriteAnswers { .. });
        options
    }

    fn begin_tables(&self, setup: Setup, outputs: &mut Outputs) -> anyhow::Result<Tables> {
        let mut setup = setup.of(self.sources);
        if let Answers::From(folder) = &self.answers {
            outputs.spare([folder]);
            setup = setup.of([folder]);
        }
        self.tables.begin(setup, outputs)
    }

    fn finish(
        &self,
        totals: &Totals,
        skipped_files: &[String],
        tables: Tables,
        start: Instant,
    ) -> anyhow::Result<Exit> {
        if totals.is_cut_short {
            // The exit code of a check vouches for every case, so it may not end early with 0.
            ensure!(
                self.task != Task::Grade && !self.flags.bounds.strict,
                Message::new("output-cut-short")
            );
            return Ok(exit_code(totals));
        }
        let mut finished = Ok(());
        if totals.tally.total() > 0 {
            finished = tables.commit(&totals.summary());
        }
        ui::skipped_files(skipped_files);
        ui::report_troubles(totals);
        finished?;
        ensure!(
            totals.tally.total() > 0,
            ui::with_files_skipped(Message::new("solved-no-case"), totals)
        );
        if !self.is_bare {
            ui::note(ui::totals_line(totals, start.elapsed()));
        }
        if matches!(totals.task, Task::WriteAnswers { .. }) {
            ui::note(ui::answer_files_line(totals));
        }
        Ok(exit_code(totals))
    }
}

fn exit_code(totals: &Totals) -> Exit {
    if totals.write_failures.is_empty() { Exit::of(totals.tally) } else { Exit::Trouble }
}
