//! Cutting standard error short without cutting a character in two, which would make all of it look
//! like some other encoding.

/// Keeps no more than the last `most` bytes.
pub(super) fn keep_end(bytes: &mut Vec<u8>, most: usize) {
    if bytes.len() > most {
        let cut = bytes.len() - most;
        let split_bytes = bytes[cut..].iter().take_while(|&&byte| is_inside_a_character(byte));
        bytes.drain(..cut + split_bytes.take(MOST_INNER_BYTES).count());
    }
}

/// Keeps about the first `most` bytes: a character that has begun is kept whole.
pub(super) fn keep_start(bytes: &mut Vec<u8>, most: usize) {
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
