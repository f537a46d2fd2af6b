//! Figures on a terminal, where no number may wrap.
//!
//! What all figures share stands above them, and what a series shares stands above that. The
//! columns that are left fit in 80 characters.

use std::io::{self, Write};

use super::series::{Figure, series};
use crate::wording::counted;
use crate::write::report::boxed::terminal_width;
use crate::write::report::encoder::{Encoder, Ending, Quota, RowBuffer};
use crate::write::report::row::Row;

const USUAL_WIDTH: usize = 80;
/// Each column that is shown, with its heading.
const COLUMNS: &[(&str, &str)] = &[
    ("threads", "threads"),
    ("cases_per_s", "cases/s"),
    ("mb_per_s", "MB/s"),
    ("median_ms", "ms"),
    ("spread_pct", "spread%"),
    ("speedup", "speed-up"),
    ("efficiency", "efficiency"),
    ("ratio", "ratio"),
    ("change", "change"),
];
/// A narrow terminal goes without these, in this order. They follow from the others.
const DISPENSABLE: &[&str] = &["median_ms", "mb_per_s", "efficiency", "speedup"];

struct FigureColumn {
    name: &'static str,
    heading: &'static str,
    width: usize,
}

pub(in crate::write::report) struct TerminalFigures;

impl Encoder for TerminalFigures {
    fn add(row: &Row<'_>, buffer: &mut RowBuffer) {
        buffer.select(row, Quota::EVERY_ROW);
    }

    fn end(&mut self, ending: Ending<'_>, out: &mut dyn Write) -> io::Result<()> {
        let figures = Figure::all(&ending.selected.kept, ending.setup);
        let width = terminal_width().unwrap_or(USUAL_WIDTH);
        writeln!(out, "{}", text_within(&figures, width, ending.setup.colour))
    }
}

fn text_within(figures: &[Figure<'_>], width: usize, colour: bool) -> String {
    let mut columns = columns_in_use(figures);
    for name in DISPENSABLE {
        if width_of(&columns, " ") > width {
            columns.retain(|column| column.name != *name);
        }
    }
    let gap = if width_of(&columns, "  ") <= width { "  " } else { " " };
    let line_of = |cell: &dyn Fn(&FigureColumn) -> String| {
        columns.iter().map(cell).collect::<Vec<_>>().join(gap).trim_end().to_owned()
    };

    let mut lines = Vec::from_iter(figures.first().and_then(Figure::conditions));
    lines.push(line_of(&|column| column.padded(column.heading)));
    for series in series(figures) {
        lines.push(title(&series[0]));
        for figure in series {
            lines.push(line_of(&|column| column.cell(figure, colour)));
        }
    }
    lines.join("\n")
}

fn columns_in_use(figures: &[Figure<'_>]) -> Vec<FigureColumn> {
    let mut columns = Vec::new();
    for &(name, heading) in COLUMNS {
        let widest = figures.iter().map(|figure| figure.text(name).len()).max().unwrap_or(0);
        if widest > 0 {
            columns.push(FigureColumn { name, heading, width: widest.max(heading.len()) });
        }
    }
    columns
}

fn width_of(columns: &[FigureColumn], gap: &str) -> usize {
    let with_gaps: usize = columns.iter().map(|column| column.width + gap.len()).sum();
    with_gaps.saturating_sub(gap.len())
}

fn title(figure: &Figure<'_>) -> String {
    match figure.number("cases") {
        Some(cases) => format!("{}: {}", figure.series_name(), counted(cases as u64, "case")),
        None => figure.series_name(),
    }
}

impl FigureColumn {
    fn padded(&self, text: &str) -> String {
        format!("{text:>0$}", self.width.min(u16::MAX.into()))
    }

    fn cell(&self, figure: &Figure<'_>, colour: bool) -> String {
        let text = figure.text(self.name);
        if colour && self.name == "change" && !text.is_empty() {
            let style = figure.row.status.tone.style();
            return format!("{style}{}{style:#}", self.padded(&text));
        }
        self.padded(&text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::Verdict;
    use crate::write::report::row::{Cell, KeptRow};
    use crate::write::report::writer::Setup;

    #[test]
    fn the_widest_figures_fit_in_80_columns_and_a_narrower_terminal_loses_whole_columns() {
        #[rustfmt::skip]
        let setup = Setup::new("", &[
            "threads", "cases_per_s", "mb_per_s", "median_ms", "spread_pct", "speedup", "efficiency", "ratio", "change",
        ]);
        let texts = "1024 1234567890 123456 60000.000 1234.5 512.00 0.50 1000.00 slower";
        let cells: Vec<Cell<'_>> = texts.split(' ').map(Cell::Word).collect();
        let row = KeptRow::of(&Row { cells: &cells, status: Verdict::Solved.into(), case: None });
        let numbers_within = |width| {
            let drawn = text_within(&[Figure { row: &row, setup: &setup }], width, false);
            assert!(drawn.lines().all(|line| line.len() <= width), "{drawn}");
            drawn.lines().last().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
        };
        assert_eq!(numbers_within(80), texts);
        assert_eq!(numbers_within(50), "1024 1234567890 1234.5 512.00 1000.00 slower");
    }
}
