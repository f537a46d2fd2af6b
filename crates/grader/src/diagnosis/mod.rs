//! Finding a small case on which a program fails, and naming its mistake.
//!
//! A wrong name is worse than none, so a mistake is named only if it accounts for the first failure
//! and no run speaks against it. `trials` holds the program's runs, and the probes with which it can
//! be asked more. [`PuzzleDiagnoser::run`] then tries these in turn:
//!
//! 1. `plain`, with `files`: mistakes in reading, printing, exiting and indexing, which a program for
//!    any problem can make.
//! 2. `simulation`: the catalogue of wrong solvers.
//! 3. `patterns`: what the failing cases have in common, if no wrong solver fits.
//!
//! `shrinking` makes the counterexample small. `simulation` and `patterns` need the test to be a puzzle.

mod files;
mod patterns;
mod plain;
mod shrinking;
mod simulation;
mod trials;

use std::collections::HashMap;

use ladderpipe_core::{Cap, Feature, Kind, Misstep, Mistake, Problem};
use ladderpipe_io::{Message, Picture, Verdict};
use ladderpipe_runner::{Builder, Program};
use serde::Serialize;

use self::patterns::{ask_about_fixes, missed_fix, shared_features, too_slow};
pub(crate) use self::plain::of_unbuilt;
use self::plain::{out_of_bounds, reading_or_printing};
pub use self::shrinking::Counterexample;
use self::simulation::simulated_mistake;
pub(crate) use self::trials::Trial;
use self::trials::{Probes, Trials, evenly, is_large};
use crate::error::Error;
use crate::problem::Test;
use crate::running::Runners;

/// Why a program fails, as far as its runs show.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// None if the evidence fits none. Of several, the first accounts for the first failure.
    pub mistakes: Vec<NamedMistake>,
    /// The line of its source that is at fault.
    pub line: Option<SourceLine>,
    /// What its failing cases have and most of its passing ones lack.
    pub shared: Option<SharedFeatures>,
    /// What it must have done on the counterexample.
    #[serde(skip)]
    pub misstep: Option<Misstep>,
    /// What was seen, for a person to weigh.
    #[serde(skip)]
    pub(crate) evidence: Option<Message>,
    /// Whether the case has nothing to do with it, so that a picture would mislead.
    #[serde(skip)]
    pub(crate) is_plain: bool,
}

/// A mistake, as tables and messages know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NamedMistake {
    /// A name such as `touching-rungs`, as in the `mistake` column.
    pub name: &'static str,
    /// A word for how it is made, such as `left`.
    pub variant: &'static str,
}

/// A line of a solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SourceLine {
    /// Counted from 1.
    pub number: usize,
    /// What it says.
    pub text: String,
    /// What a runtime or a sanitizer has said of it, or nothing.
    pub fault: Message,
}

impl SourceLine {
    fn new(number: usize, text: &str) -> Self {
        Self { number, text: text.into(), fault: Message::default() }
    }
}

/// What every failing case has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SharedFeatures {
    /// The one that says most comes first.
    pub features: Vec<Feature>,
    /// The number of failing cases.
    pub failing: usize,
    /// The number of passing cases.
    pub passing: usize,
    /// The number of those that have all of the features too.
    pub passing_alike: usize,
}

