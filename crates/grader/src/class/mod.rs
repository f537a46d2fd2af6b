//! From the verdicts of solutions to a mark for each student and problem.
//!
//! [`Gradebook::of`] gathers each student's tries, chooses the one that counts and scores it. `notes`
//! has what is said besides the marks, and `report` writes the table and the pages of feedback.

mod notes;
mod report;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use ladderpipe_io::{Lang, Message, Verdict};
use serde::Serialize;

use self::notes::Likenesses;
pub use self::report::check_feedback_folder;
use crate::judge::{Judged, Judgement};
use crate::problem::AnyProblem;
use crate::solutions::{LeftOut, Reason, Submission, Submissions};
use crate::tally::Tally;

/// The marks of a class.
///
/// ```no_run
/// use ladderpipe_grader::{CaseSets, Finder, Gradebook, Judge, Lang};
///
/// let class = Finder::new().class(true).find(&["download.zip"], &[] as &[&str])?;
/// let judge = Judge::new().max_overruns(Gradebook::MAX_OVERRUNS);
/// let judgement = judge.run_each(&class.found, &CaseSets::suites(&class.problems()))?;
/// let gradebook = Gradebook::of(&class, &judgement, Lang::English);
/// for row in &gradebook.students {
///     println!("{}: {:?}", row.student, row.marks[0].score);
/// }
/// gradebook.write_feedback("feedback".as_ref())?;
/// # Ok::<(), ladderpipe_grader::Error>(())
/// ```
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Gradebook<'a> {
    /// Those for which anybody has handed something in.
    pub problems: &'a [Arc<dyn AnyProblem>],
    /// Everybody, in the order of their names.
    pub students: Vec<StudentRow<'a>>,
    #[serde(skip)]
    lang: Lang,
}

/// One student's marks.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct StudentRow<'a> {
    /// The name, as the download spells it.
    pub student: &'a str,
    /// One for each problem of the gradebook.
    pub marks: Vec<StudentMark<'a>>,
    /// What the student is told too: which try counts, and why a file was not judged.
    pub notes: Vec<String>,
    /// What only the teacher is told: the classmates who have the same code.
    pub private_notes: Vec<String>,
}

/// How one student did on one problem.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct StudentMark<'a> {
    /// The problem.
    pub problem: &'a dyn AnyProblem,
    /// `MISSING` if there is nothing usable, and `INVALID` if we have failed to judge it.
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
    judged: Option<&'a Judged>,
}

impl<'a> Gradebook<'a> {
    /// A score needs every case to be run, but past so many slow failures that takes too long.
    pub const MAX_OVERRUNS: usize = 5;

    /// The `judgement` must be of all the solutions of the `class`, in their order.
    pub fn of(class: &'a Submissions, judgement: &'a Judgement, lang: Lang) -> Self {
        let pairs = class.found.iter().zip(&judgement.solutions);
        let tries: Vec<Try<'a>> =
            pairs.map(|(submission, judged)| Try { submission, judged }).collect();
        let mut work: HashMap<&str, StudentWork<'a>> = HashMap::new();
        for &one in &tries {
            work.entry(one.submission.student().unwrap_or_default()).or_default().tries.push(one);
        }
        for file in &class.left_out {
            work.entry(file.student.as_deref().unwrap_or_default())
                .or_default()
                .left_out
                .push(file);
        }
        let problems = &judgement.problems;
        let likenesses = Likenesses::among(&tries);
        let row = |student: &'a String| {
            work.remove(&**student).unwrap_or_default().row(student, problems, &likenesses, lang)
        };
        let students = class.students.iter().map(row).collect();
        Self { problems, students, lang }
    }

    /// The verdicts of all the marks.
    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        for mark in self.students.iter().flat_map(|row| &row.marks) {
            tally.add(mark.verdict);
        }
        tally
    }
}

/// All that one student has handed in.
#[derive(Default)]
struct StudentWork<'a> {
    tries: Vec<Try<'a>>,
    left_out: Vec<&'a LeftOut>,
}

