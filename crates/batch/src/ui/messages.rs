//! Words on standard error. A failure to write them is ignored.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use clap::ColorChoice;
use ladderpipe_grader::Error;
use ladderpipe_io::report::{Status, Tone};
use ladderpipe_io::{Fault, KeptCopy, Lang, Message, grouped, visible};

use super::screen::{error_width, folded};
use crate::exit::Exit;

/// Errors and warnings past this many are only counted.
pub(super) const MOST_SHOWN: usize = 10;

static QUIET: AtomicBool = AtomicBool::new(false);
static VERBOSE: AtomicBool = AtomicBool::new(false);
static LANG: OnceLock<Lang> = OnceLock::new();

pub(crate) fn set_up(color: ColorChoice, quiet: bool, verbose: bool, lang: Lang) {
    LANG.get_or_init(|| lang);
    VERBOSE.store(verbose, Relaxed);
    QUIET.store(quiet, Relaxed);
    let choice = match color {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    };
    choice.write_global();
}

pub(crate) fn is_quiet() -> bool {
    QUIET.load(Relaxed)
}

pub(crate) fn is_verbose() -> bool {
    VERBOSE.load(Relaxed)
}

/// The language that the user reads.
pub(crate) fn lang() -> Lang {
    LANG.get().copied().unwrap_or_default()
}

/// Our own text, which may be in colour. Users' text in it must have been made visible.
pub(crate) fn say(text: impl Display) {
    let text = folded(&format!("{text}\n"), error_width());
    anstream::stderr().write_all(text.as_bytes()).ok();
}

/// The same, unless `--quiet`.
pub(crate) fn note(message: Message) {
    if !is_quiet() {
        say(message.text(lang()));
    }
}

pub(crate) fn error(message: Message) {
    labelled("said-error", Tone::Bad, message);
}

pub(crate) fn fault(fault: &Fault) {
    say(format_args!("{}\n", fault.render(lang(), error_width())));
}

pub(crate) fn warnings(warnings: &[Message]) {
    let most_shown = if is_verbose() { usize::MAX } else { MOST_SHOWN };
    for warning in warnings.iter().take(most_shown) {
        labelled("said-warning", Tone::Trouble, warning.clone());
    }
    if warnings.len() > most_shown {
        let more =
            Message::new("said-more-warnings").counting("count", warnings.len() - most_shown);
        labelled("said-warning", Tone::Trouble, more);
    }
}

/// Says where the earlier versions of outputs have gone.
pub(crate) fn kept_copies(kept: &[KeptCopy]) {
    kept.iter().take(MOST_SHOWN).map(KeptCopy::message).for_each(note);
    if kept.len() > MOST_SHOWN {
        note(Message::new("said-more-copies").counting("count", kept.len() - MOST_SHOWN));
    }
}

/// Names them, if `--verbose`.
pub(crate) fn skipped_files(names: &[String]) {
    for name in names.iter().filter(|_| is_verbose()) {
        note(Message::new("said-skipped-file").with("name", visible(name)));
    }
}

fn labelled(label: &'static str, tone: Tone, message: Message) {
    let label = lang().word(label);
    let style = tone.style();
    say(format_args!("{style}{label}{style:#}: {}", visible(&message.text(lang()))));
}

/// `35 AC, 1 WA`, in colour.
pub(crate) fn listed(counts: &[(Status, u64)]) -> String {
    let parts: Vec<String> =
        counts.iter().map(|(status, count)| format!("{} {status}", grouped(*count))).collect();
    parts.join(", ")
}

/// A result that is complete, but that nobody reads any more, still has its exit code.
/// Nothing more is said of it.
pub(crate) fn despite_closed_pipe(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            QUIET.store(true, Relaxed);
            Ok(())
        }
        other => other,
    }
}

/// Whether the reader of our output has gone.
pub(crate) fn is_closed_pipe(failure: &anyhow::Error) -> bool {
    let error = match failure.downcast_ref() {
        Some(Error::Write(error)) => Some(error),
        _ => failure.downcast_ref::<io::Error>(),
    };
    error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Says the last word on a command that has failed.
pub(crate) fn report_failure(failure: &anyhow::Error) -> Exit {
    if is_closed_pipe(failure) {
        error(Message::new("output-cut-short"));
    } else if let Some(found) = failure.downcast_ref::<Fault>() {
        fault(found);
    } else if let Some(Error::Fault(found)) = failure.downcast_ref() {
        fault(found);
    } else {
        error(Message::joined(causes_of(failure), ": "));
    }
    Exit::Trouble
}

/// The chain of causes, as far as the first that speaks for the rest.
fn causes_of(failure: &anyhow::Error) -> Vec<Message> {
    let mut causes = Vec::new();
    for cause in failure.chain() {
        let whole = (cause.downcast_ref().map(Error::message))
            .or_else(|| cause.downcast_ref().map(Fault::message))
            .or_else(|| cause.downcast_ref().map(Message::of_io))
            .or_else(|| cause.downcast_ref().cloned());
        if let Some(whole) = whole {
            causes.push(whole);
            break;
        }
        causes.push(Message::verbatim(cause));
    }
    causes
}
