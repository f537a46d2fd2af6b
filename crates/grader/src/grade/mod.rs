//! Solving the cases of some sources, and grading their stored answers.
//!
//! A [`Grader`] runs the pipeline. On each thread a `Worker` parses a chunk, solves it, and gives
//! each case its verdict and its row. The rows and the [`Totals`] of the chunks are then taken in
//! the order of the input.

mod answer_writer;
mod worker;

pub use self::worker::GradedCase;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::time::Duration;

use ladderpipe_core::{Cap, Engine, Solver};
use ladderpipe_io::report::{RowBuffer, Setup, Summary, TableWriter};
use ladderpipe_io::{Fault, Message, Reader, Verdict};
use serde::Serialize;

use self::answer_writer::{PartJoiner, SolvedPart};
use self::worker::{COLUMNS, CaseRow, Worker};
use crate::control::{Control, Stage};
use crate::error::Error;
use crate::pipeline;
use crate::tally::{FAULTS_KEPT, Tally};

/// What a [`Grader`](crate::Grader) does besides solving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Task {
    /// Nothing: a solved case is `OK`.
    #[default]
    Solve,
    /// It holds each stored answer against the true one.
    Grade,
    /// It writes the answer files that are missing. The reader must have been opened with
    /// [`plan_answer_files`](ladderpipe_io::ReadOptions::plan_answer_files).
    WriteAnswers {
        /// Whether to replace the files that are there too.
        force: bool,
    },
}

/// Solves the cases of a [`Reader`] in parallel, and gives their rows in input order.
///
/// [`run`](Self::run) keeps the rows. [`write`](Self::write) sends them to tables as they come,
/// in memory that does not grow with the input:
///
/// ```
/// use ladderpipe_grader::report::Format;
/// use ladderpipe_grader::{Grader, ReadOptions, Reader, Task};
///
/// let mut reader = Reader::from_bytes("a.in", "3 2 4\n1 1\n2 2\n".as_bytes(), ReadOptions::default());
/// let grader = Grader::new(Task::Solve).witness(true);
/// let mut table = Format::Csv.writer(grader.setup(), Vec::new());
/// let totals = grader.write(&mut reader, std::slice::from_mut(&mut table))?;
/// assert!(table.finish(&totals.summary())?.ends_with(b"\na,ladder,2,,OK,,3:2 4:1\n"));
/// # Ok::<(), ladderpipe_grader::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Grader {
    task: Task,
    solver: Solver,
    cap: Cap,
    witness: bool,
    control: Control,
}

/// The rows of a run, and what they come to.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Graded {
    /// In input order.
    pub cases: Vec<GradedCase>,
    /// The counts, the warnings and the first faults.
    pub totals: Totals,
}

/// What a thread makes of one chunk.
#[derive(Default)]
struct ChunkResult<Rows> {
    rows: Rows,
    totals: Totals,
    unwritten: Vec<SolvedPart>,
}

impl Grader {
    /// It uses the fast engine and the statement's cap, with no time-out and no witness.
    pub fn new(task: Task) -> Self {
        let control = Control::new();
        Self { task, solver: Solver::new(), cap: Cap::STATEMENT, witness: false, control }
    }

    /// Chooses the method.
    pub fn engine(self, engine: Engine) -> Self {
        Self { solver: self.solver.engine(engine), ..self }
    }

    /// Sets the most rungs that may be added.
    pub fn cap(self, cap: Cap) -> Self {
        Self { solver: self.solver.cap(cap), cap, ..self }
    }

