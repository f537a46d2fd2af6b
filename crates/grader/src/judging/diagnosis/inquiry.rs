//! The order in which a failure is looked into.

use std::collections::HashMap;

use ladderpipe_core::{Kind, Problem};
use ladderpipe_io::{Message, Verdict};
use ladderpipe_judge::{Builder, Program};

use super::bad_index::{line_at_fault, out_of_bounds};
use super::conclusion::Diagnosis;
use super::missed_fix::{ask_about_fixes, missed_fix};
use super::plain::reading_or_printing;
use super::probes::Probes;
use super::shared::shared_features;
use super::simulated::simulated_mistake;
use super::slow::{has_tried_too_much, too_slow};
use crate::error::Error;
use crate::judging::counterexample::Counterexample;
use crate::judging::runners::Runners;
use crate::judging::trials::{Trial, Trials};
use crate::problem::Test;

/// How far a failure is looked into.
#[derive(Clone, Copy)]
pub(crate) struct DiagnosisSettings {
    pub(crate) shrinks: bool,
    pub(crate) diagnoses: bool,
}

/// Looks into the failures of one run, which share their probes.
pub(in crate::judging) struct Diagnoser<'a> {
    runners: &'a Runners,
    builder: &'a Builder,
    settings: DiagnosisSettings,
    probes: HashMap<Problem, Probes>,
}

impl<'a> Diagnoser<'a> {
    /// Probes take a while to make, so they are made once for each problem of the `failed` tests.
    pub(in crate::judging) fn new<'b>(
        runners: &'a Runners,
        builder: &'a Builder,
        settings: DiagnosisSettings,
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
        let DiagnosisSettings { shrinks, diagnoses } = self.settings;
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
            Some(probes) => PuzzleDiagnoser { trials, probes, builder, shrinks }.run(&mut shown),
            None => of_any_problem(&trials, builder, &shown),
        };
        match diagnosis {
            // The verdict stands even if the diagnosis breaks down, and so does the best case so far.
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
    let mut diagnosis = reading_or_printing(trials);
    if diagnosis.is_none() && shown.result.verdict != Verdict::TimeLimit {
        diagnosis = out_of_bounds(trials, builder, shown)?;
    }
    Ok(diagnosis.unwrap_or_default())
}

/// Finds why one program fails on a puzzle, and a case that shows it.
struct PuzzleDiagnoser<'a> {
    trials: Trials<'a>,
    probes: &'a Probes,
    builder: &'a Builder,
    /// Whether the counterexample is to be made small.
    shrinks: bool,
}

impl PuzzleDiagnoser<'_> {
    /// It makes `shown`, which is the first failure, the best counterexample that it comes upon.
    fn run(&mut self, shown: &mut Counterexample) -> Result<Diagnosis, Error> {
        if self.trials.first_failure().result.verdict == Verdict::TimeLimit {
            return self.of_a_time_out();
        }
        self.survey()?;
        if let Some(diagnosis) = reading_or_printing(&self.trials) {
            self.shrink(shown)?;
            return Ok(diagnosis);
        }
        if let Some(found) = simulated_mistake(&mut self.trials, self.probes, self.shrinks)? {
            *shown = Counterexample::of(found.shown);
            let line = line_at_fault(&self.trials, self.builder, shown)?;
            return Ok(Diagnosis { line, ..found.diagnosis });
        }
        if let Some(diagnosis) = too_slow(&self.trials, self.probes.kind()) {
            return Ok(diagnosis);
        }
        self.shrink(shown)?;
        let seeks_fixes = match self.probes.kind() {
            Kind::Ladder => true,
            Kind::Pipe => false,
        };
        if seeks_fixes {
            ask_about_fixes(&mut self.trials, self.probes)?;
        }
        let shared = shared_features(&mut self.trials, self.probes)?;
        let mut diagnosis = out_of_bounds(&self.trials, self.builder, shown)?;
        if diagnosis.is_none() && seeks_fixes && !shown.passes_in_order {
            diagnosis = missed_fix(&mut self.trials)?;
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
            if let Some(diagnosis) = reading_or_printing(&self.trials) {
                return Ok(diagnosis);
            }
        }
        if has_tried_too_much(&self.trials) {
            self.survey()?;
        }
        Ok(too_slow(&self.trials, self.probes.kind()).unwrap_or_default())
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
