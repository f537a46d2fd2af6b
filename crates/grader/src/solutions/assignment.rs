//! Which problem each item is judged on: the one that its path names, or else the given one.
//!
//! A file is never judged on a problem because its neighbours are. They can only keep it from being
//! judged: where some paths name their problems, one that names none may be any script.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use ladderpipe_core::Problem;
use ladderpipe_io::natural_order;

use super::FinderSettings;
use super::listing::{Item, folder_and_file, solution_name, without_extension};
use super::problems::{KnownProblems, Naming};
use super::students::{Class, Rule};
use super::submissions::Reason;

/// What is to be done with an item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Assigned {
    To(String),
    /// Only the user's own cases tell its problem.
    OwnCases,
    /// It names no problem, and goes to the one whose first cases it passes.
    Trial,
    /// The same for a program whose number may be a date or an id. Failing that it is another problem's.
    TrialDespiteNumber,
    LeftOut(Reason),
}

pub(super) struct Assignment<'a> {
    settings: &'a FinderSettings,
    known: &'a KnownProblems,
    items: &'a [Item],
    /// One for each item.
    namings: Vec<Naming>,
    /// The problems to judge: the given ones, and then those that the paths name.
    pub(super) problems: Vec<String>,
}

impl<'a> Assignment<'a> {
    pub(super) fn new(
        settings: &'a FinderSettings,
        known: &'a KnownProblems,
        items: &'a [Item],
        root: &str,
        class: &Class,
    ) -> Self {
        let problems = settings.given.iter().map(|problem| problem.name.clone()).collect();
        let mut assignment = Self { settings, known, items, namings: Vec::new(), problems };
        let is_overruled = !class.is_sure && assignment.overrules_what_was_typed();
        let of_root = assignment.naming_of_root(root);
        for (item, owner) in items.iter().zip(&class.owners) {
            let naming = if class.is_sure {
                owner.claim.naming.clone()
            } else {
                assignment.naming_of(item, root, is_overruled)
            };
            assignment.namings.push(naming.or_else(|| of_root.clone()));
        }
        assignment.pass_over_folders_of_several();
        let sources = items.iter().zip(&assignment.namings).filter(|(item, _)| item.is_source());
        let mut named: Vec<String> = sources.filter_map(|(_, it)| assignment.set(it)).collect();
        named.retain(|name| !assignment.problems.contains(name));
        named.sort_by(|a, b| rank(a).cmp(&rank(b)).then(natural_order(a, b)));
        named.dedup();
        assignment.problems.extend(named);
        assignment
    }

    /// A folder that holds another problem's solution is a year's or a day's, such as `2023` or
    /// `1012`, though the library has a problem of that number.
    fn pass_over_folders_of_several(&mut self) {
        let mut held: HashMap<&str, HashSet<Naming>> = HashMap::new();
        for (item, naming) in self.items.iter().zip(&self.namings) {
            for (end, _) in item.name.match_indices('/').filter(|_| naming.is_known()) {
                held.entry(&item.name[..end]).or_default().insert(naming.clone());
            }
        }
        for (item, naming) in self.items.iter().zip(&mut self.namings) {
            let ends = item.name.rmatch_indices('/').map(|(end, _)| &item.name[..end]);
            let mut places = [without_extension(&item.name)].into_iter().chain(ends);
            let named_by = places.find(|it| self.known.in_name(folder_and_file(it).1) == *naming);
            let holds_several = named_by.and_then(|it| held.get(it)).is_some_and(|it| it.len() > 1);
            if holds_several && naming.is_known() && self.known.chosen_in(&item.name) != *naming {
                *naming = Naming::Nothing;
            }
        }
    }

    /// The problem that is named, if it is to be judged. Given problems shut out all others but a
    /// library's.
    fn set(&self, naming: &Naming) -> Option<String> {
        let Naming::Known(name) = naming else { return None };
        let FinderSettings { given, library, .. } = self.settings;
        let is_given = given.iter().any(|problem| problem.name == *name);
        (given.is_empty() || is_given || !library.is_empty()).then(|| name.clone())
    }

    /// `judge 17070/a.py --problem 17069` tries a program on the other problem. That is not meant
    /// by a list of changes, or by `judge * --problem 17069` if one of those is for 17069.
    fn overrules_what_was_typed(&self) -> bool {
        self.settings.only_problem().is_some()
            && self.settings.earlier.is_none()
            && self.items.iter().all(|item| self.given_problem_in(item.given()) == Naming::Nothing)
    }

    /// The only given problem, if any name on the path holds it.
    fn given_problem_in(&self, path: &str) -> Naming {
        let given = self.settings.only_problem().map(|given| Naming::Known(given.into()));
        let holds = |given: &Naming| {
            telling_end(path).split('/').any(|it| self.known.chosen_in(it) == *given)
        };
        given.filter(holds).unwrap_or_default()
    }

    fn naming_of(&self, item: &Item, root: &str, is_overruled: bool) -> Naming {
        let typed = self.given_problem_in(item.given());
        if typed.is_known() {
            return self.known.chosen_in(item.below()).or_else(|| typed);
        }
        let was_judged = self.settings.was_a_solution(&item.name);
        if is_overruled || was_judged && self.settings.only_problem().is_some() {
            return self.known.in_path(item.below());
        }
        if !item.was_given_itself() {
            return self.known.in_path(item.path_below(root));
        }
        let naming = self.known.in_path(telling_end(&item.name));
        let is_meant = self.settings.has_own_cases && self.settings.earlier.is_none();
        if is_meant { naming.if_known() } else { naming }
    }

