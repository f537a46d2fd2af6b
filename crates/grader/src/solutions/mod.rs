//! Finding the solutions in whatever was given: files, folders, archives, a course's download.
//!
//! [`Finder::find`] does the work in this order:
//!
//! 1. `listing` turns the paths into items, less the litter.
//! 2. `students` says whose each item is, by the first of four rules that applies: `pattern`,
//!    `course_systems`, `roster` and `top_level`.
//! 3. `assignment` says which problem each item is judged on, from the one that `problems` finds in
//!    its path. Problems and a roster's people are both found as whole `words`.
//! 4. `projects` joins each program with the helpers that it may use.
//! 5. `submissions` settles what is judged, and what is left out.

mod assignment;
mod course_systems;
mod listing;
mod pattern;
mod problems;
mod projects;
mod roster;
mod students;
mod submissions;
mod top_level;
mod words;

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ladderpipe_io::Message;
use ladderpipe_runner::{Language, ProgramFile};

pub(crate) use self::assignment::Assigned;
use self::assignment::Assignment;
use self::listing::{Item, ItemKind, ItemListing, is_housekeeping, solution_name};
pub use self::pattern::StudentPattern;
pub use self::problems::ProblemName;
use self::problems::{KnownProblems, Naming};
use self::projects::{Projects, users_of_deleted_helper, users_of_given_helpers};
pub use self::roster::Roster;
use self::students::Class;
pub use self::students::Student;
pub(crate) use self::students::{Attempt, Stray};
use self::submissions::Sorting;
pub(crate) use self::submissions::{LeftOut, Reason};
pub use self::submissions::{Submission, Submissions};
use crate::error::Error;

/// What the user has said besides the paths.
#[derive(Clone, Debug, Default)]
struct FinderSettings {
    given: Vec<ProblemName>,
    library: Vec<String>,
    has_own_cases: bool,
    is_class: bool,
    /// Where only sources count, and where nothing does.
    ignored: Vec<PathBuf>,
    passed_over: Vec<PathBuf>,
    pattern: Option<StudentPattern>,
    roster: Option<Arc<Roster>>,
    /// The solutions of an earlier run. With them the paths are a list of changes, and may be of
    /// anything.
    earlier: Option<HashSet<String>>,
}

impl FinderSettings {
    fn only_problem(&self) -> Option<&str> {
        if let [only] = &self.given[..] { Some(&only.name) } else { None }
    }

    fn was_a_solution(&self, name: &str) -> bool {
        self.earlier
            .as_ref()
            .is_some_and(|earlier| earlier.contains(name) || earlier.contains(&from_here(name)))
    }
}

/// An earlier run has the solutions below the current folder by their relative paths.
fn from_here(name: &str) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    Path::new(name).strip_prefix(here).map_or(name.into(), solution_name)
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
/// assert_eq!(solutions.found[1].student(), Some("lee"));
/// assert_eq!(solutions.problems(), [Problem::Ladder, Problem::Pipe]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Finder {
    settings: FinderSettings,
}

