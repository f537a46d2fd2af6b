//! The figures of an earlier run, and how a figure stands to one of them.

use std::path::{Path, PathBuf};

use ladderpipe_core::{Engine, Kind};
use ladderpipe_io::report::{Status, Tone};
use ladderpipe_io::{FigureKey, FigureRow, Message, read_figures};
use serde::Serialize;

use super::jobs::Job;
use super::measurements::{Conditions, Measurement, Step};
use crate::diff::Matching;
use crate::error::Error;

/// The size of a case comes from two rounded figures, which may be off by this part of it.
const ROUNDING: f64 = 0.03;
const KEYS_IN_MESSAGE: usize = 2;

/// The table of an earlier bench, for [`Bench::baseline`](crate::Bench::baseline).
///
/// ```
/// use ladderpipe_grader::{Baseline, Bench, Engine, ReadOptions, Reader};
///
/// let folder = tempfile::tempdir()?;
/// let old = folder.path().join("old.csv");
/// std::fs::write(&old, "problem,stage,engine,threads,cases_per_s\nladder,solve,fast,1,1e15\n")?;
/// let bench = Bench::new().engine(Engine::Fast).runs(1).baseline(Baseline::read(&old)?);
/// let mut reader = Reader::from_bytes("a.in", "2 1 2 1 1".as_bytes(), ReadOptions::default());
/// assert_eq!(bench.run(&mut reader)?.regressions(), 1);
/// # Ok::<(), ladderpipe_grader::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Baseline {
    path: PathBuf,
    rows: Vec<FigureRow>,
    tolerance: f64,
}

impl Baseline {
    /// By how many per cent a case may take longer, unless it is set otherwise.
    pub const TOLERANCE: f64 = 20.0;

    /// Reads a table that any version of `bench` wrote, in any format; `-` is standard input. It
    /// fails if the file cannot be read, is no such table, or has a row that cannot be trusted.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Ok(Self { path: path.into(), rows: read_figures(path)?, tolerance: Self::TOLERANCE })
    }

    /// Sets by how many per cent a case may take longer.
    pub fn tolerance(self, percent: f64) -> Self {
        Self { tolerance: percent.max(0.0), ..self }
    }

    /// Sets how each figure stands to the same one in the baseline, if it has that.
    pub(super) fn compare(&self, figures: &mut [Measurement]) {
        let key_of = |it: &Measurement| key(it.problem, it.step, it.engine, it.threads);
        let keys: Vec<FigureKey> = figures.iter().map(key_of).collect();
        let matching = Matching::of_keys(&keys, &self.keys());
        for (place, figure) in figures.iter_mut().enumerate() {
            let Some(old) = matching.partner(place).map(|partner| &self.rows[partner]) else {
                continue;
            };
            let ratio = figure.cases_per_second() / old.cases_per_second;
            let spread = figure.spread_percent().max(old.spread_percent.unwrap_or(0.0));
            let pace = Pace::of(ratio, self.tolerance, spread);
            figure.against_baseline =
                Some(AgainstBaseline { cases_per_second: old.cases_per_second, ratio, pace });
        }
    }

    fn keys(&self) -> Vec<FigureKey> {
        self.rows.iter().map(|row| row.key.clone()).collect()
    }

    /// A warning if it has figures that the jobs will not give on these numbers of threads. It
    /// fails if it has no others.
    pub(super) fn check_overlap(
        &self,
        jobs: &[Job],
        threads: &[usize],
    ) -> Result<Option<Message>, Error> {
        let mut planned = Vec::new();
        for job in jobs {
            planned
                .extend(threads.iter().map(|&count| key(job.problem, job.step, job.engine, count)));
        }
        let partners = Matching::of_keys(&self.keys(), &planned).partners;
        let unmatched = self.rows.iter().zip(partners).filter(|(_, partner)| partner.is_none());
        let left_out: Vec<&FigureRow> = unmatched.map(|(row, _)| row).collect();
        let first = left_out.iter().take(KEYS_IN_MESSAGE).map(|row| described(&row.key));
        let more = (left_out.len() > KEYS_IN_MESSAGE).then(|| Message::verbatim("…"));
        let listed = Message::joined(first.chain(more), ", ");
        if left_out.len() == self.rows.len() {
            let figures =
                if left_out.is_empty() { Message::new("baseline-no-rows") } else { listed };
            return Err(Error::NoFigureInCommon { path: self.path.clone(), figures });
        }
        let warning = Message::new("baseline-left-out").counting("count", left_out.len());
        Ok((!left_out.is_empty()).then(|| warning.saying("figures", listed)))
    }

    /// The number of cases on which it measured an engine, if it had the cases that `parsing` has.
    pub(super) fn sample_size(&self, parsing: &Job, engine: Engine) -> Option<usize> {
        if self.difference_in_cases(parsing).is_some() {
            return None;
        }
        self.row_of(parsing.problem, Step::Solve, Some(engine))?.cases
    }

    /// A warning for each way in which it was measured otherwise, as far as it tells.
    pub(super) fn warnings(&self, jobs: &[Job], here: &Conditions) -> Vec<Message> {
        let mut differences = Vec::new();
        let mut compare = |warning: Message, old: fn(&FigureRow) -> Option<&String>, new: &str| {
            if let Some(old) =
                self.rows.iter().filter_map(old).find(|old| !old.eq_ignore_ascii_case(new))
            {
                differences.push(warning.with("old", old).with("new", new));
            }
        };
        compare(Message::new("baseline-processor"), |row| row.processor.as_ref(), &here.processor);
        compare(
            Message::new("baseline-instructions"),
            |row| row.instruction_set.as_ref(),
            &here.instruction_set,
        );
        compare(Message::new("baseline-max-added"), |row| row.max_added.as_ref(), &here.max_added);
        for of_problem in jobs.chunk_by(|one, other| one.problem == other.problem) {
            differences.extend(of_problem.iter().find_map(|job| self.difference_in_cases(job)));
        }
        differences
    }

    fn difference_in_cases(&self, job: &Job) -> Option<Message> {
        let old = self.row_of(job.problem, job.step, job.engine)?;
        let problem = job.problem;
        if let Some(cases) = old.cases.filter(|&cases| cases != job.cases) {
            let warning = match job.engine {
                Some(engine) => Message::new("baseline-sample").with("engine", engine),
                None => Message::new("baseline-cases"),
            };
            return Some(
                warning.with("kind", problem).counting("old", cases).counting("new", job.cases),
            );
        }
        // The other steps may be too slow for their megabytes to have enough digits.
        if job.step != Step::Parse {
            return None;
        }
        let old_size =
            old.megabytes_per_second.filter(|&rate| rate >= 0.1)? * 1e6 / old.cases_per_second;
        let size = job.bytes as f64 / job.cases as f64;
        let differs = (old_size - size).abs() > size * ROUNDING;
        let warning = Message::new("baseline-size").with("kind", problem);
        differs.then(|| warning.with("old", old_size.round()).with("new", size.round()))
    }

    /// A figure on any number of threads.
    fn row_of(&self, problem: Kind, step: Step, engine: Option<Engine>) -> Option<&FigureRow> {
        self.rows.iter().find(|row| row.key == key(problem, step, engine, row.key.threads))
    }
}

