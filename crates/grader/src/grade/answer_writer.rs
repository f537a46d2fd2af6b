//! Writing the answers to an input file. It gets them only if all of its cases have been solved.

use ladderpipe_core::{Answer, Solution, TimedOut};
use ladderpipe_io::{AnswerFile, AnswerPart, Message};

use super::{Totals, WriteFailure};

type Results = [Result<Solution, TimedOut>];

/// `None` if a search has timed out.
pub(super) fn answers_in(results: &Results) -> Option<Vec<Answer>> {
    results.iter().map(|result| Some(result.as_ref().ok()?.answer().clone())).collect()
}

pub(super) fn write_answers(
    file: &AnswerFile,
    answers: &[Answer],
    force: bool,
    totals: &mut Totals,
) {
    match file.write(answers, force) {
        Ok(true) => totals.answer_files_written += 1,
        Ok(false) => totals.answer_files_kept += 1,
        Err(error) => {
            let failure = WriteFailure { path: file.path().into(), cause: Message::of_io(&error) };
            totals.write_failures.push(failure);
        }
    }
}

/// The answers to those cases of a large file that were in one batch.
pub(super) struct SolvedPart {
    file: AnswerFile,
    /// `None` if one is lacking.
    answers: Option<Vec<Answer>>,
    is_first: bool,
    is_last: bool,
}

impl SolvedPart {
    /// `results` has one for each case of the batch.
    pub(super) fn new(part: &AnswerPart, results: &Results) -> Self {
        let answers = answers_in(&results[part.cases.clone()]).filter(|_| part.is_sound);
        Self { file: part.file.clone(), answers, is_first: part.is_first, is_last: part.is_last }
    }
}

/// Joins the parts of one large file after another, and writes each file at its end.
pub(super) struct PartJoiner {
    force: bool,
    /// The answers so far, unless one is lacking.
    answers: Option<Vec<Answer>>,
}

impl PartJoiner {
    pub(super) fn new(force: bool) -> Self {
        Self { force, answers: None }
    }

    /// The parts must come in order.
    pub(super) fn take(&mut self, part: SolvedPart, totals: &mut Totals) {
        match (&mut self.answers, part.answers) {
            (_, first) if part.is_first => self.answers = first,
            (Some(answers), Some(more)) => answers.extend(more),
            _ => self.answers = None,
        }
        if let Some(answers) = self.answers.take_if(|_| part.is_last) {
            write_answers(&part.file, &answers, self.force, totals);
        }
    }
}
