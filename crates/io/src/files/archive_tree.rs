//! The folder that an archive unpacks to, without touching the disk.
//!
//! It is walked by the rules of a folder on the disk, and a property test holds the two together. A link that
//! leaves the archive leads nowhere.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::io;

use compact_str::CompactString;
use ladderpipe_messages::Message;

use super::archive::Allowance;
use super::file::{Place, SourceFile};
use super::path::{composed, is_hidden, joined};
use super::walk::Skipped;
use crate::fault::Fault;
use crate::limits::past_the_limit;

/// Linux gives up on a path after this many links.
const MOST_LINKS: usize = 40;
/// The walk is recursive, so paths may be only so deep.
const MOST_FOLDERS_DEEP: usize = 256;

/// What an entry of an archive is.
#[derive(Clone)]
pub(super) enum Member {
    File {
        place: Place,
        size: u64,
    },
    Folder,
    /// Its target, from the folder that it is in.
    Link(String),
    /// A pipe or a device.
    Special,
}

/// The place of a folder in [`ArchiveTree::folders`].
type FolderId = usize;

const ROOT: FolderId = 0;

enum Node {
    Folder(FolderId),
    Leaf(Member),
}

struct TreeFolder {
    parent: Option<FolderId>,
    children: BTreeMap<CompactString, Node>,
}

/// Where a path leads, once its links are followed.
enum Target<'a> {
    Folder(FolderId),
    Leaf(&'a Member),
    Nowhere,
}

impl Target<'_> {
    /// What tells it from any other in its tree.
    fn identity(&self) -> Option<(FolderId, *const Member)> {
        match *self {
            Self::Folder(folder) => Some((folder, std::ptr::null())),
            Self::Leaf(member) => Some((ROOT, member)),
            Self::Nowhere => None,
        }
    }
}

pub(super) struct ArchiveTree {
    folders: Vec<TreeFolder>,
    /// The names of the entries that have replaced an earlier one.
    pub(super) repeated: BTreeSet<String>,
}

impl ArchiveTree {
    pub(super) fn new() -> Self {
        let root = TreeFolder { parent: None, children: BTreeMap::new() };
        Self { folders: vec![root], repeated: BTreeSet::new() }
    }

    /// Adds an entry in place of any earlier one of that name. As unpackers do, it keeps a name
    /// that starts with `/` or holds `..` inside the archive.
    pub(super) fn add(
        &mut self,
        name: &str,
        member: Member,
        allowance: &mut Allowance,
    ) -> Result<(), Fault> {
        allowance.take_file(name.len())?;
        let mut names = names_in(name).filter(|name| name != "..");
        let last = if matches!(member, Member::Folder) { None } else { names.next_back() };
        let mut folder = ROOT;
        let mut has_replaced = false;
        for name in names {
            has_replaced |= matches!(self.folders[folder].children.get(&name), Some(Node::Leaf(_)));
            folder = self.subfolder(folder, name, allowance)?;
        }
        if let Some(last) = last {
            has_replaced |=
                self.folders[folder].children.insert(last, Node::Leaf(member)).is_some();
        }
        if has_replaced {
            self.repeated.insert(name.into());
        }
        Ok(())
    }

    /// What the entry of this name is so far, for a hard link to share.
    pub(super) fn member_called(&self, name: &str) -> Member {
        let mut names: Vec<_> = names_in(name).collect();
        let last = names.pop().unwrap_or_default();
        let mut links_left = MOST_LINKS;
        if let Target::Folder(folder) = self.resolve(ROOT, &names.join("/"), &mut links_left)
            && let Some(Node::Leaf(member)) = self.folders[folder].children.get(&last)
        {
            return member.clone();
        }
        Member::File { place: dead_link(), size: 0 }
    }

    fn subfolder(
        &mut self,
        parent: FolderId,
        name: CompactString,
        allowance: &mut Allowance,
    ) -> Result<FolderId, Fault> {
        if let Some(Node::Folder(folder)) = self.folders[parent].children.get(&name) {
            return Ok(*folder);
        }
        allowance.take_file(name.len())?;
        let folder = self.folders.len();
        self.folders.push(TreeFolder { parent: Some(parent), children: BTreeMap::new() });
        self.folders[parent].children.insert(name, Node::Folder(folder));
        Ok(folder)
    }

