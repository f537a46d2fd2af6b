//! Which problem each item is judged on, if any.

use std::collections::HashSet;
use std::path::Path;

use ladderpipe_core::Problem;

use super::item::Item;
use super::naming::{Certainty, Naming, only_ours};
use super::students::Owner;
use super::submission::problem_in_whole_path;
use super::submissions::Reason;
use crate::problem::named_problem;

/// What the user has said besides the paths.
#[derive(Clone, Debug, Default)]
pub(super) struct FinderSettings {
    pub(super) problem: Option<Problem>,
    pub(super) has_own_cases: bool,
    pub(super) is_class: bool,
    /// The solutions of an earlier run. With them the paths are a list of changes, and may be of
    /// anything.
    pub(super) known: Option<HashSet<String>>,
}

/// The problem of an item, which is `None` if only the user's own cases tell, or why it is left out.
pub(super) type Assigned = Result<Option<Problem>, Reason>;

/// What the paths of all the sources say together.
pub(super) struct Assignment<'a> {
    settings: &'a FinderSettings,
    has_several_roots: bool,
    /// Whether some path names another problem, so that a year may be one too.
    is_repository: bool,
    /// The problems that the paths name.
    named: HashSet<Problem>,
    /// Those that the given paths name themselves, and not the paths below them.
    named_as_given: HashSet<Problem>,
    /// Whether every source seems to be for another problem, so that the user knows better.
    is_all_foreign: bool,
}

impl<'a> Assignment<'a> {
    pub(super) fn new(settings: &'a FinderSettings, items: &[Item], owners: &[Owner]) -> Self {
        let mut assignment = Self {
            settings,
            has_several_roots: items.iter().any(|item| item.given() != items[0].given()),
            is_repository: false,
            named: HashSet::new(),
            named_as_given: HashSet::new(),
            is_all_foreign: settings.known.is_none(),
        };
        for (item, owner) in items.iter().zip(owners).filter(|(item, _)| item.is_source()) {
            let naming = assignment.naming(item, owner);
            assignment.is_all_foreign &= matches!(naming, Naming::Other(_));
            match naming {
                Naming::Ours(problem) => {
                    assignment.named.insert(problem);
                    if named_problem(item.below()).is_none() {
                        assignment.named_as_given.insert(problem);
                    }
                }
                Naming::Other(certainty) => {
                    assignment.is_repository |= certainty > Certainty::Doubtful
                }
                Naming::Nothing => {}
            }
        }
        assignment
    }

    pub(super) fn of(&self, item: &Item, owner: &Owner) -> Assigned {
        match self.naming(item, owner) {
            Naming::Ours(named) => Ok(Some(self.overriding(item, named).unwrap_or(named))),
            // One classmate's stray file must not cost another student their marks.
            Naming::Other(Certainty::Doubtful) if self.settings.is_class || !self.is_repository => {
                self.of_unnamed(item)
            }
            Naming::Other(certainty) => {
                let may_be_misread = certainty < Certainty::Sure || item.was_given_itself();
                let is_overruled = self.is_all_foreign && may_be_misread;
                let overruled = is_overruled.then(|| self.of_unnamed(item).ok()).flatten();
                overruled.ok_or(Reason::OtherProblem)
            }
            Naming::Nothing => self.of_unnamed(item),
        }
    }

    /// Whether the earlier run, if there is one, had a solution of this name.
    pub(super) fn was_a_solution(&self, item: &Item) -> bool {
        self.settings.known.as_ref().is_some_and(|known| known.contains(&item.name))
    }

    fn naming(&self, item: &Item, owner: &Owner) -> Naming {
        if owner.is_upload || self.settings.is_class && owner.student.is_some() {
            return Naming::of(&owner.steps);
        }
        // The number on the one folder that was given is a course's, and one far up an absolute
        // path is anybody's.
        let given: Vec<&str> = item.given().split('/').collect();
        let telling = match (
            item.was_given_itself() || self.has_several_roots,
            Path::new(item.given()).has_root(),
        ) {
            (false, _) => 0,
            (true, true) => 2,
            (true, false) => given.len(),
        };
        let (far, near) = given.split_at(given.len().saturating_sub(telling));
        let near = near.iter().copied().chain(item.below().split('/')).map(String::from);
        Naming::of(&far.iter().map(|step| only_ours(step)).chain(near).collect::<Vec<_>>())
    }

    /// `judge 17070/a.py --problem 17069` tries a program on the other problem. In a list of
    /// changes, though, a ladder that happens to be the only one is not meant for the pipe.
    fn overriding(&self, item: &Item, named: Problem) -> Option<Problem> {
        let given = self.settings.problem?;
        let is_named_as_given =
            named_problem(item.below()).is_none() && self.named_as_given.len() == 1;
        let may_be_meant = self.settings.known.is_none() || given.kind() == named.kind();
        (is_named_as_given && may_be_meant).then_some(given)
    }

    fn of_unnamed(&self, item: &Item) -> Assigned {
        let of_the_place = || {
            let current = problem_in_whole_path(Path::new("."));
            current.filter(|_| !Path::new(&item.name).has_root())
        };
        match self.settings.problem.or_else(of_the_place).or_else(|| self.of_the_others(item)) {
            None if !self.settings.has_own_cases => Err(Reason::NoProblem),
            problem => Ok(problem),
        }
    }

    /// The one problem that all the other paths name, unless the item may be just any script.
    fn of_the_others(&self, item: &Item) -> Option<Problem> {
        let is_new = self.settings.known.is_some() && !self.was_a_solution(item);
        let may_be_anything = self.is_repository || is_new && item.was_given_itself();
        self.named.iter().next().copied().filter(|_| self.named.len() == 1 && !may_be_anything)
    }
}
