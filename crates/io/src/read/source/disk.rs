//! The files below a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::disk_folder::{Child, Children, DiskFolder, Reached};
use super::file::SourceFile;
use super::path::{file_name, is_hidden};
use super::skipped::Skipped;

/// So many of the folders that come next are listed together, on all threads.
const FOLDERS_AT_ONCE: usize = 256;

/// A folder or a link that the walk has yet to come to.
struct Waiting {
    child: Child,
    /// What it holds, if it is a folder and has been listed ahead of its turn.
    listed: Option<Children>,
}

/// Every file down to `depth`, through links, in no set order. Each has its size.
pub(crate) fn walk(root: &Path, depth: usize, skipped: &mut Skipped) -> Vec<SourceFile> {
    let mut files = Vec::new();
    let mut followed = HashSet::new();
    let mut waiting = vec![Waiting { child: Child::Folder(DiskFolder::root(root)), listed: None }];
    while let Some(Waiting { child, listed }) = waiting.pop() {
        match child {
            Child::File(file) => files.push(file),
            Child::Device => skipped.quietly(),
            Child::Folder(folder) if folder.depth == depth => {}
            Child::Folder(folder) if !is_to_be_entered(&folder, root, &mut followed) => {
                skipped.quietly()
            }
            Child::Folder(folder) => {
                let children = listed.unwrap_or_else(|| list_with_the_next(&folder, &mut waiting));
                if children.files.is_empty() && folder.depth > 0 {
                    skipped.bare_folders.push(format!("{}/", folder.path));
                }
                if files.is_empty() {
                    files = children.files;
                } else {
                    files.extend(children.files);
                }
                let last_first = children.others.into_iter().rev();
                waiting.extend(last_first.map(|child| Waiting { child, listed: None }));
            }
        }
    }
    files
}

/// Lists a folder, and meanwhile those of the next that are sure to be entered.
fn list_with_the_next(folder: &DiskFolder, waiting: &mut [Waiting]) -> Children {
    let mut next = Vec::new();
    for Waiting { child, listed } in waiting.iter_mut().rev().take(FOLDERS_AT_ONCE) {
        if let Child::Folder(folder) = child
            && folder.reached == Reached::Directly
            && !is_hidden_folder(folder)
            && listed.is_none()
        {
            next.push((folder, listed));
        }
    }
    let list_the_next =
        || next.into_par_iter().for_each(|(folder, listed)| *listed = Some(folder.children()));
    rayon::join(|| folder.children(), list_the_next).0
}

fn is_to_be_entered(folder: &DiskFolder, root: &Path, followed: &mut HashSet<PathBuf>) -> bool {
    let is_repeat = folder.reached == Reached::ThroughALink && !follow_once(folder, root, followed);
    !is_repeat && !is_hidden_folder(folder)
}

fn is_hidden_folder(folder: &DiskFolder) -> bool {
    is_hidden(file_name(&folder.path))
}

/// Whether a link to a folder is to be followed. It is not if it leads back up, nor if another has
/// led there: links that lead to one another would multiply without ever forming a loop.
fn follow_once(link: &DiskFolder, root: &Path, followed: &mut HashSet<PathBuf>) -> bool {
    let Ok(target) = link.on_disk.canonicalize() else { return true };
    let mut above = link.on_disk.ancestors().skip(1).take(link.depth);
    let leads_up = above.any(|folder| folder.canonicalize().is_ok_and(|folder| folder == target));
    let leads_above_root = root.canonicalize().is_ok_and(|root| root.starts_with(&target));
    !leads_up && !leads_above_root && followed.insert(target)
}
