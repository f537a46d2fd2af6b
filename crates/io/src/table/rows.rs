//! Where the rows and cells of a CSV end, one quote at a time.
//!
//! On regular quoting (RFC 4180) this agrees with the `csv` crate and with its vector twin,
//! [`super::regular`]. It also takes what people type: a quote in the middle of a cell is text,
//! spaces may stand before an opening quote, and a quote that never closes costs only its own row.

use std::ops::Range;

use memchr::{memchr, memchr2, memchr3};

/// How the row at the start of some bytes ends.
pub(super) enum End {
    /// At this line end, or with the bytes.
    At(usize),
    /// It does not: the quote at this place never closes.
    OpenQuote(usize),
    /// More bytes are needed to tell.
    Unknown,
}

/// `is_all` says that no bytes follow these.
pub(super) fn row_end(bytes: &[u8], separator: u8, is_all: bool) -> End {
    let unless_more = |end| if is_all { end } else { End::Unknown };
    let is_boundary = |byte: u8| byte == separator || matches!(byte, b'\n' | b'\r');
    let starts_cell = |at: usize| {
        bytes[..at].iter().rfind(|&&byte| byte != b' ').is_none_or(|&byte| is_boundary(byte))
    };
    let mut from = 0;
    loop {
        let Some(at) = memchr3(b'"', b'\n', b'\r', &bytes[from..]).map(|at| from + at) else {
            return unless_more(End::At(bytes.len()));
        };
        if bytes[at] != b'"' {
            return End::At(at);
        }
        from = at + 1;
        if starts_cell(at) {
            let Some(close) = closing_quote(bytes, at) else {
                return unless_more(End::OpenQuote(at));
            };
            // A quote on a later line that starts a cell, and has text right after it, opens that
            // cell: it does not close this one.
            let text_follows =
                bytes.get(close + 1).is_some_and(|&byte| !is_boundary(byte) && byte != b' ');
            if text_follows
                && starts_cell(close)
                && memchr2(b'\n', b'\r', &bytes[at..close]).is_some()
            {
                return End::OpenQuote(at);
            }
            from = close + 1;
        }
    }
}

#[inline]
fn closing_quote(bytes: &[u8], opening: usize) -> Option<usize> {
    let mut from = opening + 1;
    loop {
        let at = from + memchr(b'"', &bytes[from..])?;
        if bytes.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        from = at + 2;
    }
}

/// A cell of a row, as places in the buffer.
#[derive(Clone, Default)]
pub(super) struct Cell {
    /// Its text, without the quotes around it.
    pub(super) text: Range<usize>,
    /// Whether a doubled quote in it stands for one.
    pub(super) quoted: bool,
}

/// The cell that starts at `start`, and the place of the separator or row end after it.
#[inline(always)]
pub(super) fn cell(row: &[u8], start: usize, separator: u8) -> (Cell, usize) {
    let end_from =
        |from: usize| (from..row.len()).find(|&at| row[at] == separator).unwrap_or(row.len());
    let first = (start..row.len()).find(|&at| row[at] != b' ').unwrap_or(start);
    if row.get(first) != Some(&b'"') {
        let end = end_from(start);
        return (Cell { text: start..end, quoted: false }, end);
    }
    let close = closing_quote(row, first).unwrap_or(row.len());
    let end = end_from(close + 1);
    // Text after the closing quote stays, with the quotes, so that it is not lost.
    let is_clean = (close + 1..end).all(|at| matches!(row[at], b' ' | b'\t'));
    (
        if is_clean {
            Cell { text: first + 1..close, quoted: true }
        } else {
            Cell { text: first..end, quoted: false }
        },
        end,
    )
}
