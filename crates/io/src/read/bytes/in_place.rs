//! A file that any thread can read from any position, with nothing to unpack.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

use crate::read::source::{Extent, Place, SourceFile};

pub(crate) enum InPlace {
    Stored(Extent),
    Memory(Arc<[u8]>),
}

impl InPlace {
    /// `None` for a pipe, a member of a zip, and whatever is packed with gzip.
    pub(crate) fn of(file: &SourceFile) -> Option<Self> {
        // The files of `/proc` have a size of 0, whatever they hold.
        file.size.filter(|&size| size > 0)?;
        let in_place = match &file.place {
            Place::Memory(bytes) => Self::Memory(Arc::clone(bytes)),
            Place::Spooled(extent) => Self::Stored(Extent::clone(extent)),
            _ => Self::Stored(Extent::of_file(File::open(file.on_disk()?).ok()?).ok()?),
        };
        (file.starts_as_gzip() == Ok(false)).then_some(in_place)
    }

    pub(crate) fn length(&self) -> u64 {
        match self {
            Self::Stored(extent) => extent.length,
            Self::Memory(bytes) => bytes.len() as u64,
        }
    }

    /// Its bytes from this position on, which must not be past its end.
    pub(crate) fn from(&self, position: u64) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Stored(extent) => {
                let mut extent = extent.clone();
                extent.seek(SeekFrom::Start(position))?;
                Box::new(extent)
            }
            Self::Memory(bytes) => Box::new(&bytes[position as usize..]),
        })
    }
}
