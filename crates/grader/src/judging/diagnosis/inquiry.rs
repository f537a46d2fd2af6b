//! The order in which a failure is looked into.

use ladderpipe_io::{Message, Verdict};
use ladderpipe_judge::Builder;

use super::conclusion::Diagnosis;
use super::probes::Probes;
use super::{bad_index, missed_fix, plain, shared, simulated, slow};
use crate::error::Error;
use crate::judging::counterexample::Counterexample;
use crate::judging::trials::Trials;

/// Finds why one program fails, and a case that shows it.
pub(in crate::judging) struct Inquiry<'a> {
    pub(in crate::judging) trials: Trials<'a>,
    pub(in crate::judging) probes: &'a Probes,
    pub(in crate::judging) builder: &'a Builder,
    /// Whether the counterexample is to be made small.
    pub(in crate::judging) shrinks: bool,
}

impl Inquiry<'_> {
    /// It makes `shown`, which is the first failure, the best counterexample that it comes upon.
    pub(in crate::judging) fn run(
        &mut self,
        shown: &mut Counterexample,
    ) -> Result<Diagnosis, Error> {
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
        if let Some(diagnosis) = slow::diagnose(&self.trials) {
            return Ok(diagnosis);
        }
        self.shrink(shown)?;
        missed_fix::ask(&mut self.trials, self.probes)?;
        let shared = shared::find(&mut self.trials, self.probes)?;
        let mut diagnosis = bad_index::diagnose(&self.trials, self.builder, shown)?;
        if diagnosis.is_none() && !shown.passes_in_order {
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
        Ok(slow::diagnose(&self.trials).unwrap_or_default())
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
