//! The programs to judge, and sorting the items into those, their helpers, and what is left out.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use ladderpipe_core::Problem;
use ladderpipe_io::Message;
use ladderpipe_runner::{Builder, EntryPoint, Program, Project, files_named_in};

use super::FinderSettings;
use super::assignment::Assigned;
use super::listing::{Item, ItemKind, digest_of};
use super::projects::{Gathered, Projects};
use super::roster::Roster;
use super::students::{Attempt, Class, Rule, Stray, Student};
use crate::error::{some_names, some_of};
use crate::problem::named_problem;

/// A solution to judge: a source file with its helpers, or a command.
#[derive(Clone, Debug)]
pub struct Submission {
    name: String,
    kind: SubmissionKind,
    pub(crate) assigned: Assigned,
    is_named_by_user: bool,
    /// Its sources that lie on the disk.
    files: Vec<PathBuf>,
    digest: u64,
    pub(super) student: Option<String>,
    /// Its path as its student knows it.
    pub(crate) own_path: String,
    pub(crate) attempt: Attempt,
}

#[derive(Clone, Debug)]
enum SubmissionKind {
    Command,
    Project(Project),
    /// The text says why.
    Unreadable(Message),
}

impl Submission {
    /// A command, which is split as a shell would split it, and run with no shell.
    pub fn command(command: &str) -> Self {
        let problem = named_problem(command).map(|problem| problem.to_string());
        Self {
            name: command.into(),
            kind: SubmissionKind::Command,
            assigned: problem.map_or(Assigned::OwnCases, Assigned::To),
            is_named_by_user: true,
            files: Vec::new(),
            digest: digest_of(command.as_bytes()),
            student: None,
            own_path: command.into(),
            attempt: Attempt::default(),
        }
    }

    /// The `solution` column: the path as given, with `/` between folders, or the command.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of the problem that it is to be judged on, if one is known.
    pub fn problem_name(&self) -> Option<&str> {
        if let Assigned::To(name) = &self.assigned { Some(name) } else { None }
    }

    /// That problem, if it is a built-in one.
    pub fn problem(&self) -> Option<Problem> {
        built_in(self.problem_name()?)
    }

    /// Whether it is a student's file that is to go to the problem whose first cases it passes.
    pub(crate) fn is_on_trial(&self) -> bool {
        matches!(self.assigned, Assigned::Trial | Assigned::TrialDespiteNumber)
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
            _ => self.files.clone(),
        }
    }

    /// `None` for a command, or if it cannot be read.
    pub(crate) fn project(&self) -> Option<&Project> {
        match &self.kind {
            SubmissionKind::Project(project) => Some(project),
            _ => None,
        }
    }

    /// The folder of its main file, if that is on the disk.
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        std::path::absolute(self.files.first()?).ok()?.parent().map(PathBuf::from)
    }

    pub(crate) fn build(&self, builder: &Builder) -> Result<Program, ladderpipe_runner::Error> {
        match &self.kind {
            SubmissionKind::Command => builder.command(&self.name),
            SubmissionKind::Project(project) => builder.build_project(project),
            SubmissionKind::Unreadable(why) => Err(io::Error::other(why.clone()).into()),
        }
    }
}

fn built_in(name: &str) -> Option<Problem> {
    Problem::ALL.iter().copied().find(|problem| problem.to_string() == name)
}

/// A warning names this many of the files or the problems that it is about.
const MOST_NAMED: usize = 10;

/// The solutions that some paths and commands stand for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Submissions {
    /// Each once: the sources in order, and then the commands.
    pub found: Vec<Submission>,
    /// In a [class](crate::Finder::class), everybody, whether or not they have a solution.
    pub students: Vec<Student>,
    /// What the user should know about skipped files.
    pub warnings: Vec<Message>,
    pub(crate) left_out: Vec<LeftOut>,
    pub(crate) strays: Vec<Stray>,
    pub(crate) roster: Option<Arc<Roster>>,
    pub(super) rule: Rule,
    /// The problems to judge, whether or not a path names them.
    pub(super) problems: Vec<String>,
    /// The archives and the sources on the disk, judged or not.
    pub(super) inputs: Vec<PathBuf>,
    /// Each problem that cannot be judged, with the reason.
    unjudgeable: Vec<Message>,
}

/// A file that is neither a solution, nor a part of one, nor litter.
#[derive(Clone, Debug)]
pub(crate) struct LeftOut {
    name: String,
    /// Its path as its student knows it.
    pub(crate) own_path: String,
    pub(crate) student: Option<String>,
    pub(crate) attempt: Attempt,
    pub(crate) reason: Reason,
}

