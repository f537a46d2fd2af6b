//! What a file of cases is by its name.

use super::table_names::has_table_name;
use crate::read::source::CaseFile;

impl CaseFile {
    /// Whether it is a text file in a folder, beside which others like it could be written.
    pub fn is_plain_file(&self) -> bool {
        let input = &self.input;
        input.on_disk().is_some() && !input.is_gzipped && !has_table_name(&input.path)
    }
}
