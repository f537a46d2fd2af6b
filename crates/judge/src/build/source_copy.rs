//! The copy of a source that is built: in UTF-8, and under a name that its compiler accepts.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::build::language::SourceRule;
use crate::build::{java, python};
use crate::error::Error;

const MOST_SOURCE_BYTES: u64 = 16 << 20;

/// A source that has been read, and is ready to be written where it will be built.
pub(super) struct SourceCopy {
    file_name: PathBuf,
    text: String,
    /// The class to run, which is empty except in Java.
    pub(super) main_class: String,
}

impl SourceCopy {
    pub(super) fn read(original: &Path, rule: SourceRule) -> Result<Self, Error> {
        if fs::metadata(original)?.len() > MOST_SOURCE_BYTES {
            return Err(Error::Compile("the source is larger than 16 MiB".into()));
        }
        let bytes = fs::read(original)?;
        let mut text = ladderpipe_decode::text(&bytes).into_owned();
        let mut file_stem = String::from("main");
        let mut main_class = String::new();
        match rule {
            SourceRule::Nothing => {}
            SourceRule::NamedAfterJavaClass => {
                let names = java::names(&text);
                file_stem = names.file_stem;
                main_class = names.main_class;
            }
            SourceRule::NoPythonCoding => text = python::without_coding_declaration(&text),
        }
        let extension = original.extension().unwrap_or_default().to_ascii_lowercase();
        let file_name = Path::new(&file_stem).with_extension(extension);
        Ok(Self { file_name, text, main_class })
    }

    /// Returns the path of the copy.
    pub(super) fn write_into(&self, folder: &Path) -> io::Result<PathBuf> {
        let path = folder.join(&self.file_name);
        fs::write(&path, &self.text)?;
        Ok(path)
    }
}
