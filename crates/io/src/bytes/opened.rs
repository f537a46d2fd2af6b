//! Opening a file as text: its start, its encoding, and what to say if it is no text.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytes;
use ladderpipe_messages::Message;

use crate::decode;
use crate::fault::{Fault, FaultKind};
use crate::files::{Container, SourceFile, Stream};
use crate::limits::HEAD_BYTES;

impl SourceFile {
    /// All of it, as text.
    pub(crate) fn open(&self) -> Result<Opened, Fault> {
        Opened::new(self.stream()?)
    }

    /// Just the start of that text, without unpacking the rest.
    pub(crate) fn head(&self) -> Result<Vec<u8>, Fault> {
        Ok(Opened::new(self.unpacked(2 * HEAD_BYTES as u64, HEAD_BYTES as u64)?)?.head)
    }
}

/// A text whose start has been read.
pub(crate) struct Opened {
    /// Its start in UTF-8, from which its format is told.
    pub(crate) head: Vec<u8>,
    /// The same start in `encoding`, and what follows that if anything does.
    pub(super) undecoded_head: Vec<u8>,
    rest: Option<Stream>,
    /// `None` if it is valid UTF-8 so far, and has no byte-order mark to say that it stays so.
    pub(super) encoding: Option<&'static Encoding>,
    /// The place of `undecoded_head` among the file's bytes, unless those are in UTF-16.
    pub(super) start_in_file: Option<u64>,
}

impl Opened {
    /// Fails if the stream cannot be read, or is not text.
    fn new(stream: Stream) -> Result<Self, Fault> {
        let mut opened = Self::read_head(stream)?;
        refuse_other_formats(&opened.undecoded_head)?;
        match Encoding::for_bom(&opened.undecoded_head) {
            Some((marked, length)) if marked == UTF_8 => {
                opened.undecoded_head.drain(..length);
                opened.start_in_file = Some(length as u64);
                opened.encoding = Some(UTF_8);
            }
            // No format could find its records in UTF-16, so that is decoded as it is read.
            Some(_) => {
                opened =
                    Self::read_head(Box::new(DecodeReaderBytes::new(opened.into_undecoded())))?;
                opened.start_in_file = None;
                opened.encoding = Some(UTF_8);
            }
            None => {
                let guessed = decode::guess(&opened.undecoded_head);
                opened.encoding = (guessed != UTF_8).then_some(guessed);
            }
        }
        let encoding = opened.encoding.unwrap_or(UTF_8);
        opened.head =
            encoding.decode_without_bom_handling(&opened.undecoded_head).0.as_bytes().into();
        refuse_nuls(&opened.head)?;
        Ok(opened)
    }

    fn read_head(mut stream: Stream) -> Result<Self, Fault> {
        let mut head = Vec::with_capacity(4096);
        stream
            .by_ref()
            .take(HEAD_BYTES as u64)
            .read_to_end(&mut head)
            .map_err(Fault::unreadable)?;
        let rest = (head.len() == HEAD_BYTES).then_some(stream);
        Ok(Self {
            head: Vec::new(),
            undecoded_head: head,
            rest,
            encoding: None,
            start_in_file: Some(0),
        })
    }

    /// Whether the head is all of it.
    pub(crate) fn is_all_read(&self) -> bool {
        self.rest.is_none()
    }

    pub(super) fn into_undecoded(self) -> Stream {
        let head = Cursor::new(self.undecoded_head);
        match self.rest {
            Some(rest) => Box::new(head.chain(rest)),
            None => Box::new(head),
        }
    }

    /// All of it in UTF-8, if it takes at most `limit` bytes.
    pub(crate) fn into_bytes(self, limit: usize) -> Result<Option<Vec<u8>>, Fault> {
        let Some(mut rest) = self.rest else { return Ok(Some(self.head)) };
        let mut bytes = self.undecoded_head;
        while bytes.len() <= limit {
            // Left to itself a vector would double once more to find the end.
            let wanted = bytes.len().min(limit + 1 - bytes.len());
            bytes.reserve_exact(wanted);
            let read = rest.by_ref().take(wanted as u64).read_to_end(&mut bytes);
            if read.map_err(Fault::unreadable)? < wanted {
                let encoding = self.encoding.unwrap_or_else(|| decode::guess(&bytes));
                return Ok(Some(match encoding.decode_without_bom_handling(&bytes).0 {
                    Cow::Owned(text) => text.into_bytes(),
                    Cow::Borrowed(_) => bytes,
                }));
            }
        }
        Ok(None)
    }
}

fn refuse_other_formats(head: &[u8]) -> Result<(), Fault> {
    let advice = match (head, Container::of(head)) {
        ([0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..], _) => Message::new("file-is-utf-32"),
        (_, None) => return Ok(()),
        (_, Some(Container::Other)) => Message::new("file-is-other-archive"),
        _ => Message::new("file-is-archive"),
    };
    Err(Fault::new(FaultKind::WrongFormat, advice))
}

/// A stray NUL is a fault of its line, but these two patterns show that the file is not such text.
fn refuse_nuls(head: &[u8]) -> Result<(), Fault> {
    if !head.contains(&0) {
        return Ok(());
    }
    if head.windows(3).take(1024).any(|bytes| bytes == [0; 3]) {
        let cause = Message::new("file-is-no-text");
        return Err(Fault::new(FaultKind::WrongFormat, cause));
    }
    let is_wide_digit = |bytes: &[u8]| matches!(bytes, [0, b'0'..=b'9', 0]);
    if matches!(head, [b'0'..=b'9', 0, ..]) || head.windows(3).any(is_wide_digit) {
        // A folder's files of a wrong format are passed over, and this one must be reported.
        let cause = Message::new("file-is-unmarked-utf-16");
        return Err(Fault::new(FaultKind::Unreadable, cause));
    }
    Ok(())
}
