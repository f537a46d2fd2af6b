//! The mistakes that have nothing to do with the problem: in reading and printing, in indexing past
//! an array, and in leaning on another compiler.

use std::collections::HashSet;
use std::time::Duration;

use ladderpipe_io::{Message, Verdict};
use ladderpipe_runner::{BadIndex, Builder, Limits, Program, Project};

use super::shrinking::Counterexample;
use super::trials::{Trial, Trials, is_large};
use super::{Diagnosis, SourceLine};
use crate::error::Error;
use crate::running::{NumbersAtEnds, RunResult};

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

/// A build with sanitizers is slow and large, so it has limits of its own.
const SANITIZED_TIME: Duration = Duration::from_secs(1);
const SANITIZED_MEMORY_MIB: u64 = 2048;
/// A line is looked for on this many passing cases, to see whether it does any harm.
const PASSING_CASES: usize = 8;

/// If a line goes out of bounds but may not be the cause, the diagnosis shows it and names no mistake.
pub(super) fn out_of_bounds(
    trials: &Trials<'_>,
    builder: &Builder,
    shown: &Counterexample,
) -> Result<Option<Diagnosis>, Error> {
    if let Some(bad) = &shown.result.bad_index {
        let first_failure_has_one = trials.first_failure().result.bad_index.is_some();
        return Ok(first_failure_has_one.then(|| blamed(bad)));
    }
    let Some(sanitized) = Sanitized::build(trials, builder)? else { return Ok(None) };
    let Some(caught) = sanitized.catch_on(shown)? else { return Ok(None) };
    let is_the_cause = shown.result.verdict == Verdict::RuntimeError
        || caught.is_right_anyway
        || !sanitized.is_usual(&caught.bad)?;
    Ok(Some(if is_the_cause {
        blamed(&caught.bad).because(Message::new("evidence-sanitizer"))
    } else {
        let line = Some(source_line(&caught.bad));
        Diagnosis { line, ..Diagnosis::default() }.because(Message::new("evidence-harmless-index"))
    }))
}

/// The line that goes out of bounds in a C or C++ program whose mistake has another name.
pub(super) fn line_at_fault(
    trials: &Trials<'_>,
    builder: &Builder,
    shown: &Counterexample,
) -> Result<Option<SourceLine>, Error> {
    let Some(sanitized) = Sanitized::build(trials, builder)? else { return Ok(None) };
    Ok(sanitized.catch_on(shown)?.map(|caught| source_line(&caught.bad)))
}

fn blamed(bad: &BadIndex) -> Diagnosis {
    Diagnosis { line: Some(source_line(bad)), ..Diagnosis::of("out-of-bounds", "index") }
}

fn source_line(bad: &BadIndex) -> SourceLine {
    SourceLine { number: bad.line, text: bad.source.clone(), fault: bad.what.clone() }
}

/// The program, built again with sanitizers.
struct Sanitized<'a> {
    trials: &'a Trials<'a>,
    program: Program,
}

/// A bad index that the sanitizers have reported.
struct CaughtIndex {
    bad: BadIndex,
    /// The sanitizers put spare room around each array. If that mends the answer, the index was to blame.
    is_right_anyway: bool,
}

impl<'a> Sanitized<'a> {
    fn build(trials: &'a Trials<'a>, builder: &Builder) -> Result<Option<Self>, Error> {
        Ok(builder.with_sanitizers(trials.program)?.map(|program| Self { trials, program }))
    }

    fn catch_on(&self, shown: &Counterexample) -> Result<Option<CaughtIndex>, Error> {
        let run = self.trials.runners.run_beside_others(
            &self.program,
            &shown.test,
            sanitized_limits(),
        )?;
        let verdict = RunResult::of(&run, &shown.test, sanitized_limits())?.verdict;
        let is_right_anyway = verdict == Verdict::Accepted;
        Ok(run.bad_indexes.into_iter().next().map(|bad| CaughtIndex { bad, is_right_anyway }))
    }

    /// Whether the same line goes out of bounds on over a quarter of the cases that pass.
    fn is_usual(&self, bad: &BadIndex) -> Result<bool, Error> {
        let small = self.trials.passed().filter(|trial| !is_large(&trial.test));
        let step = (small.clone().count() / PASSING_CASES).max(1);
        let mut tried = 0;
        let mut alike = 0;
        for trial in small.step_by(step).take(PASSING_CASES) {
            let runners = self.trials.runners;
            let run = runners.run_beside_others(&self.program, &trial.test, sanitized_limits())?;
            tried += 1;
            alike += usize::from(run.bad_indexes.iter().any(|it| it.line == bad.line));
        }
        Ok(4 * alike > tried)
    }
}

fn sanitized_limits() -> Limits {
    Limits::new(SANITIZED_TIME, SANITIZED_MEMORY_MIB)
}

/// Microsoft's compiler asks for these in place of the standard functions.
const ONLY_IN_VISUAL_STUDIO: &[&str] = &["scanf_s", "printf_s", "freopen_s", "fopen_s", "gets_s"];

/// The usual reasons why a program that builds at home does not build here. `message` is the
/// compiler's.
pub(crate) fn of_unbuilt(project: &Project, message: &str, builder: &Builder) -> Option<Diagnosis> {
    if builder.builds_as_cpp(project) {
        return Some(Diagnosis::of_plain("cpp-as-c", "extension"));
    }
    // A compiler also quotes lines of the source, in which the name may stand in a comment.
    let is_complaint = |line: &&str| line.contains("error") || line.contains("undefined");
    let names_one = |line: &str| ONLY_IN_VISUAL_STUDIO.iter().any(|name| line.contains(name));
    let is_blamed = message.lines().filter(is_complaint).any(names_one);
    is_blamed.then(|| Diagnosis::of_plain("visual-studio-only", "function"))
}
