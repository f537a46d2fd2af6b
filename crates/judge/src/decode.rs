//! Bytes as text, for a program's files and for what programs and compilers print.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The text without any byte-order mark. Unless a mark says otherwise, bytes that are valid UTF-8
/// are UTF-8, and for others the guess leans to Korean.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // What a program has printed may be cut short inside a character.
    let is_whole = false;
    detector.feed(bytes, is_whole);
    detector.guess(Some(b"kr"), Utf8Detection::Allow).decode(bytes).0
}
