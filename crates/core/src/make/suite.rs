//! The built-in suite: from a pool of each family's cases, the few that cover the most.
//!
//! Each candidate has *marks*: facts such as "the second of three rungs is in the last column" or
//! "N is 10 and the answer is 2". A mistake shows on cases with some mark, so the suite keeps
//! taking the case with the most marks that no case before it has.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::{Family, Sample};
use crate::{Case, Problem, ladder, pipe};

const SEED: u64 = 15684;

/// Facts about a case, each a name and the numbers that go with it.
#[derive(Default)]
pub(crate) struct Marks(Vec<(&'static str, [i8; 4])>);

impl Marks {
    pub(crate) fn add<const N: usize>(&mut self, name: &'static str, values: [i64; N]) {
        let value = |at: usize| values.get(at).map_or(0, |&value| value as i8);
        self.0.push((name, std::array::from_fn(value)));
    }
}

/// At most 300 cases within the statement's bounds, from small to large. Always the same ones.
pub fn suite(problem: Problem) -> Vec<Sample> {
    let mut suite = Vec::new();
    for family in Family::all(problem) {
        let (quota, pool) = family.recipe.picks;
        let mut candidates: Vec<(Sample, Marks)> = (0..pool)
            .into_par_iter()
            .map(|index| family.sample(SEED, index))
            .map(|sample| {
                let marks = marks(&sample);
                (sample, marks)
            })
            .collect();
        let taken: HashSet<&Case> = suite.iter().map(|sample: &Sample| &sample.case).collect();
        candidates.retain(|(sample, _)| !taken.contains(&sample.case));
        suite.extend(cover(candidates, quota));
    }
    // Among cases of one size, those that keep a plain search busy come last, so that a wrong
    // answer is found before a slow one.
    suite.sort_by_cached_key(|sample| (sample.case.area(), effort(sample)));
    suite
}

fn marks(sample: &Sample) -> Marks {
    let answer = sample.answer.to_i64().unwrap_or(i64::MAX);
    match &sample.case {
        Case::Ladder(ladder) => ladder::make::marks(ladder, answer),
        Case::Pipe(grid) => pipe::make::marks(grid, answer),
    }
}

fn effort(sample: &Sample) -> u64 {
    match &sample.case {
        Case::Ladder(ladder) => ladder::make::effort(ladder, sample.answer.to_i64().unwrap_or(-1)),
        Case::Pipe(grid) => pipe::make::effort(grid),
    }
}

/// Greedy set cover, begun again if there is room. Of equally good cases it takes the smallest,
/// which is the best to show. Every case has a mark, so each round takes at least one.
fn cover(candidates: Vec<(Sample, Marks)>, quota: usize) -> Vec<Sample> {
    let mut numbers = HashMap::new();
    let mut number = |mark| {
        let next = numbers.len();
        *numbers.entry(mark).or_insert(next)
    };
    let mut seen = HashSet::new();
    let mut candidates: Vec<(Sample, Vec<usize>)> = candidates
        .into_iter()
        .filter(|(sample, _)| seen.insert(sample.case.clone()))
        .map(|(sample, marks)| (sample, marks.0.into_iter().map(&mut number).collect()))
        .collect();
    let (mut covered, mut picked) = (vec![false; numbers.len()], Vec::new());
    while picked.len() < quota {
        let news = |at: usize| candidates[at].1.iter().filter(|&&mark| !covered[mark]).count();
        let worth = |&at: &usize| (Reverse(news(at)), candidates[at].0.case.area());
        let Some(best) = (0..candidates.len()).min_by_key(worth) else { break };
        if news(best) == 0 {
            covered.fill(false);
            continue;
        }
        let (sample, marks) = candidates.swap_remove(best);
        marks.into_iter().for_each(|mark| covered[mark] = true);
        picked.push(sample);
    }
    picked
}
