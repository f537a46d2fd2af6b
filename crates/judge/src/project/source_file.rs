//! One file of a program, held as text.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::entry_point::EntryPoint;
use super::outline::Outline;
use crate::build::language::{Language, source_extension};
use crate::decode::decode;
use crate::error::Error;

pub(crate) const HEADER_EXTENSIONS: &[&str] = &["h", "hh", "hpp", "hxx", "inc", "inl", "tpp"];

/// A source file, or a header of C or C++.
#[derive(Debug)]
pub struct Source {
    /// What messages call it.
    pub(crate) name: PathBuf,
    /// Its folder, if it lies on the disk.
    pub(crate) home: Option<PathBuf>,
    pub(crate) text: Result<String, NoText>,
    pub(crate) extension: String,
    pub(crate) language: &'static Language,
    pub(super) outline: Outline,
}

/// Why a file cannot be built, whatever it says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoText {
    /// It is larger than [`Source::MOST_BYTES`].
    TooLarge,
    /// It has a NUL at its start, as UTF-16 does if it has no byte-order mark.
    UnmarkedUtf16,
}

impl Source {
    /// A larger file is refused, as a compile error.
    pub const MOST_BYTES: usize = 16 << 20;

    /// Whether a file of this name is in a known language, or is a header.
    pub fn has_known_name(name: &Path) -> bool {
        language_of(name).is_some()
    }

    /// Reads a file in UTF-8, in an older encoding such as CP949, or in UTF-16 with its mark.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownLanguage`] unless it [has a known name](Self::has_known_name), and
    /// [`Error::Io`] if it cannot be read.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let cannot_read = |error: io::Error| {
            io::Error::new(error.kind(), format!("the file cannot be read: {error}"))
        };
        language_of(path).ok_or(Error::UnknownLanguage)?;
        let about = fs::metadata(path).map_err(cannot_read)?;
        if !about.is_file() {
            return Err(cannot_read(io::Error::other("it is no ordinary file")).into());
        }
        let is_within_limit = about.len() <= Self::MOST_BYTES as u64;
        let bytes = is_within_limit.then(|| fs::read(path)).transpose().map_err(cannot_read)?;
        let mut source = Self::new(path, bytes.as_deref())?;
        source.home = std::path::absolute(path)?.parent().map(PathBuf::from);
        Ok(source)
    }

    /// A file that is not on the disk, such as one from an archive.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownLanguage`] unless it [has a known name](Self::has_known_name).
    pub fn from_bytes(name: &Path, bytes: &[u8]) -> Result<Self, Error> {
        Self::new(name, (bytes.len() <= Self::MOST_BYTES).then_some(bytes))
    }

    fn new(name: &Path, bytes: Option<&[u8]>) -> Result<Self, Error> {
        let language = language_of(name).ok_or(Error::UnknownLanguage)?;
        let text = bytes.ok_or(NoText::TooLarge).and_then(text_of);
        Ok(Self {
            name: name.into(),
            home: None,
            outline: Outline::of(text.as_deref().ok(), language),
            text,
            extension: source_extension(name).unwrap_or_default(),
            language,
        })
    }

    /// The path that it was read from, or the name that it was given.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Whether a program can start in it. None starts in a header.
    pub fn entry_point(&self) -> EntryPoint {
        if self.is_header() { EntryPoint::Absent } else { self.outline.entry_point }
    }

    /// Whether this name stands anywhere in it, and not just as a part of a longer one.
    pub fn mentions(&self, name: &str) -> bool {
        let text = self.text.as_deref().unwrap_or_default();
        let runs_on = |letter: char| letter.is_alphanumeric() || letter == '_';
        text.match_indices(name).any(|(start, _)| {
            !text[..start].ends_with(runs_on) && !text[start + name.len()..].starts_with(runs_on)
        })
    }

    /// Its text, or else the compile error that says what to do.
    pub(crate) fn text_to_build(&self) -> Result<&str, Error> {
        self.text.as_deref().map_err(|reason| match reason {
            NoText::TooLarge => Error::Compile("the source is larger than 16 MiB".into()),
            NoText::UnmarkedUtf16 => Error::Compile(format!(
                "{}: error: this is not text, or is UTF-16 with no byte-order mark; save it as UTF-8",
                self.name.display()
            )),
        })
    }

    /// Whether it is only ever included by other files.
    pub fn is_header(&self) -> bool {
        HEADER_EXTENSIONS.contains(&&*self.extension)
    }
}

fn language_of(name: &Path) -> Option<&'static Language> {
    let extension = source_extension(name)?;
    let is_header = HEADER_EXTENSIONS.contains(&&*extension);
    Language::with_extension(if is_header { "cpp" } else { &extension })
}

/// Code has ASCII among its first characters, and in UTF-16 each of those has a NUL beside it. A
/// stray NUL further on is left to the compiler, which may well take it.
fn text_of(bytes: &[u8]) -> Result<String, NoText> {
    let text = decode(bytes);
    if text.chars().take(16).any(|letter| letter == '\0') {
        return Err(NoText::UnmarkedUtf16);
    }
    Ok(text.into_owned())
}
