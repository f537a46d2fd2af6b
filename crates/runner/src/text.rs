//! Bytes as text: decoding what programs hold and print, and cutting that short.
//!
//! A cut never splits a character, which would make all of the text look like some other encoding.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The text without any byte-order mark. Unless a mark says otherwise, bytes that are valid UTF-8
/// are UTF-8, and for others the guess leans to Korean.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // The detector takes far longer than this check.
    if let Ok(text) = str::from_utf8(bytes) {
        return text.strip_prefix('\u{FEFF}').unwrap_or(text).into();
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // What a program has printed may be cut short inside a character.
    let is_whole = false;
    detector.feed(bytes, is_whole);
    detector.guess(Some(b"kr"), Utf8Detection::Allow).decode(bytes).0
}

/// Keeps no more than the last `most` bytes.
pub(crate) fn keep_end(bytes: &mut Vec<u8>, most: usize) {
    if bytes.len() > most {
        let cut = bytes.len() - most;
        let split_bytes = bytes[cut..].iter().take_while(|&&byte| is_inside_a_character(byte));
        bytes.drain(..cut + split_bytes.take(MOST_INNER_BYTES).count());
    }
}

/// Keeps about the first `most` bytes: a character that has begun is kept whole.
pub(crate) fn keep_start(bytes: &mut Vec<u8>, most: usize) {
    let split_bytes = bytes.iter().skip(most).take_while(|&&byte| is_inside_a_character(byte));
    bytes.truncate(most + split_bytes.take(MOST_INNER_BYTES).count());
}

/// A character of UTF-8 has up to this many bytes after its first.
const MOST_INNER_BYTES: usize = 3;

fn is_inside_a_character(byte: u8) -> bool {
    byte & 0b1100_0000 == 0b1000_0000
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_wherever_it_is_cut() {
        let text = "a사다리é😀b";
        for most in 0..=text.len() + 1 {
            let (mut start, mut end) = (Vec::from(text), Vec::from(text));
            keep_start(&mut start, most);
            keep_end(&mut end, most);
            assert!(start.len() <= most + 3 && end.len() <= most);
            assert!(text.starts_with(str::from_utf8(&start).unwrap()));
            assert!(text.ends_with(str::from_utf8(&end).unwrap()));
        }
    }
}
