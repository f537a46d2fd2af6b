//! Appending many short pieces to a page.
//!
//! A `Vec` stores and loads its length again around each piece, and copies a piece by a call. Here
//! the page is lengthened once, the position stays in a register, and short pieces are copied in
//! place.

use ladderpipe_core::Answer;

/// Bytes that are enough for nearly every row.
const USUAL_ROOM: usize = 128;
/// A number is written as a whole word, so this many bytes past the end may be overwritten.
const SLACK: usize = 8;

/// A position in the room at the end of a page.
pub(super) struct Cursor<'a> {
    room: &'a mut [u8],
    /// The bytes so far, including those for which there was no room.
    length: usize,
}

/// Appends what `spell` puts. If that outgrows the usual room, `spell` is called a second time.
#[inline(always)]
pub(super) fn append(out: &mut Vec<u8>, spell: impl Fn(&mut Cursor<'_>)) {
    let start = out.len();
    out.extend_from_slice(&[0; USUAL_ROOM]);
    loop {
        let mut cursor = Cursor { room: &mut out[start..], length: 0 };
        spell(&mut cursor);
        let end = start + cursor.length;
        if end + SLACK <= out.len() {
            out.truncate(end);
            return;
        }
        out.resize(end + SLACK, 0);
    }
}

impl Cursor<'_> {
    #[inline(always)]
    pub(super) fn put_byte(&mut self, byte: u8) {
        if let Some(place) = self.room.get_mut(self.length) {
            *place = byte;
        }
        self.length += 1;
    }

    #[inline(always)]
    pub(super) fn put_bytes<const LENGTH: usize>(&mut self, bytes: [u8; LENGTH]) {
        if let Some(place) = self.room.get_mut(self.length..self.length + LENGTH) {
            place.copy_from_slice(&bytes);
        }
        self.length += LENGTH;
    }

    #[inline(always)]
    pub(super) fn put_text(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        let end = self.length + text.len();
        if let Some(place) = self.room.get_mut(self.length..end) {
            match text.len() {
                4..=8 => copy_both_ends::<4>(text.as_bytes(), place),
                2..=3 => copy_both_ends::<2>(text.as_bytes(), place),
                _ => place.copy_from_slice(text.as_bytes()),
            }
        }
        self.length = end;
    }

    #[inline(always)]
    pub(super) fn put_answer(&mut self, answer: &Answer) {
        if let Some((digits, length)) = answer.short_digits() {
            if let Some(place) = self.room.get_mut(self.length..self.length + SLACK) {
                place.copy_from_slice(&digits);
            }
            self.length += length;
        } else if let Some(value) = answer.to_i64() {
            self.put_text(itoa::Buffer::new().format(value));
        } else {
            self.put_text(&answer.to_string());
        }
    }

    #[inline(always)]
    pub(super) fn put_number(&mut self, number: usize) {
        if number < 100 {
            // The tens are always written, and then written over if there are none.
            let tens = (number / 10) as u8;
            self.put_byte(b'0' + tens);
            self.length -= usize::from(tens == 0);
            self.put_byte(b'0' + (number % 10) as u8);
        } else {
            self.put_text(itoa::Buffer::new().format(number));
        }
    }
}

/// Copies `PIECE` to twice as many bytes as two pieces, which may overlap in the middle.
#[inline(always)]
fn copy_both_ends<const PIECE: usize>(text: &[u8], place: &mut [u8]) {
    let rest = text.len() - PIECE;
    place[..PIECE].copy_from_slice(&text[..PIECE]);
    place[rest..].copy_from_slice(&text[rest..]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_whole_wherever_it_falls_in_the_room() {
        for length in 0..2 * USUAL_ROOM {
            let before = "x".repeat(length);
            let mut written = Vec::new();
            append(&mut written, |cursor| {
                cursor.put_text(&before);
                cursor.put_answer(&Answer::from(42));
            });
            assert_eq!(written, format!("{before}42").as_bytes());
        }
    }
}