impl Finder {
    /// It takes each solution's problem from its path, and skips those whose paths name none.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a problem to judge, which shuts out the built-in ones that are not added. If it is the
    /// only one, it is also that of the solutions whose paths name none.
    pub fn problem(mut self, problem: impl Into<ProblemName>) -> Self {
        let problem = problem.into();
        if self.settings.given.iter().all(|other| other.name != problem.name) {
            self.settings.given.push(problem);
        }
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

    /// Takes the paths for a class, whose students stand where this pattern has them.
    pub fn students(mut self, pattern: StudentPattern) -> Self {
        self.settings.pattern = Some(pattern);
        self.class(true)
    }

    /// Takes the paths for a class, whose students are the people on this roster.
    pub fn roster(mut self, roster: Roster) -> Self {
        self.settings.roster = Some(Arc::new(roster));
        self.class(true)
    }

    /// Takes the paths for a list of changed files, after a run that had the solutions of these
    /// names. The list may then hold files that are gone, and need hold no solution.
    pub fn after(mut self, solutions: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.settings.earlier = Some(solutions.into_iter().map(Into::into).collect());
        self
    }

    /// Passes over these files and folders, such as the cases and an earlier report, where they lie
    /// among the solutions.
    pub fn ignore(mut self, places: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.settings.ignored.extend(places.into_iter().map(Into::into));
        self
    }

    /// The same for places whose sources are no solutions either, such as a problem's folder.
    pub fn pass_over_programs(
        mut self,
        places: impl IntoIterator<Item = impl Into<PathBuf>>,
    ) -> Self {
        self.settings.passed_over.extend(places.into_iter().map(Into::into));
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
        let settings = &self.settings;
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        let mut known = KnownProblems::new(&settings.given, &settings.library);
        let mut listing = self.list(&paths, &known)?;
        let root = listing.root();
        if settings.earlier.is_none() && (!settings.given.is_empty() || settings.has_own_cases) {
            let sources = listing.items.iter().filter(|item| item.is_source());
            known.pass_over_numbers_in_all(sources.map(|item| item.path_below(&root)));
        }
        let class = self.class_of(&mut listing, &root, &known)?;

        let ItemListing { items, archives, warnings, bytes_read, .. } = listing;
        let assignment = Assignment::new(settings, &known, &items, &root, &class);
        let sorting = Sorting {
            settings,
            items: &items,
            class: &class,
            assigned: assignment.of_each(&class),
            projects: Projects::new(&items, &class.owners, class.is_sure, &bytes_read),
        };
        let mut submissions = sorting.submissions();
        submissions.problems = assignment.problems;
        if settings.is_class {
            let Class { students, strays, rule, .. } = class;
            (submissions.students, submissions.strays, submissions.rule) = (students, strays, rule);
            submissions.roster.clone_from(&settings.roster);
        }
        for command in commands {
            self.add_command(command.as_ref(), &known, &mut submissions);
        }
        self.check_found(&submissions, &paths, &items)?;
        submissions.inputs =
            items.iter().filter(|it| it.is_source()).filter_map(Item::on_disk).collect();
        submissions.inputs.extend(archives);
        submissions.warnings = warnings;
        submissions.warn_of_left_out(settings);
        Ok(submissions)
    }

    fn list(&self, paths: &[&Path], known: &KnownProblems) -> Result<ItemListing, Error> {
        let mut listing = ItemListing::of(paths, &self.settings)?;
        // One file that is all the user has given is their own, and so is its folder.
        if let [only] = &mut listing.items[..] {
            let is_one_of_many = self.settings.is_class || self.settings.earlier.is_some();
            only.sees_its_folder = only.was_given_itself() && !is_one_of_many;
        }
        let is_source = |path: &str| ProgramFile::has_known_name(Path::new(path));
        for (link, target) in listing.links.clone() {
            match target {
                None => listing.cut_link(&link, Message::new("finding-link-leads-outside")),
                // A link that is called `a.h` must not fetch an answer file.
                Some(target) if is_source(&link) && !is_source(&target) => {
                    listing.cut_link(&link, Message::new("finding-link-to-no-source"));
                }
                Some(_) => {}
            }
        }
        self.check_missing(&mut listing, known)?;
        if !self.settings.is_class {
            let users = users_of_given_helpers(&listing, self.settings.earlier.iter().flatten());
            listing.items.extend(users);
        }
        Ok(listing)
    }

    /// Finds whose the items are. It also cuts the links that lead from one student to another, and
    /// gives each file the name that its student knows, so that no message shows the teacher's path.
    fn class_of(
        &self,
        listing: &mut ItemListing,
        root: &str,
        known: &KnownProblems,
    ) -> Result<Class, Error> {
        let mut class = Class::of(&listing.items, root, &self.settings, known)?;
        if !class.is_sure {
            return Ok(class);
        }
        let owners_within = |name: &str| -> HashSet<Option<usize>> {
            let all = listing.items.iter().zip(&class.owners);
            all.filter(|(item, _)| item.is_within(name)).map(|(_, owner)| owner.key).collect()
        };
        let mut to_others = listing.links.clone();
        to_others.retain(|(link, target)| {
            target.as_ref().is_some_and(|target| owners_within(target) != owners_within(link))
        });
        if !to_others.is_empty() {
            for (link, _) in &to_others {
                listing.cut_link(link, Message::new("finding-link-to-others"));
            }
            class = Class::of(&listing.items, root, &self.settings, known)?;
        }
        for (item, owner) in listing.items.iter_mut().zip(&class.owners) {
            let shared_name = item.path_below(root).to_owned();
            item.rename(if owner.key.is_some() { &owner.claim.own_path } else { &shared_name });
        }
        Ok(class)
    }

    /// A list of changes names deleted files too. A mistyped path must not pass for one, though.
    fn check_missing(&self, listing: &mut ItemListing, known: &KnownProblems) -> Result<(), Error> {
        for (path, source) in std::mem::take(&mut listing.missing) {
            if path.to_string_lossy().starts_with('"') {
                return Err(Error::CannotRead {
                    path,
                    source: std::io::Error::other(Message::new("finding-quoted-by-git")),
                });
            }
            let earlier =
                self.settings.earlier.as_ref().filter(|_| source.kind() == ErrorKind::NotFound);
            let Some(earlier) = earlier else { return Err(Error::CannotRead { path, source }) };
            let name = from_here(&solution_name(&path));
            let may_be_ours = match Language::of(&path) {
                Some(_) => known.chosen_in(&name).is_known(),
                None => may_be_folder(&path) && listing.items.is_empty(),
            };
            let users = users_of_deleted_helper(&name, earlier, &listing.bytes_read);
            if may_be_ours && !earlier.contains(&name) && users.is_empty() {
                return Err(Error::CannotRead { path, source });
            }
            listing.items.extend(users);
            listing.warnings.push(Message::new("finding-not-there").with("name", name));
        }
        listing.drop_repeats();
        Ok(())
    }

    /// A command that names no problem is for the only one that there is.
    fn add_command(&self, command: &str, known: &KnownProblems, submissions: &mut Submissions) {
        let mut namings = command.split_whitespace().rev().map(|word| known.in_path(word));
        let problem = match (self.settings.only_problem(), namings.find(Naming::is_known)) {
            (Some(given), _) => Some(given.to_owned()),
            (None, Some(Naming::Known(named))) => Some(named),
            _ => submissions.problems.first().filter(|_| submissions.problems.len() == 1).cloned(),
        };
        let mut submission = Submission::command(command);
        submissions
            .problems
            .extend(problem.clone().filter(|it| !submissions.problems.contains(it)));
        submission.assigned = problem.map_or(Assigned::OwnCases, Assigned::To);
        submission.student = self.settings.is_class.then(|| command.into());
        if submissions.found.iter().all(|other| other.name() != command) {
            let student =
                submission.student.clone().map(|name| Student { name, ..Student::default() });
            submissions.students.extend(student);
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
        let lacks_problem =
            found.found.iter().any(|solution| solution.assigned == Assigned::OwnCases);
        if lacks_problem && !self.settings.has_own_cases {
            return Err(Error::NoProblem);
        }
        let Some(&path) = paths.first() else { return Ok(()) };
        if !found.found.is_empty() || self.settings.earlier.is_some() {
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
