//! A file of cases as it is stored, for a job that is about the files and not only their cases.

use std::io::Read;

use super::case_file::CaseFile;
use super::table_names::has_table_name;
use crate::read::source::SourceFile;

/// An input file, and the file of its answers.
pub struct ListedFile(pub(crate) CaseFile);

impl ListedFile {
    /// So much of a file is read, which is many times the longest case that a statement allows.
    pub const MOST_BYTES: usize = 64 << 10;

    /// The id of its case. If it holds several, theirs are this with `#1`, `#2` and so on.
    pub fn id(&self) -> &str {
        &self.0.id
    }

    /// The start of the input, not decoded. `None` if it cannot be read, or only once.
    pub fn input_bytes(&self) -> Option<Vec<u8>> {
        first_bytes(&self.0.input)
    }

    /// The same for its answer file, if it has one.
    pub fn answer_bytes(&self) -> Option<Vec<u8>> {
        first_bytes(self.0.answer.as_ref()?)
    }

    /// Whether it is a text file in a folder, beside which others like it could be written.
    pub fn is_plain_file(&self) -> bool {
        let input = &self.0.input;
        input.on_disk().is_some() && !input.is_gzipped && !has_table_name(&input.path)
    }
}

fn first_bytes(file: &SourceFile) -> Option<Vec<u8>> {
    file.size?;
    let mut bytes = Vec::new();
    file.stream().ok()?.take(ListedFile::MOST_BYTES as u64).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
