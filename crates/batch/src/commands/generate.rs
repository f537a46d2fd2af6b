//! `gen`.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use ladderpipe_core::{Family, Problem, Sample, suite};
use ladderpipe_io::WholeFile;
use rayon::prelude::*;

use crate::args::has_extension;
use crate::exit::Exit;
use crate::output::Sink;
use crate::progress::Progress;
use crate::terminal::{self, counted};

/// Write cases with their answers to a folder or a CSV
#[derive(clap::Args)]
#[command(after_help = after_help())]
pub(crate) struct Args {
    /// A folder, or a file that ends in .csv [default: CSV on standard output]
    #[arg(short, long, value_name = "DIR|FILE.csv")]
    output: Option<PathBuf>,
    /// 15684 (ladder), 17070 (pipe) or 17069 [default: all three in turn]
    #[arg(long)]
    problem: Option<Problem>,
    /// Write the built-in suite that `judge` runs
    #[arg(long, conflicts_with_all = ["count", "seed"])]
    suite: bool,
    /// The number of fresh cases
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The same seed gives the same bytes
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Only cases of this family; they are listed below
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
    /// Replace files that have the same names but other contents
    #[arg(long)]
    force: bool,
}

fn after_help() -> String {
    let mut text = "\
Examples:
  ladderpipe gen --problem 15684 --suite -o suite/
  ladderpipe gen --problem 17069 --count 1000 --seed 7 -o pipes.csv
"
    .to_owned();
    let mut listed = Vec::new();
    for &problem in Problem::ALL {
        text += &format!(
            "\nFamilies of {problem}{}:\n",
            if problem == Problem::LargePipe {
                ", besides those of 17070 but its last two"
            } else {
                ""
            }
        );
        for family in Family::all(problem)
            .filter(|family| !listed.contains(&family.about()))
            .collect::<Vec<_>>()
        {
            text += &format!("  {:<13} {}\n", family.name(), family.about());
            listed.push(family.about());
        }
    }
    text
}

const HEADER: &[u8] = b"id,problem,input,expected\n";

/// Fresh cases are made this many at a time, so that memory does not grow with `--count`.
const BLOCK: u64 = 4096;

/// A case's name among others: its number and its family.
pub(crate) fn id(index: u64, sample: &Sample) -> String {
    format!("{:03}-{}", index + 1, sample.family.name())
}

type Block<'a> = &'a [(String, Sample)];

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let named =
        |problem| Family::all(problem).find(|family| Some(family.name()) == args.family.as_deref());
    let all = args.problem.map_or(Problem::ALL.into(), |problem| vec![problem]);
    let problems: Vec<(Problem, Option<Family>)> = all
        .iter()
        .map(|&problem| (problem, named(problem)))
        .filter(|(_, family)| family.is_some() == args.family.is_some())
        .collect();
    if problems.is_empty() {
        let mut names: Vec<_> =
            all.iter().flat_map(|&problem| Family::all(problem)).map(Family::name).collect();
        names.sort_unstable();
        names.dedup();
        bail!(
            "no family is called `{}`; choose from {}",
            args.family.as_deref().unwrap_or_default(),
            names.join(", ")
        );
    }
    let each_block =
        |write: &mut dyn FnMut(Block<'_>) -> anyhow::Result<()>| each_block(args, &problems, write);
    let count = match args.output.as_deref().filter(|path| path.as_os_str() != "-") {
        Some(folder) if !has_extension(folder, &["csv"]) => {
            let is_file_name = has_extension(folder, &["zip", "tsv", "txt", "jsonl", "xlsx"]);
            ensure!(
                folder.is_dir() || !is_file_name,
                "gen writes a folder or a .csv, and {} is neither",
                folder.display()
            );
            if !args.force && folder.exists() {
                each_block(&mut |block| each_file(folder, block, refuse_other))?;
            }
            each_block(&mut |block| each_file(folder, block, write_file))?
        }
        file => {
            file.filter(|file| !args.force && file.is_file())
                .map(refuse_other_table)
                .transpose()?;
            let mut sink = Sink::open(file, [])?;
            sink.with(|out| out.write_all(HEADER))?;
            let count = each_block(&mut |block| sink.with(|out| write_rows(block, out)))?;
            sink.finish().map(|()| count)?
        }
    };
    terminal::note(format_args!("{} written", counted(count, "case")));
    Ok(Exit::AllWell)
}

