//! Judging programs on the cases of any problem.
//!
//! [`Judge::run_each`] does the work in this order:
//!
//! 1. It builds all the solutions. `placing` finds the problem of any that names none.
//! 2. It runs them on their cases, side by side, and then each that has passed on fresh ones.
//!    `in_order` spreads the cases over idle threads, and the folder `running` gives one its verdict.
//! 3. It gives the first failure of each to the folder `diagnosis`, which finds a small case that
//!    shows it and names the mistake.
//!
//! `judged` has the results, `report` makes a table of them, and `finding` explains a failure.

mod finding;
mod in_order;
mod judged;
mod placing;
mod report;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ladderpipe_io::{Message, Verdict};
use ladderpipe_runner::{Builder, Program, Sandbox, SupervisorCommand};
use rayon::prelude::*;

pub(crate) use self::finding::finding_for_student;
use self::in_order::{EarlyEnd, StressSettings, run_given_cases, skipped, stress};
pub use self::judged::{Judged, JudgedCase, Judgement, Stress, Unjudged};
use self::placing::Placing;
use crate::control::{Control, Stage};
use crate::diagnosis::{Diagnoser, Diagnosis, DiagnosisSettings, Trial, of_unbuilt};
use crate::error::Error;
use crate::problem::{CaseSets, Cases, ListedCase, not_judged};
use crate::running::{RunResult, RunSettings, Runners};
use crate::solutions::Submission;

/// Runs programs on cases. For each that fails, it finds a small case and tries to name the mistake.
///
/// ```
/// use ladderpipe_grader::{Cases, Judge, Problem, Submission, Verdict};
/// # if cfg!(windows) { return Ok(eprintln!("not run: it uses a command of Unix")); }
///
/// let always_zero = [Submission::command("echo 0")];
/// let suite = Cases::suite(Problem::Ladder).into();
/// let judgement = Judge::new().max_failures(1).run_each(&always_zero, &suite)?;
/// assert_eq!(judgement.solutions[0].verdict(), Verdict::WrongAnswer);
/// let small = judgement.first_counterexample().unwrap();
/// assert_eq!((small.input.as_str(), small.expected.as_str()), ("2 1 1\n1 1\n", "-1"));
/// # Ok::<(), ladderpipe_grader::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Judge {
    early_end: EarlyEnd,
    diagnosis: DiagnosisSettings,
    sandbox: Sandbox,
    hidden: Vec<PathBuf>,
    runs: RunSettings,
    stress: StressSettings,
    control: Control,
}

impl Default for Judge {
    fn default() -> Self {
        Self::new()
    }
}

impl Judge {
    /// It runs every case under its problem's limits and [`Sandbox::Auto`], and shrinks and
    /// diagnoses the first failure.
    pub fn new() -> Self {
        Self {
            early_end: EarlyEnd { most_failures: usize::MAX, skips_lost_groups: false },
            diagnosis: DiagnosisSettings { shrinks: true, diagnoses: true },
            sandbox: Sandbox::Auto,
            hidden: Vec::new(),
            runs: RunSettings::default(),
            stress: StressSettings::default(),
            control: Control::new(),
        }
    }

    /// Skips a solution's remaining cases after this many failures, and at least one.
    pub fn max_failures(mut self, most: usize) -> Self {
        self.early_end.most_failures = most.max(1);
        self
    }

    /// Sets whether a case that gets `TLE`, `MLE` or `OLE` skips the rest of its group. That saves
    /// much time, and changes no score.
    pub fn skip_lost_groups(mut self, skips: bool) -> Self {
        self.early_end.skips_lost_groups = skips;
        self
    }

    /// Sets whether the counterexample is made small, or is just the first failing case.
    pub fn shrink(mut self, shrink: bool) -> Self {
        self.diagnosis.shrinks = shrink;
        self
    }

