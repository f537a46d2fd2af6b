//! Finding the answers in `output/` to a source that is `input/` itself, or lies in it.

use std::path::Path;

use rayon::prelude::*;

use super::case_files::CaseFiles;
use super::markers::is_input_marker;
use super::new_answers::{beside, usual_name};
use crate::read::source::path::{joined, name_of};
use crate::read::source::{Place, SourceFile, file_size};

/// Whether it is named as a folder of inputs, and so may have a twin.
pub(super) fn may_have_twin(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| is_input_marker(&name_of(name)))
}

/// Looks in the twin folder for the answer to each file that has none.
pub(super) fn add_answers_from_twin(case_files: &mut CaseFiles) {
    let waiting = case_files.numbers().filter(|&number| case_files.answer(number).is_none());
    let answers: Vec<_> =
        waiting.map(|number| (number, answer_in_twin(case_files.input(number)))).collect();
    for (number, answer) in answers {
        case_files.set_answer(number, answer);
    }
}

pub(super) fn answer_in_twin(input: &SourceFile) -> Option<SourceFile> {
    let on_disk = input.on_disk()?;
    let depth = input.path.split('/').count();
    let source = on_disk.ancestors().nth(depth).filter(|source| may_have_twin(source))?;
    let path = format!("{}/{}", name_of(source.file_name()?), input.path);
    let name = usual_name(&path);
    ["", ".gz"].into_iter().find_map(|ending| {
        let place = beside(on_disk, &path, &joined(&name, ending));
        let size = file_size(&place)?;
        let is_gzipped = place.extension().is_some_and(|extension| extension == "gz");
        let file = SourceFile::new(joined("../", &name), Place::Disk(place), Some(size));
        Some(SourceFile { is_gzipped, ..file })
    })
}
