//! Comparing two outputs word by word, in one pass and in constant memory.
//!
//! Most outputs agree byte for byte, so both are passed over for as long as they do. Only where
//! they part is it asked whether the cause is white space.

use std::io::{Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use serde::Serialize;

use crate::decode;
use crate::fault::Fault;
use crate::files::{SourceFile, Stream};
use crate::limits::HEAD_BYTES;

/// A line is shown from at most so many bytes before the difference, to so many after it.
const BYTES_BEFORE: usize = 40;
const BYTES_AFTER: usize = 60;
/// So many bytes stay in memory behind the place that is read.
const BYTES_KEPT: usize = 256;
/// Most outputs are shorter than this.
const USUAL_BYTES: usize = 1000;

/// How an output stands to an earlier one.
#[derive(Debug, PartialEq, Eq)]
pub enum Agreement {
    /// Neither holds a word.
    BothEmpty,
    /// They hold the same words.
    Same,
    /// They do not.
    Different(FirstDifference),
}

/// The first line on which two outputs differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FirstDifference {
    /// Its number in the new output, or in the old one if the new has ended. A binary file has none.
    pub line: Option<u64>,
    /// The old line, with `…` where it is cut short. It is empty if that output has ended.
    pub old: String,
    /// The same for the new one.
    pub new: String,
}

/// Two texts agree if they hold the same words, whatever their encodings. If either has a NUL near
/// its start it is no text, and every byte counts.
pub(super) fn compare(old: &SourceFile, new: &SourceFile) -> Result<Agreement, SideFault> {
    let mut old = Output::open(old, Side::Old)?;
    let mut new = Output::open(new, Side::New)?;
    let is_binary = old.is_binary() || new.is_binary();
    if !is_binary && old.bytes != new.bytes {
        // Decoding may make different bytes alike, so two texts in one encoding are left as they are.
        match (old.encoding(), new.encoding()) {
            (legacy, other) if legacy != UTF_8 && other == UTF_8 => old.decode_from(legacy)?,
            (other, legacy) if legacy != UTF_8 && other == UTF_8 => new.decode_from(legacy)?,
            _ => {}
        }
    }
    let mut has_word = false;
    let mut is_between_words = true;
    loop {
        let shared = shared_start(old.unread()?, new.unread()?);
        if let Some(last) = shared.last() {
            has_word = has_word || !shared.trim_ascii_start().is_empty();
            is_between_words = last.is_ascii_whitespace();
            let length = shared.len();
            old.place += length;
            new.place += length;
            continue;
        }
        let next = [old.next_byte(), new.next_byte()];
        if next == [None, None] {
            return Ok(if has_word { Agreement::Same } else { Agreement::BothEmpty });
        }
        is_between_words |= next.iter().flatten().all(u8::is_ascii_whitespace);
        let has_space = next.iter().flatten().any(u8::is_ascii_whitespace);
        if is_binary || !is_between_words || !has_space {
            break;
        }
        old.pass_spaces()?;
        new.pass_spaces()?;
    }
    old.read_on()?;
    new.read_on()?;
    let difference = if is_binary { in_bytes(&old, &new) } else { in_lines(old, new) };
    Ok(Agreement::Different(difference))
}

/// The first line of an output that holds a word, cut short.
pub(super) fn first_line(file: &SourceFile, side: Side) -> Result<String, SideFault> {
    let mut output = Output::open(file, side)?;
    if output.is_binary() {
        return Ok(output.shown_bytes());
    }
    output.pass_spaces()?;
    output.read_on()?;
    Ok(output.shown_line())
}

fn shared_start<'a>(one: &'a [u8], other: &[u8]) -> &'a [u8] {
    const STRIDE: usize = 64;
    let strides = one.as_chunks::<STRIDE>().0.iter().zip(other.as_chunks::<STRIDE>().0);
    let start = STRIDE * strides.take_while(|(one, other)| one == other).count();
    let bytes = one[start..].iter().zip(&other[start..]);
    &one[..start + bytes.take_while(|(one, other)| one == other).count()]
}

fn in_bytes(old: &Output, new: &Output) -> FirstDifference {
    FirstDifference { line: None, old: old.shown_bytes(), new: new.shown_bytes() }
}

fn in_lines(mut old: Output, mut new: Output) -> FirstDifference {
    // Where one line goes on and the same line of the other has ended, those two are the ones to show.
    if old.line_at(old.end_of_last_word()) == new.line_at(new.end_of_last_word()) {
        match (old.has_left_its_line(), new.has_left_its_line()) {
            (true, false) => old.place = old.end_of_last_word(),
            (false, true) => new.place = new.end_of_last_word(),
            _ => {}
        }
    }
    let numbered = if new.next_byte().is_some() { &new } else { &old };
    let line = Some(numbered.line_at(numbered.place));
    let shown = |output: &Output, other: &Output| {
        let has_ended = output.next_byte().is_none() && output.has_left_its_line();
        if has_ended && other.has_left_its_line() { String::new() } else { output.shown_line() }
    };
    FirstDifference { line, old: shown(&old, &new), new: shown(&new, &old) }
}

