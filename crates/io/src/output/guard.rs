//! Where an output leads, and the one check that it is no input of the run, nor another output.
//!
//! Files are told apart by what they are on the disk, so links, `./` and letter case change nothing.

use std::collections::HashMap;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Component, Path, PathBuf, Prefix};
use std::sync::Arc;

use file_id::FileId;
use ladderpipe_messages::Message;
use rayon::prelude::*;
use same_file::Handle;

use crate::pairing::CaseFiles;
use crate::reading::Reader;

fn shown(output: &Path) -> Message {
    if output.as_os_str() == "-" {
        Message::new("write-standard-output")
    } else {
        Message::verbatim(output.display())
    }
}

/// The inputs of a run, and the outputs that it has claimed so far.
#[derive(Default)]
pub struct Guard {
    /// Inputs are looked up only once an output turns out to exist, since they may be very many.
    waiting_inputs: Vec<PathBuf>,
    waiting_lists: Vec<Arc<CaseFiles>>,
    /// In order.
    inputs: Vec<FileId>,
    reads_standard_input: bool,
    outputs: HashMap<Identity, PathBuf>,
}

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    File(FileId),
    /// A file that is not there yet: the last folder on its way that is, and the rest of the way.
    NewFile {
        folder: FileId,
        rest: PathBuf,
    },
    StandardOutput,
}

impl Guard {
    /// Adds files that no output may be. `-` is standard input.
    pub fn protect(&mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) {
        for input in inputs {
            if input.as_ref().as_os_str() == "-" {
                self.reads_standard_input = true;
            } else {
                self.waiting_inputs.push(input.as_ref().into());
            }
        }
    }

    /// Adds all the files on disk that the reader has found, without a copy of each path.
    pub fn protect_files_of(&mut self, reader: &Reader) {
        self.waiting_lists.push(Arc::clone(reader.case_files()));
        self.protect(reader.other_paths());
    }

    /// Adds an output, and says where it leads. `-` is standard output.
    ///
    /// It fails if that is an input, or has been claimed before. A device such as `/dev/null` may
    /// take any number of outputs.
    pub fn claim(&mut self, output: &Path) -> Result<Destination, Message> {
        let destination = Destination::of(output);
        let file = match &destination {
            Destination::StandardOutput => {
                self.claim_as(Identity::StandardOutput, output)?;
                PlainFile::behind_standard_output()
            }
            Destination::StandardError => PlainFile::at(output),
            Destination::Stream(path) | Destination::File(path) => PlainFile::at(path),
        };
        if let Some(PlainFile { id, is_empty }) = file {
            // A file that the shell has just emptied has nothing left to lose.
            let is_lost_already = is_empty && !matches!(destination, Destination::File(_));
            if !is_lost_already && self.is_input(id) {
                return Err(Message::new("write-onto-input").saying("path", shown(output)));
            }
            if destination != Destination::StandardError {
                self.claim_as(Identity::File(id), output)?;
            }
        } else if let Destination::File(path) = &destination
            && let Some(identity) = identity_of_new(path)
        {
            self.claim_as(identity, output)?;
        }
        Ok(destination)
    }

    /// Whether an output has claimed standard output.
    pub fn has_standard_output(&self) -> bool {
        self.outputs.contains_key(&Identity::StandardOutput)
    }

    fn claim_as(&mut self, identity: Identity, output: &Path) -> Result<(), Message> {
        match self.outputs.insert(identity, output.into()) {
            Some(earlier) => Err(Message::new("write-twice")
                .saying("first", shown(&earlier))
                .saying("second", shown(output))),
            None => Ok(()),
        }
    }

    fn is_input(&mut self, id: FileId) -> bool {
        self.look_up_inputs();
        self.inputs.binary_search(&id).is_ok() || self.reads_standard_input && is_standard_input(id)
    }

    /// Each takes a call to the system, so they are looked up on all threads.
    fn look_up_inputs(&mut self) {
        if self.waiting_inputs.is_empty() && self.waiting_lists.is_empty() {
            return;
        }
        let paths = self.waiting_inputs.par_drain(..);
        self.inputs.par_extend(paths.filter_map(|path| id_at(&path)));
        for list in self.waiting_lists.drain(..) {
            let files = list.numbers().flat_map_iter(|number| list.files(number));
            self.inputs.par_extend(files.filter_map(|file| id_at(file.on_disk()?)));
        }
        self.inputs.par_sort_unstable();
    }
}

fn is_standard_input(id: FileId) -> bool {
    PlainFile::behind_standard_input().is_some_and(|file| file.id == id)
}

fn identity_of_new(path: &Path) -> Option<Identity> {
    let path = std::path::absolute(path).ok()?;
    let folder = path.ancestors().skip(1).find(|folder| folder.is_dir())?;
    let id = id_at(folder)?;
    let rest = path.strip_prefix(folder).ok()?.components();
    let mut rest: PathBuf = rest.filter(|step| *step != Component::CurDir).collect();
    if ignores_letter_case(folder, id) {
        rest = rest.to_string_lossy().to_lowercase().into();
    }
    Some(Identity::NewFile { folder: id, rest })
}

