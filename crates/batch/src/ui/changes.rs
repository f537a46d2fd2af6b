//! What is said after `judge --baseline`.

use ladderpipe_grader::{Judgement, SolutionChange, Verdict};
use ladderpipe_io::{counted, visible};

/// The longest word for a change.
const WORD_WIDTH: usize = "changed".len();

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

/// `1 regression in 12 solutions`.
pub(crate) fn regressions_line(changes: &[SolutionChange], judgement: &Judgement) -> String {
    let solutions = judgement.solutions.len();
    if solutions == 0 {
        return "No regression: none of the files solves 15684, 17070 or 17069".into();
    }
    let unjudged = judgement.solution_tally().of(Verdict::Invalid) as usize;
    if unjudged > 0 {
        return format!("{unjudged} of {} could not be judged", counted(solutions, "solution"));
    }
    let regressions = match changes.iter().filter(|change| change.is_regression()).count() {
        0 => "No regression".into(),
        count => counted(count, "regression"),
    };
    format!("{regressions} in {}", counted(solutions, "solution"))
}
