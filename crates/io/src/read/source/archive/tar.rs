//! The entries of a tar. It can be read only from start to end, so its files go to the store.

use std::cell::Cell;
use std::io::{self, BufReader, Read};
use std::sync::Arc;

use tar::{Archive, Entry};

use super::allowance::Allowance;
use super::tree::{ArchiveTree, Member};
use crate::fault::{Fault, FaultKind};
use crate::read::limits::{MIB, too_large};
use crate::read::source::Stream;
use crate::read::source::file::Place;
use crate::read::source::path::text_of;
use crate::read::source::store::Store;

/// The library holds an entry's long name and attributes in memory, however large they claim to be.
const TAR_HEADER_BYTES: usize = MIB;
const TAR_BUFFER_BYTES: usize = 64 << 10;

pub(super) fn tree_of_tar(
    stream: Stream,
    store: &Arc<Store>,
    allowance: &mut Allowance,
) -> Result<ArchiveTree, Fault> {
    let bytes_left = Cell::new(TAR_HEADER_BYTES as u64);
    let stream = BufReader::with_capacity(TAR_BUFFER_BYTES, stream);
    let mut archive = Archive::new(CappedStream { stream, bytes_left: &bytes_left });
    let mut tree = ArchiveTree::new();
    for entry in archive.entries().map_err(damaged_tar)? {
        let mut entry = entry.map_err(damaged_tar)?;
        allowance.take_bytes(entry.size())?;
        bytes_left.set(entry.size() + TAR_HEADER_BYTES as u64);
        if entry.header().entry_type().is_pax_global_extensions() {
            continue;
        }
        let name = text_of_tar_path(&entry.path_bytes());
        let member = member_of_tar(&mut entry, &name, &tree, store)?;
        if let Member::File { size, .. } = member
            && entry.header().entry_type().is_hard_link()
        {
            allowance.take_bytes(size)?;
        }
        tree.add(&name, member, allowance)?;
        bytes_left.set(TAR_HEADER_BYTES as u64);
    }
    // Only the end of a gzip stream shows whether the bytes before it were sound.
    let mut padding = archive.into_inner().stream;
    io::copy(&mut padding, &mut io::sink()).map_err(damaged_tar)?;
    Ok(tree)
}

fn member_of_tar(
    entry: &mut Entry<'_, impl Read>,
    name: &str,
    tree: &ArchiveTree,
    store: &Arc<Store>,
) -> Result<Member, Fault> {
    let kind = entry.header().entry_type();
    let target = || text_of_tar_path(&entry.link_name_bytes().unwrap_or_default());
    if kind.is_dir() || name.ends_with('/') {
        return Ok(Member::Folder);
    } else if kind.is_symlink() {
        return Ok(Member::Link(target()));
    } else if kind.is_hard_link() {
        return Ok(tree.member_called(&target()));
    } else if !(kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse()) {
        return Ok(Member::Special);
    }
    let size = entry.size();
    let bytes = store.add(entry).map_err(damaged_tar)?;
    if bytes.length() < size {
        return Err(damaged_tar(io::Error::other(format!("it ends in the middle of {name}"))));
    }
    Ok(Member::File { place: Place::InStore(Box::new(bytes)), size })
}

/// A tar keeps names as the disk had them, so each part of a path has an encoding of its own.
fn text_of_tar_path(path: &[u8]) -> String {
    let names: Vec<_> = path.split(|&byte| byte == b'/').map(text_of).collect();
    names.join("/")
}

fn damaged_tar(error: io::Error) -> Fault {
    match error.downcast::<Fault>() {
        Ok(fault) => fault,
        Err(error) => Fault::new(FaultKind::Damaged, format_args!("cannot read the tar: {error}")),
    }
}

/// A stream that fails once it has given more bytes than were left.
struct CappedStream<'a, R> {
    stream: R,
    bytes_left: &'a Cell<u64>,
}

impl<R: Read> Read for CappedStream<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        let refusal =
            || io::Error::other(too_large("the header of a tar's entry", TAR_HEADER_BYTES));
        self.bytes_left.set(self.bytes_left.get().checked_sub(length as u64).ok_or_else(refusal)?);
        Ok(length)
    }
}
