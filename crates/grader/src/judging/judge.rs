//! The settings of a judge, and the order of its work.

use std::io;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use ladderpipe_io::Verdict;
use ladderpipe_judge::Program;
use rayon::prelude::*;

use super::cases::{Cases, TestCase};
use super::counterexample;
use super::decide_verdict::RunResult;
use super::in_order::run_until_failures;
use super::judged::{Judged, JudgedCase, Judgement, Unjudged};
use super::runners::{RunSettings, Runners};
use super::stress::{StressSettings, stress};
use super::submission::Submission;
use crate::control::{Control, Stage};
use crate::error::Error;

/// Runs programs on cases, and finds a small case on which each fails. **It is no sandbox.**
///
/// ```
/// use ladderpipe_grader::{Cases, Judge, Problem, Program, Verdict};
/// # if ladderpipe_judge::check_platform().is_err() { return Ok(eprintln!("not run: no Unix")) }
///
/// let always_zero = Program::from_command("echo 0")?;
/// let judged = Judge::new().max_failures(1).run(&always_zero, &Cases::suite(Problem::Ladder))?;
/// assert_eq!(judged.verdict(), Verdict::WrongAnswer);
/// let small = judged.counterexample.unwrap();
/// assert_eq!((small.input.as_str(), small.expected), ("2 1 1\n1 1\n", (-1).into()));
/// # Ok::<(), ladderpipe_grader::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Judge {
    max_failures: usize,
    shrink: bool,
    runs: RunSettings,
    stress: StressSettings,
    control: Control,
}

/// A solution that has been run, with its program, which shrinking still needs.
struct Tried {
    judged: Judged,
    /// `None` if it does not build.
    program: Option<Program>,
}

impl Default for Judge {
    fn default() -> Self {
        Self::new()
    }
}

impl Judge {
    /// It runs every case under the statement's limits, and shrinks the first failure.
    pub fn new() -> Self {
        Self {
            max_failures: usize::MAX,
            shrink: true,
            runs: RunSettings::default(),
            stress: StressSettings::default(),
            control: Control::new(),
        }
    }

    /// Skips a solution's remaining cases after this many failures, and at least one.
    pub fn max_failures(mut self, most: usize) -> Self {
        self.max_failures = most.max(1);
        self
    }

    /// Sets whether the counterexample is made small, or is just the first failing case.
    pub fn shrink(mut self, shrink: bool) -> Self {
        self.shrink = shrink;
        self
    }

