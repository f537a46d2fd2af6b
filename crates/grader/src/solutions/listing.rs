//! The files and empty folders that the given paths hold, and the litter that tools leave among them.

use std::cell::{Cell, OnceCell};
use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use ladderpipe_io::{Fault, FileTree, Message, SourceFile, decode};
use ladderpipe_runner::{EntryPoint, ProgramFile};
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::FinderSettings;
use crate::error::Error;

#[derive(Default)]
pub(super) struct ItemListing {
    /// Each once.
    pub(super) items: Vec<Item>,
    /// The paths that were given but are not there.
    pub(super) missing: Vec<(PathBuf, io::Error)>,
    pub(super) archives: Vec<PathBuf>,
    /// The name of each link, and of what it leads to if that is inside the path that was given.
    pub(super) links: Vec<(String, Option<String>)>,
    pub(super) warnings: Vec<Message>,
    pub(super) bytes_read: BytesRead,
}

impl ItemListing {
    pub(super) fn of(paths: &[&Path], settings: &FinderSettings) -> Result<Self, Error> {
        let mut listing = Self::default();
        for &path in paths {
            match path.metadata() {
                Ok(_) => listing.add(path, settings)?,
                Err(error) => listing.missing.push((path.into(), error)),
            }
        }
        listing.drop_repeats();
        Ok(listing)
    }

    pub(super) fn drop_repeats(&mut self) {
        let mut seen = HashSet::new();
        self.items.retain(|item| seen.insert(item.name.clone()));
    }

    /// The one folder that was given, or else the deepest that holds all that was. It is empty or
    /// ends in `/`.
    pub(super) fn root(&self) -> String {
        let Some(first) = self.items.first() else { return String::new() };
        let mut root = folder_and_file(&first.name[..first.given_length]).0;
        while !self.items.iter().all(|item| item.name[..item.given_length].starts_with(root)) {
            root = folder_and_file(&root[..root.len() - 1]).0;
        }
        root.into()
    }

    /// Puts one item that cannot be opened in the place of all that lies behind this link, so that
    /// not even the names there are shown.
    pub(super) fn cut_link(&mut self, link: &str, cause: Message) {
        let Some(first) = self.items.iter().position(|item| item.is_within(link)) else { return };
        let mut stump =
            Item::new(link.into(), self.items[first].given_length, None, &self.bytes_read);
        stump.kind = ItemKind::Unopened(cause);
        stump.is_litter = self.items.iter().filter(|it| it.is_within(link)).all(|it| it.is_litter);
        self.items.retain(|item| !item.is_within(link));
        self.items.insert(first, stump);
    }

    fn add(&mut self, path: &Path, settings: &FinderSettings) -> Result<(), Error> {
        let [ignored, passed_over] =
            [&settings.ignored, &settings.passed_over].map(|places| names_below(path, places));
        let lies_in = |places: &[String], it: &str| {
            places.iter().any(|place| Path::new(it).starts_with(place))
        };
        let is_wanted = |below: &str| {
            let is_unwanted_archive = || lies_in(&ignored, below) || Litter::default().holds(below);
            !lies_in(&passed_over, below) && (below.ends_with('/') || !is_unwanted_archive())
        };
        let name = solution_name(path);
        let Some(tree) = FileTree::of(path, is_wanted)? else {
            self.items.push(lone_item(name, path, &self.bytes_read));
            return Ok(());
        };
        self.archives.extend(tree.archives.into_iter().chain(path.is_file().then(|| path.into())));
        self.warnings.extend(tree.warnings);

        let root = if name.is_empty() || name.ends_with('/') { name } else { name + "/" };
        let whole = |below: String| format!("{root}{below}");
        self.links.extend(tree.links.into_iter().map(|(link, to)| (whole(link), to.map(whole))));
        let litter = Litter::among(tree.files.iter().map(SourceFile::path));
        // A teacher's Makefile beside the students does not make one who is called Bin litter.
        let mut litter_among_sources = Litter { projects: litter.projects.clone() };
        litter_among_sources.projects.retain(|folder| !(settings.is_class && folder.is_empty()));
        let files = tree.files.into_iter().map(|file| (file.path().to_owned(), Some(file)));
        let folders = tree.bare_folders.into_iter().map(|folder| (folder, None));
        for (below, file) in files.chain(folders) {
            let mut item = Item::new(format!("{root}{below}"), root.len(), file, &self.bytes_read);
            if below == "." {
                item.name = root.trim_end_matches('/').into();
                item.given_length = item.name.len();
            }
            let ending = if matches!(item.kind, ItemKind::Unreadable(_)) { "/" } else { "" };
            let litter =
                if item.kind == ItemKind::ProgramFile { &litter_among_sources } else { &litter };
            item.is_litter = below != "." && litter.holds(&format!("{below}{ending}"));
            let holds_a_problem = passed_over.iter().any(|it| Path::new(it).starts_with(&below));
            let is_ignored = item.kind != ItemKind::ProgramFile && lies_in(&ignored, &below);
            if !is_ignored && !holds_a_problem && !lies_in(&passed_over, &below) {
                self.items.push(item);
            }
        }
        Ok(())
    }
}

