//! The entries of a tar. It can be read only from start to end, so its files go to the store.

use std::cell::Cell;
use std::io::{self, BufReader, Read};
use std::sync::Arc;

use tar::{Archive, Entry};

use super::allowance::Allowance;
use super::tree::{Member, Tree};
use crate::fault::{Fault, FaultKind};
use crate::read::limits::{MIB, too_large};
use crate::read::source::Stream;
use crate::read::source::file::Place;
use crate::read::source::path::text_of;
use crate::read::source::store::Store;

/// The library holds an entry's long name and attributes in memory, however large they claim to be.
const HEADER_BYTES: usize = MIB;
const BUFFER_BYTES: usize = 64 << 10;

pub(super) fn read(
    stream: Stream,
    store: &Arc<Store>,
    allowance: &mut Allowance,
) -> Result<Tree, Fault> {
    let ration = Cell::new(HEADER_BYTES as u64);
    let stream = BufReader::with_capacity(BUFFER_BYTES, stream);
    let mut archive = Archive::new(Rationed { stream, ration: &ration });
    let mut tree = Tree::new();
    for entry in archive.entries().map_err(damaged)? {
        let mut entry = entry.map_err(damaged)?;
        allowance.take_bytes(entry.size())?;
        ration.set(entry.size() + HEADER_BYTES as u64);
        if entry.header().entry_type().is_pax_global_extensions() {
            continue;
        }
        let name = decoded(&entry.path_bytes());
        let member = member_of(&mut entry, &name, &tree, store)?;
        if let Member::File { size, .. } = member
            && entry.header().entry_type().is_hard_link()
        {
            allowance.take_bytes(size)?;
        }
        tree.add(&name, member, allowance)?;
        ration.set(HEADER_BYTES as u64);
    }
    // Only the end of a gzip stream shows whether the bytes before it were sound.
    let mut padding = archive.into_inner().stream;
    io::copy(&mut padding, &mut io::sink()).map_err(damaged)?;
    Ok(tree)
}

fn member_of(
    entry: &mut Entry<'_, impl Read>,
    name: &str,
    tree: &Tree,
    store: &Arc<Store>,
) -> Result<Member, Fault> {
    let kind = entry.header().entry_type();
    let target = || decoded(&entry.link_name_bytes().unwrap_or_default());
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
    let bytes = store.add(entry).map_err(damaged)?;
    if bytes.length() < size {
        return Err(damaged(io::Error::other(format!("it ends in the middle of {name}"))));
    }
    Ok(Member::File { place: Place::InStore(Box::new(bytes)), size })
}

/// A tar keeps names as the disk had them, so each part of a path has an encoding of its own.
fn decoded(path: &[u8]) -> String {
    let names: Vec<_> = path.split(|&byte| byte == b'/').map(text_of).collect();
    names.join("/")
}

fn damaged(error: io::Error) -> Fault {
    match error.downcast::<Fault>() {
        Ok(fault) => fault,
        Err(error) => Fault::new(FaultKind::Damaged, format_args!("cannot read the tar: {error}")),
    }
}

/// A stream that fails once its ration is used up.
struct Rationed<'a, R> {
    stream: R,
    ration: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        let refusal = || io::Error::other(too_large("the header of a tar's entry", HEADER_BYTES));
        self.ration.set(self.ration.get().checked_sub(length as u64).ok_or_else(refusal)?);
        Ok(length)
    }
}
