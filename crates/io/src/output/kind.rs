//! The kinds of file that we write, and how each is known again by its start.
//!
//! A table in text has its header, and a page, a workbook or a JUnit report has its title. Those
//! travel with the file, so it is known on any machine and from any release.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use ladderpipe_messages::Message;
use serde::de::IgnoredAny;
use zip::ZipArchive;

use crate::files::SourceFile;
use crate::limits::HEAD_BYTES;
use crate::report::{Format, Setup, TableKind};

/// What an output is. It replaces only a file of the same kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OutputKind {
    /// A table in any format that has a header or a title, with these columns.
    Table(TableKind, Vec<String>),
    /// A table of cases as bare answers.
    Answers,
    /// The SVG of a case.
    Picture,
    /// A CSV or a zip of cases with their answers.
    Cases,
    /// The input of a counterexample.
    SavedCase,
    /// A row of marks for each student.
    Gradebook,
    /// A student's page, or a zip of such pages.
    Feedback,
    /// A roster with the marks filled in.
    Upload,
}

/// The columns that `solve --witness` and `judge` add to a table of cases.
const FURTHER_COLUMNS_OF_CASES: &[&str] =
    &["witness", "solution", "time_ms", "memory_kib", "mistake"];

impl OutputKind {
    /// The kind of a table in this format.
    pub fn of_table(setup: &Setup, format: Format) -> Self {
        match format {
            Format::Plain | Format::Swea => Self::Answers,
            _ => Self::Table(setup.kind, setup.columns.clone()),
        }
    }

    /// What it is called in a message, whose id is made of its name.
    pub(super) fn in_words(&self) -> Message {
        Message::new(format!("write-kind.{}", self.name().replace(' ', "-")))
    }

    /// What it is called in the record, which outlasts a release.
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Table(TableKind::Cases, _) | Self::Answers => "a result table",
            Self::Table(TableKind::Changes, _) => "a table of changes",
            Self::Table(TableKind::Figures, _) => "a table of figures",
            Self::Table(TableKind::Findings, _) => "a table of findings",
            Self::Picture => "a picture",
            Self::Cases => "a set of cases",
            Self::SavedCase => "a saved case",
            Self::Gradebook => "a gradebook",
            Self::Feedback => "feedback",
            Self::Upload => "a sheet to upload",
        }
    }

    /// Whether people go on working in such a file.
    pub(super) fn is_edited(&self) -> bool {
        matches!(self, Self::SavedCase | Self::Gradebook | Self::Feedback | Self::Upload)
    }

    /// Whether a person could have made the very same file, so that nothing in it shows whose it is.
    pub(super) fn is_unmarked(&self) -> bool {
        matches!(self, Self::Answers | Self::Cases | Self::SavedCase | Self::Upload)
    }

    /// Whether a file with this start shows that we wrote it, as this kind.
    pub(super) fn is_shown_by(&self, start: &FileStart) -> bool {
        match self {
            Self::Table(kind, columns) => start.is_table(*kind, columns),
            Self::Answers => start.is_table(TableKind::Cases, &[]),
            Self::Picture => {
                start.text.starts_with(r#"<svg xmlns="http://www.w3.org/2000/svg" class="lp" "#)
            }
            Self::Gradebook => start.command() == Some("gradebook") || start.has_marks(),
            Self::Feedback => start.command() == Some("feedback"),
            Self::Cases | Self::SavedCase | Self::Upload => false,
        }
    }

    /// Whether a file with this start may turn out to hold just what the output does. Kinds whose
    /// contents are known only after long work are given no such chance.
    pub(super) fn may_equal(&self, start: &FileStart) -> bool {
        let is_in_answers = |byte: u8| {
            matches!(byte, b'0'..=b'9' | b'A'..=b'Z' | b'-' | b'#') || byte.is_ascii_whitespace()
        };
        match self {
            Self::Answers => start.text.bytes().all(is_in_answers),
            Self::Cases => start.is_zip || start.text.starts_with("id,problem,input,expected"),
            _ => false,
        }
    }
}

/// The columns that every release has written in such a table, and the commands that write it.
fn marks_of(kind: TableKind) -> (&'static [&'static str], &'static [&'static str]) {
    match kind {
        TableKind::Cases => (
            &["id", "problem", "answer", "expected", "verdict", "detail"],
            &["solve", "grade", "judge"],
        ),
        TableKind::Changes => (&["id", "change", "old", "new"], &["diff"]),
        TableKind::Figures => (&["problem", "stage", "engine", "threads"], &["bench"]),
        TableKind::Findings => (&["finding", "id", "detail"], &["audit"]),
    }
}

