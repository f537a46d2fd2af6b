//! Whether a program uses a local file in place of standard input or output.
//!
//! A line that opens one may never run. So it is blamed only if the program's last words name the
//! file, or if a run shows that the file is used. A path that leads out of the run's own folder
//! cannot be tried, and there the line must be one that `main` is sure to reach.

use std::collections::HashSet;

use ladderpipe_io::Message;
use ladderpipe_runner::{FileUse, Invocation, Outcome, Run};

use super::trials::Trials;
use super::{Diagnosis, SourceLine};
use crate::error::Error;
use crate::problem::Test;

/// What runtimes say when a file is not there.
const NO_SUCH_FILE: &[&str] = &["FileNotFound", "NoSuchFileException", "ENOENT", "kind: NotFound"];
/// Only this many of the lines that open a file are tried.
const MOST_LINES: usize = 4;

/// Names a program that never sees the case, or whose answer is never seen.
pub(super) fn file_or_silence(trials: &Trials<'_>) -> Result<Option<Diagnosis>, Error> {
    // A program that never sees the case is right only where its one answer happens to be.
    let right_answers: HashSet<_> = trials.passed().map(|trial| &trial.test.expected).collect();
    if right_answers.len() > 1 || trials.different_outputs() > 1 {
        return Ok(None);
    }
    let mut uses = trials.program.file_uses();
    uses.truncate(MOST_LINES);
    let stderr = &trials.first_failure().result.stderr;
    let misses_a_file = NO_SUCH_FILE.iter().any(|words| stderr.contains(words));
    let is_silent = trials.all().iter().all(|trial| trial.output() == Some(""));

    let mut blamed = uses.iter().find(|it| misses_a_file && is_named_in(stderr, it));
    let (writers, readers): (Vec<_>, Vec<_>) = uses.iter().partition(|it| it.is_for_writing);
    let output_file = writers.iter().copied().find_map(own_path);
    for &reader in &readers {
        if blamed.is_none() && is_read(trials, reader, output_file)? {
            blamed = Some(reader);
        }
    }
    for &writer in &writers {
        if blamed.is_none() && is_silent && is_written(trials, writer)? {
            blamed = Some(writer);
        }
    }
    let diagnosis = match blamed {
        Some(file) if file.is_for_writing => Diagnosis::of_plain("no-output", "to-a-file"),
        Some(_) => Diagnosis::of_plain("reads-a-file", "input"),
        None if misses_a_file => {
            blamed = readers.first().copied().filter(|_| readers.len() == 1);
            Diagnosis::of_plain("reads-a-file", "input")
        }
        None if is_silent => Diagnosis::of_plain("no-output", "silent"),
        None => return Ok(None),
    };
    let line = blamed.map(|file| SourceLine::new(file.line, &file.source));
    let evidence = Message::new("evidence-same").counting("tried", trials.all().len());
    Ok(Some(Diagnosis { line, ..diagnosis }.because(evidence)))
}

fn is_named_in(stderr: &str, file: &FileUse) -> bool {
    let name = file.path.as_deref().and_then(|path| path.rsplit(['/', '\\']).next());
    name.is_some_and(|name| !name.is_empty() && stderr.contains(name))
}

/// Its path, if that names a file within the run's own folder on every system.
fn own_path(file: &FileUse) -> Option<&str> {
    let path = file.path.as_deref()?.trim_start_matches("./");
    let is_in_a_name = |letter: char| letter.is_alphanumeric() || "._- ".contains(letter);
    let is_a_name = |step: &str| {
        (1..=100).contains(&step.len()) && !step.ends_with('.') && step.chars().all(is_in_a_name)
    };
    path.split('/').all(is_a_name).then_some(path)
}

/// Whether the program does something else once the file holds the case.
fn is_read(trials: &Trials<'_>, file: &FileUse, output_file: Option<&str>) -> Result<bool, Error> {
    let Some(path) = own_path(file) else { return Ok(file.is_sure_to_run) };
    for test in small_failures(trials) {
        let what_it_does = |input_file| -> Result<_, Error> {
            let run = run_with(trials, test, input_file, output_file)?;
            let output = [run.stdout, run.wanted_file.unwrap_or_default()].concat();
            // How much a program prints before it is stopped is a matter of chance.
            Ok(matches!(run.outcome, Outcome::Exited(_)).then_some((run.outcome, output)))
        };
        let with_the_file = what_it_does(Some(path))?;
        if with_the_file.is_some() && with_the_file != what_it_does(None)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_written(trials: &Trials<'_>, file: &FileUse) -> Result<bool, Error> {
    let Some(path) = own_path(file) else { return Ok(file.is_sure_to_run) };
    let written = run_with(trials, small_failures(trials)[0], None, Some(path))?.wanted_file;
    Ok(written.is_some_and(|bytes| !bytes.trim_ascii().is_empty()))
}

/// The smallest failing test, and if there is one, the next with another answer. What a program
/// makes of no input at all may be the answer to one of them, but not to both.
fn small_failures<'a>(trials: &'a Trials<'_>) -> Vec<&'a Test> {
    let mut tests: Vec<&Test> = trials.failed_alike().map(|trial| &trial.test).collect();
    tests.sort_by_key(|test| test.input.len());
    tests.dedup_by_key(|test| &test.expected);
    tests.truncate(2);
    tests
}

/// The case is on standard input, and in any `input_file` too.
fn run_with(
    trials: &Trials<'_>,
    test: &Test,
    input_file: Option<&str>,
    wanted_file: Option<&str>,
) -> Result<Run, Error> {
    let files = Vec::from_iter(input_file.map(|path| (path, &*test.input)));
    let folders = Vec::from_iter(input_file.and_then(|path| Some(path.rsplit_once('/')?.0)));
    let (stdin, files, folders) = (&*test.input, &*files, &*folders);
    let invocation = Invocation { stdin, files, folders, wanted_file, arguments: &[] };
    let mut limits = trials.runners.limits(trials.program, &*test.problem);
    limits.cpu_time = trials.probe_time();
    trials.runners.invoke(trials.program, &invocation, limits)
}
