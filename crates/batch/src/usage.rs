//! A fault in the command line, in another language than clap's English.

use std::error::Error as _;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use ladderpipe_core::UnknownProblem;
use ladderpipe_grader::Error;
use ladderpipe_io::{Message, visible};

use crate::{help, ui};

pub(crate) fn report(error: &clap::Error) {
    ui::error(fault_of(error));
    let tip = |id, kind| Some(Message::new(id).with("names", named(error, kind)?));
    let tips = [
        tip("usage-possible-values", ContextKind::ValidValue),
        tip("usage-commands", ContextKind::ValidSubcommand),
        tip("usage-similar", ContextKind::SuggestedSubcommand),
        tip("usage-similar", ContextKind::SuggestedArg),
        tip("usage-similar", ContextKind::SuggestedValue),
        // Each of clap's other tips is about the place of a flag or of `--`.
        named(error, ContextKind::Suggested).map(|_| Message::new("usage-order")),
    ];
    tips.into_iter().flatten().for_each(ui::note);
    if let Some(ContextValue::StyledStr(usage)) = error.get(ContextKind::Usage) {
        let heading = ui::lang().word("help-word-usage");
        ui::say(format_args!("\n{}\n", help::usage_line(usage, heading)));
    }
    ui::note(Message::new("usage-see-help"));
}

fn fault_of(error: &clap::Error) -> Message {
    let text_of = |kind| named(error, kind).unwrap_or_default();
    let flag = text_of(ContextKind::InvalidArg);
    let value = text_of(ContextKind::InvalidValue);
    let other = text_of(ContextKind::PriorArg);
    let fault = match error.kind() {
        ErrorKind::UnknownArgument => Message::new("usage-unknown-argument"),
        ErrorKind::InvalidSubcommand => Message::new("usage-unknown-command")
            .with("command", text_of(ContextKind::InvalidSubcommand)),
        ErrorKind::MissingSubcommand => Message::new("usage-no-command"),
        ErrorKind::MissingRequiredArgument => Message::new("usage-missing"),
        ErrorKind::ArgumentConflict if other == flag => Message::new("usage-repeated"),
        ErrorKind::ArgumentConflict => Message::new("usage-conflict").with("other", other),
        ErrorKind::InvalidValue if value.is_empty() => Message::new("usage-no-value"),
        ErrorKind::InvalidValue => Message::new("usage-bad-value"),
        ErrorKind::ValueValidation => {
            Message::new("usage-refused-value").saying("why", why_refused(error))
        }
        ErrorKind::TooManyValues => Message::new("usage-spare-value"),
        ErrorKind::InvalidUtf8 => Message::new("usage-not-unicode"),
        _ => Message::new("usage-other"),
    };
    fault.with("flag", flag).with("value", value)
}

/// The only parsers that are not ours are those of whole numbers.
fn why_refused(error: &clap::Error) -> Message {
    let ours = error.source().and_then(|why| {
        (why.downcast_ref().cloned())
            .or_else(|| why.downcast_ref().map(Error::message))
            .or_else(|| why.downcast_ref().map(UnknownProblem::message))
    });
    ours.unwrap_or_else(|| Message::new("usage-whole-number"))
}

/// What the error says of this kind, if anything. It may be what the user has typed.
fn named(error: &clap::Error, kind: ContextKind) -> Option<String> {
    let text = error.get(kind)?.to_string();
    (!text.is_empty()).then(|| visible(&text).into_owned())
}
