//! The mistakes that have nothing to do with the problem: in reading, printing and exiting, in indexing
//! past an array, and in leaning on another compiler.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use ladderpipe_io::{Message, Verdict};
use ladderpipe_runner::{BadIndex, Builder, Limits, Program, Project};

use super::files::file_or_silence;
use super::shrinking::Counterexample;
use super::trials::{Trial, Trials, is_large};
use super::{Diagnosis, NamedMistake, SourceLine};
use crate::error::Error;
use crate::running::{AnswerPlace, RunResult};

/// A second mistake may spoil one in this many of the answers that would be right but for the first.
const ONE_SPOILED_IN: usize = 4;

const VOID_MAIN: &str = "void-main";

/// A mistake in how the program reads its input, prints its answer or ends.
pub(super) fn reading_or_printing(trials: &Trials<'_>) -> Result<Option<Diagnosis>, Error> {
    Ok(file_or_silence(trials)?.or_else(|| extra_output(trials)).or_else(|| bad_exit(trials)))
}

/// The answer must stand in the same place on most cases, and follow the case.
fn extra_output(trials: &Trials<'_>) -> Option<Diagnosis> {
    let is_wordy =
        |trial: &&Trial| trial.output().is_some() && trial.result.answer_places.is_some();
    if !is_wordy(&trials.first_failure()) {
        return None;
    }
    let wordy: Vec<&Trial> = trials.all().iter().filter(is_wordy).collect();
    let mut by_place: BTreeMap<AnswerPlace, Vec<&Trial>> = BTreeMap::new();
    for &trial in &wordy {
        for &place in trial.result.answer_places.iter().flatten() {
            by_place.entry(place).or_default().push(trial);
        }
    }
    // Output that is the same whatever the case holds the answer only by chance.
    let follows_the_case = |right: &&Vec<&Trial>| {
        let answers = right.iter().copied().chain(trials.passed()).map(|it| &it.test.expected);
        answers.collect::<HashSet<_>>().len() > 2
    };
    let right = by_place.values().filter(follows_the_case).map(Vec::len).max()?;
    let evidence = Message::new("evidence-extra")
        .counting("right", right + trials.passed().count())
        .counting("tried", trials.all().len());
    is_steady(right, wordy.len())
        .then(|| Diagnosis::of_plain("extra-output", "words").because(evidence))
}

/// A program that ends with a code other than 0, though it has printed the right answer.
fn bad_exit(trials: &Trials<'_>) -> Option<Diagnosis> {
    let is_first_right = trials.first_failure().result.is_right_but_for_exit?;
    let exits = trials.all().iter().filter_map(|trial| trial.result.is_right_but_for_exit);
    let (right, tried) = (exits.clone().filter(|&is_right| is_right).count(), exits.count());
    let diagnosis = match trials.program.void_main() {
        Some((number, text)) if right > 0 => Diagnosis {
            line: Some(SourceLine::new(number, text)),
            ..Diagnosis::of_plain(VOID_MAIN, "exit")
        },
        _ if is_first_right && is_steady(right, tried) => Diagnosis::of_plain("exit-code", "other"),
        _ => return None,
    };
    let evidence = Message::new("evidence-exit").counting("right", right).counting("tried", tried);
    Some(diagnosis.because(evidence))
}

fn is_steady(right: usize, tried: usize) -> bool {
    (tried - right) * ONE_SPOILED_IN <= tried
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

fn blamed(bad: &BadIndex) -> Diagnosis {
    Diagnosis { line: Some(source_line(bad)), ..Diagnosis::of("out-of-bounds", "index") }
}

fn source_line(bad: &BadIndex) -> SourceLine {
    SourceLine { fault: bad.what.clone(), ..SourceLine::new(bad.line, &bad.source) }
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
    let complains_of =
        |words: &&str| message.lines().filter(is_complaint).any(|it| it.contains(words));
    let mut diagnosis = Diagnosis::default();
    if ONLY_IN_VISUAL_STUDIO.iter().any(complains_of) {
        diagnosis = Diagnosis::of_plain("visual-studio-only", "function");
    }
    // In C it is only a warning.
    if let Some((number, text)) = project.void_main().filter(|_| complains_of(&"must return")) {
        diagnosis.mistakes.push(NamedMistake { name: VOID_MAIN, variant: "unbuilt" });
        diagnosis.line = Some(SourceLine::new(number, text));
    }
    (!diagnosis.mistakes.is_empty()).then_some(diagnosis)
}
