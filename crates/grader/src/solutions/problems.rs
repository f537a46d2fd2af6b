//! The problem that a path names.
//!
//! The last name on the path that holds a problem decides. It holds one if that problem's name or
//! title stands in it as whole words. Any other number of four or five digits is another problem's.

use std::collections::HashSet;
use std::ops::Range;

use ladderpipe_core::Problem;

use super::listing::without_extension;
use super::words::{Dictionary, blanked, words};

/// These sites number their own problems, so their 12945 is not Baekjoon's.
const OTHER_SITES: &[&str] =
    &["programmers", "프로그래머스", "leetcode", "swea", "codeforces", "atcoder", "jungol"];

/// What a path may call a problem: its name, such as `15684` or `sum`, or its title.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProblemName {
    pub(super) name: String,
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

/// What a path says of its problem.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Naming {
    Known(String),
    /// A problem that we do not have.
    Other,
    #[default]
    Nothing,
}

impl Naming {
    pub(super) fn or_else(self, otherwise: impl FnOnce() -> Self) -> Self {
        if self == Self::Nothing { otherwise() } else { self }
    }

    /// For a place where an unknown number is more likely a course's or a student's.
    pub(super) fn if_known(self) -> Self {
        if self == Self::Other { Self::Nothing } else { self }
    }

    pub(super) fn is_known(&self) -> bool {
        matches!(self, Self::Known(_))
    }
}

/// The problems that a path can name.
#[derive(Debug, Default)]
pub(super) struct KnownProblems {
    /// The given and the built-in ones, which outrank any other number in the same name.
    chosen: Dictionary<String>,
    library: Dictionary<String>,
    /// Numbers that are no problem's.
    passed_over: HashSet<String>,
}

impl KnownProblems {
    pub(super) fn new(given: &[ProblemName], library: &[String]) -> Self {
        let mut known = Self::default();
        let built_in: Vec<ProblemName> = Problem::ALL.iter().map(|&it| it.into()).collect();
        for ProblemName { name, title } in given.iter().chain(&built_in) {
            // A folder that holds a built-in problem's tests may be called by its title.
            for spelling in [name].into_iter().chain(title) {
                if known.chosen.get(spelling).is_empty() || spelling == name {
                    known.chosen.add(spelling, name.clone());
                }
            }
        }
        for name in library {
            known.library.add(name, name.clone());
        }
        known
    }

    /// A number that all these paths have is their course's or their year's.
    pub(super) fn pass_over_numbers_in_all<'a>(&mut self, paths: impl Iterator<Item = &'a str>) {
        let numbers_of = |path: &str| -> HashSet<String> {
            numbers(path).into_iter().map(|place| path[place].to_owned()).collect()
        };
        let shared = paths.map(numbers_of).reduce(|shared, own| &shared & &own);
        self.passed_over = shared.unwrap_or_default();
        self.passed_over.retain(|number| self.library.get(number).is_empty());
    }

    /// A path that ends in `/` is a folder's. Of any other, the extension does not count.
    pub(super) fn in_path(&self, path: &str) -> Naming {
        let names = || without_extension(path).rsplit('/');
        if names().any(is_another_site) {
            return Naming::Other;
        }
        let own_names = names().zip(names().skip(1).chain([""])).filter(|&(name, folder)| {
            number_and_title(folder).is_none_or(|(_, title)| title != name)
        });
        let mut namings = own_names.map(|(name, _)| self.in_name(name));
        namings.find(|naming| *naming != Naming::Nothing).unwrap_or_default()
    }

    /// The same where only a given or a built-in problem counts.
    pub(super) fn chosen_in(&self, path: &str) -> Naming {
        let mut names = without_extension(path).rsplit('/');
        names.find_map(|name| only_one(&self.chosen, name)).map_or(Naming::Nothing, Naming::Known)
    }

    /// A name with several problems in it, as an assignment's may be, names none.
    pub(super) fn in_name(&self, name: &str) -> Naming {
        if !self.chosen.find(name).is_empty() {
            return only_one(&self.chosen, name).map_or(Naming::Nothing, Naming::Known);
        }
        let name = &without_dates(name);
        let name = number_and_title(name).map_or(&**name, |(number, _)| number);
        let named = only_one(&self.library, name);
        // A number that follows a problem's may be its title, as in `12100_2048`.
        let first = self.other_numbers(name).first().map(|place| &name[place.clone()]);
        let rest = blanked(name, self.library.find(name).into_iter().map(|it| it.place));
        if !self.other_numbers(&rest).is_empty() && first != named.as_deref() {
            return Naming::Other;
        }
        named.map_or(Naming::Nothing, Naming::Known)
    }

    /// Where the problem that a name holds stands in it.
    pub(super) fn places_in(&self, name: &str) -> Vec<Range<usize>> {
        let mut found = self.chosen.find(name);
        let name = &without_dates(name);
        if found.is_empty() {
            found = self.library.find(name);
        }
        if found.is_empty() {
            return self.other_numbers(name);
        }
        found.into_iter().map(|it| it.place).collect()
    }

    fn other_numbers(&self, name: &str) -> Vec<Range<usize>> {
        let mut places = numbers(name);
        places.retain(|place| !self.passed_over.contains(&name[place.clone()]));
        places
    }
}