impl<'a> StudentWork<'a> {
    fn row(
        &self,
        student: &'a str,
        problems: &'a [Arc<dyn AnyProblem>],
        likenesses: &Likenesses<'_>,
        lang: Lang,
    ) -> StudentRow<'a> {
        let mut marks = Vec::new();
        let mut notes = Vec::new();
        let mut private_notes = Vec::new();
        for problem in problems.iter().map(Arc::as_ref) {
            let name = problem.name();
            let mut tries = self.tries.clone();
            tries.retain(|one| one.judged.is_for(problem));
            let choice = choose(&tries);
            notes.extend(choice.iter().flat_map(|choice| notes::of_choice(&name, choice)));
            private_notes.extend(likenesses.note(student, &name, &tries));
            marks.push(match choice {
                Some(choice) => StudentMark::of(problem, choice.counted.judged),
                None => self.mark_of_nothing(problem),
            });
        }
        let is_missing = marks.iter().any(|mark| mark.judged.is_none());
        notes.extend(notes::of_left_out(&self.left_out, is_missing));
        if self.tries.is_empty() && self.left_out.is_empty() {
            notes.push(Message::new("note-nothing"));
        }
        let texts = |notes: Vec<Message>| notes.iter().map(|note| note.text(lang)).collect();
        StudentRow { student, marks, notes: texts(notes), private_notes: texts(private_notes) }
    }

    /// A folder that we cannot read may hold a right solution, so it earns no zero.
    fn mark_of_nothing(&self, problem: &'a dyn AnyProblem) -> StudentMark<'a> {
        let is_unread = self.left_out.iter().any(|it| matches!(it.reason, Reason::Unreadable(_)));
        let verdict = if is_unread { Verdict::Invalid } else { Verdict::Missing };
        let score = (!is_unread).then_some(0);
        StudentMark {
            problem,
            verdict,
            score,
            mistake: None,
            time: None,
            solution: None,
            judged: None,
        }
    }
}

impl<'a> StudentMark<'a> {
    fn of(problem: &'a dyn AnyProblem, judged: &'a Judged) -> Self {
        Self {
            problem,
            verdict: judged.verdict(),
            score: score(judged),
            mistake: judged.mistake(),
            time: judged.most_time(),
            solution: Some(&judged.name),
            judged: Some(judged),
        }
    }
}

/// A solution, and how it did.
#[derive(Clone, Copy)]
struct Try<'a> {
    submission: &'a Submission,
    judged: &'a Judged,
}

struct ChosenTry<'a> {
    counted: Try<'a>,
    /// The solutions in all.
    tries: usize,
    /// Those that no later try has replaced.
    latest: usize,
}

/// The latest try counts. Where the names tell no order, the best does.
fn choose<'a>(tries: &[Try<'a>]) -> Option<ChosenTry<'a>> {
    let is_replaced = |one: &Try<'_>| {
        tries.iter().any(|other| other.submission.attempt.replaces(&one.submission.attempt))
    };
    let latest: Vec<&Try<'a>> = tries.iter().filter(|one| !is_replaced(one)).collect();
    let rank = |one: &&&Try<'_>| (Reverse(score(one.judged)), one.judged.verdict());
    let counted = **latest.iter().min_by_key(rank)?;
    Some(ChosenTry { counted, tries: tries.len(), latest: latest.len() })
}

const FULL_SCORE: usize = 100;
const HALF_SCORE: usize = FULL_SCORE / 2;
/// This name says only that the answers are never too low, which holds for `print(-1)` too.
const NOT_NARROW: &str = "misses-a-fix";
/// These names come with no proof that the rest of the program is right.
const UNPROVEN: &[&str] = &["too-slow", "out-of-bounds"];

/// From 0 to 100, or `None` if we have failed to judge it. `docs/class.md` states the same rule.
///
/// The share of cases passed would be unfair both ways: `print(-1)` passes a third of the ladder's
/// suite, and a sound search with one bound wrong may pass fewer.
fn score(judged: &Judged) -> Option<u8> {
    let share = share_beyond_a_constant(judged);
    let score = match judged.verdict() {
        Verdict::Invalid => return None,
        Verdict::Accepted => FULL_SCORE,
        _ if has_one_narrow_mistake(judged, share) => HALF_SCORE + (share / 2).max(1),
        _ => share,
    };
    u8::try_from(score).ok()
}

/// Of the cases that the best constant fails, the percentage that the solution makes up; below 100.
fn share_beyond_a_constant(judged: &Judged) -> usize {
    let mut cases_by_answer: HashMap<&[u8], usize> = HashMap::new();
    for test in judged.cases.iter().filter_map(|row| row.case.test.as_ref().ok()) {
        *cases_by_answer.entry(test.expected.trim_ascii()).or_default() += 1;
    }
    let all: usize = cases_by_answer.values().sum();
    let of_a_constant = cases_by_answer.into_values().max().unwrap_or(0);
    let gained = judged.passed().saturating_sub(of_a_constant);
    (FULL_SCORE * gained / (all - of_a_constant).max(1)).min(FULL_SCORE - 1)
}

fn has_one_narrow_mistake(judged: &Judged, share: usize) -> bool {
    let [mistake] = judged.diagnosis.mistakes[..] else { return false };
    let is_narrow = !judged.diagnosis.is_plain && mistake.name != NOT_NARROW;
    if UNPROVEN.contains(&mistake.name) { share > 0 } else { is_narrow }
}
