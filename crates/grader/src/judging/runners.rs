//! Running programs from any thread, under the right limits.

use std::io;
use std::process::Command;
use std::sync::{Mutex, RwLock};
use std::time::Duration;

use ladderpipe_core::Problem;
use ladderpipe_judge::{Cancel, Limits, Program, Runner};

use super::cases::Runnable;
use super::decide_verdict::RunResult;
use crate::error::Error;
use crate::threads::lock;

/// How programs are started, and the limits that replace the statement's.
#[derive(Clone, Copy, Default)]
pub(super) struct RunSettings {
    pub(super) time_limit: Option<Duration>,
    pub(super) memory_limit_mib: Option<u64>,
    pub(super) helper: Option<fn() -> io::Result<Command>>,
}

/// A runner for each thread that needs one.
pub(super) struct Runners {
    settings: RunSettings,
    cancel: Cancel,
    idle: Mutex<Vec<Runner>>,
    /// Every run holds this to read; one that must be alone holds it to write.
    machine: RwLock<()>,
}

impl Runners {
    pub(super) fn new(settings: RunSettings, cancel: &Cancel) -> Self {
        Self {
            settings,
            cancel: cancel.clone(),
            idle: Mutex::default(),
            machine: RwLock::default(),
        }
    }

    /// The statement's, with the language's extras if it allows any. A setting is final.
    pub(super) fn limits(&self, program: &Program, problem: Problem) -> Limits {
        let mut limits = Limits::new(problem.time_limit(), problem.memory_limit_mib());
        if problem.allows_extras()
            && let Some(language) = program.language()
        {
            limits = language.with_extras(limits);
        }
        limits.cpu_time = self.settings.time_limit.unwrap_or(limits.cpu_time);
        limits.memory_mib = self.settings.memory_limit_mib.unwrap_or(limits.memory_mib);
        limits
    }

    /// Runs the program on the case, and once more alone if it is only just out of time.
    pub(super) fn run(&self, program: &Program, case: &Runnable) -> Result<RunResult, Error> {
        let limits = self.limits(program, case.problem);
        let mut runner = self.take_runner()?;
        let shared = self.machine.read();
        let mut run = runner.run(program, case.input.as_bytes(), limits)?;
        drop(shared);
        if run.is_narrow_miss(limits) {
            let _alone = self.machine.write();
            run = runner.run(program, case.input.as_bytes(), limits)?;
        }
        lock(&self.idle).push(runner);
        Ok(RunResult::of(&run, &case.expected, limits))
    }

    fn take_runner(&self) -> Result<Runner, ladderpipe_judge::Error> {
        if let Some(idle) = lock(&self.idle).pop() {
            return Ok(idle);
        }
        let runner = match self.settings.helper {
            Some(helper) => Runner::with_helper(helper()?)?,
            None => Runner::new()?,
        };
        Ok(runner.until(&self.cancel))
    }
}
