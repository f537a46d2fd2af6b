//! `audit`.

use std::path::PathBuf;

use ladderpipe_grader::{Audit, Auditor, Finder, Judge, Problem, ReadOptions, Reader, Submissions};
use ladderpipe_io::report::TableKind;
use ladderpipe_io::{Message, visible};

use crate::exit::Exit;
use crate::flags::{SandboxFlag, is_dash};
use crate::output::{Outputs, TableFlags, formats_showing};
use crate::{interrupt, supervisor, ui};

/// Check whether test cases are any good: faulty files, and known mistakes that pass them all
#[derive(clap::Args)]
#[command(mut_arg("format", formats_showing(TableKind::Findings)))]
#[command(after_help = "\
Examples:
  ladderpipe audit tests/ -o audit.html
  ladderpipe audit tests/ --fill
  ladderpipe audit tests/ --solutions wrong/

Exit codes: 0 no finding, 1 some finding, 2 trouble.")]
pub(crate) struct AuditFlags {
    /// Folders, archives, tables or text files of cases
    #[arg(value_name = "SOURCE", required = true)]
    sources: Vec<PathBuf>,
    /// 15684 (ladder), 17070 (pipe) or 17069 [default: each that has cases]
    #[arg(long)]
    problem: Option<Problem>,
    /// Add cases that close the holes to the folder; no file is changed or removed
    #[arg(long)]
    fill: bool,
    /// A wrong program that the cases should fail, or a folder of them; it may be repeated
    #[arg(long, value_name = "PATH")]
    solutions: Vec<PathBuf>,
    /// Keep those programs from your files, the network and other processes
    #[arg(long, value_name = "WHEN", value_enum, default_value = "auto")]
    sandbox: SandboxFlag,
    #[command(flatten)]
    tables: TableFlags,
}

impl AuditFlags {
    /// It comes with a warning if the solutions will run with no sandbox.
    fn auditor(&self, solutions: &Submissions) -> anyhow::Result<(Auditor, Option<Message>)> {
        let mut control = ui::control();
        if self.fill || !solutions.found.is_empty() {
            control = control.cancel(interrupt::cancellation());
        }
        let judge = Judge::new()
            .sandbox(self.sandbox.into())
            .hide(&self.sources)
            .supervisor(supervisor::command)
            .control(control.clone());
        let unconfined = judge.check_sandbox(&solutions.found)?;
        let mut auditor = Auditor::new()
            .fill(self.fill)
            .solutions(solutions.found.clone(), judge)
            .control(control);
        if let Some(problem) = self.problem {
            auditor = auditor.problem(problem);
        }
        Ok((auditor, unconfined))
    }

    /// The sources are listed here so that no output replaces one of their files.
    fn outputs(&self, solutions: &Submissions) -> anyhow::Result<Outputs> {
        let on_disk: Vec<_> = self.sources.iter().filter(|source| !is_dash(source)).collect();
        let reader = Reader::open(&on_disk, ReadOptions::default())?;
        ui::skipped_files(reader.skipped_files());
        let mut outputs = Outputs::sparing(&self.sources, &reader);
        outputs.spare(solutions.files());
        Ok(outputs)
    }
}

pub(crate) fn run(flags: &AuditFlags) -> anyhow::Result<Exit> {
    let solutions = Finder::new().with_own_cases(true).find(&flags.solutions, &[] as &[&str])?;
    ui::warnings(&solutions.warnings);
    let mut outputs = flags.outputs(&solutions)?;
    let mut tables = flags.tables.begin(Audit::setup().of(&flags.sources), &mut outputs)?;

    let (auditor, unconfined) = flags.auditor(&solutions)?;
    ui::warnings(unconfined.as_slice());
    let audit = auditor.run(&flags.sources)?;

    let mut summary = audit.summary();
    summary.warnings.extend(solutions.warnings.into_iter().chain(unconfined));
    tables.fill(|table, _| audit.write_rows(table))?;
    tables.commit(&summary)?;
    ui::warnings(&audit.warnings);
    if flags.fill {
        ui::note(added_line(&audit.added));
    }
    for problem in &audit.problems {
        ui::note(problem.headline());
    }
    let line = Message::new("audit-findings").counting("count", audit.findings.len());
    ui::note(line.with("counts", ui::listed(&summary.counts)));
    Ok(if audit.findings.is_empty() { Exit::AllWell } else { Exit::Difference })
}

fn added_line(added: &[PathBuf]) -> Message {
    let shown = |path: Option<&PathBuf>| {
        path.map_or_else(String::new, |path| visible(&path.to_string_lossy()).into_owned())
    };
    let line = Message::new("audit-added").counting("count", added.len());
    line.with("first", shown(added.first())).with("last", shown(added.last()))
}
