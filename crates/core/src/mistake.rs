//! The catalogue of mistakes: each a named, fast simulation of a wrong solver.
//!
//! Each puzzle has a plain solver that follows whatever rules it is given, and lists its mistakes
//! as changes to those rules. A [`WrongSolver`] makes some of them, and [`probes`] tell them apart.

use std::collections::HashSet;
use std::fmt;

use rayon::prelude::*;

use crate::shrink::{cut_down, lightest_cut_of_any};
use crate::{Answer, Case, Family, Kind, Problem, Rung, Sample, ladder, pipe, solver};

/// One way in which programs go wrong. A [`WrongSolver`] makes it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Mistake {
    pub(crate) kind: Kind,
    /// Its place in that kind's catalogue.
    pub(crate) index: usize,
}

impl Mistake {
    /// The catalogue. Several mistakes have one name where it is made in several ways.
    pub fn all(kind: Kind) -> impl Iterator<Item = Self> {
        let count = match kind {
            Kind::Ladder => ladder::mistakes::CATALOGUE.len(),
            Kind::Pipe => pipe::mistakes::CATALOGUE.len(),
        };
        (0..count).map(move |index| Self { kind, index })
    }

    /// A name such as `touching-rungs`.
    pub fn name(self) -> &'static str {
        match self.kind {
            Kind::Ladder => ladder::mistakes::CATALOGUE[self.index].name,
            Kind::Pipe => pipe::mistakes::CATALOGUE[self.index].name,
        }
    }

    /// A word for how it is made, such as `left`. Ways that differ only in detail share one.
    pub fn variant(self) -> &'static str {
        match self.kind {
            Kind::Ladder => ladder::mistakes::CATALOGUE[self.index].variant,
            Kind::Pipe => pipe::mistakes::CATALOGUE[self.index].variant,
        }
    }

    /// Whether it is a narrower form of another, and is listed only so that a program which has it
    /// gets that one's name. No case is made or asked for its sake.
    pub fn is_only_for_naming(self) -> bool {
        match self.kind {
            Kind::Ladder => ladder::mistakes::CATALOGUE[self.index].is_only_for_naming,
            Kind::Pipe => pipe::mistakes::CATALOGUE[self.index].is_only_for_naming,
        }
    }

    /// Whether any case within the statement's bounds can bring it out.
    pub(crate) fn can_show_in(self, problem: Problem) -> bool {
        let needs_a_wide_count = match self.kind {
            Kind::Ladder => ladder::mistakes::CATALOGUE[self.index].needs_a_wide_count,
            Kind::Pipe => pipe::mistakes::CATALOGUE[self.index].needs_a_wide_count,
        };
        let statement = problem.statement();
        statement.kind == self.kind && !(needs_a_wide_count && statement.largest_answer.is_some())
    }
}

impl fmt::Debug for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{} ({})", self.name(), self.variant(), self.index)
    }
}

/// One way of making a mistake.
pub(crate) struct MistakeEntry<Rules> {
    pub(crate) name: &'static str,
    /// Entries that a person would describe in the same words have the same variant.
    variant: &'static str,
    /// Puts the mistake into a solver's rules, which may hold another one already.
    pub(crate) make: fn(&mut Rules),
    /// Whether it shows only on a count of routes past what 17070 allows.
    needs_a_wide_count: bool,
    is_only_for_naming: bool,
}

pub(crate) const fn only_for_naming<Rules>(entry: MistakeEntry<Rules>) -> MistakeEntry<Rules> {
    MistakeEntry { is_only_for_naming: true, ..entry }
}

pub(crate) const fn on_wide_counts<Rules>(entry: MistakeEntry<Rules>) -> MistakeEntry<Rules> {
    MistakeEntry { needs_a_wide_count: true, ..entry }
}

pub(crate) const fn entry<Rules>(
    name: &'static str,
    variant: &'static str,
    make: fn(&mut Rules),
) -> MistakeEntry<Rules> {
    MistakeEntry { name, variant, make, needs_a_wide_count: false, is_only_for_naming: false }
}

/// Answers as a program with certain mistakes does, in microseconds on a small case.
///
/// ```
/// use ladderpipe_core::{Case, Kind, Mistake, WrongSolver};
///
/// let spare_row = Mistake::all(Kind::Ladder).find(|it| it.name() == "outside-the-rows").unwrap();
/// // One row, whose rung leaves no room for another: the true answer is -1.
/// let case: Case = "2 1 1  1 1".parse()?;
/// assert_eq!(WrongSolver::new(&[spare_row]).answer(&case), Some(1.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct WrongSolver {
    mistakes: Vec<Mistake>,
    on_ladders: ladder::mistakes::LadderRules,
    on_grids: pipe::mistakes::GridRules,
}

