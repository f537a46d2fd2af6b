//! Whether a path names one of our problems, another problem, or none.

use std::ops::RangeInclusive;

use ladderpipe_core::Problem;

use crate::problem::{named_problem, problems_in};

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