impl Diagnosis {
    /// The counterexample drawn, if it is a puzzle and the failure has to do with it.
    pub(crate) fn picture_of(&self, shown: &Counterexample) -> Option<Picture> {
        let is_about_the_case = !self.is_plain
            && matches!(shown.result.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        let case = shown.test.case().filter(|_| is_about_the_case)?;
        Some(match &self.misstep {
            Some(misstep) => Picture::of_misstep(case, misstep),
            None => Picture::new(case, Cap::STATEMENT, None),
        })
    }

    fn of(name: &'static str, variant: &'static str) -> Self {
        Self { mistakes: vec![NamedMistake { name, variant }], ..Self::default() }
    }

    fn of_plain(name: &'static str, variant: &'static str) -> Self {
        Self { is_plain: true, ..Self::of(name, variant) }
    }

    fn because(mut self, evidence: Message) -> Self {
        self.evidence = Some(evidence);
        self
    }
}

impl From<Mistake> for NamedMistake {
    fn from(mistake: Mistake) -> Self {
        Self { name: mistake.name(), variant: mistake.variant() }
    }
}

/// How far a failure is looked into.
#[derive(Clone, Copy)]
pub(crate) struct DiagnosisSettings {
    pub(crate) shrinks: bool,
    pub(crate) diagnoses: bool,
}

/// Looks into the failures of one run, which share their probes.
pub(crate) struct Diagnoser<'a> {
    runners: &'a Runners,
    builder: &'a Builder,
    settings: DiagnosisSettings,
    probes: HashMap<Problem, Probes>,
}

impl<'a> Diagnoser<'a> {
    /// Probes take a while to make, so they are made once for each problem of the `failed` tests.
    pub(crate) fn new<'b>(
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
    /// its runs so far, and `untried` are the tests that it has skipped.
    pub(crate) fn look_into(
        &self,
        program: &Program,
        first: Trial,
        given: Vec<Trial>,
        untried: Vec<Test>,
    ) -> Result<(Counterexample, Diagnosis), Error> {
        let DiagnosisSettings { shrinks, diagnoses } = self.settings;
        let probes = first.test.puzzle.as_ref().and_then(|it| self.probes.get(&it.problem));
        let mut shown = Counterexample::of(first.clone());
        let mut trials = Trials::new(self.runners, program, first, given, untried);
        // The diagnosis of a puzzle shrinks it in its own time.
        if shrinks && probes.is_none() {
            shown = Counterexample::shrunk(&mut trials)?;
        }
        if !diagnoses {
            return Ok((shown, Diagnosis::default()));
        }
        let builder = self.builder;
        let diagnosis = match probes {
            Some(probes) => PuzzleDiagnoser { trials, probes, builder, shrinks }.run(&mut shown),
            None => of_any_problem(&mut trials, builder, &shown),
        };
        match diagnosis {
            // The verdict stands even if the diagnosis breaks down, and so does the best case so far.
            Err(error) if error.is_about_one_solution() => Ok((shown, Diagnosis::default())),
            diagnosis => Ok((shown, diagnosis?)),
        }
    }
}

/// A program that has failed is run on this many further tests, to see what it always does.
const TESTS_FOR_EVIDENCE: usize = 12;

/// With no puzzle, only the mistakes that need none are sought.
fn of_any_problem(
    trials: &mut Trials<'_>,
    builder: &Builder,
    shown: &Counterexample,
) -> Result<Diagnosis, Error> {
    let is_right_but_for_exit = shown.result.is_right_but_for_exit == Some(true);
    if shown.result.verdict == Verdict::WrongAnswer || is_right_but_for_exit {
        let untried: Vec<&Test> = trials.untried().iter().collect();
        let some: Vec<Test> = evenly(&untried, TESTS_FOR_EVIDENCE).into_iter().cloned().collect();
        trials.ask(&some)?;
    }
    let mut diagnosis = reading_or_printing(trials)?;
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
        if let Some(diagnosis) = reading_or_printing(&self.trials)? {
            self.shrink(shown)?;
            return Ok(diagnosis);
        }
        if let Some(found) = simulated_mistake(&mut self.trials, self.probes, self.shrinks)? {
            *shown = Counterexample::of(found.shown);
            return Ok(found.diagnosis);
        }
        // Each further run that fills the memory would take long, and show only that small cases fit.
        let fails_only_if_large = self.trials.failed_alike().all(|trial| is_large(&trial.test));
        if shown.result.verdict == Verdict::MemoryLimit && fails_only_if_large {
            return Ok(Diagnosis::default());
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
            if let Some(diagnosis) = reading_or_printing(&self.trials)? {
                return Ok(diagnosis);
            }
        }
        Ok(too_slow(&mut self.trials, self.probes)?.unwrap_or_default())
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
