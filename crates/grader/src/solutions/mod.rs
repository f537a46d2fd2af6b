//! Finding the solutions in whatever was given: files, folders, archives, a course's download.
//!
//! [`Finder::find`] does the work in this order:
//!
//! 1. `listing` turns the paths into items, less the litter.
//! 2. `students` says whose each item is. It reads a folder through `members`, a name through
//!    `student_names`, and the marks of tries and uploads through `attempts`.
//! 3. `assignment` says which problem each item is for.
//! 4. `projects` joins each program with its helpers.
//! 5. `submissions` settles what is judged, and what is left out.

mod assignment;
mod attempts;
mod listing;
mod members;
mod projects;
mod student_names;
mod students;
mod submissions;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use ladderpipe_core::Problem;
use ladderpipe_runner::Language;

use self::assignment::{Assignment, FinderSettings};
use self::listing::{Item, ItemKind, ItemListing, is_housekeeping};
use self::projects::{Projects, users_of_deleted_helper, users_of_given_helpers};
use self::students::owners;
pub(crate) use self::submissions::{LeftOut, Reason};
use self::submissions::{Sorting, solution_name};
pub use self::submissions::{Submission, Submissions};
use crate::error::Error;
use crate::problem::named_problem;

const QUOTED_BY_GIT: &str =
    "Git has quoted this name; pass the list with `git diff -z --name-only | xargs -0`";

/// What a path may call a problem: its name, such as `15684` or `sum`, or its title.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProblemName {
    name: String,
    title: Option<String>,
}

impl ProblemName {
    /// `name` is the one that [`AnyProblem::name`](crate::AnyProblem::name) gives.
    pub fn new(name: &str, title: Option<&str>) -> Self {
        Self { name: name.into(), title: title.map(String::from) }
    }
}

impl From<Problem> for ProblemName {
    fn from(problem: Problem) -> Self {
        Self::new(&problem.to_string(), Some(problem.statement().title))
    }
}

/// Finds the solutions in files, folders and archives, and the problem that each is for.
///
/// ```
/// use ladderpipe_grader::{Finder, Problem};
///
/// let folder = tempfile::tempdir()?;
/// for name in ["kim_15684.py", "kim_2580.py", "lee_17070.py"] {
///     std::fs::write(folder.path().join(name), "print(0)")?;
/// }
/// let solutions = Finder::new().class(true).find(&[folder.path()], &[] as &[&str])?;
/// assert_eq!(solutions.students, ["kim", "lee"]);
/// assert_eq!(solutions.problems(), [Problem::Ladder, Problem::Pipe]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Finder {
    settings: FinderSettings,
    ignored: Vec<PathBuf>,
}

impl Finder {
    /// It takes each solution's problem from its path, and skips those whose paths name none.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the problem of the solutions whose paths name none.
    pub fn problem(mut self, problem: impl Into<ProblemName>) -> Self {
        self.settings.problem = problem.into().name.parse().ok();
        self
    }

    /// Adds the names of a library's problems. A solution goes to the one that its path names.
    pub fn library(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.settings.library.extend(names.into_iter().map(Into::into));
        self
    }

    /// Sets whether there are cases of the user's own, on which a solution of no known problem can
    /// be judged.
    pub fn with_own_cases(mut self, has_own_cases: bool) -> Self {
        self.settings.has_own_cases = has_own_cases;
        self
    }

    /// Sets whether the paths hold a class, in which each solution has its student.
    pub fn class(mut self, is_class: bool) -> Self {
        self.settings.is_class = is_class;
        self
    }

    /// Takes the paths for a list of changed files, after a run that had the solutions of these
    /// names. The list may then hold files that are gone, and need hold no solution.
    pub fn after(mut self, solutions: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.settings.known = Some(solutions.into_iter().map(Into::into).collect());
        self
    }

    /// Passes over these files and folders, such as the cases and an earlier report, where they lie
    /// among the solutions.
    pub fn ignore(mut self, places: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.ignored.extend(places.into_iter().map(Into::into));
        self
    }

