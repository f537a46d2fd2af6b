//! The built-in suite: from a pool of each family's cases, the few that cover the most.
//!
//! A mistake shows on cases with some mark (see [`super::marks`]), so the suite keeps taking the
//! case with the most marks that no case before it has.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::family::{Family, Sample};
use super::marks::{Mark, Marks};
use crate::{Answer, Case, Problem, ladder, pipe};

const SEED: u64 = 15684;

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
        indices.into_par_iter().map(|index| family.sample(SEED, index)).collect();
    let mut seen: HashSet<Case> = suite.iter().map(|sample| sample.case.clone()).collect();
    samples.retain(|sample| seen.insert(sample.case.clone()));
    samples
}

pub(super) fn marks(case: &Case, answer: &Answer) -> Marks {
    let answer = answer.to_i64().unwrap_or(i64::MAX);
    match case {
        Case::Ladder(ladder) => ladder::make::marks(ladder, answer),
        Case::Pipe(grid) => pipe::make::marks(grid, answer),
    }
}

/// Greedy set cover, which yields the best sample that is left. It begins again once every mark is
/// covered.
struct Cover {
    candidates: Vec<Candidate>,
    /// For each mark, by its number, whether a sample of this round has it.
    covered: Vec<bool>,
}

struct Candidate {
    sample: Sample,
    mark_numbers: Vec<usize>,
}

impl Cover {
    fn new(samples: Vec<Sample>) -> Self {
        let marks_of_each: Vec<Marks> =
            samples.par_iter().map(|it| marks(&it.case, &it.answer)).collect();
        let mut numbers: HashMap<Mark, usize> = HashMap::new();
        let mut candidates = Vec::new();
        for (sample, marks) in samples.into_iter().zip(marks_of_each) {
            let mut mark_numbers = Vec::new();
            for mark in marks.iter() {
                let unused = numbers.len();
                mark_numbers.push(*numbers.entry(mark).or_insert(unused));
            }
            candidates.push(Candidate { sample, mark_numbers });
        }
        Self { candidates, covered: vec![false; numbers.len()] }
    }

    fn new_marks(&self, candidate: &Candidate) -> usize {
        candidate.mark_numbers.iter().filter(|&&number| !self.covered[number]).count()
    }

    /// The index of the candidate with the most new marks. Of equally good cases it takes the
    /// smallest, which is the best to show.
    fn best(&self) -> Option<usize> {
        (0..self.candidates.len()).min_by_key(|&index| {
            let candidate = &self.candidates[index];
            (Reverse(self.new_marks(candidate)), candidate.sample.case.area())
        })
    }
}

impl Iterator for Cover {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        let mut best = self.best()?;
        if self.new_marks(&self.candidates[best]) == 0 {
            self.covered.fill(false);
            best = self.best()?;
        }
        let candidate = self.candidates.swap_remove(best);
        for number in candidate.mark_numbers {
            self.covered[number] = true;
        }
        Some(candidate.sample)
    }
}