    /// Sets the CPU time for a case, with no extra for slow languages.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.runs.time_limit = Some(limit);
        self
    }

    /// Sets the resident memory in the same way.
    pub fn memory_limit_mib(mut self, limit: u64) -> Self {
        self.runs.memory_limit_mib = Some(limit);
        self
    }

    /// Goes on with fresh cases for this long, once a solution has passed.
    pub fn stress(mut self, time: Duration) -> Self {
        self.stress.time = Some(time);
        self
    }

    /// Sets the seed of those cases, in place of a new one.
    pub fn seed(mut self, seed: u64) -> Self {
        self.stress.seed = Some(seed);
        self
    }

    /// Starts programs from the helper process that `command` gives. Without one, a program's peak
    /// memory reads no lower than this process's. See [`ladderpipe_judge::Runner::with_helper`].
    pub fn helper(mut self, command: fn() -> io::Result<Command>) -> Self {
        self.runs.helper = Some(command);
        self
    }

    /// Sets who hears of its progress, and what stops it.
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }

    /// Judges one program. It fails if there is no case, or the program cannot be started.
    pub fn run(&self, program: &Program, cases: &Cases) -> Result<Judged, Error> {
        let runners = self.runners_for(cases)?;
        let mut judged = self.run_cases(&runners, program.tool(), program, cases)?;
        let _stage = self.control.begin(Stage::Shrinking, None);
        judged.counterexample = counterexample::find(&runners, program, &judged, self.shrink)?;
        Ok(judged)
    }

    /// Builds and judges each solution. One that cannot be judged does not stop the others, so this
    /// fails only if there is no case, or if the whole job is cancelled or breaks down.
    pub fn run_all(&self, solutions: &[Submission], cases: &Cases) -> Result<Judgement, Error> {
        let runners = self.runners_for(cases)?;
        let mut tried = Vec::new();
        let mut unjudged = Vec::new();
        for (solution, built) in solutions.iter().zip(self.build_all(solutions)) {
            match self.try_solution(&runners, solution.name(), built, cases) {
                Ok(one) => tried.push(one),
                Err(error @ Error::Program(_)) => {
                    unjudged.push(Unjudged { name: solution.name().into(), error });
                }
                Err(error) => return Err(error),
            }
        }
        self.find_counterexamples(&runners, &mut tried)?;
        Ok(Judgement { solutions: tried.into_iter().map(|one| one.judged).collect(), unjudged })
    }

    fn runners_for(&self, cases: &Cases) -> Result<Runners, Error> {
        ladderpipe_judge::check_platform()?;
        if cases.list.is_empty() {
            return Err(Error::NoCase);
        }
        Ok(Runners::new(self.runs, self.control.cancellation()))
    }

    fn build_all(&self, solutions: &[Submission]) -> Vec<Result<Program, ladderpipe_judge::Error>> {
        let _stage = self.control.begin(Stage::Building, None);
        let cancel = self.control.cancellation();
        solutions.par_iter().with_max_len(1).map(|solution| solution.build(cancel)).collect()
    }

    fn try_solution(
        &self,
        runners: &Runners,
        name: &str,
        built: Result<Program, ladderpipe_judge::Error>,
        cases: &Cases,
    ) -> Result<Tried, Error> {
        if let Err(ladderpipe_judge::Error::Compile(message)) = built {
            let judged = Judged {
                name: name.into(),
                cases: rows(cases, Vec::new(), &RunResult::not_built(&message)),
                compiler_message: Some(message),
                ..Judged::default()
            };
            return Ok(Tried { judged, program: None });
        }
        let program = built?;
        let judged = self.run_cases(runners, name, &program, cases)?;
        Ok(Tried { judged, program: Some(program) })
    }

    /// Runs the given cases and then, if they all pass, fresh ones.
    fn run_cases(
        &self,
        runners: &Runners,
        name: &str,
        program: &Program,
        cases: &Cases,
    ) -> Result<Judged, Error> {
        let stage = self.control.begin(Stage::Judging(name), Some(cases.list.len() as u64));
        let results = run_until_failures(self.max_failures, |index| {
            let Some(case) = cases.list.get(index) else { return Ok(None) };
            let result = match &case.runnable {
                Ok(runnable) => runners.run(program, runnable)?,
                Err(why) => RunResult::without_run(Verdict::Invalid, why),
            };
            stage.advance(1, 1);
            Ok(Some(result))
        })?;
        drop(stage);

        let mut judged = Judged {
            name: name.into(),
            language: program.language().map(|language| language.name()),
            tool: Some(program.tool().into()),
            cases: rows(cases, results, &RunResult::without_run(Verdict::Skipped, "")),
            ..Judged::default()
        };
        if let Some(problem) = cases.problem() {
            judged.limits = Some(runners.limits(program, problem));
            if judged.first_failure().is_none() {
                judged.stress = stress(runners, program, problem, self.stress, &self.control)?;
            }
        }
        Ok(judged)
    }

    /// Shrinking is serial, so the solutions take a thread each.
    fn find_counterexamples(&self, runners: &Runners, tried: &mut [Tried]) -> Result<(), Error> {
        let _stage = self.control.begin(Stage::Shrinking, None);
        tried.par_iter_mut().with_max_len(1).try_for_each(|Tried { judged, program }| {
            if let Some(program) = program {
                judged.counterexample =
                    counterexample::find(runners, program, judged, self.shrink)?;
            }
            Ok(())
        })
    }
}

/// A row for each case: the `results` of the first ones, and `otherwise` for the sound ones left.
fn rows(cases: &Cases, results: Vec<RunResult>, otherwise: &RunResult) -> Vec<JudgedCase> {
    let mut results = results.into_iter();
    let row = |case: &Arc<TestCase>| {
        let result = results.next().unwrap_or_else(|| match &case.runnable {
            Ok(_) => otherwise.clone(),
            Err(why) => RunResult::without_run(Verdict::Invalid, why),
        });
        JudgedCase { case: Arc::clone(case), result }
    };
    cases.list.iter().map(row).collect()
}