/// One of the two things that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The earlier.
    Old,
    /// The later.
    New,
}

/// Why one file of a pair cannot be read.
#[derive(Debug)]
pub struct SideFault {
    /// Which of the two it is.
    pub side: Side,
    /// The cause.
    pub fault: Fault,
}

/// An output that is being read, a block at a time.
struct Output {
    side: Side,
    bytes: Vec<u8>,
    /// The next byte to compare.
    place: usize,
    /// `None` once the last block is among the bytes.
    rest: Option<Stream>,
    /// The bytes, and the line ends among them, that are no longer in memory.
    bytes_dropped: u64,
    lines_dropped: u64,
}

impl Output {
    fn open(file: &SourceFile, side: Side) -> Result<Self, SideFault> {
        let stream = file.stream().map_err(|fault| SideFault { side, fault })?;
        let bytes = Vec::with_capacity(USUAL_BYTES);
        let mut output =
            Self { side, bytes, place: 0, rest: Some(stream), bytes_dropped: 0, lines_dropped: 0 };
        output.read_on()?;
        match Encoding::for_bom(&output.bytes) {
            Some((marked, length)) if marked == UTF_8 => drop(output.bytes.drain(..length)),
            Some(_) => output.start_again(|stream| Box::new(DecodeReaderBytes::new(stream)))?,
            None => {}
        }
        Ok(output)
    }

    fn decode_from(&mut self, encoding: &'static Encoding) -> Result<(), SideFault> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        self.start_again(|stream| Box::new(decoder.encoding(Some(encoding)).build(stream)))
    }

    /// Reads it from its start through a decoder. Only the first block may have been read so far.
    fn start_again(&mut self, decoded: impl FnOnce(Stream) -> Stream) -> Result<(), SideFault> {
        let head = Cursor::new(std::mem::take(&mut self.bytes));
        self.rest = Some(decoded(match self.rest.take() {
            Some(rest) => Box::new(head.chain(rest)),
            None => Box::new(head),
        }));
        self.read_on()
    }

    fn is_binary(&self) -> bool {
        memchr::memchr(0, &self.bytes).is_some()
    }

    /// That of the bytes in memory, which may start in the middle of a character.
    fn encoding(&self) -> &'static Encoding {
        let start = self.bytes.iter().take(3).take_while(|&&byte| continues_a_character(byte));
        decode::guess(&self.bytes[if self.bytes_dropped > 0 { start.count() } else { 0 }..])
    }

    /// Adds the next block, if there is one, and drops what is long past.
    fn read_on(&mut self) -> Result<(), SideFault> {
        let Some(rest) = &mut self.rest else { return Ok(()) };
        let past = self.place.saturating_sub(BYTES_KEPT);
        self.lines_dropped += line_ends(&self.bytes[..past]);
        self.bytes_dropped += past as u64;
        self.bytes.drain(..past);
        self.place -= past;
        let length = (rest.take(HEAD_BYTES as u64).read_to_end(&mut self.bytes))
            .map_err(|error| SideFault { side: self.side, fault: Fault::unreadable(error) })?;
        if length < HEAD_BYTES {
            self.rest = None;
        }
        Ok(())
    }

    /// Some of the bytes that are still to compare. It is empty only at the end.
    fn unread(&mut self) -> Result<&[u8], SideFault> {
        if self.place == self.bytes.len() {
            self.read_on()?;
        }
        Ok(&self.bytes[self.place..])
    }

    fn next_byte(&self) -> Option<u8> {
        self.bytes.get(self.place).copied()
    }

    fn pass_spaces(&mut self) -> Result<(), SideFault> {
        loop {
            let unread = self.unread()?;
            let spaces = unread.len() - unread.trim_ascii_start().len();
            if spaces == 0 {
                return Ok(());
            }
            self.place += spaces;
        }
    }

    fn line_at(&self, place: usize) -> u64 {
        1 + self.lines_dropped + line_ends(&self.bytes[..place])
    }

    fn end_of_last_word(&self) -> usize {
        self.bytes[..self.place].trim_ascii_end().len()
    }

    /// Whether the line of the last word has no more words.
    fn has_left_its_line(&self) -> bool {
        let gap = &self.bytes[self.end_of_last_word()..self.place];
        self.next_byte().is_none() || gap.len() == self.place || gap.contains(&b'\n')
    }

    /// The words of the line around the place, with single spaces between them.
    fn shown_line(&self) -> String {
        let (before, after) = self.bytes.split_at(self.place);
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        let line_end = self.place + memchr::memchr(b'\n', after).unwrap_or(after.len());
        let mut start = line_start.max(self.place.saturating_sub(BYTES_BEFORE));
        let end = line_end.min(self.place + BYTES_AFTER);
        if start > line_start {
            let cut = &before[start..];
            let in_character = cut.iter().take(3).take_while(|&&it| continues_a_character(it));
            start += cut.iter().position(u8::is_ascii_whitespace).unwrap_or(in_character.count());
        }
        let is_cut_at_end = !self.bytes[end..line_end].trim_ascii().is_empty();
        let text = text_of(&self.bytes[start..end], self.encoding(), is_cut_at_end);
        let words: Vec<&str> = text.split_ascii_whitespace().collect();
        let is_cut_at_start = !self.bytes[line_start..start].trim_ascii().is_empty();
        let mark = |is_cut| if is_cut { "…" } else { "" };
        format!("{}{}{}", mark(is_cut_at_start), words.join(" "), mark(is_cut_at_end))
    }

    /// `byte 5: \x00\x01…`, or nothing at the end.
    fn shown_bytes(&self) -> String {
        const BYTES_SHOWN: usize = 16;
        let unread = &self.bytes[self.place..];
        if unread.is_empty() {
            return String::new();
        }
        let number = self.bytes_dropped + self.place as u64 + 1;
        let shown = unread[..unread.len().min(BYTES_SHOWN)].escape_ascii();
        format!("byte {number}: {shown}{}", if unread.len() > BYTES_SHOWN { "…" } else { "" })
    }
}

