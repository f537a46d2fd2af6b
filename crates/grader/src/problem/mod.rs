//! What the other jobs know of a problem.
//!
//! Judging, classes and their reports need four things of a problem: its name, its limits, its
//! tests, and whether an output is right. A [`Test`] is bytes in and bytes out, and [`AnyProblem`]
//! gives the rest. To judge a new sort of problem, implement that trait and make its [`Cases`].
//!
//! The tests of a built-in problem also carry their puzzle, which is what shrinking, the diagnosis
//! of mistakes and the pictures work on. `built_in` has the facts of those problems, `loader` reads
//! a user's cases of them, and `case_sets` gives each solution the cases of its own problem.

mod built_in;
mod case_sets;
mod loader;
mod named_problem;

use std::fmt::Debug;
use std::sync::Arc;

use ladderpipe_core::{Answer, Case, OutOfBounds};
use ladderpipe_io::{Lang, Message};
use ladderpipe_runner::Limits;
use serde::{Serialize, Serializer};

pub(crate) use self::built_in::{Chart, PackageTexts, Puzzle, charts};
pub use self::case_sets::CaseSets;
pub use self::loader::CaseLoader;
pub(crate) use self::loader::{LegalCase, LoadedCase, LoadedCases, read_cases};
pub(crate) use self::named_problem::named_problem;
use crate::error::Error;

/// A problem as the judge sees it. Each built-in [`Problem`](crate::Problem) is one.
pub trait AnyProblem: Debug + Send + Sync {
    /// What gradebooks and scoreboards call it. Two problems of one run never share a name.
    fn name(&self) -> String;

    /// What the `problem` column of a result table calls it.
    fn label(&self) -> String {
        self.name()
    }

    /// What a student's page calls it.
    fn heading(&self, _lang: Lang) -> String {
        self.name()
    }

    /// What a program may use on one test.
    fn limits(&self) -> Limits;

    /// Whether slow languages get more time and memory than that.
    fn allows_extras(&self) -> bool;

    /// Whether this is a right output for the test: by default, if it has the expected words.
    ///
    /// It is asked only of a program that has ended well. [`Error::BrokenProblem`] leaves that
    /// program with no verdict, and the others are still judged.
    fn check_output(&self, test: &Test, output: &[u8]) -> Result<OutputCheck, Error> {
        let is_right = words(output).eq(words(&test.expected));
        Ok(if is_right { OutputCheck::Right } else { OutputCheck::Wrong(String::new()) })
    }

    /// Whether the problem allows the test's input. It is asked before a program is blamed.
    fn check_input(&self, _test: &Test) -> Result<InputCheck, Error> {
        Ok(InputCheck::Legal)
    }

    /// A new case for [`Judge::stress`](crate::Judge::stress), if the problem can make any. The
    /// same seed and index must give the same case.
    fn fresh_case(self: Arc<Self>, _seed: u64, _index: u64) -> Result<Option<ListedCase>, Error> {
        Ok(None)
    }
}

pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// Its name.
impl Serialize for dyn AnyProblem + '_ {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name())
    }
}

/// What a problem says of a program's output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OutputCheck {
    /// It is accepted.
    Right,
    /// It is a wrong answer. The text, which may be empty, goes into the `detail` column.
    Wrong(String),
    /// It is a wrong answer, which first parts from the expected output here.
    Differs(Difference),
}

/// The first line of an output that differs from the expected one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Its number in the program's output, from 1.
    pub line: usize,
    /// The part of it that differs, or `None` if the output has ended too soon.
    pub printed: Option<String>,
    /// What should have stood there, or `None` if the output should have ended.
    pub expected: Option<String>,
}

impl Difference {
    pub(crate) fn message(&self) -> Message {
        let id = match (&self.printed, &self.expected) {
            (None, _) => "differs-short",
            (_, None) => "differs-long",
            _ => "differs",
        };
        Message::new(id)
            .with("line", self.line)
            .with("printed", self.printed.as_deref().unwrap_or_default())
            .with("expected", self.expected.as_deref().unwrap_or_default())
    }
}

/// What a problem says of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputCheck {
    /// A right program must pass it.
    Legal,
    /// It is no test of any program, for this reason.
    Illegal(Message),
}

/// An input to run a program on, and a right output for it.
#[derive(Clone, Debug, Serialize)]
pub struct Test {
    /// The problem whose limits hold, and which checks the output.
    pub problem: Arc<dyn AnyProblem>,
    /// The family or the folder that it belongs to, if it has one.
    pub group: Option<String>,
    /// What the program is given.
    #[serde(serialize_with = "as_text")]
    pub input: Arc<[u8]>,
    /// What a right program prints.
    #[serde(serialize_with = "as_text")]
    pub expected: Arc<[u8]>,
    /// Whether it is one of a teacher's own, which no student's page may show.
    #[serde(skip)]
    pub(crate) is_private: bool,
    #[serde(skip)]
    pub(crate) puzzle: Option<Arc<Puzzle>>,
}

