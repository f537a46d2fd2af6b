//! The page of an audit: its findings, and which cases catch which mistakes.

use std::borrow::Borrow;
use std::io::{self, Write};

use askama::Template;

use crate::visible::visible;
use crate::wording::grouped;
use crate::write::report::annex::{Annex, CoverageSheet};
use crate::write::report::gather::{Gatherer, KeptRow, Quota};
use crate::write::report::layout::{Layout, Page};
use crate::write::report::row::Row;
use crate::write::report::setup::Setup;
use crate::write::report::summary::Summary;

const QUOTA: Quota = Quota { short_run: 1000, failures: 1000, passing_rows: 0 };

pub(super) fn is_audit(setup: &Setup) -> bool {
    setup.place("finding").is_some()
}

pub(super) fn layout(setup: Setup) -> Box<dyn Layout> {
    Box::new(AuditPage { setup, gatherer: Gatherer::new(QUOTA) })
}

struct AuditPage {
    setup: Setup,
    gatherer: Gatherer,
}

#[derive(Template)]
#[template(path = "audit.html")]
struct Document<'a> {
    title: &'a str,
    summary: &'a Summary,
    findings: &'a [KeptRow],
    finding_count: u64,
    sheets: &'a [CoverageSheet],
}

impl Layout for AuditPage {
    fn add(&self, row: &Row<'_>, page: &mut Page) {
        self.gatherer.add(row, &mut page.gathered);
    }

    fn write(&self, page: &mut Page, _: &mut dyn Write) -> io::Result<()> {
        self.gatherer.append(&mut page.gathered);
        Ok(())
    }

    fn end(&self, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
        self.end_with(summary, &Annex::default(), out)
    }

    fn end_with(&self, summary: &Summary, annex: &Annex, out: &mut dyn Write) -> io::Result<()> {
        let all = self.gatherer.finish();
        let document = Document {
            title: self.setup.title,
            summary,
            findings: &all.kept,
            finding_count: all.rows,
            sheets: &annex.coverage,
        };
        writeln!(out, "{}", document.render().map_err(io::Error::other)?)
    }
}

/// A template hands its numbers over sometimes by value and sometimes by reference.
fn in_groups(number: impl Borrow<usize>) -> String {
    grouped(*number.borrow() as u64)
}
