//! Cutting a stream into slabs of whole rows. This is the only part of reading a table that the
//! threads take turns at, so it finds the row ends and nothing more.

use std::io::{self, Read};
use std::ops::Range;

use memchr::{memchr, memchr2, memrchr2};

use super::quoting::{RowEnd, row_end};
use super::regular;
use super::slab::{BrokenRow, Slab};
use crate::fault::{Fault, FaultKind};
use crate::read::limits::{MIB, ROW_BYTES, too_large};
use crate::read::source::{Opened, Stream};
use crate::read::text::quick::MARGIN;
use crate::read::text::{self, Line, after_line_end, count_lines, space_width};

pub(crate) struct Cutter {
    source: Rereadable,
    separator: u8,
    input_is_first: bool,
    slab_bytes: usize,
    /// The line on which the next slab starts.
    line: u64,
    rows_cut: u64,
    skipping: Skipping,
}

/// What is left of a broken row.
#[derive(Clone, Copy, PartialEq)]
enum Skipping {
    Nothing,
    RestOfLine,
    LinesOfCase,
}

/// The bytes in a slab's buffer in which rows are looked for.
#[derive(Clone, Copy)]
struct Window {
    length: usize,
    /// Whether the table ends with them.
    is_all: bool,
    /// A slab that has grown for a long row takes just that row, to keep its batch small.
    has_grown: bool,
}

impl Cutter {
    /// Cuts `rows`, which begin on `line` and have their cases in the column `input`.
    pub(super) fn new(
        rows: Opened,
        separator: u8,
        input: usize,
        line: u64,
        slab_bytes: usize,
    ) -> Self {
        Self {
            source: Rereadable { stream: rows.rest, unused: rows.head, position: 0 },
            separator,
            input_is_first: input == 0,
            slab_bytes,
            line,
            rows_cut: 0,
            skipping: Skipping::Nothing,
        }
    }

    /// Fills `slab` with the next rows, perhaps none. `false` once the table has ended.
    pub(crate) fn cut(&mut self, slab: &mut Slab) -> bool {
        if self.source.has_ended() {
            return false;
        }
        slab.rows.clear();
        slab.broken = None;
        slab.parsed = 0;
        slab.bytes = 0;
        slab.first_line = self.line;
        slab.rows_before = self.rows_cut;
        slab.buffer.truncate(self.slab_bytes + 2 * MARGIN);
        slab.buffer.shrink_to(self.slab_bytes + 2 * MARGIN);
        if let Err(error) = self.fill(slab) {
            self.source.give_up();
            let fault = Fault::unreadable(error).on_line(self.line);
            slab.broken = Some(BrokenRow { start: 0..0, fault });
        }
        self.rows_cut += slab.row_count() as u64;
        true
    }

    /// Reads into the slab, and makes it larger for as long as it holds no whole row.
    fn fill(&mut self, slab: &mut Slab) -> io::Result<()> {
        let mut size = self.slab_bytes;
        let mut filled = 0;
        let used = loop {
            slab.buffer.resize(size + 2 * MARGIN, 0);
            filled += self.source.fill(&mut slab.buffer[MARGIN + filled..MARGIN + size])?;
            let is_all = filled < size;
            // A CR at the very end may be half of a CRLF.
            let ends_in_cr = !is_all && slab.buffer[MARGIN + filled - 1] == b'\r';
            let length = if ends_in_cr { filled - 1 } else { filled };
            let window = Window { length, is_all, has_grown: size > self.slab_bytes };
            let used = self.take_rows(slab, window);
            if used > 0 || is_all || slab.broken.is_some() {
                break used;
            }
            if size >= ROW_BYTES {
                break self.refuse_long_row(slab, length);
            }
            size = ROW_BYTES.min(size * 2);
        };
        self.source.put_back(&slab.buffer[MARGIN + used..MARGIN + filled]);
        slab.bytes = used;
        Ok(())
    }

    /// Notes the whole rows in the window, and returns the bytes that they take.
    fn take_rows(&mut self, slab: &mut Slab, window: Window) -> usize {
        let mut used = 0;
        if self.skipping != Skipping::Nothing {
            let bytes = &slab.buffer[MARGIN..MARGIN + window.length];
            used = self.skip(bytes, window.is_all);
            self.line += count_lines(&bytes[..used]);
        } else if !window.has_grown {
            used = self.take_regular_rows(slab, window.length);
            if used > 0 && !window.is_all {
                return used;
            }
        }
        self.take_any_rows(slab, window, used)
    }

    /// The quick way, which takes no row unless all the quoting is regular.
    fn take_regular_rows(&mut self, slab: &mut Slab, length: usize) -> usize {
        let bytes = &slab.buffer[MARGIN..MARGIN + length];
        let Some(found) = regular::row_ends(bytes, self.separator, &mut slab.row_ends) else {
            return 0;
        };
        let mut used = 0;
        for &end in found.places {
            used = note_row(bytes, used..end as usize, self.separator, &mut slab.rows);
        }
        self.line += found.line_ends - count_lines(&bytes[used..]);
        used
    }