    /// Sets the wall time after which a case is `TLE`.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { solver: self.solver.timeout(timeout), ..self }
    }

    /// Asks for the added rungs as well as their number.
    pub fn witness(self, witness: bool) -> Self {
        Self { solver: self.solver.witness(witness), witness, ..self }
    }

    /// Sets who hears of its progress, and what stops it.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// The title and the columns of its tables.
    pub fn setup(&self) -> Setup {
        let is_grading = self.task == Task::Grade;
        let title = if is_grading { "ladderpipe grade" } else { "ladderpipe solve" };
        let columns = if self.witness { COLUMNS } else { &COLUMNS[..COLUMNS.len() - 1] };
        Setup {
            cap: self.cap,
            has_stored_answers: is_grading,
            shows_only_failures: is_grading,
            ..Setup::new(title, columns)
        }
    }

    /// Gives every row. It fails only if it is cancelled, or a thread panics.
    pub fn run(&self, reader: &mut Reader) -> Result<Graded, Error> {
        let mut cases = Vec::new();
        let record = |row: &CaseRow<'_>, rows: &mut Vec<_>| rows.push(row.to_graded_case());
        let totals = self.stream(reader, record, |rows| {
            cases.append(rows);
            Ok(())
        })?;
        Ok(Graded { cases, totals })
    }

    /// Writes every row to each of the tables, which must have this grader's [`setup`](Self::setup).
    /// It is left to the caller to finish them, with [`Totals::summary`].
    ///
    /// It also fails if a table cannot be written. A closed pipe is no failure, but ends the run.
    pub fn write<W: Write + Send>(
        &self,
        reader: &mut Reader,
        tables: &mut [TableWriter<W>],
    ) -> Result<Totals, Error> {
        let empty_buffers: Vec<_> = tables.iter().map(TableWriter::buffer).collect();
        self.fill_buffers(reader, &empty_buffers, &mut |buffers| {
            for (table, buffer) in tables.iter_mut().zip(buffers) {
                table.write_buffer(buffer)?;
            }
            Ok(())
        })
    }

    /// It is not generic, so that the work on each case is optimised here, whoever calls it.
    #[inline(never)]
    fn fill_buffers(
        &self,
        reader: &mut Reader,
        empty_buffers: &[RowBuffer],
        deliver: &mut (dyn FnMut(&mut Vec<RowBuffer>) -> Result<(), Error> + Send),
    ) -> Result<Totals, Error> {
        let columns = self.setup().columns.len();
        let record = |row: &CaseRow<'_>, buffers: &mut Vec<RowBuffer>| {
            if buffers.is_empty() {
                buffers.extend_from_slice(empty_buffers);
            }
            row.add_to(buffers, columns);
        };
        self.stream(reader, record, deliver)
    }

    /// Lets `record` gather each chunk's rows on any thread, and `deliver` take them in order.
    fn stream<Rows: Default + Send>(
        &self,
        reader: &mut Reader,
        record: impl Fn(&CaseRow<'_>, &mut Rows) + Sync,
        mut deliver: impl FnMut(&mut Rows) -> Result<(), Error> + Send,
    ) -> Result<Totals, Error> {
        let stage = if self.task == Task::Grade { Stage::Grading } else { Stage::Solving };
        let stage = self.control.begin(stage, reader.bytes());
        let worker = Worker { task: self.task, solver: self.solver, stage };
        let mut totals = Totals { task: self.task, ..Totals::default() };
        let mut joiner = PartJoiner::new(self.task == Task::WriteAnswers { force: true });
        let ended = pipeline::run(
            reader,
            &self.control,
            |chunk, scratch, result: &mut ChunkResult<Rows>| {
                let ChunkResult { rows, totals, unwritten } = result;
                worker.work(chunk, scratch, totals, unwritten, |row| record(row, rows));
            },
            |result| {
                let has_rows = result.totals.tally.total() > 0;
                totals.add(std::mem::take(&mut result.totals));
                for part in result.unwritten.drain(..) {
                    joiner.take(part, &mut totals);
                }
                if has_rows { deliver(&mut result.rows) } else { Ok(()) }
            },
        );
        match ended {
            Err(Error::Write(error)) if error.kind() == ErrorKind::BrokenPipe => {
                totals.is_cut_short = true;
            }
            ended => ended?,
        }
        totals.warnings = reader.warnings();
        totals.files_skipped = reader.litter();
        Ok(totals)
    }
}

/// All that is known of a run besides its rows.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// What the run was to do.
    pub task: Task,
    /// The verdicts.
    pub tally: Tally,
    /// The id of the first ladder or grid whose stored answer is wrong or missing.
    pub first_failure: Option<String>,
    /// The faults of the first ten `INVALID` cases.
    pub first_faults: Vec<Fault>,
    /// What the user should know about skipped files and lines.
    pub warnings: Vec<Message>,
    /// The files that were skipped as holding no cases.
    pub files_skipped: usize,
    /// The answer files that were written.
    pub answer_files_written: u64,
    /// Those that were there already, and were left alone.
    pub answer_files_kept: u64,
    /// Those that could not be written.
    pub write_failures: Vec<WriteFailure>,
    /// Whether the run ended early because nobody was reading its table any more.
    pub is_cut_short: bool,
}

/// An answer file that could not be written.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WriteFailure {
    /// The file.
    pub path: PathBuf,
    /// What the system said.
    pub cause: Message,
}

impl Totals {
    /// What a table of the run ends with.
    pub fn summary(&self) -> Summary {
        let headline = match self.task {
            Task::Grade => Message::new("graded-headline"),
            _ => Message::new("solved-headline"),
        };
        Summary {
            headline: headline
                .counting("passed", self.tally.passed())
                .counting("cases", self.tally.total()),
            warnings: self.warnings.clone(),
            counts: self.tally.counts(),
            ..Summary::default()
        }
    }

    #[inline]
    fn count(&mut self, row: &CaseRow<'_>) {
        self.tally.add(row.verdict);
        if let Some(id) = row.id_to_explain() {
            self.first_failure.get_or_insert_with(|| id.into());
        }
        // The cases of one file may all have the same fault, which is then shown once.
        if row.verdict == Verdict::Invalid
            && let Some(fault) = row.fault
            && self.first_faults.len() < FAULTS_KEPT
            && self.first_faults.last() != Some(fault)
        {
            self.first_faults.push(fault.clone());
        }
    }

    /// Adds those of the next chunk.
    fn add(&mut self, next: Self) {
        self.tally += next.tally;
        self.first_failure = self.first_failure.take().or(next.first_failure);
        self.first_faults.extend(next.first_faults);
        self.first_faults.truncate(FAULTS_KEPT);
        self.answer_files_written += next.answer_files_written;
        self.answer_files_kept += next.answer_files_kept;
        self.write_failures.extend(next.write_failures);
    }
}
