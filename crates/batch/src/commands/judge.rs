//! `judge`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::ensure;
use ladderpipe_grader::{
    CasePlan, Catalogue, EarlierRun, Finder, Judge, Judged, Judgement, WantedCases,
};
use ladderpipe_io::{Message, OutputKind};

use crate::exit::Exit;
use crate::flags::{BoundsFlag, FolderFlags, is_dash, seconds};
use crate::output::{ClassFlags, JudgementOutput, Outputs, TableFlags, Tables};
use crate::{interrupt, supervisor, ui};

/// It names a library for the runs that give neither `--problem` nor `--cases`.
const LIBRARY_VARIABLE: &str = "LADDERPIPE_PROBLEMS";

/// Build, run and grade programs, and show where and why each fails
///
/// On Linux every program is built and run in a sandbox. Elsewhere it can do whatever you can, so
/// a folder or an archive of programs needs --sandbox off.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ladderpipe judge Main.java --problem 15684
  ladderpipe judge a.py --problem week3/sum
  ladderpipe judge . --problems testcase-ac/testcase/boj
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
    /// 15684 (ladder), 17070 (pipe), 17069, or the folder of any other problem; it may be repeated
    #[arg(long, value_name = "P|FOLDER")]
    problem: Vec<PathBuf>,
    /// A folder with a subfolder for each problem; a solution goes to the one that its path names
    /// [env: LADDERPIPE_PROBLEMS]
    #[arg(long, value_name = "FOLDER")]
    problems: Option<PathBuf>,
    /// Run these cases in place of the built-in suite, or of the folder's own
    #[arg(long, value_name = "SOURCE")]
    cases: Vec<PathBuf>,
    /// Run only the case with this id
    #[arg(long, allow_hyphen_values = true)]
    id: Option<String>,
    #[command(flatten)]
    bounds: BoundsFlag,
    #[command(flatten)]
    folders: FolderFlags,
    /// CPU time for a case [default: the statement's, with its extra for slow languages]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Resident memory [default: likewise]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
    /// Start Java, Kotlin or Python anew for every case, so that each time includes its start
    #[arg(long)]
    fresh: bool,
    /// Skip a solution's remaining cases after this many failures [default: 1; all if every case is stored, with -o FILE or --baseline, and for a class]
    #[arg(long, value_name = "N|all", value_parser = failures)]
    max_failures: Option<usize>,
    /// Once a solution has passed, go on with fresh cases for this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    stress: Option<Duration>,
    /// The seed of those cases [default: a new one, which is printed]; with no --stress, that of a
    /// generator's cases and of a class's fresh ones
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
    tables: TableFlags,
    #[command(flatten)]
    class: ClassFlags,
}

fn failures(text: &str) -> Result<usize, Message> {
    if text == "all" {
        return Ok(usize::MAX);
    }
    text.parse().ok().filter(|&most| most > 0).ok_or_else(|| Message::new("value-of-failures"))
}

impl JudgeFlags {
    /// The variable is always set for those who use it, so it must not widen a run that names its
    /// problems or its cases. It then serves only to look those problems up.
    fn catalogue(&self) -> anyhow::Result<Catalogue> {
        let usual =
            std::env::var_os(LIBRARY_VARIABLE).filter(|it| !it.is_empty()).map(PathBuf::from);
        if let (None, Some(usual)) = (&self.problems, &usual) {
            let refusal =
                Message::new("flag-library-is-no-folder").with("variable", LIBRARY_VARIABLE);
            ensure!(usual.is_dir(), refusal.with("path", usual.display()));
        }
        let library = self.problems.as_ref().or(usual.as_ref());
        let settings = self.folders.settings();
        let mut catalogue =
            Catalogue::open(&self.problem, library.map(PathBuf::as_path), &settings)?;
        if self.problems.is_none() && !(self.problem.is_empty() && self.cases.is_empty()) {
            catalogue = catalogue.without_library();
        }
        if !catalogue.has_folders() {
            self.folders.check_for_built_in_problems()?;
        }
        Ok(catalogue)
    }

