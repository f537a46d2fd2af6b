//! The mistakes in reading and printing, which have nothing to do with the problem.

use std::collections::HashSet;

use ladderpipe_io::Message;

use super::conclusion::{Diagnosis, SourceLine};
use crate::judging::printed::NumbersAtEnds;
use crate::judging::trials::{Trial, Trials};

/// What runtimes say when a file is not there.
const NO_SUCH_FILE: &[&str] = &["FileNotFound", "NoSuchFileException", "ENOENT", "kind: NotFound"];
/// In these languages a program may fail to open a file and say nothing of it.
const SILENT_LANGUAGES: &[&str] = &["C", "C++", "Go"];
/// A second mistake may spoil one in this many of the answers that stand among other output.
const ONE_SPOILED_IN: usize = 4;

/// A mistake in how the program reads its input or prints its answer.
pub(super) fn reading_or_printing(trials: &Trials<'_>) -> Option<Diagnosis> {
    reads_a_file(trials).or_else(|| no_output(trials)).or_else(|| extra_output(trials))
}

/// A `freopen` that fails says nothing, and leaves the program to answer from no input at all.
fn reads_a_file(trials: &Trials<'_>) -> Option<Diagnosis> {
    let line = line_that_opens(trials, Purpose::Reading);
    let stderr = &trials.first_failure().result.stderr;
    let says_so = NO_SUCH_FILE.iter().any(|words| stderr.contains(words));
    // A program that never sees the case is right only where its one answer happens to be.
    let is_blind = different_answers(trials.passed()) <= 1 && trials.different_outputs() <= 1;
    let may_be_silent =
        trials.program.language().is_some_and(|it| SILENT_LANGUAGES.contains(&it.name()));
    let has_tried_a_file = says_so || (line.is_some() && may_be_silent);
    if !is_blind || !has_tried_a_file {
        return None;
    }
    let diagnosis = Diagnosis { line, ..Diagnosis::of_plain("reads-a-file", "input") };
    Some(diagnosis.because(always_the_same(trials)))
}

fn no_output(trials: &Trials<'_>) -> Option<Diagnosis> {
    if !trials.all().iter().all(|trial| trial.output() == Some("")) {
        return None;
    }
    let line = line_that_opens(trials, Purpose::Writing);
    let variant = if line.is_some() { "to-a-file" } else { "silent" };
    let diagnosis = Diagnosis { line, ..Diagnosis::of_plain("no-output", variant) };
    Some(diagnosis.because(always_the_same(trials)))
}

/// The answer must always be the first number of the output, or always the last, since a small number
/// often turns up somewhere in it by chance.
fn extra_output(trials: &Trials<'_>) -> Option<Diagnosis> {
    let is_wordy = |trial: &&Trial| trial.output().is_some() && trial.result.numbers.is_some();
    let wordy: Vec<&Trial> = trials.all().iter().filter(is_wordy).collect();
    if !is_wordy(&trials.first_failure()) {
        return None;
    }
    let ends: [fn(&NumbersAtEnds) -> &str; 2] = [|it| &it.last, |it| &it.first];
    ends.into_iter().find_map(|end| {
        let has_the_answer = |trial: &&Trial| {
            let number = trial.result.numbers.as_deref().map(end);
            number.map(str::as_bytes) == Some(trial.test.expected.trim_ascii())
        };
        let right: Vec<&Trial> = wordy.iter().copied().filter(has_the_answer).collect();
        let spoiled = wordy.len() - right.len();
        let is_steady = spoiled * ONE_SPOILED_IN <= wordy.len();
        // Output that is the same whatever the case holds the answer only by chance.
        let follows_the_case = different_answers(right.iter().copied().chain(trials.passed())) > 2;
        let evidence = Message::new("evidence-extra")
            .counting("right", right.len() + trials.passed().count())
            .counting("tried", trials.all().len());
        let diagnosis = Diagnosis::of_plain("extra-output", "words").because(evidence);
        (is_steady && follows_the_case).then_some(diagnosis)
    })
}

#[derive(PartialEq)]
enum Purpose {
    Reading,
    Writing,
}

fn line_that_opens(trials: &Trials<'_>, purpose: Purpose) -> Option<SourceLine> {
    let is_for_writing = purpose == Purpose::Writing;
    let uses = trials.program.file_uses();
    let found = uses.iter().find(|it| it.is_for_writing == is_for_writing)?;
    Some(SourceLine { number: found.line, text: found.source.clone(), fault: String::new() })
}

fn always_the_same(trials: &Trials<'_>) -> Message {
    Message::new("evidence-same").counting("tried", trials.all().len())
}

fn different_answers<'a>(trials: impl Iterator<Item = &'a Trial>) -> usize {
    trials.map(|trial| &trial.test.expected).collect::<HashSet<_>>().len()
}
