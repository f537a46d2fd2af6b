//! The tables that a command is writing.

use std::io;

use ladderpipe_io::report::{Summary, TableWriter};

use super::sink::{Replacing, Sink};
use crate::ui;

/// Who a table is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Audience {
    /// It is an aligned table on standard output.
    Person,
    /// It is kept, or read by a program.
    Record,
}

#[derive(Default)]
pub(crate) struct Tables {
    pub(crate) writers: Vec<TableWriter<Sink>>,
    /// One for each writer.
    audiences: Vec<Audience>,
}

impl Tables {
    pub(super) fn add(&mut self, writer: TableWriter<Sink>, audience: Audience) {
        self.writers.push(writer);
        self.audiences.push(audience);
    }

    pub(crate) fn has_one_for(&self, audience: Audience) -> bool {
        self.audiences.contains(&audience)
    }

    /// Adds rows to each table.
    pub(crate) fn fill(
        &mut self,
        add_rows: impl Fn(&mut TableWriter<Sink>, Audience) -> io::Result<()>,
    ) -> io::Result<()> {
        for (writer, &audience) in self.writers.iter_mut().zip(&self.audiences) {
            ui::despite_closed_pipe(add_rows(writer, audience))?;
        }
        Ok(())
    }

    /// No file takes its name until every table is complete.
    pub(crate) fn finish(self, summary: &Summary, replacing: Replacing) -> io::Result<()> {
        let mut complete = Vec::new();
        for writer in self.writers {
            match writer.finish(summary) {
                Ok(sink) => complete.push(sink),
                Err(error) => ui::despite_closed_pipe(Err(error))?,
            }
        }
        // One file that must be kept does not cost the others their tables.
        let finished: Vec<_> = complete.into_iter().map(|sink| sink.finish(replacing)).collect();
        finished.into_iter().collect()
    }
}
