//! Finding the answers in `output/` to a source that is `input/` itself, or lies in it.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::case_files::CaseFiles;
use super::markers::is_input_marker;
use super::new_answers::{beside, usual_name};
use crate::read::source::path::{file_name, joined, name_of};
use crate::read::source::{Place, SourceFile, file_size};

/// So many answers are looked for on all threads, and held twice until they are in the list.
const FILES_AT_ONCE: usize = 4096;

/// Whether it is named as a folder of inputs, and so may have a twin.
pub(super) fn may_have_twin(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| is_input_marker(&name_of(name)))
}

/// Looks for the answer to each file that has none.
pub(super) fn add_answers(case_files: &mut CaseFiles) {
    let waiting: Vec<usize> =
        (0..case_files.len()).filter(|&number| case_files.answer(number).is_none()).collect();
    for numbers in waiting.chunks(FILES_AT_ONCE) {
        let find =
            |twin: &mut TwinFolder, &number: &usize| twin.answer_to(case_files.input(number));
        let answers: Vec<_> = numbers.par_iter().map_init(TwinFolder::default, find).collect();
        for (&number, answer) in numbers.iter().zip(answers) {
            case_files.set_answer(number, answer);
        }
    }
}

/// The folder that was last looked in, which the next input most likely shares.
#[derive(Default)]
pub(super) struct TwinFolder {
    path: Option<Arc<Path>>,
    exists: bool,
}

impl TwinFolder {
    pub(super) fn answer_to(&mut self, input: &SourceFile) -> Option<SourceFile> {
        let on_disk = input.on_disk()?;
        let depth = input.path.split('/').count();
        let source = on_disk.ancestors().nth(depth).filter(|source| may_have_twin(source))?;
        let path = format!("{}/{}", name_of(source.file_name()?), input.path);
        let name = usual_name(&path);
        let label = joined("../", &name);
        let plain = beside(&on_disk, &path, &name);
        let folder = self.if_it_exists(plain.parent()?)?;
        if let Some(size) = file_size(&plain) {
            let is_spelled_alike = plain.file_name()? == file_name(&label);
            let is_gzipped = plain.extension().is_some_and(|extension| extension == "gz");
            let place = if is_spelled_alike { Place::InFolder(folder) } else { Place::Disk(plain) };
            return Some(SourceFile { is_gzipped, ..SourceFile::new(label, place, Some(size)) });
        }
        let packed = beside(&on_disk, &path, &format!("{name}.gz"));
        let size = file_size(&packed)?;
        let file = SourceFile::new(label, Place::Disk(packed), Some(size));
        Some(SourceFile { is_gzipped: true, ..file })
    }

    fn if_it_exists(&mut self, folder: &Path) -> Option<Arc<Path>> {
        if self.path.as_deref() != Some(folder) {
            self.exists = Path::new(".").join(folder).is_dir();
            self.path = Some(folder.into());
        }
        self.path.clone().filter(|_| self.exists)
    }
}
