//! What one program has been seen to do, and the cases with which it can be asked more.

use std::collections::HashSet;
use std::time::Duration;

use ladderpipe_core::{Answer, Case, Feature, Kind, Mistake, Problem, WrongSolver, probes};
use ladderpipe_io::Verdict;
use ladderpipe_runner::Program;

use crate::error::Error;
use crate::problem::{Puzzle, Test};
use crate::running::{RunResult, Runners};

/// Of the given cases, this many that passed and as many that failed are taken as evidence.
const MOST_GIVEN: usize = 300;
/// A probe is a small case, so it gets this long, beside the time that the program takes to start.
const PROBE_TIME: Duration = Duration::from_millis(500);
const PROBES_AT_ONCE: usize = 8;
/// Starting a warm batch is worth it only for more.
const PROBES_IN_A_WARM_BATCH: usize = 32;
/// After this many probes have run into a limit, which is slow, no more are asked.
const MOST_STALLED: usize = 4;

/// One run of the program.
#[derive(Clone)]
pub(crate) struct Trial {
    pub(crate) test: Test,
    pub(crate) result: RunResult,
}

impl Trial {
    /// What it printed, if it ended in time and without a crash.
    pub(super) fn output(&self) -> Option<&str> {
        let has_ended = matches!(self.result.verdict, Verdict::Accepted | Verdict::WrongAnswer);
        has_ended.then_some(&self.result.output)
    }

    pub(super) fn has_passed(&self) -> bool {
        self.result.verdict == Verdict::Accepted
    }
}

/// The runs of a program that has failed. The first is its first failure.
pub(super) struct Trials<'a> {
    pub(super) runners: &'a Runners,
    pub(super) program: &'a Program,
    list: Vec<Trial>,
    /// The puzzles among them.
    seen: HashSet<Case>,
    /// The given tests that were skipped, from small to large.
    untried: Vec<Test>,
    stalled: usize,
}

impl<'a> Trials<'a> {
    /// Of the runs on the `given` cases, only those are kept that the first failure's problem allows.
    pub(super) fn new(
        runners: &'a Runners,
        program: &'a Program,
        first_failure: Trial,
        mut given: Vec<Trial>,
        mut untried: Vec<Test>,
    ) -> Self {
        untried.sort_by_key(|test| test.input.len());
        let first = &first_failure.test;
        given.retain(|Trial { test, .. }| is_allowed(test, first) && !test.is_same_case_as(first));
        let (mut failed, passed): (Vec<_>, Vec<_>) =
            given.into_iter().partition(|trial| trial.result.is_failure());
        if first.puzzle.is_none() {
            failed.sort_by_key(|trial| trial.test.input.len());
        }
        let mut trials =
            Self { runners, program, list: Vec::new(), seen: HashSet::new(), untried, stalled: 0 };
        trials.note(first_failure);
        let failed = failed.into_iter().take(MOST_GIVEN - 1);
        for trial in failed.chain(passed.into_iter().take(MOST_GIVEN)) {
            trials.note(trial);
        }
        trials
    }

    pub(super) fn first_failure(&self) -> &Trial {
        &self.list[0]
    }

    pub(super) fn untried(&self) -> &[Test] {
        &self.untried
    }

    /// One for each case that was tried.
    pub(super) fn all(&self) -> &[Trial] {
        &self.list
    }

    /// Those with the verdict of the first failure.
    pub(super) fn failed_alike(&self) -> impl Iterator<Item = &Trial> + Clone {
        let verdict = self.first_failure().result.verdict;
        self.list.iter().filter(move |trial| trial.result.verdict == verdict)
    }

    pub(super) fn passed(&self) -> impl Iterator<Item = &Trial> + Clone {
        self.list.iter().filter(|trial| trial.has_passed())
    }

    /// Whether any run has ended in time and without a crash.
    pub(super) fn has_answered(&self) -> bool {
        self.list.iter().any(|trial| trial.output().is_some())
    }

