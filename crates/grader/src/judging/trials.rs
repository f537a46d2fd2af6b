//! What one program has been seen to do, and the means of seeing more.

use std::collections::HashSet;
use std::time::Duration;

use ladderpipe_core::Case;
use ladderpipe_io::Verdict;
use ladderpipe_judge::Program;

use super::cases::Runnable;
use super::decide_verdict::RunResult;
use super::runners::Runners;
use crate::error::Error;

/// Of the given cases, this many that passed and as many that failed are taken as evidence.
const MOST_GIVEN: usize = 300;
/// A probe is a small case, so it gets this long, beside the time that the program takes to start.
const PROBE_TIME: Duration = Duration::from_millis(500);
const PROBES_AT_ONCE: usize = 8;
/// Starting a warm JVM is worth it only for more.
const PROBES_IN_ONE_JVM: usize = 32;
/// After this many probes have run into a limit, which is slow, no more are asked.
const MOST_STALLED: usize = 4;

/// One run of the program.
#[derive(Clone)]
pub(super) struct Trial {
    pub(super) runnable: Runnable,
    pub(super) result: RunResult,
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
    seen: HashSet<Case>,
    stalled: usize,
}

impl<'a> Trials<'a> {
    /// Of the `others`, only those are kept that the first failure's statement allows.
    pub(super) fn new<'b>(
        runners: &'a Runners,
        program: &'a Program,
        first_failure: Trial,
        others: impl Iterator<Item = (&'b Runnable, &'b RunResult)>,
    ) -> Self {
        let problem = first_failure.runnable.problem;
        let mut trials =
            Self { runners, program, list: Vec::new(), seen: HashSet::new(), stalled: 0 };
        trials.note(first_failure);
        let is_evidence = |(runnable, result): &(&Runnable, &RunResult)| {
            result.resources.is_some() && problem.check(&runnable.case).is_ok()
        };
        let (failed, passed): (Vec<_>, Vec<_>) =
            others.filter(is_evidence).partition(|(_, result)| result.is_failure());
        for &(runnable, result) in
            failed.iter().take(MOST_GIVEN).chain(passed.iter().take(MOST_GIVEN))
        {
            trials.note(Trial { runnable: runnable.clone(), result: result.clone() });
        }
        trials
    }

    pub(super) fn first_failure(&self) -> &Trial {
        &self.list[0]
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

    pub(super) fn different_outputs(&self) -> usize {
        self.list.iter().filter_map(Trial::output).collect::<HashSet<_>>().len()
    }

    pub(super) fn has_tried(&self, case: &Case) -> bool {
        self.seen.contains(case)
    }

    /// The least time that any run has taken from start to end.
    pub(super) fn start_up(&self) -> Duration {
        let used =
            self.list.iter().filter(|it| !it.result.is_warm).filter_map(|it| it.result.resources);
        used.map(|used| used.wall_time).min().unwrap_or_default()
    }

    /// Runs a case as the judge would, so that the result can be shown as a verdict.
    pub(super) fn run(&mut self, runnable: Runnable) -> Result<Trial, Error> {
        let result = self.runners.run(self.program, &runnable)?;
        let trial = Trial { runnable, result };
        self.note(trial.clone());
        Ok(trial)
    }

    /// Runs those of these small cases that are new, quickly, for evidence alone.
    pub(super) fn ask<'b>(
        &mut self,
        probes: impl IntoIterator<Item = &'b Runnable>,
    ) -> Result<(), Error> {
        let mut planned = HashSet::new();
        let is_new = |it: &&'b Runnable| !self.has_tried(&it.case) && planned.insert(&it.case);
        let probes: Vec<Runnable> = probes.into_iter().filter(is_new).cloned().collect();
        let time_limit = PROBE_TIME + 2 * self.start_up().min(PROBE_TIME);
        let is_warm = self.runners.would_run_warm(self.program, probes.len());
        for some in probes.chunks(if is_warm { PROBES_IN_ONE_JVM } else { PROBES_AT_ONCE }) {
            if self.stalled >= MOST_STALLED {
                break;
            }
            let results = self.runners.run_many(self.program, some, time_limit)?;
            for (runnable, result) in some.iter().cloned().zip(results) {
                let limits = [Verdict::TimeLimit, Verdict::MemoryLimit, Verdict::OutputLimit];
                self.stalled += usize::from(limits.contains(&result.verdict));
                self.note(Trial { runnable, result });
            }
        }
        Ok(())
    }

    fn note(&mut self, trial: Trial) {
        if self.seen.insert(trial.runnable.case.clone()) {
            self.list.push(trial);
        }
    }
}
