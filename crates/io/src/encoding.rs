//! From the encodings that people save in, to bytes in which digits and separators are ASCII.
//!
//! UTF-16 is transcoded as a stream. UTF-8 and CP949 are left as they are: no byte of a CP949
//! character is a digit, a quote or a separator, so only names need decoding, one at a time.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use encoding_rs::{EUC_KR, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use unicode_normalization::UnicodeNormalization;

use crate::Fault;
use crate::limits::HEAD_BYTES;

pub(crate) type Stream = Box<dyn Read + Send>;

/// A text whose start has been read, less any byte-order mark.
pub(crate) struct Opened {
    pub(crate) head: Vec<u8>,
    /// `None` if the head is all of it.
    pub(crate) rest: Option<Stream>,
}

impl Opened {
    pub(crate) fn new(stream: Stream) -> Result<Self, Fault> {
        let mut opened = Self::start(stream)?;
        if let Some(advice) = not_text(&opened.head) {
            return Err(Fault::new(advice));
        }
        if let Some(encoding) = utf16(&opened.head) {
            let mut decoder = DecodeReaderBytesBuilder::new();
            let stream = decoder.encoding(Some(encoding)).build(opened.into_stream());
            opened = Self::start(Box::new(stream))?;
        }
        if opened.head.starts_with(b"\xEF\xBB\xBF") {
            opened.head.drain(..3);
        }
        // One stray NUL is a fault of its line; this many are not text at all.
        let start = &opened.head[..opened.head.len().min(1024)];
        if memchr::memchr_iter(0, start).count() * 8 > start.len() {
            return Err(Fault::new("not text in UTF-8, UTF-16 or CP949, so no case in the file"));
        }
        Ok(opened)
    }

    fn start(mut stream: Stream) -> Result<Self, Fault> {
        let mut head = Vec::with_capacity(4096);
        let read = stream.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head);
        let more = read.map_err(|error| Fault::unreadable(&error))? == HEAD_BYTES;
        Ok(Self { head, rest: more.then_some(stream) })
    }

    pub(crate) fn into_stream(self) -> Stream {
        match self.rest {
            Some(rest) => Box::new(Cursor::new(self.head).chain(rest)),
            None => Box::new(Cursor::new(self.head)),
        }
    }

    /// All of it, if that is at most `limit` bytes.
    pub(crate) fn into_bytes(self, limit: usize) -> Result<Option<Vec<u8>>, Fault> {
        let Self { head: mut bytes, rest } = self;
        let Some(mut rest) = rest else { return Ok(Some(bytes)) };
        loop {
            // Left to itself a vector would double once more to find the end.
            let more = bytes.len().min((limit + 1).saturating_sub(bytes.len()));
            bytes.reserve_exact(more);
            let read = rest.by_ref().take(more as u64).read_to_end(&mut bytes);
            if read.map_err(|error| Fault::unreadable(&error))? < more {
                return Ok(Some(bytes));
            }
            if bytes.len() > limit {
                return Ok(None);
            }
        }
    }
}

pub(crate) const WORKBOOK: &str = "this is a workbook; open it and save it as CSV";

fn not_text(head: &[u8]) -> Option<&'static str> {
    match head {
        [0xD0, 0xCF, 0x11, 0xE0, ..] => Some(WORKBOOK),
        [b'P', b'K', 3, 4, ..] => {
            Some("this is a zip or a workbook; give a zip by its path, and save a workbook as CSV")
        }
        [0x1F, 0x8B, ..] => Some("this is a gzip file; unpack it first"),
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => Some("this is UTF-32; save it as UTF-8"),
        _ => None,
    }
}

/// By the byte-order mark, or else by the NULs, which in UTF-16 text keep to one side.
fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    let start = &head[..head.len().min(1024)];
    let nuls_from = |first| start.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let leans = |side: usize| {
        nuls_from(side) * 8 > start.len() && nuls_from(1 - side) * 8 <= nuls_from(side)
    };
    match head {
        [0xFF, 0xFE, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] => Some(UTF_16BE),
        _ if memchr::memchr(0, start).is_none() => None,
        _ => [(1, UTF_16LE), (0, UTF_16BE)]
            .into_iter()
            .find(|&(side, _)| leans(side))
            .map(|(_, encoding)| encoding),
    }
}

/// UTF-8 if it is that, else CP949, else Windows-1252, which takes any bytes.
#[inline]
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| decode_legacy(bytes), Cow::Borrowed)
}

/// The same for a part of a file that may be known to be `legacy`, since a short CP949 word can be
/// valid UTF-8 by chance.
#[inline]
pub(crate) fn decode_part(bytes: &[u8], legacy: bool) -> Cow<'_, str> {
    if legacy { decode_legacy(bytes) } else { decode(bytes) }
}

fn decode_legacy(bytes: &[u8]) -> Cow<'_, str> {
    let korean = EUC_KR.decode_without_bom_handling_and_without_replacement(bytes);
    korean.unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
}

/// macOS stores Hangul as separate jamo, which would not match the same name from elsewhere.
pub(crate) fn composed(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { name.nfc().collect() }
}

/// Whether a file that starts so is in a legacy encoding, and not UTF-8 with a damaged byte.
pub(crate) fn is_legacy(head: &[u8]) -> bool {
    let (mut wide, mut broken) = (0, 0);
    for chunk in head.utf8_chunks() {
        wide += chunk.valid().chars().filter(|&letter| letter >= '\u{800}').count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    // The head may end in the middle of a character.
    broken > wide && str::from_utf8(head).is_err_and(|error| error.error_len().is_some())
}
