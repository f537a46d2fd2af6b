//! What is said of a class.

use ladderpipe_grader::{Gradebook, Submissions};
use ladderpipe_io::{Message, visible};

use super::messages::listed;

/// The first names show at once if the rule has taken something else for the students.
const NAMES_SHOWN: usize = 3;

/// `Found 30 students by Moodle's names: Ahn, Bae, Cho, …`
pub(crate) fn students_line(class: &Submissions) -> Message {
    let names = Message::verbatim(visible(&class.first_students(NAMES_SHOWN)));
    Message::joined([class.how_students_were_found(), names], ": ")
}

/// `30 students × 2 problems: 41 AC, 9 WA, 10 MISSING`, with a verdict for each student and problem.
pub(crate) fn gradebook_line(gradebook: &Gradebook<'_>) -> Message {
    let line = match gradebook.problems.len() {
        0 | 1 => Message::new("judged-students"),
        problems => Message::new("judged-students-on-problems").counting("problems", problems),
    };
    let line = line.counting("students", gradebook.students.len());
    line.with("counts", listed(&gradebook.tally().counts()))
}
