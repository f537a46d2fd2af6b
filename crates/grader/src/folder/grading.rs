//! `solve` and `grade` for a problem from a folder, whose reference gives the true answers.

use std::io::{ErrorKind, Write};
use std::sync::Arc;

use ladderpipe_io::report::{Cell, Row, Sentence, Setup, TableWriter};
use ladderpipe_io::{BytePair, BytePairs, Message, Verdict, short_words};
use ladderpipe_runner::Invocation;
use rayon::prelude::*;

use super::ProblemFolder;
use super::cases::StoredTest;
use super::programs::OwnProgram;
use crate::control::Stage;
use crate::error::Error;
use crate::grade::{Grader, Task, Totals, WriteFailure};
use crate::problem::{AnyProblem, Difference, OutputCheck, Test};
use crate::running::OUTPUT_CHARACTERS;
use crate::tally::FAULTS_KEPT;

/// Each thread gets this many cases between one writing of rows and the next.
const CASES_FOR_A_THREAD: usize = 8;

/// Runs a folder's reference on some inputs, in parallel, and gives their rows in order.
pub struct ReferenceGrader<'a> {
    problem: &'a Arc<ProblemFolder>,
    reference: &'a OwnProgram,
    task: Task,
}

/// What became of one input.
struct Answered {
    verdict: Verdict,
    truth: Option<Arc<[u8]>>,
    stored: Option<Arc<[u8]>>,
    detail: Message,
}

impl<'a> ReferenceGrader<'a> {
    /// It fails if the folder has no reference, or if that may not be run here.
    pub fn new(problem: &'a Arc<ProblemFolder>, task: Task) -> Result<Self, Error> {
        let reference = problem.layout.reference.as_ref().ok_or_else(|| {
            Error::Refused(
                Message::new("folder-has-no-reference").with("path", problem.path.display()),
            )
        })?;
        problem.check_sandbox()?;
        Ok(Self { problem, reference, task })
    }

    /// The title and the columns of its tables.
    pub fn setup(&self) -> Setup {
        Grader::new(self.task).setup()
    }

