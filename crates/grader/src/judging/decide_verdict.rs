//! The verdict on one run of a program.

use std::time::Duration;

use ladderpipe_core::Answer;
use ladderpipe_io::Verdict;
use ladderpipe_judge::{Limits, Outcome, Run};
use serde::Serialize;

/// Output is kept up to this many characters past the length of the right answer.
const SPARE_OUTPUT: usize = 64;
const STDERR_LINES: usize = 16;
const CAUSE_CHARACTERS: usize = 200;

/// What became of one program on one case.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RunResult {
    /// How it went.
    pub verdict: Verdict,
    /// The start of the program's words, with single spaces between them.
    pub output: String,
    /// Why it failed, or why it was not run.
    pub detail: String,
    /// The end of its standard error, if it failed.
    pub stderr: String,
    /// `None` if it was not run.
    pub resources: Option<Resources>,
}

/// What a run has used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Resources {
    /// User and system time.
    pub cpu_time: Duration,
    /// From start to end.
    pub wall_time: Duration,
    /// The peak of its resident memory.
    pub memory_kib: u64,
}

impl RunResult {
    /// Whether the program is to blame.
    pub fn is_failure(&self) -> bool {
        !matches!(self.verdict, Verdict::Accepted | Verdict::Skipped | Verdict::Invalid)
    }

    pub(super) fn without_run(verdict: Verdict, detail: &str) -> Self {
        let detail = detail.to_owned();
        Self { verdict, output: String::new(), detail, stderr: String::new(), resources: None }
    }

    /// For a program that does not build, with the first error in the compiler's message.
    pub(super) fn not_built(message: &str) -> Self {
        let first_error = message.lines().find(|line| line.to_lowercase().contains("error"));
        Self::without_run(
            Verdict::CompileError,
            first_error.or(message.lines().next()).unwrap_or(""),
        )
    }

    pub(super) fn of(run: &Run, expected: &Answer, limits: Limits) -> Self {
        let expected = expected.to_string();
        let output = words_of(&run.stdout, expected.len() + SPARE_OUTPUT);
        let verdict = match run.outcome {
            Outcome::Exited(0) if output == expected => Verdict::Accepted,
            Outcome::Exited(0) => Verdict::WrongAnswer,
            Outcome::Exited(_) | Outcome::Signalled(_) => Verdict::RuntimeError,
            Outcome::MemoryLimit => Verdict::MemoryLimit,
            Outcome::OutputLimit => Verdict::OutputLimit,
            _ => Verdict::TimeLimit,
        };
        let stderr =
            if verdict == Verdict::Accepted { String::new() } else { last_lines(&run.stderr) };
        let mut detail = how_it_ended(run, &output, limits);
        if verdict == Verdict::RuntimeError
            && let Some(cause) = cause_of_crash(&stderr)
        {
            detail += ": ";
            detail.extend(cause.chars().take(CAUSE_CHARACTERS));
        }
        let Run { cpu_time, wall_time, memory_kib, .. } = *run;
        let resources = Some(Resources { cpu_time, wall_time, memory_kib });
        Self { verdict, output, detail, stderr, resources }
    }
}

/// The words with single spaces between them, cut short with `…` if they are much longer than `most`.
fn words_of(stdout: &[u8], most: usize) -> String {
    let stdout = String::from_utf8_lossy(stdout);
    let spaced = stdout.split_ascii_whitespace().flat_map(|word| [" ", word]).skip(1);
    let mut words: String = spaced.flat_map(str::chars).take(most + 1).collect();
    if words.chars().count() > most {
        words.push('…');
    }
    words
}

fn how_it_ended(run: &Run, output: &str, limits: Limits) -> String {
    match run.outcome {
        Outcome::Exited(0) if output.is_empty() => "it printed nothing".into(),
        Outcome::Exited(0) => String::new(),
        Outcome::Exited(code) => format!("exit code {code}"),
        Outcome::Signalled(signal) => format!("killed by {signal}"),
        Outcome::MemoryLimit => format!("over {} MB of memory", limits.memory_mib),
        Outcome::OutputLimit => format!("over {} KiB of output", limits.output_bytes / 1024),
        _ if run.cpu_time > limits.cpu_time => format!("over {:?} of CPU time", limits.cpu_time),
        _ => format!("still asleep or waiting after {:.1?}", run.wall_time),
    }
}

fn last_lines(stderr: &[u8]) -> String {
    let text = String::from_utf8_lossy(stderr);
    let lines: Vec<&str> = text.trim_end().lines().collect();
    lines[lines.len().saturating_sub(STDERR_LINES)..].join("\n")
}

/// Runtimes put the cause above a stack trace or below one, and indent the trace.
fn cause_of_crash(stderr: &str) -> Option<&str> {
    let is_trace = |line: &str| line.is_empty() || line.starts_with([' ', '\t']);
    let lines: Vec<&str> =
        stderr.lines().filter(|line| !is_trace(line) && !line.starts_with("note:")).collect();
    let names_an_error =
        |line: &&&str| ["Error", "Exception", "panic:"].iter().any(|word| line.contains(word));
    lines.iter().rfind(names_an_error).or(lines.last()).copied()
}