/// Makes the cases and their ids, in order, and returns their number.
fn each_block(
    args: &Args,
    problems: &[(Problem, Option<Family>)],
    write: &mut dyn FnMut(Block<'_>) -> anyhow::Result<()>,
) -> anyhow::Result<u64> {
    let named = |index, sample: Sample| {
        let folder = if problems.len() > 1 {
            format!("{}/", sample.family.problem())
        } else {
            String::new()
        };
        (folder + &id(index, &sample), sample)
    };
    if args.suite {
        let of_family = |&(problem, family): &(Problem, Option<Family>)| {
            (0..).zip(suite(problem)).filter(move |(_, sample)| {
                family.is_none_or(|family| family.name() == sample.family.name())
            })
        };
        let block: Vec<_> = problems
            .iter()
            .flat_map(of_family)
            .map(|(index, sample)| named(index, sample))
            .collect();
        return write(&block).map(|()| block.len() as u64);
    }
    let fresh = |index: u64| {
        let (turn, (problem, family)) =
            (index / problems.len() as u64, problems[(index % problems.len() as u64) as usize]);
        named(
            turn,
            family.map_or_else(
                || Family::mixed_sample(problem, args.seed, turn),
                |family| family.sample(args.seed, turn),
            ),
        )
    };
    let progress = if args.output.is_some() {
        Progress::new("making", Some(args.count))
    } else {
        Progress::hidden()
    };
    for start in (0..args.count).step_by(BLOCK as usize) {
        let block: Vec<_> = (start..args.count.min(start.saturating_add(BLOCK)))
            .into_par_iter()
            .map(fresh)
            .collect();
        write(&block)?;
        progress.advance(block.len() as u64, block.len() as u64);
    }
    Ok(args.count)
}

fn write_rows(block: Block<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut rows = csv::Writer::from_writer(Vec::new());
    for (id, Sample { family, case, answer, .. }) in block {
        rows.write_record([
            id,
            &family.problem().to_string(),
            case.to_scrambled_string().trim_end(),
            &answer.to_string(),
        ])?;
    }
    out.write_all(&rows.into_inner().map_err(|error| error.into_error())?)
}

fn each_file(
    folder: &Path,
    block: Block<'_>,
    visit: fn(&Path, &str) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    block.par_iter().try_for_each(|(id, sample)| {
        visit(&folder.join(format!("{id}.in")), &sample.case.to_scrambled_string())?;
        visit(&folder.join(format!("{id}.out")), &format!("{}\n", sample.answer))
    })
}

fn refuse_other(path: &Path, text: &str) -> anyhow::Result<()> {
    let is_ours = !path.exists() || fs::read(path).is_ok_and(|old| old == text.as_bytes());
    ensure!(
        is_ours,
        "{} is there already and differs; choose another folder, or give --force",
        path.display()
    );
    Ok(())
}

/// A table with our own header is taken for an earlier run's; any other is somebody's work.
fn refuse_other_table(path: &Path) -> anyhow::Result<()> {
    let mut start = Vec::new();
    let read = fs::File::open(path)
        .and_then(|file| file.take(HEADER.len() as u64).read_to_end(&mut start));
    ensure!(
        read.is_ok() && HEADER.starts_with(&start),
        "{} is there already and has other columns; choose another file, or give --force",
        path.display()
    );
    Ok(())
}

fn write_file(path: &Path, text: &str) -> anyhow::Result<()> {
    WholeFile::holding(path, text.as_bytes())
        .and_then(WholeFile::finish)
        .with_context(|| format!("cannot write {}", path.display()))
}