/// Why a file is left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    OtherProblem,
    NoProblem,
    /// Its problem has turned out to be one that cannot be judged.
    Unjudgeable,
    NoStudent,
    UnknownLanguage,
    /// It has no entry point, and no program needs it.
    Unused,
    /// It is an archive that cannot be unpacked or a link that is not followed, for this cause.
    Unopened(Message),
    /// It cannot be read, for this cause, and nothing says which problem it is for.
    Unreadable(Message),
}

impl Reason {
    /// Why we could not look into the file, if that is what left it out.
    pub(crate) fn obstacle(&self) -> Option<&Message> {
        match self {
            Self::Unopened(cause) | Self::Unreadable(cause) => Some(cause),
            _ => None,
        }
    }
}

impl Submissions {
    /// The names of the problems to judge them on, each once. In a class those are all that were
    /// given, whether or not anybody has solved them.
    pub fn problem_names(&self) -> Vec<String> {
        let named: HashSet<&str> = self.found.iter().filter_map(Submission::problem_name).collect();
        let is_wanted = |name: &&String| !self.students.is_empty() || named.contains(name.as_str());
        self.problems.iter().filter(is_wanted).cloned().collect()
    }

    /// The built-in ones among those.
    pub fn problems(&self) -> Vec<Problem> {
        self.problem_names().iter().filter_map(|name| built_in(name)).collect()
    }

    /// Drops the solutions of a problem that cannot be judged. One of the warnings counts all such
    /// solutions, and gives the reasons.
    pub fn leave_out(&mut self, problem: &str, reason: Message) {
        let earlier = self.unjudgeable_warning();
        self.warnings.retain(|warning| Some(warning) != earlier.as_ref());
        self.problems.retain(|name| name != problem);
        self.unjudgeable.push(
            Message::new("finding-problem-and-why").with("problem", problem).saying("why", reason),
        );
        let dropped = self.found.extract_if(.., |it| it.problem_name() == Some(problem));
        for Submission { name, own_path, student, attempt, .. } in dropped {
            let reason = Reason::Unjudgeable;
            self.left_out.push(LeftOut { name, own_path, student, attempt, reason });
        }
        self.warnings.extend(self.unjudgeable_warning());
    }

    fn unjudgeable_warning(&self) -> Option<Message> {
        let count = self.left_out.iter().filter(|it| it.reason == Reason::Unjudgeable).count();
        let problems = self.unjudgeable.len();
        let more = (problems > MOST_NAMED).then(|| Message::verbatim("…"));
        let reasons = self.unjudgeable.iter().take(MOST_NAMED).cloned().chain(more);
        let warning = Message::new("finding-unjudgeable")
            .counting("count", count)
            .counting("problems", problems)
            .saying("reasons", Message::joined(reasons, ", "));
        (problems > 0).then_some(warning)
    }

    /// A number that depends on what the sources say, and not on their names, order or place.
    pub fn digest(&self) -> u64 {
        self.found.iter().map(|solution| solution.digest).fold(0, u64::wrapping_add)
    }

    /// How many students a class has, and by which rule they were found.
    pub fn how_students_were_found(&self) -> Message {
        self.rule.message().counting("students", self.students.len())
    }

    /// The names of its first few students, as a list.
    pub fn first_students(&self, most: usize) -> String {
        let names: Vec<&str> = self.students.iter().map(|student| &*student.name).collect();
        some_names(&names, most)
    }

    /// The files on the disk that hold solutions, none of which an output should replace.
    pub fn files(&self) -> Vec<PathBuf> {
        self.found.iter().flat_map(Submission::files).chain(self.inputs.clone()).collect()
    }

    pub(super) fn warn_of_left_out(&mut self, settings: &FinderSettings) {
        let of_others = match settings.library[..] {
            [] => Message::new("finding-skipped-of-other-problems"),
            _ => Message::new("finding-skipped-not-in-library"),
        };
        let with_none = match settings.given[..] {
            [] => Message::new("finding-skipped-without-problem"),
            _ => Message::new("finding-skipped-without-problem-among-others"),
        };
        for (reason, warning) in [
            (Reason::OtherProblem, of_others),
            (Reason::NoProblem, with_none),
            (Reason::NoStudent, Message::new("finding-skipped-of-no-student")),
            (Reason::UnknownLanguage, Message::new("finding-skipped-in-no-language")),
            (Reason::Unused, Message::new("finding-skipped-unused")),
        ] {
            let files = self.left_out.iter().filter(|file| file.reason == reason);
            let count = files.clone().count();
            let first: Vec<String> = files.take(MOST_NAMED).map(|it| it.name.clone()).collect();
            if count > 0 {
                let names = some_of(&first, count);
                self.warnings.push(warning.counting("count", count).with("names", names));
            }
        }
        for LeftOut { name, reason, .. } in &self.left_out {
            if let Some(cause) = reason.obstacle() {
                let warning = Message::new("finding-skipped-file").with("name", name);
                self.warnings.push(warning.saying("why", cause.clone()));
            }
        }
    }
}

