//! A file of cases, with all that its name and its neighbours say of it.

use std::path::PathBuf;

use crate::read::source::SourceFile;
use crate::read::source::path::without_ending;
use crate::read::table::TableName;

/// A file of cases.
#[derive(Clone)]
pub(crate) struct CaseFile {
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
    /// Its name in faults.
    pub(crate) fn label(&self) -> String {
        format!("{}{}", self.prefix, self.input.path)
    }

    /// How its rows are named, if it is a table.
    pub(crate) fn table_name(&self) -> TableName {
        let id_prefix = match self.form {
            Form::OnlySource => String::new(),
            _ => format!("{}/", self.id),
        };
        TableName { file: self.label(), id_prefix }
    }
}

/// The path less any `.in` or `.txt`.
pub(super) fn short_id(path: &str) -> &str {
    without_ending(path, ".in").or_else(|| without_ending(path, ".txt")).unwrap_or(path)
}