    /// Writes a row for each pair to each table, as [`Grader::write`] does.
    ///
    /// A case on which one of the folder's programs fails is `INVALID`. The first few reasons are
    /// among the warnings.
    pub fn write<W: Write>(
        &self,
        listed: &BytePairs,
        tables: &mut [TableWriter<W>],
    ) -> Result<Totals, Error> {
        let control = &self.problem.host.settings.control;
        let building = control.begin(Stage::Building, None);
        self.build_programs();
        drop(building);
        let stage = if self.task == Task::Grade { Stage::Grading } else { Stage::Solving };
        let stage = control.begin(stage, Some(listed.pairs.len() as u64));
        let mut totals =
            Totals { task: self.task, files_skipped: listed.files_skipped, ..Totals::default() };
        let mut told = Vec::new();
        for pairs in listed.pairs.chunks(CASES_FOR_A_THREAD * rayon::current_num_threads()) {
            let answer = |pair| self.answer(pair).inspect(|_| stage.advance(1, 1));
            let results: Result<Vec<Answered>, Error> =
                pairs.par_iter().with_max_len(1).map(answer).collect();
            for (pair, answered) in pairs.iter().zip(results?) {
                self.record(pair, &answered, &mut totals);
                let is_new =
                    answered.verdict == Verdict::Invalid && !told.contains(&answered.detail);
                if is_new && told.len() < FAULTS_KEPT {
                    told.push(answered.detail.clone());
                    totals.warnings.push(answered.detail.clone().about(&pair.id));
                }
                match self.write_row(pair, &answered, tables) {
                    Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                        return Ok(Totals { is_cut_short: true, ..totals });
                    }
                    written => written?,
                }
            }
        }
        totals.warnings.extend_from_slice(&listed.warnings);
        Ok(totals)
    }

    fn build_programs(&self) {
        let layout = &self.problem.layout;
        let checkers = layout.checkers.iter().filter(|_| self.task == Task::Grade);
        let programs: Vec<_> = checkers.chain(&layout.validators).chain([self.reference]).collect();
        programs.into_par_iter().with_max_len(1).for_each(|program| {
            self.problem.host.build(program).ok();
        });
    }

    /// It fails only if it is cancelled.
    fn answer(&self, pair: &BytePair) -> Result<Answered, Error> {
        let invalid =
            |detail| Answered { verdict: Verdict::Invalid, truth: None, stored: None, detail };
        let StoredTest { input, answer } = match self.problem.read(pair) {
            Ok(files) => files,
            Err(why) => return Ok(invalid(why)),
        };
        let stored = answer.filter(|_| self.task == Task::Grade);
        match self.answer_test(self.problem.test(input).stored_as(&pair.id), stored) {
            Err(Error::BrokenProblem(why)) => Ok(invalid(why)),
            answered => answered,
        }
    }

    fn answer_test(&self, mut test: Test, stored: Option<Arc<[u8]>>) -> Result<Answered, Error> {
        let problem = self.problem;
        if let Some(detail) = problem.fault_of_input(&test)? {
            return Ok(Answered { verdict: Verdict::Invalid, truth: None, stored, detail });
        }
        let on_input = Invocation { stdin: &test.input, ..Invocation::default() };
        test.expected = problem.host.output(self.reference, &on_input, problem.own_limits())?;
        let (verdict, detail) = match &stored {
            None if self.task == Task::Grade => (Verdict::Missing, Message::default()),
            None => (Verdict::Solved, Message::default()),
            Some(stored) => match problem.check_output(&test, stored)? {
                OutputCheck::Right => (Verdict::Accepted, Message::default()),
                OutputCheck::Wrong(why) => (Verdict::WrongAnswer, Message::verbatim(why)),
                OutputCheck::Differs(difference) => (Verdict::WrongAnswer, in_words(difference)),
            },
        };
        Ok(Answered { verdict, truth: Some(test.expected), stored, detail })
    }

    /// Counts the case, and writes its answer file if that is the task.
    fn record(&self, pair: &BytePair, answered: &Answered, totals: &mut Totals) {
        totals.tally.add(answered.verdict);

        if let (Task::WriteAnswers { force }, Some(file), Some(truth)) =
            (self.task, &pair.answer_file, &answered.truth)
        {
            match file.write_bytes(truth, force) {
                Ok(true) => totals.answer_files_written += 1,
                Ok(false) => totals.answer_files_kept += 1,
                Err(error) => {
                    let failure =
                        WriteFailure { path: file.path().into(), cause: Message::of_io(&error) };
                    totals.write_failures.push(failure);
                }
            }
        }
    }

    fn write_row<W: Write>(
        &self,
        pair: &BytePair,
        answered: &Answered,
        tables: &mut [TableWriter<W>],
    ) -> std::io::Result<()> {
        let cell_of = |answer| short_words(answer, OUTPUT_CHARACTERS);
        let [truth, stored] = [&answered.truth, &answered.stored]
            .map(|it| it.as_deref().map(cell_of).unwrap_or_default());
        let detail = Sentence::from(answered.detail.clone());
        let cells = [
            Cell::Text(&pair.id),
            Cell::Text(&self.problem.name),
            Cell::Text(&truth),
            Cell::Text(&stored),
            Cell::Word(answered.verdict.word()),
            Cell::Sentence(&detail),
        ];
        let row = Row { cells: &cells, status: answered.verdict.into(), case: None };
        for table in tables {
            match &answered.truth {
                Some(whole) => table.add_with_whole_answer(&row, whole)?,
                None => table.add(&row)?,
            }
        }
        Ok(())
    }
}

/// Here the stored answer stands where a program's output would.
fn in_words(Difference { line, printed, expected }: Difference) -> Message {
    let message = match (&printed, &expected) {
        (None, _) => Message::new("folder-stored-is-short"),
        (_, None) => Message::new("folder-stored-is-long"),
        _ => Message::new("folder-stored-differs"),
    };
    let [stored, truth] = [printed, expected].map(Option::unwrap_or_default);
    message.with("line", line).with("stored", stored).with("true", truth)
}