/// With the same name on every system, tables from different systems can be compared.
pub(super) fn solution_name(path: &Path) -> String {
    let name = path.strip_prefix(".").unwrap_or(path).to_string_lossy();
    name.replace(std::path::MAIN_SEPARATOR, "/").nfc().collect()
}

/// The item of a file that is given by itself.
pub(super) fn lone_item(name: String, path: &Path, bytes_read: &BytesRead) -> Item {
    let length = name.len();
    Item::new(name, length, Some(SourceFile::lone(path)), bytes_read)
}

/// The paths of those `places` that lie below the `folder`, from there.
fn names_below(folder: &Path, places: &[PathBuf]) -> Vec<String> {
    let Ok(folder) = folder.canonicalize() else { return Vec::new() };
    let below = |place: &PathBuf| {
        Some(solution_name(place.canonicalize().ok()?.strip_prefix(&folder).ok()?))
    };
    places.iter().filter_map(below).filter(|name| !name.is_empty()).collect()
}

/// All the sources of a run are held in memory.
const MOST_SOURCE_MIB: u64 = 512;
const ARCHIVES: &[&str] = &["zip", "tar", "tgz", "gz"];
/// Archives that we cannot open.
const OTHER_ARCHIVES: &[&str] = &["7z", "rar", "egg", "alz", "xz", "bz2", "zst"];

/// A file or an empty folder.
pub(super) struct Item {
    /// Its path, as the `solution` column spells it. That of a folder ends in `/`.
    pub(super) name: String,
    /// Where in the name the path that was given ends.
    pub(super) given_length: usize,
    pub(super) kind: ItemKind,
    /// It is set for an item that only shows that its student exists.
    pub(super) is_litter: bool,
    /// What compilers and tracebacks call it, if not by its name.
    own_name: Option<String>,
    /// Whether its compiler may look for includes in its folder on the disk.
    pub(super) sees_its_folder: bool,
    file: Option<SourceFile>,
    digest: Cell<u64>,
    source: OnceCell<Result<Arc<ProgramFile>, Message>>,
    bytes_read: BytesRead,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum ItemKind {
    ProgramFile,
    OtherFile,
    BareFolder,
    /// An archive that cannot be unpacked, for this cause.
    Unopened(Message),
    /// A folder that cannot be listed, for this cause.
    Unreadable(Message),
}

/// The size of all the sources that the items of one search have read.
pub(super) type BytesRead = Rc<Cell<u64>>;

impl Item {
    /// With no `file` it is a bare folder.
    pub(super) fn new(
        name: String,
        given_length: usize,
        file: Option<SourceFile>,
        bytes_read: &BytesRead,
    ) -> Self {
        let kind = file.as_ref().map_or(ItemKind::BareFolder, |file| kind_of(&name, file));
        let bytes_read = Rc::clone(bytes_read);
        Self {
            name,
            given_length,
            kind,
            is_litter: false,
            own_name: None,
            sees_its_folder: false,
            file,
            digest: Cell::new(0),
            source: OnceCell::new(),
            bytes_read,
        }
    }

    /// The path that was given, which is the item's own or that of a folder or archive above it.
    pub(super) fn given(&self) -> &str {
        self.name[..self.given_length].trim_end_matches('/')
    }

    /// Its path below that.
    pub(super) fn below(&self) -> &str {
        &self.name[self.given_length..]
    }

    pub(super) fn path_below(&self, folder: &str) -> &str {
        self.name.get(folder.len()..).unwrap_or_default()
    }

