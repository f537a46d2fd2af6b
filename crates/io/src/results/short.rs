//! An output as a table records it: short, and yet different for different outputs.

use flate2::Crc;
use ladderpipe_messages::Message;

use crate::decode::decode;
use crate::wording::visible;

/// It stands in the English of [`output_in_detail`], and so in the tables that are read back.
const BEFORE_OUTPUT: &str = "; the output is `";
const CHARACTERS_IN_DETAIL: usize = 40;

/// The words of an output, with single spaces between them. Past `most` characters they are cut
/// short, and end in `… #` and a checksum of them all.
pub fn short_words(output: &[u8], most: usize) -> String {
    let words = output.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let mut checksum = Crc::new();
    let mut start = Vec::new();
    // With four bytes to a character at most, so many bytes hold more than enough of them.
    let enough = 4 * (most + 1);
    for piece in words.flat_map(|word| [b" ", word]).skip(1) {
        checksum.update(piece);
        start.extend(piece.iter().take(enough - start.len()));
    }
    let start = decode(&start);
    match start.char_indices().nth(most) {
        Some((end, _)) => format!("{}… #{:08x}", &start[..end], checksum.sum()),
        None => start.into_owned(),
    }
}

/// What a `detail` ends with if an output is no number, and so has no place in `expected`.
pub(crate) fn output_in_detail(output: &[u8]) -> Message {
    Message::new("stored-output")
        .with("output", visible(&short_words(output, CHARACTERS_IN_DETAIL)))
}

/// What a `detail` says of such an output. Release 0.1.0 quotes only the word that is at fault.
pub(super) fn output_in(detail: &str) -> &str {
    let quote = detail.split_once(BEFORE_OUTPUT).or_else(|| detail.split_once('`'));
    quote.and_then(|(_, rest)| rest.rsplit_once('`')).map_or("", |(inside, _)| inside)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_that_are_cut_short_are_alike_only_if_all_their_words_are() {
        let short = |text: &str| short_words(text.as_bytes(), 5);
        assert_eq!(short(" 가 2\r\n3\n"), "가 2 3");
        // This is the check value of CRC-32.
        assert_eq!(short("123456789\n"), "12345… #cbf43926");
        let long = |end| format!("{}{end}", "가\n".repeat(100));
        assert_ne!(short(&long(1)), short(&long(2)));
        assert_eq!(short(&long(1)), short(&long(1).replace('\n', "  ")));
    }
}
