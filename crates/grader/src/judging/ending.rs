//! How a failed run has ended, in words.

use std::time::Duration;

use ladderpipe_io::{Lang, Message};
use ladderpipe_judge::{Limits, Outcome, Run};

use super::printed::first_unseen;

const CAUSE_CHARACTERS: usize = 200;

/// How a failed run has ended, in words.
#[derive(Clone, Debug)]
pub(super) struct RunEnding {
    message: Message,
    /// The runtime's own last words, which are never translated.
    cause: Option<String>,
}

impl RunEnding {
    /// `None` for a plain wrong answer, whose `output` says it all.
    pub(super) fn of(run: &Run, output: &str, limits: Limits) -> Option<Self> {
        let message = match run.outcome {
            Outcome::Exited(0) if output.is_empty() => {
                return Some(Self::with_cause(Message::new("ended-silent"), run));
            }
            Outcome::Exited(0) => {
                let code = u32::from(first_unseen(output)?);
                Message::new("ended-invisible").with("code", format_args!("{code:04X}"))
            }
            Outcome::Exited(code) => {
                return Some(Self::with_cause(Message::new("ended-exit").with("code", code), run));
            }
            Outcome::Signalled(signal) => {
                let message = Message::new("ended-signal").with("signal", signal);
                return Some(Self::with_cause(message, run));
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
        };
        Some(Self { message, cause: None })
    }

    /// For a run that was let go on past its `limits`.
    pub(super) fn late(run: &Run, limits: Limits, has_finished: bool) -> Self {
        let message = Message::new(if has_finished { "ended-late" } else { "ended-unfinished" })
            .with("taken", seconds_rounded_up(run.cpu_time))
            .with("limit", limits.cpu_time.as_secs_f64());
        Self { message, cause: None }
    }

    pub(super) fn text(&self, lang: Lang) -> String {
        let text = self.message.text(lang);
        match &self.cause {
            Some(cause) => format!("{text}: {cause}"),
            None => text,
        }
    }

    fn with_cause(message: Message, run: &Run) -> Self {
        let shortened = |cause: &String| cause.chars().take(CAUSE_CHARACTERS).collect();
        Self { message, cause: run.cause_of_crash.as_ref().map(shortened) }
    }
}

/// Rounding down could make a time that is over the limit look like the limit itself.
fn seconds_rounded_up(time: Duration) -> f64 {
    let steps_in_a_second = if time.as_secs() == 0 { 100.0 } else { 10.0 };
    (time.as_secs_f64() * steps_in_a_second).ceil() / steps_in_a_second
}