    /// Sets whether a program that fails is run on further cases, to name its mistake.
    pub fn diagnose(mut self, diagnose: bool) -> Self {
        self.diagnosis.diagnoses = diagnose;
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

    /// Sets whether every case has a new process. Otherwise Java, Kotlin and Python are first run
    /// warm, which may accept a case that takes under a tenth of its limit, and decides no other.
    pub fn fresh(mut self, fresh: bool) -> Self {
        self.runs.is_fresh = fresh;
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

    /// Sets which solutions [`Judge::run_each`] confines. A ready [`Program`] stays as it was made.
    pub fn sandbox(mut self, sandbox: Sandbox) -> Self {
        self.sandbox = sandbox;
        self
    }

    /// Keeps these sources of cases, with the answers beside them, from confined solutions even if
    /// they lie among the system's files. Anywhere else they are hidden already.
    pub fn hide(mut self, sources: &[impl AsRef<Path>]) -> Self {
        for mut source in sources.iter().filter_map(|it| std::path::absolute(it).ok()) {
            if source.is_file() {
                self.hidden.push(source.clone());
                source.pop();
            }
            self.hidden.push(source);
        }
        self
    }

    /// What the user should know before these solutions are run: that they will not be confined,
    /// if they would be on another system.
    ///
    /// With no sandbox it fails for [`Sandbox::On`], and for [`Sandbox::Auto`] too if a solution was
    /// found in a folder or an archive, which may hold other people's code.
    pub fn check_sandbox(&self, solutions: &[Submission]) -> Result<Option<Message>, Error> {
        if self.sandbox == Sandbox::Off || solutions.is_empty() {
            return Ok(None);
        }
        let Err(reason) = Sandbox::check() else { return Ok(None) };
        match solutions.iter().find(|solution| !solution.was_named_by_user()) {
            _ if self.sandbox == Sandbox::On => Err(reason.into()),
            Some(found) => Err(Error::Unconfined { name: found.name().into(), reason }),
            None => Ok(Some(Message::new("job-no-sandbox").saying("why", reason.message()))),
        }
    }

    /// Starts programs from the supervisor process that `command` gives. Without one, a program's
    /// peak memory reads no lower than this process's.
    pub fn supervisor(mut self, command: SupervisorCommand) -> Self {
        self.runs.supervisor = Some(command);
        self
    }

    /// Sets who hears of its progress, and what stops it.
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }

    /// Judges one program. It fails if there is no case, or the program cannot be started.
    pub fn run(&self, program: &Program, cases: &Cases) -> Result<Judged, Error> {
        if let Some(why) = &cases.trouble {
            return Err(Error::BrokenProblem(why.clone()));
        }
        let runners = self.runners_for([cases])?;
        let name = program.tool();
        let stage = self.control.begin(Stage::Judging(name), Some(cases.list.len() as u64));
        let mut judged = self.run_cases(&runners, name, program, cases, &|| stage.advance(1, 1))?;
        drop(stage);
        self.stress_if_passed(&runners, program, &mut judged)?;
        let _stage = self.control.begin(Stage::Shrinking, None);
        let sandbox = if program.is_confined() { Sandbox::On } else { Sandbox::Off };
        let builder = self.builder(sandbox, &[]);
        look_into_each(&runners, &builder, vec![(program, &mut judged)], self.diagnosis)?;
        Ok(judged)
    }

    /// Builds each solution, and judges it on the cases of its own problem.
    ///
    /// One that cannot be judged does not stop the others, so this fails only if there is no case,
    /// if [`Sandbox::On`] cannot be had, or if the whole job is cancelled or breaks down.
    pub fn run_each(&self, solutions: &[Submission], sets: &CaseSets) -> Result<Judgement, Error> {
        let has_own_cases = |it: &&Submission| sets.candidates(it.problem_name()).is_empty();
        let placed = solutions.iter().filter(has_own_cases);
        let runners = self.runners_for(placed.map(|solution| sets.of(solution.problem_name())))?;
        self.check_sandbox(solutions)?;
        let builder = self.builder(self.sandbox, solutions);
        let built = self.build_all(&builder, solutions);
        let placing = Placing { runners: &runners, sets, solutions };
        let mut tried = Vec::new();
        let mut unjudged = Vec::new();
        for (solution, (cases, one)) in
            solutions.iter().zip(self.try_all(&placing, &builder, built))
        {
            let one = one.and_then(|mut one| {
                if let Some(program) = &one.program {
                    self.stress_if_passed(&runners, program, &mut one.judged)?;
                }
                Ok(one)
            });
            match one {
                Ok(one) => tried.push(one),
                Err(error) if error.is_about_one_solution() => {
                    tried.push(TriedProgram::in_trouble(solution.name(), &error, &cases));
                    unjudged.push(Unjudged { name: solution.name().into(), error });
                }
                Err(error) => return Err(error),
            }
        }
        let _stage = self.control.begin(Stage::Shrinking, None);
        let were_run =
            tried.iter_mut().filter_map(|one| Some((one.program.as_ref()?, &mut one.judged)));
        look_into_each(&runners, &builder, were_run.collect(), self.diagnosis)?;
        let judged: Vec<Judged> = tried.into_iter().map(|one| one.judged).collect();
        let mut problems = sets.problems();
        // A class has a column for each problem that was set, even if nobody has solved it.
        if solutions.iter().all(|solution| solution.student().is_none()) {
            problems.retain(|problem| judged.iter().any(|judged| judged.is_for(&**problem)));
        }
        Ok(Judgement { solutions: judged, unjudged, problems })
    }

    fn runners_for<'a>(&self, sets: impl IntoIterator<Item = &'a Cases>) -> Result<Runners, Error> {
        if sets.into_iter().any(|cases| cases.list.is_empty()) {
            return Err(Error::NoCase);
        }
        Ok(Runners::new(self.runs, self.control.cancellation()))
    }

