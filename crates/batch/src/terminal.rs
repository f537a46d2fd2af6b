//! Words for a person, on standard error. A failure to write them is ignored.

use std::fmt::Display;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use clap::ColorChoice;
use ladderpipe_io::report::Tone;
use ladderpipe_io::{Fault, visible};

/// Faults and warnings past this many are only counted.
pub(crate) const MOST_SHOWN: usize = 10;

static QUIET: AtomicBool = AtomicBool::new(false);

pub(crate) fn set_up(color: ColorChoice, quiet: bool) {
    QUIET.store(quiet, Relaxed);
    match color {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
}

pub(crate) fn is_quiet() -> bool {
    QUIET.load(Relaxed)
}

/// Our own text, which may be in colour. Users' text in it must have been made visible.
pub(crate) fn say(text: impl Display) {
    anstream::stderr().write_all(format!("{text}\n").as_bytes()).ok();
}

/// The same, unless `--quiet`.
pub(crate) fn note(text: impl Display) {
    if !is_quiet() {
        say(text);
    }
}

pub(crate) fn error(text: impl Display) {
    labelled("error", Tone::Bad, text);
}

pub(crate) fn fault(fault: &Fault) {
    say(format_args!("{}\n", fault.render()));
}

pub(crate) fn warnings(warnings: &[String]) {
    warnings
        .iter()
        .take(MOST_SHOWN)
        .for_each(|warning| labelled("warning", Tone::Trouble, warning));
    if let Some(more @ 1..) = warnings.len().checked_sub(MOST_SHOWN) {
        labelled("warning", Tone::Trouble, format_args!("and {more} more"));
    }
}

fn labelled(label: &str, tone: Tone, text: impl Display) {
    let style = tone.style();
    say(format_args!("{style}{label}{style:#}: {}", visible(&text.to_string())));
}

/// `1 case`, `2,000 cases`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", ladderpipe_io::report::grouped(count), if count == 1 { "" } else { "s" })
}
