//! Which files make up one program.
//!
//! Each file is read once as a [`ProgramFile`], with an `outline` of what it defines, imports and
//! mentions. A [`Project`] starts from the main file, and adds the helpers that those lead to.

pub(crate) mod outline;
mod void_main;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ladderpipe_messages::Message;

use self::outline::{EntryPoint, Outline};
use crate::error::Error;
use crate::language::{Language, Linking, source_extension};
use crate::text::decode;

pub(crate) const HEADER_EXTENSIONS: &[&str] = &["h", "hh", "hpp", "hxx", "inc", "inl", "tpp"];

/// A source file, or a header of C or C++.
#[derive(Debug)]
pub struct ProgramFile {
    /// What messages call it.
    pub(crate) name: PathBuf,
    /// Its folder, if it lies on the disk.
    pub(crate) home: Option<PathBuf>,
    pub(crate) text: Result<String, NoText>,
    pub(crate) extension: String,
    pub(crate) language: &'static Language,
    outline: Outline,
}

/// Why a file cannot be built, whatever it says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoText {
    /// It is larger than [`ProgramFile::MOST_BYTES`].
    TooLarge,
    /// It has a NUL at its start, as UTF-16 does if it has no byte-order mark.
    UnmarkedUtf16,
}

impl ProgramFile {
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
            io::Error::new(
                error.kind(),
                Message::new("source-unreadable").saying("cause", Message::of_io(&error)),
            )
        };
        language_of(path).ok_or(Error::UnknownLanguage)?;
        let about = fs::metadata(path).map_err(cannot_read)?;
        if !about.is_file() {
            return Err(cannot_read(io::Error::other(Message::new("source-no-file"))).into());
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
            NoText::TooLarge => Error::Compile(Message::new("source-too-large")),
            NoText::UnmarkedUtf16 => {
                Error::Compile(Message::new("source-is-no-text").about(self.name.display()))
            }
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

/// No solution to one problem has more, and a command line must hold their paths.
const MOST_HELPERS: usize = 100;
/// A student's own solution that is called so is not what another of them imports.
const PYTHON_LIBRARY: &[&str] = &[
    "bisect.py",
    "collections.py",
    "copy.py",
    "functools.py",
    "heapq.py",
    "itertools.py",
    "math.py",
    "queue.py",
    "random.py",
    "string.py",
];

/// The sources of one program.
///
/// ```
/// use std::sync::Arc;
///
/// use ladderpipe_runner::{Neighbour, Project, ProgramFile};
///
/// let main = ProgramFile::from_bytes("kim/main.py".as_ref(), b"import util\nprint(util.answer)")?;
/// let util = Arc::new(ProgramFile::from_bytes("kim/util.py".as_ref(), b"answer = 0")?);
/// let project = Project::gather(Arc::new(main), |folder| match folder {
///     "" => vec![Neighbour { name: "util.py".into(), source: util.clone() }],
///     _ => Vec::new(),
/// });
/// assert_eq!(project.helpers().count(), 1);
/// # Ok::<(), ladderpipe_runner::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Project {
    pub(crate) main: Arc<ProgramFile>,
    pub(crate) helpers: Vec<HelperFile>,
    pub(crate) plain_files: Vec<PlainFile>,
}

/// A file that is put beside the main one byte for byte, and is not given to the compiler.
#[derive(Clone, Debug)]
pub(crate) struct PlainFile {
    pub(crate) name: String,
    pub(crate) bytes: Arc<[u8]>,
}

/// A file that a program may use.
#[derive(Clone, Debug)]
pub struct Neighbour {
    /// The name, with no folder, by which other sources know it.
    pub name: String,
    /// What it holds.
    pub source: Arc<ProgramFile>,
}

/// Its paths lead from the main file's folder, and have `..` only at their start.
#[derive(Clone, Debug)]
pub(crate) struct HelperFile {
    pub(crate) source: Arc<ProgramFile>,
    /// Where the compiler will look for it.
    pub(crate) wanted_at: String,
    /// Where the student has it.
    kept_at: String,
    /// Whether some source names its path. Any other is found by what it defines.
    pub(crate) is_imported: bool,
}

impl Project {
    /// A program of one file.
    pub fn alone(main: Arc<ProgramFile>) -> Self {
        Self { main, helpers: Vec::new(), plain_files: Vec::new() }
    }

    /// Adds a source that lies beside the main file, and is compiled with it.
    pub(crate) fn add_compiled(&mut self, name: String, source: ProgramFile) {
        let (source, kept_at) = (Arc::new(source), name.clone());
        self.helpers.push(HelperFile { source, wanted_at: name, kept_at, is_imported: false });
    }

    /// The main file with those that it imports, includes or takes names from, and theirs in turn.
    ///
    /// `files_in` lists the files that it may use in a folder, such as `lib/` or `../util/`, where
    /// the empty path is its own. Of two that would serve, the earlier is taken.
    pub fn gather(main: Arc<ProgramFile>, files_in: impl Fn(&str) -> Vec<Neighbour>) -> Self {
        let mut project = Self::alone(Arc::clone(&main));
        let mut user = HelperFile {
            source: main,
            wanted_at: String::new(),
            kept_at: String::new(),
            is_imported: false,
        };
        for visited in 0..MOST_HELPERS {
            project.add_imported_by(&user, &files_in);
            project.add_named_by(&user, &files_in);
            let Some(next) = project.helpers.get(visited) else { break };
            user = next.clone();
        }
        project.helpers.truncate(MOST_HELPERS);
        project
    }

