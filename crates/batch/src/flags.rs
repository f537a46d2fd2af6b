//! The flags and arguments that several commands share.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ladderpipe_grader::{
    Answers, Cap, ChosenProblem, Engine, FolderSettings, Grader, Problem, ReadOptions, Sandbox,
    Task,
};
use ladderpipe_io::Message;

use crate::ui::NextStep;
use crate::{interrupt, supervisor, ui};

/// Which cases are legal, for the commands that know only the built-in problems.
#[derive(clap::Args)]
pub(crate) struct RuleFlags {
    /// 15684 (ladder), 17070 (pipe) or 17069; a case of the other kind is then INVALID
    #[arg(long)]
    pub(crate) problem: Option<Problem>,
    #[command(flatten)]
    bounds: BoundsFlag,
}

impl RuleFlags {
    pub(crate) fn read_options(&self, answers: Answers) -> ReadOptions {
        self.bounds.read_options(self.problem, answers)
    }
}

#[derive(clap::Args)]
pub(crate) struct BoundsFlag {
    /// Hold cases to the statement's bounds (17070's for a pipe, unless told otherwise)
    #[arg(long)]
    pub(crate) strict: bool,
}

impl BoundsFlag {
    pub(crate) fn read_options(&self, problem: Option<Problem>, answers: Answers) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.problem = problem;
        options.strict = self.strict;
        options.answers = answers;
        options
    }
}

/// How a problem from a folder is checked, and programs are run.
#[derive(clap::Args)]
pub(crate) struct FolderFlags {
    /// For a problem from a folder, accept numbers within this absolute or relative error
    #[arg(long, value_name = "EPS", value_parser = tolerance)]
    float_tolerance: Option<f64>,
    /// Keep programs from your files, the network and other processes
    #[arg(long, value_name = "WHEN", value_enum, default_value = "auto")]
    pub(crate) sandbox: SandboxFlag,
}

impl FolderFlags {
    pub(crate) fn settings(&self) -> FolderSettings {
        let mut settings = FolderSettings::default();
        settings.float_tolerance = self.float_tolerance;
        settings.sandbox = self.sandbox.into();
        settings.supervisor = Some(supervisor::command);
        settings.control = ui::control().cancel(interrupt::cancellation());
        settings
    }

    /// Adds those that were given.
    pub(crate) fn repeat_in(&self, step: &mut NextStep) {
        step.flag("--float-tolerance", self.float_tolerance.map(|it| format!("{it:?}")));
        match self.sandbox {
            SandboxFlag::Auto => {}
            SandboxFlag::On => step.flag("--sandbox", ["on"]),
            SandboxFlag::Off => step.flag("--sandbox", ["off"]),
        }
    }

    /// The answers to the built-in problems are whole numbers, which no tolerance may blur.
    pub(crate) fn check_for_built_in_problems(&self) -> anyhow::Result<()> {
        anyhow::ensure!(
            self.float_tolerance.is_none(),
            Message::new("flag-tolerance-needs-folder")
        );
        Ok(())
    }
}

/// How far a search goes.
#[derive(clap::Args)]
pub(crate) struct SearchFlags {
    /// The most rungs that may be added to a ladder
    #[arg(long, value_name = "K|any", default_value = "3", value_parser = cap)]
    pub(crate) max_added: Cap,
    /// Give up on a case after this long, with TLE
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub(crate) timeout: Duration,
}

/// What `solve` and `grade` share.
#[derive(clap::Args)]
pub(crate) struct SolvingFlags {
    /// 15684 (ladder), 17070 (pipe), 17069, or the folder of any other problem, whose reference
    /// solution then gives the answers
    #[arg(long, value_name = "P|FOLDER")]
    problem: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) bounds: BoundsFlag,
    #[command(flatten)]
    folders: FolderFlags,
    /// `backtrack` is the textbook method, kept as the oracle and the baseline
    #[arg(long, default_value = "fast", value_parser = engine())]
    engine: Engine,
    #[command(flatten)]
    search: SearchFlags,
    /// Add a column with the rungs to add, as row:column
    #[arg(long)]
    pub(crate) witness: bool,
}