    fn resolve(&self, from: FolderId, path: &str, links_left: &mut usize) -> Target<'_> {
        if path.starts_with('/') {
            return Target::Nowhere;
        }
        let mut target = Target::Folder(from);
        for name in names_in(path) {
            let Target::Folder(folder) = target else { return Target::Nowhere };
            target = self.step(folder, &name, links_left);
        }
        target
    }

    fn step(&self, folder: FolderId, name: &str, links_left: &mut usize) -> Target<'_> {
        if name == ".." {
            return self.folders[folder].parent.map_or(Target::Nowhere, Target::Folder);
        }
        match self.folders[folder].children.get(name) {
            Some(node) => self.follow(folder, node, links_left),
            None => Target::Nowhere,
        }
    }

    /// Where a child of this folder leads.
    fn follow<'a>(
        &'a self,
        folder: FolderId,
        node: &'a Node,
        links_left: &mut usize,
    ) -> Target<'a> {
        match node {
            Node::Folder(child) => Target::Folder(*child),
            Node::Leaf(Member::Link(path)) if *links_left > 0 && !path.is_empty() => {
                *links_left -= 1;
                self.resolve(folder, path, links_left)
            }
            Node::Leaf(Member::Link(_)) => Target::Nowhere,
            Node::Leaf(member) => Target::Leaf(member),
        }
    }

    /// Every file, through links, with `prefix` before its path.
    pub(super) fn files(
        &self,
        prefix: &str,
        allowance: &mut Allowance,
        skipped: &mut Skipped,
    ) -> Result<Vec<SourceFile>, Fault> {
        let mut nodes = self.folders.iter().flat_map(|folder| folder.children.values());
        let mut walk = ArchiveWalk {
            own_paths: nodes.any(is_link).then(HashMap::new),
            links: Vec::new(),
            tree: self,
            allowance,
            skipped,
            ancestors: Vec::new(),
            followed: HashSet::new(),
            files: Vec::new(),
        };
        walk.visit(ROOT, prefix, Reached::Directly)?;
        let own_paths = walk.own_paths.unwrap_or_default();
        let with_path = |(link, target)| (link, own_paths.get(&target).cloned());
        walk.skipped.links.extend(walk.links.into_iter().map(with_path));
        Ok(walk.files)
    }
}

/// The names along a path, which Windows may have written with backslashes.
fn names_in(path: &str) -> impl DoubleEndedIterator<Item = CompactString> {
    let names = path.split(['/', '\\']).filter(|name| !matches!(*name, "" | "."));
    names.map(|name| if name.is_ascii() { name.into() } else { composed(name).into() })
}

fn is_link(node: &Node) -> bool {
    matches!(node, Node::Leaf(Member::Link(_)))
}

fn dead_link() -> Place {
    let error = io::Error::new(io::ErrorKind::NotFound, Message::new("archive-dead-link"));
    Place::DeadLink(Fault::unreadable(error))
}

#[derive(Clone, Copy, PartialEq)]
enum Reached {
    Directly,
    ThroughALink,
}

struct ArchiveWalk<'a> {
    tree: &'a ArchiveTree,
    allowance: &'a mut Allowance,
    skipped: &'a mut Skipped,
    ancestors: Vec<FolderId>,
    /// The folders that some link has led to.
    followed: HashSet<FolderId>,
    /// The path of each link with its target and, if there is any link, where each target lies.
    links: Vec<(String, (FolderId, *const Member))>,
    own_paths: Option<HashMap<(FolderId, *const Member), String>>,
    files: Vec<SourceFile>,
}

impl ArchiveWalk<'_> {
    fn visit(&mut self, folder: FolderId, prefix: &str, reached: Reached) -> Result<(), Fault> {
        if self.ancestors.len() == MOST_FOLDERS_DEEP {
            return Err(past_the_limit(
                Message::new("size-in-folders").with("most", MOST_FOLDERS_DEEP),
            ));
        }
        self.ancestors.push(folder);
        let tree = self.tree;
        let children = &tree.folders[folder].children;
        if !prefix.is_empty() && children.values().all(|node| matches!(node, Node::Folder(_))) {
            self.skipped.bare_folders.push(prefix.into());
        }
        let links = children.iter().filter(|(_, node)| is_link(node));
        for (name, node) in children.iter().filter(|(_, node)| !is_link(node)).chain(links) {
            let path = joined(prefix, name);
            let reached = if is_link(node) { Reached::ThroughALink } else { reached };
            let mut links_left = MOST_LINKS;
            let target = tree.follow(folder, node, &mut links_left);
            self.charge(&path, &target, reached)?;
            if let (Some(own_paths), Some(target)) = (&mut self.own_paths, target.identity()) {
                if is_link(node) {
                    self.links.push((path.to_string(), target));
                } else if reached == Reached::Directly {
                    own_paths.insert(target, path.to_string());
                }
            }
            match target {
                Target::Folder(child) => {
                    let is_repeat = is_link(node)
                        && (self.ancestors.contains(&child) || !self.followed.insert(child));
                    if is_repeat || is_hidden(name) {
                        self.skipped.quietly(&path);
                    } else {
                        self.visit(child, &format!("{path}/"), reached)?;
                    }
                }
                Target::Leaf(Member::File { place, size }) => {
                    self.files.push(SourceFile::new(path, place.clone(), Some(*size)));
                }
                Target::Leaf(_) => self.skipped.quietly(&path),
                Target::Nowhere => self.files.push(SourceFile::new(path, dead_link(), Some(0))),
            }
        }
        self.ancestors.pop();
        Ok(())
    }

    /// What a link repeats is read again, and so counts again.
    fn charge(&mut self, path: &str, target: &Target<'_>, reached: Reached) -> Result<(), Fault> {
        if reached == Reached::Directly {
            return Ok(());
        }
        self.allowance.take_file(path.len())?;
        match target {
            Target::Leaf(Member::File { size, .. }) => self.allowance.take_bytes(*size),
            _ => Ok(()),
        }
    }
}
