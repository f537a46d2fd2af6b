//! The one check that no output of a run is an input, or another output.
//!
//! Files are told apart by what they are on the disk, so links, `./` and letter case change nothing.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use file_id::FileId;
use rayon::prelude::*;

use super::destination::Destination;
use super::identity::{PlainFile, id_at};
use crate::read::{CaseFiles, Reader};

/// Why an output is refused.
#[derive(Debug, thiserror::Error)]
pub enum Clash {
    /// It is read by the same run.
    #[error("will not overwrite {}, which is one of the inputs; choose another file", shown(.0))]
    Input(PathBuf),
    /// It is written by the same run under the second name.
    #[error("two outputs go to the same file, as {} and as {}; give each its own", shown(.1), shown(.0))]
    Output(PathBuf, PathBuf),
}

fn shown(output: &Path) -> String {
    if output.as_os_str() == "-" { "standard output".into() } else { output.display().to_string() }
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
    pub fn claim(&mut self, output: &Path) -> Result<Destination, Clash> {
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
                return Err(Clash::Input(output.into()));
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

    fn claim_as(&mut self, identity: Identity, output: &Path) -> Result<(), Clash> {
        match self.outputs.insert(identity, output.into()) {
            Some(earlier) => Err(Clash::Output(output.into(), earlier)),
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
