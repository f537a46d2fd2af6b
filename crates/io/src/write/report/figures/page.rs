//! One self-contained page: the plots, and then every figure.

use std::io::{self, Write};

use askama::Template;

use super::charts;
use super::plot::Plot;
use super::series::Figure;
use crate::write::report::encoder::{Encoder, Ending, Quota, RowBuffer};
use crate::write::report::row::Row;
use crate::write::report::summary::Summary;
use crate::write::report::writer::Setup;

/// These follow from the header of the page or from the ratio, so only a program needs them.
const HIDDEN_COLUMNS: &[&str] =
    &["version", "processor", "instruction_set", "max_added", "baseline_cases_per_s"];

#[derive(Template)]
#[template(path = "figures.html")]
struct FiguresDocument<'a> {
    title: &'a str,
    summary: &'a Summary,
    conditions: Option<String>,
    sections: [PlotSection; 3],
    /// Those that hold anything. The page serves as a baseline, so it leaves out no others.
    columns: Vec<&'a str>,
    figures: &'a [Figure<'a>],
}

struct PlotSection {
    heading: &'static str,
    /// How to read its plots.
    note: &'static str,
    /// What stands in its place if there are none.
    without_plots: &'static str,
    /// One for each problem.
    plots: Vec<Plot>,
}

pub(in crate::write::report) struct FiguresPage;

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
    let plots = |chart: fn(&[Figure<'_>]) -> Option<Plot>| {
        let problems = figures.chunk_by(|one, other| one.text("problem") == other.text("problem"));
        problems.filter_map(chart).collect()
    };
    let sections = [
        PlotSection {
            heading: "Throughput by stage",
            note: "End to end is parsing, solving and formatting together.",
            without_plots: "Nothing was measured.",
            plots: plots(charts::stages),
        },
        PlotSection {
            heading: "Scaling by threads",
            note: "The speed-up over the fewest threads. The dashed line is perfect scaling.",
            without_plots: "Only one number of threads was measured; --threads 1,2,4 measures three.",
            plots: plots(charts::scaling),
        },
        PlotSection {
            heading: "The two engines",
            note: "Each engine has as many of the first cases as it solves in a fraction of a second.",
            without_plots: "Only one engine was measured.",
            plots: plots(charts::engines),
        },
    ];
    let is_in_use = |column: &&str| {
        *column == "engine" || figures.iter().any(|figure| !figure.text(column).is_empty())
    };
    let document = FiguresDocument {
        title: setup.title,
        summary,
        conditions: figures.first().and_then(Figure::conditions),
        sections,
        columns: setup.columns.iter().map(String::as_str).filter(is_in_use).collect(),
        figures,
    };
    document.render().map_err(io::Error::other)
}
