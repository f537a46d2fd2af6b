//! The one way in to the engines.

use std::fmt;
use std::time::Duration;

use rayon::prelude::*;
use serde::{Serialize, Serializer};
use smallvec::SmallVec;

use crate::clock::Clock;
use crate::ladder::short::{self, Wanted};
use crate::{Answer, Case, Rung, TimedOut, ladder, pipe};

/// A method of solving. The engines agree on answers; their witnesses may differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// Exchanges of paths for ladders, counts row by row for pipes.
    #[default]
    Fast,
    /// The textbook method, kept plain: try every set of rungs, walk every route.
    Backtrack,
}

impl Engine {
    /// Every engine, the default first.
    pub const ALL: &[Self] = &[Self::Fast, Self::Backtrack];

    /// `fast` or `backtrack`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Backtrack => "backtrack",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Its [name](Engine::name).
impl Serialize for Engine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// The most rungs that may be added to a ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cap {
    /// The answer is -1 if it takes more than this.
    AtMost(usize),
    /// The answer is -1 only if no set of rungs will do.
    Any,
}

impl Cap {
    /// The statement's cap: three rungs.
    pub const STATEMENT: Self = Self::AtMost(3);

    #[inline]
    fn rungs(self) -> usize {
        match self {
            Self::AtMost(rungs) => rungs,
            Self::Any => usize::MAX,
        }
    }
}

/// An answer, and the rungs that show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Solution {
    answer: Answer,
    /// A witness within the statement's cap is stored in place.
    witness: SmallVec<[Rung; short::MOST]>,
}

impl Solution {
    /// What a right program prints.
    #[inline]
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// The rungs to add, from the top down, if [`Solver::witness`] asked for them.
    #[inline]
    pub fn witness(&self) -> &[Rung] {
        &self.witness
    }

    #[inline]
    fn bare(answer: Answer) -> Self {
        Self { answer, witness: SmallVec::new() }
    }

    #[inline]
    fn of_rungs(count: Option<usize>) -> Self {
        Self::bare(count.map_or(-1, |count| count as i64).into())
    }
}

/// Solves cases. Results do not depend on the number of threads, barring a time-out.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Solver {
    engine: Engine,
    cap: Cap,
    timeout: Option<Duration>,
    witness: bool,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// The fast engine with the statement's cap, no time-out and no witness.
    pub fn new() -> Self {
        Self { engine: Engine::Fast, cap: Cap::STATEMENT, timeout: None, witness: false }
    }

    /// Chooses the method.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the most rungs that may be added.
    pub fn cap(self, cap: Cap) -> Self {
        Self { cap, ..self }
    }

    /// Sets the wall time that each case may take.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Asks for the added rungs as well as their number.
    pub fn witness(self, witness: bool) -> Self {
        Self { witness, ..self }
    }

    /// Solves one case. A hard ladder uses every thread of the current rayon pool.
    pub fn solve(&self, case: &Case) -> Result<Solution, TimedOut> {
        if let Some(solution) = self.at_a_glance(case) {
            return Ok(solution);
        }
        let (cap, mut clock) = (self.cap.rungs(), Clock::start(self.timeout));
        let added = match (case, self.engine) {
            (Case::Pipe(grid), Engine::Fast) => {
                return pipe::count::count(grid, clock).map(Solution::bare);
            }
            (Case::Pipe(grid), Engine::Backtrack) => {
                return pipe::count::backtrack(grid, clock).map(Solution::bare);
            }
            (Case::Ladder(ladder), Engine::Fast) if !self.witness => {
                return ladder::search::count(ladder, cap, &mut clock).map(Solution::of_rungs);
            }
            (Case::Ladder(ladder), Engine::Fast) => {
                ladder::search::repair(ladder, cap, &mut clock)?
            }
            (Case::Ladder(ladder), Engine::Backtrack) => {
                ladder::backtrack::repair(ladder, cap, &mut clock)?
            }
        };
        let mut solution = Solution::of_rungs(added.as_ref().map(Vec::len));
        if self.witness {
            solution.witness = added.unwrap_or_default().into();
        }
        Ok(solution)
    }

    /// Replaces the contents of `results` with those of [`solve`](Self::solve) for each case.
    ///
    /// This is the quick way to solve many: small cases cost no allocation, grids of up to
    /// 32 × 32 are counted side by side in vector lanes, and the rest are shared among the threads.
    /// `progress` is told of each number of cases finished.
    pub fn solve_all(
        &self,
        cases: &[Case],
        results: &mut Vec<Result<Solution, TimedOut>>,
        progress: impl Fn(usize) + Sync,
    ) {
        self.solve_batch(cases, results, &progress);
    }

    /// It is not generic, so that the vector code is compiled once and not for each caller.
    fn solve_batch(
        &self,
        cases: &[Case],
        results: &mut Vec<Result<Solution, TimedOut>>,
        progress: &(dyn Fn(usize) + Sync),
    ) {
        // Until the last step, `Err` marks a case that has no answer yet.
        results.clear();
        results.resize_with(cases.len(), || Err(TimedOut));
        let mut settled = 0;
        for (case, result) in cases.iter().zip(results.iter_mut()) {
            if let Some(solution) = self.at_a_glance(case) {
                *result = Ok(solution);
                settled += 1;
            }
        }
        if self.engine == Engine::Fast {
            pipe::lanes::count_all(cases, |index, count| {
                results[index] = Ok(Solution::bare(count.into()));
                settled += 1;
            });
        }
        progress(settled);
        if settled < cases.len() {
            let open: Vec<_> =
                cases.iter().zip(results).filter(|(_, result)| result.is_err()).collect();
            open.into_par_iter().with_max_len(1).for_each(|(case, result)| {
                *result = self.solve(case);
                progress(1);
            });
        }
    }

    /// The solution of a ladder that needs no search.
    #[inline(always)]
    fn at_a_glance(&self, case: &Case) -> Option<Solution> {
        let (Case::Ladder(ladder), Engine::Fast) = (case, self.engine) else { return None };
        let cap = self.cap.rungs();
        let wanted = if self.witness { Wanted::Rungs } else { Wanted::Count };
        let repair = short::repair(ladder, wanted)?;
        let needed = repair.count();
        if cap > short::MOST && needed > short::MOST {
            return None;
        }
        let count = (needed <= cap).then_some(needed);
        let mut solution = Solution::of_rungs(count);
        if self.witness {
            solution.witness = SmallVec::from_buf_and_len(repair.rungs(), count.unwrap_or(0));
        }
        Some(solution)
    }
}

/// The statement's answer, for the case makers and the shrinker.
pub(crate) fn answer(case: &Case) -> Answer {
    Solver::new().solve(case).map_or(Answer::IMPOSSIBLE, |solution| solution.answer)
}
