//! `bench`.

use std::path::PathBuf;

use anyhow::ensure;
use ladderpipe_grader::{Answers, Baseline, Bench, Engine, Measurements, Reader};
use ladderpipe_io::counted;
use ladderpipe_io::report::{Summary, TableKind};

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

fn thread_count(text: &str) -> Result<usize, &'static str> {
    let count = text.trim().parse().ok();
    count
        .filter(|count| (1..=1024).contains(count))
        .ok_or("give numbers from 1 to 1024, such as 1,2,4")
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number
        .filter(|number| (0.0..f64::INFINITY).contains(number))
        .ok_or("give a number from 0 up, such as 20")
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
                "standard input cannot be both the baseline and a SOURCE; give one as a file"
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
    let mut tables = flags.tables.begin(Measurements::setup(), &mut outputs)?;

    let measured = if flags.sources.is_empty() {
        bench.run_on_own_cases(flags.rules.problem)?
    } else {
        bench.run(&mut reader)?
    };

    let summary = measured.summary();
    tables.fill(|table, _| measured.write_rows(table))?;
    tables.commit(&summary)?;
    ui::warnings(&reader.warnings());
    Ok(report(&measured, &summary))
}

fn report(measured: &Measurements, summary: &Summary) -> Exit {
    let mut exit = Exit::AllWell;
    ui::warnings(&measured.warnings);
    if measured.invalid_cases > 0 {
        let cases = counted(measured.invalid_cases, "INVALID case");
        ui::warnings(&[format!("{cases} left out; `solve` names the faults").into()]);
        exit = Exit::Trouble;
    }
    let compared = counted(measured.compared_cases, "case");
    if measured.differing_cases > 0 {
        ui::error(format_args!(
            "the engines disagree on {} of {compared}",
            measured.differing_cases
        ));
        exit = exit.max(Exit::Difference);
    } else if measured.compared_cases > 0 {
        ui::note(format_args!(
            "The engines agree on the {compared} that `backtrack` was sampled on."
        ));
    }
    if measured.unsure() > 0 {
        ui::warnings(&[format!(
            "the spread of {} could hide a change as large as the tolerance; measure both runs on \
             a quieter machine, or give a --tolerance above their spread_pct",
            counted(measured.unsure(), "figure")
        )
        .into()]);
    }
    if !summary.counts.is_empty() {
        ui::note(format_args!("{}: {}", summary.headline, ui::listed(&summary.counts)));
    }
    if measured.regressions() > 0 || measured.unsure() > 0 {
        exit = exit.max(Exit::Difference);
    }
    exit
}