impl SolvingFlags {
    pub(crate) fn problem(&self) -> anyhow::Result<Option<ChosenProblem>> {
        // The settings take over Ctrl-C, which our own solvers leave to end the process.
        let open = |given: &Path| match given.to_string_lossy().parse() {
            Ok(problem) => Ok(ChosenProblem::BuiltIn(problem)),
            Err(_) => ChosenProblem::open(given, &self.folders.settings()),
        };
        let problem = self.problem.as_deref().map(open).transpose()?;
        if matches!(problem, Some(ChosenProblem::Folder(_))) {
            anyhow::ensure!(!self.witness, Message::new("flag-witness-needs-ladder"));
        } else {
            self.folders.check_for_built_in_problems()?;
        }
        Ok(problem)
    }

    /// Adds those that change what a ladder or a grid comes to.
    pub(crate) fn repeat_in(&self, step: &mut NextStep) {
        step.flag("--problem", &self.problem);
        match self.search.max_added {
            Cap::STATEMENT => {}
            Cap::AtMost(most) => step.flag("--max-added", [most.to_string()]),
            Cap::Any => step.flag("--max-added", ["any"]),
        }
    }

    pub(crate) fn grader(&self, task: Task) -> Grader {
        Grader::new(task)
            .engine(self.engine)
            .cap(self.search.max_added)
            .timeout(self.search.timeout)
            .witness(self.witness)
    }
}

/// Which programs are confined.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum SandboxFlag {
    /// Where the system can; elsewhere only a file or a command that you name is run
    Auto,
    /// Refuse to run anything unconfined
    On,
    /// Never
    Off,
}

impl From<SandboxFlag> for Sandbox {
    fn from(flag: SandboxFlag) -> Self {
        match flag {
            SandboxFlag::Auto => Self::Auto,
            SandboxFlag::On => Self::On,
            SandboxFlag::Off => Self::Off,
        }
    }
}

pub(crate) fn engine() -> impl TypedValueParser<Value = Engine> {
    one_of(Engine::ALL.into(), Engine::name)
}

/// A parser for values that have names, which the help and the completions list.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static>(
    values: Vec<T>,
    name_of: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let names: Vec<&str> = values.iter().copied().map(name_of).collect();
    PossibleValuesParser::new(names).try_map(move |given| {
        values
            .iter()
            .copied()
            .find(|&value| name_of(value) == given)
            .ok_or_else(|| Message::new("value-unknown"))
    })
}

fn cap(text: &str) -> Result<Cap, Message> {
    if text == "any" {
        return Ok(Cap::Any);
    }
    text.parse().map(Cap::AtMost).map_err(|_| Message::new("value-of-cap"))
}

fn tolerance(text: &str) -> Result<f64, Message> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.ok_or_else(|| Message::new("value-of-tolerance"))
}

pub(crate) fn seconds(text: &str) -> Result<Duration, Message> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or_else(|| Message::new("value-of-seconds"))
}

/// Whether the path is `-`, which stands for standard input or standard output.
pub(crate) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether the path has one of these extensions, in any letter case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let Some(own) = path.extension() else { return false };
    extensions.iter().any(|other| own.eq_ignore_ascii_case(other))
}

/// Whether the path ends as an archive or a table does, so that nobody can mean a folder by it.
pub(crate) fn is_named_as_a_file(path: &Path) -> bool {
    has_extension(path, &["zip", "tar", "gz", "tgz", "tsv", "txt", "json", "jsonl", "xlsx"])
}

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };

/// Standard input, where no source is given.
pub(crate) fn or_standard_input(sources: &[PathBuf]) -> Vec<PathBuf> {
    if !sources.is_empty() {
        return sources.into();
    }
    if std::io::stdin().is_terminal() {
        ui::note(Message::new("said-reading-typed-cases").with("keys", END_OF_INPUT));
    }
    vec!["-".into()]
}

/// Whether somebody is typing the cases.
pub(crate) fn are_typed(sources: &[PathBuf]) -> bool {
    sources.iter().any(|source| is_dash(source)) && std::io::stdin().is_terminal()
}
