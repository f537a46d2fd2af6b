//! The run behind `solve` and `grade`: from a chunk to its rows, and from the rows to a summary.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use anyhow::ensure;
use ladderpipe_core::{Case, Kind, Solution, Solver, TimedOut};
use ladderpipe_io::report::{self, Cell, Columns, Format, Report, Row, Summary, grouped};
use ladderpipe_io::{Batch, Chunk, Entry, Fault, Reader, Verdict};

use crate::args::Solving;
use crate::exit::{Exit, is_closed_pipe};
use crate::output::AnyFormat;
use crate::pipeline;
use crate::progress::Progress;
use crate::tally::{Tally, listed};
use crate::terminal::{self, MOST_SHOWN, counted};

pub(crate) const TIMED_OUT: &str = "our own search passed --timeout";

const WITH_WITNESS: Columns =
    &["id", "problem", "answer", "expected", "verdict", "detail", "witness"];

pub(crate) fn columns(witness: bool) -> Columns {
    &WITH_WITNESS[..WITH_WITNESS.len() - usize::from(!witness)]
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Task {
    Solve,
    WriteAnswers { force: bool },
    Grade,
}

/// What every thread needs in order to turn a chunk into a page.
pub(crate) struct Worker<'a> {
    pub(crate) task: Task,
    pub(crate) solver: Solver,
    pub(crate) columns: Columns,
    pub(crate) report: &'a Report,
    pub(crate) progress: &'a Progress,
}

#[derive(Default)]
pub(crate) struct Scratch {
    batch: Batch,
    results: Vec<Result<Solution, TimedOut>>,
}

#[derive(Default)]
pub(crate) struct Page {
    pub(crate) rows: report::Page,
    pub(crate) totals: Totals,
}

/// What the summary tells, of a page or of the whole run.
#[derive(Default)]
pub(crate) struct Totals {
    pub(crate) tally: Tally,
    /// The first few.
    faults: Vec<Fault>,
    answer_files_written: u64,
    answer_files_kept: u64,
    write_errors: Vec<String>,
}

impl Totals {
    pub(crate) fn take_in(&mut self, page: &mut Self) {
        let page = std::mem::take(page);
        self.tally += page.tally;
        self.faults.extend(page.faults.into_iter().take(MOST_SHOWN - self.faults.len()));
        self.answer_files_written += page.answer_files_written;
        self.answer_files_kept += page.answer_files_kept;
        self.write_errors.extend(page.write_errors);
    }
}

impl Worker<'_> {
    pub(crate) fn work(
        &self,
        chunk: &mut Chunk,
        Scratch { batch, results }: &mut Scratch,
        page: &mut Page,
    ) {
        // The bar counts bytes, since only their total is known, and each case has an equal share.
        let bytes_left = AtomicU64::new(chunk.bytes());
        while chunk.parse(batch) {
            let share = bytes_left.load(Relaxed) / batch.cases().len().max(1) as u64;
            self.solver.solve_all(batch.cases(), results, |solved| {
                bytes_left.fetch_sub(solved as u64 * share, Relaxed);
                self.progress.advance(solved as u64, solved as u64 * share);
            });
            let mut solutions = results.iter();
            for entry in batch.entries() {
                let solution = entry.case.ok().and_then(|_| solutions.next()?.as_ref().ok());
                self.add_row(&entry, solution, page);
            }
            if let Task::WriteAnswers { force } = self.task {
                write_answers(batch, results, force, &mut page.totals);
            }
        }
        self.progress.advance(0, bytes_left.into_inner());
    }

    #[inline]
    fn add_row(&self, entry: &Entry<'_>, solution: Option<&Solution>, page: &mut Page) {
        let (verdict, fault) = match (entry.case, solution) {
            (Err(fault), _) => (Verdict::Invalid, Some(fault)),
            (_, None) => (Verdict::TimeLimit, None),
            (_, Some(solution)) if self.task == Task::Grade => {
                entry.stored.grade(solution.answer())
            }
            _ => (Verdict::Solved, None),
        };
        let explained = fault.map(Fault::to_string);
        let detail = match (&explained, verdict) {
            (Some(fault), _) => Cell::Text(fault),
            (_, Verdict::TimeLimit) => Cell::Word(TIMED_OUT),
            _ => Cell::Word(""),
        };
        let cells = [
            Cell::Text(entry.id),
            Cell::Word(entry.kind().map_or("", Kind::name)),
            Cell::answer(solution.map(Solution::answer)),
            Cell::answer(entry.stored.answer()),
            Cell::Word(verdict.word()),
            detail,
            Cell::Rungs(solution.map_or(&[], Solution::witness)),
        ];
        let case: Option<&Case> = entry.case.ok().filter(|_| solution.is_some());
        self.report.add(
            &Row { cells: &cells[..self.columns.len()], status: verdict.into(), case },
            &mut page.rows,
        );
        page.totals.tally.add(verdict);
        let faults = &mut page.totals.faults;
        if let Some(fault) = fault.filter(|&fault| {
            verdict == Verdict::Invalid && faults.len() < MOST_SHOWN && faults.last() != Some(fault)
        }) {
            faults.push(fault.clone());
        }
    }
}

