//! The cases to choose from when a program is asked more.

use ladderpipe_core::{Case, Feature, Mistake, Problem, WrongSolver, probes};

use crate::judging::cases::Runnable;

/// Even Python tries every set of rungs on a ladder of this area, or every route on a grid of this
/// side, in a small part of a second.
const SMALL_LADDER_AREA: usize = 56;
const SMALL_GRID_SIDE: usize = 9;
/// The survey starts with this many cases of all sorts.
const SPREAD: usize = 12;
/// It gets more until each known mistake shows on this many.
const CASES_FOR_A_MISTAKE: usize = 2;

/// The probes of one problem.
pub(in crate::judging) struct Probes {
    pub(in crate::judging) problem: Problem,
    /// From small to large.
    list: Vec<Runnable>,
    /// The places in the list of the cases that [`Self::survey`] gives.
    survey: Vec<usize>,
}

impl Probes {
    pub(in crate::judging) fn of(problem: Problem) -> Self {
        let list: Vec<Runnable> = probes(problem).into_iter().map(Runnable::of_sample).collect();
        let small: Vec<usize> = (0..list.len()).filter(|&at| is_small(&list[at].case)).collect();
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

    pub(super) fn all(&self) -> impl Iterator<Item = &Runnable> {
        self.list.iter()
    }

    /// A very few small cases, of all sizes.
    pub(super) fn first_few(&self) -> impl Iterator<Item = &Runnable> {
        self.survey().take(SPREAD).step_by(3)
    }

    /// Small cases, among which each known mistake that can show on one shows twice.
    pub(super) fn survey(&self) -> impl Iterator<Item = &Runnable> {
        self.survey.iter().map(|&at| &self.list[at])
    }

    /// Up to `count` that are wanted: small ones of every size, and if need be the next larger.
    pub(super) fn choose(
        &self,
        count: usize,
        is_wanted: impl Fn(&Runnable) -> bool,
    ) -> Vec<&Runnable> {
        if count == 0 {
            return Vec::new();
        }
        let small: Vec<_> = self.all().filter(|it| is_small(&it.case) && is_wanted(it)).collect();
        let mut chosen = evenly(&small, count);
        let larger = self.all().filter(|it| !is_small(&it.case) && is_wanted(it));
        chosen.extend(larger.take(count - chosen.len()));
        chosen
    }
}

pub(super) fn is_small(case: &Case) -> bool {
    match case {
        Case::Ladder(ladder) => ladder.lines() * ladder.rows() <= SMALL_LADDER_AREA,
        Case::Pipe(grid) => grid.side() <= SMALL_GRID_SIDE,
        _ => false,
    }
}

/// Whether a plain search has much to try on it.
pub(super) fn is_heavy(case: &Case) -> bool {
    has_feature(case, "heavy")
}

/// Whether its odd columns outnumber the rungs that it needs.
pub(super) fn is_braid(case: &Case) -> bool {
    has_feature(case, "braid")
}

fn has_feature(case: &Case, name: &str) -> bool {
    Feature::all(case.kind()).any(|feature| feature.name() == name && feature.is_in(case))
}

pub(super) fn is_wrong(solver: &WrongSolver, case: &Runnable) -> bool {
    solver.answer(&case.case).is_some_and(|answer| answer != case.expected)
}

/// Up to `count` of the items, at even steps.
fn evenly<T: Copy>(items: &[T], count: usize) -> Vec<T> {
    let count = count.min(items.len());
    (0..count).map(|turn| items[turn * items.len() / count]).collect()
}