    /// Whether it is the file of this name, or lies in the folder.
    pub(super) fn is_within(&self, name: &str) -> bool {
        self.name.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// Gives it the path by which its student knows it, which also tells its language.
    pub(super) fn rename(&mut self, own_name: &str) {
        if ProgramFile::has_known_name(Path::new(own_name)) {
            if self.kind == ItemKind::OtherFile {
                self.kind = ItemKind::ProgramFile;
            }
            self.own_name = Some(own_name.into());
            self.source = OnceCell::new();
        }
    }

    /// Whether it is an archive, a folder or a link that we have not looked into.
    pub(super) fn is_closed(&self) -> bool {
        matches!(self.kind, ItemKind::Unopened(_) | ItemKind::Unreadable(_))
    }

    pub(super) fn is_header(&self) -> bool {
        self.is_source() && HEADERS.contains(&&*extension(&self.name))
    }

    /// It is empty if the item cannot be read.
    pub(super) fn first_line(&self) -> String {
        let start = self.file.as_ref().and_then(|file| file.read(1024).ok()).unwrap_or_default();
        decode(&start).lines().next().unwrap_or_default().into()
    }

    /// That of its bytes, once its source has been read.
    pub(super) fn digest(&self) -> u64 {
        self.digest.get()
    }

    pub(super) fn was_given_itself(&self) -> bool {
        self.below().is_empty()
    }

    pub(super) fn on_disk(&self) -> Option<PathBuf> {
        self.file.as_ref()?.on_disk().map(PathBuf::from)
    }

    pub(super) fn is_source(&self) -> bool {
        self.kind == ItemKind::ProgramFile && !self.is_litter
    }

    /// Whether it is a source in which a program may start. One that cannot be read may be.
    pub(super) fn is_program(&self) -> bool {
        self.is_source()
            && self.source().map_or(true, |source| source.entry_point() != EntryPoint::Absent)
    }

    /// Whether it is a source that has the name of the file at this path in it.
    pub(super) fn mentions_file(&self, path: &str) -> bool {
        self.source().is_ok_and(|source| source.mentions(module_name(path)))
    }

    /// It is read when it is first asked for, since most files of a repository never are.
    pub(super) fn source(&self) -> Result<&Arc<ProgramFile>, &Message> {
        self.source.get_or_init(|| self.read().map(Arc::new)).as_ref()
    }

    fn read(&self) -> Result<ProgramFile, Message> {
        let file = match (&self.kind, &self.file) {
            (ItemKind::ProgramFile, Some(file)) => file,
            (ItemKind::Unreadable(cause), _) => return Err(cause.clone()),
            _ => return Err(Message::new("finding-no-source")),
        };
        let most_bytes = ProgramFile::MOST_BYTES + 1;
        self.bytes_read.set(self.bytes_read.get() + file.size().min(most_bytes as u64));
        if self.bytes_read.get() > MOST_SOURCE_MIB << 20 {
            return Err(Message::new("finding-sources-too-large").with("most", MOST_SOURCE_MIB));
        }
        if let Some(path) = self.on_disk().filter(|path| self.sees_its_folder || !path.is_file()) {
            return ProgramFile::read(&path).map_err(|error| error.message());
        }
        let bytes = file.read(most_bytes).map_err(|fault| {
            Message::new("finding-unreadable-file").saying("why", cause_of(&fault))
        })?;
        self.digest.set(digest_of(&bytes));
        let name = Path::new(self.own_name.as_ref().unwrap_or(&self.name));
        ProgramFile::from_bytes(name, &bytes).map_err(|error| error.message())
    }
}

/// It is the same on every machine.
pub(super) fn digest_of(bytes: &[u8]) -> u64 {
    Sha256::digest(bytes).iter().take(8).fold(0, |digest, &byte| digest << 8 | u64::from(byte))
}

fn kind_of(name: &str, file: &SourceFile) -> ItemKind {
    if ProgramFile::has_known_name(Path::new(name)) {
        return ItemKind::ProgramFile;
    }
    match file.fault() {
        Some(fault) if file.is_named_as_archive() => ItemKind::Unopened(fault.cause().clone()),
        Some(fault) if !file.is_dead_link() => ItemKind::Unreadable(
            Message::new("finding-unreadable-folder").saying("why", cause_of(fault)),
        ),
        _ if OTHER_ARCHIVES.contains(&&*extension(name)) => {
            ItemKind::Unopened(Message::new("finding-other-archive"))
        }
        _ => ItemKind::OtherFile,
    }
}

fn cause_of(fault: &Fault) -> Message {
    fault.io_error().map_or_else(|| fault.cause().clone(), Message::of_io)
}

/// The folder, with its last `/`, and the file's own name.
pub(super) fn folder_and_file(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// In lower case; empty if there is none.
pub(super) fn extension(path: &str) -> String {
    folder_and_file(path).1.rsplit_once('.').map_or("", |(_, end)| end).to_ascii_lowercase()
}

/// The path less the extension of its file, which may be `.java.txt` or `.tar.gz`.
pub(super) fn without_extension(path: &str) -> &str {
    let extension = extension(path);
    let is_plain = extension.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'+');
    if !is_plain || !(1..=5).contains(&extension.len()) {
        return path;
    }
    let rest = &path[..path.len() - extension.len() - 1];
    let has_two = extension == "gz" || ProgramFile::has_known_name(Path::new(rest));
    if has_two { without_extension(rest) } else { rest }
}

pub(super) fn is_archive(path: &str) -> bool {
    [ARCHIVES, OTHER_ARCHIVES].iter().any(|extensions| extensions.contains(&&*extension(path)))
}

/// Whether a file that is no source may be a student's work, and not the teacher's own records.
pub(super) fn is_hand_in(name: &str) -> bool {
    name.contains('.') && !is_housekeeping(name) && !RECORDS.contains(&&*extension(name))
}

/// The file's own name up to its first dot, by which a program would import it.
fn module_name(path: &str) -> &str {
    folder_and_file(path).1.split('.').next().unwrap_or_default()
}

const HEADERS: &[&str] = &["h", "hh", "hpp", "hxx", "inc", "inl", "tpp"];
#[rustfmt::skip]
const RECORDS: &[&str] = &[
    "csv", "tsv", "xlsx", "xls", "json", "jsonl", "xml", "yml", "yaml", "toml", "md", "html", "log",
    "txt", "in", "out", "ans", "sh", "bat",
];
/// In lower case, as are the other lists.
const FOLDERS: &[&str] = &["node_modules", "venv", "site-packages", "cmakefiles", "nbproject"];
/// These are litter only in a project: a student may be called Bin.
const OUTPUT_FOLDERS: &[&str] =
    &["bin", "out", "build", "target", "obj", "dist", "debug", "release", "x64", "gradle"];
/// A folder with a file of one of these names or extensions is a project.
#[rustfmt::skip]
const PROJECT_FILES: &[&str] = &[
    "project", "classpath", "iml", "sln", "vcxproj", "cbp", "dev", "gradle", "kts", "pom.xml",
    "cargo.toml", "cmakelists.txt", "makefile", "package.json", "go.mod",
];
#[rustfmt::skip]
const OTHER_FILES: &[&str] = &[
    "class", "jar", "pyc", "exe", "o", "obj", "pdb", "ilk", "filters", "user", "lock", "layout",
    "module-info.java", "package-info.java", "gradlew", "gradlew.bat", "thumbs.db", "desktop.ini",
];
/// Repositories keep these files with no extension.
#[rustfmt::skip]
const REPOSITORY_FILES: &[&str] = &[
    "readme", "license", "licence", "copying", "notice", "authors", "changelog", "todo",
    "codeowners", "cname", "dockerfile", "jenkinsfile", "justfile", "gemfile", "pipfile", "mvnw",
];

/// What IDEs, build tools and package managers leave among the solutions.
/// It knows which of the folders below one root are projects.
#[derive(Default)]
struct Litter {
    projects: HashSet<String>,
}

impl Litter {
    fn among<'a>(paths: impl Iterator<Item = &'a str>) -> Self {
        let mut projects = HashSet::new();
        for path in paths {
            if is_among(path, PROJECT_FILES) {
                projects.insert(folder_and_file(path).0.to_owned());
            }
            let above_sources = folders_of(path).filter(|(_, name)| name == "src");
            projects.extend(above_sources.map(|(above, _)| above.to_owned()));
        }
        Self { projects }
    }

