//! The tables that a command writes.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use ladderpipe_io::report::{
    Format, FormatOptions, Report, Setup, Summary, TableKind, TableWriter,
};

use super::sink::Sink;
use crate::flags::{is_dash, one_of};
use crate::ui;

/// A command that has these flags says with [`formats_showing`] which formats it offers.
#[derive(clap::Args)]
pub(crate) struct TableFlags {
    /// Write to this file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    /// [default: by the extension of --output; else `table` on a terminal, and `csv` elsewhere]
    #[arg(long, value_parser = formats(TableKind::Cases))]
    pub(crate) format: Option<Format>,
}

/// Lets `--format` take only the formats that can show this kind of table.
pub(crate) fn formats_showing(kind: TableKind) -> impl FnOnce(clap::Arg) -> clap::Arg {
    move |flag| flag.value_parser(formats(kind))
}

fn formats(kind: TableKind) -> impl clap::builder::TypedValueParser<Value = Format> {
    one_of(Format::showing(kind).collect(), Format::name)
}

impl TableFlags {
    /// The table goes to standard output in this format.
    pub(crate) fn only(format: Format) -> Self {
        Self { output: None, format: Some(format) }
    }

    /// Whether the user has asked for no file and no format.
    pub(crate) fn are_default(&self) -> bool {
        self.format.is_none() && self.file().is_none()
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !is_dash(path))
    }

    pub(crate) fn format(&self, kind: TableKind) -> Format {
        match (self.format, self.file()) {
            (Some(format), _) => format,
            (None, Some(path)) => Format::for_file(path, kind).unwrap_or(Format::Csv),
            (None, None) if io::stdout().is_terminal() => Format::Table,
            (None, None) => Format::Csv,
        }
    }

    /// Begins the table in a place that is none of the `inputs`.
    pub(crate) fn open(
        &self,
        kind: TableKind,
        mut setup: Setup,
        inputs: &[PathBuf],
    ) -> anyhow::Result<Tables> {
        let format = self.format(kind);
        let mut options = FormatOptions::default();
        let sink = match self.file() {
            Some(path) => Sink::file(path, inputs)?,
            None => {
                setup.terminal = io::stdout().is_terminal();
                options.colour = format == Format::Table;
                Sink::StandardOutput { has_colour: options.colour }
            }
        };
        let report = Report::with_options(format, setup, options);
        Ok(Tables { writers: vec![TableWriter::new(report, sink)] })
    }
}

pub(crate) struct Tables {
    pub(crate) writers: Vec<TableWriter<Sink>>,
}

impl Tables {
    /// Adds the same rows to each table.
    pub(crate) fn fill(
        &mut self,
        add_rows: impl Fn(&mut TableWriter<Sink>) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        for writer in &mut self.writers {
            ui::despite_closed_pipe(add_rows(writer))?;
        }
        Ok(())
    }

    pub(crate) fn finish(self, summary: &Summary) -> anyhow::Result<()> {
        for writer in self.writers {
            ui::despite_closed_pipe(writer.finish(summary).and_then(Sink::finish))?;
        }
        Ok(())
    }
}
