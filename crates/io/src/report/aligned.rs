//! An aligned table for a person: a box or, on a terminal that is too narrow for that, a list.

use std::io::{self, Write};

use comfy_table::CellAlignment;
use comfy_table::presets::UTF8_FULL_CONDENSED;
use ladderpipe_messages::Message;
use unicode_width::UnicodeWidthStr;

use super::audit_page::TerminalAudit;
use super::encoder::{Encoder, Ending, Quota, RowBuffer, RowCounts};
use super::figures::TerminalFigures;
use super::format::TableKind;
use super::row::{KeptRow, Row, Status};
use super::writer::{AnyEncoder, Setup};
use crate::wording::visible;

const FIRST_ROWS: Quota = Quota { short_run: 200, failures: 50, passing_rows: 10 };
const FIRST_FAILURES: Quota = Quota { short_run: 0, passing_rows: 0, ..FIRST_ROWS };
/// Otherwise every row is written, in boxes of this many, so that memory does not grow.
const ROWS_IN_BOX: usize = 1000;
/// A narrow terminal does without these where they are the same in every row.
const OFTEN_THE_SAME: &[&str] = &["problem", "solution"];
/// In a list, each of these has a line of its own.
const WORDY: &[&str] = &["detail", "first failure"];

pub(super) fn encoder(setup: Setup) -> AnyEncoder {
    if setup.terminal && setup.kind == TableKind::Figures {
        AnyEncoder::new(TerminalFigures, setup)
    } else if setup.terminal && setup.kind == TableKind::Findings {
        AnyEncoder::new(TerminalAudit, setup)
    } else if setup.terminal && !setup.verbose {
        AnyEncoder::new(FirstRows, setup)
    } else {
        AnyEncoder::new(EveryRow { waiting: Vec::new() }, setup)
    }
}

/// For a terminal: what fits on a few screens.
struct FirstRows;

fn quota_of(setup: &Setup) -> Quota {
    if setup.shows_only_failures { FIRST_FAILURES } else { FIRST_ROWS }
}

impl Encoder for FirstRows {
    fn add(row: &Row<'_>, buffer: &mut RowBuffer) {
        buffer.select(row, quota_of(&buffer.setup));
    }

    fn end(&mut self, ending: Ending<'_>, out: &mut dyn Write) -> io::Result<()> {
        let Ending { setup, selected, .. } = ending;
        let selected = selected.within(quota_of(setup));
        write_rows(&selected.kept, setup, out)?;
        let shown = selected.kept.len() as u64;
        let RowCounts { rows, failures } = selected.counts;
        if shown == if setup.shows_only_failures { failures } else { rows } {
            return Ok(());
        }
        let note = match failures {
            0 => Message::new("shown-first-rows"),
            _ => Message::new("shown-first-failures").counting("failures", failures),
        };
        writeln!(out, "{}", note.counting("shown", shown).counting("rows", rows).text(setup.lang))
    }
}

/// For a file, a pipe, or a person who has asked for them all.
struct EveryRow {
    /// The rows of the next box.
    waiting: Vec<KeptRow>,
}

impl Encoder for EveryRow {
    fn add(row: &Row<'_>, buffer: &mut RowBuffer) {
        buffer.kept.push(KeptRow::of(&Row { case: None, ..*row }));
    }

    fn write(&mut self, buffer: &mut RowBuffer, out: &mut dyn Write) -> io::Result<()> {
        for row in buffer.kept.drain(..) {
            self.waiting.push(row);
            if self.waiting.len() == ROWS_IN_BOX {
                write_rows(&self.waiting, &buffer.setup, out)?;
                self.waiting.clear();
            }
        }
        Ok(())
    }

    fn end(&mut self, ending: Ending<'_>, out: &mut dyn Write) -> io::Result<()> {
        write_rows(&self.waiting, ending.setup, out)
    }
}

