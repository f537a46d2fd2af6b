//! An aligned table for a person.

use std::io::{self, Write};
use std::sync::Mutex;

use comfy_table::presets::UTF8_FULL_CONDENSED;
use comfy_table::{CellAlignment, ContentArrangement};

use super::gather::{Gatherer, Kept};
use super::{Layout, Page, Row, Setup, Summary, grouped, lock};

/// On a terminal, a run of more rows than this shows only its first failures.
const SHORT: u64 = 200;
const MOST_FAILURES: u64 = 50;
/// Elsewhere every row is written, in tables of this many, so that memory does not grow.
const ROWS_IN_BLOCK: usize = 1000;

pub(super) struct Table {
    setup: Setup,
    gatherer: Gatherer,
    block: Mutex<Vec<Kept>>,
}

impl Table {
    pub(super) fn new(setup: Setup) -> Self {
        Self { setup, gatherer: Gatherer::new(SHORT, MOST_FAILURES), block: Mutex::default() }
    }

    fn draw(&self, rows: &[Kept], out: &mut dyn Write) -> io::Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        let is_used = |at: &usize| rows.iter().any(|row| !row.cells[*at].is_empty());
        let used: Vec<usize> = (0..self.setup.columns.len())
            .filter(|at| !self.setup.terminal || is_used(at))
            .collect();
        let header = used.iter().map(|&at| self.setup.columns[at].to_owned()).collect();
        let painted = |row: &Kept| {
            let cell = |&at: &usize| match self.setup.columns[at] {
                "verdict" | "change" => row.status.to_string(),
                _ => row.cells[at].clone(),
            };
            used.iter().map(cell).collect()
        };
        let lines: Vec<Vec<String>> =
            [header].into_iter().chain(rows.iter().map(painted)).collect();
        writeln!(out, "{}", boxed(&lines, self.setup.terminal))
    }
}

/// A header and rows in a box, which may have to `fit` the terminal. Numbers align to the right.
pub fn boxed(lines: &[Vec<String>], fit: bool) -> String {
    let Some((header, rows)) = lines.split_first() else { return String::new() };
    let mut table = comfy_table::Table::new();
    table.load_style(UTF8_FULL_CONDENSED).set_header(header).add_rows(rows);
    if fit {
        table.set_content_arrangement(ContentArrangement::Dynamic);
    }
    let is_number =
        |cell: &String| cell.bytes().all(|byte| byte.is_ascii_digit() || b"-.,/%".contains(&byte));
    for (at, column) in table.column_iter_mut().enumerate() {
        if header[at] != "id" && rows.iter().all(|row| row.get(at).is_none_or(is_number)) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.to_string()
}

impl Layout for Table {
    fn add(&self, row: &Row<'_>, page: &mut Page) {
        if self.setup.terminal {
            self.gatherer.add(row, &mut page.gathered);
        } else {
            page.gathered.kept.push(Kept::of(&Row { case: None, ..*row }));
        }
    }

    fn write(&self, page: &mut Page, out: &mut dyn Write) -> io::Result<()> {
        if self.setup.terminal {
            self.gatherer.append(&mut page.gathered);
            return Ok(());
        }
        let mut block = lock(&self.block);
        for row in page.gathered.kept.drain(..) {
            block.push(row);
            if block.len() == ROWS_IN_BLOCK {
                self.draw(&std::mem::take(&mut *block), out)?;
            }
        }
        Ok(())
    }

    fn end(&self, _: &Summary, out: &mut dyn Write) -> io::Result<()> {
        self.draw(&lock(&self.block), out)?;
        let all = self.gatherer.finish(10);
        self.draw(&all.kept, out)?;
        let (shown, rows, failures) =
            (all.kept.len() as u64, grouped(all.rows), grouped(all.failures));
        match all.failures {
            _ if shown == all.rows => Ok(()),
            0 => writeln!(out, "The first {shown} of {rows} rows; -o FILE writes them all."),
            _ => writeln!(out, "{shown} of {failures} failures; -o FILE writes all {rows} rows."),
        }
    }
}
