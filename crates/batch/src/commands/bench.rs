//! `bench`.

use std::path::PathBuf;

use anyhow::ensure;
use ladderpipe_grader::{Answers, Baseline, Bench, Engine, Measurements, Reader};
use ladderpipe_io::Message;
use ladderpipe_io::report::TableKind;

use crate::exit::Exit;
use crate::flags::{RuleFlags, SearchFlags, engine, is_dash};
use crate::output::{Outputs, TableFlags, formats_showing};
use crate::ui;

/// Measure throughput: parsing, solving and end to end, by problem, engine and thread count
#[derive(clap::Args)]
#[command(mut_arg("format", formats_showing(TableKind::Figures)))]
#[command(after_help = "\
Examples:
  ladderpipe bench
  ladderpipe bench cases.csv --engine fast -o old.csv
  ladderpipe bench cases.csv --engine fast --baseline old.csv
  ladderpipe bench --threads 1,2,4 -o bench.html")]
pub(crate) struct BenchFlags {
    /// The cases, of which the first 64 MB are used [default: 100,000 full-size ones of our own]
    #[arg(value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Measure only this engine [default: both, and check that they agree]
    #[arg(long, value_parser = engine())]
    engine: Option<Engine>,
    /// Timed runs of each measurement, after one to warm up
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Measure on each of these numbers of threads, such as 1,2,4 [default: 1 and --jobs]
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = thread_count)]
    threads: Vec<usize>,
    /// Compare with the table of an earlier bench, and exit 1 if a figure is slower by more than
    /// --tolerance, or its spread could hide that
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// How much longer a case may take than in the baseline
    #[arg(long, value_name = "PERCENT", default_value_t = Baseline::TOLERANCE, value_parser = percent, requires = "baseline")]
    tolerance: f64,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    tables: TableFlags,
}

fn thread_count(text: &str) -> Result<usize, Message> {
    let count = text.trim().parse().ok();
    count.filter(|count| (1..=1024).contains(count)).ok_or(Message::new("bench-give-threads"))
}

fn percent(text: &str) -> Result<f64, Message> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number
        .filter(|number| (0.0..f64::INFINITY).contains(number))
        .ok_or(Message::new("bench-give-percent"))
}

impl BenchFlags {
    /// It fails if the baseline cannot be read.
    fn bench(&self) -> anyhow::Result<Bench> {
        let mut bench = Bench::new()
            .runs(self.runs)
            .threads(self.threads.iter().copied())
            .cap(self.search.max_added)
            .timeout(self.search.timeout)
            .control(ui::control());
        if let Some(engine) = self.engine {
            bench = bench.engine(engine);
        }
        if let Some(path) = &self.baseline {
            ensure!(
                !is_dash(path) || !self.sources.iter().any(|source| is_dash(source)),
                Message::new("bench-input-twice")
            );
            bench = bench.baseline(Baseline::read(path)?.tolerance(self.tolerance));
        }
        Ok(bench)
    }
}

pub(crate) fn run(flags: &BenchFlags) -> anyhow::Result<Exit> {
    let bench = flags.bench()?;
    let mut options = flags.rules.read_options(Answers::Ignored);
    options.keep_inputs = true;
    let mut reader = Reader::open(&flags.sources, options)?;
    let mut outputs = Outputs::sparing(&flags.sources, &reader);
    outputs.spare(&flags.baseline);
    let mut tables = flags.tables.begin(Measurements::setup().of(&flags.sources), &mut outputs)?;

    let measured = if flags.sources.is_empty() {
        bench.run_on_own_cases(flags.rules.problem)?
    } else {
        bench.run(&mut reader)?
    };

    let mut summary = measured.summary();
    summary.warnings = [reader.warnings(), summary.warnings, doubts(&measured)].concat();
    tables.fill(|table, _| measured.write_rows(table))?;
    tables.commit(&summary)?;
    ui::skipped_files(reader.skipped_files());
    ui::warnings(&summary.warnings);
    if measured.differing_cases > 0 {
        let error =
            Message::new("bench-engines-differ").with("differing", measured.differing_cases);
        ui::error(error.counting("count", measured.compared_cases));
    } else if measured.compared_cases > 0 {
        ui::note(Message::new("bench-engines-agree").counting("count", measured.compared_cases));
    }
    if !summary.counts.is_empty() {
        let counts = Message::verbatim(ui::listed(&summary.counts));
        ui::note(Message::joined([summary.headline, counts], ": "));
    }
    Ok(exit_code(&measured))
}

/// Warnings of the cases that were left out, and of the figures that show nothing.
fn doubts(measured: &Measurements) -> Vec<Message> {
    let counts = [
        (Message::new("bench-invalid-cases"), measured.invalid_cases),
        (Message::new("bench-unsure"), measured.unsure() as u64),
    ];
    let found = counts.into_iter().filter(|(_, count)| *count > 0);
    found.map(|(warning, count)| warning.counting("count", count)).collect()
}

fn exit_code(measured: &Measurements) -> Exit {
    if measured.invalid_cases > 0 {
        Exit::Trouble
    } else if measured.differing_cases > 0 || measured.regressions() + measured.unsure() > 0 {
        Exit::Difference
    } else {
        Exit::AllWell
    }
}
