//! What is said after `judge --gradebook` and `judge --baseline`.

use ladderpipe_grader::{Gradebook, Judgement, Lang, SolutionChange, Verdict};
use ladderpipe_io::{Message, counted, visible};

use super::messages::listed;

/// The longest word for a change.
const WORD_WIDTH: usize = "changed".len();

/// `30 students × 2 problems: 41 AC, 9 WA, 10 MISSING`, with a verdict for each student and problem.
pub(crate) fn gradebook_line(gradebook: &Gradebook<'_>, lang: Lang) -> String {
    let line = match gradebook.problems.len() {
        0 | 1 => Message::new("judged-students"),
        problems => Message::new("judged-students-on-problems").counting("problems", problems),
    };
    let line = line.counting("students", gradebook.students.len());
    line.with("counts", listed(&gradebook.tally().counts())).text(lang)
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
