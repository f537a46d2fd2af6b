//! From the verdicts of solutions to a mark for each student and problem.
//!
//! [`Gradebook::of`] gathers each student's tries, and chooses the one that counts by its `score`.
//! `notes` has what is said besides the marks. `report` makes the table and the class page,
//! `feedback` the students' pages, and `upload` the roster with the marks filled in.

mod feedback;
mod notes;
mod report;
mod score;
mod upload;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use ladderpipe_io::{Lang, Message, Verdict};
use serde::Serialize;

pub use self::feedback::FeedbackLayout;
use self::notes::Likenesses;
use self::score::Score;
pub use self::upload::Upload;
use crate::judge::{Judged, Judgement};
use crate::problem::AnyProblem;
use crate::solutions::{Assigned, Attempt, LeftOut, Student, Submission, Submissions};
use crate::tally::Tally;

/// The marks of a class.
///
/// ```no_run
/// use ladderpipe_grader::{CaseSets, Finder, Gradebook, Judge, Lang};
///
/// let class = Finder::new().class(true).find(&["download.zip"], &[] as &[&str])?;
/// let judgement = Judge::new().run_each(&class.found, &CaseSets::suites(&class.problems()))?;
/// for row in Gradebook::of(&class, &judgement, Lang::English).students {
///     println!("{}: {:?}", row.student, row.total);
/// }
/// # Ok::<(), ladderpipe_grader::Error>(())
/// ```
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Gradebook<'a> {
    /// Those that each student has a mark for.
    pub problems: &'a [Arc<dyn AnyProblem>],
    /// Everybody, in the order of the roster or else of their names.
    pub students: Vec<StudentRow<'a>>,
    /// What the teacher must settle before the marks are complete: the hand-ins that match nobody
    /// on the roster or several people, and the folders that may hold several students.
    pub doubts: Vec<Message>,
    #[serde(skip)]
    class: &'a Submissions,
    #[serde(skip)]
    lang: Lang,
}

/// One student's marks.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct StudentRow<'a> {
    /// The name, as the roster or else the download spells it.
    pub student: &'a str,
    /// The id, from the same source.
    pub id: Option<&'a str>,
    /// One for each problem of the gradebook.
    pub marks: Vec<StudentMark<'a>>,
    /// The mean of their scores, and `None` if any is `INVALID`.
    pub total: Option<f64>,
    /// What the student is told too: which try counts, and why a file was not judged.
    pub notes: Vec<String>,
    /// What only the teacher is told, such as the classmates who have the same code.
    pub private_notes: Vec<String>,
    /// The files that we could not look into.
    #[serde(skip)]
    unopened: Vec<&'a str>,
}

/// How one student did on one problem.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct StudentMark<'a> {
    /// The problem.
    pub problem: &'a dyn AnyProblem,
    /// `MISSING` if there is nothing usable, and `INVALID` if we cannot tell the mark.
    pub verdict: Verdict,
    /// From 0 to 100, and `None` for `INVALID`.
    pub score: Option<u8>,
    /// The name of the solution's mistake, if the evidence fits one.
    pub mistake: Option<&'static str>,
    /// The most CPU time that any case took.
    pub time: Option<Duration>,
    /// The name of the solution that counts.
    pub solution: Option<&'a str>,
    #[serde(skip)]
    counted: Option<Try<'a>>,
}

impl<'a> Gradebook<'a> {
    /// The `judgement` must be of all the solutions of the `class`, in their order.
    pub fn of(class: &'a Submissions, judgement: &'a Judgement, lang: Lang) -> Self {
        let pairs = class.found.iter().zip(&judgement.solutions);
        let tries: Vec<Try<'a>> =
            pairs.map(|(submission, judged)| Try::new(submission, judged)).collect();
        let mut work: HashMap<Option<&str>, StudentWork<'a>> = HashMap::new();
        for &one in &tries {
            work.entry(one.submission.student()).or_default().tries.push(one);
        }
        for file in &class.left_out {
            work.entry(file.student.as_deref()).or_default().left_out.push(file);
        }
        let likenesses = Likenesses::among(&tries);
        let doubts = class.strays.iter().map(|it| notes::of_stray(it, &class.students));
        let mut gradebook = Self {
            problems: &judgement.problems,
            students: Vec::new(),
            doubts: doubts.collect(),
            class,
            lang,
        };
        for (place, student) in class.students.iter().enumerate() {
            let owner = &*class.students[student.represented_by.unwrap_or(place)].name;
            let mut work = work.get(&Some(owner)).cloned().unwrap_or_default();
            let strays = class.strays.iter().filter(|stray| stray.candidates.contains(&place));
            work.strays = strays.map(|stray| &*stray.path).collect();
            gradebook.add_row(student, &work, &likenesses);
        }
        gradebook
    }

