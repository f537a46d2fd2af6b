//! A folder of outputs made elsewhere, which stand in for the stored answers.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::naming::{Name, Role};
use super::pairing::Index;
use super::{Item, Listed};

pub(crate) struct Outputs {
    index: Index,
    /// The folder's name and `/`.
    prefix: String,
    used: Vec<AtomicBool>,
}

impl Outputs {
    /// Gives each item its output, in place of any answer that it had.
    pub(super) fn new(files: Vec<Listed>, prefix: String, items: &mut [Item]) -> Self {
        let index = Index::new(files, true);
        let mut taken = vec![false; index.files.len()];
        items.iter_mut().for_each(|item| item.answer = None);
        // With several sources, the outputs may or may not be in a folder for each.
        for path_of in [Item::label, |item: &Item| item.file.path.clone()] {
            let mut waiting: Vec<&mut Item> =
                items.iter_mut().filter(|item| item.answer.is_none()).collect();
            let names: Vec<(String, Name)> =
                waiting.iter().map(|item| (path_of(item), Name::of(&path_of(item)))).collect();
            let found = index.assign(names.iter().map(|(path, name)| (&**path, name)), &mut taken);
            for (item, at) in waiting.iter_mut().zip(found) {
                item.answer = at.map(|at| index.files[at].0.clone());
            }
        }
        Self { index, prefix, used: taken.into_iter().map(AtomicBool::new).collect() }
    }

    /// The output for the row of a table that has this id.
    pub(crate) fn for_id(&self, id: &str) -> Option<&Listed> {
        let (_, at) =
            self.index.candidates(id, &Name::of(&format!("{id}.in"))).into_iter().min()?;
        self.used[at].store(true, Relaxed);
        Some(&self.index.files[at].0)
    }

    pub(crate) fn prefix(&self) -> &str {
        &self.prefix
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &Listed> {
        self.index.files.iter().map(|(file, _)| file)
    }

    /// A warning for each output that no case has asked for so far.
    pub(crate) fn orphans(&self) -> impl Iterator<Item = String> {
        let files = self.index.files.iter().zip(&self.used);
        let used: HashSet<&String> =
            files.filter(|(_, used)| used.load(Relaxed)).map(|((_, name), _)| &name.key).collect();
        let unused = self.index.files.iter().filter(move |(_, name)| {
            matches!(name.role, Role::Answer(_)) && !used.contains(&name.key)
        });
        unused.map(|(file, _)| format!("{}{}: an answer with no input", self.prefix, file.path))
    }
}
