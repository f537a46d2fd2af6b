//! Which problem each item is judged on, from whether its path names one of ours, another, or none.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::Path;

use ladderpipe_core::Problem;

use super::listing::Item;
use super::members::Owner;
use super::submissions::{Reason, problem_in_whole_path};
use crate::problem::{named_problem, problems_in};

/// What the user has said besides the paths.
#[derive(Clone, Debug, Default)]
pub(super) struct FinderSettings {
    pub(super) problem: Option<Problem>,
    pub(super) library: Vec<String>,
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

/// The numbers of Baekjoon's problems.
const PROBLEM_NUMBERS: RangeInclusive<u32> = 1000..=35_000;
const YEARS: RangeInclusive<u32> = 2000..=2039;
/// A number after one of these is surely a problem's, as is one before `번`.
const BEFORE_A_NUMBER: &[&str] = &["boj", "bj", "baekjoon", "백준"];
/// A number after one of these is more likely a course's.
const DEPARTMENTS: &[&str] = &["cs", "cse", "csi", "cose", "comp", "ece", "ee", "ite", "swe"];
/// A number after one of these may be the day on which the work was set.
const HOMEWORK_WORDS: &[&str] = &["hw", "homework", "assignment", "lab", "과제", "실습"];
const OTHER_JUDGES: &[&str] =
    &["programmers", "프로그래머스", "leetcode", "swea", "codeforces", "atcoder", "jungol"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Naming {
    Ours(Problem),
    Other(Certainty),
    Nothing,
}

/// How sure it is that a path names another problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Certainty {
    /// Its number looks like a year, a date, a course's code, or a student's such as `2023-12345`.
    Doubtful,
    /// Its number could be a student's or a course's.
    Likely,
    Sure,
}

impl Naming {
    /// The last name on the path that is sure of itself decides, so `15684/2nd_try_1203.py` is ours.
    pub(super) fn of(steps: &[impl AsRef<str>]) -> Self {
        if is_on_another_judge(steps) {
            return Self::Other(Certainty::Likely);
        }
        let mut other = None;
        for step in steps.iter().rev() {
            match Self::of_step(step.as_ref()) {
                Self::Nothing => {}
                Self::Other(certainty) if certainty < Certainty::Sure => {
                    other = other.max(Some(certainty));
                }
                sure => return sure,
            }
        }
        other.map_or(Self::Nothing, Self::Other)
    }

    /// A name with both a ladder and a pipe in it, as an assignment's may be, names neither.
    pub(super) fn of_step(step: &str) -> Self {
        if let Some(problem) = named_problem(step) {
            let is_mixed = problems_in(step).any(|other| other.kind() != problem.kind());
            return if is_mixed { Self::Nothing } else { Self::Ours(problem) };
        }
        let step = step.to_lowercase();
        let by_judge = OTHER_JUDGES.iter().any(|judge| step.starts_with(judge));
        let by_judge = by_judge.then_some(Certainty::Likely);
        by_number(&step).max(by_judge).map_or(Self::Nothing, Self::Other)
    }

    pub(super) fn problem(self) -> Option<Problem> {
        match self {
            Self::Ours(problem) => Some(problem),
            _ => None,
        }
    }
}

/// Other judges have their own problem 15684, so a folder called `SWEA` outranks the numbers in it.
fn is_on_another_judge(steps: &[impl AsRef<str>]) -> bool {
    let mut steps = steps.iter().rev().map(|step| step.as_ref().to_lowercase());
    let is_baekjoon = |step: &str| BEFORE_A_NUMBER.iter().any(|name| step.contains(name));
    let nearest = steps.find(|step| is_baekjoon(step) || OTHER_JUDGES.contains(&&**step));
    nearest.is_some_and(|step| !is_baekjoon(&step))
}

/// A name less any number that is not one of ours, for a folder that holds a whole course.
pub(super) fn only_ours(step: &str) -> String {
    Naming::of_step(step).problem().map(|problem| problem.number().to_string()).unwrap_or_default()
}

/// Whether these digits could be the number of a problem.
pub(super) fn is_problem_number(digits: &str) -> bool {
    !digits.starts_with('0') && digits.parse().is_ok_and(|it| PROBLEM_NUMBERS.contains(&it))
}

/// Whether a word in lower case starts the codes of courses, as `cs` does in `CS101`.
pub(super) fn is_department(word: &str) -> bool {
    DEPARTMENTS.contains(&word)
}

/// Whether these digits could be a day of the year, as `1229` could.
pub(super) fn is_month_and_day(digits: &str) -> bool {
    let Some((month, day)) = digits.split_at_checked(2) else { return false };
    day.len() == 2 && ("01"..="12").contains(&month) && ("01"..="31").contains(&day)
}

fn by_number(step: &str) -> Option<Certainty> {
    let mut most = None;
    let mut rest = step;
    let mut was_a_year = false;
    while let Some(start) = rest.find(|letter: char| letter.is_ascii_digit()) {
        let before = rest[..start].trim_end_matches(|letter: char| !letter.is_alphanumeric());
        let after = rest[start..].trim_start_matches(|letter: char| letter.is_ascii_digit());
        let digits = &rest[start..rest.len() - after.len()];
        let is_year = digits.parse().is_ok_and(|number| YEARS.contains(&number));
        let follows_a_year = was_a_year && &rest[..start] == "-";
        was_a_year = is_year;
        rest = after;
        if !is_problem_number(digits) {
            continue;
        }
        let is_marked =
            after.starts_with('번') || BEFORE_A_NUMBER.iter().any(|it| before.ends_with(it));
        let last_word = before.rsplit(|letter: char| !letter.is_alphabetic()).next().unwrap_or("");
        let is_course = is_department(last_word);
        let is_date = HOMEWORK_WORDS.contains(&last_word) && is_month_and_day(digits);
        let certainty = if is_marked {
            Certainty::Sure
        } else if is_year || follows_a_year || is_course || is_date {
            Certainty::Doubtful
        } else {
            Certainty::Likely
        };
        most = most.max(Some(certainty));
    }
    most
}

#[cfg(test)]
mod tests {
    use super::Certainty::*;
    use super::*;

    #[test]
    fn the_last_name_that_is_sure_decides() {
        for (path, naming) in [
            ("15684/Main.java", Naming::Ours(Problem::Ladder)),
            ("15684/try_1203.py", Naming::Ours(Problem::Ladder)),
            ("2580/17069.py", Naming::Ours(Problem::LargePipe)),
            ("15684/BOJ_2580.java", Naming::Other(Sure)),
            ("사다리 조작/2580번.py", Naming::Other(Sure)),
            ("Gold/15683. 감시/감시.cc", Naming::Other(Likely)),
            ("프로그래머스/2/42586/a.py", Naming::Other(Likely)),
            ("2024/a.py", Naming::Other(Doubtful)),
            ("CS1010_hw3.c", Naming::Other(Doubtful)),
            ("hw_1229.c", Naming::Other(Doubtful)),
            ("hw_1260.c", Naming::Other(Likely)),
            ("1012.c", Naming::Other(Likely)),
            ("2023-12345_lee.c", Naming::Other(Doubtful)),
            ("SWEA/D3/15684. foo/a.py", Naming::Other(Likely)),
            ("swea/boj_15684.py", Naming::Ours(Problem::Ladder)),
            ("15684_17070/a.py", Naming::Nothing),
            ("20231234/0412/115684.py", Naming::Nothing),
        ] {
            assert_eq!(Naming::of(&path.split('/').collect::<Vec<_>>()), naming, "{path}");
        }
    }
}
