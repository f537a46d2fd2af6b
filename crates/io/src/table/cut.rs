//! Cutting a stream into slabs of whole rows. This is the only part of reading a table that the
//! threads take turns at, so it finds the row ends and nothing more.

use std::io::Read;
use std::ops::Range;

use memchr::{memchr, memchr2};

use super::rows::{End, row_end};
use super::{after_line_end, count_lines, regular};
use crate::Fault;
use crate::encoding::Stream;
use crate::limits::{MIB, ROW_BYTES, too_large};
use crate::text;
use crate::text::lines::{Line, space};
use crate::text::quick::MARGIN;

/// A slab stays in the second-level cache from the read to the last parse.
pub(crate) const SLAB_BYTES: usize = 256 << 10;

/// Whole rows of a table, in a buffer that is used again and again.
#[derive(Default)]
pub(crate) struct Slab {
    /// With [`MARGIN`] bytes before and after the rows.
    pub(super) buffer: Vec<u8>,
    /// The rows that are not empty.
    pub(super) rows: Vec<Range<u32>>,
    /// A broken row that comes after those.
    pub(super) broken: Option<(Range<u32>, Fault)>,
    pub(super) first_line: u64,
    /// The number of rows before these.
    pub(super) rows_before: u64,
    pub(crate) bytes: usize,
    /// The rows that have been parsed, the broken one included.
    pub(super) parsed: usize,
    ends: Vec<u32>,
}

impl Slab {
    pub(crate) fn rows_left(&self) -> usize {
        self.rows.len() + usize::from(self.broken.is_some()) - self.parsed
    }
}

pub(crate) struct Cutter {
    stream: Option<Stream>,
    /// Bytes that were read but not used, from `reread` on.
    unused: Vec<u8>,
    reread: usize,
    separator: u8,
    input_is_first: bool,
    slab_bytes: usize,
    line: u64,
    rows: u64,
    skipping: Skipping,
}

/// What is left of a broken row.
#[derive(Clone, Copy, PartialEq)]
enum Skipping {
    Nothing,
    RestOfLine,
    LinesOfCase,
}

impl Cutter {
    /// Cuts `start` and then `rest`, which begin on `line`.
    pub(super) fn new(
        start: Vec<u8>,
        rest: Option<Stream>,
        table: &super::Table,
        line: u64,
        slab_bytes: usize,
    ) -> Self {
        let (separator, input_is_first) = (table.separator, table.input == 0);
        let skipping = Skipping::Nothing;
        Self {
            stream: rest,
            unused: start,
            reread: 0,
            separator,
            input_is_first,
            slab_bytes,
            line,
            rows: 0,
            skipping,
        }
    }

    /// Fills `slab` with the next rows, perhaps none. `false` once the table has ended.
    pub(crate) fn cut(&mut self, slab: &mut Slab) -> bool {
        if self.stream.is_none() && self.reread == self.unused.len() {
            return false;
        }
        slab.rows.clear();
        (slab.broken, slab.parsed, slab.bytes) = (None, 0, 0);
        (slab.first_line, slab.rows_before) = (self.line, self.rows);
        let (mut size, mut filled) = (self.slab_bytes, 0);
        slab.buffer.truncate(size + 2 * MARGIN);
        slab.buffer.shrink_to(size + 2 * MARGIN);
        let used = loop {
            slab.buffer.resize(size + 2 * MARGIN, 0);
            match self.fill(&mut slab.buffer[MARGIN + filled..MARGIN + size]) {
                Ok(read) => filled += read,
                Err(error) => {
                    (self.stream, self.reread) = (None, self.unused.len());
                    slab.broken = Some((0..0, Fault::unreadable(&error).on_line(self.line)));
                    return true;
                }
            }
            let is_all = filled < size;
            // A CR at the very end may be half of a CRLF.
            let length = filled - usize::from(!is_all && slab.buffer[MARGIN + filled - 1] == b'\r');
            let used = self.take_rows(slab, length, is_all, size > self.slab_bytes);
            if used > 0 || is_all || slab.broken.is_some() {
                break used;
            }
            if size >= ROW_BYTES {
                break self.refuse_long_row(slab, length);
            }
            size = ROW_BYTES.min(size * 2);
        };
        self.put_back(&slab.buffer[MARGIN + used..MARGIN + filled]);
        self.rows += slab.rows.len() as u64 + u64::from(slab.broken.is_some());
        slab.bytes = used;
        true
    }

