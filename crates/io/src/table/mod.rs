//! Cases from a CSV or TSV: find the header, cut slabs in turn, read the cells on any thread.

mod cut;
pub(crate) mod header;
mod regular;
mod rows;
mod sniff;

use std::borrow::Cow;
use std::ops::Range;

use ladderpipe_core::Problem;

pub(crate) use cut::{Cutter, SLAB_BYTES, Slab};
pub(crate) use sniff::{ID, Sniff, holds_a_case, sniff};

use crate::encoding::{Opened, decode_part};
use crate::fault::quoted;
use crate::formula::unguarded;
use crate::text::lines::{Lines, is_blank};
use crate::text::{self, quick};
use crate::{Batch, Fault, ReadOptions, Stored};
use header::Header;
use rows::Cell;

/// How to read the rows of one table.
pub(crate) struct Table {
    /// Its name in faults.
    file: String,
    /// What stands before each id.
    prefix: String,
    separator: u8,
    legacy: bool,
    input: usize,
    id: Option<usize>,
    problem: Option<usize>,
    expected: Option<usize>,
    header: Vec<String>,
}

/// The cells of a row that matter.
#[derive(Default)]
struct Cells {
    input: Cell,
    id: Cell,
    problem: Cell,
    expected: Cell,
    /// The first one past the header's that is not empty.
    spare: Option<Cell>,
}

impl Table {
    pub(crate) fn open(
        header: Header<4>,
        mut opened: Opened,
        file: String,
        prefix: String,
        slab_bytes: usize,
    ) -> Result<(Self, Cutter), Fault> {
        let input = header.require("input")?;
        let Header { separator, columns: [_, id, problem, expected], legacy, cells, end, .. } =
            header;
        let table =
            Self { file, prefix, separator, legacy, input, id, problem, expected, header: cells };
        let line = 1 + count_lines(&opened.head[..end]);
        let cutter = Cutter::new(opened.head.split_off(end), opened.rest, &table, line, slab_bytes);
        Ok((table, cutter))
    }

    /// Adds an entry to `batch` for each row of `slab`, until the batch is full.
    pub(crate) fn parse(&self, slab: &mut Slab, options: &ReadOptions, batch: &mut Batch) {
        let buffer = &slab.buffer[..];
        // Lines are counted only when a fault needs one, and from where the last count ended.
        let (mut counted_to, mut line) = (quick::MARGIN, slab.first_line);
        let mut line_at = |at: usize| {
            match buffer.get(counted_to..at) {
                Some(ahead) => line += count_lines(ahead),
                None => line -= count_lines(&buffer[at..counted_to]),
            }
            counted_to = at;
            line
        };
        while let Some(row) = slab.rows.get(slab.parsed) {
            if batch.is_full() {
                return;
            }
            slab.parsed += 1;
            let cells = self.split(buffer, row);
            self.name(&cells, buffer, slab.rows_before + slab.parsed as u64, batch);
            self.read(&cells, buffer, options, batch, &mut line_at);
        }
        if let Some((row, fault)) = &slab.broken {
            slab.parsed += 1;
            self.name(
                &self.split(buffer, row),
                buffer,
                slab.rows_before + slab.parsed as u64,
                batch,
            );
            batch.push_fault(fault.clone().in_file(&self.file));
        }
    }

    #[inline(always)]
    fn split(&self, buffer: &[u8], row: &Range<u32>) -> Cells {
        let (mut start, buffer) = (row.start as usize, &buffer[..row.end as usize]);
        let nothing = || Cell { text: start..start, quoted: false };
        let mut cells = Cells { input: nothing(), ..Cells::default() };
        for column in 0.. {
            let (cell, end) = rows::cell(buffer, start, self.separator);
            match Some(column) {
                _ if column == self.input => cells.input = cell,
                found if found == self.id => cells.id = cell,
                found if found == self.expected => cells.expected = cell,
                found if found == self.problem => cells.problem = cell,
                _ if column >= self.header.len() && !is_blank(&buffer[cell.text.clone()]) => {
                    cells.spare = cells.spare.or(Some(cell))
                }
                _ => {}
            }
            if end == buffer.len() {
                break;
            }
            start = end + 1;
        }
        cells
    }

