//! A file that has been opened as text. From here on, all bytes are UTF-8.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use crate::fault::{Fault, FaultKind};
use crate::read::limits::HEAD_BYTES;
use crate::read::source::{Container, SourceFile, Stream};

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
    pub(crate) head: Vec<u8>,
    /// `None` if the head is all of it.
    pub(crate) rest: Option<Stream>,
}

impl Opened {
    /// Fails if the stream cannot be read, or is not text.
    pub(crate) fn new(stream: Stream) -> Result<Self, Fault> {
        let raw = Self::read_head(stream)?;
        if let Some(advice) = other_format(&raw.head) {
            return Err(Fault::new(FaultKind::WrongFormat, advice));
        }
        let opened = raw.decoded()?;
        // One stray NUL is a fault of its line; this many are not text at all.
        let start = &opened.head[..opened.head.len().min(1024)];
        if memchr::memchr_iter(0, start).count() * 8 > start.len() {
            let cause = "not text in UTF-8, UTF-16 or CP949, so no case in the file";
            return Err(Fault::new(FaultKind::WrongFormat, cause));
        }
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
        Ok(Self { head, rest })
    }

    fn decoded(mut self) -> Result<Self, Fault> {
        if self.rest.is_some() {
            let text = ladderpipe_decode::stream(self.into_stream()).map_err(Fault::unreadable)?;
            return Self::read_head(text);
        }
        match ladderpipe_decode::text(&self.head) {
            Cow::Borrowed(text) if text.len() == self.head.len() => {}
            text => self.head = text.into_owned().into_bytes(),
        }
        Ok(self)
    }

    /// Whether all of it has been read, and is at most so long.
    pub(crate) fn is_within(&self, bytes: usize) -> bool {
        self.rest.is_none() && self.head.len() <= bytes
    }

    pub(crate) fn into_stream(self) -> Stream {
        let head = Cursor::new(self.head);
        match self.rest {
            Some(rest) => Box::new(head.chain(rest)),
            None => Box::new(head),
        }
    }

    /// All of it, if that is at most `limit` bytes.
    pub(crate) fn into_bytes(self, limit: usize) -> Result<Option<Vec<u8>>, Fault> {
        let mut bytes = self.head;
        let Some(mut rest) = self.rest else { return Ok(Some(bytes)) };
        while bytes.len() <= limit {
            // Left to itself a vector would double once more to find the end.
            let wanted = bytes.len().min(limit + 1 - bytes.len());
            bytes.reserve_exact(wanted);
            let read = rest.by_ref().take(wanted as u64).read_to_end(&mut bytes);
            if read.map_err(Fault::unreadable)? < wanted {
                return Ok(Some(bytes));
            }
        }
        Ok(None)
    }
}

/// What to do about a file that starts as some other format does.
fn other_format(head: &[u8]) -> Option<&'static str> {
    if let [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] = head {
        return Some("this is UTF-32; save it as UTF-8");
    }
    Some(match Container::of(head)? {
        Container::Other => "only zip, tar and gzip archives are read; unpack this one first",
        _ => "this is an archive or a workbook; give it by its path, with its usual extension",
    })
}
