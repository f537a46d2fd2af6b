//! Writing and saying all that a run of `judge` has found.

use std::io::{self, Write};
use std::time::Instant;

use ladderpipe_grader::{EarlierRun, Judgement, SolutionChange, Submissions};
use ladderpipe_io::Message;
use ladderpipe_io::report::Summary;

use super::class::ClassOutputs;
use super::sink::Sink;
use super::tables::{Audience, Tables};
use crate::exit::Exit;
use crate::ui;

/// The outputs of a run, begun before its work so that a bad one is refused at once.
pub(crate) struct JudgementOutput {
    pub(crate) save: Option<Sink>,
    pub(crate) tables: Tables,
    pub(crate) class: Option<ClassOutputs>,
    pub(crate) is_standard_output_free: bool,
    pub(crate) start: Instant,
}

impl JudgementOutput {
    pub(crate) fn finish(
        mut self,
        solutions: &Submissions,
        judgement: &Judgement,
        earlier: Option<&EarlierRun>,
        warnings: Vec<Message>,
    ) -> anyhow::Result<Exit> {
        ui::unjudged(judgement, self.class.is_some());
        if let Some(save) = self.save.take() {
            save_counterexample(judgement, save)?;
        }
        let mut summary = Summary { warnings, ..judgement.summary(ui::lang()) };
        let class = self.class.take();
        let gradebook = class.as_ref().map(|class| class.mark(solutions, judgement, &mut summary));
        let is_for_person = self.tables.has_one_for(Audience::Person);
        write_tables(judgement, &summary, std::mem::take(&mut self.tables))?;
        if class.is_some() {
            // The findings of a whole class would bury its scoreboard, and have their own pages.
            summary.findings.clear();
        }
        let mut of_changes = None;
        if let Some(earlier) = earlier {
            let since = earlier.compare(judgement, solutions.files());
            self.say_changes(&since.changes, summary)?;
            ui::say_since_baseline(&since, judgement);
            of_changes = Some(Exit::after_changes(&since, judgement.tally()));
        } else {
            self.say_verdicts(judgement, &summary, is_for_person)?;
        }
        let of_marks = class.zip(gradebook).map(|(class, it)| class.write(&it)).transpose()?;
        Ok(match (of_changes, of_marks) {
            (_, Some(Exit::Trouble)) => Exit::Trouble,
            _ => of_changes.or(of_marks).unwrap_or(Exit::of(judgement.tally())),
        })
    }

    fn say_verdicts(
        &self,
        judgement: &Judgement,
        summary: &Summary,
        is_for_person: bool,
    ) -> io::Result<()> {
        let width = if is_for_person { ui::output_width() } else { ui::error_width() };
        let text = ui::judgement_text(judgement, summary, width);
        if is_for_person {
            print_in_colour(&text)?;
        } else if !ui::is_quiet() || !summary.findings.is_empty() {
            ui::say(text);
        }
        ui::note(ui::judgement_line(judgement, self.start.elapsed()));
        Ok(())
    }

    /// Only a regression is explained.
    fn say_changes(&self, changes: &[SolutionChange], mut summary: Summary) -> io::Result<()> {
        let has_regressed =
            |name: &str| changes.iter().any(|it| it.is_regression() && it.solution == name);
        summary.findings.retain(|finding| has_regressed(&finding.title));
        if !summary.findings.is_empty() && !ui::is_quiet() {
            ui::say(ui::findings_text(&summary, ui::error_width()).trim_end());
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
    ui::despite_closed_pipe(saved.and_then(|()| save.commit()))
}

/// A person wants the verdict and the reason, and of the rows only what those do not tell.
fn write_tables(judgement: &Judgement, summary: &Summary, mut tables: Tables) -> io::Result<()> {
    tables.fill(|table, audience| match audience {
        Audience::Person if !ui::is_verbose() => judgement.write_notable_rows(table),
        _ => judgement.write_rows(table),
    })?;
    tables.commit(summary)
}

fn print_in_colour(text: &str) -> io::Result<()> {
    ui::despite_closed_pipe(writeln!(Sink::standard_output().for_person(), "{text}"))
}