    #[inline(always)]
    fn text<'a>(&self, cell: &Cell, buffer: &'a [u8]) -> Cow<'a, str> {
        let bytes = &buffer[cell.text.clone()];
        let text = decode_part(bytes, self.legacy);
        if cell.quoted && bytes.contains(&b'"') { text.replace("\"\"", "\"").into() } else { text }
    }

    #[inline(always)]
    fn name(&self, cells: &Cells, buffer: &[u8], number: u64, batch: &mut Batch) {
        if !self.prefix.is_empty() {
            batch.extend_id(&self.prefix);
        }
        // Most ids are short and plain, with nothing to decode, trim or unquote.
        if let Some(bytes) = buffer[cells.id.text.start..].first_chunk()
            && let length @ 1..=16 = cells.id.text.len()
            && is_plain(bytes, length)
        {
            return batch.extend_short_id(bytes, length);
        }
        let id = self.text(&cells.id, buffer);
        match id.trim_matches([' ', '\u{A0}']) {
            "" => {
                // Beside the user's own ids a bare number might repeat one.
                batch.extend_id(if self.id.is_some() { "#" } else { "" });
                batch.extend_id(itoa::Buffer::new().format(number));
            }
            id => batch.extend_id(unguarded(id)),
        }
    }

    #[inline(always)]
    fn read(
        &self,
        cells: &Cells,
        buffer: &[u8],
        options: &ReadOptions,
        batch: &mut Batch,
        line_at: &mut impl FnMut(usize) -> u64,
    ) {
        let input = cells.input.text.clone();
        let problem = match self.check(cells, buffer) {
            Ok(problem) => problem,
            Err(fault) => {
                return batch.push_fault(fault.on_line(line_at(input.start)).in_file(&self.file));
            }
        };
        let stored = match &buffer[cells.expected.text.clone()] {
            text if text.is_empty() || !options.wants_stored() => Stored::Missing,
            text => Stored::parse(text, self.separator == b';').placed(|fault| {
                fault.on_line(line_at(cells.expected.text.start)).in_file(&self.file)
            }),
        };
        if options.keep_inputs || !quick::parse(buffer, input.clone(), batch.cases_mut()) {
            let text = unescaped(&buffer[input.clone()]);
            // The true line is worked out only if the cell turns out to be faulty.
            match text::single(&text, 0).or_else(|_| text::single(&text, line_at(input.start))) {
                Ok(case) => batch.add_case(case, Lines::new(&text, 0), options),
                // Tables joined with `cat` repeat their header.
                Err(_) if self.text(&cells.input, buffer).trim() == self.header[self.input] => {
                    return batch.forget_id();
                }
                Err(fault) => return batch.push_fault(fault.in_file(&self.file)),
            }
        }
        batch.push_case(problem, stored, options, |fault| {
            fault.on_line(line_at(input.start)).in_file(&self.file)
        });
    }

    /// The row's problem, if it names one and has no cell too many.
    #[inline(always)]
    fn check(&self, cells: &Cells, buffer: &[u8]) -> Result<Option<Problem>, Fault> {
        if let Some(spare) = &cells.spare {
            let spare = quoted(&buffer[spare.text.clone()]);
            let fault = Fault::new(format_args!(
                "the row has more cells than the header's {}: {spare}",
                self.header.len()
            ));
            return Err(fault.hint("put quotes around a cell that holds the separator"));
        }
        if cells.problem.text.is_empty() {
            return Ok(None);
        }
        let name = self.text(&cells.problem, buffer);
        let number = || {
            Stored::parse(name.as_bytes(), self.separator == b';')
                .answer()?
                .to_string()
                .parse()
                .ok()
        };
        match name.trim() {
            "" => Ok(None),
            "사다리" | "사다리 조작" => Ok(Some(Problem::Ladder)),
            "파이프" | "파이프 옮기기" => Ok(Some(Problem::Pipe)),
            name if Some(name) == self.problem.map(|column| &*self.header[column]) => Ok(None),
            name => {
                name.parse().or_else(|error| number().ok_or(error)).map(Some).map_err(|error| {
                    Fault::new(format_args!(
                        "no problem is called {}: {error}",
                        quoted(name.as_bytes())
                    ))
                })
            }
        }
    }
}

/// Whether the first `length` bytes, 1 to 16, are all ASCII above the space and the quotes.
#[inline]
fn is_plain(bytes: &[u8; 16], length: usize) -> bool {
    let (word, each) = (u128::from_le_bytes(*bytes), u128::MAX / 0xFF);
    // Subtracting sets the top bit of a byte that is too low; it is set in one that is too high.
    let others = (word.wrapping_sub(each * u128::from(b'(')) | word) & (each * 0x80);
    others.trailing_zeros() as usize >= 8 * length
}

/// Scripts that keep a case on one line often write its line ends as `\n`, two characters.
fn unescaped(cell: &[u8]) -> Cow<'_, [u8]> {
    match memchr::memchr(b'\\', cell).and_then(|_| str::from_utf8(cell).ok()) {
        Some(text) => text.replace("\\r", "").replace("\\n", "\n").into_bytes().into(),
        None => cell.into(),
    }
}

/// The number of LF, CR and CRLF.
pub(crate) fn count_lines(bytes: &[u8]) -> u64 {
    let lone_cr = memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', bytes).count() + lone_cr.count()) as u64
}

/// The place after the line end at `end`, or the end of the bytes.
#[inline]
fn after_line_end(bytes: &[u8], end: usize) -> usize {
    if bytes[end..].starts_with(b"\r\n") { end + 2 } else { bytes.len().min(end + 1) }
}

#[cfg(test)]
mod tests;
