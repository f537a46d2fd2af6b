//! A usual row in one pass: its cells, its case and its end.
//!
//! This is the quick twin of `row_end` and `next_cell`. The input is most of a row, and the vector
//! parser finds its end while reading it. A row with anything odd about it is left to those two.

use ladderpipe_core::Case;
use memchr::memchr3;

use super::quoting::{CellSpan, closing_quote};
use super::rows::Cells;
use super::table::CsvTable;
use crate::read::limits::ROW_BYTES;
use crate::read::table::Column;
use crate::read::text::quick::QuickParser;

/// Notes the `cells` of the row at `start`, appends its case to `cases`, and gives the start of the
/// next row.
#[inline(always)]
pub(super) fn parse(
    table: &CsvTable,
    text: &[u8],
    start: usize,
    cells: &mut Cells,
    parser: &mut QuickParser,
    cases: &mut Vec<Case>,
) -> Option<usize> {
    let count = cases.len();
    let next = read_cells(table, text, start, cells, parser, cases);
    let next = next.filter(|next| cases.len() > count && next - start < ROW_BYTES);
    if next.is_none() {
        cases.truncate(count);
    }
    next
}

#[inline(always)]
fn read_cells(
    table: &CsvTable,
    text: &[u8],
    mut at: usize,
    cells: &mut Cells,
    parser: &mut QuickParser,
    cases: &mut Vec<Case>,
) -> Option<usize> {
    let mut columns = table.columns.iter();
    loop {
        let column = columns.next();
        let is_input = column == Some(&Some(Column::Input));
        let first = after_spaces(text, at);
        let cell;
        if text.get(first) == Some(&b'"') {
            let close = if is_input {
                first + 1 + parser.parse_up_to_quote(&text[first + 1..], cases)?
            } else {
                closing_quote(text, first)?
            };
            cell = CellSpan::quoted(first + 1..close);
            at = after_spaces(text, close + 1);
        } else {
            let end = if is_input {
                bare_case(text, first, table.separator, parser, cases)?
            } else {
                bare_end(text, first, table.separator)?
            };
            cell = CellSpan::bare(at..end);
            at = end;
        }
        match column {
            Some(&column) => cells.set(column, cell),
            None if cell.is_empty() => {}
            None => return None,
        }
        match text[at..] {
            [b'\n', ..] => return Some(at + 1),
            [byte, ..] if byte == table.separator => at += 1,
            [b'\r', next, ..] => return Some(at + 1 + usize::from(next == b'\n')),
            _ => return None,
        }
    }
}

#[inline(always)]
fn after_spaces(text: &[u8], mut at: usize) -> usize {
    while text.get(at) == Some(&b' ') {
        at += 1;
    }
    at
}

/// Reads the case at `start`, and gives the end of its cell.
#[inline(always)]
fn bare_case(
    text: &[u8],
    start: usize,
    separator: u8,
    parser: &mut QuickParser,
    cases: &mut Vec<Case>,
) -> Option<usize> {
    let end = start + memchr3(separator, b'\n', b'\r', &text[start..])?;
    parser.parse_cell(&text[start..end], cases).then_some(end)
}

/// The place of the next separator, line end or quote. Cells are short, so this takes eight bytes
/// at a time, and declines those that are closer than that to the end of the text.
#[inline(always)]
fn bare_end(text: &[u8], mut at: usize, separator: u8) -> Option<usize> {
    const EACH_BYTE: u64 = u64::MAX / 0xFF;
    // Subtracting sets the top bit of the first byte that is below the bound.
    let below = |word: u64, bound: u8| word.wrapping_sub(EACH_BYTE * u64::from(bound)) & !word;
    loop {
        let word = u64::from_le_bytes(*text[at..].first_chunk()?);
        let separators = below(word ^ (EACH_BYTE * u64::from(separator)), 1);
        let doubtful = (separators | below(word, b'"' + 1)) & (EACH_BYTE * 0x80);
        at += doubtful.trailing_zeros() as usize / 8;
        if doubtful != 0 {
            if text[at] == separator || matches!(text[at], b'\n' | b'\r' | b'"') {
                return Some(at);
            }
            at += 1;
        }
    }
}
