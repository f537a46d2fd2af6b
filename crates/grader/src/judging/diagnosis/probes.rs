//! The cases to choose from when a program is asked more.

use ladderpipe_core::{Answer, Case, Feature, Kind, Mistake, Problem, WrongSolver, probes};

use crate::problem::{Puzzle, Test};

/// Even Python tries every set of rungs on a ladder of this area, or every route on a grid of this
/// side, in a small part of a second.
const SMALL_LADDER_AREA: usize = 56;
const SMALL_GRID_SIDE: usize = 9;
/// The survey starts with this many cases of all sorts.
const SPREAD: usize = 12;
/// It gets more until each known mistake shows on this many.
const CASES_FOR_A_MISTAKE: usize = 2;

/// The probes of one problem.
pub(super) struct Probes {
    pub(super) problem: Problem,
    /// From small to large.
    list: Vec<Test>,
    /// The places in the list of the cases that [`Self::survey`] gives.
    survey: Vec<usize>,
}

impl Probes {
    pub(super) fn of(problem: Problem) -> Self {
        let puzzles = probes(problem).into_iter().map(Puzzle::of_sample);
        let list: Vec<Test> = puzzles.map(Test::from).collect();
        let small: Vec<usize> = (0..list.len()).filter(|&at| !is_large(&list[at])).collect();
        let mut survey = evenly(&small, SPREAD);
        for mistake in Mistake::all(problem.kind()) {
            let solver = WrongSolver::new(&[mistake]);
            let shows = |at: &&usize| is_wrong(&solver, &list[**at]);
            let missing = CASES_FOR_A_MISTAKE.saturating_sub(survey.iter().filter(shows).count());
            let more = small.iter().filter(|at| !survey.contains(at)).filter(shows).take(missing);
            survey.extend(more.copied().collect::<Vec<_>>());
        }
        Self { problem, list, survey }
    }

    pub(super) fn kind(&self) -> Kind {
        self.problem.kind()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Test> {
        self.list.iter()
    }

    /// A very few small cases, of all sizes.
    pub(super) fn first_few(&self) -> impl Iterator<Item = &Test> {
        self.survey().take(SPREAD).step_by(3)
    }

    /// Small cases, among which each known mistake that can show on one shows twice.
    pub(super) fn survey(&self) -> impl Iterator<Item = &Test> {
        self.survey.iter().map(|&at| &self.list[at])
    }

    /// Up to `count` that are wanted: small ones of every size, and if need be the next larger.
    pub(super) fn choose(&self, count: usize, is_wanted: impl Fn(&Test) -> bool) -> Vec<&Test> {
        if count == 0 {
            return Vec::new();
        }
        let small: Vec<_> = self.all().filter(|it| !is_large(it) && is_wanted(it)).collect();
        let mut chosen = evenly(&small, count);
        let larger = self.all().filter(|it| is_large(it) && is_wanted(it));
        chosen.extend(larger.take(count - chosen.len()));
        chosen
    }
}

/// Whether it is a puzzle that a plain search may take a while over.
pub(super) fn is_large(test: &Test) -> bool {
    test.case().is_some_and(|case| match case {
        Case::Ladder(ladder) => ladder.lines() * ladder.rows() > SMALL_LADDER_AREA,
        Case::Pipe(grid) => grid.side() > SMALL_GRID_SIDE,
    })
}

/// Whether a plain search has much to try on it.
pub(super) fn is_heavy(test: &Test) -> bool {
    has_feature_called(test, "heavy")
}

/// Whether its odd columns outnumber the rungs that it needs.
pub(super) fn is_braid(test: &Test) -> bool {
    has_feature_called(test, "braid")
}

fn has_feature_called(test: &Test, name: &str) -> bool {
    let Some(case) = test.case() else { return false };
    Feature::all(case.kind()).any(|feature| feature.name() == name && feature.is_in(case))
}

/// What a program with the solver's mistakes would print, if it would end.
pub(super) fn simulated_answer(solver: &WrongSolver, test: &Test) -> Option<Answer> {
    solver.answer(test.case()?)
}

pub(super) fn is_wrong(solver: &WrongSolver, test: &Test) -> bool {
    simulated_answer(solver, test).is_some_and(|answer| Some(&answer) != test.answer())
}

/// Up to `count` of the items, at even steps.
fn evenly<T: Copy>(items: &[T], count: usize) -> Vec<T> {
    let count = count.min(items.len());
    (0..count).map(|turn| items[turn * items.len() / count]).collect()
}
