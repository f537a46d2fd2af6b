//! Telling the files that people have made from those that a run may have written.

use std::fmt;
use std::path::Path;

use super::litter::is_source_code;
use super::lone_file::lone_file;
use crate::read::source::Content;
use crate::read::source::is_named_as_archive;
use crate::read::text;

/// What a file holds that no result table does, so that no table may take its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handiwork {
    /// It is named as a program's source.
    SourceCode,
    /// It is a zip or a tar.
    Archive,
    /// It is a table, a workbook or JSON with an input column.
    TableOfCases,
    /// It is a text that opens with a sound case.
    Cases,
}

impl Handiwork {
    /// `None` for any other file, and for one that is empty or not there.
    pub fn at(path: &Path) -> Option<Self> {
        let file = lone_file(path);
        file.size.filter(|&size| size > 0)?;
        if is_source_code(&file.path) {
            return Some(Self::SourceCode);
        }
        if is_named_as_archive(&file.path) && file.container().is_some() {
            return Some(Self::Archive);
        }
        match Content::of(&file) {
            Content::Table => Some(Self::TableOfCases),
            Content::Cases => text::opens_with_a_case(&file.head().ok()?).then_some(Self::Cases),
            _ => None,
        }
    }
}

impl fmt::Display for Handiwork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SourceCode => "source code",
            Self::Archive => "an archive",
            Self::TableOfCases => "a table of cases",
            Self::Cases => "a file of cases",
        })
    }
}
