//! The verdict on one run of a program, and in words how a failed run has ended.

use std::time::Duration;

use ladderpipe_core::OutOfBounds;
use ladderpipe_io::{Message, Verdict};
use ladderpipe_runner::{BadIndex, Limits, Outcome, Refusal, Run};
use serde::Serialize;

use super::places::{AnswerPlace, places_of_answer};
use super::printed::{first_lines, first_unseen, last_lines, printed_words};
use crate::error::Error;
use crate::problem::{OutputCheck, Test, words};

/// What became of one program on one case.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RunResult {
    /// How it went.
    pub verdict: Verdict,
    /// The start of the program's words, with single spaces between them.
    pub output: String,
    /// Its first lines as it printed them, with invisible characters spelled out, if it failed.
    pub printed: Message,
    /// Why it failed, or why it was not run.
    pub detail: String,
    /// The end of its standard error, if it failed.
    pub stderr: String,
    /// `None` if it was not run.
    pub resources: Option<Resources>,
    /// For a `TLE` that was let run on and has ended, the verdict but for its time.
    pub late_verdict: Option<Verdict>,
    /// Whether it ran warm. Its times then leave out the runtime's start, and its memory is the peak
    /// of its batch.
    pub is_warm: bool,
    /// The start of the `detail`: how it has ended, or why it was not run.
    #[serde(skip)]
    ending: Option<Box<Message>>,
    /// What else the `detail` of a failure says: why the program may not be to blame.
    #[serde(skip)]
    doubts: Vec<Message>,
    /// Whether the last of those is that the sandbox has refused it something.
    #[serde(skip)]
    was_refused: bool,
    /// Where the right answer stands in a wrong one that is more than one number.
    #[serde(skip)]
    pub(crate) answer_places: Option<Vec<AnswerPlace>>,
    /// If it has ended by itself with a code other than 0, whether it had printed the right answer.
    #[serde(skip)]
    pub(crate) is_right_but_for_exit: Option<bool>,
    /// The index that it has died of.
    #[serde(skip)]
    pub(crate) bad_index: Option<Box<BadIndex>>,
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

    pub(crate) fn without_run(verdict: Verdict, why: Option<Message>) -> Self {
        Self {
            verdict,
            output: String::new(),
            printed: Message::default(),
            detail: why.as_ref().map(Message::to_string).unwrap_or_default(),
            stderr: String::new(),
            resources: None,
            late_verdict: None,
            is_warm: false,
            ending: why.map(Box::new),
            doubts: Vec::new(),
            was_refused: false,
            answer_places: None,
            is_right_but_for_exit: None,
            bad_index: None,
        }
    }

    pub(crate) fn invalid(why: &Message) -> Self {
        Self::without_run(Verdict::Invalid, Some(why.clone()))
    }

    /// For a program that does not build, with the first error in the compiler's message.
    pub(crate) fn not_built(message: &str) -> Self {
        // Go heads its errors with a comment, and a linker's last word says only that it has failed.
        let lines = || message.lines().filter(|line| !line.starts_with("# "));
        let is_error = |line: &&str| {
            line.to_lowercase().contains("error") || line.contains("undefined reference")
        };
        let first_error = lines().find(is_error).or_else(|| lines().next());
        Self::without_run(Verdict::CompileError, first_error.map(Message::verbatim))
    }

    /// It fails if the test's problem cannot check the output.
    pub(crate) fn of(run: &Run, test: &Test, limits: Limits) -> Result<Self, Error> {
        let mut checker_says = None;
        let verdict = match run.outcome {
            Outcome::Exited(0) => match test.problem.check_output(test, &run.stdout)? {
                OutputCheck::Right => Verdict::Accepted,
                OutputCheck::Wrong(why) => {
                    checker_says = (!why.is_empty()).then(|| Message::verbatim(why));
                    Verdict::WrongAnswer
                }
                OutputCheck::Differs(found) => {
                    checker_says = Some(found.message());
                    Verdict::WrongAnswer
                }
            },
            Outcome::TimeLimit => Verdict::TimeLimit,
            Outcome::MemoryLimit => Verdict::MemoryLimit,
            Outcome::OutputLimit | Outcome::FileLimit => Verdict::OutputLimit,
            _ => Verdict::RuntimeError,
        };
        let output = printed_words(&run.stdout, test);
        let Run { cpu_time, wall_time, memory_kib, .. } = *run;
        let mut result = Self::without_run(verdict, None);
        result.resources = Some(Resources { cpu_time, wall_time, memory_kib });
        if verdict != Verdict::Accepted {
            result.printed = first_lines(&run.stdout);
            result.doubts = doubts(run, test);
            result.was_refused = run.refusal.is_some();
            result.set_ending(ending_of(run, limits).or(checker_says));
            if verdict == Verdict::WrongAnswer {
                result.answer_places = places_of_answer(&run.stdout, &test.expected);
            }
            result.is_right_but_for_exit = is_right_but_for_exit(run, test);
            result.bad_index = run.bad_indexes.first().cloned().map(Box::new);
            result.stderr = last_lines(&run.stderr);
            // A right program may need shared memory, which the sandbox cannot safely allow.
            if run.refusal.as_ref().is_some_and(|refusal| refusal.is_of_shared_memory) {
                return Err(Error::HeldBack(result.cause_and_remedy()));
            }
        }
        result.output = output;
        Ok(result)
    }

    /// For a run that was given more time than its `limits`, to see how much it needs.
    pub(super) fn of_longer_run(run: &Run, test: &Test, limits: Limits) -> Result<Self, Error> {
        let mut result = Self::of(run, test, limits)?;
        if run.cpu_time <= limits.cpu_time {
            return Ok(result);
        }
        let has_finished = result.verdict != Verdict::TimeLimit;
        result.set_ending(Some(late_ending(run, limits, has_finished)));
        result.late_verdict = has_finished.then_some(result.verdict);
        result.verdict = Verdict::TimeLimit;
        result.printed = first_lines(&run.stdout);
        Ok(result)
    }

    /// Whether it has used more CPU time than this, as a program that only sleeps has not.
    pub(crate) fn has_worked_for_over(&self, limit: Duration) -> bool {
        self.resources.is_some_and(|used| used.cpu_time > limit)
    }

    /// Why a run has failed, with nothing that only the one who runs the judge can act on.
    pub(crate) fn cause(&self) -> Message {
        Message::joined(self.causes(), "; ")
    }

    /// The `detail`, for any language.
    pub(crate) fn cause_and_remedy(&self) -> Message {
        let remedy = self.was_refused.then(|| Message::new("sandbox-refused.remedy"));
        Message::joined(self.causes().chain(remedy), "; ")
    }

    fn causes(&self) -> impl Iterator<Item = Message> {
        self.ending.as_deref().into_iter().chain(&self.doubts).cloned()
    }

    fn set_ending(&mut self, ending: Option<Message>) {
        self.ending = ending.map(Box::new);
        self.detail = self.cause_and_remedy().to_string();
    }
}

