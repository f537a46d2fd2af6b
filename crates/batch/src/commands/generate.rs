//! `gen`.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use ladderpipe_core::Family;
use ladderpipe_grader::{Generator, Problem, Selection};
use ladderpipe_io::{Destination, Message, OutputKind};

use crate::exit::Exit;
use crate::flags::{has_extension, is_dash, is_named_as_a_file};
use crate::output::Outputs;
use crate::{interrupt, ui};

/// Write cases with their answers to a folder or a CSV
#[derive(clap::Args)]
#[command(after_help = after_help())]
pub(crate) struct GenFlags {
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
    /// Repeat no case
    #[arg(long)]
    distinct: bool,
    /// Replace a CSV that ladderpipe did not write, or files in the folder that have other contents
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
        text += &format!("\nFamilies of {problem}");
        if problem == Problem::LargePipe {
            text += ", besides those of 17070 but its last two";
        }
        text += ":\n";
        for family in Family::all(problem) {
            if !listed.contains(&family.about()) {
                text += &format!("  {:<13} {}\n", family.name(), family.about());
                listed.push(family.about());
            }
        }
    }
    text
}

impl GenFlags {
    fn generator(&self) -> Generator {
        let fresh = Selection::Fresh { count: self.count, seed: self.seed };
        let selection = if self.suite { Selection::Suite } else { fresh };
        let mut generator = Generator::new(selection).distinct(self.distinct).force(self.force);
        if let Some(problem) = self.problem {
            generator = generator.problem(problem);
        }
        if let Some(family) = &self.family {
            generator = generator.family(family);
        }
        if self.output.is_some() {
            generator = generator.control(ui::control());
        }
        generator
    }
}

pub(crate) fn run(flags: &GenFlags) -> anyhow::Result<Exit> {
    let generator = flags.generator();
    let output = flags.output.as_deref().unwrap_or("-".as_ref());
    let is_file = matches!(Destination::of(output), Destination::File(_));
    let is_folder =
        output.is_dir() && !is_dash(output) || is_file && !has_extension(output, &["csv"]);
    let written = if is_folder {
        write_folder(&generator, output)
    } else {
        write_csv(&generator, output, flags.force)
    };
    match written {
        // It checks nothing, so its reader may take as many cases as it likes.
        Err(failure) if ui::is_closed_pipe(&failure) => {}
        written => ui::note(Message::new("gen-written").counting("count", written?)),
    }
    Ok(Exit::AllWell)
}

fn write_csv(generator: &Generator, path: &Path, force: bool) -> anyhow::Result<u64> {
    let mut outputs = Outputs::default();
    outputs.force(force);
    let mut sink = outputs.begin(path, OutputKind::Cases)?;
    let count = generator.write_csv(&mut sink)?;
    sink.commit()?;
    Ok(count)
}

fn write_folder(generator: &Generator, folder: &Path) -> anyhow::Result<u64> {
    interrupt::listen_at_any_rate();
    ensure!(
        folder.is_dir() || !is_named_as_a_file(folder),
        Message::new("gen-needs-folder").with("name", folder.display())
    );
    Ok(generator.write_folder(folder)?)
}
