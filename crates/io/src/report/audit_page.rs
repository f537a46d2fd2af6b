//! The page of an audit: its findings, and which cases catch which mistakes.

use std::borrow::Borrow;
use std::io::{self, Write};

use askama::Template;

use super::encoder::{Encoder, Ending, Quota, RowBuffer};
use super::page::Page;
use super::row::{KeptRow, Row};
use super::summary::Summary;
use crate::wording::grouped;
use crate::wording::visible;

const QUOTA: Quota = Quota { short_run: 1000, failures: 1000, passing_rows: 0 };

pub(super) struct AuditPage;

#[derive(Template)]
#[template(path = "audit.html")]
struct AuditDocument<'a> {
    title: &'a str,
    page: Page,
    summary: &'a Summary,
    findings: &'a [KeptRow],
    finding_count: u64,
    sheets: &'a [CoverageSheet],
}

impl Encoder for AuditPage {
    fn add(row: &Row<'_>, buffer: &mut RowBuffer) {
        buffer.select(row, QUOTA);
    }

    fn end(&mut self, ending: Ending<'_>, out: &mut dyn Write) -> io::Result<()> {
        let selected = ending.selected.within(QUOTA);
        let document = AuditDocument {
            title: ending.setup.title,
            page: Page::of(ending.setup, ending.summary),
            summary: ending.summary,
            findings: &selected.kept,
            finding_count: selected.counts.rows,
            sheets: &ending.summary.coverage,
        };
        writeln!(out, "{}", document.render().map_err(io::Error::other)?)
    }
}

/// A template hands its numbers over sometimes by value and sometimes by reference.
fn in_groups(number: impl Borrow<usize>) -> String {
    grouped(*number.borrow() as u64)
}

/// What the cases of one problem catch.
#[derive(Clone)]
pub struct CoverageSheet {
    /// Its heading.
    pub title: String,
    /// The ids of the cases that have a column. Those that are needed come first.
    pub columns: Vec<String>,
    /// How many of the columns are of needed cases.
    pub needed: usize,
    /// The cases in all.
    pub cases: usize,
    /// A row for each mistake.
    pub mistakes: Vec<MistakeRow>,
    /// How sizes and answers are spread.
    pub spreads: Vec<Spread>,
    /// The first ids of the cases that catch nothing that the needed ones do not.
    pub spare: Vec<String>,
    /// The number of all such cases.
    pub spare_count: usize,
}

/// Which cases catch one mistake.
#[derive(Clone)]
pub struct MistakeRow {
    /// The mistake's name, or the solution's.
    pub name: String,
    /// What such a program does.
    pub about: String,
    /// Whether it is caught in whichever way it is made.
    pub is_caught: bool,
    /// The number of cases that catch it in some way.
    pub caught_by: usize,
    /// For each column, whether its case does.
    pub cells: Vec<bool>,
}

/// A bar chart.
#[derive(Clone)]
pub struct Spread {
    /// What is counted.
    pub title: &'static str,
    /// The label of each bar, and its number of cases.
    pub bars: Vec<(String, usize)>,
}

impl Spread {
    /// A bar's length, where the longest has 100.
    fn percent(&self, count: &usize) -> usize {
        let most = self.bars.iter().map(|&(_, count)| count).max().unwrap_or(0);
        (100 * count).div_ceil(most.max(1))
    }
}