/// Bytes that are no text in this encoding are spelled out, so that different ones never look alike.
fn text_of(bytes: &[u8], encoding: &'static Encoding, is_cut: bool) -> String {
    let in_last_character = if is_cut { 3.min(bytes.len()) } else { 0 };
    let mut starts = (0..=in_last_character).map(|less| &bytes[..bytes.len() - less]);
    starts
        .find_map(|start| encoding.decode_without_bom_handling_and_without_replacement(start))
        .map_or_else(|| bytes.escape_ascii().to_string(), Into::into)
}

fn continues_a_character(byte: u8) -> bool {
    byte & 0b1100_0000 == 0b1000_0000
}

fn line_ends(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    fn agreement(old: impl AsRef<[u8]>, new: impl AsRef<[u8]>) -> Agreement {
        let file = |bytes: &[u8]| SourceFile::in_memory("a", bytes.into());
        compare(&file(old.as_ref()), &file(new.as_ref())).unwrap()
    }

    fn difference(line: u64, old: &str, new: &str) -> Agreement {
        Agreement::Different(FirstDifference { line: Some(line), old: old.into(), new: new.into() })
    }

    #[test]
    fn the_first_line_that_differs_is_shown_on_both_sides() {
        assert_eq!(agreement("1\n25\n3\n", "1\r\n26\r\n4\r\n"), difference(2, "25", "26"));
        assert_eq!(agreement("12", "1 2"), difference(1, "12", "1 2"));
        assert_eq!(agreement("12\n", "1"), difference(1, "12", "1"));
        assert_eq!(agreement("1 2 3\n4\n", "1 2\n4\n"), difference(1, "1 2 3", "1 2"));
        assert_eq!(agreement("1 2\n", "1  2 3\n"), difference(1, "1 2", "1 2 3"));
        assert_eq!(agreement("1 2 3", "1\n2\n4"), difference(3, "1 2 3", "4"));
        assert_eq!(agreement("1\n2\n", "1"), difference(2, "2", ""));
        assert_eq!(agreement("", "\n\n7"), difference(3, "", "7"));
    }

    #[test]
    fn a_long_line_is_shown_around_its_difference() {
        let line = |middle| format!("a\n{}{middle}{}", "가".repeat(90_000), "나".repeat(90_000));
        let shown = |middle| format!("…{}{middle}{}…", "가".repeat(13), "나".repeat(19));
        assert_eq!(agreement(line('1'), line('2')), difference(2, &shown('1'), &shown('2')));
    }

    #[test]
    fn in_a_binary_file_white_space_counts() {
        let shown = FirstDifference {
            line: None,
            old: r"byte 3:  \xff".into(),
            new: r"byte 3: \t\xff".into(),
        };
        assert_eq!(agreement(b"\0a \xFF", b"\0a\t\xFF"), Agreement::Different(shown));
        assert_eq!(agreement(b"\0a \xFF", b"\0a \xFF"), Agreement::Same);
    }

    #[test]
    fn bytes_that_are_no_text_are_told_apart() {
        let Agreement::Different(found) = agreement(b"\xB0\xA1 \xFF", b"\xB0\xA1 \xFE") else {
            panic!("the last bytes differ")
        };
        assert_ne!(found.old, found.new);
    }

    proptest! {
        #![proptest_config(seeded::config(500))]

        #[test]
        fn texts_agree_just_if_their_words_do(
            ends in prop::array::uniform2("[1 \n\r]{0,6}"),
            shared in prop_oneof![0..3usize, HEAD_BYTES - 6..HEAD_BYTES + 2],
            filler in "[1 ]",
        ) {
            let [old, new] = ends.map(|end| filler.repeat(shared) + &end);
            let found = agreement(&old, &new);
            if old.split_ascii_whitespace().ne(new.split_ascii_whitespace()) {
                prop_assert!(matches!(found, Agreement::Different(_)));
            } else if old.trim().is_empty() {
                prop_assert_eq!(found, Agreement::BothEmpty);
            } else {
                prop_assert_eq!(found, Agreement::Same);
            }
        }
    }
}
