//! The flags of every command that writes a table, and the tables that they come to.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::builder::TypedValueParser;
use ladderpipe_grader::today;
use ladderpipe_io::report::{Format, Setup, Summary, TableKind, TableWriter};
use ladderpipe_io::{Destination, Message, OutputKind};

use super::outputs::Outputs;
use super::sink::Sink;
use crate::flags::one_of;
use crate::ui;

/// A command whose table is not of cases says with [`formats_showing`] which formats it offers.
#[derive(Clone, clap::Args)]
pub(crate) struct TableFlags {
    /// Write to this file, whole or not at all, in its extension's format; it may be repeated, and
    /// - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// [default: by the extension of --output; else `table` on a terminal, and `csv` elsewhere]
    #[arg(long, value_parser = formats(TableKind::Cases))]
    format: Option<Format>,
    /// Start a CSV or TSV with a byte-order mark, so that Excel shows Korean
    #[arg(long)]
    bom: bool,
    /// Let an output replace a file that ladderpipe did not write; never an input
    #[arg(long)]
    force: bool,
}

/// Lets `--format` take only the formats that can show this kind of table.
pub(crate) fn formats_showing(kind: TableKind) -> impl FnOnce(clap::Arg) -> clap::Arg {
    move |flag| flag.value_parser(formats(kind))
}

fn formats(kind: TableKind) -> impl TypedValueParser<Value = Format> {
    one_of(Format::showing(kind).collect(), Format::name)
}

impl TableFlags {
    /// Whether the user has asked for no file and no format.
    pub(crate) fn are_default(&self) -> bool {
        self.format.is_none() && !self.bom && self.output.iter().all(|path| path.as_os_str() == "-")
    }

    pub(crate) fn is_forced(&self) -> bool {
        self.force
    }

    pub(crate) fn names_an_output(&self) -> bool {
        !self.output.is_empty()
    }

    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.output
    }

    pub(crate) fn with_format(&self, format: Format) -> Self {
        Self { format: Some(format), ..self.clone() }
    }

    /// Begins a table in each output, or with none on standard output.
    pub(crate) fn begin(&self, setup: Setup, outputs: &mut Outputs) -> anyhow::Result<Tables> {
        let paths = if self.output.is_empty() { &[PathBuf::from("-")][..] } else { &self.output };
        let mut tables = Tables::default();
        let mut formats = Vec::new();
        outputs.force(self.force);
        for path in paths {
            let format = self.format_for(path, setup.kind);
            let mut sink = outputs.begin(path, OutputKind::of_table(&setup, format))?;
            self.warn_of_unknown_extension(path, setup.kind);
            ensure!(
                format != Format::Xlsx || !sink.is_terminal(),
                Message::new("output-workbook-on-terminal")
            );
            formats.push(format);
            let is_for_person = format == Format::Table && sink.is_standard_output();
            let terminal = sink.is_terminal();
            let mut setup = Setup {
                lang: ui::lang(),
                date: (format == Format::Html).then(today),
                verbose: ui::is_verbose(),
                terminal,
                colour: is_for_person,
                bom: self.bom,
                ..setup.clone()
            };
            if !sink.is_standard_output() {
                setup.destination = Message::verbatim(path.display());
            }
            if is_for_person {
                sink = sink.for_person();
            }
            if paths.len() > 1 || outputs.writes_answer_files() {
                sink = sink.outlasting_its_reader();
            }
            let audience = if is_for_person { Audience::Person } else { Audience::Record };
            tables.add(format.writer(setup, sink), audience);
        }
        self.warn_of_idle_flags(&formats);
        Ok(tables)
    }

    fn warn_of_idle_flags(&self, written: &[Format]) {
        if self.bom && !written.contains(&Format::Csv) && !written.contains(&Format::Tsv) {
            ui::warnings(&[Message::new("output-idle-bom")]);
        }
        if self.format.is_some_and(|format| !written.contains(&format)) {
            ui::warnings(&[Message::new("output-idle-format")]);
        }
    }

    /// `--format` outranks the extension of a lone output. Among several, it serves those that have
    /// no extension of their own to go by.
    fn format_for(&self, path: &Path, kind: TableKind) -> Format {
        let by_extension = Format::for_file(path, kind);
        let chosen = if self.output.len() > 1 {
            by_extension.or(self.format)
        } else {
            self.format.or(by_extension)
        };
        chosen.unwrap_or_else(|| match Destination::of(path) {
            Destination::StandardOutput if io::stdout().is_terminal() => Format::Table,
            _ => Format::Csv,
        })
    }

    fn warn_of_unknown_extension(&self, path: &Path, kind: TableKind) {
        if let Some(extension) = path.extension()
            && self.format.or(Format::for_file(path, kind)).is_none()
            && matches!(Destination::of(path), Destination::File(_))
        {
            let names: Vec<_> = Format::showing(kind).map(Format::name).collect();
            let warning = Message::new("output-unknown-extension")
                .with("path", path.display())
                .with("extension", extension.display())
                .with("formats", names.join(", "));
            ui::warnings(&[warning]);
        }
    }
}

/// Who a table is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Audience {
    /// It is an aligned table on standard output.
    Person,
    /// It is kept, or read by a program.
    Record,
}

#[derive(Default)]
pub(crate) struct Tables {
    pub(crate) writers: Vec<TableWriter<Sink>>,
    /// One for each writer.
    audiences: Vec<Audience>,
}

impl Tables {
    fn add(&mut self, writer: TableWriter<Sink>, audience: Audience) {
        self.writers.push(writer);
        self.audiences.push(audience);
    }

    pub(crate) fn has_one_for(&self, audience: Audience) -> bool {
        self.audiences.contains(&audience)
    }

    /// Adds rows to each table. A closed pipe is passed over, so the work must be done by now.
    pub(crate) fn fill(
        &mut self,
        add_rows: impl Fn(&mut TableWriter<Sink>, Audience) -> io::Result<()>,
    ) -> io::Result<()> {
        for (writer, &audience) in self.writers.iter_mut().zip(&self.audiences) {
            ui::despite_closed_pipe(add_rows(writer, audience))?;
        }
        Ok(())
    }

    /// No file takes its name until every table is complete.
    pub(crate) fn commit(self, summary: &Summary) -> io::Result<()> {
        let mut complete = Vec::new();
        for writer in self.writers {
            match writer.finish(summary) {
                Ok(sink) => complete.push(sink),
                Err(error) => ui::despite_closed_pipe(Err(error))?,
            }
        }
        // One file that must be kept does not cost the others their tables.
        let finished: Vec<_> = complete.into_iter().map(Sink::commit).collect();
        finished.into_iter().collect()
    }
}
