//! An aligned table for a person.

use std::io::{self, Write};
use std::sync::Mutex;

use crate::lock::lock;
use crate::wording::grouped;
use crate::write::report::boxed::boxed;
use crate::write::report::figures;
use crate::write::report::gather::{Gatherer, KeptRow, Quota};
use crate::write::report::layout::{Layout, Page};
use crate::write::report::row::Row;
use crate::write::report::setup::{FormatOptions, Setup};
use crate::write::report::summary::Summary;

const ON_A_TERMINAL: Quota = Quota { short_run: 200, failures: 50, passing_rows: 10 };
/// Elsewhere every row is written, in boxes of this many, so that memory does not grow.
const ROWS_IN_BOX: usize = 1000;

pub(in crate::write::report) fn layout(setup: Setup, options: FormatOptions) -> Box<dyn Layout> {
    let pen = Pen { setup, colour: options.colour };
    if setup.terminal && figures::are_figures(&setup) {
        figures::terminal_layout(setup, options)
    } else if setup.terminal {
        Box::new(FirstRows { pen, gatherer: Gatherer::new(ON_A_TERMINAL) })
    } else {
        Box::new(EveryRow { pen, waiting: Mutex::default() })
    }
}

/// Draws rows in a box.
struct Pen {
    setup: Setup,
    colour: bool,
}

impl Pen {
    fn draw(&self, rows: &[KeptRow], out: &mut dyn Write) -> io::Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        let mut places: Vec<usize> = (0..self.setup.columns.len()).collect();
        if self.setup.terminal {
            places.retain(|&place| rows.iter().any(|row| !row.shown(place).is_empty()));
        }
        let header = places.iter().map(|&place| self.setup.columns[place].to_owned());
        let mut lines = vec![header.collect()];
        for row in rows {
            lines.push(places.iter().map(|&place| self.text(row, place)).collect());
        }
        writeln!(out, "{}", boxed(&lines, self.setup.terminal))
    }

    fn text(&self, row: &KeptRow, place: usize) -> String {
        let is_painted = self.colour && Setup::is_status(self.setup.columns[place]);
        if is_painted { row.status.to_string() } else { row.shown(place) }
    }
}

/// For a terminal: what fits on a few screens.
struct FirstRows {
    pen: Pen,
    gatherer: Gatherer,
}

impl Layout for FirstRows {
    fn add(&self, row: &Row<'_>, page: &mut Page) {
        self.gatherer.add(row, &mut page.gathered);
    }

    fn write(&self, page: &mut Page, _: &mut dyn Write) -> io::Result<()> {
        self.gatherer.append(&mut page.gathered);
        Ok(())
    }

    fn end(&self, _: &Summary, out: &mut dyn Write) -> io::Result<()> {
        let all = self.gatherer.finish();
        self.pen.draw(&all.kept, out)?;
        let shown = all.kept.len() as u64;
        let rows = grouped(all.rows);
        if shown == all.rows {
            Ok(())
        } else if all.failures == 0 {
            writeln!(out, "The first {shown} of {rows} rows; -o FILE writes them all.")
        } else {
            let failures = grouped(all.failures);
            writeln!(out, "{shown} of {failures} failures; -o FILE writes all {rows} rows.")
        }
    }
}

/// For a file or a pipe.
struct EveryRow {
    pen: Pen,
    /// The rows of the next box.
    waiting: Mutex<Vec<KeptRow>>,
}

impl Layout for EveryRow {
    fn add(&self, row: &Row<'_>, page: &mut Page) {
        page.gathered.kept.push(KeptRow::of(&Row { case: None, ..*row }));
    }

    fn write(&self, page: &mut Page, out: &mut dyn Write) -> io::Result<()> {
        let mut waiting = lock(&self.waiting);
        for row in page.gathered.kept.drain(..) {
            waiting.push(row);
            if waiting.len() == ROWS_IN_BOX {
                self.pen.draw(&waiting, out)?;
                waiting.clear();
            }
        }
        Ok(())
    }

    fn end(&self, _: &Summary, out: &mut dyn Write) -> io::Result<()> {
        self.pen.draw(&lock(&self.waiting), out)
    }
}
