//! Decoding a large file in pieces, on any thread and in any order.

use std::borrow::Cow;
use std::io::{self, Read};
use std::sync::OnceLock;

use crate::encoding::Encoding;
use crate::stream::{guess_where_ascii_ends, is_ascii};

/// The decoder for the pieces of one file. It chooses its encoding as [`stream`](crate::stream) does.
pub struct Pieces {
    shown: Option<Encoding>,
    mark_bytes: usize,
    guessed: OnceLock<Encoding>,
}

impl Pieces {
    /// How far [`boundary`](Self::boundary) looks, and how much of its start shows what a file is.
    pub const REACH: usize = 1024;

    /// For the file that has this start.
    pub fn new(start: &[u8]) -> Self {
        let mark_bytes = encoding_rs::Encoding::for_bom(start).map_or(0, |(_, length)| length);
        Self { shown: Encoding::shown_by(start), mark_bytes, guessed: OnceLock::new() }
    }

    /// The length of the file's byte-order mark, which belongs to no piece.
    pub fn mark_bytes(&self) -> usize {
        self.mark_bytes
    }

    /// An early place in `bytes` at which a piece may end. They must start at an even place of the file.
    pub fn boundary(&self, bytes: &[u8]) -> usize {
        let bytes = &bytes[..bytes.len().min(Self::REACH)];
        if let Some(high_byte) = self.shown.and_then(Encoding::place_of_high_byte) {
            let is_second_surrogate = matches!(bytes.get(high_byte), Some(0xDC..=0xDF));
            return if is_second_surrogate { bytes.len().min(2) } else { 0 };
        }
        // In a very long word, at least UTF-8 is kept whole.
        match end_of_word(bytes) {
            Some(end) => end,
            None if bytes.len() < Self::REACH => bytes.len(),
            None => bytes.iter().rposition(|&byte| byte & 0xC0 != 0x80).unwrap_or(bytes.len()),
        }
    }

    /// One piece in UTF-8. The first that is not ASCII has the encoding guessed from `whole_file`,
    /// and it fails if that cannot be read.
    pub fn decode<'a>(&self, piece: &'a [u8], whole_file: impl Read) -> io::Result<Cow<'a, [u8]>> {
        let encoding = match self.shown {
            Some(shown) => shown,
            None if is_ascii(piece) => Encoding::UTF_8,
            None => match self.guess(whole_file)? {
                // Files that are joined with `cat` may go on in another encoding.
                guessed if guessed == Encoding::UTF_8 => Encoding::guess(piece),
                guessed => guessed,
            },
        };
        if encoding == Encoding::UTF_8 {
            return Ok(piece.into());
        }
        if self.shown.is_some() {
            return Ok(encoding.decode(piece).into_owned().into_bytes().into());
        }
        // After a wide character the library takes digits and spaces one by one, so it gets none.
        let mut text = Vec::with_capacity(piece.len() + piece.len() / 8);
        let mut rest = piece;
        while !rest.is_empty() {
            let (ascii, other) = rest.split_at(encoding_rs::Encoding::ascii_valid_up_to(rest));
            let word;
            (word, rest) = other.split_at(end_of_word(other).unwrap_or(other.len()));
            text.extend_from_slice(ascii);
            text.extend_from_slice(encoding.decode(word).as_bytes());
        }
        Ok(text.into())
    }

    fn guess(&self, whole_file: impl Read) -> io::Result<Encoding> {
        if let Some(&guessed) = self.guessed.get() {
            return Ok(guessed);
        }
        let guessed = guess_where_ascii_ends(whole_file)?;
        Ok(*self.guessed.get_or_init(|| guessed))
    }
}

/// The place after the first byte below the digits, which is part of no wider character.
fn end_of_word(bytes: &[u8]) -> Option<usize> {
    bytes.iter().position(|&byte| byte < b'0').map(|narrow| narrow + 1)
}
