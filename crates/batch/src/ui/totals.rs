//! What is said after `solve` and `grade`.

use std::time::Duration;

use ladderpipe_grader::Totals;
use ladderpipe_io::{counted, grouped};

use super::messages::{MOST_SHOWN, error, fault, listed, warnings};

/// Shows the first faults, failed writes and warnings.
pub(crate) fn report_troubles(totals: &Totals) {
    for found in &totals.first_faults {
        fault(found);
    }
    for failure in totals.write_failures.iter().take(MOST_SHOWN) {
        error(format_args!("cannot write {}: {}", failure.path.display(), failure.cause));
    }
    warnings(&totals.warnings);
}

/// `72 cases: 72 AC in 0.004 s (18,000 cases/s); 9 other files skipped`.
pub(crate) fn totals_line(totals: &Totals, time: Duration) -> String {
    let cases = totals.tally.total();
    let verdicts = listed(&totals.summary().counts);
    let seconds = time.as_secs_f64();
    let rate = grouped((cases as f64 / seconds).round() as u64);
    let skipped = files_skipped(totals);
    format!("{}: {verdicts} in {seconds:.3} s ({rate} cases/s){skipped}", counted(cases, "case"))
}

/// The end of a sentence, or nothing if no file was skipped.
pub(crate) fn files_skipped(totals: &Totals) -> String {
    match totals.files_skipped {
        0 => String::new(),
        count => format!("; {} skipped", counted(count, "other file")),
    }
}

/// `9 answer files written, 21 kept`.
pub(crate) fn answer_files_line(totals: &Totals) -> String {
    let written = counted(totals.answer_files_written, "answer file");
    let kept = grouped(totals.answer_files_kept);
    let hint = if totals.answer_files_kept > 0 { " (--force replaces them)" } else { "" };
    format!("{written} written, {kept} kept{hint}")
}
