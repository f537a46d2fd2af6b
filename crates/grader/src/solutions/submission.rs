//! A program to judge.

use std::io;
use std::path::{Path, PathBuf};

use ladderpipe_core::Problem;
use ladderpipe_judge::{Builder, Program, Project, files_named_in};
use unicode_normalization::UnicodeNormalization;

use super::students::Attempt;
use crate::problem::{AnyProblem, named_problem};

/// A solution to judge: a source file with its helpers, or a command.
#[derive(Clone, Debug)]
pub struct Submission {
    name: String,
    kind: SubmissionKind,
    pub(super) problem: Option<Problem>,
    pub(super) student: Option<String>,
    pub(crate) attempt: Attempt,
}

#[derive(Clone, Debug)]
enum SubmissionKind {
    Command,
    Project(Project),
    /// It is on the disk at this path, if it is not in an archive.
    Unreadable {
        path: Option<PathBuf>,
        why: String,
    },
}

impl Submission {
    /// A command, which is split as a shell would split it, and run with no shell.
    pub fn command(command: &str) -> Self {
        Self {
            problem: named_problem(command),
            ..Self::new(command.into(), SubmissionKind::Command)
        }
    }

    pub(super) fn of_project(name: String, project: Project) -> Self {
        Self::new(name, SubmissionKind::Project(project))
    }

    pub(super) fn unreadable(name: String, path: Option<PathBuf>, why: String) -> Self {
        Self::new(name, SubmissionKind::Unreadable { path, why })
    }

    fn new(name: String, kind: SubmissionKind) -> Self {
        Self { name, kind, problem: None, student: None, attempt: Attempt::default() }
    }

    /// The `solution` column: the path as given, with `/` between folders, or the command.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The problem that it is to be judged on, if one is known.
    pub fn problem(&self) -> Option<Problem> {
        self.problem
    }

    /// The name of that problem, by which the judge finds its cases.
    pub(crate) fn problem_name(&self) -> Option<String> {
        self.problem.as_ref().map(AnyProblem::name)
    }

    /// Who handed it in, if it was found [in a class](crate::Finder::class).
    pub fn student(&self) -> Option<&str> {
        self.student.as_deref()
    }

    /// Its sources that lie on the disk, or the files that its command names.
    pub fn files(&self) -> Vec<PathBuf> {
        match &self.kind {
            SubmissionKind::Command => files_named_in(&self.name),
            SubmissionKind::Project(project) => {
                let sources = std::iter::once(project.main()).chain(project.helpers());
                sources.map(|source| source.name().to_owned()).filter(|it| it.exists()).collect()
            }
            SubmissionKind::Unreadable { path, .. } => path.iter().cloned().collect(),
        }
    }

    /// `None` for a command, or if it cannot be read.
    pub(crate) fn project(&self) -> Option<&Project> {
        match &self.kind {
            SubmissionKind::Project(project) => Some(project),
            _ => None,
        }
    }

    /// The folder of its main file.
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        let source = std::path::absolute(self.project()?.main().name()).ok()?;
        source.parent().map(PathBuf::from)
    }

    pub(crate) fn build(&self, builder: &Builder) -> Result<Program, ladderpipe_judge::Error> {
        match &self.kind {
            SubmissionKind::Command => builder.command(&self.name),
            SubmissionKind::Project(project) => builder.build_project(project),
            SubmissionKind::Unreadable { why, .. } => Err(io::Error::other(why.clone()).into()),
        }
    }
}

/// With the same name on every system, tables from different systems can be compared.
pub(super) fn solution_name(path: &Path) -> String {
    let name = path.strip_prefix(".").unwrap_or(path).to_string_lossy();
    name.replace(std::path::MAIN_SEPARATOR, "/").nfc().collect()
}

/// The folders above the current one count too.
pub(super) fn problem_in_whole_path(path: &Path) -> Option<Problem> {
    named_problem(&std::path::absolute(path).ok()?.to_string_lossy())
}
