//! What is said after `diff` and `judge --baseline`.

use std::path::Path;

use ladderpipe_grader::{ChangeCounts, Judgement, SinceBaseline, SolutionChange, Verdict};
use ladderpipe_io::{Message, visible};

use super::messages::{error, lang, listed, note, warnings};

/// The longest word for a change.
const WORD_WIDTH: usize = "changed".len();

/// `1 regression in 72 rows: 1 failing`, after an error for what could not be compared.
pub(crate) fn say_counts(counts: &ChangeCounts, old: &Path, new: &Path) {
    if counts.unreadable() > 0 {
        error(Message::new("diff-unreadable").counting("count", counts.unreadable()));
    } else if counts.compared == 0 {
        error(
            Message::new("diff-nothing-shared")
                .with("old", old.display())
                .with("new", new.display()),
        );
    }
    let summary = counts.summary();
    if summary.counts.is_empty() {
        note(summary.headline);
    } else {
        note(Message::joined([summary.headline, Message::verbatim(listed(&summary.counts))], ": "));
    }
}

/// `1 regression in 12 solutions`, or why that cannot be said.
pub(crate) fn say_since_baseline(since: &SinceBaseline, judgement: &Judgement) {
    warnings(&since.warnings());
    let solutions = Message::new("diff-solutions").counting("count", since.solutions);
    let of_all = |message: Message| message.saying("whole", solutions.clone());
    let unjudged = judgement.solution_tally().of(Verdict::Invalid);
    if since.not_compared() > 0 {
        error(of_all(Message::new("diff-no-shared-case").with("count", since.not_compared())));
    } else if since.is_unsure() {
        error(Message::new("diff-none-judged"));
    } else if since.solutions == 0 {
        note(Message::new("diff-no-solution"));
    } else if unjudged > 0 {
        note(of_all(Message::new("diff-not-judged").with("count", unjudged)));
    } else if since.regressions() > 0 {
        note(of_all(Message::new("diff-regressions").counting("count", since.regressions())));
    } else if since.partly_compared.is_empty() {
        note(of_all(Message::new("diff-no-regression")));
    } else {
        note(of_all(Message::new("diff-no-regression-in-part")));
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
    line += &match &change.case {
        Some(case) => {
            let verdict = Message::new("diff-verdict-on-case").with("verdict", change.new.word());
            verdict.with("case", visible(case)).text(lang())
        }
        None => change.new.word().into(),
    };
    if let Some(mistake) = change.mistake {
        line += &format!(" ({mistake})");
    }
    line
}
