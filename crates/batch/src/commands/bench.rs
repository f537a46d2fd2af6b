//! `bench`.
//!
//! The cases are written out again as a CSV in memory, one for each problem, so that every stage
//! of every source is measured alike and without the disk.

use std::hint::black_box;
use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::ensure;
use ladderpipe_core::{Answer, Cap, Case, Engine, Kind, Solver, workload_case};
use ladderpipe_io::report::{Cell, Format, Report, Row, Setup, Summary};
use ladderpipe_io::{Answers, Batch, Reader, Verdict};
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::args::{ENGINES, Rules, Search, engine};
use crate::batch::{self, Page, Task, Worker, for_each_entry};
use crate::exit::Exit;
use crate::output::FigureFormat;
use crate::pipeline;
use crate::progress::Progress;
use crate::terminal::{self, counted};

/// Measure throughput: parsing, solving and end to end, by problem, engine and thread count
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ladderpipe bench
  ladderpipe bench cases.csv --engine fast -o figures.csv")]
pub(crate) struct Args {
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
    rules: Rules,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    destination: FigureFormat,
}

const COLUMNS: &[&str] = &[
    "problem",
    "stage",
    "engine",
    "threads",
    "cases",
    "cases_per_s",
    "mb_per_s",
    "median_ms",
    "spread_pct",
];
const OWN_CASES: u64 = 100_000;
const MOST_BYTES: usize = 64_000_000;
/// An engine is measured on as many cases as it solves in about this time.
const SAMPLE_TIME: Duration = Duration::from_millis(100);

/// Cases with their texts.
type Cases = Vec<(Case, String)>;

