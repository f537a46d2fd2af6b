//! Finding the answers that lie outside a source: beside a lone file, or in a twin folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::litter::is_litter;
use super::markers::{Name, is_input_marker};
use super::new_answers::{beside, usual_name};
use super::pairing::{Among, AnswerIndex};
use crate::read::csv;
use crate::read::source::path::name_of;
use crate::read::source::{self, Place, Skipped, SourceFile};

/// The files around lone ones. A shell's `*.in` names many in one folder, which is listed once.
#[derive(Default)]
pub(super) struct Neighbours(HashMap<PathBuf, AnswerIndex>);

impl Neighbours {
    /// The answer that lies beside a file that is named on its own.
    pub(super) fn answer_to(&mut self, input: &SourceFile) -> Option<SourceFile> {
        // A pipe or a device has no size, and no neighbours that are its own.
        input.size?;
        let folder = input.on_disk()?.parent().unwrap_or(Path::new(""));
        let index = self.0.entry(folder.into()).or_insert_with(|| index_of(folder));
        let mut candidates = index.candidates(&input.path, &Name::of(&input.path));
        candidates.retain(|candidate| index.files[candidate.place].file.path != input.path);
        let answer = &index.files[candidates.iter().min()?.place].file;
        // It is spelled as the user would spell it, so that it is known again among the sources.
        let place = Place::Disk(folder.join(answer.on_disk()?.file_name()?));
        Some(SourceFile { place, ..answer.clone() })
    }
}

fn index_of(folder: &Path) -> AnswerIndex {
    let mut files = source::walk(&folder.join("."), 1, &mut Skipped::default());
    files.retain(|file| !is_litter(&file.path) && !csv::is_named_as_table(&file.path));
    AnswerIndex::new(files, Among::Cases)
}

/// The answer in `output/`, for a file of a source that is `input/` itself or lies in it.
pub(super) fn answer_in_twin_folder(input: &SourceFile) -> Option<SourceFile> {
    let on_disk = input.on_disk()?;
    let depth = input.path.split('/').count();
    let folder = name_of(on_disk.ancestors().nth(depth)?.file_name()?);
    if !is_input_marker(&folder) {
        return None;
    }
    let path = format!("{folder}/{}", input.path);
    let name = usual_name(&path);
    let twin = beside(on_disk, &path, &name);
    if !twin.is_file() {
        return None;
    }
    Some(SourceFile { path: format!("../{name}"), place: Place::Disk(twin), size: None })
}