impl WrongSolver {
    /// It makes all of these mistakes at once, and is right on a kind of case that none is about.
    pub fn new(mistakes: &[Mistake]) -> Self {
        let mut on_ladders = ladder::mistakes::LadderRules::default();
        let mut on_grids = pipe::mistakes::GridRules::default();
        for &Mistake { kind, index } in mistakes {
            match kind {
                Kind::Ladder => (ladder::mistakes::CATALOGUE[index].make)(&mut on_ladders),
                Kind::Pipe => (pipe::mistakes::CATALOGUE[index].make)(&mut on_grids),
            }
        }
        Self { mistakes: mistakes.to_vec(), on_ladders, on_grids }
    }

    /// The mistakes that it makes.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// What it prints. `None` for a case past every statement's bounds.
    pub fn answer(&self, case: &Case) -> Option<Answer> {
        is_simulated(case).then(|| match case {
            Case::Ladder(ladder) => self.on_ladders.answer(ladder).into(),
            Case::Pipe(grid) => self.on_grids.answer(grid).into(),
        })
    }

    /// The rungs or the route by which it breaks a rule on this case, if it breaks one.
    pub fn misstep(&self, case: &Case) -> Option<Misstep> {
        if !is_simulated(case) {
            return None;
        }
        match case {
            Case::Ladder(ladder) => self.on_ladders.illegal_fix(ladder).map(Misstep::Rungs),
            Case::Pipe(grid) => pipe::mistakes::illegal_route(&self.on_grids, grid),
        }
    }

    /// The smallest case within the bounds of `problem` that it gets wrong, of all that can be cut
    /// from `cases`. `None` if it is right on each of those.
    pub fn smallest_failure<'a>(
        &self,
        cases: impl IntoIterator<Item = &'a Case>,
        problem: Problem,
    ) -> Option<Case> {
        let fails = |case: &Case| problem.check(case).is_ok() && self.is_wrong_on(case);
        lightest_cut_of_any(cases.into_iter().collect(), &fails)
    }

    fn is_wrong_on(&self, case: &Case) -> bool {
        self.answer(case).is_some_and(|answer| answer != solver::answer(case))
    }
}

/// The simulations are plain searches, which are quick only within the statements' bounds.
pub(crate) fn is_simulated(case: &Case) -> bool {
    let loosest = match case.kind() {
        Kind::Ladder => Problem::Ladder,
        Kind::Pipe => Problem::LargePipe,
    };
    loosest.check(case).is_ok()
}

/// A step that a [`WrongSolver`] takes on a case, though the statement forbids it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Misstep {
    /// It adds these rungs. One may touch another, or lie in column 0, or past the last line or
    /// row.
    Rungs(Vec<Rung>),
    /// It counts a route with an illegal move.
    Route {
        /// Each (row, column), from (1, 1) to the goal.
        cells: Vec<(usize, usize)>,
        /// The index of the cell that the first illegal move leads to.
        wrong_move: usize,
    },
}

const SEED: u64 = 17070;
const MOST_OF_A_FAMILY: usize = 250;
/// Even Python tries every set of three rungs on a ladder of this area in a moment.
const SMALL_AREA: usize = 48;
/// For each mistake, this many of the ladders on which it shows are made small.
const CUT_FOR_A_MISTAKE: usize = 16;

/// Cases of every family, with their answers, from small to large. Always the same ones.
///
/// Each known mistake that can show within the problem's bounds shows on several of them. Small
/// ones are the best to ask: a slow program answers them, and no short array gets in the way.
pub fn probes(problem: Problem) -> Vec<Sample> {
    let draws =
        |family: Family| (0..family.pool().min(MOST_OF_A_FAMILY)).map(move |at| (family, at));
    let draws: Vec<(Family, usize)> = Family::all(problem).flat_map(draws).collect();
    let mut samples: Vec<Sample> =
        draws.into_par_iter().map(|(family, index)| family.sample(SEED, index as u64)).collect();
    put_in_order(&mut samples);
    let has_large_failures = match problem.kind() {
        // Some mistakes show by chance only on large ladders, though a small one can hold the cause.
        Kind::Ladder => true,
        Kind::Pipe => false,
    };
    if has_large_failures {
        let mistakes: Vec<Mistake> =
            Mistake::all(problem.kind()).filter(|it| !it.is_only_for_naming()).collect();
        let made_small: Vec<Sample> =
            mistakes.into_par_iter().flat_map_iter(|it| small_failures(it, &samples)).collect();
        samples.extend(made_small);
        put_in_order(&mut samples);
    }
    samples
}

fn small_failures(mistake: Mistake, samples: &[Sample]) -> Vec<Sample> {
    let solver = WrongSolver::new(&[mistake]);
    let fails = |case: &Case| solver.is_wrong_on(case);
    let made_small = |sample: &Sample| {
        let case = cut_down(&sample.case, SMALL_AREA, &fails);
        Sample { family: sample.family, answer: solver::answer(&case), case }
    };
    let failures = samples.iter().filter(|sample| fails(&sample.case));
    failures.take(CUT_FOR_A_MISTAKE).map(made_small).collect()
}

/// It also drops the cases that repeat.
fn put_in_order(samples: &mut Vec<Sample>) {
    let mut seen = HashSet::new();
    samples.retain(|sample| seen.insert(sample.case.clone()));
    samples.sort_by_cached_key(|sample| (sample.case.area(), sample.effort()));
}
