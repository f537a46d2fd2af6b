//! `judge`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::ensure;
use ladderpipe_grader::{
    Answers, CaseLoader, CaseSets, EarlierRun, Finder, Gradebook, Judge, Judgement, Problem,
};
use ladderpipe_io::ProtectedContent;

use crate::exit::Exit;
use crate::flags::{LangFlags, RuleFlags, SandboxFlag, is_dash, seconds};
use crate::output::{ClassFlags, JudgementOutput, Outputs, TableFlags, Tables};
use crate::{interrupt, supervisor, ui};

/// Build, run and grade programs, and show where and why each fails
///
/// On Linux a source file is built and run in a sandbox. Elsewhere, and for --run, a program can do
/// whatever you can.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ladderpipe judge Main.java --problem 15684
  ladderpipe judge --run './a.out --fast' --cases tests/
  ladderpipe judge download.zip --gradebook grades.xlsx --feedback feedback/
  ladderpipe judge . --baseline old.csv")]
pub(crate) struct JudgeFlags {
    /// Source files, or folders or archives of them: C, C++, Java, Python, Rust, Kotlin, Go, JavaScript
    #[arg(value_name = "SOLUTION", required_unless_present_any = ["run", "baseline"])]
    solutions: Vec<PathBuf>,
    /// Judge this command, split as a shell would split it, but run with no shell
    #[arg(long, value_name = "CMD")]
    run: Vec<String>,
    /// Run these cases in place of the built-in suite
    #[arg(long, value_name = "SOURCE")]
    cases: Vec<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    /// CPU time for a case [default: the statement's, with its extra for slow languages]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Resident memory [default: likewise]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
    /// Keep programs from your files, the network and other processes
    #[arg(long, value_name = "WHEN", value_enum, default_value = "auto")]
    sandbox: SandboxFlag,
    /// Start a new JVM for every case of Java or Kotlin, so that each time includes its start
    #[arg(long)]
    fresh: bool,
    /// Skip a solution's remaining cases after this many failures [default: 1; all with --cases, and for a class]
    #[arg(long, value_name = "N|all", value_parser = failures)]
    max_failures: Option<usize>,
    /// Once a solution has passed, go on with fresh cases for this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    stress: Option<Duration>,
    /// The seed of those cases [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the input of the first counterexample to this file; with -, it is printed in place of
    /// the table
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// How long our own solver may take over one of the --cases
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
    /// Compare with this table of an earlier run: print a line for each solution that changed, and
    /// exit with 1 only if one got worse or a new one fails
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    class: ClassFlags,
    #[command(flatten)]
    lang: LangFlags,
    #[command(flatten)]
    tables: TableFlags,
}

fn failures(text: &str) -> Result<usize, &'static str> {
    if text == "all" {
        return Ok(usize::MAX);
    }
    text.parse().ok().filter(|&most| most > 0).ok_or("give a number above 0, or `all`")
}

impl JudgeFlags {
    fn finder(&self, earlier: Option<&EarlierRun>) -> Finder {
        let files = self.cases.iter().chain(self.tables.files()).chain(&self.baseline);
        let mut finder = Finder::new()
            .with_own_cases(!self.cases.is_empty())
            .class(self.class.are_given())
            .ignore(files.chain(&self.save).chain(self.class.places()));
        if let Some(problem) = self.rules.problem {
            finder = finder.problem(problem);
        }
        if let Some(earlier) = earlier {
            finder = finder.after(earlier.solutions());
        }
        finder
    }

    fn judge(&self) -> anyhow::Result<Judge> {
        let is_class = self.class.are_given();
        ensure!(
            !is_class || self.max_failures.is_none_or(|most| most == usize::MAX),
            "a score needs every case to be run; leave out --max-failures, or give `all`"
        );
        let usual_failures = if self.cases.is_empty() && !is_class { 1 } else { usize::MAX };
        let mut judge = Judge::new()
            .max_failures(self.max_failures.unwrap_or(usual_failures))
            .sandbox(self.sandbox.into())
            .fresh(self.fresh)
            .hide(&self.cases)
            .supervisor(supervisor::command)
            .control(ui::control().cancel(interrupt::cancellation()));
        if is_class && self.max_failures.is_none() {
            judge = judge.max_overruns(Gradebook::MAX_OVERRUNS);
        }
        if let Some(limit) = self.time_limit {
            judge = judge.time_limit(limit);
        }
        if let Some(limit) = self.memory_limit {
            judge = judge.memory_limit_mib(limit);
        }
        if let Some(time) = self.stress {
            judge = judge.stress(time);
        }
        if let Some(seed) = self.seed {
            judge = judge.seed(seed);
        }
        Ok(judge)
    }

    fn loader(&self, problems: &[Problem]) -> anyhow::Result<CaseLoader> {
        let options = self.rules.read_options(Answers::Stored);
        let loader = CaseLoader::open(&self.cases, options, problems)?;
        Ok(loader.timeout(self.timeout).control(ui::control().cancel(interrupt::cancellation())))
    }

    /// With `--save -` the counterexample takes the place of the table on standard output. So do
    /// the changes since a baseline.
    fn tables(&self, outputs: &mut Outputs) -> anyhow::Result<Tables> {
        let saves_there = self.save.as_deref().is_some_and(is_dash);
        let is_replaced = saves_there || self.baseline.is_some() && self.tables.are_default();
        if is_replaced && !self.tables.names_an_output() {
            return Ok(Tables::default());
        }
        self.tables.begin(Judgement::setup(), outputs)
    }
}

pub(crate) fn run(flags: &JudgeFlags) -> anyhow::Result<Exit> {
    let start = Instant::now();
    let judge = flags.judge()?;
    let earlier = flags.baseline.as_deref().map(EarlierRun::read).transpose()?;
    let solutions = flags.finder(earlier.as_ref()).find(&flags.solutions, &flags.run)?;
    ui::warnings(&solutions.warnings);
    let problems = solutions.problems();
    let loader = flags.loader(&problems)?;
    let mut outputs = Outputs::sparing(&flags.cases, loader.reader());
    outputs.spare(solutions.files());
    outputs.spare(&flags.baseline);
    let open_for_a_case = |path| outputs.open_extra(path, &[ProtectedContent::Cases]);
    let output = JudgementOutput {
        save: flags.save.as_deref().map(open_for_a_case).transpose()?,
        tables: flags.tables(&mut outputs)?,
        class: flags.class.open(&solutions, &mut outputs)?,
        is_standard_output_free: !outputs.has_standard_output(),
        lang: flags.lang.chosen(),
        start,
    };

    let case_sets =
        if flags.cases.is_empty() { CaseSets::suites(&problems) } else { CaseSets::load(loader)? };
    case_sets.first_faults.iter().for_each(ui::fault);
    ui::warnings(&case_sets.warnings);
    ui::warnings(judge.check_sandbox(&solutions.found)?.as_slice());
    let judgement = judge.run_each(&solutions.found, &case_sets)?;

    output.finish(&solutions, &judgement, earlier.as_ref())
}