struct Figures {
    labels: [&'static str; 3],
    threads: usize,
    cases: usize,
    bytes: usize,
    /// In seconds, the least first.
    times: Vec<f64>,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let mut options = args.rules.read_options(Answers::Ignored);
    options.keep_inputs = true;
    let mut reader = Reader::open(&args.sources, options)?;
    let inputs = args.sources.iter().map(PathBuf::as_path).chain(reader.paths());
    let (report, mut sink) = args.destination.open(
        args.destination.format(),
        ("ladderpipe bench", COLUMNS, Cap::STATEMENT),
        inputs,
    )?;
    let (cases, faults) =
        if args.sources.is_empty() { (own_cases(&args.rules), 0) } else { read_cases(&mut reader) };
    ensure!(!cases.is_empty(), "no case found");

    let mut threads = vec![1, rayon::current_num_threads()];
    threads.dedup();
    let pools = threads
        .into_iter()
        .map(|threads| pipeline::pool(threads).build())
        .collect::<Result<Vec<_>, _>>()?;
    let mut groups: Vec<(Kind, Cases)> = Vec::new();
    for (case, text) in cases {
        match groups.iter_mut().find(|(kind, _)| *kind == case.kind()) {
            Some((_, group)) => group.push((case, text)),
            None => groups.push((case.kind(), vec![(case, text)])),
        }
    }
    let engines: Vec<_> = ENGINES
        .into_iter()
        .filter(|(_, engine)| args.engine.is_none_or(|only| only == *engine))
        .collect();
    let progress = Progress::new(
        "measuring",
        Some((groups.len() * pools.len() * (1 + 2 * engines.len())) as u64),
    );
    let mut bench =
        Bench { pools: &pools, runs: args.runs, progress: &progress, figures: Vec::new() };
    let (mut warnings, mut compared, mut differing) = (Vec::new(), 0, 0);
    for (kind, cases) in &groups {
        let (csv, all) = (as_csv(cases.iter().map(|(_, text)| text)), cases.len());
        bench.measure([kind.name(), "parse", ""], all, csv.len(), || parse(&csv))?;
        for &(name, engine) in &engines {
            let solver = args.search.solver(engine);
            let sample = pools[0].install(|| {
                sample(cases, solver.timeout(args.search.timeout.min(SAMPLE_TIME * 10)))
            });
            if sample.is_empty() {
                warnings.push(format!("`{name}` solved none of the first {kind} cases within a second, so it is not measured on them"));
                continue;
            }
            let (csv, only): (_, Vec<Case>) = (
                as_csv(sample.iter().map(|((_, text), _)| text)),
                sample.iter().map(|((case, _), _)| case.clone()).collect(),
            );
            bench.measure([kind.name(), "solve", name], only.len(), csv.len(), || {
                solve(&only, solver)
            })?;
            bench.measure([kind.name(), "end-to-end", name], only.len(), csv.len(), || {
                end_to_end(&csv, solver)
            })?;
            if engine != Engine::Fast {
                let fast = args.search.solver(Engine::Fast);
                compared += sample.len() as u64;
                differing += sample
                    .iter()
                    .filter(|((case, _), answer)| {
                        fast.solve(case).is_ok_and(|found| found.answer() != answer)
                    })
                    .count() as u64;
            }
        }
    }
    let figures = bench.figures;
    drop(progress);

    sink.table(&report, &Summary::default(), |add| {
        figures.iter().for_each(|figures| figures.show(add))
    })?;
    sink.finish()?;
    warnings.extend((faults > 0).then(|| {
        format!("{} left out; `solve` names the faults", counted(faults, "INVALID case"))
    }));
    terminal::warnings(&warnings);
    if differing > 0 {
        terminal::error(format_args!(
            "the engines disagree on {differing} of {}",
            counted(compared, "case")
        ));
    } else if compared > 0 {
        terminal::note(format_args!(
            "The engines agree on the {} that `backtrack` was sampled on.",
            counted(compared, "case")
        ));
    }
    Ok(if faults > 0 {
        Exit::Trouble
    } else if differing > 0 {
        Exit::Difference
    } else {
        Exit::AllWell
    })
}

fn own_cases(rules: &Rules) -> Cases {
    let cases = (0..OWN_CASES).into_par_iter().map(|index| workload_case(1, index));
    let wanted =
        cases.filter(|case| rules.problem.is_none_or(|problem| problem.check_kind(case).is_ok()));
    wanted.map(|case| (case.clone(), case.to_scrambled_string())).collect()
}

/// The first cases, and the number of faults among them.
fn read_cases(reader: &mut Reader) -> (Cases, u64) {
    let (mut cases, mut bytes, mut faults) = (Vec::new(), 0, 0);
    for_each_entry(reader, |entry| {
        match (entry.case, entry.input) {
            (Ok(case), Some(text)) => {
                // However short its text, a case takes room of its own.
                bytes += text.len().max(128);
                cases.push((case.clone(), text.to_owned()));
            }
            _ => faults += 1,
        }
        if bytes < MOST_BYTES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    (cases, faults)
}

fn as_csv<'a>(texts: impl Iterator<Item = &'a String>) -> Arc<[u8]> {
    let rows = texts.enumerate().map(|(index, text)| format!("c{index},\"{}\"\n", text.trim_end()));
    ["id,input\n".to_owned()].into_iter().chain(rows).collect::<String>().into_bytes().into()
}

/// The first cases, as many as `solver` answers in the time for a sample, with its answers.
fn sample(cases: &Cases, solver: Solver) -> Vec<(&(Case, String), Answer)> {
    let (mut sample, mut spent, mut timeouts) = (Vec::new(), Duration::ZERO, 0);
    for entry in cases {
        let start = Instant::now();
        match solver.solve(&entry.0) {
            Ok(solution) => {
                spent += start.elapsed();
                sample.push((entry, solution.answer().clone()));
            }
            Err(_) => timeouts += 1,
        }
        // A slow engine's times vary a thousandfold, so it gets longer if it has seen few cases.
        if spent > SAMPLE_TIME * if sample.len() < 50 { 4 } else { 1 } || timeouts == 3 {
            break;
        }
    }
    sample
}

struct Bench<'a> {
    pools: &'a [ThreadPool],
    runs: u16,
    progress: &'a Progress,
    figures: Vec<Figures>,
}

impl Bench<'_> {
    fn measure(
        &mut self,
        labels: [&'static str; 3],
        cases: usize,
        bytes: usize,
        stage: impl Fn() -> anyhow::Result<()> + Sync,
    ) -> anyhow::Result<()> {
        for pool in self.pools {
            let time = |repeats: u32| {
                let start = Instant::now();
                pool.install(|| (0..repeats).try_for_each(|_| stage()))
                    .map(|()| start.elapsed().as_secs_f64() / f64::from(repeats))
            };
            // The warm-up tells how many repeats make a run long enough to time.
            let repeats = (0.02 / time(1)?).clamp(1.0, 10_000.0) as u32;
            let mut times = (0..self.runs).map(|_| time(repeats)).collect::<Result<Vec<_>, _>>()?;
            times.sort_by(f64::total_cmp);
            self.figures.push(Figures {
                labels,
                threads: pool.current_num_threads(),
                cases,
                bytes,
                times,
            });
            self.progress.advance(cases as u64 * u64::from(repeats) * u64::from(self.runs), 1);
        }
        Ok(())
    }
}

fn reader(csv: &Arc<[u8]>) -> Reader {
    Reader::from_bytes(
        "bench.csv",
        Arc::clone(csv),
        Rules { problem: None, strict: false }.read_options(Answers::Ignored),
    )
}

fn parse(csv: &Arc<[u8]>) -> anyhow::Result<()> {
    let parse = |chunk: &mut ladderpipe_io::Chunk, batch: &mut Batch, _: &mut ()| {
        while chunk.parse(black_box(batch)) {}
    };
    pipeline::run(&mut reader(csv), parse, |()| Ok(()))
}

fn solve(cases: &[Case], solver: Solver) -> anyhow::Result<()> {
    cases.par_chunks(1024).for_each_init(Vec::new, |results, cases| {
        solver.solve_all(cases, black_box(results), |_| ())
    });
    Ok(())
}

/// All that `solve` does, from CSV to CSV, but for the system's reads and writes.
fn end_to_end(csv: &Arc<[u8]>, solver: Solver) -> anyhow::Result<()> {
    let columns = batch::columns(false);
    let report = Report::new(
        Format::Csv,
        Setup { title: "", columns, terminal: false, cap: Cap::STATEMENT },
    );
    let worker = Worker {
        task: Task::Solve,
        solver,
        columns,
        report: &report,
        progress: &Progress::hidden(),
    };
    let write = |page: &mut Page| Ok(report.write(black_box(&mut page.rows), &mut io::sink())?);
    pipeline::run(&mut reader(csv), |chunk, scratch, page| worker.work(chunk, scratch, page), write)
}

impl Figures {
    fn show(&self, add: &mut dyn FnMut(&Row<'_>)) {
        let Self { labels: [problem, stage, engine], threads, cases, bytes, times } = self;
        let median = f64::midpoint(times[(times.len() - 1) / 2], times[times.len() / 2]);
        let figure = |value: f64, decimals| Cell::Figure(Some(value), decimals);
        let (rate, megabytes) = (*cases as f64 / median, *bytes as f64 / 1e6 / median);
        let cells = [
            Cell::Word(problem),
            Cell::Word(stage),
            Cell::Word(engine),
            figure(*threads as f64, 0),
            figure(*cases as f64, 0),
            figure(rate, if rate < 100.0 { 1 } else { 0 }),
            figure(megabytes, if megabytes < 100.0 { 3 } else { 0 }),
            figure(median * 1e3, 3),
            figure((times[times.len() - 1] - times[0]) / median * 100.0, 1),
        ];
        add(&Row { cells: &cells, status: Verdict::Solved.into(), case: None });
    }
}