    pub(super) fn has_passed(&self, test: &Test) -> bool {
        self.passed().any(|trial| trial.test.is_same_case_as(test))
    }

    pub(super) fn different_outputs(&self) -> usize {
        self.list.iter().filter_map(Trial::output).collect::<HashSet<_>>().len()
    }

    pub(super) fn has_tried(&self, test: &Test) -> bool {
        test.case().is_some_and(|case| self.seen.contains(case))
    }

    /// The least time that any run has taken from start to end.
    pub(super) fn start_up(&self) -> Duration {
        let used =
            self.list.iter().filter(|it| !it.result.is_warm).filter_map(|it| it.result.resources);
        used.map(|used| used.wall_time).min().unwrap_or_default()
    }

    /// The CPU time that the program gets for a small case.
    pub(super) fn probe_time(&self) -> Duration {
        PROBE_TIME + 2 * self.start_up().min(PROBE_TIME)
    }

    /// Runs a case as the judge would, so that the result can be shown as a verdict.
    pub(super) fn run(&mut self, test: Test) -> Result<Trial, Error> {
        let result = self.runners.run(self.program, &test)?;
        let trial = Trial { test, result };
        self.note(trial.clone());
        Ok(trial)
    }

    /// Runs those of these small cases that are new, quickly, for evidence alone.
    pub(super) fn ask<'b>(
        &mut self,
        probes: impl IntoIterator<Item = &'b Test>,
    ) -> Result<(), Error> {
        let mut planned = HashSet::new();
        let is_new = |it: &&'b Test| {
            !self.has_tried(it) && it.case().is_none_or(|case| planned.insert(case))
        };
        let probes: Vec<Test> = probes.into_iter().filter(is_new).cloned().collect();
        let time_limit = self.probe_time();
        let is_warm = self.runners.would_run_warm(self.program, probes.len());
        for some in probes.chunks(if is_warm { PROBES_IN_A_WARM_BATCH } else { PROBES_AT_ONCE }) {
            if self.stalled >= MOST_STALLED {
                break;
            }
            let results = self.runners.run_many(self.program, some, time_limit)?;
            for (test, result) in some.iter().cloned().zip(results) {
                let limits = [Verdict::TimeLimit, Verdict::MemoryLimit, Verdict::OutputLimit];
                self.stalled += usize::from(limits.contains(&result.verdict));
                self.note(Trial { test, result });
            }
        }
        Ok(())
    }

    fn note(&mut self, trial: Trial) {
        if trial.test.case().is_none_or(|case| self.seen.insert(case.clone())) {
            self.list.push(trial);
        }
    }
}

/// Whether the problem of the `first` failure allows this test.
fn is_allowed(test: &Test, first: &Test) -> bool {
    match (&first.puzzle, test.case()) {
        (Some(first), Some(case)) => first.problem.check(case).is_ok(),
        _ => test.problem.name() == first.problem.name(),
    }
}

/// Even Python tries every set of rungs on a ladder of this area, or every route on a grid of this
/// side, in a small part of a second.
const SMALL_LADDER_AREA: usize = 56;
const SMALL_GRID_SIDE: usize = 9;
/// On these, even a search that tries the same thing many times over ends at once.
const TINY_LADDER_AREA: usize = 16;
const TINY_GRID_SIDE: usize = 6;
/// The survey starts with this many cases of all sorts.
const SPREAD: usize = 12;
/// It gets more until each known mistake shows on this many.
const CASES_FOR_A_MISTAKE: usize = 2;

/// The probes of one problem.
pub(super) struct Probes {
    pub(super) problem: Problem,
    /// From small to large.
    list: Vec<Test>,
    /// The places in the list of the cases that [`Self::survey`] gives.
    survey: Vec<usize>,
}

