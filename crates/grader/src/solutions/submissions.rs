//! What a search for solutions has found, and what it has left out.

use std::path::PathBuf;

use ladderpipe_core::Problem;
use ladderpipe_io::counted;

use super::submission::Submission;
use crate::error::some_of;

/// A warning names this many of the files that it is about.
const FILES_NAMED: usize = 10;

/// The solutions that some paths and commands stand for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Submissions {
    /// Each once: the sources in order, and then the commands.
    pub found: Vec<Submission>,
    /// In a [class](crate::Finder::class), everybody, whether or not they have a solution.
    pub students: Vec<String>,
    /// What the user should know about skipped files.
    pub warnings: Vec<String>,
    pub(crate) left_out: Vec<LeftOut>,
    /// The archives and the sources on the disk, judged or not.
    pub(super) inputs: Vec<PathBuf>,
}

/// A file that is neither a solution, nor a part of one, nor litter.
#[derive(Clone, Debug)]
pub(crate) struct LeftOut {
    pub(crate) name: String,
    pub(crate) student: Option<String>,
    pub(crate) reason: Reason,
}

/// Why a file is left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    OtherProblem,
    NoProblem,
    UnknownLanguage,
    /// It has no entry point, and no program needs it.
    Unused,
    /// It is an archive that cannot be unpacked, for this cause.
    Unopened(String),
    /// It cannot be read, for this cause, and nothing says which problem it is for.
    Unreadable(String),
}

impl Submissions {
    /// The problems that they are for, each once.
    pub fn problems(&self) -> Vec<Problem> {
        let named: Vec<Problem> = self.found.iter().filter_map(Submission::problem).collect();
        Problem::ALL.iter().copied().filter(|problem| named.contains(problem)).collect()
    }

    /// The files on the disk that hold solutions, none of which an output should replace.
    pub fn files(&self) -> Vec<PathBuf> {
        self.found.iter().flat_map(Submission::files).chain(self.inputs.clone()).collect()
    }

    /// Outside a class they are only a guess, which has served to tell whose helper is whose.
    pub(super) fn forget_students(&mut self) {
        self.students.clear();
        for solution in &mut self.found {
            solution.student = None;
        }
    }

    pub(super) fn warn_of_left_out(&mut self) {
        for (reason, what) in [
            (Reason::OtherProblem, "of other problems"),
            (Reason::NoProblem, "with no problem in the path (add its number, or give --problem)"),
            (Reason::UnknownLanguage, "in no known language"),
            (Reason::Unused, "with no entry point, which no solution needs"),
        ] {
            let files = self.left_out.iter().filter(|file| file.reason == reason);
            let count = files.clone().count();
            let first: Vec<String> = files.take(FILES_NAMED).map(|it| it.name.clone()).collect();
            if count > 0 {
                let names = some_of(&first, count);
                self.warnings.push(format!("skipped {} {what}: {names}", counted(count, "file")));
            }
        }
        for LeftOut { name, reason, .. } in &self.left_out {
            if let Reason::Unopened(cause) | Reason::Unreadable(cause) = reason {
                self.warnings.push(format!("skipped {name}: {cause}"));
            }
        }
    }
}
