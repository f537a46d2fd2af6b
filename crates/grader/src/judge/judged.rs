//! What judging finds out.

use std::sync::Arc;
use std::time::Duration;

use ladderpipe_io::{Message, Verdict};
use ladderpipe_runner::Limits;
use serde::{Serialize, Serializer};

use crate::diagnosis::{Counterexample, Diagnosis};
use crate::error::Error;
use crate::problem::{AnyProblem, ListedCase};
use crate::running::{Resources, RunResult};
use crate::tally::Tally;

/// All that was found out about one solution.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Judged {
    /// Its path or its command. For a bare [`Program`](ladderpipe_runner::Program), its tool.
    pub name: String,
    /// Such as `C++`; `None` for a command, or if it does not build.
    pub language: Option<&'static str>,
    /// Its interpreter or its compiler, if it builds.
    pub tool: Option<String>,
    /// Whether it ran in the sandbox.
    pub is_confined: bool,
    /// What the compiler said, if it does not build.
    pub compiler_message: Option<Message>,
    /// Why we failed to judge it, if we did. Its rows are then all `INVALID`.
    pub trouble: Option<Message>,
    /// See [`Judged::problem`].
    #[serde(skip)]
    pub(super) problem: Option<Arc<dyn AnyProblem>>,
    /// The limits on its first case.
    pub limits: Option<Limits>,
    /// One for each case, in order, whether it was run or not.
    pub cases: Vec<JudgedCase>,
    /// How it did on fresh cases, if it was tried on any.
    pub stress: Option<Stress>,
    /// A small case on which it fails.
    pub counterexample: Option<Counterexample>,
    /// Why it fails, as far as that was found.
    pub diagnosis: Diagnosis,
}

/// One solution on one case.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct JudgedCase {
    /// The case, which all solutions share.
    pub case: Arc<ListedCase>,
    /// What the solution did.
    pub result: RunResult,
}

/// One solution on fresh cases.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Stress {
    /// It gives the same cases again.
    pub seed: u64,
    /// The cases that it passed.
    pub passed: usize,
    /// The one that ended the run.
    pub failure: Option<JudgedCase>,
}

impl Judged {
    /// Each case, and last the fresh case that failed, if one did.
    pub fn rows(&self) -> impl Iterator<Item = &JudgedCase> {
        let fresh = self.stress.as_ref().and_then(|stress| stress.failure.as_ref());
        self.cases.iter().chain(fresh)
    }

    /// The problem that it was judged on, or was to be.
    pub fn problem(&self) -> Option<&dyn AnyProblem> {
        self.problem.as_deref()
    }

    /// Whether it was judged on this problem.
    pub(crate) fn is_for(&self, problem: &dyn AnyProblem) -> bool {
        self.problem().is_some_and(|own| own.name() == problem.name())
    }

    /// The first row for which the solution is to blame.
    pub fn first_failure(&self) -> Option<&JudgedCase> {
        self.rows().find(|row| row.result.is_failure())
    }

    /// That of its first failure. A solution that could be run on no case is `INVALID`.
    pub fn verdict(&self) -> Verdict {
        match self.first_failure() {
            Some(failure) => failure.result.verdict,
            None if self.passed() == 0 => Verdict::Invalid,
            None => Verdict::Accepted,
        }
    }

    /// The name of the mistake behind that failure, if the evidence fits one.
    pub fn mistake(&self) -> Option<&'static str> {
        self.diagnosis.mistakes.first().map(|mistake| mistake.name)
    }

    /// The number of the given cases that it passed.
    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|row| row.result.verdict == Verdict::Accepted).count()
    }

    /// The number of them whose times were taken in warm runs. See [`Judge::fresh`](crate::Judge::fresh).
    pub fn warm_cases(&self) -> usize {
        self.cases.iter().filter(|row| row.result.is_warm).count()
    }

    /// The most CPU time that any of them took.
    pub fn most_time(&self) -> Option<Duration> {
        self.resources().map(|used| used.cpu_time).max()
    }

    /// The CPU time of all of them together, if any was run.
    pub fn total_time(&self) -> Option<Duration> {
        self.resources().map(|used| used.cpu_time).reduce(|total, time| total + time)
    }

    /// The most memory that any of them took.
    pub fn most_memory_kib(&self) -> Option<u64> {
        self.resources().map(|used| used.memory_kib).max()
    }

    /// `passed 146 of 300; at most 9 ms of 2s, 3 MB of 512`, if any case was run.
    pub fn usage(&self) -> Option<Message> {
        let limits = self.limits?;
        let message = Message::new("judged-passed")
            .counting("passed", self.passed())
            .counting("cases", self.cases.len())
            .with("time", self.most_time()?.as_millis())
            .with("time-limit", format_args!("{:?}", limits.cpu_time))
            .with("memory", self.most_memory_kib()?.div_ceil(1024))
            .with("memory-limit", limits.memory_mib);
        Some(message)
    }

    fn resources(&self) -> impl Iterator<Item = Resources> {
        self.cases.iter().filter_map(|row| row.result.resources)
    }
}

/// Several solutions, each judged on the cases of its problem.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Judgement {
    /// All of them, in the order given.
    pub solutions: Vec<Judged>,
    /// The ones that we failed to judge, which is no verdict on them, each with its error.
    pub unjudged: Vec<Unjudged>,
    /// The problems that they were judged on, each once.
    pub problems: Vec<Arc<dyn AnyProblem>>,
}

/// A solution that could not be judged, for want of its compiler, say.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Unjudged {
    /// Its path or its command.
    pub name: String,
    /// What went wrong. It serializes as its message.
    #[serde(serialize_with = "as_message")]
    pub error: Error,
}

fn as_message<S: Serializer>(error: &Error, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(error)
}

impl Judgement {
    /// The verdicts of all the rows.
    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        for row in self.solutions.iter().flat_map(Judged::rows) {
            tally.add(row.result.verdict);
        }
        tally
    }

    /// The verdicts of the solutions.
    pub fn solution_tally(&self) -> Tally {
        let mut tally = Tally::default();
        for judged in &self.solutions {
            tally.add(judged.verdict());
        }
        tally
    }

    /// That of the first solution that has one.
    pub fn first_counterexample(&self) -> Option<&Counterexample> {
        self.solutions.iter().find_map(|judged| judged.counterexample.as_ref())
    }
}
