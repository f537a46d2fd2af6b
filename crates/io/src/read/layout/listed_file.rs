//! What a file of cases is by its name.

use super::table_names::has_table_name;
use crate::read::source::{CaseFile, Form};
use crate::read::table::TableName;

/// The old name of [`CaseFile`].
pub type ListedFile = CaseFile;

/// Gives the file as it is.
#[allow(non_snake_case)]
pub(crate) fn ListedFile(file: CaseFile) -> CaseFile {
    file
}

impl CaseFile {
    /// Whether it is a text file in a folder, beside which others like it could be written.
    pub fn is_plain_file(&self) -> bool {
        let input = &self.input;
        input.on_disk().is_some() && !input.is_gzipped && !has_table_name(&input.path)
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