    /// The verdicts of all the marks.
    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        for mark in self.students.iter().flat_map(|row| &row.marks) {
            tally.add(mark.verdict);
        }
        tally
    }

    fn add_row(
        &mut self,
        student: &'a Student,
        work: &StudentWork<'a>,
        likenesses: &Likenesses<'_>,
    ) {
        let mut marks = Vec::new();
        let mut notes = Vec::new();
        let mut private_notes = Vec::new();
        for (file, cause) in notes::unopened(work) {
            let note = Message::new("note-unopened").with("file", file);
            private_notes.push(note.saying("cause", cause.clone()));
        }
        for problem in self.problems.iter().map(Arc::as_ref) {
            let name = problem.name();
            let mut tries = work.tries.clone();
            tries.retain(|one| one.judged.is_for(problem));
            private_notes.extend(likenesses.note(&name, &tries));
            let choice = Choice::among(&tries).filter(|it| !work.may_replace(it.counted));
            let Some(choice) = choice else {
                marks.push(StudentMark::of_nothing(problem, work.may_hold_more()));
                continue;
            };
            if student.may_be_several && choice.has_rival {
                let note = Message::new("note-several").with("problem", &name);
                let note = note.counting("count", choice.latest);
                self.doubts.push(note.clone().about(&student.name));
                private_notes.push(note);
                marks.push(StudentMark::of_nothing(problem, true));
                continue;
            }
            notes.extend(notes::of_choice(&name, &choice));
            private_notes.extend(notes::of_trouble(&name, &choice));
            marks.push(StudentMark::of(problem, choice.counted));
        }
        notes.extend(notes::of_unused(work, marks.iter().any(|mark| mark.counted.is_none())));
        private_notes
            .extend(work.strays.iter().map(|it| Message::new("note-stray").with("file", it)));

        let sum: Option<f64> = marks.iter().map(|mark| mark.score.map(f64::from)).sum();
        let texts = |notes: Vec<Message>| notes.iter().map(|note| note.text(self.lang)).collect();
        self.students.push(StudentRow {
            student: &student.name,
            id: student.id.as_deref(),
            total: sum.filter(|_| !marks.is_empty()).map(|sum| sum / marks.len() as f64),
            marks,
            notes: texts(notes),
            private_notes: texts(private_notes),
            unopened: notes::unopened(work).map(|(file, _)| file).collect(),
        });
    }
}

/// To two decimals.
fn rounded(marks: f64) -> f64 {
    (marks * 100.0).round() / 100.0
}

/// All that one student has handed in.
#[derive(Clone, Default)]
struct StudentWork<'a> {
    tries: Vec<Try<'a>>,
    left_out: Vec<&'a LeftOut>,
    /// The hand-ins that may be theirs, or somebody else's.
    strays: Vec<&'a str>,
}

impl StudentWork<'_> {
    /// Whether a solution may be among what we could not read or place, so that none earns no zero.
    fn may_hold_more(&self) -> bool {
        !self.strays.is_empty() || self.unknown_tries().next().is_some()
    }

    /// Whether what we could not read or place is a later try, which may be the one that counts.
    fn may_replace(&self, earlier: Try<'_>) -> bool {
        self.unknown_tries().any(|attempt| attempt.replaces(&earlier.submission.attempt))
    }

    /// The try of each file that we could not read or place.
    fn unknown_tries(&self) -> impl Iterator<Item = &Attempt> {
        let is_unplaced = |one: &&Try<'_>| {
            one.judged.problem().is_none()
                && one.submission.assigned != Assigned::TrialDespiteNumber
        };
        let unplaced = self.tries.iter().filter(is_unplaced).map(|one| &one.submission.attempt);
        let closed = self.left_out.iter().filter(|file| file.reason.obstacle().is_some());
        unplaced.chain(closed.map(|file| &file.attempt))
    }
}

impl<'a> StudentMark<'a> {
    fn of(problem: &'a dyn AnyProblem, counted: Try<'a>) -> Self {
        let Try { judged, score, .. } = counted;
        Self {
            problem,
            verdict: if score.is_some() { judged.verdict() } else { Verdict::Invalid },
            score: counted.points(),
            mistake: judged.mistake(),
            time: judged.most_time(),
            solution: Some(&judged.name),
            counted: Some(counted),
        }
    }

    fn of_nothing(problem: &'a dyn AnyProblem, is_in_doubt: bool) -> Self {
        Self {
            problem,
            verdict: if is_in_doubt { Verdict::Invalid } else { Verdict::Missing },
            score: (!is_in_doubt).then_some(0),
            mistake: None,
            time: None,
            solution: None,
            counted: None,
        }
    }
}

/// A solution, and how it did.
#[derive(Clone, Copy, Debug)]
struct Try<'a> {
    submission: &'a Submission,
    judged: &'a Judged,
    score: Option<Score>,
}

impl<'a> Try<'a> {
    fn new(submission: &'a Submission, judged: &'a Judged) -> Self {
        Self { submission, judged, score: Score::of(judged) }
    }

    fn points(&self) -> Option<u8> {
        self.score.map(Score::points)
    }
}

/// The one of a student's solutions to a problem that counts.
struct Choice<'a> {
    counted: Try<'a>,
    /// The solutions that a later try has replaced.
    replaced: usize,
    /// Those among which the best counts.
    latest: usize,
    /// Whether one of those has another score.
    has_rival: bool,
}

impl<'a> Choice<'a> {
    /// The latest try counts, and of that the best solution. One that we have failed to judge may
    /// be better than any but a right one.
    fn among(tries: &[Try<'a>]) -> Option<Self> {
        let is_replaced = |one: &Try<'_>| {
            tries.iter().any(|other| other.submission.attempt.replaces(&one.submission.attempt))
        };
        let mut latest: Vec<&Try<'a>> = tries.iter().filter(|one| !is_replaced(one)).collect();
        let replaced = tries.len() - latest.len();
        // A file that says which problem it is for outranks one that only passes its first cases.
        if latest.iter().any(|one| !one.submission.is_on_trial()) {
            latest.retain(|one| !one.submission.is_on_trial());
        }
        let rank = |one: &&&Try<'_>| {
            let is_right = one.points() == Some(100);
            (!is_right, one.score.is_some(), Reverse(one.points()), one.judged.verdict())
        };
        let counted = **latest.iter().min_by_key(rank)?;
        Some(Self {
            counted,
            replaced,
            latest: latest.len(),
            has_rival: latest.iter().any(|one| one.points() != counted.points()),
        })
    }
}