/// The first text in a file. In a workbook that is its properties, and in a zip its first file.
pub(super) struct FileStart {
    text: String,
    is_zip: bool,
}

impl FileStart {
    /// `None` if the file cannot be read, or is neither text nor a zip.
    pub(super) fn of(path: &Path) -> Option<Self> {
        let (bytes, is_zip) = match SourceFile::lone(path).head() {
            Ok(head) => (head, false),
            Err(_) => (start_of_zip(path)?, true),
        };
        Some(Self { text: String::from_utf8_lossy(&bytes).into_owned(), is_zip })
    }

    /// The word after `ladderpipe` in the title of a page, a JUnit report or a workbook.
    fn command(&self) -> Option<&str> {
        if !self.text.starts_with("<!DOCTYPE html>") && !self.text.starts_with("<?xml") {
            return None;
        }
        let tags = ["<title>", "<testsuites name=\"", "<dc:title>"];
        let (_, title) = tags.iter().find_map(|tag| self.text.split_once(tag))?;
        title.strip_prefix("ladderpipe ")?.split(|sign: char| !sign.is_ascii_lowercase()).next()
    }

    /// A table with a column that is not ours has become somebody's work.
    fn is_table(&self, kind: TableKind, columns: &[String]) -> bool {
        let (needed, commands) = marks_of(kind);
        if let Some(command) = self.command() {
            return commands.contains(&command) && !self.was_saved_again();
        }
        let further = if kind == TableKind::Cases { FURTHER_COLUMNS_OF_CASES } else { &[] };
        let is_ours = |name: &String| {
            needed.contains(&&**name) || further.contains(&&**name) || columns.contains(name)
        };
        let header = self.header();
        needed.iter().all(|column| header.iter().any(|name| name == column))
            && header.iter().all(is_ours)
            && !self.has_prose_below_markdown()
    }

    /// Our workbooks all carry one fixed date, which any spreadsheet program moves on.
    fn was_saved_again(&self) -> bool {
        self.is_zip && !self.text.contains("2000-01-01T00:00:00Z</dcterms:modified>")
    }

    fn has_prose_below_markdown(&self) -> bool {
        let is_prose = |line: &str| !line.is_empty() && !line.starts_with('|');
        self.text.starts_with('|') && self.text.lines().any(is_prose)
    }

    fn has_marks(&self) -> bool {
        let header = self.header();
        let has = |ending| header.iter().any(|name| name.ends_with(ending));
        header.first().is_some_and(|name| name == "student") && has("_verdict") && has("_mistake")
    }

    /// The keys of a line of JSON, or else the words of the first line that has any. So it does not
    /// matter which signs stand between the cells.
    fn header(&self) -> Vec<String> {
        let is_in_word = |sign: char| sign.is_alphanumeric() || sign == '_';
        let line = self.text.split(['\n', '\r']).find(|line| line.contains(is_in_word));
        let Some(line) = line.filter(|_| !self.is_zip) else { return Vec::new() };
        match serde_json::from_str::<std::collections::BTreeMap<String, IgnoredAny>>(line) {
            Ok(object) => object.into_keys().collect(),
            Err(_) => {
                let words = line.split(|sign| !is_in_word(sign));
                words.filter(|word| !word.is_empty()).map(String::from).collect()
            }
        }
    }
}

fn start_of_zip(path: &Path) -> Option<Vec<u8>> {
    let mut zip = ZipArchive::new(File::open(path).ok()?).ok()?;
    let place = zip.index_for_name("docProps/core.xml").unwrap_or(0);
    let mut start = Vec::new();
    zip.by_index(place).ok()?.take(HEAD_BYTES as u64).read_to_end(&mut start).ok()?;
    Some(start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_has_a_message_whose_english_is_its_name() {
        use OutputKind::*;
        let tables =
            [TableKind::Cases, TableKind::Changes, TableKind::Figures, TableKind::Findings];
        let others = [Answers, Picture, Cases, SavedCase, Gradebook, Feedback, Upload];
        for kind in tables.map(|kind| Table(kind, Vec::new())).into_iter().chain(others) {
            assert_eq!(kind.in_words().to_string(), kind.name());
        }
    }
}
