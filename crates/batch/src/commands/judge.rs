//! `judge`.

use std::io::{Write, stderr, stdout};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use ladderpipe_grader::{Answers, Cases, Judge, Judgement, Lang, Reader, Submission, Submissions};
use ladderpipe_io::Handiwork;
use ladderpipe_io::report::TableKind;
use terminal_size::{Width, terminal_size_of};

use crate::exit::Exit;
use crate::flags::{LangFlags, RuleFlags, SandboxFlag, is_dash, seconds};
use crate::output::{Audience, Outputs, Replacing, Sink, TableFlags, Tables};
use crate::{helper, interrupt, ui};

/// Build, run and grade programs, and show where and why each fails
///
/// On Linux a source file is built and run in a sandbox. Elsewhere, and for --run, a program can do
/// whatever you can.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ladderpipe judge Main.java --problem 15684
  ladderpipe judge --run './a.out --fast' --cases tests/
  ladderpipe judge class/ --problem 17070 -o report.html")]
pub(crate) struct JudgeFlags {
    /// Source files, or folders of them: C, C++, Java, Python, Rust, Kotlin, Go, JavaScript
    #[arg(value_name = "SOLUTION", required_unless_present = "run")]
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
    /// Skip a solution's remaining cases after this many failures [default: 1; all with --cases]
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
    fn judge(&self) -> Judge {
        let usual_failures = if self.cases.is_empty() { 1 } else { usize::MAX };
        let mut judge = Judge::new()
            .max_failures(self.max_failures.unwrap_or(usual_failures))
            .sandbox(self.sandbox.into())
            .fresh(self.fresh)
            .hide(&self.cases)
            .helper(helper::command)
            .control(ui::control().cancel(interrupt::cancellation()));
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
        judge
    }

    fn reader(&self) -> anyhow::Result<Reader> {
        let mut options = self.rules.read_options(Answers::Stored);
        options.keep_inputs = true;
        Ok(Reader::open(&self.cases, options)?)
    }

    /// With `--save -` the counterexample takes the place of the table on standard output.
    fn tables(&self, outputs: &mut Outputs) -> anyhow::Result<Tables> {
        if self.save.as_deref().is_some_and(is_dash) && !self.tables.names_an_output() {
            return Ok(Tables::default());
        }
        self.tables.open(TableKind::Cases, Judgement::setup(), outputs)
    }

    /// The suite, or the cases of the reader, whose faults are shown.
    fn cases(&self, reader: &mut Reader, solutions: &Submissions) -> anyhow::Result<Cases> {
        if self.cases.is_empty() {
            let problem = self.rules.problem.map_or_else(|| solutions.problem(), Ok)?;
            return Ok(Cases::suite(problem));
        }
        let hints = self.rules.problem.map_or_else(|| solutions.problems(), |named| vec![named]);
        let cases = Cases::read(reader, &hints, self.timeout);
        for fault in cases.first_faults() {
            ui::fault(fault);
        }
        ui::warnings(&reader.warnings());
        Ok(cases)
    }
}

pub(crate) fn run(flags: &JudgeFlags) -> anyhow::Result<Exit> {
    let start = Instant::now();
    let solutions = Submissions::find(&flags.solutions, &flags.run)?;
    ui::warnings(&solutions.warnings);
    let mut reader = flags.reader()?;
    let mut outputs = Outputs::sparing(&flags.cases, &reader);
    outputs.spare(solutions.found.iter().flat_map(Submission::files));
    let open_for_a_case = |path| outputs.open_extra(path, &[Handiwork::Cases]);
    let save = flags.save.as_deref().map(open_for_a_case).transpose()?;
    let tables = flags.tables(&mut outputs)?;
    let cases = flags.cases(&mut reader, &solutions)?;

    let judge = flags.judge();
    ui::warnings(judge.check_sandbox(&solutions.found)?.as_slice());
    let judgement = judge.run_all(&solutions.found, &cases)?;

    judgement.unjudged.iter().for_each(ui::unjudged);
    if let Some(mut save) = save
        && let Some(counterexample) = judgement.first_counterexample()
    {
        let saved = save.write_all(counterexample.input.as_bytes());
        ui::despite_closed_pipe(saved.and_then(|()| save.finish(Replacing::Any)))?;
    }
    report(&judgement, tables, flags.lang.chosen(), start)?;
    Ok(Exit::of(judgement.tally()))
}

/// A person wants the verdict and the reason, and of the rows only what those do not tell.
fn report(
    judgement: &Judgement,
    mut tables: Tables,
    lang: Lang,
    start: Instant,
) -> anyhow::Result<()> {
    let summary = judgement.summary_in(lang);
    let is_for_person = tables.has_one_for(Audience::Person);
    tables.fill(|table, audience| match audience {
        Audience::Person => judgement.write_notable_rows(table),
        Audience::Record => judgement.write_rows(table),
    })?;
    tables.finish(&summary, Replacing::after(judgement.tally()))?;
    let terminal =
        if is_for_person { terminal_size_of(stdout()) } else { terminal_size_of(stderr()) };
    let width = terminal.map(|(Width(columns), _)| columns.into());
    let text = ui::judgement_text(judgement, &summary, lang, width);
    if is_for_person {
        ui::despite_closed_pipe(writeln!(Sink::standard_output().in_colour(), "{text}"))?;
    } else if !ui::is_quiet() || !summary.findings.is_empty() {
        ui::say(text);
    }
    ui::note(ui::judgement_line(judgement, &summary, lang, start.elapsed()));
    Ok(())
}
