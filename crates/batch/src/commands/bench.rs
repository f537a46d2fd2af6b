//! `bench`.

use std::path::PathBuf;

use ladderpipe_grader::{Answers, Bench, Engine, Measurements, Reader};
use ladderpipe_io::counted;
use ladderpipe_io::report::{Summary, TableKind};

use crate::exit::Exit;
use crate::flags::{RuleFlags, SearchFlags, engine};
use crate::output::{Outputs, Replacing, TableFlags, formats_showing};
use crate::ui;

/// Measure throughput: parsing, solving and end to end, by problem, engine and thread count
#[derive(clap::Args)]
#[command(mut_arg("format", formats_showing(TableKind::Figures)))]
#[command(after_help = "\
Examples:
  ladderpipe bench
  ladderpipe bench cases.csv --engine fast -o figures.csv")]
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
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    tables: TableFlags,
}

impl BenchFlags {
    fn bench(&self) -> Bench {
        let bench = Bench::new()
            .runs(self.runs)
            .cap(self.search.max_added)
            .timeout(self.search.timeout)
            .control(ui::control());
        match self.engine {
            Some(engine) => bench.engine(engine),
            None => bench,
        }
    }
}

pub(crate) fn run(flags: &BenchFlags) -> anyhow::Result<Exit> {
    let mut options = flags.rules.read_options(Answers::Ignored);
    options.keep_inputs = true;
    let mut reader = Reader::open(&flags.sources, options)?;
    let mut outputs = Outputs::sparing(&flags.sources, &reader);
    let mut tables = flags.tables.open(TableKind::Figures, Measurements::setup(), &mut outputs)?;

    let measured = if flags.sources.is_empty() {
        flags.bench().run_on_own_cases(flags.rules.problem)?
    } else {
        flags.bench().run(&mut reader)?
    };

    tables.fill(|table, _| measured.write_rows(table))?;
    tables.finish(&Summary::default(), Replacing::Any)?;
    ui::warnings(&reader.warnings());
    Ok(report(&measured))
}

fn report(measured: &Measurements) -> Exit {
    let mut exit = Exit::AllWell;
    ui::warnings(&measured.warnings);
    if measured.invalid_cases > 0 {
        let cases = counted(measured.invalid_cases, "INVALID case");
        ui::warnings(&[format!("{cases} left out; `solve` names the faults")]);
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
    exit
}