fn key(problem: Kind, step: Step, engine: Option<Engine>, threads: usize) -> FigureKey {
    FigureKey {
        problem: problem.name().to_owned(),
        stage: step.name().to_owned(),
        engine: engine.map_or("", Engine::name).to_owned(),
        threads,
    }
}

fn described(key: &FigureKey) -> Message {
    let words = format!("{} {} {}", key.problem, key.stage, key.engine);
    Message::new("baseline-figure").with("figure", words.trim()).counting("threads", key.threads)
}

/// A figure against the same one in a [`Baseline`](crate::Baseline).
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AgainstBaseline {
    /// The baseline's throughput.
    pub cases_per_second: f64,
    /// The throughput now over that, so above 1 is faster.
    pub ratio: f64,
    /// What the ratio means.
    pub pace: Pace,
}

/// The `change` column of a bench.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Pace {
    /// A case takes longer by more than both the tolerance and the spread, which is a regression.
    Slower,
    /// It is neither slower nor faster, but the spread could hide a change as large as the tolerance.
    Unsure,
    /// It is within the tolerance, and so is the spread.
    Same,
    /// The baseline took longer by more than both.
    Faster,
}

impl Pace {
    /// In the order of summaries.
    pub(super) const ALL: &[Self] = &[Self::Slower, Self::Unsure, Self::Same, Self::Faster];

    /// `ratio` is of throughputs. The other two are in per cent of the time for a case.
    pub(super) fn of(ratio: f64, tolerance: f64, spread: f64) -> Self {
        let longer_now = (1.0 / ratio - 1.0) * 100.0;
        let longer_before = (ratio - 1.0) * 100.0;
        let margin = tolerance.max(spread);
        if longer_now > margin {
            Self::Slower
        } else if longer_before > margin {
            Self::Faster
        } else if spread >= tolerance && spread > 0.0 {
            Self::Unsure
        } else {
            Self::Same
        }
    }

    pub(super) fn status(self) -> Status {
        match self {
            Self::Slower => Status { word: "slower", tone: Tone::Bad },
            Self::Unsure => Status { word: "unsure", tone: Tone::Trouble },
            Self::Same => Status { word: "same", tone: Tone::Neutral },
            Self::Faster => Status { word: "faster", tone: Tone::Good },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slowdown_must_pass_both_the_tolerance_and_the_spread() {
        // At a ratio of 0.8 a case takes 25% longer.
        assert_eq!(Pace::of(0.8, 24.0, 24.0), Pace::Slower);
        assert_eq!(Pace::of(0.8, 24.0, 26.0), Pace::Unsure);
        assert_eq!(Pace::of(0.8, 26.0, 24.0), Pace::Same);
        assert_eq!(Pace::of(1.25, 24.0, 24.0), Pace::Faster);
        assert_eq!(Pace::of(1.25, 24.0, 26.0), Pace::Unsure);
        assert_eq!(Pace::of(1.0, 0.0, 0.0), Pace::Same);
    }

    #[test]
    fn equal_figures_are_the_same_only_if_the_spread_is_below_the_tolerance() {
        assert_eq!(Pace::of(1.0, 20.0, 19.0), Pace::Same);
        assert_eq!(Pace::of(1.0, 20.0, 20.0), Pace::Unsure);
    }
}