/// It sorts the items into solutions, their helpers, and what is left out.
pub(super) struct Sorting<'a> {
    pub(super) settings: &'a FinderSettings,
    pub(super) items: &'a [Item],
    pub(super) class: &'a Class,
    /// One for each item.
    pub(super) assigned: Vec<Assigned>,
    pub(super) projects: Projects<'a>,
}

impl Sorting<'_> {
    pub(super) fn submissions(&self) -> Submissions {
        let is_wanted = |&place: &usize| {
            !matches!(self.assigned[place], Assigned::LeftOut(_)) && self.items[place].is_program()
        };
        let wanted = (0..self.items.len()).filter(is_wanted);
        let mut programs: HashMap<usize, Gathered> =
            wanted.filter_map(|place| Some((place, self.projects.of(place).ok()?))).collect();
        let helpers: HashSet<String> =
            programs.values().flat_map(|it| &it.files[1..]).map(|it| it.name.clone()).collect();
        let finished: Vec<usize> = programs.keys().copied().collect();

        let mut submissions = Submissions::default();
        for (place, (item, owner)) in self.items.iter().zip(&self.class.owners).enumerate() {
            let entry_point = || item.source().map_or(EntryPoint::Present, |it| it.entry_point());
            let is_helper = helpers.contains(&item.name) && entry_point() != EntryPoint::Present;
            let reason = match (&item.kind, &self.assigned[place]) {
                _ if item.is_litter || owner.claim.is_receipt || is_helper => continue,
                (ItemKind::BareFolder, _) => continue,
                (ItemKind::ProgramFile, Assigned::LeftOut(reason)) => reason.clone(),
                (_, Assigned::LeftOut(Reason::OtherProblem)) => continue,
                (ItemKind::OtherFile, _) => Reason::UnknownLanguage,
                (ItemKind::Unopened(cause), _) => Reason::Unopened(cause.clone()),
                (ItemKind::Unreadable(cause), assigned)
                    if !matches!(assigned, Assigned::To(_) | Assigned::OwnCases) =>
                {
                    Reason::Unreadable(cause.clone())
                }
                _ if entry_point() == EntryPoint::Absent && self.is_spare(place, &finished) => {
                    Reason::Unused
                }
                _ => {
                    submissions.found.push(self.submission(place, programs.remove(&place)));
                    continue;
                }
            };
            let (name, own_path) = (item.name.clone(), owner.claim.own_path.clone());
            submissions.left_out.push(LeftOut {
                name,
                own_path,
                student: self.student(place),
                attempt: owner.claim.attempt.clone(),
                reason,
            });
        }
        submissions
    }

    /// A source with no entry point is unfinished work, and is judged, unless its student has
    /// `finished` work. Even then it is judged if it is a later try, or was a solution before.
    fn is_spare(&self, place: usize, finished: &[usize]) -> bool {
        let (item, owners) = (&self.items[place], &self.class.owners);
        if item.is_header() || self.settings.was_a_solution(&item.name) {
            return item.is_header();
        }
        let is_for_any = !matches!(self.assigned[place], Assigned::To(_));
        let mut rivals = finished.iter().filter(|&&other| {
            owners[other].key == owners[place].key
                && (is_for_any || self.assigned[other] == self.assigned[place])
        });
        rivals.any(|&other| !owners[place].claim.attempt.replaces(&owners[other].claim.attempt))
    }

    fn student(&self, place: usize) -> Option<String> {
        let student = self.class.owners[place].student.filter(|_| self.settings.is_class)?;
        Some(self.class.students[student].name.clone())
    }

    fn submission(&self, place: usize, gathered: Option<Gathered>) -> Submission {
        let (item, claim) = (&self.items[place], &self.class.owners[place].claim);
        let gathered = gathered.map_or_else(|| self.projects.of(place), Ok);
        let files = || gathered.iter().flat_map(|gathered| &gathered.files);
        let helpers = files().skip(1).filter_map(|file| file.on_disk.clone());
        Submission {
            name: item.name.clone(),
            assigned: self.assigned[place].clone(),
            is_named_by_user: item.was_given_itself(),
            files: item.on_disk().into_iter().chain(helpers).collect(),
            digest: files().map(|file| file.digest).fold(0, u64::wrapping_add),
            student: self.student(place),
            own_path: claim.own_path.clone(),
            attempt: claim.attempt.clone(),
            kind: match gathered {
                Ok(gathered) => SubmissionKind::Project(gathered.project),
                Err(why) => SubmissionKind::Unreadable(why),
            },
        }
    }
}
