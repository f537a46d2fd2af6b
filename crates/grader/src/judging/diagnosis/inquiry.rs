//! The order in which a failure is looked into.

use std::collections::HashMap;

use ladderpipe_core::{Kind, Problem};
use ladderpipe_io::{Message, Verdict};
use ladderpipe_judge::{Builder, Program};

use super::conclusion::Diagnosis;
use super::probes::Probes;
use super::{bad_index, missed_fix, plain, shared, simulated, slow};
use crate::error::Error;
use crate::judging::counterexample::Counterexample;
use crate::judging::runners::Runners;
use crate::judging::trials::{Trial, Trials};
use crate::problem::Test;

/// How far a failure is looked into.
#[derive(Clone, Copy)]
pub(crate) struct InquirySettings {
    pub(crate) shrinks: bool,
    pub(crate) diagnoses: bool,
}

/// What the inquiries into the failures of one run share.
pub(in crate::judging) struct Inquiries<'a> {
    runners: &'a Runners,
    builder: &'a Builder,
    settings: InquirySettings,
    probes: HashMap<Problem, Probes>,
}

impl<'a> Inquiries<'a> {
    /// Probes take a while to make, so they are made once for each problem of the `failed` tests.
    pub(in crate::judging) fn new<'b>(
        runners: &'a Runners,
        builder: &'a Builder,
        settings: InquirySettings,
        failed: impl Iterator<Item = &'b Test>,
    ) -> Self {
        let mut probes = HashMap::new();
        if settings.diagnoses {
            for puzzle in failed.filter_map(|test| test.puzzle.as_ref()) {
                probes.entry(puzzle.problem).or_insert_with(|| Probes::of(puzzle.problem));
            }
        }
        Self { runners, builder, settings, probes }
    }

    /// Finds a case that shows a program's `first` failure, and why it fails. `given` are all of
    /// its runs so far.
    pub(in crate::judging) fn look_into(
        &self,
        program: &Program,
        first: Trial,
        given: Vec<Trial>,
    ) -> Result<(Counterexample, Diagnosis), Error> {
        let InquirySettings { shrinks, diagnoses } = self.settings;
        let probes = first.test.puzzle.as_ref().and_then(|it| self.probes.get(&it.problem));
        let mut shown = Counterexample::of(first.clone());
        let mut trials = Trials::new(self.runners, program, first, given);
        if !diagnoses {
            if shrinks {
                shown = Counterexample::shrunk(&mut trials)?;
            }
            return Ok((shown, Diagnosis::default()));
        }
        let builder = self.builder;
        let diagnosis = match probes {
            Some(probes) => PuzzleInquiry { trials, probes, builder, shrinks }.run(&mut shown),
            None => of_any_problem(&trials, builder, &shown),
        };
        match diagnosis {
            // The verdict stands even if the inquiry breaks down, and so does the best case so far.
            Err(error) if error.is_about_one_solution() => Ok((shown, Diagnosis::default())),
            diagnosis => Ok((shown, diagnosis?)),
        }
    }
}

/// With no puzzle there is nothing more to ask, so only the mistakes that need none are sought.
fn of_any_problem(
    trials: &Trials<'_>,
    builder: &Builder,
    shown: &Counterexample,
) -> Result<Diagnosis, Error> {
    let mut diagnosis = plain::diagnose(trials);
    if diagnosis.is_none() && shown.result.verdict != Verdict::TimeLimit {
        diagnosis = bad_index::diagnose(trials, builder, shown)?;
    }
    Ok(diagnosis.unwrap_or_default())
}

/// Finds why one program fails on a puzzle, and a case that shows it.
struct PuzzleInquiry<'a> {
    trials: Trials<'a>,
    probes: &'a Probes,
    builder: &'a Builder,
    /// Whether the counterexample is to be made small.
    shrinks: bool,
}

impl PuzzleInquiry<'_> {
    /// It makes `shown`, which is the first failure, the best counterexample that it comes upon.
    fn run(&mut self, shown: &mut Counterexample) -> Result<Diagnosis, Error> {
        if self.trials.first_failure().result.verdict == Verdict::TimeLimit {
            return self.of_a_time_out();
        }
        self.survey()?;
        if let Some(diagnosis) = plain::diagnose(&self.trials) {
            self.shrink(shown)?;
            return Ok(diagnosis);
        }
        if let Some(found) = simulated::diagnose(&mut self.trials, self.probes, self.shrinks)? {
            *shown = Counterexample::of(found.shown);
            let line = bad_index::line_at_fault(&self.trials, self.builder, shown)?;
            return Ok(Diagnosis { line, ..found.diagnosis });
        }
        if let Some(diagnosis) = slow::diagnose(&self.trials, self.probes.kind()) {
            return Ok(diagnosis);
        }
        self.shrink(shown)?;
        let seeks_fixes = match self.probes.kind() {
            Kind::Ladder => true,
            Kind::Pipe => false,
        };
        if seeks_fixes {
            missed_fix::ask(&mut self.trials, self.probes)?;
        }
        let shared = shared::find(&mut self.trials, self.probes)?;
        let mut diagnosis = bad_index::diagnose(&self.trials, self.builder, shown)?;
        if diagnosis.is_none() && seeks_fixes && !shown.passes_in_order {
            diagnosis = missed_fix::diagnose(&mut self.trials)?;
        }
        Ok(Diagnosis { shared, ..diagnosis.unwrap_or_else(|| self.nameless()) })
    }

    fn nameless(&self) -> Diagnosis {
        // A probe is given little time, so one that runs out of it has not failed.
        let ended = self.trials.all().iter().filter(|it| it.result.verdict != Verdict::TimeLimit);
        let evidence = Message::new("evidence-none")
            .counting("failing", ended.clone().filter(|trial| !trial.has_passed()).count())
            .counting("tried", ended.count());
        Diagnosis::default().because(evidence)
    }

    /// A program that hangs would use up its time on each probe, so it is asked as little as can be.
    fn of_a_time_out(&mut self) -> Result<Diagnosis, Error> {
        if !self.trials.program.file_uses().is_empty() {
            self.trials.ask(self.probes.first_few())?;
            if let Some(diagnosis) = plain::diagnose(&self.trials) {
                return Ok(diagnosis);
            }
        }
        if slow::has_tried_too_much(&self.trials) {
            self.survey()?;
        }
        Ok(slow::diagnose(&self.trials, self.probes.kind()).unwrap_or_default())
    }

    /// A program that dies on every case would tell no more on further ones, and may die slowly.
    fn survey(&mut self) -> Result<(), Error> {
        if !self.trials.has_answered() {
            self.trials.ask(self.probes.first_few())?;
        }
        if self.trials.has_answered() {
            self.trials.ask(self.probes.survey())?;
        }
        Ok(())
    }

    fn shrink(&mut self, shown: &mut Counterexample) -> Result<(), Error> {
        if self.shrinks {
            *shown = Counterexample::shrunk(&mut self.trials)?;
        }
        Ok(())
    }
}
