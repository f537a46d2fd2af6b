//! Putting the files of each archive in its place, archives inside archives too, within the limits.
//!
//! An archive gives the same files as the folder that it unpacks to. `archive_formats` reads its
//! entries into a tree, and `archive_tree` walks that as the disk is walked.

use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use ladderpipe_messages::Message;
use rayon::prelude::*;

use super::archive_formats::{tree_of_tar, tree_of_zip};
use super::archive_tree::ArchiveTree;
use super::file::{Container, SourceFile};
use super::path::{extension, file_name, is_hidden, without_ending};
use super::store::{Extent, Store};
use super::walk::Skipped;
use crate::fault::{Fault, FaultKind};
use crate::limits::{
    ARCHIVE_DEPTH, ARCHIVES_IN_ARCHIVE, FILES_IN_ARCHIVE, MIB, MOST_PACKING, PATH_BYTES_IN_ARCHIVE,
    UNPACKED_BYTES_ALWAYS, UNPACKED_BYTES_AT_MOST, packed_too_tightly, past_the_limit, too_large,
};

const PACKED_EXTENSIONS: &[&str] = &["zip", "tar", "tgz", "gz"];

/// A smaller zip is copied to the store, so that a folder of thousands keeps no file open for each.
const SMALL_ZIP_BYTES: u64 = MIB as u64;

/// Unpacks the archives of all of a reader's sources.
#[derive(Default)]
pub(crate) struct Unpacker {
    store: Arc<Store>,
    /// The archives that were found in folders.
    pub(crate) on_disk: Vec<PathBuf>,
    /// So many of the archives in an archive may pass a limit before the whole is refused.
    pub(crate) oversized_tolerated: usize,
}

impl Unpacker {
    /// The files in a source that is an archive, by its content. `None` for any other file.
    pub(crate) fn unpack_source(
        &mut self,
        source: &SourceFile,
        skipped: &mut Skipped,
    ) -> Result<Option<Vec<SourceFile>>, Fault> {
        let is_archive = match source.container() {
            Some(container) => {
                matches!(container, Container::Zip | Container::Tar | Container::Gzip)
            }
            None => source.size.is_some() && is_named_as_tar(&source.path),
        };
        if is_archive { self.unpack(source, "", skipped) } else { Ok(None) }
    }

    /// The files of a folder, with what each archive holds in its place. One that cannot be
    /// unpacked stays, as a file that cannot be read.
    pub(crate) fn unpack_among(
        &mut self,
        files: Vec<SourceFile>,
        skipped: &mut Skipped,
    ) -> Vec<SourceFile> {
        if !has_packed_name(&files) {
            return files;
        }
        let mut unpacked = Vec::with_capacity(files.len());
        for file in files {
            if !is_named_as_archive(&file.path) {
                unpacked.push(file.under_unpacked_name());
                continue;
            }
            self.on_disk.extend(file.on_disk().map(PathBuf::from));
            match self.unpack(&file, &format!("{}/", file.path), skipped) {
                Ok(Some(members)) => unpacked.extend(members),
                Ok(None) => unpacked.push(file),
                Err(fault) => unpacked.push(SourceFile::broken(file.path, fault)),
            }
        }
        unpacked
    }

    fn unpack(
        &mut self,
        archive: &SourceFile,
        prefix: &str,
        skipped: &mut Skipped,
    ) -> Result<Option<Vec<SourceFile>>, Fault> {
        let allowance = Allowance::new(archive.size.unwrap_or(0));
        let oversized_tolerated = self.oversized_tolerated;
        Unpacking { store: &self.store, allowance, skipped, oversized_tolerated }
            .files_of(archive, prefix, 1)
    }
}

/// Whether any of the files is named as an archive or as a gzip.
fn has_packed_name(files: &[SourceFile]) -> bool {
    files.par_iter().any(|file| PACKED_EXTENSIONS.contains(&&*extension(&file.path)))
}

