//! `explain`.

use std::io::Write;
use std::path::PathBuf;

use ladderpipe_grader::{Answers, Picture, Reader, choose_case};

use super::sources;
use crate::exit::Exit;
use crate::flags::{RuleFlags, SearchFlags};
use crate::output::Sink;

/// Draw a case and its answer
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ladderpipe explain tests/ --id week1/10
  echo '3 2 3  1 1  2 2' | ladderpipe explain --svg ladder.svg")]
pub(crate) struct ExplainFlags {
    /// A folder, a zip, a CSV or TSV, a text file, or - [default: standard input]
    source: Option<PathBuf>,
    /// The case to draw, where the source has several
    #[arg(long, allow_hyphen_values = true)]
    id: Option<String>,
    /// Also write the picture to this file as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    search: SearchFlags,
}

pub(crate) fn run(flags: &ExplainFlags) -> anyhow::Result<Exit> {
    let named = sources::or_standard_input(flags.source.as_slice());
    // The answers are not used, but `--svg` must know their files to spare them.
    let mut reader = Reader::open(&named, flags.rules.read_options(Answers::Stored))?;
    let inputs = sources::inputs(&named, &reader);
    let svg = flags.svg.as_deref().map(|path| Sink::file(path, &inputs)).transpose()?;

    let case = choose_case(&mut reader, flags.id.as_deref())?;
    let picture = Picture::new(&case, flags.search.max_added, Some(flags.search.timeout));

    if let Some(mut svg) = svg {
        svg.write_all(picture.to_svg().as_bytes())?;
        svg.finish()?;
    }
    Sink::StandardOutput { has_colour: true }.write_all(picture.to_text().as_bytes())?;
    Ok(if picture.answer().is_some() { Exit::AllWell } else { Exit::Difference })
}
