//! The lines of a text that is too large to hold.

use std::io::{self, BufRead, BufReader};

use super::opened::Opened;
use crate::fault::Fault;
use crate::read::limits::{CHUNK_BYTES, ROW_BYTES, too_large};
use crate::read::source::Stream;

/// The lines that are not blank. One that is too long costs only itself.
pub(crate) struct StreamLines {
    /// `None` once it has ended or failed.
    stream: Option<BufReader<Stream>>,
    number: u64,
}

pub(crate) struct StreamLine {
    pub(crate) number: u64,
    pub(crate) text: Result<String, Fault>,
}

impl StreamLines {
    pub(crate) fn new(opened: Opened) -> Self {
        let stream = BufReader::with_capacity(CHUNK_BYTES, opened.into_stream());
        Self { stream: Some(stream), number: 0 }
    }
}

impl Iterator for StreamLines {
    type Item = StreamLine;

    fn next(&mut self) -> Option<StreamLine> {
        loop {
            let mut bytes = Vec::new();
            let has_more = read_line(self.stream.as_mut()?, &mut bytes);
            self.number += 1;
            if !matches!(has_more, Ok(true)) {
                self.stream = None;
            }
            let text = match has_more {
                Err(error) => Err(Fault::unreadable(error)),
                Ok(_) if bytes.len() > ROW_BYTES => Err(too_large("a row", ROW_BYTES)),
                Ok(_) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
            };
            if !text.as_ref().is_ok_and(|text| text.trim().is_empty()) {
                return Some(StreamLine { number: self.number, text });
            }
        }
    }
}

/// Reads up to the next LF, CR or CRLF, but keeps little more than a row may take. Returns `false`
/// if the stream ends first.
fn read_line(stream: &mut impl BufRead, text: &mut Vec<u8>) -> io::Result<bool> {
    loop {
        let bytes = stream.fill_buf()?;
        if bytes.is_empty() {
            return Ok(false);
        }
        let end = memchr::memchr2(b'\n', b'\r', bytes);
        if text.len() <= ROW_BYTES {
            text.extend_from_slice(&bytes[..end.unwrap_or(bytes.len())]);
        }
        let Some(end) = end else {
            let length = bytes.len();
            stream.consume(length);
            continue;
        };
        let is_cr = bytes[end] == b'\r';
        stream.consume(end + 1);
        if is_cr && stream.fill_buf()?.starts_with(b"\n") {
            stream.consume(1);
        }
        return Ok(true);
    }
}
