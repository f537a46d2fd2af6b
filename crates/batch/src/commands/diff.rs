//! `diff`.

use std::path::PathBuf;

use ladderpipe_grader::Comparison;
use ladderpipe_io::counted;
use ladderpipe_io::report::TableKind;

use crate::exit::Exit;
use crate::output::{Outputs, Replacing, TableFlags, formats_showing};
use crate::ui;

/// Compare two result tables; exit 1 for a changed answer, a new failure or a removed case
#[derive(clap::Args)]
#[command(mut_arg("format", formats_showing(TableKind::Changes)))]
#[command(after_help = "\
Example:
  ladderpipe judge sol.cpp --cases tests/ -o new.csv; ladderpipe diff old.csv new.csv")]
pub(crate) struct DiffFlags {
    /// The earlier table, in any format that has ids
    old: PathBuf,
    /// The later one
    new: PathBuf,
    #[command(flatten)]
    tables: TableFlags,
}

pub(crate) fn run(flags: &DiffFlags) -> anyhow::Result<Exit> {
    let mut outputs = Outputs::default();
    outputs.spare([&flags.old, &flags.new]);
    let mut tables = flags.tables.begin(Comparison::setup(), &mut outputs)?;

    let found = Comparison::of(&flags.old, &flags.new)?;

    let summary = found.summary();
    tables.fill(|table, _| found.write_rows(table))?;
    tables.finish(&summary, Replacing::Any)?;
    let warning = |id| format!("the id `{id}` is repeated, so its rows were matched in order");
    ui::warnings(&found.repeated_ids().map(warning).collect::<Vec<_>>());
    if summary.counts.is_empty() {
        ui::note(format_args!("No difference in {}", counted(found.old_rows(), "row")));
    } else {
        ui::note(format_args!("{}: {}", summary.headline, ui::listed(&summary.counts)));
    }
    Ok(if found.regressions() == 0 { Exit::AllWell } else { Exit::Difference })
}