impl Probes {
    pub(super) fn of(problem: Problem) -> Self {
        let puzzles = probes(problem).into_iter().map(Puzzle::of_sample);
        let list: Vec<Test> = puzzles.map(Test::from).collect();
        let small: Vec<usize> = (0..list.len()).filter(|&at| !is_large(&list[at])).collect();
        let mut survey = evenly(&small, SPREAD);
        for mistake in Mistake::all(problem.kind()).filter(|it| !it.is_only_for_naming()) {
            let solver = WrongSolver::new(&[mistake]);
            let shows = |at: &&usize| is_wrong(&solver, &list[**at]);
            let missing = CASES_FOR_A_MISTAKE.saturating_sub(survey.iter().filter(shows).count());
            let more = small.iter().filter(|at| !survey.contains(at)).filter(shows).take(missing);
            survey.extend(more.copied().collect::<Vec<_>>());
        }
        Self { problem, list, survey }
    }

    pub(super) fn kind(&self) -> Kind {
        self.problem.kind()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Test> {
        self.list.iter()
    }

    /// A very few small cases, of all sizes.
    pub(super) fn first_few(&self) -> impl Iterator<Item = &Test> {
        self.survey().take(SPREAD).step_by(3)
    }

    /// Small cases, among which each known mistake that can show on one shows twice.
    pub(super) fn survey(&self) -> impl Iterator<Item = &Test> {
        self.survey.iter().map(|&at| &self.list[at])
    }

    /// Up to `count` that are wanted: small ones of every size, and if need be the next larger.
    pub(super) fn choose(&self, count: usize, is_wanted: impl Fn(&Test) -> bool) -> Vec<&Test> {
        if count == 0 {
            return Vec::new();
        }
        let small: Vec<_> = self.all().filter(|it| !is_large(it) && is_wanted(it)).collect();
        let mut chosen = evenly(&small, count);
        let larger = self.all().filter(|it| is_large(it) && is_wanted(it));
        chosen.extend(larger.take(count - chosen.len()));
        chosen
    }
}

/// Whether it is a puzzle that a plain search may take a while over.
pub(super) fn is_large(test: &Test) -> bool {
    test.case().is_some_and(|case| match case {
        Case::Ladder(ladder) => ladder.lines() * ladder.rows() > SMALL_LADDER_AREA,
        Case::Pipe(grid) => grid.side() > SMALL_GRID_SIDE,
    })
}

/// Whether it is a puzzle on which only a program that hangs runs into a limit.
pub(super) fn is_tiny(test: &Test) -> bool {
    test.case().is_some_and(|case| match case {
        Case::Ladder(ladder) => ladder.lines() * ladder.rows() <= TINY_LADDER_AREA,
        Case::Pipe(grid) => grid.side() <= TINY_GRID_SIDE,
    })
}

/// Whether a plain search has much to try on it.
pub(super) fn is_heavy(test: &Test) -> bool {
    has_feature_called(test, "heavy")
}

/// Whether its odd columns outnumber the rungs that it needs.
pub(super) fn is_braid(test: &Test) -> bool {
    has_feature_called(test, "braid")
}

fn has_feature_called(test: &Test, name: &str) -> bool {
    let Some(case) = test.case() else { return false };
    Feature::all(case.kind()).any(|feature| feature.name() == name && feature.is_in(case))
}

/// What a program with the solver's mistakes would print, if it would end.
pub(super) fn simulated_answer(solver: &WrongSolver, test: &Test) -> Option<Answer> {
    solver.answer(test.case()?)
}

pub(super) fn is_wrong(solver: &WrongSolver, test: &Test) -> bool {
    simulated_answer(solver, test).is_some_and(|answer| Some(&answer) != test.answer())
}

/// Up to `count` of the items, at even steps.
pub(super) fn evenly<T: Copy>(items: &[T], count: usize) -> Vec<T> {
    let count = count.min(items.len());
    (0..count).map(|turn| items[turn * items.len() / count]).collect()
}
