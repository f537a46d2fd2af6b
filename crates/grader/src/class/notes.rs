//! What a teacher should know of a student's work besides its marks.

use std::collections::HashMap;

use ladderpipe_io::Message;

use super::{ChosenTry, Try};
use crate::error::some_of;
use crate::solutions::{LeftOut, Reason};

/// A note names this many files or classmates.
const MOST_NAMES: usize = 5;

/// What is to be said of the solution that counts.
pub(super) fn of_choice(problem: &str, choice: &ChosenTry<'_>) -> Vec<Message> {
    let note = |id| Message::new(id).with("problem", problem);
    let mut notes = Vec::new();
    if choice.latest < choice.tries {
        notes.push(note("note-latest").counting("count", choice.tries));
    }
    if choice.latest > 1 {
        notes.push(note("note-best").counting("count", choice.latest));
    }
    if choice.counted.submission.attempt.is_late {
        notes.push(note("note-late"));
    }
    if let Some(trouble) = &choice.counted.judged.trouble {
        notes.push(note("note-not-judged").with("cause", trouble));
    }
    notes
}

/// What is to be said of the files that were not judged. A report or a picture matters only if a
/// solution `is_missing`.
pub(super) fn of_left_out(files: &[&LeftOut], is_missing: bool) -> Vec<Message> {
    let mut notes = Vec::new();
    for (reason, id, is_told) in [
        (Reason::NoProblem, "note-no-problem", true),
        (Reason::OtherProblem, "note-other-problem", is_missing),
        (Reason::UnknownLanguage, "note-unknown-language", is_missing),
        (Reason::Unused, "note-unused", is_missing),
    ] {
        let names: Vec<&str> =
            files.iter().filter(|it| it.reason == reason).map(|it| own_name(it)).collect();
        if is_told && !names.is_empty() {
            notes.push(Message::new(id).with("files", listed(&names)));
        }
    }
    for file in files {
        if let Reason::Unopened(cause) | Reason::Unreadable(cause) = &file.reason {
            notes.push(
                Message::new("note-unopened").with("file", own_name(file)).with("cause", cause),
            );
        }
    }
    notes
}

fn own_name(file: &LeftOut) -> &str {
    file.name.rsplit('/').next().unwrap_or_default()
}

fn listed(names: &[&str]) -> String {
    let first: Vec<String> = names.iter().take(MOST_NAMES).map(|&name| name.into()).collect();
    some_of(&first, names.len())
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
    pub(super) fn note(&self, student: &str, problem: &str, tries: &[Try<'_>]) -> Option<Message> {
        let alike = tries.iter().filter_map(|one| self.0.get(&fingerprint(one)?)).flatten();
        let mut others: Vec<&str> = alike.copied().filter(|&other| other != student).collect();
        others.sort_unstable();
        others.dedup();
        let note = Message::new("note-alike").with("problem", problem);
        (!others.is_empty()).then(|| note.with("students", listed(&others)))
    }
}

fn fingerprint(one: &Try<'_>) -> Option<u64> {
    one.submission.project()?.fingerprint()
}
