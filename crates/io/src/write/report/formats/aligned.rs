//! An aligned table for a person.

use std::io::{self, Write};

use crate::visible::visible;
use crate::wording::grouped;
use crate::write::report::boxed::boxed;
use crate::write::report::encoder::{Encoder, Ending, Quota, RowBuffer, RowCounts};
use crate::write::report::figures::TerminalFigures;
use crate::write::report::format::TableKind;
use crate::write::report::row::{KeptRow, Row};
use crate::write::report::writer::{AnyEncoder, Setup};

const ON_A_TERMINAL: Quota = Quota { short_run: 200, failures: 50, passing_rows: 10 };
/// Elsewhere every row is written, in boxes of this many, so that memory does not grow.
const ROWS_IN_BOX: usize = 1000;

pub(in crate::write::report) fn encoder(setup: Setup) -> AnyEncoder {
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
