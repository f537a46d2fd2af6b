//! The verdict on one run of a program.

use std::time::Duration;

use ladderpipe_core::Answer;
use ladderpipe_io::Verdict;
use ladderpipe_judge::{Limits, Outcome, Run};
use serde::Serialize;

use super::printed::{first_lines, first_unseen, last_lines, words_of};

/// Output is kept up to this many characters past the length of the right answer.
const SPARE_OUTPUT: usize = 64;
const CAUSE_CHARACTERS: usize = 200;

/// What became of one program on one case.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RunResult {
    /// How it went.
    pub verdict: Verdict,
    /// The start of the program's words, with single spaces between them.
    pub output: String,
    /// Its first lines as it printed them, with invisible characters spelled out, if it failed.
    pub printed: String,
    /// Why it failed, or why it was not run.
    pub detail: String,
    /// The end of its standard error, if it failed.
    pub stderr: String,
    /// `None` if it was not run.
    pub resources: Option<Resources>,
    /// For a `TLE` that was let run on and has ended, the verdict but for its time.
    pub late_verdict: Option<Verdict>,
    /// Whether it ran in a warm JVM, whose start its times leave out and whose peak is its memory.
    pub is_warm: bool,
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
        Self {
            verdict,
            output: String::new(),
            printed: String::new(),
            detail: detail.into(),
            stderr: String::new(),
            resources: None,
            late_verdict: None,
            is_warm: false,
        }
    }

    /// For a program that does not build, with the first error in the compiler's message.
    pub(super) fn not_built(message: &str) -> Self {
        // Go heads its errors with a comment, and a linker's last word says only that it has failed.
        let lines = || message.lines().filter(|line| !line.starts_with("# "));
        let is_error = |line: &&str| {
            line.to_lowercase().contains("error") || line.contains("undefined reference")
        };
        let first_error = lines().find(is_error).or_else(|| lines().next());
        Self::without_run(Verdict::CompileError, first_error.unwrap_or(""))
    }

    pub(super) fn of(run: &Run, expected: &Answer, limits: Limits) -> Self {
        let expected = expected.to_string();
        let output = words_of(&run.stdout, expected.len() + SPARE_OUTPUT);
        let verdict = match run.outcome {
            Outcome::Exited(0) if output == expected => Verdict::Accepted,
            Outcome::Exited(0) => Verdict::WrongAnswer,
            Outcome::TimeLimit => Verdict::TimeLimit,
            Outcome::MemoryLimit => Verdict::MemoryLimit,
            Outcome::OutputLimit | Outcome::FileLimit => Verdict::OutputLimit,
            _ => Verdict::RuntimeError,
        };
        let Run { cpu_time, wall_time, memory_kib, .. } = *run;
        let mut result = Self::without_run(verdict, "");
        result.resources = Some(Resources { cpu_time, wall_time, memory_kib });
        if verdict != Verdict::Accepted {
            result.printed = first_lines(&run.stdout);
            result.detail = how_it_ended(run, &output, limits);
            result.stderr = last_lines(&run.stderr);
        }
        result.output = output;
        result
    }

    /// For a run that was given more time than its `limits`, to see how much it needs.
    pub(super) fn of_longer_run(run: &Run, expected: &Answer, limits: Limits) -> Self {
        let mut result = Self::of(run, expected, limits);
        if run.cpu_time <= limits.cpu_time {
            return result;
        }
        let allowed = limits.cpu_time.as_secs_f64();
        let taken = seconds_rounded_up(run.cpu_time);
        if result.verdict == Verdict::TimeLimit {
            result.detail = format!("took {taken} s of {allowed} s, and was stopped unfinished");
        } else {
            result.detail = format!("took {taken} s of {allowed} s");
            result.late_verdict = Some(result.verdict);
        }
        result.verdict = Verdict::TimeLimit;
        result.printed = first_lines(&run.stdout);
        result
    }

    /// Whether it has used more CPU time than this, as a program that only sleeps has not.
    pub(super) fn has_worked_for_over(&self, limit: Duration) -> bool {
        self.resources.is_some_and(|used| used.cpu_time > limit)
    }
}

/// Rounding down could make a time that is over the limit look like the limit itself.
fn seconds_rounded_up(time: Duration) -> f64 {
    let steps_in_a_second = if time.as_secs() == 0 { 100.0 } else { 10.0 };
    (time.as_secs_f64() * steps_in_a_second).ceil() / steps_in_a_second
}

fn how_it_ended(run: &Run, output: &str, limits: Limits) -> String {
    match run.outcome {
        Outcome::Exited(0) if output.is_empty() => with_cause("it printed nothing".into(), run),
        Outcome::Exited(0) => what_is_odd_about(output),
        Outcome::Exited(code) => with_cause(format!("exit code {code}"), run),
        Outcome::Signalled(signal) => with_cause(format!("killed by {signal}"), run),
        Outcome::MemoryLimit => format!("over {} MB of memory", limits.memory_mib),
        Outcome::OutputLimit => format!("over {} KiB of output", limits.output_bytes / 1024),
        Outcome::FileLimit => "it wrote too much to files, or made too many".into(),
        Outcome::ProcessLimit => "it started too many processes or threads".into(),
        _ if run.cpu_time > limits.cpu_time => format!("over {:?} of CPU time", limits.cpu_time),
        _ => format!("still asleep or waiting after {:.1?}", run.wall_time),
    }
}

fn what_is_odd_about(output: &str) -> String {
    let spelled =
        |letter: char| format!("it printed the invisible character U+{:04X}", letter as u32);
    first_unseen(output).map(spelled).unwrap_or_default()
}

fn with_cause(mut ending: String, run: &Run) -> String {
    if let Some(cause) = &run.cause_of_crash {
        ending += ": ";
        ending.extend(cause.chars().take(CAUSE_CHARACTERS));
    }
    ending
}
