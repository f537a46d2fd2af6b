//! The page of an audit: its findings, and which cases catch which mistakes.

use std::borrow::Borrow;
use std::io::{self, Write};

use askama::Template;

use crate::visible::visible;
use crate::wording::grouped;
use crate::write::report::coverage::CoverageSheet;
use crate::write::report::encoder::{Encoder, Ending, Quota, RowBuffer};
use crate::write::report::row::{KeptRow, Row};
use crate::write::report::summary::Summary;

const QUOTA: Quota = Quota { short_run: 1000, failures: 1000, passing_rows: 0 };

pub(super) struct AuditPage;

#[derive(Template)]
#[template(path = "audit.html")]
struct AuditDocument<'a> {
    title: &'a str,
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