    /// Whether the path is of litter. A folder's must end in `/`.
    fn holds(&self, path: &str) -> bool {
        let file = folder_and_file(path).1;
        let is_litter_folder = |(above, name): (&str, String)| {
            is_name_of_litter_folder(&name)
                && (!OUTPUT_FOLDERS.contains(&&*name) || self.projects.contains(above))
        };
        file.starts_with(['.', '~'])
            || file.ends_with('~')
            || is_among(path, PROJECT_FILES)
            || is_among(path, OTHER_FILES)
            || folders_of(path).any(is_litter_folder)
    }
}

/// Whether a folder of this name is litter, in a project at least.
pub(super) fn is_name_of_litter_folder(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with('.')
        || name.starts_with("cmake-build-")
        || FOLDERS.contains(&&*name)
        || OUTPUT_FOLDERS.contains(&&*name)
}

/// Whether a file of this name belongs to the repository or its tools, and not to the solutions.
pub(super) fn is_housekeeping(name: &str) -> bool {
    Litter::default().holds(name) || is_among(name, REPOSITORY_FILES)
}

fn is_among(path: &str, names_and_extensions: &[&str]) -> bool {
    let file = folder_and_file(path).1.to_ascii_lowercase();
    names_and_extensions.contains(&&*file) || names_and_extensions.contains(&&*extension(path))
}

/// For each folder on the path, the path above it and its own name in lower case.
fn folders_of(path: &str) -> impl Iterator<Item = (&str, String)> {
    path.match_indices('/').map(|(end, _)| {
        let (above, name) = folder_and_file(&path[..end]);
        (above, name.to_ascii_lowercase())
    })
}
