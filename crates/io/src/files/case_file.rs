//! A file of cases, with all that its name and its neighbours say of it.

use std::path::PathBuf;

use super::file::SourceFile;

/// An input file, and the file of its answers.
#[derive(Clone)]
pub struct CaseFile {
    pub(crate) input: SourceFile,
    pub(crate) answer: Option<SourceFile>,
    pub(crate) id: String,
    /// What stands before the paths of its source in ids and faults: nothing, or a name and `/`.
    pub(crate) prefix: String,
    pub(crate) form: Form,
    pub(crate) answer_file: Option<AnswerFile>,
}

/// What is known of a file before it is opened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Text,
    /// It may be a table, and then the ids of its rows start with its own.
    MaybeTable,
    /// It may be a table, and then its rows need nothing to tell them from those of other files.
    OnlySource,
}

/// The file that holds, or should hold, the answers to one input file.
#[derive(Clone, Debug)]
pub struct AnswerFile {
    pub(crate) path: PathBuf,
    pub(crate) exists: bool,
    /// Whether the folder writes `#1 41`.
    pub(crate) is_numbered: bool,
}

impl CaseFile {
    /// So much of a file is read, which is many times the longest case that a statement allows.
    pub const MOST_BYTES: usize = 64 << 10;

    /// The id of its case. If it holds several, theirs are this with `#1`, `#2` and so on.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The start of the input, not decoded. `None` if it cannot be read, or only once.
    pub fn input_bytes(&self) -> Option<Vec<u8>> {
        first_bytes(&self.input)
    }

    /// The same for its answer file, if it has one.
    pub fn answer_bytes(&self) -> Option<Vec<u8>> {
        first_bytes(self.answer.as_ref()?)
    }

    /// Its name in faults.
    pub(crate) fn label(&self) -> String {
        format!("{}{}", self.prefix, self.input.path)
    }
}

/// What the start of a file looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    Cases,
    Table,
    /// A table with cases in it, but no column that is called an input.
    UnnamedTable,
    /// It is named as a workbook, but is none that can be opened.
    NoWorkbook,
    /// Numbers that open no case, or nothing at all.
    Numbers,
    Other,
    Unreadable,
}

fn first_bytes(file: &SourceFile) -> Option<Vec<u8>> {
    file.size?;
    file.read(CaseFile::MOST_BYTES).ok()
}
