//! What is said of a class.

use ladderpipe_grader::{Gradebook, Lang};
use ladderpipe_io::Message;

use super::messages::listed;

/// `30 students × 2 problems: 41 AC, 9 WA, 10 MISSING`, with a verdict for each student and problem.
pub(crate) fn gradebook_line(gradebook: &Gradebook<'_>, lang: Lang) -> String {
    let line = match gradebook.problems.len() {
        0 | 1 => Message::new("judged-students"),
        problems => Message::new("judged-students-on-problems").counting("problems", problems),
    };
    let line = line.counting("students", gradebook.students.len());
    line.with("counts", listed(&gradebook.tally().counts())).text(lang)
}
