//! Bytes to text: `chardetng` guesses the encoding, and `encoding_rs` decodes.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The detector is slow, so it sees only this many bytes past the first that is not UTF-8.
const SAMPLE_BYTES: usize = 16 << 10;

/// All of a file or a name as text, without any byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    guess(bytes).decode(bytes).0
}

/// A text that an editor has saved with a byte-order mark, as UTF-8. Any other bytes stay as they are.
pub fn without_byte_order_mark(bytes: &[u8]) -> Cow<'_, [u8]> {
    let text = Encoding::for_bom(bytes).and_then(|(encoding, mark)| {
        encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..])
    });
    text.map_or(bytes.into(), |text| text.into_owned().into_bytes().into())
}

/// The encoding of a text, or of the start of one. The guess leans to Korean.
pub(crate) fn guess(start: &[u8]) -> &'static Encoding {
    let valid = Encoding::utf8_valid_up_to(start);
    // The start of a text may end inside a character.
    if str::from_utf8(&start[valid..]).err().is_none_or(|error| error.error_len().is_none()) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&start[..start.len().min(valid + SAMPLE_BYTES)], false);
    detector.guess(Some(b"kr"), Utf8Detection::Allow)
}
