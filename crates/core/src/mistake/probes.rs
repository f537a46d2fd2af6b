//! Cases with which to find out what mistake a program makes.

use std::collections::HashSet;

use rayon::prelude::*;

use super::known::Mistake;
use super::wrong_solver::WrongSolver;
use crate::shrink::cut_down;
use crate::{Case, Family, Kind, Problem, Sample, solver};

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
        let mistakes: Vec<Mistake> = Mistake::all(problem.kind()).collect();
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
