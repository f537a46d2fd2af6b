//! From a source to the list of files to read, each with its answer file and its id.

mod answer_file;
pub(crate) mod naming;
mod outputs;
mod pairing;
mod sources;
mod store;

pub use answer_file::AnswerFile;
pub(crate) use outputs::Outputs;
pub(crate) use sources::list;
pub(crate) use store::{Listed, Place};

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use naming::{Evidence, Role};
use pairing::{Content, Index};

/// A file of cases.
pub(crate) struct Item {
    pub(crate) file: Listed,
    pub(crate) answer: Option<Listed>,
    pub(crate) id: String,
    /// What stands before the paths of its source in ids and faults: nothing, or a name and `/`.
    pub(crate) prefix: String,
    /// Whether it may be a table, and then whether the ids of its rows start with its own.
    pub(crate) table: Option<bool>,
    pub(crate) answer_file: Option<AnswerFile>,
}

impl Item {
    pub(crate) fn new(file: Listed, answer: Option<Listed>, table: Option<bool>) -> Self {
        let id = naming::id(&file.path).to_owned();
        Self { file, answer, id, prefix: String::new(), table, answer_file: None }
    }

    /// Its name in faults.
    pub(crate) fn label(&self) -> String {
        format!("{}{}", self.prefix, self.file.path)
    }
}

/// What listing found besides cases.
#[derive(Default)]
pub(crate) struct Notes {
    pub(crate) litter: usize,
    pub(crate) warnings: Vec<String>,
}

/// The files below a folder that are not hidden, in natural order.
pub fn files_in_order(folder: &Path) -> Vec<PathBuf> {
    let mut files = store::walk(folder, usize::MAX, &mut Notes::default());
    files.retain(|file| !naming::is_hidden(naming::file_name(&file.path)));
    files.sort_by_cached_key(|file| naming::natural(&file.path));
    files.iter().filter_map(Listed::on_disk).map(Path::to_owned).collect()
}

/// Opens the zips among `files`, and drops the litter.
fn unpacked(files: Vec<Listed>, notes: &mut Notes) -> Vec<Listed> {
    let mut kept = Vec::with_capacity(files.len());
    for file in files {
        let mut skip = |why: &str| {
            notes.warnings.push(format!("{}: skipped; {why}", file.path));
            notes.litter += 1;
        };
        match (&*naming::extension(&file.path), file.on_disk()) {
            _ if naming::is_litter(&file.path) => notes.litter += 1,
            ("xlsx" | "xlsm" | "xls" | "ods", _) => skip(crate::encoding::WORKBOOK),
            ("zip", Some(zip)) => match store::members(zip) {
                Ok(members) => {
                    let inside = |member: Listed| Listed {
                        path: format!("{}/{}", file.path, member.path),
                        ..member
                    };
                    kept.extend(unpacked(members.into_iter().map(inside).collect(), notes));
                }
                Err(fault) => kept.push(Listed { place: Place::Broken(fault), ..file }),
            },
            ("zip" | "7z" | "rar" | "tar" | "gz" | "tgz" | "xz", _) => {
                skip("unpack it if it holds cases")
            }
            _ => kept.push(file),
        }
    }
    kept
}

/// Sorts the files of a folder or zip into inputs, their answers, and litter.
fn arrange(files: Vec<Listed>, notes: &mut Notes) -> Vec<Item> {
    let is_csv = |file: &Listed| naming::is_table(&file.path);
    let (tables, mut files): (Vec<_>, Vec<_>) =
        unpacked(files, notes).into_iter().partition(is_csv);
    let mut items = Vec::new();
    for file in tables {
        match Content::of(&file) {
            Content::Table | Content::Unreadable => items.push(Item::new(file, None, Some(true))),
            content => {
                if content == Content::UnnamedTable {
                    notes.warnings.push(format!(
                        "{}: skipped; it holds cases, but no column is called `input`",
                        file.path
                    ));
                }
                notes.litter += 1;
            }
        }
    }

    files.sort_by_cached_key(|file| naming::natural(&file.path));
    let index = Index::new(files, false);
    let (files, mut taken) = (&index.files, vec![false; index.files.len()]);
    let claim = |inputs: &[usize], taken: &mut [bool]| {
        inputs.iter().for_each(|&at| taken[at] = true);
        index.assign(inputs.iter().map(|&at| (&*files[at].0.path, &files[at].1)), taken)
    };
    let item = |at: usize, answer: Option<usize>, table| {
        Item::new(files[at].0.clone(), answer.map(|answer| files[answer].0.clone()), table)
    };

    // Files that are named as inputs choose first. One without an answer may yet be a table, or prose.
    let marked: Vec<usize> =
        (0..files.len()).filter(|&at| files[at].1.role == Role::Input).collect();
    for (&at, answer) in marked.iter().zip(claim(&marked, &mut taken)) {
        let is_sure = answer.is_some() || files[at].1.evidence == Evidence::Extension;
        match if is_sure { Content::Cases } else { Content::of(&files[at].0) } {
            Content::Other => notes.litter += 1,
            content => items.push(item(at, answer, (content == Content::Table).then_some(true))),
        }
    }

    // Any other file is an input if it looks like one.
    let mut unmarked = Vec::new();
    for (at, (file, name)) in files.iter().enumerate() {
        if taken[at] || name.evidence == Evidence::Extension {
            continue;
        }
        let has_answer =
            || index.candidates(&file.path, name).iter().any(|&(_, answer)| !taken[answer]);
        match Content::of(file) {
            Content::Table => {
                items.push(item(at, None, Some(true)));
                taken[at] = true;
            }
            Content::Cases => unmarked.push(at),
            Content::Unreadable if name.role == Role::Unmarked => unmarked.push(at),
            Content::Numbers if name.role == Role::Unmarked && has_answer() => unmarked.push(at),
            _ => {}
        }
    }
    items.extend(
        unmarked
            .iter()
            .zip(claim(&unmarked, &mut taken))
            .map(|(&at, answer)| item(at, answer, None)),
    );

    let inputs: HashSet<&String> =
        marked.iter().chain(&unmarked).map(|&at| &files[at].1.key).collect();
    for ((file, name), _) in files.iter().zip(taken).filter(|(_, taken)| !taken) {
        let warning = match name.role {
            Role::Answer(_) if inputs.contains(&name.key) => None,
            Role::Answer(_) => {
                (Content::of(file) != Content::Other).then_some("an answer with no input")
            }
            _ => (Content::of(file) == Content::Numbers)
                .then_some("skipped; it is empty, or starts with a number but opens no case"),
        };
        notes.warnings.extend(warning.map(|warning| format!("{}: {warning}", file.path)));
        notes.litter += 1;
    }
    items.sort_by_cached_key(|item| naming::natural(&item.file.path));
    items
}
