//! The copy of a project that is built: in UTF-8, in a folder of its own, and under names that its
//! compiler accepts. In what compilers and runtimes say, the student's names are put back.

use std::fs;
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use crate::error::Error;
use crate::language::crash::NumberedCode;
use crate::language::java::{self, JavaNames};
use crate::language::{CopyRule, Language, Linking, Placeholders};
use crate::os::CONVENTIONS;
use crate::project::{HelperFile, NoText, ProgramFile, Project};
use crate::run::own_folder::OwnFolder;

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
    further_sources: Vec<PathBuf>,
    /// For a build from the cache, the folder that it was made in, which its traces still name.
    pub(super) first_built_in: Option<String>,
    pub(super) original_name: OriginalName,
}

impl SourceCopy {
    pub(super) fn of(project: &Project, language: &Language) -> Result<Self, Error> {
        let main = &project.main;
        let text = text_to_write(main)?;
        let folder = OwnFolder::new()?;
        let main_folder = main_folder(project, folder.path());
        let helpers = write_helpers(project, &main_folder)?;
        for file in &project.plain_files {
            fs::write(main_folder.join(&file.name), &file.bytes)?;
        }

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
            let starter = include_str!("StartMain.java").replace("{main}", &main_class);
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
            first_built_in: None,
            original_name,
        })
    }

    /// A program of ours.
    pub(super) fn sample(language: &Language, text: &str) -> Result<Self, Error> {
        let name = Path::new("sample").with_extension(language.extensions[0]);
        let source = ProgramFile::from_bytes(&name, text.as_bytes())?;
        Self::of(&Project::alone(Arc::new(source)), language)
    }

    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// What its program has said, as if that had been built in this folder.
    pub(super) fn with_its_own_folder(&self, said: &str) -> String {
        let Some(first) = &self.first_built_in else { return said.into() };
        let own = self.folder().to_string_lossy();
        let with_slashes = |path: &str| path.replace(MAIN_SEPARATOR, "/");
        said.replace(first, &own).replace(&with_slashes(first), &with_slashes(&own))
    }

    /// Keeps the compiler from searching the folder of the original.
    pub(super) fn forget_home(&mut self) {
        self.home = self.path.parent().unwrap_or(self.folder.path()).into();
    }

    /// The files that the compiler is given, by their paths from the folder.
    pub(super) fn compiled_files(&self) -> impl Iterator<Item = &Path> {
        let paths = std::iter::once(&self.path).chain(&self.further_sources);
        paths.map(|path| path.strip_prefix(self.folder()).unwrap_or(path))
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

fn text_to_write(source: &ProgramFile) -> Result<String, Error> {
    let text = source.text_to_build()?;
    let is_python = source.language.copy_rule == CopyRule::NoPythonCoding;
    Ok(if is_python { without_coding_declaration(text) } else { text.into() })
}

fn write_file(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    fs::write(path, text)
}

/// The name of each folder that the main file lies in so that a helper can lie above it.
const NESTING_FOLDER: &str = "main-folder";

/// A helper as it was written.
#[derive(Debug)]
struct HelperCopy {
    original: PathBuf,
    path: PathBuf,
    /// Whether the compiler is to be given its path.
    is_compiled: bool,
}

/// The folder for the main file: so far below `build_folder` that no helper lies outside that.
fn main_folder(project: &Project, build_folder: &Path) -> PathBuf {
    let placed =
        project.helpers.iter().filter(|_| project.main.language.linking != Linking::Classes);
    let steps_up = placed.map(|helper| helper.wanted_at.matches("../").count()).max();
    let mut folder = build_folder.to_owned();
    folder.extend(std::iter::repeat_n(NESTING_FOLDER, steps_up.unwrap_or(0)));
    folder
}

/// Writes each helper that is not too large, and whose path is safe on every system.
fn write_helpers(project: &Project, main_folder: &Path) -> Result<Vec<HelperCopy>, Error> {
    let language = project.main.language;
    let mut copies = Vec::new();
    for (number, helper) in project.helpers.iter().enumerate() {
        if helper.source.text == Err(NoText::TooLarge) {
            continue;
        }
        let text = text_to_write(&helper.source)?;
        let path = if language.copy_rule == CopyRule::NamedAfterJavaClass {
            let class = java::public_type(&text).unwrap_or("Helper");
            Some(main_folder.join(format!("helper-{number}")).join(format!("{class}.java")))
        } else {
            place_of(helper, main_folder)
        };
        let Some(path) = path else { continue };
        write_file(&path, &text)?;
        let is_compiled = !helper.is_imported || language.linking == Linking::PythonModules;
        copies.push(HelperCopy { original: helper.source.name.clone(), path, is_compiled });
    }
    Ok(copies)
}

/// `None` if Windows would read a drive or another folder into one of the names.
fn place_of(helper: &HelperFile, main_folder: &Path) -> Option<PathBuf> {
    let mut place = main_folder.to_owned();
    for step in helper.wanted_at.split('/') {
        if step.contains([':', '\\']) {
            return None;
        } else if step == ".." {
            place.pop();
        } else {
            place.push(step);
        }
    }
    Some(place)
}

/// Our copy is always UTF-8, which is Python's default, so a declaration such as
/// `# -*- coding: cp949 -*-` could only mislead it. By PEP 263 that is `coding:` or `coding=` in a
/// comment that has the first or the second line to itself, with no code before it.
///
/// This gives the same source with the sign after `coding` blanked, so that every line and column
/// stays put.
fn without_coding_declaration(source: &str) -> String {
    let (comments, rest) = source.split_at(opening_comments_length(source));
    // Every declaration has to go, since Python would take the next one in place of the first.
    let blanked = comments.replace("coding:", "coding ").replace("coding=", "coding ");
    blanked + rest
}

/// The length of as many of the first two lines as come before any code.
fn opening_comments_length(source: &str) -> usize {
    let mut length = 0;
    for _ in 0..2 {
        let line = first_line(&source[length..]);
        let content = line.trim_ascii_start();
        if !content.is_empty() && !content.starts_with('#') {
            break;
        }
        length += line.len();
    }
    length
}

/// The first line with its ending, which for Python is `\n`, `\r\n` or `\r` alone.
fn first_line(text: &str) -> &str {
    let Some(end) = text.find(['\n', '\r']) else {
        return text;
    };
    let ending_length = if text[end..].starts_with("\r\n") { 2 } else { 1 };
    &text[..end + ending_length]
}

/// Puts the student's file in the place of our copy, in what compilers and runtimes say.
#[derive(Debug)]
pub(super) struct OriginalName {
    /// Each way in which our copy is spelled, with what stands for it. No earlier one is a part of
    /// a later one.
    spellings: Vec<(String, String)>,
}

impl OriginalName {
    fn new(original: &Path, copy: &Path) -> Self {
        let file_name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let (original_file, copy_file) = (file_name(original), file_name(copy));
        let home =
            original.parent().filter(|home| *home != Path::new("")).unwrap_or(Path::new("."));
        let home = home.display().to_string();
        let original = original.strip_prefix(".").unwrap_or(original).display().to_string();
        let folder = copy.parent().unwrap_or(copy).display().to_string();
        let copy = copy.display().to_string();
        let with_slashes = copy.replace(MAIN_SEPARATOR, "/");
        let spellings = vec![
            (format!("file:///{}", with_slashes.trim_start_matches('/')), original.clone()),
            (copy, original.clone()),
            (with_slashes, original.clone()),
            (folder, home),
            (format!("({copy_file})"), format!("({original_file})")),
            // The JVM's traces have only the file's name, and the compilers of Go and Kotlin start
            // their lines with a relative one.
            (format!("({copy_file}:"), format!("({original_file}:")),
            (format!("\n.{MAIN_SEPARATOR}{copy_file}:"), format!("\n{original}:")),
            (format!("\n{copy_file}:"), format!("\n{original}:")),
        ];
        Self { spellings }
    }

    fn with_helpers(mut self, helpers: &[HelperCopy]) -> Self {
        let spelled = |path: &Path| path.strip_prefix(".").unwrap_or(path).display().to_string();
        let names = helpers.iter().map(|it| (spelled(&it.path), spelled(&it.original)));
        self.spellings.splice(1..1, names);
        self
    }

    pub(super) fn put_into(&self, text: &str) -> String {
        let replaced = replace_each(&format!("\n{text}"), &self.spellings);
        replaced.strip_prefix('\n').unwrap_or(&replaced).to_owned()
    }
}

/// What has been put in is not searched again, since the original may be called as the copy is.
fn replace_each(text: &str, spellings: &[(String, String)]) -> String {
    let Some(((old, new), later)) = spellings.split_first() else { return text.into() };
    let pieces: Vec<String> = text.split(old).map(|piece| replace_each(piece, later)).collect();
    pieces.join(new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_declaration_on_either_of_the_first_two_lines_is_blanked() {
        assert_eq!(
            without_coding_declaration("# -*- coding: cp949 -*-\nprint(0)"),
            "# -*- coding  cp949 -*-\nprint(0)"
        );
        assert_eq!(
            without_coding_declaration("#!/bin/python\r\n\t# vim: fileencoding=euc-kr\r\n"),
            "#!/bin/python\r\n\t# vim: fileencoding euc-kr\r\n"
        );
        assert_eq!(without_coding_declaration("\n#coding=a coding:b"), "\n#coding a coding b");
    }

    #[test]
    fn what_python_takes_for_no_declaration_stays() {
        let sources = [
            "",
            "open(0, encoding='cp949')",
            "text = '''\n# coding: cp949\n'''",
            "# 하나\n# 둘\n# coding: cp949\n",
            "# 하나\ropen(0, encoding='cp949')\r",
        ];
        for source in sources {
            assert_eq!(without_coding_declaration(source), source);
        }
    }

    #[test]
    fn every_spelling_of_the_copy_becomes_the_original_once() {
        let name = OriginalName::new("kim/main.kt".as_ref(), "/tmp/x/main.kt".as_ref());
        assert_eq!(
            name.put_into(
                "main.kt:1: error\nat /tmp/x/main.kt:2 file:///tmp/x/main.kt domain.kt:3"
            ),
            "kim/main.kt:1: error\nat kim/main.kt:2 kim/main.kt domain.kt:3"
        );
        let name = OriginalName::new("lee/풀이 1.java".as_ref(), "/tmp/x/Main.java".as_ref());
        assert_eq!(name.put_into("\tat Main.main(Main.java:5)"), "\tat Main.main(풀이 1.java:5)");
        assert_eq!(name.put_into("no /tmp/x/input.txt"), "no lee/input.txt");
    }
}
