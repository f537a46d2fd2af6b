//! `diff`.

use std::path::PathBuf;

use ladderpipe_grader::{ChangeCounts, Comparison, Diff, OutputChange, OutputComparison};
use ladderpipe_io::Message;
use ladderpipe_io::report::TableKind;

use crate::exit::Exit;
use crate::output::{Outputs, TableFlags, formats_showing};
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
        Diff::Tables(found) => write_changed_rows(&found, &flags.tables, outputs)?,
        Diff::Outputs(pairs) => write_changed_outputs(&pairs, &flags.tables, outputs)?,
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
    flags: &TableFlags,
    mut outputs: Outputs,
) -> anyhow::Result<ChangeCounts> {
    let mut tables = flags.begin(Comparison::setup(), &mut outputs)?;
    let counts = found.counts();
    tables.fill(|table, _| found.write_rows(table))?;
    tables.commit(&counts.summary())?;
    let warning = |id| Message::new("diff-repeated-id").with("id", id);
    ui::warnings(&found.repeated_ids().map(warning).collect::<Vec<_>>());
    Ok(counts)
}

fn write_changed_outputs(
    comparison: &OutputComparison,
    flags: &TableFlags,
    mut outputs: Outputs,
) -> anyhow::Result<ChangeCounts> {
    // The paths may be very many, and only a file that exists can be one of them.
    if flags.files().iter().any(|file| file.exists()) {
        outputs.spare(comparison.pairs().on_disk());
    }
    let mut tables = flags.begin(OutputComparison::setup(), &mut outputs)?;
    let control = ui::control().cancel(interrupt::cancellation());
    let counts = comparison.run(&control, &mut |changes| {
        tables.fill(|table, _| OutputChange::write_rows(changes, table))
    })?;
    tables.commit(&counts.summary())?;
    ui::warnings(&comparison.pairs().warnings);
    Ok(counts)
}