    /// The file in which it starts.
    pub fn main(&self) -> &Arc<ProgramFile> {
        &self.main
    }

    /// Its other files.
    pub fn helpers(&self) -> impl Iterator<Item = &Arc<ProgramFile>> {
        self.helpers.iter().map(|helper| &helper.source)
    }

    /// A number that two programs share if they are the same but for comments, spacing and the
    /// names of their files. It is `None` for one with no code, and holds only within this process.
    pub fn fingerprint(&self) -> Option<u64> {
        let of_helpers = self.helpers().filter_map(|helper| helper.outline.fingerprint);
        Some(of_helpers.fold(self.main.outline.fingerprint?, u64::wrapping_add))
    }

    fn sources(&self) -> impl Iterator<Item = &Arc<ProgramFile>> {
        std::iter::once(&self.main).chain(self.helpers())
    }

    fn add_imported_by(&mut self, user: &HelperFile, files_in: &impl Fn(&str) -> Vec<Neighbour>) {
        // Python also looks beside the main file, whichever module imports.
        let looks_beside_main = self.main.language.linking == Linking::PythonModules;
        for file in &user.source.outline.imports.files {
            self.add_file(
                joined(&user.wanted_at, &file.wanted_at),
                joined(&user.kept_at, &file.kept_at),
                files_in,
            );
            if looks_beside_main {
                self.add_file(file.wanted_at.clone(), file.kept_at.clone(), files_in);
            }
        }
    }

    /// Letter case does not count, since it did not on the student's Windows.
    fn add_file(
        &mut self,
        wanted_at: String,
        kept_at: String,
        files_in: &impl Fn(&str) -> Vec<Neighbour>,
    ) {
        if self.helpers.iter().any(|helper| helper.wanted_at == wanted_at) {
            return;
        }
        let (folder, name) = folder_and_name(&kept_at);
        let mut found = files_in(folder);
        found.retain(|it| {
            it.name.eq_ignore_ascii_case(name) && !Arc::ptr_eq(&it.source, &self.main)
        });
        let Some(Neighbour { source, .. }) = found.into_iter().min_by_key(|it| it.name != name)
        else {
            return;
        };
        if source.entry_point() == EntryPoint::Absent
            || !PYTHON_LIBRARY.contains(&&*name.to_lowercase())
        {
            self.helpers.push(HelperFile { source, wanted_at, kept_at, is_imported: true });
        }
    }

    fn add_named_by(&mut self, user: &HelperFile, files_in: &impl Fn(&str) -> Vec<Neighbour>) {
        let packages = user.source.outline.imports.packages.iter().map(String::as_str);
        let mut folders: Vec<String> =
            packages.chain([""]).map(|folder| joined(&user.kept_at, folder)).collect();
        folders.push(String::new());
        for folder in folders {
            for neighbour in files_in(&folder) {
                let path = format!("{folder}{}", neighbour.name);
                let is_taken = self.sources().any(|it| Arc::ptr_eq(it, &neighbour.source))
                    || self.helpers.iter().any(|helper| helper.kept_at == path);
                if !is_taken && self.is_named_by(user, &neighbour) {
                    let source = neighbour.source;
                    let wanted_at = path.clone();
                    self.helpers.push(HelperFile {
                        source,
                        wanted_at,
                        kept_at: path,
                        is_imported: false,
                    });
                }
            }
        }
    }

    /// Whether the `user` needs a neighbour that it does not import by its path.
    fn is_named_by(&self, user: &HelperFile, neighbour: &Neighbour) -> bool {
        let Neighbour { name, source } = neighbour;
        let linking = self.main.language.linking;
        if source.language.linking != linking || source.is_header() {
            return false;
        }
        let is_wanted = |defined: &String| {
            user.source.outline.mentioned.contains(defined)
                && !self.sources().any(|own| own.outline.defined.contains(defined))
        };
        let mut wanted = source.outline.defined.iter().filter(|defined| is_wanted(defined));
        if source.entry_point() != EntryPoint::Absent {
            // Another solution is no helper, but a class may well have a `main` that tries it out.
            return linking == Linking::Classes && wanted.any(|class| class == stem(name));
        }
        let defines_a_header =
            user.source.is_header() && stem(&user.kept_at).eq_ignore_ascii_case(stem(name));
        let is_in_the_package = linking == Linking::WholeFolder && !name.ends_with("_test.go");
        defines_a_header || is_in_the_package || wanted.next().is_some()
    }
}

/// The folder keeps its last `/`.
fn folder_and_name(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

fn stem(path: &str) -> &str {
    folder_and_name(path).1.split('.').next().unwrap_or_default()
}

/// Where `path` leads from the folder of `file`.
fn joined(file: &str, path: &str) -> String {
    let whole = format!("{}{path}", folder_and_name(file).0);
    let (folders, name) = folder_and_name(&whole);
    let mut steps: Vec<&str> = Vec::new();
    for step in folders.split('/').filter(|step| !matches!(*step, "" | ".")) {
        if step == ".." && steps.last().is_some_and(|last| *last != "..") {
            steps.pop();
        } else {
            steps.push(step);
        }
    }
    steps.push(name);
    steps.join("/")
}
