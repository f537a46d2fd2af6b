//! One thing that the given paths hold.

use std::cell::{Cell, OnceCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use ladderpipe_io::{Fault, TreeFile};
use ladderpipe_judge::{EntryPoint, Source};

/// All the sources of a run are held in memory.
const MOST_SOURCE_MIB: u64 = 512;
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
    file: Option<TreeFile>,
    source: OnceCell<Result<Arc<Source>, String>>,
    bytes_read: BytesRead,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum ItemKind {
    Source,
    OtherFile,
    BareFolder,
    /// An archive that cannot be unpacked, for this cause.
    Unopened(String),
    /// A folder that cannot be listed, for this cause.
    Unreadable(String),
}

/// The size of all the sources that the items of one search have read.
pub(super) type BytesRead = Rc<Cell<u64>>;

impl Item {
    /// With no `file` it is a bare folder.
    pub(super) fn new(
        name: String,
        given_length: usize,
        file: Option<TreeFile>,
        bytes_read: &BytesRead,
    ) -> Self {
        let kind = file.as_ref().map_or(ItemKind::BareFolder, |file| kind_of(&name, file));
        let bytes_read = Rc::clone(bytes_read);
        Self {
            name,
            given_length,
            kind,
            is_litter: false,
            file,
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

    pub(super) fn was_given_itself(&self) -> bool {
        self.below().is_empty()
    }

    pub(super) fn on_disk(&self) -> Option<PathBuf> {
        self.file.as_ref()?.on_disk().map(|path| path.to_path_buf())
    }

    pub(super) fn is_source(&self) -> bool {
        self.kind == ItemKind::Source && !self.is_litter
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
    pub(super) fn source(&self) -> Result<&Arc<Source>, &String> {
        self.source.get_or_init(|| self.read().map(Arc::new)).as_ref()
    }

    fn read(&self) -> Result<Source, String> {
        let file = match (&self.kind, &self.file) {
            (ItemKind::Source, Some(file)) => file,
            (ItemKind::Unreadable(cause), _) => return Err(cause.clone()),
            _ => return Err("it is no source".into()),
        };
        let most_bytes = Source::MOST_BYTES + 1;
        self.bytes_read.set(self.bytes_read.get() + file.size().min(most_bytes as u64));
        if self.bytes_read.get() > MOST_SOURCE_MIB << 20 {
            return Err(format!(
                "past the size limit: the sources of one run may take {MOST_SOURCE_MIB} MiB"
            ));
        }
        let source = match self.on_disk() {
            Some(path) => Source::read(&path),
            None => {
                let bytes = file.read(most_bytes).map_err(|fault| cannot_read("file", &fault))?;
                Source::from_bytes(Path::new(&self.name), &bytes)
            }
        };
        source.map_err(|error| error.to_string())
    }
}

fn kind_of(name: &str, file: &TreeFile) -> ItemKind {
    if Source::has_known_name(Path::new(name)) {
        return ItemKind::Source;
    }
    match file.fault() {
        Some(fault) if file.is_named_as_archive() => ItemKind::Unopened(fault.cause().into()),
        Some(fault) if !file.is_dead_link() => ItemKind::Unreadable(cannot_read("folder", fault)),
        _ if OTHER_ARCHIVES.contains(&&*extension(name)) => {
            ItemKind::Unopened("only zip and tar are opened; unpack it first".into())
        }
        _ => ItemKind::OtherFile,
    }
}

fn cannot_read(what: &str, fault: &Fault) -> String {
    let cause = fault.io_error().map_or(fault.cause().into(), ToString::to_string);
    format!("the {what} cannot be read: {cause}")
}

/// The folder, with its last `/`, and the file's own name.
pub(super) fn folder_and_file(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// In lower case; empty if there is none.
pub(super) fn extension(path: &str) -> String {
    folder_and_file(path).1.rsplit_once('.').map_or("", |(_, end)| end).to_ascii_lowercase()
}

/// The file's own name up to its first dot, by which a program would import it.
fn module_name(path: &str) -> &str {
    folder_and_file(path).1.split('.').next().unwrap_or_default()
}
