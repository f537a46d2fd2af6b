//! `judge`: build each solution, run it on the cases, shrink its first failure, and report.

mod counterexample;
mod court;
mod solutions;
mod telling;
mod trials;

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use anyhow::ensure;
use ladderpipe_core::{Cap, Family};
use ladderpipe_io::{Answers, Reader, Verdict};
use ladderpipe_judge::{Error, Limits, Program};
use rayon::prelude::*;

use super::judge_args::Args;
use crate::exit::Exit;
use crate::output::Sink;
use crate::progress::Progress;
use crate::terminal;
use court::{Court, Ruling, until_failures};
use solutions::Solution;
use trials::{Listed, Trial};

/// All that was found out about one solution.
struct Judged<'a> {
    solution: &'a Solution,
    /// Or what the compiler said.
    program: Result<Program, String>,
    limits: Option<Limits>,
    /// One for each case.
    rulings: Vec<Ruling>,
    stress: Option<Stress>,
    counterexample: Option<(Trial, Ruling)>,
}

struct Stress {
    seed: u64,
    passed: u64,
    failure: Option<(Listed, Ruling)>,
}

impl<'a> Judged<'a> {
    /// Each case with its ruling, and last the fresh case that failed, if one did.
    fn rows(&'a self, cases: &'a [Listed]) -> impl Iterator<Item = (&'a Listed, &'a Ruling)> {
        let fresh = self
            .stress
            .iter()
            .flat_map(|stress| &stress.failure)
            .map(|(listed, ruling)| (listed, ruling));
        cases.iter().zip(&self.rulings).chain(fresh)
    }

    fn first_failure(&'a self, cases: &'a [Listed]) -> Option<(&'a Listed, &'a Ruling)> {
        self.rows(cases).find(|(_, ruling)| ruling.is_failure())
    }
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let start = Instant::now();
    let solutions = solutions::find(args)?;
    let mut options = args.rules.read_options(Answers::Stored);
    options.keep_inputs = true;
    let mut reader = Reader::open(&args.cases, options)?;
    let named = solutions
        .iter()
        .flat_map(|solution| &solution.source)
        .chain(&args.cases)
        .map(PathBuf::as_path);
    let commands =
        args.run.iter().flat_map(|command| command.split_whitespace()).map(std::path::Path::new);
    let inputs: Vec<_> = named.chain(commands).chain(reader.paths()).collect();
    let table = args.destination.open(
        args.destination.format(),
        ("ladderpipe judge", telling::COLUMNS, Cap::STATEMENT),
        inputs.iter().copied(),
    )?;
    ensure!(
        args.save.is_none() || args.save != args.destination.output,
        "--save and --output name the same file"
    );
    let save = args.save.as_deref().map(|path| Sink::open(Some(path), inputs)).transpose()?;

    let hints = solutions::problems(&solutions);
    let cases = if args.cases.is_empty() {
        trials::from_suite(args, &hints)
    } else {
        trials::from_reader(&mut reader, args, &hints)
    }?;

    crate::interrupt::unwind_on_interrupt();
    let progress = Progress::stage("building");
    let programs: Vec<_> = solutions.par_iter().with_max_len(1).map(Solution::build).collect();
    drop(progress);

    let (court, mut judged, mut exit) = (Court::new(args), Vec::new(), Exit::AllWell);
    for (solution, program) in solutions.iter().zip(programs) {
        match judge(&court, args, solution, program, &cases) {
            Ok(found) => judged.push(found),
            Err(Error::Interrupted) => return Ok(Exit::Interrupted),
            // The runner's own failure is no verdict, and the rest of the class is still judged.
            Err(error) => {
                terminal::error(format_args!("{}: {error}", solution.name));
                exit = Exit::Trouble;
            }
        }
    }
    if judged.is_empty() {
        return Ok(exit);
    }

