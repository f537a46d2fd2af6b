//! Sorting the items into solutions, their helpers, and what is left out.

use std::collections::{HashMap, HashSet};

use ladderpipe_core::Problem;
use ladderpipe_judge::{EntryPoint, Project};

use super::assignment::{Assigned, Assignment};
use super::item::{Item, ItemKind};
use super::projects::Projects;
use super::students::{Attempt, Owner};
use super::submission::{Submission, solution_name};
use super::submissions::{LeftOut, Reason, Submissions};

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
            (ItemKind::Source, Err(reason)) => ItemUse::LeftOut(reason.clone()),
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
        submission.student.clone_from(&self.owners[place].student);
        submission.attempt = self.owners[place].attempt.clone();
        submission
    }
}