    /// The plain way, for the rows from `start` on.
    fn take_any_rows(&mut self, slab: &mut Slab, window: Window, start: usize) -> usize {
        let bytes = &slab.buffer[MARGIN..MARGIN + window.length];
        let mut at = start;
        while at < bytes.len() && self.skipping == Skipping::Nothing {
            if window.has_grown && at > 0 {
                break;
            }
            match row_end(&bytes[at..], self.separator, window.is_all) {
                RowEnd::At(end) => {
                    at = note_row(bytes, at..at + end, self.separator, &mut slab.rows)
                }
                RowEnd::Unknown => break,
                RowEnd::OpenQuote(quote) => {
                    let line = self.line + count_lines(&bytes[start..at + quote]);
                    slab.broken = Some(open_quote(bytes, at..at + quote, line, ""));
                    at += quote;
                    self.skipping = Skipping::RestOfLine;
                }
            }
        }
        self.line += count_lines(&bytes[start..at]);
        at
    }

    /// Gives up on the row that fills the slab, and returns the bytes that are done with.
    fn refuse_long_row(&mut self, slab: &mut Slab, length: usize) -> usize {
        let bytes = &slab.buffer[MARGIN..MARGIN + length];
        let mut used = length;
        if self.skipping == Skipping::Nothing {
            if let RowEnd::OpenQuote(quote) = row_end(bytes, self.separator, true) {
                let within = format!(" within the size limit of {} MiB for a row", ROW_BYTES / MIB);
                let line = self.line + count_lines(&bytes[..quote]);
                slab.broken = Some(open_quote(bytes, 0..quote, line, &within));
                used = quote;
            } else {
                let fault = too_large("a row", ROW_BYTES).on_line(self.line);
                slab.broken = Some(BrokenRow { start: in_buffer(0..0), fault });
            }
        }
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
            at = after_line_end(bytes, end);
            self.skipping = Skipping::LinesOfCase;
        }
        at
    }

    /// Whether a line is the start of a row, and not a rung or a row of a grid.
    fn starts_row(&self, line: &[u8]) -> bool {
        if line.first() == Some(&b'"') {
            return line.get(1).is_some_and(|&next| next != self.separator);
        }
        let separator = memchr(self.separator, line);
        let first_cell = &line[..separator.unwrap_or(line.len())];
        let mut words = Line { number: 0, text: first_cell }.words();
        if self.input_is_first {
            let is_like_header = words.next().and_then(|word| word.value()) >= Some(2);
            return is_like_header
                && words.count() >= 2
                && text::single_case(first_cell, 0).is_ok();
        }
        let is_like_rung = words.next().is_some_and(|word| word.is_numeric())
            && words.next().is_some_and(|word| word.bytes()[0].is_ascii_digit());
        separator.is_some() && !is_like_rung
    }
}

/// A stream that takes back the bytes after the last whole row.
struct Rereadable {
    stream: Option<Stream>,
    /// Bytes that were read but not used, from `position` on.
    unused: Vec<u8>,
    position: usize,
}

impl Rereadable {
    fn has_ended(&self) -> bool {
        self.stream.is_none() && self.position == self.unused.len()
    }

    fn give_up(&mut self) {
        self.stream = None;
        self.position = self.unused.len();
    }

    /// Reads until `space` is full or the stream ends.
    fn fill(&mut self, space: &mut [u8]) -> io::Result<usize> {
        let mut filled = (&self.unused[self.position..]).read(space)?;
        self.position += filled;
        while filled < space.len()
            && let Some(stream) = &mut self.stream
        {
            match stream.read(&mut space[filled..]) {
                Ok(0) => self.stream = None,
                Ok(read) => filled += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(filled)
    }

    /// Takes back the last bytes that were read.
    fn put_back(&mut self, bytes: &[u8]) {
        if self.position < self.unused.len() {
            // The stream has not been touched, so they are still there.
            self.position -= bytes.len();
        } else {
            self.unused.clear();
            self.unused.extend_from_slice(bytes);
            self.position = 0;
        }
    }
}

/// Adds the row to `rows` unless it is empty, and returns the place where the next one starts.
#[inline(always)]
fn note_row(bytes: &[u8], row: Range<usize>, separator: u8, rows: &mut Vec<Range<u32>>) -> usize {
    let next = after_line_end(bytes, row.end);
    if bytes[row.start].is_ascii_alphanumeric() || !is_empty_row(&bytes[row.clone()], separator) {
        rows.push(in_buffer(row));
    }
    next
}

#[inline]
fn in_buffer(in_window: Range<usize>) -> Range<u32> {
    (MARGIN + in_window.start) as u32..(MARGIN + in_window.end) as u32
}

/// The row whose `start` is followed by a quote, on `line`, that never closes.
fn open_quote(bytes: &[u8], start: Range<usize>, line: u64, within: &str) -> BrokenRow {
    let quote = start.end;
    let line_start = match memrchr2(b'\n', b'\r', &bytes[start.clone()]) {
        Some(line_end) => start.start + line_end + 1,
        None => start.start,
    };
    let line_end = memchr2(b'\n', b'\r', &bytes[quote..]).map_or(bytes.len(), |end| quote + end);
    let column = quote - line_start;
    let cause = format!("the quote opened on line {line} never closes{within}");
    let fault = Fault::new(FaultKind::BadTable, cause)
        .on_line(line)
        .showing(&bytes[line_start..line_end], column..column + 1)
        .hint("end the cell with a quote");
    BrokenRow { start: in_buffer(start), fault }
}

/// Whether it holds nothing but separators, quotes and space, as spreadsheets save an empty row.
#[inline]
fn is_empty_row(mut row: &[u8], separator: u8) -> bool {
    while let Some(&byte) = row.first() {
        let width = if byte == separator || byte == b'"' { 1 } else { space_width(row) };
        if width == 0 {
            return false;
        }
        row = &row[width..];
    }
    true
}
