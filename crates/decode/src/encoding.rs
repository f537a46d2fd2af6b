//! Which encoding some bytes are in.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The start of a file that shows whether it is UTF-16.
pub(crate) const START_BYTES: usize = 1024;

/// The detector is slow, so it sees only this many bytes on each side of the first that is not UTF-8.
const SAMPLE_BYTES: usize = 32 << 10;

/// All of a file or a name as text, without any byte-order mark.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = Encoding::shown_by(bytes).unwrap_or_else(|| Encoding::guess(bytes));
    encoding.0.decode_with_bom_removal(bytes).0
}

/// The encoding that several pieces of text share, such as the names in a zip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    pub(crate) const UTF_8: Self = Self(UTF_8);

    /// The encoding of bytes that are not UTF-16. Bytes that are valid UTF-8 are UTF-8; for any
    /// others the guess leans to Korean.
    pub fn guess(bytes: &[u8]) -> Self {
        let first_invalid = encoding_rs::Encoding::utf8_valid_up_to(bytes);
        if first_invalid == bytes.len() {
            return Self::UTF_8;
        }
        // A byte below the digits is part of no wider character, so the sample may start there.
        let before = &bytes[..first_invalid.saturating_sub(SAMPLE_BYTES)];
        let start = before.iter().rposition(|&byte| byte < b'0').unwrap_or(0);
        let end = bytes.len().min(first_invalid + SAMPLE_BYTES);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[start..end], false);
        Self(detector.guess(Some(b"kr"), Utf8Detection::Allow))
    }

    /// The encoding that the start of a file shows: by a byte-order mark, or for UTF-16 without
    /// one by its NULs, which keep to one side of each pair of bytes.
    pub(crate) fn shown_by(start: &[u8]) -> Option<Self> {
        if let Some((marked, _)) = encoding_rs::Encoding::for_bom(start) {
            return Some(Self(marked));
        }
        let start = &start[..start.len().min(START_BYTES)];
        if !start.contains(&0) {
            return None;
        }
        let even_nuls = start.iter().step_by(2).filter(|&&byte| byte == 0).count();
        let odd_nuls = start.iter().skip(1).step_by(2).filter(|&&byte| byte == 0).count();
        let outnumber = |many: usize, few: usize| many * 8 > start.len() && few * 8 <= many;
        if outnumber(odd_nuls, even_nuls) {
            Some(Self(UTF_16LE))
        } else if outnumber(even_nuls, odd_nuls) {
            Some(Self(UTF_16BE))
        } else {
            None
        }
    }

    /// For UTF-16, which of each two bytes is the high one.
    pub(crate) fn place_of_high_byte(self) -> Option<usize> {
        [UTF_16BE, UTF_16LE].iter().position(|&encoding| encoding == self.0)
    }

    /// One piece as text. What the encoding does not allow becomes U+FFFD.
    pub fn decode(self, piece: &[u8]) -> Cow<'_, str> {
        self.0.decode_without_bom_handling(piece).0
    }

    pub(crate) fn decode_stream<R: Read>(self, source: R) -> impl Read + use<R> {
        let encoding = (self != Self::UTF_8).then_some(self.0);
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(encoding).utf8_passthru(true).strip_bom(true).build(source)
    }
}
