//! Running a program on a test, from any thread and under the right limits.
//!
//! [`Runners`] starts the program, and runs it again alone if the machine may be to blame. `result`
//! turns the run into a verdict, and `printed` keeps what a person is shown of its output. `warm` runs
//! many tests with one start of a JVM or of Python. Both the judge and the diagnosis run programs
//! through here.

mod places;
mod printed;
mod result;
mod warm;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, RwLock};
use std::time::Duration;

use ladderpipe_io::{Verdict, lock};
use ladderpipe_runner::{Cancel, Invocation, Limits, Program, Run, Runner, SupervisorCommand};
use rayon::prelude::*;

pub(crate) use self::places::AnswerPlace;
pub(crate) use self::printed::{OUTPUT_CHARACTERS, expected_words, first_lines, spelled_out};
pub(crate) use self::result::how_it_ended;
pub use self::result::{Resources, RunResult};
pub(crate) use self::warm::warm_pass;
use crate::error::Error;
use crate::problem::{AnyProblem, InputCheck, ListedCase, Test};

/// The `TLE` that is reported is let run for this many times its limit.
const LIMITS_TO_RUN_ON: u32 = 3;
/// A program that shares its core with another takes less than this many times the CPU time.
const MOST_SLOWING: u32 = 2;

/// How programs are started, and the limits that replace the problem's.
#[derive(Clone, Copy, Default)]
pub(crate) struct RunSettings {
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit_mib: Option<u64>,
    pub(crate) supervisor: Option<SupervisorCommand>,
    /// Whether every run has a new process, even of a JVM or of Python.
    pub(crate) is_fresh: bool,
}

/// A runner for each thread that needs one.
pub(crate) struct Runners {
    settings: RunSettings,
    cancel: Cancel,
    idle: Mutex<Vec<Runner>>,
    /// Every run holds this to read; one that must be alone holds it to write.
    machine: RwLock<()>,
    /// Those that [`Runners::side_by_side`] has yet to finish.
    solutions_left: AtomicUsize,
}

impl Runners {
    pub(crate) fn new(settings: RunSettings, cancel: &Cancel) -> Self {
        Self {
            settings,
            cancel: cancel.clone(),
            idle: Mutex::default(),
            machine: RwLock::default(),
            solutions_left: AtomicUsize::new(0),
        }
    }

    /// Does the `work` for each solution. They take a thread each, so that each needs only one warm
    /// runtime and runs no case in vain, and threads that are left over help the last ones.
    pub(crate) fn side_by_side<Solution: Send, Done: Send>(
        &self,
        solutions: Vec<Solution>,
        work: impl Fn(Solution) -> Done + Sync,
    ) -> Vec<Done> {
        self.solutions_left.store(solutions.len(), Relaxed);
        let finish = |solution| {
            let done = work(solution);
            self.solutions_left.fetch_sub(1, Relaxed);
            done
        };
        solutions.into_par_iter().with_max_len(1).map(finish).collect()
    }

    fn threads_for_a_solution(&self) -> usize {
        rayon::current_num_threads().div_ceil(self.solutions_left.load(Relaxed).max(1))
    }

    /// The problem's, with the language's extras if it allows any. A setting is final.
    pub(crate) fn limits(&self, program: &Program, problem: &dyn AnyProblem) -> Limits {
        let mut limits = problem.limits();
        if problem.allows_extras() {
            limits = program.with_extras(limits);
        }
        limits.cpu_time = self.settings.time_limit.unwrap_or(limits.cpu_time);
        limits.memory_mib = self.settings.memory_limit_mib.unwrap_or(limits.memory_mib);
        limits
    }