    let progress = Progress::stage("looking for a smaller case");
    judged.par_iter_mut().with_max_len(1).try_for_each(|judged| {
        if let (Ok(program), Some((Listed { trial: Ok(trial), .. }, ruling))) =
            (&judged.program, judged.first_failure(&cases))
        {
            let runs = judged.rulings.iter().filter(|ruling| ruling.usage.is_some());
            let start_up = runs.map(|ruling| ruling.wall_time).min().unwrap_or_default();
            judged.counterexample = Some(counterexample::shrunk(
                &court,
                program,
                (trial.clone(), ruling.clone()),
                start_up,
            )?);
        }
        Ok::<_, Error>(())
    })?;
    drop(progress);

    let first_input =
        judged.iter().find_map(|judged| Some(&judged.counterexample.as_ref()?.0.input));
    if let (Some(mut save), Some(input)) = (save, first_input) {
        save.with(|out| out.write_all(input.as_bytes()))?;
        save.finish()?;
    }
    Ok(exit.max(telling::tell(args, &cases, &judged, table, start.elapsed())?))
}

fn judge<'a>(
    court: &Court<'_>,
    args: &Args,
    solution: &'a Solution,
    program: Result<Program, Error>,
    cases: &[Listed],
) -> Result<Judged<'a>, Error> {
    let program = match program {
        Err(Error::Compile(complaint)) => Err(complaint),
        program => Ok(program?),
    };
    let problem = cases.iter().find_map(|listed| Some(listed.trial.as_ref().ok()?.problem));
    let (mut rulings, mut stress) = (Vec::new(), None);
    if let Ok(program) = &program {
        let most = args.max_failures.unwrap_or(if args.cases.is_empty() { 1 } else { usize::MAX });
        let progress = Progress::new(&solution.name, Some(cases.len() as u64));
        rulings = until_failures(most, |index| {
            let ruling = cases.get(index)?.trial.as_ref().map_or_else(
                |why| Ok(Ruling::without_run(Verdict::Invalid, why)),
                |trial| court.rule(program, trial),
            );
            progress.advance(1, 1);
            Some(ruling)
        })?;
        drop(progress);
        if let (Some(time), Some(problem), false) =
            (args.stress, problem, rulings.iter().any(Ruling::is_failure))
        {
            stress = Some(run_stress(court, program, problem, args.seed, time)?);
        }
    }
    let not_run = |listed: &Listed| match (&listed.trial, &program) {
        (Err(why), _) => Ruling::without_run(Verdict::Invalid, why),
        (_, Ok(_)) => Ruling::without_run(Verdict::Skipped, ""),
        (_, Err(complaint)) => {
            let first = complaint
                .lines()
                .find(|line| line.to_lowercase().contains("error"))
                .or(complaint.lines().next());
            Ruling::without_run(Verdict::CompileError, first.unwrap_or_default())
        }
    };
    rulings.extend(cases[rulings.len()..].iter().map(not_run));
    let limits =
        program.as_ref().ok().zip(problem).map(|(program, problem)| court.limits(program, problem));
    Ok(Judged { solution, program, limits, rulings, stress, counterexample: None })
}

fn run_stress(
    court: &Court<'_>,
    program: &Program,
    problem: ladderpipe_core::Problem,
    seed: Option<u64>,
    time: Duration,
) -> Result<Stress, Error> {
    let seed = seed.unwrap_or_else(|| {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |now| now.subsec_micros().into())
    });
    let fresh = |index: usize| {
        let sample = Family::mixed_sample(problem, seed, index as u64);
        Listed::of(format!("stress-{seed}/{}", super::generate::id(index as u64, &sample)), sample)
    };
    let (progress, start) = (Progress::new("stress", None), Instant::now());
    let mut rulings = until_failures(1, |index| {
        let trial = (start.elapsed() < time).then(|| fresh(index))?.trial.ok()?;
        progress.advance(1, 1);
        Some(court.rule(program, &trial))
    })?;
    let failure =
        rulings.pop_if(|ruling| ruling.is_failure()).map(|ruling| (fresh(rulings.len()), ruling));
    Ok(Stress { seed, passed: rulings.len() as u64, failure })
}
