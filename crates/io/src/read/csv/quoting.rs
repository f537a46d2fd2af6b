//! Where the rows and cells of a CSV end, one quote at a time.
//!
//! On regular quoting (RFC 4180) this agrees with the `csv` crate and with its quick twin,
//! `quick_row.rs`. It also takes what people type: a quote in the middle of a cell is text, spaces
//! may stand before an opening quote, and a quote that never closes costs only its own row.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr2, memchr3};

/// How the row at the start of some bytes ends.
pub(super) enum RowEnd {
    /// At this line end, or with the bytes.
    At(usize),
    /// It does not: the quote at this place never closes.
    OpenQuote(usize),
    /// More bytes are needed to tell.
    Unknown,
}

/// `is_all` says that no bytes follow these.
pub(super) fn row_end(bytes: &[u8], separator: u8, is_all: bool) -> RowEnd {
    let is_boundary = |byte: u8| byte == separator || matches!(byte, b'\n' | b'\r');
    let starts_cell = |at: usize| {
        let before = bytes[..at].iter().rfind(|&&byte| byte != b' ');
        before.is_none_or(|&byte| is_boundary(byte))
    };
    let mut from = 0;
    while let Some(offset) = memchr3(b'"', b'\n', b'\r', &bytes[from..]) {
        let at = from + offset;
        if bytes[at] != b'"' {
            return RowEnd::At(at);
        }
        from = at + 1;
        if !starts_cell(at) {
            continue;
        }
        let Some(close) = closing_quote(bytes, at) else {
            return if is_all { RowEnd::OpenQuote(at) } else { RowEnd::Unknown };
        };
        // A quote on a later line that starts a cell, and has text right after it, opens that
        // cell: it does not close this one.
        let after = bytes.get(close + 1);
        let text_follows = after.is_some_and(|&byte| !is_boundary(byte) && byte != b' ');
        if text_follows && starts_cell(close) && memchr2(b'\n', b'\r', &bytes[at..close]).is_some()
        {
            return RowEnd::OpenQuote(at);
        }
        from = close + 1;
    }
    if is_all { RowEnd::At(bytes.len()) } else { RowEnd::Unknown }
}

#[inline]
pub(super) fn closing_quote(bytes: &[u8], opening: usize) -> Option<usize> {
    let mut from = opening + 1;
    loop {
        let at = from + memchr(b'"', &bytes[from..])?;
        if bytes.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        from = at + 2;
    }
}

/// Where the text of a cell is in a buffer, which is never near 4 GiB long.
#[derive(Clone, Copy, Default)]
pub(super) struct CellSpan {
    /// These leave out the quotes around the cell.
    start: u32,
    end: u32,
    /// Whether a doubled quote in it stands for one.
    is_quoted: bool,
}

impl CellSpan {
    #[inline(always)]
    pub(super) fn bare(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32, is_quoted: false }
    }

    #[inline(always)]
    pub(super) fn quoted(range: Range<usize>) -> Self {
        Self { is_quoted: true, ..Self::bare(range) }
    }

    #[inline(always)]
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.start == self.end
    }

    #[inline(always)]
    pub(super) fn bytes(self, buffer: &[u8]) -> &[u8] {
        &buffer[self.range()]
    }

    #[inline(always)]
    pub(super) fn text(self, buffer: &[u8]) -> Cow<'_, str> {
        let text = String::from_utf8_lossy(self.bytes(buffer));
        if self.is_quoted && text.contains('"') { text.replace("\"\"", "\"").into() } else { text }
    }
}

/// The cell that starts at `start`, and the place of the separator or row end after it.
#[inline(always)]
pub(super) fn next_cell(row: &[u8], start: usize, separator: u8) -> (CellSpan, usize) {
    let end_from =
        |from: usize| (from..row.len()).find(|&at| row[at] == separator).unwrap_or(row.len());
    let first = (start..row.len()).find(|&at| row[at] != b' ').unwrap_or(start);
    if row.get(first) != Some(&b'"') {
        let end = end_from(start);
        return (CellSpan::bare(start..end), end);
    }
    let close = closing_quote(row, first).unwrap_or(row.len());
    let end = end_from(close + 1);
    if (close + 1..end).all(|at| matches!(row[at], b' ' | b'\t')) {
        (CellSpan::quoted(first + 1..close), end)
    } else {
        // Text after the closing quote stays, with the quotes, so that it is not lost.
        (CellSpan::bare(first..end), end)
    }
}
