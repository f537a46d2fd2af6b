//! What is said after `solve` and `grade`.

use std::time::Duration;

use ladderpipe_grader::Totals;
use ladderpipe_io::Message;

use super::messages::{MOST_SHOWN, error, fault, listed, warnings};

/// Shows the first faults, failed writes and warnings.
pub(crate) fn report_troubles(totals: &Totals) {
    for found in &totals.first_faults {
        fault(found);
    }
    for failure in totals.write_failures.iter().take(MOST_SHOWN) {
        let said = Message::new("output-not-written").with("place", failure.path.display());
        error(said.saying("cause", failure.cause.clone()));
    }
    warnings(&totals.warnings);
}

/// `72 cases: 72 AC in 0.004 s (18,000 cases/s); 9 other files skipped`.
pub(crate) fn totals_line(totals: &Totals, time: Duration) -> Message {
    let cases = totals.tally.total();
    let seconds = time.as_secs_f64();
    let line = Message::new("solved-totals")
        .counting("cases", cases)
        .with("counts", listed(&totals.tally.counts()))
        .with("seconds", format_args!("{seconds:.3}"))
        .counting("rate", (cases as f64 / seconds).round() as u64);
    with_files_skipped(line, totals)
}

/// Adds their number, unless no file was skipped.
pub(crate) fn with_files_skipped(said: Message, totals: &Totals) -> Message {
    let skipped = (totals.files_skipped > 0)
        .then(|| Message::new("solved-files-skipped").counting("count", totals.files_skipped));
    Message::joined([said].into_iter().chain(skipped), "; ")
}

/// `9 answer files written, 21 kept`.
pub(crate) fn answer_files_line(totals: &Totals) -> Message {
    Message::new("solved-answer-files")
        .counting("written", totals.answer_files_written)
        .counting("kept", totals.answer_files_kept)
}