    /// Reads until `space` is full or the table ends.
    fn fill(&mut self, space: &mut [u8]) -> std::io::Result<usize> {
        let mut filled = (&self.unused[self.reread..]).read(space)?;
        self.reread += filled;
        while let Some(stream) = self.stream.as_mut().filter(|_| filled < space.len()) {
            match stream.read(&mut space[filled..]) {
                Ok(0) => self.stream = None,
                Ok(read) => filled += read,
                Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(filled)
    }

    fn put_back(&mut self, bytes: &[u8]) {
        if self.reread < self.unused.len() {
            // The stream has not been touched, so they are still there.
            self.reread -= bytes.len();
        } else {
            self.unused.clear();
            self.unused.extend_from_slice(bytes);
            self.reread = 0;
        }
    }

    /// Notes the whole rows among the first `length` bytes, and returns the bytes that they take.
    /// A slab that has grown for a long row takes `just_one`, to keep its batch small.
    fn take_rows(&mut self, slab: &mut Slab, length: usize, is_all: bool, just_one: bool) -> usize {
        let bytes = &slab.buffer[MARGIN..MARGIN + length];
        let (mut at, mut counted) = (0, 0);
        let separator = self.separator;
        let mut note = |row: Range<usize>| {
            if bytes[row.start].is_ascii_alphanumeric()
                || !is_empty_row(&bytes[row.clone()], separator)
            {
                slab.rows.push((MARGIN + row.start) as u32..(MARGIN + row.end) as u32);
            }
            after_line_end(bytes, row.end)
        };
        if self.skipping != Skipping::Nothing {
            at = self.skip(bytes, is_all);
        } else if !just_one
            && let Some((ends, lines)) = regular::row_ends(bytes, separator, &mut slab.ends)
        {
            ends.iter().for_each(|&end| at = note(at..end as usize));
            (self.line, counted) = (self.line + lines - count_lines(&bytes[at..]), at);
            if at > 0 && !is_all {
                return at;
            }
        }
        while at < length && self.skipping == Skipping::Nothing && !(just_one && at > 0) {
            match row_end(&bytes[at..], separator, is_all) {
                End::At(end) => at = note(at..at + end),
                End::Unknown => break,
                End::OpenQuote(quote) => {
                    let line = self.line + count_lines(&bytes[counted..at + quote]);
                    slab.broken = Some(open_quote(
                        &slab.buffer[..MARGIN + length],
                        MARGIN + at,
                        quote,
                        line,
                        "",
                    ));
                    (at, self.skipping) = (at + quote, Skipping::RestOfLine);
                }
            }
        }
        self.line += count_lines(&bytes[counted..at]);
        at
    }

    /// Gives up on the row that fills the slab, and returns the bytes that are done with.
    fn refuse_long_row(&mut self, slab: &mut Slab, length: usize) -> usize {
        let bytes = &slab.buffer[MARGIN..MARGIN + length];
        let used = match row_end(bytes, self.separator, true) {
            _ if self.skipping != Skipping::Nothing => length,
            End::OpenQuote(quote) => {
                let within = format!(" within the size limit of {} MiB for a row", ROW_BYTES / MIB);
                let line = self.line + count_lines(&bytes[..quote]);
                slab.broken =
                    Some(open_quote(&slab.buffer[..MARGIN + length], MARGIN, quote, line, &within));
                quote
            }
            _ => {
                let fault = too_large("a row", ROW_BYTES).on_line(self.line);
                slab.broken = Some((MARGIN as u32..MARGIN as u32, fault));
                length
            }
        };
        self.line += count_lines(&bytes[..used]);
        self.skipping = Skipping::RestOfLine;
        used
    }

    /// Passes over what is left of a broken row, so that the rows after it are still read.
    fn skip(&mut self, bytes: &[u8], is_all: bool) -> usize {
        let mut at = 0;
        while at < bytes.len() {
            let end = match memchr2(b'\n', b'\r', &bytes[at..]) {
                Some(end) => at + end,
                None if self.skipping == Skipping::RestOfLine => return bytes.len(),
                None if is_all => bytes.len(),
                None => break,
            };
            if self.skipping == Skipping::LinesOfCase && self.starts_row(&bytes[at..end]) {
                self.skipping = Skipping::Nothing;
                break;
            }
            (at, self.skipping) = (after_line_end(bytes, end), Skipping::LinesOfCase);
        }
        at
    }

    /// Whether a line is the start of a row, and not a rung or a row of a grid.
    fn starts_row(&self, line: &[u8]) -> bool {
        let first_cell = memchr(self.separator, line).map(|end| &line[..end]);
        let mut words = Line { number: 0, text: first_cell.unwrap_or(line) }.words();
        if line.first() == Some(&b'"') {
            line.get(1).is_some_and(|&next| next != self.separator)
        } else if self.input_is_first {
            words.next().and_then(|word| word.value()) >= Some(2)
                && words.nth(1).is_some()
                && text::single(first_cell.unwrap_or(line), 0).is_ok()
        } else {
            first_cell.is_some()
                && !(words.next().is_some_and(|word| word.is_numeric())
                    && words.next().is_some_and(|word| word.bytes()[0].is_ascii_digit()))
        }
    }
}

/// The cells before the quote at `row + quote`, and the fault.
fn open_quote(
    buffer: &[u8],
    row: usize,
    quote: usize,
    line: u64,
    within: &str,
) -> (Range<u32>, Fault) {
    let at = row + quote;
    let start = memchr::memrchr2(b'\n', b'\r', &buffer[row..at]).map_or(row, |end| row + end + 1);
    let end = memchr2(b'\n', b'\r', &buffer[at..]).map_or(buffer.len(), |end| at + end);
    let fault = Fault::new(format_args!("the quote opened on line {line} never closes{within}"));
    let fault = fault.on_line(line).showing(&buffer[start..end], at - start..at - start + 1);
    (row as u32..at as u32, fault.hint("end the cell with a quote"))
}

/// Whether it holds nothing but separators, quotes and space, as spreadsheets save an empty row.
#[inline]
fn is_empty_row(mut row: &[u8], separator: u8) -> bool {
    while let Some(&byte) = row.first() {
        match if byte == separator || byte == b'"' { 1 } else { space(row) } {
            0 => return false,
            width => row = &row[width..],
        }
    }
    true
}
