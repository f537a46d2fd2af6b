//! All that is said to a person: progress, summaries, warnings and errors.

mod class;
mod finding;
mod judgement;
mod messages;
mod progress;
mod totals;

pub(crate) use class::{change_line, gradebook_line, regressions_line};
pub(crate) use judgement::{findings_text, judgement_line, judgement_text, unjudged};
pub(crate) use messages::{
    despite_closed_pipe, error, fault, is_quiet, listed, note, report_failure, say, set_up,
    warnings,
};
pub(crate) use progress::{control, without_bar};
pub(crate) use totals::{answer_files_line, files_skipped, report_troubles, totals_line};