fn write_rows(rows: &[KeptRow], setup: &Setup, out: &mut dyn Write) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    let column = |(place, name): (usize, &String)| {
        let name = if setup.terminal { setup.label(name, setup.lang) } else { name };
        let cell = |row: &KeptRow| {
            if setup.terminal { row.said(place, setup.lang) } else { row.shown(place) }
        };
        Column { name: visible(name).into_owned(), cells: rows.iter().map(cell).collect() }
    };
    let mut table = AlignedTable {
        columns: setup.columns.iter().enumerate().map(column).collect(),
        statuses: rows.iter().map(|row| row.status).collect(),
        has_colour: setup.colour,
    };
    let width = setup.terminal.then(terminal_width).flatten();
    if setup.terminal {
        table.columns.retain(|column| column.cells.iter().any(|cell| !cell.is_empty()));
    }
    if table.box_within(width).is_none() {
        table.columns.retain(|it| !(OFTEN_THE_SAME.contains(&&*it.name) && it.is_all_the_same()));
    }
    writeln!(out, "{}", table.within(width))
}

/// Texts that are ready to be shown.
pub(super) struct AlignedTable {
    pub(super) columns: Vec<Column>,
    /// One for each row.
    pub(super) statuses: Vec<Status>,
    pub(super) has_colour: bool,
}

pub(super) struct Column {
    pub(super) name: String,
    /// One for each row.
    pub(super) cells: Vec<String>,
}

impl Column {
    fn is_all_the_same(&self) -> bool {
        self.cells.windows(2).all(|pair| pair[0] == pair[1])
    }
}

impl AlignedTable {
    /// A box if that fits, and otherwise a list, which keeps ids and paths whole. The list's long
    /// lines are left for the terminal's writer to fold.
    pub(super) fn within(&self, width: Option<usize>) -> String {
        self.box_within(width).unwrap_or_else(|| self.list())
    }

    /// Numbers align to the right.
    fn box_within(&self, width: Option<usize>) -> Option<String> {
        let mut table = comfy_table::Table::new();
        table.load_style(UTF8_FULL_CONDENSED).set_header(self.columns.iter().map(|it| &it.name));
        for row in 0..self.statuses.len() {
            table.add_row(self.columns.iter().map(|column| {
                let is_status = Setup::is_status(&column.name);
                if is_status { self.status(row) } else { column.cells[row].clone() }
            }));
        }
        for (drawn, column) in table.column_iter_mut().zip(&self.columns) {
            if column.name != "id" && column.cells.iter().all(|cell| is_number(cell)) {
                drawn.set_cell_alignment(CellAlignment::Right);
            }
        }
        let text = table.to_string();
        let top_edge = text.lines().next().unwrap_or_default();
        width.is_none_or(|width| top_edge.width() <= width).then_some(text)
    }

    /// For each row its status and its first cell, and below them the others.
    fn list(&self) -> String {
        let margin = self.statuses.iter().map(|status| status.word.len() + 2).max().unwrap_or(0);
        let entry = |(row, status): (usize, &Status)| {
            let columns = self.columns.iter().filter(|column| !Setup::is_status(&column.name));
            let mut cells = columns
                .map(|column| (column.name.as_str(), &column.cells[row]))
                .filter(|(_, cell)| !cell.is_empty());
            let gap = " ".repeat(margin - status.word.len());
            let first = cells.next().map_or("", |(_, cell)| cell);
            let mut lines = vec![format!("{}{gap}{first}", self.status(row))];
            let (wordy, short): (Vec<_>, Vec<_>) =
                cells.partition(|(name, _)| WORDY.contains(name));
            lines.push(short.into_iter().map(named).collect::<Vec<_>>().join(", "));
            lines.extend(wordy.into_iter().map(named));
            lines.retain(|line| !line.is_empty());
            lines.join(&format!("\n{:margin$}", ""))
        };
        self.statuses.iter().enumerate().map(entry).collect::<Vec<_>>().join("\n")
    }

    fn status(&self, row: usize) -> String {
        let status = self.statuses[row];
        if self.has_colour { status.to_string() } else { status.word.into() }
    }
}

/// A detail speaks for itself.
fn named((name, cell): (&str, &String)) -> String {
    if name == "detail" { cell.clone() } else { format!("{name} {cell}") }
}

/// In characters. A terminal that reports a width of 0 does not know its own.
pub(super) fn terminal_width() -> Option<usize> {
    comfy_table::Table::new().width().map(usize::from).filter(|&width| width > 0)
}

fn is_number(cell: &str) -> bool {
    cell.bytes().all(|byte| byte.is_ascii_digit() || b"-.,/%".contains(&byte))
}
