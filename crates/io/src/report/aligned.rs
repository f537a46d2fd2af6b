//! An aligned table for a person.

use std::io::{self, Write};

use comfy_table::presets::UTF8_FULL_CONDENSED;
use comfy_table::{CellAlignment, ContentArrangement};

use super::encoder::{Encoder, Ending, Quota, RowBuffer, RowCounts};
use super::figures::TerminalFigures;
use super::format::TableKind;
use super::row::{KeptRow, Row};
use super::writer::{AnyEncoder, Setup};
use crate::wording::grouped;
use crate::wording::visible;

const ON_A_TERMINAL: Quota = Quota { short_run: 200, failures: 50, passing_rows: 10 };
/// Elsewhere every row is written, in boxes of this many, so that memory does not grow.
const ROWS_IN_BOX: usize = 1000;

pub(super) fn encoder(setup: Setup) -> AnyEncoder {
    if !setup.terminal {
        AnyEncoder::new(EveryRow { waiting: Vec::new() }, setup)
    } else if setup.kind == TableKind::Figures {
        AnyEncoder::new(TerminalFigures, setup)
    } else {
        AnyEncoder::new(FirstRows, setup)
    }
}

/// For a terminal: what fits on a few screens.
struct FirstRows;

impl Encoder for FirstRows {
    fn add(row: &Row<'_>, buffer: &mut RowBuffer) {
        buffer.select(row, ON_A_TERMINAL);
    }

    fn end(&mut self, ending: Ending<'_>, out: &mut dyn Write) -> io::Result<()> {
        let selected = ending.selected.within(ON_A_TERMINAL);
        write_box(&selected.kept, ending.setup, out)?;
        let shown = selected.kept.len() as u64;
        let RowCounts { rows, failures } = selected.counts;
        if shown == rows {
            return Ok(());
        }
        let rows = grouped(rows);
        if failures == 0 {
            writeln!(out, "The first {shown} of {rows} rows; -o FILE writes them all.")
        } else {
            let failures = grouped(failures);
            writeln!(out, "{shown} of {failures} failures; -o FILE writes all {rows} rows.")
        }
    }
}

/// For a file or a pipe.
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
                write_box(&self.waiting, &buffer.setup, out)?;
                self.waiting.clear();
            }
        }
        Ok(())
    }

    fn end(&mut self, ending: Ending<'_>, out: &mut dyn Write) -> io::Result<()> {
        write_box(&self.waiting, ending.setup, out)
    }
}

/// On a terminal, a column that is empty in all these rows is left out.
fn write_box(rows: &[KeptRow], setup: &Setup, out: &mut dyn Write) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    let mut places: Vec<usize> = (0..setup.columns.len()).collect();
    if setup.terminal {
        places.retain(|&place| rows.iter().any(|row| !row.shown(place).is_empty()));
    }
    let text = |row: &KeptRow, place: usize| {
        let is_painted = setup.colour && Setup::is_status(&setup.columns[place]);
        if is_painted { row.status.to_string() } else { row.shown(place) }
    };
    let header = places.iter().map(|&place| visible(&setup.columns[place]).into_owned());
    let mut lines = vec![header.collect()];
    for row in rows {
        lines.push(places.iter().map(|&place| text(row, place)).collect());
    }
    writeln!(out, "{}", boxed(&lines, setup.terminal))
}

/// A header and rows in a box, which may have to `fit` the terminal. Numbers align to the right.
pub(super) fn boxed(lines: &[Vec<String>], fit: bool) -> String {
    let Some((header, rows)) = lines.split_first() else { return String::new() };
    let mut table = comfy_table::Table::new();
    table.load_style(UTF8_FULL_CONDENSED).set_header(header).add_rows(rows);
    if fit && terminal_width().is_some() {
        table.set_content_arrangement(ContentArrangement::Dynamic);
    }
    for (place, (column, name)) in table.column_iter_mut().zip(header).enumerate() {
        let mut cells = rows.iter().filter_map(|row| row.get(place));
        if name != "id" && cells.all(|cell| is_number(cell)) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.to_string()
}

/// In characters. A terminal that reports a width of 0 does not know its own.
pub(super) fn terminal_width() -> Option<usize> {
    comfy_table::Table::new().width().map(usize::from).filter(|&width| width > 0)
}

fn is_number(cell: &str) -> bool {
    cell.bytes().all(|byte| byte.is_ascii_digit() || b"-.,/%".contains(&byte))
}
