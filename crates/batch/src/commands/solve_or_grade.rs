//! What `solve` and `grade` share.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::ensure;
use ladderpipe_grader::{Grader, Reader, Task, Totals};

use super::sources;
use crate::exit::Exit;
use crate::output::{Outputs, Replacing, TableFlags};
use crate::ui;

pub(super) struct Solving<'a> {
    pub(super) grader: Grader,
    pub(super) reader: Reader,
    pub(super) sources: &'a [PathBuf],
    pub(super) outputs: Outputs,
    pub(super) tables: &'a TableFlags,
    /// Whether it stands in for a solution, and so says nothing unless there is a fault.
    pub(super) is_bare: bool,
}

impl Solving<'_> {
    pub(super) fn run(mut self) -> anyhow::Result<Exit> {
        let start = Instant::now();
        let mut tables = self.tables.begin(self.grader.setup(), &mut self.outputs)?;
        // A spinner would scribble over cases as they are typed.
        if !sources::are_typed(self.sources) {
            self.grader = self.grader.control(ui::control());
        }

        let totals = self.grader.write(&mut self.reader, &mut tables.writers)?;

        if totals.is_cut_short {
            return Ok(exit_code(&totals));
        }
        let mut finished = Ok(());
        if totals.tally.total() > 0 {
            finished = tables.finish(&totals.summary(), Replacing::after(totals.tally));
        }
        ui::report_troubles(&totals);
        finished?;
        ensure!(totals.tally.total() > 0, "no case found{}", ui::files_skipped(&totals));
        if !self.is_bare {
            ui::note(ui::totals_line(&totals, start.elapsed()));
        }
        if matches!(totals.task, Task::WriteAnswers { .. }) {
            ui::note(ui::answer_files_line(&totals));
        }
        Ok(exit_code(&totals))
    }
}

fn exit_code(totals: &Totals) -> Exit {
    if totals.write_failures.is_empty() { Exit::of(totals.tally) } else { Exit::Trouble }
}
