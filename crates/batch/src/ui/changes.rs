//! What is said after `diff` and `judge --baseline`.

use std::path::Path;

use ladderpipe_grader::{ChangeCounts, Judgement, SinceBaseline, SolutionChange, Verdict};
use ladderpipe_io::{counted, visible};

use super::messages::{error, listed, note, warnings};

/// The longest word for a change.
const WORD_WIDTH: usize = "changed".len();

/// `1 regression in 72 rows: 1 failing`, after an error for what could not be compared.
pub(crate) fn say_counts(counts: &ChangeCounts, old: &Path, new: &Path) {
    if counts.unreadable() > 0 {
        let outputs = counted(counts.unreadable(), "output");
        error(format_args!("{outputs} could not be read; the table says why"));
    } else if counts.compared == 0 {
        error(format_args!(
            "{} and {} share nothing to compare: no output with a word in it, and no case that was run",
            old.display(),
            new.display()
        ));
    }
    if counts.skipped > 0 {
        warnings(&[format!(
            "{} could not be compared, for a SKIP in either table; `judge -o FILE` goes on after a wrong answer",
            counted(counts.skipped, "row")
        ).into()]);
    }
    let summary = counts.summary();
    if summary.counts.is_empty() {
        note(summary.headline);
    } else {
        note(format_args!("{}: {}", summary.headline, listed(&summary.counts)));
    }
}

/// `1 regression in 12 solutions`, or why that cannot be said.
pub(crate) fn say_since_baseline(since: &SinceBaseline, judgement: &Judgement) {
    warnings(&since.warnings());
    let solutions = counted(since.solutions, "solution");
    let unjudged = judgement.solution_tally().of(Verdict::Invalid);
    if since.not_compared() > 0 {
        error(format_args!(
            "{} of {solutions} could not be compared, since the baseline shares no case with this \
             run; give the cases and the problem that it was written with, or write it again with -o",
            since.not_compared()
        ));
    } else if since.is_unsure() {
        error("none of the baseline's solutions was judged, so nothing could be compared");
    } else if since.solutions == 0 {
        note("No regression: none of the files is a solution to a known problem");
    } else if unjudged > 0 {
        note(format_args!("{unjudged} of {solutions} could not be judged"));
    } else if since.regressions() > 0 {
        note(format_args!("{} in {solutions}", counted(since.regressions(), "regression")));
    } else if since.partly_compared.is_empty() {
        note(format_args!("No regression in {solutions}"));
    } else {
        note(format_args!("No regression in {solutions}, on the cases that both runs have tried"));
    }
}

/// In colour: `worse    15684/kim.py: AC -> WA on 147-braid (odd-columns)`.
pub(crate) fn change_line(change: &SolutionChange) -> String {
    let status = change.status();
    let gap = " ".repeat(WORD_WIDTH + 2 - status.word.len());
    let mut line = format!("{status}{gap}{}: ", visible(&change.solution));
    if let Some(old) = change.old {
        line += &format!("{old} -> ");
    }
    line += change.new.word();
    if let Some(case) = &change.case {
        line += &format!(" on {}", visible(case));
    }
    if let Some(mistake) = change.mistake {
        line += &format!(" ({mistake})");
    }
    line
}
