//! The three built-in problems: their tests, and the facts that `export` and `audit` need of each.

use std::ops::RangeInclusive;
use std::sync::Arc;

use ladderpipe_core::{Answer, Case, Family, Problem, Sample, suite};
use ladderpipe_io::{Lang, Message};
use ladderpipe_runner::Limits;
use rayon::prelude::*;

use super::{AnyProblem, Cases, ListedCase, Test};
use crate::error::Error;

impl AnyProblem for Problem {
    fn name(&self) -> String {
        self.to_string()
    }

    fn label(&self) -> String {
        self.kind().to_string()
    }

    fn heading(&self, lang: Lang) -> String {
        format!("{self} {}", Message::new(format!("title-{self}")).text(lang))
    }

    fn limits(&self) -> Limits {
        Limits::new(self.statement().time_limit, self.statement().memory_limit_mib)
    }

    fn allows_extras(&self) -> bool {
        self.statement().allows_extras
    }

    fn fresh_case(self: Arc<Self>, seed: u64, index: u64) -> Result<Option<ListedCase>, Error> {
        Ok(Some(listed(index, Family::mixed_sample(*self, seed, index))))
    }
}

impl Cases {
    /// The built-in suite.
    pub fn suite(problem: Problem) -> Self {
        suite_cases(problem).collect()
    }

    /// The suite, and then fresh cases of each of its families, which no table of its answers has.
    pub(crate) fn suite_and_fresh(problem: Problem, seed: u64) -> Self {
        let mut cases: Vec<ListedCase> = suite_cases(problem).collect();
        let turns = |family| (0..FRESH_IN_A_FAMILY).map(move |turn| (family, turn));
        let wanted: Vec<(Family, u64)> = Family::all(problem).flat_map(turns).collect();
        let fresh: Vec<Sample> =
            wanted.into_par_iter().map(|(family, turn)| family.sample(seed, turn)).collect();
        for (index, sample) in (0..).zip(fresh) {
            let case = listed(index, sample);
            cases.push(ListedCase { id: format!("fresh/{}", case.id), ..case });
        }
        cases.into_iter().collect()
    }
}

/// As many as a ladder has answers, which come in turn.
const FRESH_IN_A_FAMILY: u64 = 5;

fn suite_cases(problem: Problem) -> impl Iterator<Item = ListedCase> {
    (0..).zip(suite(problem)).map(|(index, sample)| listed(index, sample))
}

fn listed(index: u64, sample: Sample) -> ListedCase {
    ListedCase::new(sample.id(index), Puzzle::of_sample(sample).into())
}

/// A legal case of a built-in problem, with its true answer.
#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub(crate) problem: Problem,
    /// Where it comes from, if it is of our making.
    pub(crate) family: Option<Family>,
    pub(crate) case: Case,
    /// The case in the statement's form, which leaves the order of a ladder's rungs open.
    pub(crate) input: Arc<str>,
    pub(crate) answer: Answer,
}

impl Puzzle {
    pub(crate) fn of_sample(sample: Sample) -> Self {
        let Sample { family, case, answer, .. } = sample;
        let input = case.to_scrambled_string().into();
        Self { problem: family.problem(), family: Some(family), case, input, answer }
    }
}

impl From<Puzzle> for Test {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            problem: Arc::new(puzzle.problem),
            group: puzzle.family.map(|family| family.name().into()),
            input: Arc::clone(&puzzle.input).into(),
            expected: format!("{}\n", puzzle.answer).as_bytes().into(),
            is_private: false,
            puzzle: Some(Arc::new(puzzle)),
        }
    }
}

/// The texts of a problem's ICPC package.
pub(crate) struct PackageTexts {
    pub(crate) title: &'static str,
    pub(crate) statement: String,
    pub(crate) validator: String,
    pub(crate) solution: &'static str,
}

impl PackageTexts {
    pub(crate) fn of(problem: Problem) -> Self {
        match problem {
            Problem::Ladder => Self {
                title: "Fix the Ladder",
                statement: include_str!("package/ladder.tex").into(),
                validator: include_str!("package/validate_ladder.py").into(),
                solution: include_str!("package/ladder.cpp"),
            },
            Problem::Pipe => Self::of_pipe(problem, "1_000_000", r"It is at most $1\,000\,000$."),
            Problem::LargePipe => {
                Self::of_pipe(problem, "2**63 - 1", "It may not fit in $32$ bits.")
            }
        }
    }

    /// The two pipe problems share their templates, which have blanks for the bounds.
    fn of_pipe(problem: Problem, most_routes: &str, size_of_answer: &str) -> Self {
        let filled = |template: &str| {
            template
                .replace("@largest_n@", &problem.statement().largest_n.to_string())
                .replace("@most_routes@", most_routes)
                .replace("@size_of_answer@", size_of_answer)
        };
        Self {
            title: "Push the Pipe",
            statement: filled(include_str!("package/pipe.tex.in")),
            validator: filled(include_str!("package/validate_pipe.py.in")),
            solution: include_str!("package/pipe.cpp"),
        }
    }
}

/// A measure of a problem's cases, whose spread the page of an audit shows.
pub(crate) struct Chart {
    pub(crate) title: Message,
    pub(crate) measure: fn(&Puzzle) -> i64,
    /// The values that the statement allows.
    pub(crate) values: RangeInclusive<i64>,
    /// This many of the values between the bounds share a bar.
    pub(crate) values_in_a_bar: i64,
}

pub(crate) fn charts(problem: Problem) -> Vec<Chart> {
    const DIGITS: &str = "chart-digits";
    let chart = |id: &'static str, measure: fn(&Puzzle) -> i64, values, values_in_a_bar| Chart {
        title: Message::new(id),
        measure,
        values,
        values_in_a_bar,
    };
    match problem {
        Problem::Ladder => vec![
            chart("chart-n", width, 2..=10, 1),
            chart("chart-h", height, 1..=30, 4),
            chart("chart-answer", answer, -1..=3, 1),
        ],
        Problem::Pipe => vec![chart("chart-n", width, 3..=16, 2), chart(DIGITS, digits, 0..=7, 1)],
        Problem::LargePipe => {
            vec![chart("chart-n", width, 3..=32, 4), chart(DIGITS, digits, 0..=16, 3)]
        }
    }
}

fn width(puzzle: &Puzzle) -> i64 {
    match &puzzle.case {
        Case::Ladder(ladder) => ladder.lines() as i64,
        Case::Pipe(grid) => grid.side() as i64,
    }
}

fn height(puzzle: &Puzzle) -> i64 {
    match &puzzle.case {
        Case::Ladder(ladder) => ladder.rows() as i64,
        Case::Pipe(grid) => grid.side() as i64,
    }
}

fn answer(puzzle: &Puzzle) -> i64 {
    puzzle.answer.to_i64().unwrap_or(i64::MAX)
}

fn digits(puzzle: &Puzzle) -> i64 {
    answer(puzzle).checked_ilog10().map_or(0, |power| i64::from(power) + 1)
}