/// A problem's checker is asked only of a program that has ended well, so the words are compared.
fn is_right_but_for_exit(run: &Run, test: &Test) -> Option<bool> {
    let has_a_bad_code = matches!(run.outcome, Outcome::Exited(code) if code != 0);
    let has_printed = !run.stdout.trim_ascii().is_empty();
    (has_a_bad_code && !run.has_died_of_exception)
        .then(|| has_printed && words(&run.stdout).eq(words(&test.expected)))
}

fn doubts(run: &Run, test: &Test) -> Vec<Message> {
    let past_bounds =
        |bound: OutOfBounds| Message::new("past-bounds").saying("bound", bound.message());
    let refused = |refusal: &Refusal| Message::new("sandbox-refused").with("said", &refusal.said);
    test.passed_bound()
        .map(past_bounds)
        .into_iter()
        .chain(run.refusal.as_ref().map(refused))
        .collect()
}

/// How a run that has not ended well has ended.
pub(crate) fn how_it_ended(run: &Run, limits: Limits) -> Message {
    ending_of(run, limits).unwrap_or_default()
}

/// `None` for a plain wrong answer, whose `output` says it all.
fn ending_of(run: &Run, limits: Limits) -> Option<Message> {
    Some(match run.outcome {
        Outcome::Exited(0) if run.stdout.trim_ascii().is_empty() => {
            with_last_words(Message::new("ended-silent"), run)
        }
        Outcome::Exited(0) => {
            let code = u32::from(first_unseen(&run.stdout)?);
            Message::new("ended-invisible").with("code", format_args!("{code:04X}"))
        }
        Outcome::Exited(code) => {
            with_last_words(Message::new("ended-exit").with("code", code), run)
        }
        Outcome::Signalled(signal) => {
            with_last_words(Message::new("ended-signal").saying("signal", signal.message()), run)
        }
        Outcome::MemoryLimit => Message::new("ended-memory").with("limit", limits.memory_mib),
        Outcome::OutputLimit => {
            Message::new("ended-output").with("limit", limits.output_bytes / 1024)
        }
        Outcome::FileLimit => Message::new("ended-files"),
        Outcome::ProcessLimit => Message::new("ended-processes"),
        _ if run.cpu_time > limits.cpu_time => {
            Message::new("ended-time").with("limit", format_args!("{:?}", limits.cpu_time))
        }
        _ => Message::new("ended-asleep").with("time", format_args!("{:.1?}", run.wall_time)),
    })
}

/// For a run that was let go on past its `limits`.
fn late_ending(run: &Run, limits: Limits, has_finished: bool) -> Message {
    Message::new(if has_finished { "ended-late" } else { "ended-unfinished" })
        .with("taken", seconds_rounded_up(run.cpu_time))
        .with("limit", limits.cpu_time.as_secs_f64())
}

const CAUSE_CHARACTERS: usize = 200;

/// The runtime's own last words are never translated.
fn with_last_words(ending: Message, run: &Run) -> Message {
    let Some(cause) = &run.cause_of_crash else { return ending };
    let shortened: String = cause.chars().take(CAUSE_CHARACTERS).collect();
    Message::joined([ending, Message::verbatim(shortened)], ": ")
}

/// Rounding down could make a time that is over the limit look like the limit itself.
fn seconds_rounded_up(time: Duration) -> f64 {
    let steps_in_a_second = if time.as_secs() == 0 { 100.0 } else { 10.0 };
    (time.as_secs_f64() * steps_in_a_second).ceil() / steps_in_a_second
}
