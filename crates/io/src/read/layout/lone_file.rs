//! Finding the answers that lie beside a file that is named on its own.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::ids::short_name;
use super::litter::is_litter;
use super::markers::Name;
use super::pairing::{Among, AnswerIndex};
use super::table_names::has_table_name;
use super::twin_folder::answer_in_twin;
use crate::read::source::{self, Place, Skipped, SourceFile};

/// The files around lone ones. A shell's `*.in` names many in one folder, which is listed once.
#[derive(Default)]
pub(super) struct Neighbours(HashMap<PathBuf, AnswerIndex>);

impl Neighbours {
    /// The answer that lies beside a file that is named on its own.
    pub(super) fn answer_to(&mut self, input: &SourceFile) -> Option<SourceFile> {
        // A pipe or a device has no size, and no neighbours that are its own.
        input.size?;
        let on_disk = input.on_disk()?;
        let folder = on_disk.parent().unwrap_or(Path::new(""));
        let index = self.0.entry(folder.into()).or_insert_with(|| index_of(folder));
        let mut candidates = index.candidates(&input.path, &Name::of(&input.path));
        candidates.retain(|candidate| index.files[candidate.place].path != input.path);
        let answer = &index.files[candidates.iter().min()?.place];
        // It is spelled as the user would spell it, so that it is known again among the sources.
        let place = Place::Disk(folder.join(answer.on_disk()?.file_name()?));
        Some(SourceFile { place, ..answer.clone() })
    }
}

/// The files that hold the answers to those of the sources that are lone files.
pub fn answer_files_beside(sources: &[PathBuf]) -> Vec<PathBuf> {
    let mut neighbours = Neighbours::default();
    let mut answers = Vec::new();
    for source in sources.iter().filter(|source| source.is_file()) {
        let input = lone_file(source);
        let answer = neighbours.answer_to(&input).or_else(|| answer_in_twin(&input));
        answers.extend(answer.as_ref().and_then(SourceFile::on_disk).map(PathBuf::from));
    }
    answers
}

/// Whether the source is a folder or a text file, beside which answer files could be written.
pub fn has_room_for_answers(source: &Path) -> bool {
    let file = lone_file(source);
    source.is_dir()
        || file.size.is_some() && file.container().is_none() && !has_table_name(&file.path)
}

/// A file that is named on its own.
pub(super) fn lone_file(source: &Path) -> SourceFile {
    SourceFile::named(source, short_name(source)).under_unpacked_name()
}

fn index_of(folder: &Path) -> AnswerIndex {
    let files = source::walk(&folder.join("."), 1, &mut Skipped::default());
    let mut files: Vec<_> = files.into_iter().map(SourceFile::under_unpacked_name).collect();
    files.retain(|file| !is_litter(&file.path) && !has_table_name(&file.path));
    AnswerIndex::new(files, Among::Cases)
}
