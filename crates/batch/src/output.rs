//! Where a table goes, and in which format.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, StripStream};
use anyhow::{Context, bail};
use clap::Args;
use ladderpipe_core::Cap;
use ladderpipe_io::WholeFile;
use ladderpipe_io::report::{Columns, Format, Page, Report, Row, Setup, Summary};
use same_file::Handle;

use crate::args::{has_extension, one_of};

/// Each format's name, and the extensions that stand for it.
const FORMATS: &[(&str, Format, &[&str])] = &[
    ("table", Format::Table, &[]),
    ("csv", Format::Csv, &["csv"]),
    ("tsv", Format::Tsv, &["tsv"]),
    ("jsonl", Format::Jsonl, &["jsonl", "ndjson", "json"]),
    ("markdown", Format::Markdown, &["md", "markdown"]),
    ("html", Format::Html, &["html", "htm"]),
    ("junit", Format::Junit, &["xml"]),
    ("plain", Format::Plain, &["txt", "out", "ans"]),
    ("swea", Format::Swea, &[]),
];

/// The formats that a command offers: the first `N` of [`FORMATS`].
#[derive(Args)]
pub(crate) struct Destination<const N: usize> {
    /// Write to this file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    /// [default: by the extension of --output; else `table` on a terminal, and `csv` elsewhere]
    #[arg(long, value_parser = one_of(FORMATS[..N].iter().map(|&(name, format, _)| (name, format)).collect()))]
    pub(crate) format: Option<Format>,
}

pub(crate) type AnyFormat = Destination<9>;
pub(crate) type ChangeFormat = Destination<6>;
pub(crate) type FigureFormat = Destination<5>;

impl<const N: usize> Destination<N> {
    pub(crate) fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.file().is_none() && io::stdout().is_terminal()
    }

    pub(crate) fn format(&self) -> Format {
        let by_extension = |path: &Path| {
            FORMATS[..N]
                .iter()
                .find(|(.., extensions)| has_extension(path, extensions))
                .map(|&(_, format, _)| format)
        };
        self.format.unwrap_or_else(|| match self.file() {
            Some(path) => by_extension(path).unwrap_or(Format::Csv),
            None if self.is_terminal() => Format::Table,
            None => Format::Csv,
        })
    }

    /// A report in `format`, and its place. That must be none of the `inputs`.
    pub(crate) fn open<'a>(
        &self,
        format: Format,
        (title, columns, cap): (&'static str, Columns, Cap),
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> anyhow::Result<(Report, Sink)> {
        let terminal = self.is_terminal();
        let mut sink = Sink::open(self.file(), inputs)?;
        sink.styled = format == Format::Table;
        Ok((Report::new(format, Setup { title, columns, terminal, cap }), sink))
    }
}

/// Standard output, or a file that appears only when it is finished.
pub(crate) struct Sink {
    file: Option<(PathBuf, WholeFile)>,
    /// Whether what is written has colours, to be taken out where they are not wanted.
    styled: bool,
}

impl Sink {
    pub(crate) fn open<'a>(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> anyhow::Result<Self> {
        let Some(path) = path else { return Ok(Self { file: None, styled: false }) };
        refuse_inputs(path, inputs)?;
        let file =
            WholeFile::create(path).with_context(|| format!("cannot write {}", path.display()))?;
        file.draft().map(crate::interrupt::remove_on_interrupt);
        Ok(Self { file: Some((path.into(), file)), styled: false })
    }

    /// Standard output, for text in colour.
    pub(crate) fn styled() -> Self {
        Self { file: None, styled: true }
    }

    /// Lets `write` write, and names the place in its error.
    pub(crate) fn with(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        match (&mut self.file, self.styled) {
            (None, true) => write(&mut AutoStream::auto(io::stdout().lock())),
            (None, false) => write(&mut io::stdout().lock()),
            (Some((_, file)), false) => write(file),
            (Some((_, file)), true) => {
                let mut plain = StripStream::new(Vec::new());
                write(&mut plain).and_then(|()| file.write_all(&plain.into_inner()))
            }
        }
        .with_context(|| self.failure())
    }

    fn failure(&self) -> String {
        self.file.as_ref().map_or_else(
            || "cannot write the output".into(),
            |(path, _)| format!("cannot write {}", path.display()),
        )
    }

    /// Writes a whole table whose rows `add` gives.
    pub(crate) fn table(
        &mut self,
        report: &Report,
        summary: &Summary,
        add: impl FnOnce(&mut dyn FnMut(&Row<'_>)),
    ) -> anyhow::Result<()> {
        let mut page = Page::default();
        add(&mut |row| report.add(row, &mut page));
        self.with(|out| {
            report.begin(out)?;
            report.write(&mut page, out)?;
            report.end(summary, out)
        })
    }

    pub(crate) fn finish(self) -> anyhow::Result<()> {
        let failure = self.failure();
        self.file.map_or_else(|| io::stdout().flush(), |(_, file)| file.finish()).context(failure)
    }
}

/// Fails if `path` is one of the `inputs` under any name. `-` among them is standard input.
fn refuse_inputs<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> anyhow::Result<()> {
    let Some(target) = path.is_file().then(|| Handle::from_path(path).ok()).flatten() else {
        return Ok(());
    };
    for input in inputs {
        // Opening a pipe to compare it might wait for ever.
        let handle = if input.as_os_str() == "-" {
            Handle::stdin().ok()
        } else {
            input.is_file().then(|| Handle::from_path(input).ok()).flatten()
        };
        if handle.as_ref() == Some(&target) {
            bail!(
                "will not overwrite {}, which is one of the inputs; choose another file",
                path.display()
            );
        }
    }
    Ok(())
}