    fn builder(&self, sandbox: Sandbox, solutions: &[Submission]) -> Builder {
        let folders = solutions.iter().filter_map(Submission::folder);
        let mut builder = Builder::new(sandbox)
            .hide(self.hidden.iter().cloned().chain(folders))
            .until(self.control.cancellation());
        if let Some(command) = self.runs.supervisor {
            builder = builder.supervisor(command);
        }
        builder
    }

    fn build_all(
        &self,
        builder: &Builder,
        solutions: &[Submission],
    ) -> Vec<Result<Program, ladderpipe_runner::Error>> {
        let _stage = self.control.begin(Stage::Building, None);
        solutions.par_iter().with_max_len(1).map(|solution| solution.build(builder)).collect()
    }

    /// Runs each solution on its cases, and gives those too.
    fn try_all<'a>(
        &self,
        placing: &Placing<'a>,
        builder: &Builder,
        built: Vec<Result<Program, ladderpipe_runner::Error>>,
    ) -> Vec<(Cow<'a, Cases>, Result<TriedProgram, Error>)> {
        let Placing { runners, sets, solutions } = *placing;
        let (stage, units, units_of_a_case) = match solutions {
            [only] => (Stage::Judging(only.name()), sets.of(only.problem_name()).list.len(), 1),
            all => (Stage::JudgingSeveral, all.len(), 0),
        };
        let stage = self.control.begin(stage, Some(units as u64));
        let advance = || stage.advance(1, units_of_a_case);
        runners.side_by_side(solutions.iter().zip(built).collect(), |(solution, built)| {
            let tried = match placing.cases_of(solution, &built) {
                Ok(cases) => {
                    let one = self.try_solution(runners, builder, solution, built, cases, &advance);
                    (Cow::Borrowed(cases), one)
                }
                Err(error) => (Cow::Owned(Placing::no_cases(&error)), Err(error)),
            };
            stage.advance(0, 1 - units_of_a_case);
            tried
        })
    }

    fn try_solution(
        &self,
        runners: &Runners,
        builder: &Builder,
        solution: &Submission,
        built: Result<Program, ladderpipe_runner::Error>,
        cases: &Cases,
        advance: &(dyn Fn() + Sync),
    ) -> Result<TriedProgram, Error> {
        let name = solution.name();
        if let Some(why) = &cases.trouble {
            return Err(Error::BrokenProblem(why.clone()));
        }
        if let Err(ladderpipe_runner::Error::Compile(message)) = built {
            let project = solution.project().filter(|_| self.diagnosis.diagnoses);
            let diagnosis =
                project.and_then(|project| of_unbuilt(project, &message.to_string(), builder));
            return Ok(TriedProgram::not_built(
                name,
                message,
                diagnosis.unwrap_or_default(),
                cases,
            ));
        }
        let program = built?;
        let judged = self.run_cases(runners, name, &program, cases, advance)?;
        Ok(TriedProgram { judged, program: Some(program) })
    }

    /// `advance` is called for each case that is done.
    fn run_cases(
        &self,
        runners: &Runners,
        name: &str,
        program: &Program,
        cases: &Cases,
        advance: &(dyn Fn() + Sync),
    ) -> Result<Judged, Error> {
        let results = run_given_cases(runners, program, cases, self.early_end, advance)?;
        Ok(Judged {
            name: name.into(),
            language: program.language().map(|language| language.name()),
            tool: Some(program.tool().into()),
            is_confined: program.is_confined(),
            problem: cases.problem().cloned(),
            limits: cases.problem().map(|problem| runners.limits(program, &**problem)),
            cases: rows(cases, results, &skipped()),
            ..Judged::default()
        })
    }

    fn stress_if_passed(
        &self,
        runners: &Runners,
        program: &Program,
        judged: &mut Judged,
    ) -> Result<(), Error> {
        if let Some(problem) = &judged.problem
            && judged.first_failure().is_none()
        {
            judged.stress = stress(runners, program, problem, self.stress, &self.control)?;
        }
        Ok(())
    }
}

