//! Finding the rows of a CSV, whatever their quoting.

use memchr::{memchr, memchr2};

use super::quick_row;
use super::quoting::{RowEnd, row_end};
use super::rows::{Cells, Damage, Row, Rows};
use super::table::CsvTable;
use crate::read::limits::ROW_BYTES;
use crate::read::slabs::{Cursor, Window};
use crate::read::table::Column;
use crate::read::text::quick::QuickParser;
use crate::read::text::{self, Line, after_line_end, space_width};

/// What is left of a broken row.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Skipping {
    #[default]
    Nothing,
    RestOfLine,
    LinesOfCase,
}

/// Cuts the rows of one window.
pub(super) struct Cutter<'a> {
    pub(super) table: &'a CsvTable,
    pub(super) window: Window<'a>,
    pub(super) cursor: &'a mut Cursor<Skipping>,
    pub(super) rows: &'a mut Rows,
}

/// The window ends before the next step can be taken.
struct NeedsMore;

impl Cutter<'_> {
    pub(super) fn cut(mut self, parser: &mut QuickParser) {
        while self.window.goes_on_at(self.cursor.at) {
            let step = if self.cursor.mode != Skipping::Nothing {
                self.skip_line()
            } else if self.take_quick_rows(parser) {
                Ok(())
            } else {
                self.take_any_row()
            };
            if step.is_err() {
                return;
            }
        }
    }

    /// Returns whether there was any.
    fn take_quick_rows(&mut self, parser: &mut QuickParser) -> bool {
        let Rows { waiting, cases, .. } = self.rows;
        let mut at = self.cursor.at;
        while self.window.goes_on_at(at) {
            // The cells are noted in their place, since a copy would wait for its own stores.
            waiting.queue.push_back(Row::Parsed(Cells::default()));
            let Some(Row::Parsed(cells)) = waiting.queue.back_mut() else { break };
            match quick_row::parse(self.table, self.window.text, at, cells, parser, &mut cases.all)
            {
                Some(next) => at = next,
                None => {
                    waiting.queue.pop_back();
                    break;
                }
            }
        }
        std::mem::replace(&mut self.cursor.at, at) != at
    }

    fn take_any_row(&mut self) -> Result<(), NeedsMore> {
        let Window { text, is_all, .. } = self.window;
        let separator = self.table.separator;
        let start = self.cursor.at;
        let is_past_limit = text.len() - start > ROW_BYTES;
        let rest = &text[start..text.len().min(start + ROW_BYTES)];
        match row_end(rest, separator, is_all && !is_past_limit) {
            RowEnd::At(end) => {
                if !is_empty_row(&rest[..end], separator) {
                    self.rows.waiting.queue.push_back(Row::Whole(start..start + end));
                }
                self.cursor.at = after_line_end(text, start + end);
            }
            RowEnd::OpenQuote(quote) => self.give_up_row(quote, Damage::OpenQuote),
            RowEnd::Unknown if !is_past_limit => return Err(NeedsMore),
            RowEnd::Unknown => match row_end(rest, separator, true) {
                RowEnd::OpenQuote(quote) => self.give_up_row(quote, Damage::FarQuote),
                _ => {
                    self.give_up_row(0, Damage::TooLong);
                    self.cursor.at += rest.strip_suffix(b"\r").unwrap_or(rest).len();
                }
            },
        }
        Ok(())
    }

    /// Notes the row at the cursor, of which so many bytes are sound, as broken.
    fn give_up_row(&mut self, sound: usize, damage: Damage) {
        let start = self.cursor.at..self.cursor.at + sound;
        *self.cursor = Cursor { at: start.end, mode: Skipping::RestOfLine };
        self.rows.waiting.queue.push_back(Row::Broken { start, damage });
    }

    /// Passes over a line of what is left of a broken row, so that the rows after it are still read.
    fn skip_line(&mut self) -> Result<(), NeedsMore> {
        let Window { text, is_all, .. } = self.window;
        let rest = &text[self.cursor.at..];
        let end = memchr2(b'\n', b'\r', rest);
        let line = &rest[..end.unwrap_or(rest.len())];
        let may_start_row = self.cursor.mode == Skipping::LinesOfCase && line.len() <= ROW_BYTES;
        if may_start_row && end.is_none() && !is_all {
            return Err(NeedsMore);
        }
        if may_start_row && self.starts_row(line) {
            self.cursor.mode = Skipping::Nothing;
            return Ok(());
        }
        let mode = if end.is_some() { Skipping::LinesOfCase } else { Skipping::RestOfLine };
        *self.cursor = Cursor { at: after_line_end(text, self.cursor.at + line.len()), mode };
        Ok(())
    }

    /// Whether a line is the start of a row, and not a rung or a row of a grid.
    fn starts_row(&self, line: &[u8]) -> bool {
        let separator = self.table.separator;
        if line.first() == Some(&b'"') {
            return line.get(1).is_some_and(|&next| next != separator);
        }
        let first_end = memchr(separator, line);
        let first_cell = &line[..first_end.unwrap_or(line.len())];
        let mut words = Line::unnumbered(first_cell).words();
        if self.table.columns[0] == Some(Column::Input) {
            let is_like_header = words.next().and_then(|word| word.value()) >= Some(2);
            return is_like_header
                && words.count() >= 2
                && text::single_case(first_cell, 0).is_ok();
        }
        let is_like_rung = words.next().is_some_and(|word| word.is_numeric())
            && words.next().is_some_and(|word| word.bytes()[0].is_ascii_digit());
        first_end.is_some() && !is_like_rung
    }
}

/// Whether it holds nothing but separators, quotes and space, as spreadsheets save an empty row.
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
