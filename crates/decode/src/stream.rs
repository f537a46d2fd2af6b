//! Decoding a file that is too large to hold.
//!
//! Most such files are ASCII from end to end, and in the others Korean may first appear anywhere.
//! So ASCII passes untouched, and the guess is made where it ends.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use crate::encoding::{Encoding, START_BYTES};

/// How far a guess looks ahead. A short word in CP949 can be valid UTF-8 by chance, and then it
/// takes the words after it to tell.
const WINDOW_BYTES: u64 = 1 << 20;

type Source = Box<dyn Read + Send>;

/// The same stream in UTF-8, without any byte-order mark. It fails if the start cannot be read.
pub fn stream(mut source: impl Read + Send + 'static) -> io::Result<Box<dyn Read + Send>> {
    let mut start = Vec::new();
    source.by_ref().take(START_BYTES as u64).read_to_end(&mut start)?;
    let shown = Encoding::shown_by(&start);
    let source = Cursor::new(start).chain(source);
    Ok(match shown {
        Some(encoding) => Box::new(encoding.decode_stream(source)),
        None => Box::new(Guessing::new(Box::new(source))),
    })
}

struct Guessing {
    source: Source,
    seen: Seen,
    /// UTF-8 that was read ahead for a guess, and comes before the rest of the source.
    ahead: Cursor<Vec<u8>>,
}

/// What the stream has held so far.
#[derive(Clone, Copy)]
enum Seen {
    Ascii,
    Utf8,
    /// The source has been put behind a decoder for it.
    OtherEncoding,
}

impl Guessing {
    fn new(source: Source) -> Self {
        Self { source, seen: Seen::Ascii, ahead: Cursor::default() }
    }

    /// Guesses from `doubtful` and the bytes that follow, and arranges for all to be read again.
    fn guess_from(&mut self, doubtful: &[u8]) -> io::Result<()> {
        let window = window_from(doubtful, &mut self.source)?;
        let encoding = Encoding::guess(&window);
        if encoding == Encoding::UTF_8 {
            self.ahead = Cursor::new(window);
            self.seen = Seen::Utf8;
        } else {
            let rest = std::mem::replace(&mut self.source, Box::new(io::empty()));
            self.source = Box::new(encoding.decode_stream(Cursor::new(window).chain(rest)));
            self.seen = Seen::OtherEncoding;
        }
        Ok(())
    }
}

/// The encoding that a stream of this source would first go over to.
pub(crate) fn guess_where_ascii_ends(source: impl Read) -> io::Result<Encoding> {
    let mut source = BufReader::with_capacity(64 << 10, source);
    loop {
        let bytes = source.fill_buf()?;
        let ascii = encoding_rs::Encoding::ascii_valid_up_to(bytes);
        if ascii == 0 {
            return Ok(Encoding::guess(&window_from(&[], source)?));
        }
        source.consume(ascii);
    }
}

/// The bytes to guess from: the doubtful ones, and whole characters of those that follow.
fn window_from(doubtful: &[u8], mut source: impl Read) -> io::Result<Vec<u8>> {
    let mut window = doubtful.to_vec();
    source.by_ref().take(WINDOW_BYTES).read_to_end(&mut window)?;
    while ends_inside_a_character(&window) {
        if source.by_ref().take(1).read_to_end(&mut window)? == 0 {
            break;
        }
    }
    Ok(window)
}

/// Every byte of a large table passes through this. With no early exit it runs at the speed of the
/// cache, which is several times that of the libraries' checks.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub(crate) fn is_ascii(bytes: &[u8]) -> bool {
    bytes.iter().fold(0u8, |all_bits, byte| all_bits | byte).is_ascii()
}

fn ends_inside_a_character(utf8: &[u8]) -> bool {
    str::from_utf8(utf8).is_err_and(|error| error.error_len().is_none())
}

impl Read for Guessing {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let from_ahead = self.ahead.read(buffer)?;
        if from_ahead > 0 {
            return Ok(from_ahead);
        }
        let length = self.source.read(buffer)?;
        let sure = match self.seen {
            Seen::OtherEncoding => length,
            _ if is_ascii(&buffer[..length]) => length,
            Seen::Ascii => encoding_rs::Encoding::ascii_valid_up_to(&buffer[..length]),
            Seen::Utf8 => encoding_rs::Encoding::utf8_valid_up_to(&buffer[..length]),
        };
        if sure == length {
            return Ok(length);
        }
        self.guess_from(&buffer[sure..length])?;
        if sure > 0 { Ok(sure) } else { self.read(buffer) }
    }
}