impl Test {
    /// A test in no group.
    pub fn new(problem: Arc<dyn AnyProblem>, input: &[u8], expected: &[u8]) -> Self {
        Self::of_shared(problem, input.into(), expected.into())
    }

    pub(crate) fn of_shared(
        problem: Arc<dyn AnyProblem>,
        input: Arc<[u8]>,
        expected: Arc<[u8]>,
    ) -> Self {
        Self { problem, group: None, input, expected, is_private: false, puzzle: None }
    }

    /// Makes it one of the user's own, whose group is the folder in its id. A sample is public.
    pub(crate) fn stored_as(self, id: &str) -> Self {
        let group = id.rsplit_once('/').map(|(folder, _)| folder.to_owned());
        let mut words = id.split(|letter: char| !letter.is_alphabetic());
        let is_sample = words.any(|word| word.eq_ignore_ascii_case("sample"));
        Self { group, is_private: !is_sample, ..self }
    }

    /// The bound of its statement that it is past, if it is such a puzzle.
    pub(crate) fn passed_bound(&self) -> Option<OutOfBounds> {
        let puzzle = self.puzzle.as_ref()?;
        puzzle.problem.check(&puzzle.case).err()
    }

    /// The ladder or the grid, if it is a puzzle.
    pub(crate) fn case(&self) -> Option<&Case> {
        Some(&self.puzzle.as_ref()?.case)
    }

    /// The true answer as a number, if it is a puzzle.
    pub(crate) fn answer(&self) -> Option<&Answer> {
        Some(&self.puzzle.as_ref()?.answer)
    }

    /// One puzzle may be written in several ways, so its input alone does not tell.
    pub(crate) fn is_same_case_as(&self, other: &Self) -> bool {
        self.input == other.input || self.case().is_some_and(|own| other.case() == Some(own))
    }
}

fn as_text<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&String::from_utf8_lossy(bytes))
}

/// A case that gets a row for each solution, whether or not it can be run.
#[derive(Clone, Debug, Serialize)]
pub struct ListedCase {
    /// The `id` column.
    pub id: String,
    /// The `problem` column. For a faulty case it is a guess, or empty.
    pub label: String,
    /// What to run, or why the case is `INVALID`.
    pub test: Result<Test, Message>,
}

/// The `detail` on the rows of a solution that could not be judged.
pub(crate) fn not_judged(cause: Message) -> Message {
    Message::joined([Message::new("label-not-judged"), cause], ": ")
}

impl ListedCase {
    /// A case that can be run.
    pub fn new(id: String, test: Test) -> Self {
        Self { id, label: test.problem.label(), test: Ok(test) }
    }
}

/// The cases that a solution is judged on, in order. Collect them, or take a [suite](Self::suite).
#[derive(Clone, Debug, Default)]
pub struct Cases {
    pub(crate) list: Vec<Arc<ListedCase>>,
    /// Unless it was given, that of the first case that can be run.
    problem: Option<Arc<dyn AnyProblem>>,
    /// Why no program can be judged on them, if none can.
    pub(crate) trouble: Option<Message>,
}

impl Cases {
    /// For a problem whose cases cannot be made. Each solution gets one row, which says why.
    pub(crate) fn in_trouble(problem: Arc<dyn AnyProblem>, why: Message) -> Self {
        let test = Err(not_judged(why.clone()));
        let only = ListedCase { id: problem.name(), label: problem.label(), test };
        Self { list: vec![Arc::new(only)], problem: Some(problem), trouble: Some(why) }
    }

    /// The same cases, as those of this problem even if none of them can be run.
    pub(crate) fn of_problem(self, problem: Arc<dyn AnyProblem>) -> Self {
        Self { problem: Some(problem), ..self }
    }

    pub(crate) fn problem(&self) -> Option<&Arc<dyn AnyProblem>> {
        self.problem.as_ref()
    }

    /// The tests of the cases that can be run.
    pub(crate) fn tests(&self) -> impl Iterator<Item = &Test> {
        self.list.iter().filter_map(|case| case.test.as_ref().ok())
    }
}

impl FromIterator<ListedCase> for Cases {
    fn from_iter<I: IntoIterator<Item = ListedCase>>(cases: I) -> Self {
        let list: Vec<_> = cases.into_iter().map(Arc::new).collect();
        let mut tests = list.iter().filter_map(|case| case.test.as_ref().ok());
        let problem = tests.next().map(|test| Arc::clone(&test.problem));
        Self { list, problem, trouble: None }
    }
}

/// A folder that holds all of the cases sets none apart, so each of them is then a group of its own.
pub(crate) fn ungroup_if_alike(cases: &mut [ListedCase]) {
    let mut tests: Vec<&mut Test> =
        cases.iter_mut().filter_map(|case| case.test.as_mut().ok()).collect();
    if tests.windows(2).all(|two| two[0].group == two[1].group) {
        for test in &mut tests {
            test.group = None;
        }
    }
}