fn only_one(problems: &Dictionary<String>, name: &str) -> Option<String> {
    let found = problems.find(name);
    let mut meanings = found.iter().flat_map(|it| it.meanings);
    let first = meanings.next()?;
    meanings.all(|other| other == first).then(|| first.clone())
}

/// Those that could be a problem's.
fn numbers(text: &str) -> Vec<Range<usize>> {
    let mut places = words(text);
    places.retain(|place| {
        matches!(place.len(), 4 | 5) && matches!(text.as_bytes()[place.start], b'1'..=b'9')
    });
    places
}

/// The year of `2021-08-07` is no problem.
fn without_dates(name: &str) -> String {
    let is_number = |place: &Range<usize>, digits: usize| {
        place.len() == digits && name.as_bytes()[place.start].is_ascii_digit()
    };
    let words = words(name);
    let dates = words.windows(3).filter(|it| {
        let is_year = is_number(&it[0], 4) && name[it[0].clone()].starts_with("20");
        is_year && is_number(&it[1], 2) && is_number(&it[2], 2)
    });
    blanked(name, dates.map(|date| date[0].clone()))
}

/// BaekjoonHub calls a folder by both, and its file by the title alone: `1924. 2007년/2007년.py`.
fn number_and_title(folder: &str) -> Option<(&str, &str)> {
    let (number, title) = folder.split_once('.')?;
    let is_numbered = numbers(number).first() == Some(&(0..number.len()));
    (is_numbered && title.starts_with(char::is_whitespace)).then(|| (number, title.trim()))
}

fn is_another_site(name: &str) -> bool {
    let first_word = words(name).into_iter().next().map_or("", |place| &name[place]);
    OTHER_SITES.iter().any(|site| site.eq_ignore_ascii_case(first_word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_name_that_holds_a_problem_decides() {
        let given = [ProblemName::new("sum", Some("두 수의 합")), ProblemName::new("sum-2", None)];
        let library = ["1000", "1001", "2021", "hello", "c"].map(String::from);
        let known = KnownProblems::new(&given, &library);
        for (path, expected) in [
            ("15684/Main.java", "15684"),
            ("2580/BOJ17069번.py", "17069"),
            ("a_15684_2580.py", "15684"),
            ("Gold/파이프\u{2005}옮기기\u{2005}1/a.cc", "17070"),
            ("파이프_옮기기2 (1).py", "17069"),
            ("kim/Sum.java.txt", "sum"),
            ("kim/sum_2.py", "sum-2"),
            ("두수의합.py", "sum"),
            ("1000/hello.c", "hello"),
            ("15684/BOJ_2580.java", "other"),
            ("2021/35224. New/a.py", "other"),
            ("SWEA/D3/1000. foo/a.py", "other"),
            ("1001.\u{2005}2021년/2021년.py", "1001"),
            ("1001. 2048 (Easy)/2048 (Easy).py", "1001"),
            ("1924. 2021년/2021년.py", "other"),
            ("BOJ_1000_2048.java", "1000"),
            ("2021_1000.py", "nothing"),
            ("summary.c", "nothing"),
            ("week10_01.py", "nothing"),
            ("2021-08-07/a.py", "nothing"),
            ("2021. 08. 07/a.py", "nothing"),
            ("15684_17070/a.py", "nothing"),
            ("파이프 옮기기 (2).py", "nothing"),
            ("20231234/0412/115684.py", "nothing"),
        ] {
            let naming = match expected {
                "other" => Naming::Other,
                "nothing" => Naming::Nothing,
                name => Naming::Known(name.into()),
            };
            assert_eq!(known.in_path(path), naming, "{path}");
        }
    }
}