fn is_named_as_tar(path: &str) -> bool {
    [".tar", ".tgz", ".tar.gz"].iter().any(|ending| without_ending(path, ending).is_some())
}

/// Canvas makes a name unique as `a.tar-1.gz`.
fn is_named_as_renamed_tar(path: &str) -> bool {
    without_ending(path, ".gz").is_some_and(|inside| extension(inside).starts_with("tar-"))
}

/// In a folder only the names are looked at, since opening every file would double the time.
pub(crate) fn is_named_as_archive(path: &str) -> bool {
    let inside_gzip = without_ending(path, ".gz").unwrap_or(path);
    let is_packed = PACKED_EXTENSIONS.contains(&&*extension(inside_gzip));
    (is_packed || is_named_as_renamed_tar(path)) && !is_hidden(file_name(path))
}

impl SourceFile {
    /// Whether its name is that of an archive which we can open.
    pub fn is_named_as_archive(&self) -> bool {
        is_named_as_archive(&self.path)
    }
}

/// One outermost archive on its way to being files.
struct Unpacking<'a> {
    store: &'a Arc<Store>,
    allowance: Allowance,
    skipped: &'a mut Skipped,
    oversized_tolerated: usize,
}

impl Unpacking<'_> {
    /// `None` if it is a workbook. `depth` is 1 for the outermost archive.
    fn files_of(
        &mut self,
        archive: &SourceFile,
        prefix: &str,
        depth: usize,
    ) -> Result<Option<Vec<SourceFile>>, Fault> {
        if depth > ARCHIVE_DEPTH {
            return Err(past_the_limit(
                Message::new("size-of-nesting").with("most", ARCHIVE_DEPTH),
            ));
        }
        let tree = match archive.container() {
            Some(Container::Gzip) => {
                return self.files_under_gzip(archive, prefix, depth).map(Some);
            }
            Some(Container::Zip) => self.read_zip(archive)?,
            Some(Container::Tar) => Some(self.read_tar(archive)?),
            _ if is_named_as_tar(&archive.path) => Some(self.read_tar(archive)?),
            _ => self.read_zip(archive)?,
        };
        let Some(tree) = tree else { return Ok(None) };
        for name in &tree.repeated {
            self.skipped.warn(&archive.path, Message::new("archive-name-twice").with("name", name));
        }
        let members = tree.files(prefix, &mut self.allowance, self.skipped)?;
        drop(tree);
        if !has_packed_name(&members) {
            return Ok(Some(members));
        }
        let mut files = Vec::with_capacity(members.len());
        for member in members {
            self.add_member(member, depth, &mut files)?;
        }
        Ok(Some(files))
    }

    /// A damaged archive inside costs only its own row, but one past a limit may end the whole.
    fn add_member(
        &mut self,
        member: SourceFile,
        depth: usize,
        files: &mut Vec<SourceFile>,
    ) -> Result<(), Fault> {
        if !is_named_as_archive(&member.path) {
            let is_gzipped = without_ending(&member.path, ".gz").is_some();
            let member = if is_gzipped { self.gunzipped(member)? } else { member };
            files.push(member);
            return Ok(());
        }
        self.allowance.take_archive()?;
        match self.files_of(&member, &format!("{}/", member.path), depth + 1) {
            Ok(Some(inner)) => files.extend(inner),
            Ok(None) => files.push(member),
            Err(fault) if fault.kind() == FaultKind::TooLarge => {
                if depth > 1 || self.oversized_tolerated == 0 {
                    return Err(fault);
                }
                self.oversized_tolerated -= 1;
                files.push(SourceFile::broken(member.path, fault));
            }
            Err(fault) => files.push(SourceFile::broken(member.path, fault)),
        }
        Ok(())
    }

    /// Inside an archive a gzip is unpacked at once, so that it counts towards the limits.
    fn gunzipped(&mut self, packed: SourceFile) -> Result<SourceFile, Fault> {
        let packed = packed.under_unpacked_name();
        match self.in_store(&packed) {
            Err(fault) if fault.kind() != FaultKind::TooLarge => {
                Ok(SourceFile::broken(packed.path, fault))
            }
            unpacked => unpacked,
        }
    }

    /// For a file that was packed with gzip more than once.
    fn files_under_gzip(
        &mut self,
        packed: &SourceFile,
        prefix: &str,
        depth: usize,
    ) -> Result<Vec<SourceFile>, Fault> {
        let inner = self.in_store(&packed.clone().under_unpacked_name())?;
        if matches!(inner.container(), Some(Container::Zip | Container::Tar | Container::Gzip))
            && let Some(files) = self.files_of(&inner, prefix, depth + 1)?
        {
            return Ok(files);
        }
        let path = format!("{prefix}{}", file_name(&inner.path)).into();
        Ok(vec![self.gunzipped(SourceFile { path, ..inner })?])
    }

    fn read_zip(&mut self, archive: &SourceFile) -> Result<Option<ArchiveTree>, Fault> {
        let is_large_on_disk = archive.on_disk().is_some() && archive.size > Some(SMALL_ZIP_BYTES);
        let in_place = is_large_on_disk.then(|| archive.in_place()).flatten();
        let bytes = in_place.map_or_else(|| self.add_to_store(archive), Ok)?;
        tree_of_zip(bytes, &mut self.allowance)
    }

    fn read_tar(&mut self, archive: &SourceFile) -> Result<ArchiveTree, Fault> {
        tree_of_tar(archive.stream()?, self.store, &mut self.allowance)
    }

    /// The same file, out of any gzip and in the store.
    fn in_store(&mut self, file: &SourceFile) -> Result<SourceFile, Fault> {
        Ok(SourceFile::in_store(file.path.clone(), self.add_to_store(file)?))
    }

    fn add_to_store(&mut self, file: &SourceFile) -> Result<Extent, Fault> {
        let within_allowance = file.stream()?.take(self.allowance.bytes_left() + 1);
        let bytes = self.store.add(within_allowance).map_err(Fault::unreadable)?;
        self.allowance.take_bytes(bytes.length())?;
        Ok(bytes)
    }
}