    /// Runs the program on the test, and once more alone if the machine may be to blame. A
    /// failure on an input that the problem does not allow is `INVALID`.
    pub(crate) fn run(&self, program: &Program, test: &Test) -> Result<RunResult, Error> {
        let limits = self.limits(program, &*test.problem);
        let mut run = self.run_beside_others(program, test, limits)?;
        if run.is_in_doubt(limits) {
            run = self.run_alone(program, test, limits)?;
        }
        let result = RunResult::of(&run, test, limits);
        if result.as_ref().is_ok_and(|result| !result.is_failure()) {
            return result;
        }
        // An illegal input may have broken the checker, as well as the program.
        match test.problem.check_input(test)? {
            InputCheck::Legal => result,
            InputCheck::Illegal(why) => Ok(RunResult::invalid(&why)),
        }
    }

    /// The same for a case, which is `INVALID` if it has no test.
    pub(crate) fn run_case(
        &self,
        program: &Program,
        case: &ListedCase,
    ) -> Result<RunResult, Error> {
        match &case.test {
            Ok(test) => self.run(program, test),
            Err(why) => Ok(RunResult::invalid(why)),
        }
    }

    /// If the `result` is a `TLE`, finds out by how much. Alone, the program may even be in time.
    pub(crate) fn run_on(
        &self,
        program: &Program,
        test: &Test,
        result: &mut RunResult,
    ) -> Result<(), Error> {
        let limits = self.limits(program, &*test.problem);
        if result.verdict != Verdict::TimeLimit || !result.has_worked_for_over(limits.cpu_time) {
            return Ok(());
        }
        let mut longer = limits;
        longer.cpu_time = limits.cpu_time.saturating_mul(LIMITS_TO_RUN_ON);
        longer.overrun_percent = 0;
        // Other solutions wait for a run that is alone, so one that is far over is spared it.
        let may_be_in_time_alone =
            |run: &Run| run.cpu_time < limits.cpu_time.saturating_mul(MOST_SLOWING);
        let has_neighbours = self.solutions_left.load(Relaxed) > 1;
        let beside = has_neighbours.then(|| self.run_beside_others(program, test, longer));
        let run = match beside.transpose()? {
            Some(run) if !may_be_in_time_alone(&run) => run,
            _ => self.run_alone(program, test, longer)?,
        };
        *result = RunResult::of_longer_run(&run, test, limits)?;
        Ok(())
    }

    /// Runs one of a problem's own programs.
    pub(crate) fn invoke(
        &self,
        program: &Program,
        invocation: &Invocation<'_>,
        limits: Limits,
    ) -> Result<Run, Error> {
        let mut runner = self.take_runner()?;
        let run = runner.run_with(program, invocation, limits)?;
        lock(&self.idle).push(runner);
        Ok(run)
    }

    fn is_fresh(&self) -> bool {
        self.settings.is_fresh
    }

    /// See [`Runner::run_warm`].
    fn run_warm(
        &self,
        program: &Program,
        inputs: &[&[u8]],
        limits: Limits,
    ) -> Result<Vec<Option<Run>>, Error> {
        let _beside_others = self.machine.read();
        let mut runner = self.take_runner()?;
        let runs = runner.run_warm(program, inputs, limits)?;
        lock(&self.idle).push(runner);
        Ok(runs)
    }

    pub(crate) fn run_beside_others(
        &self,
        program: &Program,
        test: &Test,
        limits: Limits,
    ) -> Result<Run, Error> {
        let _beside_others = self.machine.read();
        self.run_once(program, test, limits)
    }

    fn run_alone(&self, program: &Program, test: &Test, limits: Limits) -> Result<Run, Error> {
        let _alone = self.machine.write();
        let run = self.run_once(program, test, limits)?;
        if run.was_starved(limits) { Err(Error::TooBusy) } else { Ok(run) }
    }

    fn run_once(&self, program: &Program, test: &Test, limits: Limits) -> Result<Run, Error> {
        self.invoke(program, &Invocation { stdin: &test.input, ..Invocation::default() }, limits)
    }

    fn take_runner(&self) -> Result<Runner, ladderpipe_runner::Error> {
        if let Some(idle) = lock(&self.idle).pop() {
            return Ok(idle);
        }
        Runner::start(self.settings.supervisor, &self.cancel)
    }
}
