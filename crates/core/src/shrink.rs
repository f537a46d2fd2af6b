//! Making a failing case small.

use std::collections::HashSet;

use rayon::prelude::*;

use crate::recipe::{Dice, Size};
use crate::{Answer, Case, Family, Kind, Problem, ladder, pipe, solver};

/// What a program did on a smaller case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    /// It failed in the same way.
    Fails,
    /// It did not.
    Passes,
    /// Time is up; keep the smallest case so far.
    Stop,
}

/// The most cases tried in one round of cutting, and of fresh ones, before giving up on it.
const TRIES: usize = 400;
/// The most cases that are cut down side by side.
const STARTS: usize = 40;

/// The smallest case found on which `probe`, given a case and its answer, says [`Probe::Fails`].
///
/// It cuts pieces out of `case` for as long as that works. Since a cut tends to change the answer
/// and so hide the mistake, it then tries fresh small cases, of `family` above all, and cuts
/// those. If `case` is within the bounds of `problem`, so is every case tried.
pub fn shrink(
    case: &Case,
    problem: Problem,
    family: Option<Family>,
    mut probe: impl FnMut(&Case, &Answer) -> Probe,
) -> Case {
    let bounds = problem.check(case).is_ok().then_some(problem);
    let mut shrinker =
        Shrinker { best: case.clone(), tried: HashSet::new(), bounds, probe: &mut probe };
    let mut dice = Dice::new(0, 0);
    loop {
        let mut outcome = shrinker.improve(cuts(&shrinker.best));
        if outcome == Probe::Passes {
            outcome = shrinker.improve(fresh(&mut dice, &shrinker.best, problem, family));
        }
        if outcome != Probe::Fails {
            return shrinker.best;
        }
    }
}

/// Cuts down the lightest of `starts` that `fails`, each for as long as it still does, and gives
/// the lightest result. One case alone can stall far above the least, but this needs a cheap test.
pub(crate) fn lightest_cut_of_any(
    mut starts: Vec<&Case>,
    fails: &(dyn Fn(&Case) -> bool + Sync),
) -> Option<Case> {
    starts.sort_by_cached_key(|case| weight(case));
    let starts: Vec<&Case> = starts.into_iter().filter(|case| fails(case)).take(STARTS).collect();
    let ends: Vec<Case> = starts.into_par_iter().map(|start| cut_down(start, 0, fails)).collect();
    ends.into_iter().min_by_key(weight)
}

/// Cuts pieces out of `case` for as long as it still `fails`, or until its area is `small_enough`.
pub(crate) fn cut_down(case: &Case, small_enough: usize, fails: &dyn Fn(&Case) -> bool) -> Case {
    let mut best = case.clone();
    while best.area() > small_enough {
        let is_better = |cut: &Case| weight(cut) < weight(&best) && fails(cut);
        let Some(lighter) = cuts(&best).into_iter().find(is_better) else { break };
        best = lighter;
    }
    best
}

struct Shrinker<'a> {
    best: Case,
    tried: HashSet<Case>,
    bounds: Option<Problem>,
    probe: &'a mut dyn FnMut(&Case, &Answer) -> Probe,
}

impl Shrinker<'_> {
    /// Takes the first of `candidates` that is smaller and still fails. Those with the same answer
    /// go first, since they are the likeliest to.
    fn improve(&mut self, mut candidates: Vec<Case>) -> Probe {
        let to_beat = weight(&self.best);
        let same = solver::answer(&self.best);
        candidates.retain(|case| {
            weight(case) < to_beat
                && !self.tried.contains(case)
                && self.bounds.is_none_or(|problem| problem.check(case).is_ok())
        });
        let mut candidates: Vec<_> =
            candidates.into_iter().map(|case| (solver::answer(&case), case)).collect();
        candidates.sort_by_cached_key(|(answer, case)| (*answer != same, weight(case)));
        let is_new = |(_, case): &(Answer, Case)| self.tried.insert(case.clone());
        for (answer, case) in candidates.into_iter().filter(is_new).take(TRIES) {
            match (self.probe)(&case, &answer) {
                Probe::Passes => {}
                Probe::Stop => return Probe::Stop,
                Probe::Fails => {
                    self.best = case;
                    return Probe::Fails;
                }
            }
        }
        Probe::Passes
    }
}

/// How much there is to read in a case. Weights compare by `major` first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    major: usize,
    minor: usize,
}

/// A ladder's rungs count most, and a grid's side.
fn weight(case: &Case) -> Weight {
    match case {
        Case::Ladder(ladder) => Weight { major: ladder.rungs().count(), minor: case.area() },
        Case::Pipe(grid) => Weight { major: grid.side(), minor: grid.walls().count() },
    }
}

fn cuts(case: &Case) -> Vec<Case> {
    match case {
        Case::Ladder(ladder) => {
            ladder::shapes::cuts(ladder).into_iter().map(Case::Ladder).collect()
        }
        Case::Pipe(grid) => pipe::shapes::cuts(grid).into_iter().map(Case::Pipe).collect(),
    }
}

/// Cases lighter than `best`, with about as many of each weight.
fn fresh(dice: &mut Dice, best: &Case, problem: Problem, family: Option<Family>) -> Vec<Case> {
    let families: Vec<Family> = Family::all(problem).collect();
    let to_beat = weight(best);
    let most_of_a_weight = TRIES / to_beat.major.clamp(1, 12);
    let mut of_weight = [0; 16];
    let mut seen = HashSet::new();
    let mut cases = Vec::new();
    for _ in 0..20_000 {
        let size = small_size(dice, problem.kind());
        let chosen = match family {
            Some(family) if !dice.one_in(4) => Some(family),
            _ => dice.pick(&families),
        };
        let Some(chosen) = chosen else { continue };
        let Some(case) = chosen.draw(dice, size, None) else { continue };
        let Some(count) = of_weight.get_mut(weight(&case).major) else { continue };
        if weight(&case) < to_beat && *count < most_of_a_weight && seen.insert(case.clone()) {
            *count += 1;
            cases.push(case);
        }
    }
    cases
}

fn small_size(dice: &mut Dice, kind: Kind) -> Size {
    match kind {
        Kind::Ladder => Size { lines: dice.between(2, 6), rows: dice.between(1, 8) },
        Kind::Pipe => Size::square(dice.between(3, 6)),
    }
}