    /// The folders above the items count for less than a given problem, and of a library's
    /// problems, whose numbers may be years, only the nearest folder can name one.
    fn naming_of_root(&self, root: &str) -> Naming {
        let whole = std::path::absolute(Path::new(".").join(root)).unwrap_or_default();
        let whole = whole.canonicalize().unwrap_or(whole);
        let path = solution_name(&whole);
        let nearest = folder_and_file(&path).1;
        match self.settings.given.len() {
            0 => self.known.in_path(nearest).if_known().or_else(|| self.known.chosen_in(&path)),
            _ if self.settings.is_class => Naming::Nothing,
            1 => self.given_problem_in(nearest),
            _ => self.known.chosen_in(nearest),
        }
    }

    /// One for each item.
    pub(super) fn of_each(&self, class: &Class) -> Vec<Assigned> {
        let mut scopes: HashMap<_, Vec<usize>> = HashMap::new();
        for (place, owner) in class.owners.iter().enumerate() {
            let scope = class.is_sure.then_some((owner.key, &owner.claim.attempt.order));
            scopes.entry(scope).or_default().push(place);
        }
        let mut assigned = vec![Assigned::OwnCases; self.items.len()];
        let is_download = matches!(class.rule, Rule::Download(_));
        let is_repository =
            !is_download && self.namings.iter().any(|naming| *naming != Naming::Nothing);
        for places in scopes.values() {
            let sources: Vec<usize> =
                places.iter().copied().filter(|&place| self.items[place].is_source()).collect();
            let mut unnamed = self.of_unnamed(&sources, class.is_sure);
            // A member of a study group may call all their solutions by titles that we do not know.
            let mut programs = sources.iter().filter(|&&place| self.items[place].is_program());
            if is_repository && matches!(unnamed, Assigned::To(_)) && programs.nth(1).is_some() {
                unnamed = Assigned::Trial;
            }
            let may_be_misread = self.may_be_misread(&sources, is_download);
            for &place in places {
                let (item, naming) = (&self.items[place], &self.namings[place]);
                let is_meant = !class.is_sure
                    && (item.was_given_itself() || self.settings.was_a_solution(&item.name));
                assigned[place] = match naming {
                    _ if self.settings.is_class && class.owners[place].key.is_none() => {
                        Assigned::LeftOut(Reason::NoStudent)
                    }
                    Naming::Nothing if is_meant => self.of_unnamed(&[], false),
                    Naming::Nothing => unnamed.clone(),
                    Naming::Other if may_be_misread && is_download && self.problems.len() > 1 => {
                        Assigned::Trial
                    }
                    Naming::Other if may_be_misread => Assigned::TrialDespiteNumber,
                    _ => self
                        .set(naming)
                        .map_or(Assigned::LeftOut(Reason::OtherProblem), Assigned::To),
                };
            }
        }
        assigned
    }

    /// For a file that names no problem among these sources, which may be one student's try.
    fn of_unnamed(&self, sources: &[usize], is_one_students: bool) -> Assigned {
        let naming = |&place: &usize| &self.namings[place];
        let is_solved = |problem: &String| {
            let mut named =
                sources.iter().filter(|it| *naming(it) == Naming::Known(problem.clone()));
            named.any(|&place| self.items[place].is_program())
        };
        let is_set = |naming: &Naming| is_one_students && self.set(naming).is_some();
        let has_other = sources.iter().map(naming).any(|it| *it != Naming::Nothing && !is_set(it));
        let is_class = self.settings.is_class;
        let no_problem = Assigned::LeftOut(Reason::NoProblem);
        match &self.problems[..] {
            [] if self.settings.has_own_cases && (is_class || !has_other) => Assigned::OwnCases,
            all if is_one_students && all.iter().all(is_solved) => no_problem,
            [only] if !has_other && self.settings.only_problem().is_some() => {
                Assigned::To(only.clone())
            }
            _ if is_class => Assigned::Trial,
            _ if has_other => no_problem,
            _ => match self.settings.only_problem() {
                Some(given) => Assigned::To(given.into()),
                None if self.settings.has_own_cases => Assigned::OwnCases,
                None => no_problem,
            },
        }
    }

    /// Whether a number that we do not know may be a date or an id, as in `hw_1229.c`. It may if the
    /// student has no more programs than were set, or has named none in a download.
    fn may_be_misread(&self, sources: &[usize], is_download: bool) -> bool {
        let programs = sources.iter().filter(|&&place| self.items[place].is_program());
        let names_none = sources.iter().all(|&place| !self.namings[place].is_known());
        let given = self.settings.given.len();
        self.settings.is_class
            && given > 0
            && (programs.count() <= given || is_download && names_none)
    }
}

/// A typed path less, if it is absolute, all but its last two names: those further up are anybody's.
fn telling_end(path: &str) -> &str {
    let far = path.rmatch_indices('/').nth(1).filter(|_| Path::new(path).has_root());
    &path[far.map_or(0, |(slash, _)| slash)..]
}

/// The built-in problems come first, in their usual order.
fn rank(name: &str) -> usize {
    Problem::ALL.iter().position(|it| it.to_string() == name).unwrap_or(Problem::ALL.len())
}
