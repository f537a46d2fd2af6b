//! Keeping every figure until the end. There are few.

use std::io::{self, Write};
use std::sync::Mutex;

use super::series::Figure;
use crate::lock::lock;
use crate::write::report::gather::KeptRow;
use crate::write::report::layout::{Layout, Page};
use crate::write::report::row::Row;
use crate::write::report::setup::Setup;
use crate::write::report::summary::Summary;

pub(super) struct AllFigures<D> {
    setup: Setup,
    rows: Mutex<Vec<KeptRow>>,
    draw: D,
}

impl<D: Fn(&[Figure<'_>], &Summary) -> io::Result<String>> AllFigures<D> {
    pub(super) fn new(setup: Setup, draw: D) -> Self {
        Self { setup, rows: Mutex::default(), draw }
    }
}

impl<D: Fn(&[Figure<'_>], &Summary) -> io::Result<String> + Send + Sync> Layout for AllFigures<D> {
    fn add(&self, row: &Row<'_>, page: &mut Page) {
        page.gathered.kept.push(KeptRow::of(row));
    }

    fn write(&self, page: &mut Page, _: &mut dyn Write) -> io::Result<()> {
        lock(&self.rows).append(&mut page.gathered.kept);
        Ok(())
    }

    fn end(&self, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
        let rows = lock(&self.rows);
        let figures: Vec<_> = rows.iter().map(|row| Figure { row, setup: &self.setup }).collect();
        writeln!(out, "{}", (self.draw)(&figures, summary)?)
    }
}
