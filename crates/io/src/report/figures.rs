//! The figures of a bench for a person: on a page with plots, and on a terminal.
//!
//! On a terminal no number may wrap. So what all figures share stands above them, and what a series
//! shares stands above that. The columns that are left fit in 80 characters.

use std::io::{self, Write};

use askama::Template;
use ladderpipe_messages::Message;

use super::aligned::terminal_width;
use super::encoder::{Encoder, Ending, Quota, RowBuffer};
use super::page::Page;
use super::plots::{Plot, engines, ratios, scaling, stages};
use super::row::{Cell, KeptRow, Row};
use super::summary::Summary;
use super::writer::Setup;

/// The figures of a series share these columns, and differ in their threads.
const SERIES_COLUMNS: &[&str] = &["problem", "stage", "engine"];

#[derive(Clone, Copy)]
pub(super) struct Figure<'a> {
    pub(super) row: &'a KeptRow,
    pub(super) setup: &'a Setup,
}

impl<'a> Figure<'a> {
    pub(super) fn all(rows: &'a [KeptRow], setup: &'a Setup) -> Vec<Self> {
        rows.iter().map(|row| Self { row, setup }).collect()
    }

    /// The cell for a person to read. It is empty if there is no such column.
    pub(super) fn text(&self, column: &str) -> String {
        self.setup.place(column).map(|place| self.row.shown(place)).unwrap_or_default()
    }

    /// The cell's number, if it is finite and above 0.
    pub(super) fn number(&self, column: &str) -> Option<f64> {
        match self.row.cell(self.setup.place(column)?) {
            Cell::Figure(number, _) => number.filter(|number| number.is_finite() && *number > 0.0),
            _ => None,
        }
    }

    /// Those of these cells that are not empty, as in `solve, fast`.
    pub(super) fn listed(&self, columns: &[&str]) -> String {
        let mut texts: Vec<String> = columns.iter().map(|column| self.text(column)).collect();
        texts.retain(|text| !text.is_empty());
        texts.join(", ")
    }

    fn series_name(&self) -> String {
        self.listed(SERIES_COLUMNS)
    }

    /// What it was measured with, as in `ladderpipe 0.1.0 on Apple M2, neon, --max-added 3`.
    fn conditions(&self) -> Option<String> {
        let machine = self.listed(&["processor", "instruction_set"]);
        let line = Message::new("bench-conditions").with("version", self.text("version"));
        let line = line.with("machine", &machine).with("cap", self.text("max_added"));
        (!machine.is_empty()).then(|| line.text(self.setup.lang))
    }
}

/// The figures of each step, which follow one another. None of the slices is empty.
pub(super) fn series<'a, 'b>(figures: &'a [Figure<'b>]) -> impl Iterator<Item = &'a [Figure<'b>]> {
    figures.chunk_by(|one, other| one.series_name() == other.series_name())
}

/// These follow from the header of the page or from the ratio, so only a program needs them.
const HIDDEN_COLUMNS: &[&str] =
    &["version", "processor", "instruction_set", "max_added", "baseline_cases_per_s"];

#[derive(Template)]
#[template(path = "figures.html")]
struct FiguresDocument<'a> {
    title: &'a str,
    page: Page,
    conditions: Option<String>,
    sections: Vec<PlotSection>,
    /// Those that hold anything. The page serves as a baseline, so it leaves out no others.
    columns: Vec<&'a str>,
    figures: &'a [Figure<'a>],
}

struct PlotSection {
    heading: String,
    /// How to read its plots, or why there are none.
    note: String,
    /// One for each problem.
    plots: Vec<Plot>,
}

pub(super) struct FiguresPage;

impl Encoder for FiguresPage {
    fn add(row: &Row<'_>, buffer: &mut RowBuffer) {
        buffer.select(row, Quota::EVERY_ROW);
    }

    fn end(&mut self, ending: Ending<'_>, out: &mut dyn Write) -> io::Result<()> {
        let figures = Figure::all(&ending.selected.kept, ending.setup);
        writeln!(out, "{}", page_of(&figures, ending.setup, ending.summary)?)
    }
}

fn page_of(figures: &[Figure<'_>], setup: &Setup, summary: &Summary) -> io::Result<String> {
    let section = |id: &str, chart: fn(&[Figure<'_>]) -> Option<Plot>| {
        let problems = figures.chunk_by(|one, other| one.text("problem") == other.text("problem"));
        let plots: Vec<Plot> = problems.filter_map(chart).collect();
        let note = if plots.is_empty() { "empty" } else { "note" };
        // A section that has no words for being empty is then left out.
        let note = setup.lang.find(&format!("{id}.{note}"))?.into();
        Some(PlotSection { heading: setup.lang.find(id)?.into(), note, plots })
    };
    let sections = [
        section("bench-page-ratios", ratios),
        section("bench-page-stages", stages),
        section("bench-page-scaling", scaling),
        section("bench-page-engines", engines),
    ];
    let is_in_use = |column: &&str| {
        *column == "engine" || figures.iter().any(|figure| !figure.text(column).is_empty())
    };
    let document = FiguresDocument {
        title: setup.title,
        page: Page::of(setup, summary),
        conditions: figures.first().and_then(Figure::conditions),
        sections: sections.into_iter().flatten().collect(),
        columns: setup.columns.iter().map(String::as_str).filter(is_in_use).collect(),
        figures,
    };
    document.render().map_err(io::Error::other)
}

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

pub(super) struct TerminalFigures;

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
    let Some(cases) = figure.number("cases") else { return figure.series_name() };
    let cases = Message::new("bench-cases").counting("count", cases as u64);
    cases.about(figure.series_name()).text(figure.setup.lang)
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