/// A file gets its answers only if every one of its cases has been solved.
fn write_answers(
    batch: &Batch,
    results: &[Result<Solution, TimedOut>],
    force: bool,
    totals: &mut Totals,
) {
    for (cases, file) in batch.answer_files() {
        let answers: Result<Vec<_>, _> = results[cases.clone()]
            .iter()
            .map(|result| result.as_ref().map(Solution::answer))
            .collect();
        match answers.map(|answers| file.write(answers, force)) {
            Ok(Ok(true)) => totals.answer_files_written += 1,
            Ok(Ok(false)) => totals.answer_files_kept += 1,
            Ok(Err(error)) => {
                totals.write_errors.push(format!("cannot write {}: {error}", file.path().display()))
            }
            Err(_) => {}
        }
    }
}

/// `named` are the paths on the command line. Without `summarise` only faults are told.
pub(crate) fn run(
    task: Task,
    mut reader: Reader,
    named: &[PathBuf],
    solving: &Solving,
    (destination, format): (&AnyFormat, Format),
    summarise: bool,
) -> anyhow::Result<Exit> {
    let start = Instant::now();
    let (title, label) = if task == Task::Grade {
        ("ladderpipe grade", "grading")
    } else {
        ("ladderpipe solve", "solving")
    };
    let (columns, inputs) =
        (columns(solving.witness), named.iter().map(PathBuf::as_path).chain(reader.paths()));
    let (report, mut sink) =
        destination.open(format, (title, columns, solving.search.max_added), inputs)?;

    // A spinner would scribble over cases as they are typed.
    let is_typed =
        named.iter().any(|source| source.as_os_str() == "-") && std::io::stdin().is_terminal();
    let progress = if is_typed { Progress::hidden() } else { Progress::new(label, reader.bytes()) };
    let shares_screen = destination.is_terminal();
    let solver = solving.search.solver(solving.engine).witness(solving.witness);
    let worker = Worker { task, solver, columns, report: &report, progress: &progress };
    let mut totals = Totals::default();
    let write = |page: &mut Page| {
        let is_first = totals.tally.total() == 0 && page.totals.tally.total() > 0;
        totals.take_in(&mut page.totals);
        let is_seen = shares_screen && page.rows.size() > 0;
        let mut write = || {
            sink.with(|out| {
                is_first.then(|| report.begin(out)).transpose()?;
                report.write(&mut page.rows, out)
            })
        };
        if is_seen { progress.aside(write) } else { write() }
    };
    let written =
        pipeline::run(&mut reader, |chunk, scratch, page| worker.work(chunk, scratch, page), write);
    drop(progress);

    let (tally, total) = (totals.tally, totals.tally.total());
    let skipped = Some(reader.litter() as u64)
        .filter(|&litter| litter > 0)
        .map(|litter| format!("; {} skipped", counted(litter, "other file")));
    let skipped = skipped.unwrap_or_default();
    let headline = format!(
        "{} of {} {}",
        grouped(tally.passed()),
        counted(total, "case"),
        if task == Task::Grade { "pass" } else { "solved" }
    );
    let summary = Summary { headline, counts: tally.counts(), ..Summary::default() };
    let finish = || {
        if total == 0 {
            Ok(())
        } else {
            sink.with(|out| report.end(&summary, out)).and_then(|()| sink.finish())
        }
    };
    match written.and_then(|()| finish()) {
        Err(error) if is_closed_pipe(&error) => return Ok(tally.exit()),
        finished => finished?,
    }

    totals.faults.iter().for_each(terminal::fault);
    totals.write_errors.iter().take(MOST_SHOWN).for_each(terminal::error);
    terminal::warnings(&reader.warnings());
    ensure!(total > 0, "no case found{skipped}");
    if summarise {
        let seconds = start.elapsed().as_secs_f64();
        let rate = grouped((total as f64 / seconds).round() as u64);
        terminal::note(format_args!(
            "{}: {} in {seconds:.3} s ({rate} cases/s){skipped}",
            counted(total, "case"),
            listed(&summary.counts)
        ));
    }
    if matches!(task, Task::WriteAnswers { .. }) {
        let hint = if totals.answer_files_kept > 0 { " (--force replaces them)" } else { "" };
        terminal::note(format_args!(
            "{} written, {} kept{hint}",
            counted(totals.answer_files_written, "answer file"),
            grouped(totals.answer_files_kept)
        ));
    }
    Ok(if totals.write_errors.is_empty() { tally.exit() } else { Exit::Trouble })
}

/// Calls `visit` on each entry, on this thread. For the commands that keep their cases in memory.
pub(crate) fn for_each_entry(
    reader: &mut Reader,
    mut visit: impl FnMut(Entry<'_>) -> std::ops::ControlFlow<()>,
) {
    let (mut chunk, mut batch) = (Chunk::default(), Batch::default());
    while reader.read(&mut chunk) {
        while chunk.parse(&mut batch) {
            if batch.entries().try_for_each(&mut visit).is_break() {
                return;
            }
        }
    }
}
