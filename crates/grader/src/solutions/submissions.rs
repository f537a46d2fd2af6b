//! The programs to judge, and sorting the items into those, their helpers, and what is left out.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use ladderpipe_core::Problem;
use ladderpipe_io::counted;
use ladderpipe_runner::{Builder, EntryPoint, Program, Project, files_named_in};
use unicode_normalization::UnicodeNormalization;

use super::assignment::{Assigned, Assignment};
use super::attempts::Attempt;
use super::listing::{Item, ItemKind};
use super::members::Owner;
use super::projects::Projects;
use crate::error::some_of;
use crate::problem::named_problem;

/// A solution to judge: a source file with its helpers, or a command.
#[derive(Clone, Debug)]
pub struct Submission {
    name: String,
    kind: SubmissionKind,
    pub(super) problem: Option<Problem>,
    pub(super) problem_name: Option<String>,
    is_named_by_user: bool,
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
            problem_name: named_problem(command).map(|problem| problem.to_string()),
            is_named_by_user: true,
            ..Self::new(command.into(), SubmissionKind::Command)
        }
    }

    fn of_project(name: String, project: Project) -> Self {
        Self::new(name, SubmissionKind::Project(project))
    }

    fn unreadable(name: String, path: Option<PathBuf>, why: String) -> Self {
        Self::new(name, SubmissionKind::Unreadable { path, why })
    }

    fn new(name: String, kind: SubmissionKind) -> Self {
        Self {
            name,
            kind,
            problem: None,
            problem_name: None,
            is_named_by_user: false,
            student: None,
            attempt: Attempt::default(),
        }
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
    pub fn problem_name(&self) -> Option<&str> {
        self.problem_name.as_deref()
    }

    /// Whether it is a file or a command that was given itself, and not found in a folder or an
    /// archive.
    pub fn was_named_by_user(&self) -> bool {
        self.is_named_by_user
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

    pub(crate) fn build(&self, builder: &Builder) -> Result<Program, ladderpipe_runner::Error> {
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

    /// The names of all the problems that they are for, each once.
    pub fn problem_names(&self) -> Vec<String> {
        self.problems().iter().map(Problem::to_string).collect()
    }

    /// Drops the solutions of a problem that cannot be judged, and says why among the warnings.
    pub fn leave_out(&mut self, problem: &str, reason: &str) {
        self.found.retain(|solution| solution.problem_name() != Some(problem));
        self.warnings.push(format!("skipped the solutions of {problem}: {reason}"));
    }

    /// A number that depends on what the sources say, and not on their names or their places.
    pub fn digest(&self) -> u64 {
        self.found.len() as u64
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

/// It sorts the items into solutions, their helpers, and what is left out.
pub(super) struct Sorting<'a> {
    items: &'a [Item],
    owners: &'a [Owner],
    /// One for each item.
    assigned: Vec<Assigned>,
    assignment: &'a Assignment<'a>,
    projects: &'a Projects<'a>,
    /// The projects of the programs that have a problem, by their places.
    programs: HashMap<usize, Project>,
    /// The names of the files that those need.
    helpers: HashSet<String>,
    /// The problem and the try of each program that a student has.
    solved: HashMap<&'a Option<String>, Vec<(Option<Problem>, &'a Attempt)>>,
}

enum ItemUse {
    Judged(Box<Submission>),
    LeftOut(Reason),
    Helper,
    Litter,
}

impl<'a> Sorting<'a> {
    pub(super) fn new(
        items: &'a [Item],
        owners: &'a [Owner],
        assignment: &'a Assignment<'a>,
        projects: &'a Projects<'a>,
    ) -> Self {
        let assigned = items.iter().zip(owners).map(|(item, owner)| assignment.of(item, owner));
        let mut sorting = Self {
            items,
            owners,
            assigned: assigned.collect(),
            assignment,
            projects,
            programs: HashMap::new(),
            helpers: HashSet::new(),
            solved: HashMap::new(),
        };
        for (place, item) in items.iter().enumerate() {
            if let Ok(problem) = sorting.assigned[place]
                && item.is_program()
                && let Ok(project) = projects.of(place)
            {
                sorting
                    .helpers
                    .extend(project.helpers().map(|helper| solution_name(helper.name())));
                let Owner { student, attempt, .. } = &owners[place];
                sorting.solved.entry(student).or_default().push((problem, attempt));
                sorting.programs.insert(place, project);
            }
        }
        sorting
    }

    pub(super) fn submissions(&self) -> Submissions {
        let mut submissions = Submissions::default();
        for (place, (item, owner)) in self.items.iter().zip(self.owners).enumerate() {
            let student = owner.student.clone();
            match self.use_of(place) {
                ItemUse::Judged(solution) => submissions.found.push(*solution),
                ItemUse::LeftOut(reason) => {
                    let name = item.name.clone();
                    submissions.left_out.push(LeftOut { name, student: student.clone(), reason });
                }
                ItemUse::Helper => continue,
                ItemUse::Litter => {}
            }
            submissions.students.extend(student);
        }
        submissions.students.sort_by(|a, b| ladderpipe_io::natural_order(a, b).then(a.cmp(b)));
        submissions.students.dedup();
        submissions
    }

    fn use_of(&self, place: usize) -> ItemUse {
        let item = &self.items[place];
        let entry_point = || item.source().map_or(EntryPoint::Present, |it| it.entry_point());
        match (&item.kind, &self.assigned[place]) {
            _ if item.is_litter => ItemUse::Litter,
            _ if self.helpers.contains(&item.name) && entry_point() != EntryPoint::Present => {
                ItemUse::Helper
            }
            (ItemKind::BareFolder, _) => ItemUse::Litter,
            (ItemKind::ProgramFile, Err(reason)) => ItemUse::LeftOut(reason.clone()),
            (_, Err(Reason::OtherProblem)) => ItemUse::LeftOut(Reason::OtherProblem),
            (ItemKind::OtherFile, _) => ItemUse::LeftOut(Reason::UnknownLanguage),
            (ItemKind::Unopened(cause), _) => ItemUse::LeftOut(Reason::Unopened(cause.clone())),
            (ItemKind::Unreadable(cause), Err(_)) => {
                ItemUse::LeftOut(Reason::Unreadable(cause.clone()))
            }
            (_, &Ok(problem))
                if entry_point() == EntryPoint::Absent && self.is_spare(place, problem) =>
            {
                ItemUse::LeftOut(Reason::Unused)
            }
            (_, &Ok(problem)) => ItemUse::Judged(Box::new(self.submission(place, problem))),
        }
    }

    /// A source with no entry point is unfinished work, and is judged, unless there is finished
    /// work. Even then it is judged if it is a later version of that, or was a solution before.
    fn is_spare(&self, place: usize, problem: Option<Problem>) -> bool {
        let item = &self.items[place];
        if item.source().is_ok_and(|source| source.is_header()) {
            return true;
        }
        if self.assignment.was_a_solution(item) {
            return false;
        }
        let Owner { student, attempt, .. } = &self.owners[place];
        if student.is_none() {
            return !self.solved.is_empty();
        }
        let programs = self.solved.get(student).into_iter().flatten();
        let mut finished = programs.filter(|(solved, _)| *solved == problem).peekable();
        finished.peek().is_some() && !finished.any(|(_, other)| attempt.is_new_version_of(other))
    }

    fn submission(&self, place: usize, problem: Option<Problem>) -> Submission {
        let item = &self.items[place];
        let name = item.name.clone();
        let project =
            self.programs.get(&place).cloned().map_or_else(|| self.projects.of(place), Ok);
        let mut submission = match project {
            Ok(project) => Submission::of_project(name, project),
            Err(why) => Submission::unreadable(name, item.on_disk(), why),
        };
        submission.problem = problem;
        submission.is_named_by_user = item.was_given_itself();
        submission.student.clone_from(&self.owners[place].student);
        submission.attempt = self.owners[place].attempt.clone();
        submission
    }
}
