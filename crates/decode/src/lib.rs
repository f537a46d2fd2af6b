//! The one place where bytes become text, for cases, file names and solutions alike.
//!
//! ```
//! assert_eq!(ladderpipe_decode::text(b"\xBB\xE7\xB4\xD9\xB8\xAE"), "사다리");
//! ```
//!
//! `chardetng` guesses the encoding and `encoding_rs` decodes. This is a crate of its own because
//! both the readers and the judge need it, and neither depends on the other.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The detector is slow, so it sees at most this many bytes past the first that is not ASCII.
const SAMPLE_BYTES: usize = 64 << 10;

/// All of a file or a name as text, without any byte-order mark.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = Encoding::utf16_of(bytes).unwrap_or_else(|| Encoding::guess(bytes));
    encoding.0.decode_with_bom_removal(bytes).0
}

/// The encoding of a file that is decoded a piece at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// UTF-8, and so ASCII too.
    pub const UTF_8: Self = Self(UTF_8);

    /// The encoding of bytes that are not UTF-16, and that end with a whole character. Bytes that
    /// are valid UTF-8 are UTF-8; for any others the guess leans to Korean.
    pub fn guess(bytes: &[u8]) -> Self {
        if encoding_rs::Encoding::utf8_valid_up_to(bytes) == bytes.len() {
            return Self::UTF_8;
        }
        let sample_end = encoding_rs::Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES;
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..sample_end.min(bytes.len())], sample_end >= bytes.len());
        Self(detector.guess(Some(b"kr"), Utf8Detection::Allow))
    }

    /// UTF-16 if a file that starts so is in it. Without a byte-order mark it shows by its NULs,
    /// which keep to one side of each pair of bytes.
    pub fn utf16_of(start: &[u8]) -> Option<Self> {
        if let Some((marked, _)) = encoding_rs::Encoding::for_bom(start) {
            return (marked != UTF_8).then_some(Self(marked));
        }
        let start = &start[..start.len().min(1024)];
        if !start.contains(&0) {
            return None;
        }
        let nuls_from = |first| start.iter().skip(first).step_by(2).filter(|&&b| b == 0).count();
        let even_nuls = nuls_from(0);
        let odd_nuls = nuls_from(1);
        let outnumber = |many: usize, few: usize| many * 8 > start.len() && few * 8 <= many;
        if outnumber(odd_nuls, even_nuls) {
            Some(Self(UTF_16LE))
        } else if outnumber(even_nuls, odd_nuls) {
            Some(Self(UTF_16BE))
        } else {
            None
        }
    }

    /// A piece of a file as text. What the encoding does not allow becomes U+FFFD.
    pub fn decode(self, piece: &[u8]) -> Cow<'_, str> {
        self.0.decode_without_bom_handling(piece).0
    }

    /// The same stream in UTF-8.
    pub fn decode_stream<R: Read>(self, stream: R) -> impl Read + use<R> {
        DecodeReaderBytesBuilder::new().encoding(Some(self.0)).build(stream)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KOREAN: &str = "// 사다리 조작\nint main() {}\n";

    fn cp949(text: &str) -> Vec<u8> {
        encoding_rs::EUC_KR.encode(text).0.into_owned()
    }

    fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes_of).collect()
    }

    #[test]
    fn each_encoding_that_people_save_in_gives_the_same_text() {
        let marked = format!("\u{FEFF}{KOREAN}");
        let saved = [
            KOREAN.into(),
            marked.clone().into(),
            cp949(KOREAN),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(KOREAN, u16::to_le_bytes),
            utf16(KOREAN, u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(text(&bytes), KOREAN);
        }
    }

    #[test]
    fn korean_far_into_a_file_and_short_names_come_out_right() {
        let late = format!("{}민지\n철호\n", "a\n".repeat(100_000));
        for original in [&late, "가", "예제입력1.txt", "답", "1\u{3000}2", "똠방각하"] {
            assert!(text(&cp949(original)) == original, "{:.20}", original);
        }
    }

    #[test]
    fn western_text_keeps_its_accents_and_no_break_spaces() {
        assert_eq!(text(b"caf\xE9,2\xA00\xA01\n"), "café,2\u{A0}0\u{A0}1\n");
    }
}