/// A solution that has had its turn, with a row for every case however far it got.
struct TriedProgram {
    judged: Judged,
    /// The diagnosis still needs this. It is `None` if the solution was not run.
    program: Option<Program>,
}

impl TriedProgram {
    fn not_built(name: &str, message: Message, diagnosis: Diagnosis, cases: &Cases) -> Self {
        let judged = Judged {
            name: name.into(),
            problem: cases.problem().cloned(),
            cases: rows(cases, Vec::new(), &RunResult::not_built(&message.to_string())),
            compiler_message: Some(message),
            diagnosis,
            ..Judged::default()
        };
        Self { judged, program: None }
    }

    /// Our own failure is no verdict on the solution, so its rows are `INVALID`.
    fn in_trouble(name: &str, error: &Error, cases: &Cases) -> Self {
        let invalid = RunResult::invalid(&not_judged(error.message()));
        let judged = Judged {
            name: name.into(),
            problem: cases.problem().cloned(),
            cases: rows(cases, Vec::new(), &invalid),
            trouble: Some(error.message()),
            ..Judged::default()
        };
        Self { judged, program: None }
    }
}

/// A row for each case: the `results` of the first ones, and `otherwise` for the sound ones left.
fn rows(cases: &Cases, results: Vec<RunResult>, otherwise: &RunResult) -> Vec<JudgedCase> {
    let mut results = results.into_iter();
    let row = |case: &Arc<ListedCase>| {
        let result = results.next().unwrap_or_else(|| match &case.test {
            Ok(_) => otherwise.clone(),
            Err(why) => RunResult::invalid(why),
        });
        JudgedCase { case: Arc::clone(case), result }
    };
    cases.list.iter().map(row).collect()
}

/// Gives each solution that has failed its counterexample and its diagnosis.
fn look_into_each(
    runners: &Runners,
    builder: &Builder,
    solutions: Vec<(&Program, &mut Judged)>,
    settings: DiagnosisSettings,
) -> Result<(), Error> {
    let failures = solutions.iter().filter_map(|(_, judged)| judged.first_failure());
    let failed_tests = failures.filter_map(|row| row.case.test.as_ref().ok());
    let diagnoser = Diagnoser::new(runners, builder, settings, failed_tests);
    let failed = solutions.into_iter().filter(|(_, judged)| judged.first_failure().is_some());
    let results = runners.side_by_side(failed.collect(), |(program, judged)| {
        let Some(first) = judged.first_failure().and_then(trial_of) else { return Ok(()) };
        let given = judged.rows().filter_map(trial_of).collect();
        let skipped = judged.rows().filter(|row| row.result.verdict == Verdict::Skipped);
        let untried = skipped.filter_map(|row| row.case.test.clone().ok()).collect();
        let (counterexample, diagnosis) = diagnoser.look_into(program, first, given, untried)?;
        judged.counterexample = Some(counterexample);
        judged.diagnosis = diagnosis;
        Ok(())
    });
    results.into_iter().collect()
}

/// `None` if the case was not run.
fn trial_of(JudgedCase { case, result }: &JudgedCase) -> Option<Trial> {
    let test = case.test.as_ref().ok().filter(|_| result.resources.is_some())?;
    Some(Trial { test: test.clone(), result: result.clone() })
}