    fn finder(
        &self,
        catalogue: &Catalogue,
        earlier: Option<&EarlierRun>,
    ) -> anyhow::Result<Finder> {
        let files = self.cases.iter().chain(self.tables.files()).chain(&self.baseline);
        let mut finder = catalogue
            .finder(&self.solutions)
            .with_own_cases(!self.cases.is_empty())
            .ignore(files.chain(&self.save));
        if let Some(earlier) = earlier {
            finder = finder.after(earlier.solutions());
        }
        self.class.set_up(finder)
    }

    fn wanted_cases(&self) -> WantedCases {
        let mut wanted = WantedCases::default();
        wanted.sources.clone_from(&self.cases);
        wanted.is_strict = self.bounds.strict;
        wanted.timeout = Some(self.timeout);
        wanted.is_for_marks = self.class.are_given();
        wanted.seed = self.seed.filter(|_| self.stress.is_none());
        wanted
    }

    fn judge(&self, catalogue: &Catalogue, plan: &CasePlan) -> Judge {
        // A table that is kept may become a baseline, which shows a change only on the cases it has.
        let is_kept = self.baseline.is_some() || self.tables.files().iter().any(|it| !is_dash(it));
        let is_class = self.class.are_given();
        let runs_every_case = is_kept || is_class || plan.are_all_stored();
        let usual_failures = if runs_every_case { usize::MAX } else { 1 };
        let mut judge = Judge::new()
            .max_failures(self.max_failures.unwrap_or(usual_failures))
            .skip_lost_groups(self.max_failures.is_none() && (is_class || !plan.are_all_stored()))
            .sandbox(self.folders.sandbox.into())
            .fresh(self.fresh)
            .hide(&self.cases)
            .hide(&catalogue.places())
            .supervisor(supervisor::command)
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

    /// The command that runs the case on which this solution has failed, under the same rules.
    fn next_step(&self, judged: &Judged, is_alone: bool) -> Option<ui::NextStep> {
        let case = &judged.failure_to_run_again()?.case;
        let mut step = ui::NextStep::new("judge");
        if self.run.contains(&judged.name) {
            step.flag("--run", [&judged.name]);
        } else if is_alone {
            self.solutions.iter().for_each(|path| step.path(path));
        } else {
            step.path(judged.name.as_ref());
        }
        if is_alone {
            step.flag("--problem", &self.problem);
        } else {
            step.flag("--problem", [self.problem_called(&case.test.as_ref().ok()?.problem.name())]);
        }
        step.flag("--problems", &self.problems);
        for source in &self.cases {
            step.word("--cases");
            step.path(source);
        }
        self.repeat_limits_in(&mut step);
        let in_seconds = self.stress.map(|time| time.as_secs_f64().to_string());
        match judged.stress.as_ref().filter(|stress| stress.failure.is_some()) {
            // A fresh case is in no list, but its seed makes it again.
            Some(stress) => {
                step.flag("--stress", in_seconds);
                step.flag("--seed", [stress.seed.to_string()]);
            }
            None => {
                step.flag("--seed", self.wanted_cases().seed.map(|seed| seed.to_string()));
                step.flag("--id", [&case.id]);
            }
        }
        Some(step)
    }

    /// The `--problem` that stands for it: its folder if that was given, and else its name.
    fn problem_called<'a>(&'a self, name: &'a str) -> &'a Path {
        let is_its_folder =
            |path: &&PathBuf| path.canonicalize().is_ok_and(|it| it.ends_with(name));
        match &self.problem[..] {
            [only] => only,
            several => several.iter().find(is_its_folder).map_or(name.as_ref(), PathBuf::as_path),
        }
    }

    fn repeat_limits_in(&self, step: &mut ui::NextStep) {
        step.flag("--time-limit", self.time_limit.map(|time| time.as_secs_f64().to_string()));
        step.flag("--memory-limit", self.memory_limit.map(|limit| limit.to_string()));
        self.folders.repeat_in(step);
        if self.fresh {
            step.word("--fresh");
        }
    }

    /// A class has its pages, and a comparison its changes, so neither has one next step.
    fn say_next_step(&self, judgement: &Judgement) {
        let is_alone = judgement.solutions.len() == 1;
        let step = judgement.solutions.iter().find_map(|judged| self.next_step(judged, is_alone));
        match step {
            _ if self.class.are_given() || self.baseline.is_some() => {}
            Some(step) => step.say(Message::new("next-judge")),
            None if self.id.is_some() && Exit::of(judgement.tally()) == Exit::AllWell => {
                ui::note(Message::new("next-all-cases"))
            }
            None => {}
        }
    }

    /// With `--save -` the counterexample takes the place of the table on standard output. So do
    /// the changes since a baseline.
    fn tables(&self, outputs: &mut Outputs) -> anyhow::Result<Tables> {
        let saves_there = self.save.as_deref().is_some_and(is_dash);
        let is_replaced = saves_there || self.baseline.is_some() && self.tables.are_default();
        if is_replaced && !self.tables.names_an_output() {
            return Ok(Tables::default());
        }
        self.tables
            .begin(Judgement::setup().of(&self.solutions).of(&self.run).of(&self.cases), outputs)
    }
}

pub(crate) fn run(flags: &JudgeFlags) -> anyhow::Result<Exit> {
    let start = Instant::now();
    ensure!(
        !flags.class.are_given() || flags.max_failures.is_none_or(|most| most == usize::MAX),
        Message::new("flag-marks-need-every-case")
    );
    ensure!(!flags.class.are_given() || flags.id.is_none(), Message::new("flag-marks-need-no-id"));
    let catalogue = flags.catalogue()?;
    let earlier = flags.baseline.as_deref().map(EarlierRun::read).transpose()?;
    let finder = flags.finder(&catalogue, earlier.as_ref())?;
    let mut solutions =
        finder.find(&flags.solutions, &flags.run).map_err(|error| catalogue.explain(error))?;
    let plan = catalogue.plan(&mut solutions, flags.wanted_cases())?;
    // They are said as they come, and kept for the page.
    let mut warnings = Vec::new();
    let mut warn = |more: &[Message]| {
        ui::warnings(more);
        warnings.extend_from_slice(more);
    };
    warn(&solutions.warnings);
    ui::skipped_files(plan.skipped_files());
    ensure!(!solutions.found.is_empty() || earlier.is_some(), Message::new("unjudged-all"));
    if flags.stress.is_some() {
        warn(&plan.warnings_for_stress());
    }
    let judge = flags.judge(&catalogue, &plan);
    warn(judge.check_sandbox(&solutions.found)?.as_slice());

    let mut outputs = match plan.reader() {
        Some(reader) => Outputs::sparing(&flags.cases, reader),
        None => Outputs::default(),
    };
    outputs.spare(plan.files().into_iter().chain(solutions.files()));
    outputs.spare(&flags.baseline);
    outputs.force(flags.tables.is_forced());
    let begin_case = |path| outputs.begin_extra(path, OutputKind::SavedCase);
    let output = JudgementOutput {
        save: flags.save.as_deref().map(begin_case).transpose()?,
        tables: flags.tables(&mut outputs)?,
        class: flags.class.begin(&solutions, ui::lang(), &mut outputs)?,
        is_standard_output_free: !outputs.has_standard_output(),
        start,
    };

    let mut case_sets = plan.make()?;
    if let Some(id) = &flags.id {
        case_sets.keep_only(id)?;
    }
    case_sets.first_faults.iter().for_each(ui::fault);
    warn(&case_sets.warnings);
    let judgement = judge.run_each(&solutions.found, &case_sets)?;

    let exit = output.finish(&solutions, &judgement, earlier.as_ref(), warnings)?;
    flags.say_next_step(&judgement);
    Ok(exit)
}
