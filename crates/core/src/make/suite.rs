//! The built-in suite: from a pool of each family's cases, the few that cover the most.
//!
//! A mistake shows on cases with some tag (see [`super::tags`]), so the suite keeps taking the
//! case with the most tags that no case before it has.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::family::{Family, Sample};
use super::tags::{Tag, Tags};
use crate::{Answer, Case, Problem, ladder, pipe};

const SUITE_SEED: u64 = 15684;

/// At most 300 cases within the statement's bounds, from small to large. Always the same ones.
pub fn suite(problem: Problem) -> Vec<Sample> {
    let mut suite = Vec::new();
    for family in Family::all(problem) {
        let samples = new_samples(family, &suite);
        suite.extend(Cover::new(samples).take(family.recipe.quota));
    }
    // Among cases of one size, those that keep a plain search busy come last, so that a wrong
    // answer is found before a slow one.
    suite.sort_by_cached_key(|sample| (sample.case.area(), sample.effort()));
    suite
}

/// The family's pool, less any case that repeats or is already in the suite.
fn new_samples(family: Family, suite: &[Sample]) -> Vec<Sample> {
    let indices = 0..family.recipe.pool as u64;
    let mut samples: Vec<Sample> =
        indices.into_par_iter().map(|index| family.sample(SUITE_SEED, index)).collect();
    let mut seen: HashSet<Case> = suite.iter().map(|sample| sample.case.clone()).collect();
    samples.retain(|sample| seen.insert(sample.case.clone()));
    samples
}

pub(super) fn tags(case: &Case, answer: &Answer) -> Tags {
    let answer = answer.to_i64().unwrap_or(i64::MAX);
    match case {
        Case::Ladder(ladder) => ladder::make::tags(ladder, answer),
        Case::Pipe(grid) => pipe::make::tags(grid, answer),
    }
}

/// Greedy set cover, which yields the best sample that is left. It begins again once every tag is
/// covered.
struct Cover {
    candidates: Vec<SuiteCandidate>,
    /// For each tag, by its number, whether a sample of this round has it.
    covered: Vec<bool>,
}

struct SuiteCandidate {
    sample: Sample,
    tag_numbers: Vec<usize>,
}

impl Cover {
    fn new(samples: Vec<Sample>) -> Self {
        let tags_of_each: Vec<Tags> =
            samples.par_iter().map(|it| tags(&it.case, &it.answer)).collect();
        let mut numbers: HashMap<Tag, usize> = HashMap::new();
        let mut candidates = Vec::new();
        for (sample, tags) in samples.into_iter().zip(tags_of_each) {
            let mut tag_numbers = Vec::new();
            for tag in tags.iter() {
                let unused = numbers.len();
                tag_numbers.push(*numbers.entry(tag).or_insert(unused));
            }
            candidates.push(SuiteCandidate { sample, tag_numbers });
        }
        Self { candidates, covered: vec![false; numbers.len()] }
    }

    fn new_tags(&self, candidate: &SuiteCandidate) -> usize {
        candidate.tag_numbers.iter().filter(|&&number| !self.covered[number]).count()
    }

    /// The index of the candidate with the most new tags. Of equally good cases it takes the
    /// smallest, which is the best to show.
    fn best(&self) -> Option<usize> {
        (0..self.candidates.len()).min_by_key(|&index| {
            let candidate = &self.candidates[index];
            (Reverse(self.new_tags(candidate)), candidate.sample.case.area())
        })
    }
}

impl Iterator for Cover {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        let mut best = self.best()?;
        if self.new_tags(&self.candidates[best]) == 0 {
            self.covered.fill(false);
            best = self.best()?;
        }
        let candidate = self.candidates.swap_remove(best);
        for number in candidate.tag_numbers {
            self.covered[number] = true;
        }
        Some(candidate.sample)
    }
}