    /// `paths` are source files, folders or archives.
    ///
    /// It fails if a path is not there, if an archive among them is damaged or past a limit, or if
    /// there is nothing to judge.
    pub fn find(
        &self,
        paths: &[impl AsRef<Path>],
        commands: &[impl AsRef<str>],
    ) -> Result<Submissions, Error> {
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        let mut listing = ItemListing::of(&paths, &self.ignored)?;
        self.check_missing(&mut listing)?;
        let users = users_of_given_helpers(&listing, self.settings.known.iter().flatten());
        listing.items.extend(users);
        let ItemListing { items, archives, warnings, bytes_read, .. } = listing;
        let owners = owners(&items);
        let assignment = Assignment::new(&self.settings, &items, &owners);
        let projects = Projects::new(&items, &owners, self.settings.is_class, &bytes_read);

        let mut submissions = Sorting::new(&items, &owners, &assignment, &projects).submissions();
        if !self.settings.is_class {
            submissions.forget_students();
        }
        for command in commands {
            self.add_command(command.as_ref(), &mut submissions);
        }
        self.check_found(&submissions, &paths, &items)?;
        for it in &mut submissions.found {
            it.problem_name = it.problem.map(|problem| problem.to_string());
        }
        submissions.inputs =
            items.iter().filter(|it| it.is_source()).filter_map(Item::on_disk).collect();
        submissions.inputs.extend(archives);
        submissions.warnings = warnings;
        submissions.warn_of_left_out();
        Ok(submissions)
    }

    /// A list of changes names deleted files too. A mistyped path must not pass for one, though.
    fn check_missing(&self, listing: &mut ItemListing) -> Result<(), Error> {
        for (path, source) in std::mem::take(&mut listing.missing) {
            if path.to_string_lossy().starts_with('"') {
                return Err(Error::CannotRead {
                    path,
                    source: std::io::Error::other(QUOTED_BY_GIT),
                });
            }
            let known =
                self.settings.known.as_ref().filter(|_| source.kind() == ErrorKind::NotFound);
            let Some(known) = known else { return Err(Error::CannotRead { path, source }) };
            let name = solution_name(&path);
            let may_be_ours = match Language::of(&path) {
                Some(_) => named_problem(&name).is_some(),
                None => may_be_folder(&path) && listing.items.is_empty(),
            };
            let users = users_of_deleted_helper(&name, known, &listing.bytes_read);
            if may_be_ours && !known.contains(&name) && users.is_empty() {
                return Err(Error::CannotRead { path, source });
            }
            listing.items.extend(users);
            listing.warnings.push(format!("skipped {name}, which is not there"));
        }
        listing.drop_repeats();
        Ok(())
    }

    fn add_command(&self, command: &str, submissions: &mut Submissions) {
        let mut submission = Submission::command(command);
        let of_the_others = match submissions.problems()[..] {
            [only] => Some(only),
            _ => None,
        };
        submission.problem = self.settings.problem.or(submission.problem).or(of_the_others);
        if self.settings.is_class {
            submission.student = Some(command.into());
        }
        if submissions.found.iter().all(|other| other.name() != command) {
            submissions.students.extend(submission.student.clone());
            submissions.found.push(submission);
        }
    }

    fn check_found(
        &self,
        found: &Submissions,
        paths: &[&Path],
        items: &[Item],
    ) -> Result<(), Error> {
        let has_reason = |reason: Reason| found.left_out.iter().any(|file| file.reason == reason);
        let lacks_problem = found.found.iter().any(|solution| solution.problem.is_none());
        if lacks_problem && !self.settings.has_own_cases {
            return Err(Error::NoProblem);
        }
        let Some(&path) = paths.first() else { return Ok(()) };
        if !found.found.is_empty() || self.settings.known.is_some() {
            Ok(())
        } else if has_reason(Reason::NoProblem) {
            Err(Error::NoProblem)
        } else if has_reason(Reason::OtherProblem) {
            Err(Error::OnlyOtherProblems)
        } else if let Some(item) = items.iter().find(|item| item.was_given_itself()) {
            Err(match &item.kind {
                ItemKind::Unopened(cause) | ItemKind::Unreadable(cause) => Error::CannotRead {
                    path: item.name.clone().into(),
                    source: std::io::Error::other(cause.clone()),
                },
                _ => Error::UnknownLanguage(item.name.clone().into()),
            })
        } else {
            Err(Error::NoSourceFile(path.into()))
        }
    }
}

fn may_be_folder(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.extension().is_none() && !is_housekeeping(&name)
}
