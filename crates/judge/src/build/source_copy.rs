//! The copy of a project that is built: in UTF-8, in a folder of its own, and under names that its
//! compiler accepts.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::build::helper_copies::{HelperCopy, main_folder, write_helpers};
use crate::build::java::JavaNames;
use crate::build::language::{CopyRule, Language};
use crate::build::original_name::OriginalName;
use crate::build::template::Placeholders;
use crate::build::{java, python};
use crate::error::Error;
use crate::os::CONVENTIONS;
use crate::own_folder::OwnFolder;
use crate::project::gather::Project;
use crate::project::source_file::Source;
use crate::source::listing::NumberedCode;

const STARTER_CLASS: &str = "StartMain";
const STARTER_FILE: &str = "StartMain.java";

/// The folder is removed, with all that was built in it, when this is dropped.
#[derive(Debug)]
pub(super) struct SourceCopy {
    folder: OwnFolder,
    pub(super) project: Project,
    /// That of the main file, as is the text.
    path: PathBuf,
    pub(super) text: String,
    executable: PathBuf,
    /// The folder of the original or, if that is not on the disk, of the copy.
    pub(super) home: PathBuf,
    /// The class to run, which is empty except in Java.
    main_class: String,
    /// What the compiler is to be given besides the main file.
    pub(super) further_sources: Vec<PathBuf>,
    pub(super) original_name: OriginalName,
}

impl SourceCopy {
    pub(super) fn of(project: &Project, language: &Language) -> Result<Self, Error> {
        let main = &project.main;
        let text = text_to_write(main)?;
        let folder = OwnFolder::new()?;
        let main_folder = main_folder(project, folder.path());
        let helpers = write_helpers(project, &main_folder)?;

        let JavaNames { file_stem, mut main_class } = match language.copy_rule {
            CopyRule::NamedAfterJavaClass => java::names(&text),
            _ => JavaNames { file_stem: "main".into(), main_class: String::new() },
        };
        let path = free_path(&main_folder, file_stem, &main.extension);
        write_file(&path, &text)?;
        for (name, text) in language.own_files {
            write_file(&folder.path().join(name), text)?;
        }

        let original_name = OriginalName::new(&main.name, &path).with_helpers(&helpers);
        let compiled = helpers.into_iter().filter(|helper| helper.is_compiled);
        let mut further_sources: Vec<PathBuf> =
            compiled.map(|HelperCopy { path, .. }| path).collect();
        if !main_class.is_ascii() && !CONVENTIONS.java_takes_any_name {
            let starter = include_str!("own_files/StartMain.java").replace("{main}", &main_class);
            write_file(&folder.path().join(STARTER_FILE), &starter)?;
            further_sources.push(STARTER_FILE.into());
            main_class = STARTER_CLASS.into();
        }
        Ok(Self {
            executable: folder.path().join("main").with_extension(std::env::consts::EXE_EXTENSION),
            folder,
            project: project.clone(),
            path,
            text,
            home: main.home.clone().unwrap_or(main_folder),
            main_class,
            further_sources,
            original_name,
        })
    }

    /// The language's own right program.
    pub(super) fn sample(language: &Language) -> Result<Self, Error> {
        let name = Path::new("sample").with_extension(language.extensions[0]);
        let source = Source::from_bytes(&name, language.sample.as_bytes())?;
        Self::of(&Project::alone(Arc::new(source)), language)
    }

    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(super) fn numbered_code(&self) -> NumberedCode {
        NumberedCode::new(&self.text, &self.path)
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
            further: &self.further_sources,
        }
    }
}

/// A helper may itself be called `main`.
fn free_path(folder: &Path, mut file_stem: String, extension: &str) -> PathBuf {
    loop {
        let path = folder.join(&file_stem).with_extension(extension);
        if !path.exists() {
            return path;
        }
        file_stem.push('_');
    }
}

pub(super) fn text_to_write(source: &Source) -> Result<String, Error> {
    let text = source.text_to_build()?;
    let is_python = source.language.copy_rule == CopyRule::NoPythonCoding;
    Ok(if is_python { python::without_coding_declaration(text) } else { text.into() })
}

pub(super) fn write_file(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    fs::write(path, text)
}
