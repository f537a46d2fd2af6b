//! `export`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use ladderpipe_grader::{Control, Export, ExportForm, Problem};
use ladderpipe_io::{Destination, Message, OutputKind};

use crate::exit::Exit;
use crate::flags::{has_extension, is_dash, is_named_as_a_file};
use crate::output::{Outputs, Sink};
use crate::{interrupt, ui};

/// Write cases in the statement's exact form, with true answers, for another judge
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ladderpipe export tests/ -o tests.zip
  ladderpipe export cases.xlsx -o tests/
  ladderpipe export --suite --problem 15684 --to icpc -o ladder/")]
pub(crate) struct ExportFlags {
    /// Folders, archives, tables or text files of cases
    #[arg(value_name = "SOURCE", required_unless_present = "suite")]
    sources: Vec<PathBuf>,
    /// Export the built-in suite in place of a SOURCE
    #[arg(long, conflicts_with = "sources")]
    suite: bool,
    /// [default: csv for a .csv or for standard output, and else pairs]
    #[arg(long, value_name = "FORM", value_enum)]
    to: Option<FormFlag>,
    /// 15684 (ladder), 17070 (pipe) or 17069 [default: each that has cases, in a folder of its own]
    #[arg(long)]
    problem: Option<Problem>,
    /// A folder, a .zip or a .csv [default: CSV on standard output]
    #[arg(short, long, value_name = "FOLDER|FILE")]
    output: Option<PathBuf>,
    /// Replace a file that ladderpipe did not write, or write into a folder that holds other files
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum FormFlag {
    /// 1.in and 1.out, as most judges import them
    Pairs,
    /// An ICPC problem package, for DOMjudge, Kattis and the like
    Icpc,
    /// One table with a row for each case
    Csv,
}

enum ExportTarget {
    Csv,
    Zip(ExportForm),
    Folder(ExportForm),
}

impl ExportFlags {
    fn output(&self) -> &Path {
        self.output.as_deref().unwrap_or("-".as_ref())
    }

    /// It fails if the form cannot go to that kind of output.
    fn target(&self) -> anyhow::Result<ExportTarget> {
        let output = self.output();
        let name = output.display();
        let is_folder = output.is_dir() && !is_dash(output);
        let is_stream = !is_folder && !matches!(Destination::of(output), Destination::File(_));
        let is_csv = is_stream || !is_folder && has_extension(output, &["csv"]);
        let is_zip = !is_folder && has_extension(output, &["zip"]);
        let form = match self.to.unwrap_or(if is_csv { FormFlag::Csv } else { FormFlag::Pairs }) {
            FormFlag::Pairs => ExportForm::Pairs,
            FormFlag::Icpc => ExportForm::Icpc,
            FormFlag::Csv => {
                let is_other = is_folder || !is_csv && is_named_as_a_file(output);
                ensure!(!is_other, Message::new("export-needs-csv").with("name", name));
                return Ok(ExportTarget::Csv);
            }
        };
        ensure!(!is_stream, Message::new("export-many-files"));
        if is_zip {
            return Ok(ExportTarget::Zip(form));
        }
        let is_other = !is_folder && (is_csv || is_named_as_a_file(output));
        ensure!(!is_other, Message::new("export-needs-folder").with("name", name));
        Ok(ExportTarget::Folder(form))
    }

    fn begin_file(&self, inputs: &[PathBuf]) -> anyhow::Result<Sink> {
        let mut outputs = Outputs::default();
        outputs.spare(inputs);
        outputs.force(self.force);
        outputs.begin(self.output(), OutputKind::Cases)
    }

    fn export(&self) -> anyhow::Result<Export> {
        let export = match self.problem {
            Some(problem) if self.suite => Export::suite(&[problem]),
            None if self.suite => Export::suite(Problem::ALL),
            problem => Export::read(&self.sources, problem)?,
        };
        Ok(export.force(self.force))
    }
}

pub(crate) fn run(flags: &ExportFlags) -> anyhow::Result<Exit> {
    let target = flags.target()?;
    if !matches!(target, ExportTarget::Folder(_)) {
        // This is a trial, so that a refusal comes before the cases are read and solved.
        flags.begin_file(&flags.sources)?;
    }
    let export = flags.export()?.control(Control::new().cancel(interrupt::cancellation()));

    let mut warnings = export.warnings();
    match target {
        ExportTarget::Csv => write_file(flags, &export, &export.to_csv()?)?,
        ExportTarget::Zip(form) => write_file(flags, &export, &export.to_zip(form)?)?,
        ExportTarget::Folder(form) => warnings.extend(export.write_folder(form, flags.output())?),
    }

    ui::skipped_files(export.skipped_files());
    ui::warnings(&warnings);
    let problems: Vec<String> = export.problems().iter().map(Problem::to_string).collect();
    let written = Message::new("export-written").counting("count", export.count());
    ui::note(written.with("problems", problems.join(", ")));
    Ok(Exit::AllWell)
}

fn write_file(flags: &ExportFlags, export: &Export, contents: &[u8]) -> anyhow::Result<()> {
    let mut sink = flags.begin_file(export.inputs())?.outlasting_its_reader();
    sink.write_all(contents)?;
    Ok(sink.commit()?)
}