/// Whether the folder is found under its path in capitals too, as on Windows and macOS.
fn ignores_letter_case(folder: &Path, id: FileId) -> bool {
    let in_capitals = folder.as_os_str().to_ascii_uppercase();
    in_capitals != folder.as_os_str() && id_at(in_capitals.as_ref()) == Some(id)
}

/// Linux gives up on a path after this many links.
const MOST_LINKS: usize = 40;

/// Where writing to a path would go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// `-`, `/dev/stdout` and the like.
    StandardOutput,
    /// `/dev/stderr` and the like.
    StandardError,
    /// A device, a pipe or another open descriptor. It is written to, and never replaced.
    Stream(PathBuf),
    /// A file that is replaced whole, or is not there yet. Links to it have been followed.
    File(PathBuf),
}

impl Destination {
    /// It follows links one at a time: `/dev/stdout` leads on to whatever file the shell has opened,
    /// and replacing that would lose what is in it.
    pub fn of(path: &Path) -> Self {
        if path.as_os_str() == "-" {
            return Self::StandardOutput;
        }
        if let Some(device) = windows_device(path) {
            return Self::of_windows_device(&device, path);
        }
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            if is_descriptor(&path) {
                return match path.file_name().and_then(|number| number.to_str()) {
                    Some("1") => Self::StandardOutput,
                    Some("2") => Self::StandardError,
                    _ => Self::Stream(path),
                };
            }
            let Ok(target) = fs::read_link(&path) else { break };
            path = folder_of(&path).join(target);
        }
        let is_special = path.metadata().is_ok_and(|about| !about.is_file());
        if is_special { Self::Stream(path) } else { Self::File(path) }
    }

    /// The console reads the bytes of a file in its own code page, which garbles Korean. The standard
    /// streams hand it characters.
    fn of_windows_device(device: &str, path: &Path) -> Self {
        let is_console = matches!(device, "CON" | "CONOUT$");
        if is_console && io::stdout().is_terminal() {
            Self::StandardOutput
        } else if is_console && io::stderr().is_terminal() {
            Self::StandardError
        } else {
            Self::Stream(path.into())
        }
    }
}

/// The name in capitals of the device that Windows takes the path for, such as `NUL`, `CON` or `PIPE`.
/// Its versions differ on names such as `nul.csv`, so the system is asked.
fn windows_device(path: &Path) -> Option<String> {
    if !cfg!(windows) {
        return None;
    }
    let path = std::path::absolute(path).ok()?;
    let Component::Prefix(prefix) = path.components().next()? else { return None };
    let Prefix::DeviceNS(name) = prefix.kind() else { return None };
    let name = name.to_str()?;
    let is_drive = name.ends_with(':');
    (!is_drive).then(|| name.to_ascii_uppercase())
}

fn is_descriptor(path: &Path) -> bool {
    let Ok(folder) = folder_of(path).canonicalize() else { return false };
    folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A plain file, as opposed to a folder, a pipe or a device.
struct PlainFile {
    id: FileId,
    is_empty: bool,
}

impl PlainFile {
    pub(super) fn at(path: &Path) -> Option<Self> {
        let about = path.metadata().ok().filter(|about| about.is_file())?;
        Some(Self { id: id_at(path)?, is_empty: about.len() == 0 })
    }

    /// The file that the shell has opened with `>` or `>>`.
    fn behind_standard_output() -> Option<Self> {
        Self::behind(&Handle::stdout().ok()?)
    }

    /// The file that the shell has opened with `<`.
    fn behind_standard_input() -> Option<Self> {
        Self::behind(&Handle::stdin().ok()?)
    }

    fn behind(handle: &Handle) -> Option<Self> {
        let about = handle.as_file().metadata().ok().filter(|about| about.is_file())?;
        Some(Self { id: id_behind(handle)?, is_empty: about.len() == 0 })
    }
}

#[cfg(unix)]
fn id_at(path: &Path) -> Option<FileId> {
    file_id::get_file_id(path).ok()
}

/// Windows has a longer id too, but an open file tells only this one without `unsafe`.
#[cfg(windows)]
fn id_at(path: &Path) -> Option<FileId> {
    file_id::get_low_res_file_id(path).ok()
}

#[cfg(unix)]
fn id_behind(handle: &Handle) -> Option<FileId> {
    Some(FileId::new_inode(handle.dev(), handle.ino()))
}

/// Windows calls a pipe a file too, unless it is asked what the handle leads to.
#[cfg(windows)]
fn id_behind(handle: &Handle) -> Option<FileId> {
    let file = handle.as_file();
    winapi_util::file::typ(file).ok().filter(|kind| kind.is_disk())?;
    let about = winapi_util::file::information(file).ok()?;
    Some(FileId::new_low_res(about.volume_serial_number().try_into().ok()?, about.file_index()))
}
