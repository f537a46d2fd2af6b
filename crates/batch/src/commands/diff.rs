//! `diff`.

use std::path::PathBuf;

use ladderpipe_grader::{ChangeCounts, Comparison, Diff, OutputChange, OutputComparison};
use ladderpipe_io::Message;
use ladderpipe_io::report::{Summary, TableKind};

use crate::exit::Exit;
use crate::output::{Outputs, TableFlags, Tables, formats_showing};
use crate::{interrupt, ui};

/// Compare two runs' outputs or result tables; exit 1 if one has changed, fails or is missing
///
/// The outputs may be of any program. They are paired by path, and compared word by word.
#[derive(clap::Args)]
#[command(mut_arg("format", formats_showing(TableKind::Changes)))]
#[command(after_help = "\
Examples:
  ladderpipe diff yesterday/ today/
  ladderpipe diff expected.zip today/ -o changes.html
  ladderpipe judge sol.cpp --cases tests/ -o new.csv; ladderpipe diff old.csv new.csv")]
pub(crate) struct DiffFlags {
    /// The earlier run: a folder, an archive or one file of outputs, or a result table
    old: PathBuf,
    /// The later one
    new: PathBuf,
    #[command(flatten)]
    tables: TableFlags,
}

pub(crate) fn run(flags: &DiffFlags) -> anyhow::Result<Exit> {
    let mut outputs = Outputs::default();
    outputs.spare([&flags.old, &flags.new]);
    let counts = match Diff::open(&flags.old, &flags.new)? {
        Diff::Tables(found) => write_changed_rows(&found, flags, outputs)?,
        Diff::Outputs(pairs) => write_changed_outputs(&pairs, flags, outputs)?,
    };
    ui::say_counts(&counts, &flags.old, &flags.new);
    Ok(if counts.unreadable() > 0 || counts.compared == 0 && counts.regressions() == 0 {
        Exit::Trouble
    } else if counts.regressions() > 0 {
        Exit::Difference
    } else {
        Exit::AllWell
    })
}

fn write_changed_rows(
    found: &Comparison,
    flags: &DiffFlags,
    mut outputs: Outputs,
) -> anyhow::Result<ChangeCounts> {
    let mut tables =
        flags.tables.begin(Comparison::setup().of([&flags.old, &flags.new]), &mut outputs)?;
    let counts = found.counts();
    tables.fill(|table, _| found.write_rows(table))?;
    let warning = |id| Message::new("diff-repeated-id").with("id", id);
    finish(tables, &counts, found.repeated_ids().map(warning).collect())?;
    Ok(counts)
}

fn write_changed_outputs(
    comparison: &OutputComparison,
    flags: &DiffFlags,
    mut outputs: Outputs,
) -> anyhow::Result<ChangeCounts> {
    // The paths may be very many, and only a file that exists can be one of them.
    if flags.tables.files().iter().any(|file| file.exists()) {
        outputs.spare(comparison.pairs().on_disk());
    }
    let mut tables =
        flags.tables.begin(OutputComparison::setup().of([&flags.old, &flags.new]), &mut outputs)?;
    let control = ui::control().cancel(interrupt::cancellation());
    let counts = comparison.run(&control, &mut |changes| {
        tables.fill(|table, _| OutputChange::write_rows(changes, table))
    })?;
    finish(tables, &counts, comparison.pairs().warnings.clone())?;
    Ok(counts)
}

fn finish(tables: Tables, counts: &ChangeCounts, mut warnings: Vec<Message>) -> anyhow::Result<()> {
    if counts.skipped > 0 {
        warnings.push(Message::new("diff-skipped").counting("count", counts.skipped));
    }
    let summary = Summary { warnings, ..counts.summary() };
    tables.commit(&summary)?;
    ui::warnings(&summary.warnings);
    Ok(())
}
