//! Which cases are made, and what they are called.

use ladderpipe_core::{Family, Problem, Sample, suite};
use rayon::prelude::*;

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

pub(super) struct NamedSample {
    pub(super) id: String,
    pub(super) sample: Sample,
}

/// A problem to make cases of, and the one family that they must be of.
#[derive(Clone, Copy)]
struct Topic {
    problem: Problem,
    family: Option<Family>,
}

pub(super) struct Samples {
    selection: Selection,
    /// They take turns.
    topics: Vec<Topic>,
}

impl Samples {
    /// It fails if none of the problems has a family of that name.
    pub(super) fn new(
        selection: Selection,
        problems: &[Problem],
        family: Option<&str>,
    ) -> Result<Self, Error> {
        let Some(name) = family else {
            let topics = problems.iter().map(|&problem| Topic { problem, family: None }).collect();
            return Ok(Self { selection, topics });
        };
        let families = || problems.iter().flat_map(|&problem| Family::all(problem));
        let topics: Vec<Topic> = families()
            .filter(|family| family.name() == name)
            .map(|family| Topic { problem: family.problem(), family: Some(family) })
            .collect();
        if topics.is_empty() {
            let mut known: Vec<_> = families().map(Family::name).collect();
            known.sort_unstable();
            known.dedup();
            return Err(Error::UnknownFamily { name: name.into(), known });
        }
        Ok(Self { selection, topics })
    }

    /// Makes the cases, gives them to `visit` in order, and returns their number.
    pub(super) fn for_each_block(
        &self,
        control: &Control,
        mut visit: impl FnMut(&[NamedSample]) -> Result<(), Error>,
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

    fn suite(&self) -> Vec<NamedSample> {
        let mut block = Vec::new();
        for topic in &self.topics {
            for (index, sample) in (0..).zip(suite(topic.problem)) {
                if topic.family.is_none_or(|family| family.name() == sample.family.name()) {
                    block.push(self.named(index, sample));
                }
            }
        }
        block
    }

    fn fresh(&self, seed: u64, index: u64) -> NamedSample {
        let topics = self.topics.len() as u64;
        let topic = self.topics[(index % topics) as usize];
        let turn = index / topics;
        let sample = match topic.family {
            Some(family) => family.sample(seed, turn),
            None => Family::mixed_sample(topic.problem, seed, turn),
        };
        self.named(turn, sample)
    }

    /// Where there are several problems, each has a folder.
    fn named(&self, index: u64, sample: Sample) -> NamedSample {
        let mut id = sample.id(index);
        if self.topics.len() > 1 {
            id = format!("{}/{id}", sample.family.problem());
        }
        NamedSample { id, sample }
    }
}
