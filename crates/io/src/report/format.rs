//! The list of formats, and what each can show.

use std::io::Write;
use std::path::Path;

use super::writer::{AnyEncoder, Setup, TableWriter};
use super::{aligned, csv, html, jsonl, junit, markdown, plain, xlsx};

/// A way to spell a table, and a value of `--format`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Aligned, for a person.
    Table,
    /// RFC 4180.
    Csv,
    /// The same with tabs.
    Tsv,
    /// An object a line.
    Jsonl,
    /// GitHub's tables.
    Markdown,
    /// Bare answers.
    Plain,
    /// `#1 answer`.
    Swea,
    /// The XML that CI systems read.
    Junit,
    /// One self-contained page.
    Html,
    /// An Excel workbook.
    Xlsx,
}

/// What the rows of a table are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableKind {
    /// Cases with their verdicts, from `solve`, `grade` or `judge`.
    Cases,
    /// The changes between two such tables, or between the outputs of two runs.
    Changes,
    /// Measurements.
    Figures,
    /// The findings of an audit.
    Findings,
}

/// All that is known of a format outside its own file.
struct Spec {
    format: Format,
    name: &'static str,
    extensions: &'static [&'static str],
    shows: &'static [TableKind],
    encoder: fn(Setup) -> AnyEncoder,
}

const ANY_TABLE: &[TableKind] =
    &[TableKind::Cases, TableKind::Changes, TableKind::Figures, TableKind::Findings];

const FORMATS: &[Spec] = &[
    Spec {
        format: Format::Table,
        name: "table",
        extensions: &[],
        shows: ANY_TABLE,
        encoder: aligned::encoder,
    },
    Spec {
        format: Format::Csv,
        name: "csv",
        extensions: &["csv"],
        shows: ANY_TABLE,
        encoder: csv::encoder::<b','>,
    },
    Spec {
        format: Format::Tsv,
        name: "tsv",
        extensions: &["tsv"],
        shows: ANY_TABLE,
        encoder: csv::encoder::<b'\t'>,
    },
    Spec {
        format: Format::Jsonl,
        name: "jsonl",
        extensions: &["jsonl", "ndjson", "json"],
        shows: ANY_TABLE,
        encoder: jsonl::encoder,
    },
    Spec {
        format: Format::Markdown,
        name: "markdown",
        extensions: &["md", "markdown"],
        shows: ANY_TABLE,
        encoder: markdown::encoder,
    },
    Spec {
        format: Format::Xlsx,
        name: "xlsx",
        extensions: &["xlsx"],
        shows: ANY_TABLE,
        encoder: xlsx::encoder,
    },
    Spec {
        format: Format::Html,
        name: "html",
        extensions: &["html", "htm"],
        shows: ANY_TABLE,
        encoder: html::encoder,
    },
    Spec {
        format: Format::Junit,
        name: "junit",
        extensions: &["xml"],
        shows: &[TableKind::Cases, TableKind::Changes],
        encoder: junit::encoder,
    },
    Spec {
        format: Format::Plain,
        name: "plain",
        extensions: &["txt", "out", "ans"],
        shows: &[TableKind::Cases],
        encoder: plain::bare_encoder,
    },
    Spec {
        format: Format::Swea,
        name: "swea",
        extensions: &[],
        shows: &[TableKind::Cases],
        encoder: plain::numbered_encoder,
    },
];

impl Format {
    /// The formats that can show this kind of table.
    pub fn showing(kind: TableKind) -> impl Iterator<Item = Self> {
        FORMATS.iter().filter(move |spec| spec.shows.contains(&kind)).map(|spec| spec.format)
    }

    /// The format that the file's extension stands for, if it can show this kind of table.
    pub fn for_file(path: &Path, kind: TableKind) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        Self::showing(kind).find(|format| format.spec().extensions.contains(&&*extension))
    }

    /// Its name after `--format`.
    pub fn name(self) -> &'static str {
        self.spec().name
    }

    /// A table in this format with no rows yet.
    pub fn writer<W: Write>(self, setup: Setup, out: W) -> TableWriter<W> {
        let is_for_reading = matches!(self, Self::Table | Self::Markdown | Self::Html);
        TableWriter::of((self.spec().encoder)(setup), is_for_reading, out)
    }

    fn spec(self) -> &'static Spec {
        FORMATS.iter().find(|spec| spec.format == self).expect("every format has a row in FORMATS")
    }
}
