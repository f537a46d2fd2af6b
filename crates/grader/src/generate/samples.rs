//! Which cases are made, and what they are called.

use std::collections::HashSet;

use ladderpipe_core::{Case, Family, Problem, Sample, suite};
use rayon::prelude::*;

use crate::clean_case::CleanCase;
use crate::control::{Control, Stage};
use crate::error::Error;

/// Fresh cases are made this many at a time, so that memory does not grow with their number.
const BLOCK: u64 = 4096;

/// Which cases a [`Generator`](crate::Generator) makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection {
    /// The built-in suite that a judge runs.
    Suite,
    /// New ones. The same seed gives the same cases.
    Fresh {
        /// How many.
        count: u64,
        /// What they are drawn from.
        seed: u64,
    },
}

/// A problem to make cases of, and the one family that they must be of.
struct Topic {
    problem: Problem,
    family: Option<Family>,
    /// If repeats are passed over, the index of each draw that is none.
    new_draws: Vec<u64>,
}

impl Topic {
    fn new(problem: Problem, family: Option<Family>) -> Self {
        Self { problem, family, new_draws: Vec::new() }
    }

    fn sample(&self, seed: u64, draw: u64) -> Sample {
        match self.family {
            Some(family) => family.sample(seed, draw),
            None => Family::mixed_sample(self.problem, seed, draw),
        }
    }
}

pub(super) struct Samples {
    selection: Selection,
    /// They take turns.
    topics: Vec<Topic>,
    is_distinct: bool,
}

impl Samples {
    /// It fails if none of the problems has a family of that name.
    pub(super) fn new(
        selection: Selection,
        problems: &[Problem],
        family: Option<&str>,
    ) -> Result<Self, Error> {
        let Some(name) = family else {
            let topics = problems.iter().map(|&problem| Topic::new(problem, None)).collect();
            return Ok(Self { selection, topics, is_distinct: false });
        };
        let families = || problems.iter().flat_map(|&problem| Family::all(problem));
        let topics: Vec<Topic> = families()
            .filter(|family| family.name() == name)
            .map(|family| Topic::new(family.problem(), Some(family)))
            .collect();
        if topics.is_empty() {
            let mut known: Vec<_> = families().map(Family::name).collect();
            known.sort_unstable();
            known.dedup();
            return Err(Error::UnknownFamily { name: name.into(), known });
        }
        Ok(Self { selection, topics, is_distinct: false })
    }

    /// It fails if there are fewer different cases than are wanted.
    pub(super) fn without_repeats(mut self, control: &Control) -> Result<Self, Error> {
        self.is_distinct = true;
        let Selection::Fresh { count, seed } = self.selection else { return Ok(self) };
        let topics = self.topics.len() as u64;
        let mut distinct = Distinct::default();
        for (place, topic) in (0..).zip(&mut self.topics) {
            let wanted = count.saturating_sub(place).div_ceil(topics);
            let draw = |index| topic.sample(seed, index).case;
            topic.new_draws = distinct.indices(wanted, draw, || control.check().is_err());
            control.check()?;
            let found = topic.new_draws.len() as u64;
            if found < wanted {
                return Err(Error::TooFewDistinct { problem: topic.problem, found });
            }
        }
        Ok(self)
    }

    /// Makes the cases, gives them to `visit` in order, and returns their number.
    pub(super) fn for_each_block(
        &self,
        control: &Control,
        mut visit: impl FnMut(&[CleanCase]) -> Result<(), Error>,
    ) -> Result<u64, Error> {
        let Selection::Fresh { count, seed } = self.selection else {
            let block = self.suite();
            control.check()?;
            visit(&block)?;
            return Ok(block.len() as u64);
        };
        let stage = control.begin(Stage::Making, Some(count));
        for start in (0..count).step_by(BLOCK as usize) {
            control.check()?;
            let indices = start..count.min(start.saturating_add(BLOCK));
            let block: Vec<_> =
                indices.into_par_iter().map(|index| self.fresh(seed, index)).collect();
            visit(&block)?;
            stage.advance(block.len() as u64, block.len() as u64);
        }
        Ok(count)
    }

    fn suite(&self) -> Vec<CleanCase> {
        let mut distinct = Distinct::default();
        let mut block = Vec::new();
        for topic in &self.topics {
            for (index, sample) in (0..).zip(suite(topic.problem)) {
                if topic.family.is_none_or(|family| family.name() == sample.family.name())
                    && (!self.is_distinct || distinct.take(sample.case.clone()))
                {
                    block.push(CleanCase::of_sample(&sample, index, self.topics.len() > 1));
                }
            }
        }
        block
    }

    fn fresh(&self, seed: u64, index: u64) -> CleanCase {
        let topics = self.topics.len() as u64;
        let topic = &self.topics[(index % topics) as usize];
        let turn = index / topics;
        let draw = topic.new_draws.get(turn as usize).copied().unwrap_or(turn);
        CleanCase::of_sample(&topic.sample(seed, draw), turn, topics > 1)
    }
}

/// Draws are made this many at a time.
const DRAWS_AT_A_TIME: u64 = 256;
/// After so many repeats in a row a stream is taken to have no new case left.
const MOST_REPEATS: u64 = 20_000;

/// The cases that have been taken, from whichever stream.
#[derive(Default)]
struct Distinct {
    seen: HashSet<Case>,
}

impl Distinct {
    /// Whether the case is new, which from then on it is not.
    fn take(&mut self, case: Case) -> bool {
        self.seen.insert(case)
    }

    /// The indices of the first `count` new cases that `draw` gives, or of fewer if it runs dry or
    /// `is_stopped`.
    fn indices(
        &mut self,
        count: u64,
        draw: impl Fn(u64) -> Case + Sync,
        is_stopped: impl Fn() -> bool,
    ) -> Vec<u64> {
        let mut taken: Vec<u64> = Vec::new();
        let mut start = 0;
        while (taken.len() as u64) < count
            && start - taken.last().unwrap_or(&0) < MOST_REPEATS
            && !is_stopped()
        {
            let drawn: Vec<Case> =
                (start..start + DRAWS_AT_A_TIME).into_par_iter().map(&draw).collect();
            for (index, case) in (start..).zip(drawn) {
                if (taken.len() as u64) < count && self.take(case) {
                    taken.push(index);
                }
            }
            start += DRAWS_AT_A_TIME;
        }
        taken
    }
}