pub(super) struct Allowance {
    bytes: u64,
    files: usize,
    path_bytes: usize,
    archives: usize,
}

impl Allowance {
    /// For an archive of so many bytes.
    pub(super) fn new(packed_bytes: u64) -> Self {
        let in_proportion = packed_bytes.saturating_mul(MOST_PACKING);
        Self {
            bytes: in_proportion.clamp(UNPACKED_BYTES_ALWAYS, UNPACKED_BYTES_AT_MOST),
            files: FILES_IN_ARCHIVE,
            path_bytes: PATH_BYTES_IN_ARCHIVE,
            archives: ARCHIVES_IN_ARCHIVE,
        }
    }

    pub(super) fn bytes_left(&self) -> u64 {
        self.bytes
    }

    /// If there are not so many left, it takes none.
    pub(super) fn take_bytes(&mut self, bytes: u64) -> Result<(), Fault> {
        self.bytes = self.bytes.checked_sub(bytes).ok_or_else(packed_too_tightly)?;
        Ok(())
    }

    /// Takes room for one file with a path of so many bytes.
    pub(super) fn take_file(&mut self, path_bytes: usize) -> Result<(), Fault> {
        let refusal =
            || past_the_limit(Message::new("size-in-files").counting("most", FILES_IN_ARCHIVE));
        self.files = self.files.checked_sub(1).ok_or_else(refusal)?;
        let refusal = || too_large(Message::new("size-of-names"), PATH_BYTES_IN_ARCHIVE);
        self.path_bytes = self.path_bytes.checked_sub(path_bytes).ok_or_else(refusal)?;
        Ok(())
    }

    fn take_archive(&mut self) -> Result<(), Fault> {
        let refusal = || {
            past_the_limit(Message::new("size-in-archives").counting("most", ARCHIVES_IN_ARCHIVE))
        };
        self.archives = self.archives.checked_sub(1).ok_or_else(refusal)?;
        Ok(())
    }
}
