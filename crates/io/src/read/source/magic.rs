//! What a file is by its first bytes, whatever its name.

/// The bytes that it takes to tell.
pub(crate) const MAGIC_BYTES: u64 = 512;

/// A file that holds other files, or a document's parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Container {
    /// An archive, or a workbook.
    Zip,
    Tar,
    Gzip,
    /// An older Office document, or one with a password.
    Office,
    /// An archive of a kind that is not read.
    Other,
}

impl Container {
    pub(crate) fn of(start: &[u8]) -> Option<Self> {
        match start {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [0x1F, 0x8B, ..] => Some(Self::Gzip),
            [0xD0, 0xCF, 0x11, 0xE0, ..] => Some(Self::Office),
            [b'7', b'z', 0xBC, 0xAF, ..]
            | [b'R', b'a', b'r', b'!', 0x1A, ..]
            | [0xFD, b'7', b'z', b'X', b'Z', ..]
            | [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..]
            | [0x28, 0xB5, 0x2F, 0xFD, ..] => Some(Self::Other),
            _ if start.get(257..262) == Some(b"ustar") && start.contains(&0) => Some(Self::Tar),
            _ => None,
        }
    }
}
