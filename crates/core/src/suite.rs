//! Choosing the few cases that catch the most mistakes: the built-in [`suite`], and those that
//! [`fill`] the holes in somebody's tests.
//!
//! A mistake shows on the cases that have some [`Tag`]. So from a pool of each family's cases, the
//! suite keeps taking the one with the most tags that no case before it has.
//!
//! The catalogue is only a sample of how programs go wrong. So the cases that fill holes are chosen
//! for their tags too: first those that close a hole, then some that only bring new tags.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use crate::recipe::{Tag, Tags};
use crate::{Answer, Case, Coverage, Family, Problem, Sample, ladder, pipe, solver};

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

pub(crate) fn tags(case: &Case, answer: &Answer) -> Tags {
    let answer = answer.to_i64().unwrap_or(i64::MAX);
    match case {
        Case::Ladder(ladder) => ladder::tags::tags(ladder, answer),
        Case::Pipe(grid) => pipe::recipes::tags(grid, answer),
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

const FILL_SEED: u64 = 17069;
/// The most cases that are added, unless the holes alone take more.
const MOST_ADDED: usize = 40;
/// A folder with few holes gets few cases: this many for each.
const ADDED_FOR_A_HOLE: usize = 4;
/// Of a larger folder only so many cases are tagged, which is plenty to know what it is like.
const MOST_TAGGED: usize = 2000;
/// What is left of a tag's worth once a case has it. A second case with the tag is still of some
/// use, since a real program's mistake seldom follows a tag exactly.
const WORTH_LEFT: f64 = 0.1;

/// Cases within the problem's bounds that cover all the `holes`, from small to large. None is among
/// the `given` ones, and with no hole there is none.
///
/// The same arguments always give the same cases. It takes about a second.
pub fn fill(problem: Problem, given: &[&Case], holes: Coverage) -> Vec<Sample> {
    if holes.is_empty() {
        return Vec::new();
    }
    let mut choice = FillChoice::among(candidates(problem, given));
    let sampled = given.par_iter().step_by(given.len().div_ceil(MOST_TAGGED).max(1));
    let known = |case: &&Case| wide_tags(case, &solver::answer(case), Coverage::none(problem));
    for tags in sampled.map(known).collect::<Vec<_>>() {
        choice.wear(&tags);
    }

    let most = MOST_ADDED.min(ADDED_FOR_A_HOLE * holes.len());
    let mut open = holes;
    let mut added = Vec::new();
    while let Some(best) = choice.take_best(open).filter(|_| added.len() < most || !open.is_empty())
    {
        open = open.without(best.covers);
        added.push(best.sample);
    }
    added.sort_by_cached_key(|sample| (sample.case.area(), sample.effort()));
    added
}

struct FillCandidate {
    sample: Sample,
    covers: Coverage,
    tags: Vec<Tag>,
}

/// The suite, which covers all that is required, and a pool of each family besides.
fn candidates(problem: Problem, given: &[&Case]) -> Vec<FillCandidate> {
    let draws = |family: Family| (0..family.pool() as u64).map(move |index| (family, index));
    let draws: Vec<(Family, u64)> = Family::all(problem).flat_map(draws).collect();
    let mut samples = suite(problem);
    samples
        .par_extend(draws.into_par_iter().map(|(family, index)| family.sample(FILL_SEED, index)));
    let mut seen: HashSet<Case> = given.iter().map(|&case| case.clone()).collect();
    samples.retain(|sample| seen.insert(sample.case.clone()));
    let candidate = |sample: Sample| {
        let covers = Coverage::of(&sample.case, problem);
        FillCandidate { tags: wide_tags(&sample.case, &sample.answer, covers), sample, covers }
    };
    samples.into_par_iter().map(candidate).collect()
}

/// The suite's tags, and more. Forty cases cannot have every tag, so each also stands in coarser
/// forms, which they can have.
fn wide_tags(case: &Case, answer: &Answer, covers: Coverage) -> Vec<Tag> {
    let mut more = Tags::default();
    let small_answer = answer.to_i64().unwrap_or(i64::MAX);
    match case {
        Case::Ladder(ladder) => ladder::tags::tag_traps(&mut more, ladder, small_answer),
        Case::Pipe(grid) => pipe::recipes::tag_traps(&mut more, grid, small_answer),
    }
    for mistake in covers.mistakes() {
        more.add(mistake.name(), [mistake.index as i64]);
    }
    let of_suite = tags(case, answer);
    let coarser = of_suite.iter().filter_map(Tag::coarser);
    let mut all: Vec<Tag> = of_suite.iter().chain(coarser).chain(more.iter()).collect();
    all.sort_unstable();
    all.dedup();
    all
}

/// The candidates that are left, and what each tag is still worth.
struct FillChoice {
    candidates: Vec<FillCandidate>,
    worth: HashMap<Tag, f64>,
}

impl FillChoice {
    /// A tag is worth less the more there are of its sort, so that no one sort takes every case.
    fn among(candidates: Vec<FillCandidate>) -> Self {
        let tags: HashSet<Tag> = candidates.iter().flat_map(|it| &it.tags).copied().collect();
        let mut of_sort = HashMap::new();
        for tag in &tags {
            *of_sort.entry(tag.sort()).or_insert(0.0) += 1.0;
        }
        let worth = tags.into_iter().map(|tag| (tag, 1.0 / of_sort[&tag.sort()])).collect();
        Self { candidates, worth }
    }

    fn wear(&mut self, tags: &[Tag]) {
        for tag in tags {
            self.worth.entry(*tag).and_modify(|worth| *worth *= WORTH_LEFT);
        }
    }

    /// Takes the candidate whose tags are worth the most. While any hole is `open`, it is one that
    /// closes a hole.
    fn take_best(&mut self, open: Coverage) -> Option<FillCandidate> {
        let is_wanted = |it: &FillCandidate| open.is_empty() || open.without(it.covers) != open;
        let worth = |it: &FillCandidate| it.tags.iter().map(|tag| self.worth[tag]).sum::<f64>();
        let wanted = self.candidates.par_iter().enumerate().filter(|(_, it)| is_wanted(it));
        let scored = wanted.map(|(place, candidate)| (worth(candidate), place));
        let (_, place) = scored.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)))?;
        let best = self.candidates.remove(place);
        self.wear(&best.tags);
        Some(best)
    }
}
