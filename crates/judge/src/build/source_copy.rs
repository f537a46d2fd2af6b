//! The copy of a source that is built: in UTF-8, in a folder of its own, and under a name that its
//! compiler accepts.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::build::language::{Language, SourceRule};
use crate::build::original_name::OriginalName;
use crate::build::template::Placeholders;
use crate::build::{java, python};
use crate::error::Error;
use crate::os::CONVENTIONS;
use crate::own_folder::OwnFolder;
use crate::source::listing::Listing;

const MOST_SOURCE_BYTES: u64 = 16 << 20;
const STARTER_CLASS: &str = "StartMain";
const STARTER_FILE: &str = "StartMain.java";

/// The folder is removed, with all that was built in it, when this is dropped.
#[derive(Debug)]
pub(super) struct SourceCopy {
    folder: OwnFolder,
    original: PathBuf,
    path: PathBuf,
    executable: PathBuf,
    pub(super) text: String,
    /// The folder of the original.
    pub(super) home: PathBuf,
    /// The class to run, which is empty except in Java.
    main_class: String,
    /// What the compiler is to be given besides the copy.
    pub(super) further_sources: &'static str,
    pub(super) original_name: OriginalName,
}

impl SourceCopy {
    pub(super) fn of(original: &Path, language: &Language) -> Result<Self, Error> {
        let cannot_read = |error: io::Error| {
            io::Error::new(error.kind(), format!("the file cannot be read: {error}"))
        };
        let about = fs::metadata(original).map_err(cannot_read)?;
        if !about.is_file() {
            return Err(cannot_read(io::Error::other("it is no ordinary file")).into());
        }
        if about.len() > MOST_SOURCE_BYTES {
            return Err(Error::Compile("the source is larger than 16 MiB".into()));
        }
        let bytes = fs::read(original).map_err(cannot_read)?;
        Ok(Self::write(ladderpipe_decode::text(&bytes).into_owned(), original, language)?)
    }

    /// Another copy of the same text, whatever has become of the original.
    pub(super) fn again(&self, language: &Language) -> io::Result<Self> {
        let mut copy = Self::write(self.text.clone(), &self.original, language)?;
        copy.home.clone_from(&self.home);
        Ok(copy)
    }

    /// The language's own right program.
    pub(super) fn sample(language: &Language) -> io::Result<Self> {
        let name = Path::new("sample").with_extension(language.extensions[0]);
        let mut copy = Self::write(language.sample.into(), &name, language)?;
        copy.home = copy.folder().into();
        Ok(copy)
    }

    fn write(mut text: String, original: &Path, language: &Language) -> io::Result<Self> {
        let mut file_stem = String::from("main");
        let mut main_class = String::new();
        match language.source_rule {
            SourceRule::Nothing | SourceRule::LikeC => {}
            SourceRule::NamedAfterJavaClass => {
                let names = java::names(&text);
                file_stem = names.file_stem;
                main_class = names.main_class;
            }
            SourceRule::NoPythonCoding => text = python::without_coding_declaration(&text),
        }
        let folder = OwnFolder::new()?;
        let extension = original.extension().unwrap_or_default().to_ascii_lowercase();
        let path = folder.path().join(file_stem).with_extension(extension);
        fs::write(&path, &text)?;
        for (name, own_text) in language.own_files {
            let own_file = folder.path().join(name);
            own_file.parent().map(fs::create_dir_all).transpose()?;
            fs::write(own_file, own_text)?;
        }
        let needs_a_starter = !main_class.is_ascii() && !CONVENTIONS.java_takes_any_name;
        if needs_a_starter {
            let starter = include_str!("own_files/StartMain.java").replace("{main}", &main_class);
            fs::write(folder.path().join(STARTER_FILE), starter)?;
            main_class = STARTER_CLASS.into();
        }
        let further_sources = if needs_a_starter { STARTER_FILE } else { "" };
        let mut home = std::path::absolute(original)?;
        home.pop();
        let executable = folder.path().join("main").with_extension(std::env::consts::EXE_EXTENSION);
        let original_name = OriginalName::new(original, &path);
        Ok(Self {
            folder,
            original: original.into(),
            path,
            executable,
            text,
            home,
            main_class,
            further_sources,
            original_name,
        })
    }

    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(super) fn listing(&self) -> Listing {
        Listing::new(&self.text, &self.path)
    }

    /// Where a compiler that makes an executable puts it.
    pub(super) fn executable(&self) -> &Path {
        &self.executable
    }

    pub(super) fn placeholders(&self) -> Placeholders<'_> {
        Placeholders {
            source: &self.path,
            executable: &self.executable,
            home: &self.home,
            work: self.folder(),
            main: &self.main_class,
        }
    }
}
