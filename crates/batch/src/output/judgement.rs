//! Writing and saying all that a run of `judge` has found.

use std::io::{self, Write, stderr, stdout};
use std::time::Instant;

use ladderpipe_grader::{EarlierRun, Gradebook, Judgement, Lang, SolutionChange, Submissions};
use ladderpipe_io::report::Summary;
use terminal_size::{Width, terminal_size_of};

use super::class::ClassOutputs;
use super::sink::{Replacing, Sink};
use super::tables::{Audience, Tables};
use crate::exit::Exit;
use crate::ui;

/// The outputs of a run, begun before its work so that a bad one is refused at once.
pub(crate) struct JudgementOutput {
    pub(crate) save: Option<Sink>,
    pub(crate) tables: Tables,
    pub(crate) class: Option<ClassOutputs>,
    pub(crate) is_standard_output_free: bool,
    pub(crate) lang: Lang,
    pub(crate) start: Instant,
}

impl JudgementOutput {
    pub(crate) fn finish(
        mut self,
        solutions: &Submissions,
        judgement: &Judgement,
        earlier: Option<&EarlierRun>,
    ) -> anyhow::Result<Exit> {
        judgement.unjudged.iter().for_each(ui::unjudged);
        if let Some(save) = self.save.take() {
            save_counterexample(judgement, save)?;
        }
        let mut summary = judgement.summary(self.lang);
        let is_for_person = self.tables.has_one_for(Audience::Person);
        write_tables(judgement, &summary, std::mem::take(&mut self.tables))?;
        let mut gradebook = None;
        if let Some(class) = self.class.take() {
            class.finish(gradebook.insert(Gradebook::of(solutions, judgement, self.lang)))?;
            // The findings of a whole class would bury its scoreboard, and have their own pages.
            summary.findings.clear();
        }
        if let Some(earlier) = earlier {
            let changes = earlier.changes_in(judgement);
            self.say_changes(&changes, summary)?;
            ui::note(ui::regressions_line(&changes, judgement));
            return Ok(Exit::after_changes(&changes, judgement.tally()));
        }
        self.say_verdicts(judgement, &summary, is_for_person)?;
        let exit = Exit::of(judgement.tally());
        let Some(gradebook) = gradebook else { return Ok(exit) };
        ui::note(ui::gradebook_line(&gradebook, self.lang));
        // A try that does not count fails nobody, but our own trouble with it is still trouble.
        Ok(if exit == Exit::Trouble { exit } else { Exit::of(gradebook.tally()) })
    }

    fn say_verdicts(
        &self,
        judgement: &Judgement,
        summary: &Summary,
        is_for_person: bool,
    ) -> io::Result<()> {
        let terminal =
            if is_for_person { terminal_size_of(stdout()) } else { terminal_size_of(stderr()) };
        let width = terminal.map(|(Width(columns), _)| columns.into());
        let text = ui::judgement_text(judgement, summary, self.lang, width);
        if is_for_person {
            print_in_colour(&text)?;
        } else if !ui::is_quiet() || !summary.findings.is_empty() {
            ui::say(text);
        }
        ui::note(ui::judgement_line(judgement, self.lang, self.start.elapsed()));
        Ok(())
    }

    /// Only a regression is explained.
    fn say_changes(&self, changes: &[SolutionChange], mut summary: Summary) -> io::Result<()> {
        let has_regressed =
            |name: &str| changes.iter().any(|it| it.is_regression() && it.solution == name);
        summary.findings.retain(|finding| has_regressed(&finding.title));
        if !summary.findings.is_empty() {
            ui::note(ui::findings_text(&summary, None).trim_end());
        }
        for line in changes.iter().map(ui::change_line) {
            if self.is_standard_output_free {
                print_in_colour(&line)?;
            } else {
                ui::say(line);
            }
        }
        Ok(())
    }
}

fn save_counterexample(judgement: &Judgement, mut save: Sink) -> io::Result<()> {
    let Some(counterexample) = judgement.first_counterexample() else { return Ok(()) };
    let saved = save.write_all(&counterexample.test.input);
    ui::despite_closed_pipe(saved.and_then(|()| save.finish(Replacing::Any)))
}

/// A person wants the verdict and the reason, and of the rows only what those do not tell.
fn write_tables(judgement: &Judgement, summary: &Summary, mut tables: Tables) -> io::Result<()> {
    tables.fill(|table, audience| match audience {
        Audience::Person => judgement.write_notable_rows(table),
        Audience::Record => judgement.write_rows(table),
    })?;
    tables.finish(summary, Replacing::after(judgement.tally()))
}

fn print_in_colour(text: &str) -> io::Result<()> {
    ui::despite_closed_pipe(writeln!(Sink::standard_output().in_colour(), "{text}"))
}
