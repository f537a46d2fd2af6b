//! What a teacher should know of a student's work besides its marks.

use std::collections::HashMap;

use ladderpipe_io::Message;

use super::{Choice, StudentWork, Try};
use crate::error::some_names;
use crate::solutions::{Assigned, Reason, Stray, Student};

/// A note names this many files or classmates.
const MOST_NAMES: usize = 5;

/// What is to be said of the solution that counts.
pub(super) fn of_choice(problem: &str, choice: &Choice<'_>) -> Vec<Message> {
    let note = |id| Message::new(id).with("problem", problem);
    let solution = choice.counted.submission;
    let mut notes = Vec::new();
    if solution.is_on_trial() {
        notes.push(note("note-placed").with("file", file_name(&solution.own_path)));
    }
    if choice.replaced > 0 {
        notes.push(note("note-latest").counting("count", choice.replaced + choice.latest));
    }
    if choice.latest > 1 {
        notes.push(note("note-best").counting("count", choice.latest));
    }
    if solution.attempt.is_late {
        notes.push(note("note-late"));
    }
    notes
}

/// Why we have failed to judge it. That is only for the teacher, whose paths it may have.
pub(super) fn of_trouble(problem: &str, choice: &Choice<'_>) -> Option<Message> {
    let cause = choice.counted.judged.trouble.clone()?;
    Some(Message::new("note-not-judged").with("problem", problem).saying("cause", cause))
}

/// What is to be said of the files that count for no problem. A report or a picture matters only if
/// a solution `is_missing`.
pub(super) fn of_unused(work: &StudentWork<'_>, is_missing: bool) -> Vec<Message> {
    let left_out = |reason: Reason| {
        let files = work.left_out.iter().filter(move |file| file.reason == reason);
        files.map(|file| file_name(&file.own_path)).collect::<Vec<_>>()
    };
    let unplaced = |assigned: Assigned| {
        let mut tries = work.tries.clone();
        tries.retain(|one| one.judged.problem().is_none() && one.submission.assigned == assigned);
        tries.iter().map(|one| file_name(&one.submission.own_path)).collect::<Vec<_>>()
    };
    let mut notes = Vec::new();
    for (names, id, is_told) in [
        (left_out(Reason::NoProblem), "note-no-problem", true),
        (unplaced(Assigned::Trial), "note-unplaced", true),
        (unplaced(Assigned::TrialDespiteNumber), "note-other-problem", true),
        (left_out(Reason::OtherProblem), "note-other-problem", is_missing),
        (left_out(Reason::UnknownLanguage), "note-unknown-language", is_missing),
        (left_out(Reason::Unused), "note-unused", is_missing),
    ] {
        if is_told && !names.is_empty() {
            notes.push(Message::new(id).with("files", some_names(&names, MOST_NAMES)));
        }
    }

    if work.tries.is_empty() && work.left_out.is_empty() && work.strays.is_empty() {
        notes.push(Message::new("note-nothing"));
    }
    notes
}

/// The files that we could not look into. Only the teacher is told why, since the cause may name
/// their paths, or what they can do about it.
pub(super) fn unopened<'a>(work: &StudentWork<'a>) -> impl Iterator<Item = (&'a str, &'a Message)> {
    work.left_out
        .iter()
        .filter_map(|file| Some((file_name(&file.own_path), file.reason.obstacle()?)))
}

pub(super) fn of_stray(stray: &Stray, students: &[Student]) -> Message {
    let names: Vec<&str> = stray.candidates.iter().map(|&place| &*students[place].name).collect();
    let id = if names.is_empty() { "stray-of-nobody" } else { "stray-in-doubt" };
    Message::new(id).with("file", &stray.path).with("students", some_names(&names, MOST_NAMES))
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

/// The students who have handed in each program, whatever its comments and spacing.
pub(super) struct Likenesses<'a>(HashMap<u64, Vec<&'a str>>);

impl<'a> Likenesses<'a> {
    pub(super) fn among(tries: &[Try<'a>]) -> Self {
        let mut students: HashMap<u64, Vec<&str>> = HashMap::new();
        for one in tries {
            if let (Some(fingerprint), Some(student)) = (fingerprint(one), one.submission.student())
            {
                let alike = students.entry(fingerprint).or_default();
                if !alike.contains(&student) {
                    alike.push(student);
                }
            }
        }
        Self(students)
    }

    /// The note on a student's tries at one problem, if any is the same as a classmate's.
    pub(super) fn note(&self, problem: &str, tries: &[Try<'_>]) -> Option<Message> {
        let student = tries.first()?.submission.student()?;
        let alike = tries.iter().filter_map(|one| self.0.get(&fingerprint(one)?)).flatten();
        let mut others: Vec<&str> = alike.copied().filter(|&other| other != student).collect();
        others.sort_unstable();
        others.dedup();
        let note = Message::new("note-alike").with("problem", problem);
        (!others.is_empty()).then(|| note.with("students", some_names(&others, MOST_NAMES)))
    }
}

fn fingerprint(one: &Try<'_>) -> Option<u64> {
    one.submission.project()?.fingerprint()
}
