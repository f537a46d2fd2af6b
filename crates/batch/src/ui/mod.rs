//! All that is said to a person: progress, summaries, warnings and errors.

mod judgement;
mod messages;
mod progress;
mod totals;

pub(crate) use judgement::{
    change_line, findings_text, gradebook_line, judgement_line, judgement_text, regressions_line,
    unjudged,
};
pub(crate) use messages::{
    despite_closed_pipe, error, fault, is_quiet, listed, note, report_failure, say, set_up,
    warnings,
};
pub(crate) use progress::{control, without_bar};
pub(crate) use totals::{answer_files_line, files_skipped, report_troubles, totals_line};
