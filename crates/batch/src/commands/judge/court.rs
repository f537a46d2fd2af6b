//! Running a program on cases, in parallel, and saying what each run amounts to.

use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::Duration;

use ladderpipe_core::{Answer, Problem};
use ladderpipe_io::Verdict;
use ladderpipe_judge::{Error, Limits, Outcome, Program, Run, Runner};

use super::Args;
use super::trials::Trial;

/// What became of one case.
#[derive(Clone)]
pub(super) struct Ruling {
    pub(super) verdict: Verdict,
    /// The program's words, with single spaces between them.
    pub(super) said: String,
    pub(super) detail: String,
    /// The end of its standard error, if it failed.
    pub(super) stderr: String,
    /// CPU time and KiB, if it ran.
    pub(super) usage: Option<(Duration, u64)>,
    pub(super) wall_time: Duration,
}

impl Ruling {
    pub(super) fn without_run(verdict: Verdict, detail: &str) -> Self {
        Self {
            verdict,
            said: String::new(),
            detail: detail.into(),
            stderr: String::new(),
            usage: None,
            wall_time: Duration::ZERO,
        }
    }

    /// Whether the program is to blame.
    pub(super) fn is_failure(&self) -> bool {
        !matches!(self.verdict, Verdict::Accepted | Verdict::Skipped | Verdict::Invalid)
    }

    fn of(run: &Run, answer: &Answer, limits: Limits) -> Self {
        let (expected, stdout) = (answer.to_string(), String::from_utf8_lossy(&run.stdout));
        let words = stdout.split_ascii_whitespace().flat_map(|word| [" ", word]).skip(1);
        let mut said: String = words.flat_map(str::chars).take(expected.len() + 65).collect();
        if said.chars().count() > expected.len() + 64 {
            said.push('…');
        }
        let (verdict, detail) = match run.outcome {
            Outcome::Exited(0) if said == expected => (Verdict::Accepted, String::new()),
            Outcome::Exited(0) if said.is_empty() => {
                (Verdict::WrongAnswer, "it printed nothing".into())
            }
            Outcome::Exited(0) => (Verdict::WrongAnswer, String::new()),
            Outcome::Exited(code) => (Verdict::RuntimeError, format!("exit code {code}")),
            Outcome::Signalled(signal) => (Verdict::RuntimeError, format!("killed by {signal}")),
            Outcome::MemoryLimit => {
                (Verdict::MemoryLimit, format!("over {} MB of memory", limits.memory_mib))
            }
            Outcome::OutputLimit => {
                (Verdict::OutputLimit, format!("over {} KiB of output", limits.output_bytes / 1024))
            }
            _ if run.cpu_time > limits.cpu_time => {
                (Verdict::TimeLimit, format!("over {:?} of CPU time", limits.cpu_time))
            }
            _ => {
                (Verdict::TimeLimit, format!("still asleep or waiting after {:.1?}", run.wall_time))
            }
        };
        let stderr =
            if verdict == Verdict::Accepted { String::new() } else { last_lines(&run.stderr) };
        // Runtimes put the cause above a stack trace or below one, and indent the trace.
        let lines = || {
            stderr.lines().filter(|line| {
                !line.starts_with([' ', '\t']) && !line.starts_with("note:") && !line.is_empty()
            })
        };
        let names_it =
            |line: &&str| ["Error", "Exception", "panic:"].iter().any(|word| line.contains(word));
        let cause = lines().rfind(names_it).or_else(|| lines().next_back());
        let detail = match cause.filter(|_| verdict == Verdict::RuntimeError) {
            Some(cause) => format!("{detail}: {}", cause.chars().take(200).collect::<String>()),
            None => detail,
        };
        Self {
            verdict,
            said,
            detail,
            stderr,
            usage: Some((run.cpu_time, run.memory_kib)),
            wall_time: run.wall_time,
        }
    }
}

fn last_lines(stderr: &[u8]) -> String {
    let text = String::from_utf8_lossy(stderr);
    let lines: Vec<&str> = text.trim_end().lines().collect();
    lines[lines.len().saturating_sub(16)..].join("\n")
}

pub(super) struct Court<'a> {
    args: &'a Args,
    idle: Mutex<Vec<Runner>>,
    /// Every run holds this to read; one that must be alone holds it to write.
    floor: RwLock<()>,
}

impl<'a> Court<'a> {
    pub(super) fn new(args: &'a Args) -> Self {
        Self { args, idle: Mutex::default(), floor: RwLock::default() }
    }

    /// The statement's, with the language's extras if it allows any. A flag is final.
    pub(super) fn limits(&self, program: &Program, problem: Problem) -> Limits {
        let stated = Limits::new(problem.time_limit(), problem.memory_limit_mib());
        let usual = program
            .language()
            .filter(|_| problem.allows_extras())
            .map_or(stated, |language| language.with_extras(stated));
        Limits::new(
            self.args.time_limit.unwrap_or(usual.cpu_time),
            self.args.memory_limit.unwrap_or(usual.memory_mib),
        )
    }

    pub(super) fn rule(&self, program: &Program, trial: &Trial) -> Result<Ruling, Error> {
        let limits = self.limits(program, trial.problem);
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut runner = idle.map_or_else(new_runner, Ok)?;
        let shared = self.floor.read();
        let mut run = runner.run(program, trial.input.as_bytes(), limits)?;
        drop(shared);
        if run.is_narrow_miss(limits) {
            let _alone = self.floor.write();
            run = runner.run(program, trial.input.as_bytes(), limits)?;
        }
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(runner);
        Ok(Ruling::of(&run, &trial.answer, limits))
    }
}

fn new_runner() -> Result<Runner, Error> {
    let mut helper = Command::new(std::env::current_exe()?);
    helper.arg(crate::HELPER);
    Runner::with_helper(helper)
}

/// `rule(0)`, `rule(1)`, … on every thread, until one gives `None` or `most` have failed.
///
/// They are handed out in order, so the result is what a serial loop would have given.
pub(super) fn until_failures(
    most: usize,
    rule: impl Fn(usize) -> Option<Result<Ruling, Error>> + Sync,
) -> Result<Vec<Ruling>, Error> {
    let (next, failures, broken) =
        (AtomicUsize::new(0), AtomicUsize::new(0), AtomicBool::new(false));
    let found = rayon::broadcast(|_| {
        let mut found = Vec::new();
        while failures.load(Relaxed) < most && !broken.load(Relaxed) {
            let index = next.fetch_add(1, Relaxed);
            let Some(ruling) = rule(index) else { break };
            match &ruling {
                Ok(ruling) if !ruling.is_failure() => {}
                Ok(_) => _ = failures.fetch_add(1, Relaxed),
                Err(_) => broken.store(true, Relaxed),
            }
            found.push((index, ruling));
        }
        found
    });
    let mut found: Vec<_> = found.into_iter().flatten().collect();
    found.sort_by_key(|(index, _)| *index);
    let (mut rulings, mut failures) = (Vec::new(), 0);
    for (index, ruling) in found {
        if index != rulings.len() || failures == most {
            break;
        }
        let ruling = ruling?;
        failures += usize::from(ruling.is_failure());
        rulings.push(ruling);
    }
    Ok(rulings)
}
