//! `explain`.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::bail;
use ladderpipe_io::{Answers, Picture, Reader};

use crate::args::{Rules, Search, or_stdin};
use crate::batch::for_each_entry;
use crate::exit::Exit;
use crate::output::Sink;
use crate::terminal::counted;

/// Draw a case and its answer
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ladderpipe explain tests/ --id week1/10
  echo '3 2 3  1 1  2 2' | ladderpipe explain --svg ladder.svg")]
pub(crate) struct Args {
    /// A folder, a zip, a CSV or TSV, a text file, or - [default: standard input]
    source: Option<PathBuf>,
    /// The case to draw, where the source has several
    #[arg(long, allow_hyphen_values = true)]
    id: Option<String>,
    /// Also write the picture to this file as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    search: Search,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let sources = or_stdin(args.source.as_slice());
    // The answers are not used, but `--svg` must know their files to spare them.
    let mut reader = Reader::open(&sources, args.rules.read_options(Answers::Stored))?;
    let inputs = || sources.iter().map(PathBuf::as_path).chain(reader.paths());
    let svg = args.svg.as_deref().map(|path| Sink::open(Some(path), inputs())).transpose()?;

    let (mut chosen, mut first_ids, mut count) = (None, Vec::new(), 0);
    for_each_entry(&mut reader, |entry| {
        count += 1;
        if first_ids.len() < 5 {
            first_ids.push(entry.id.to_owned());
        }
        if chosen.is_none() && args.id.as_ref().is_none_or(|id| id == entry.id) {
            chosen = Some(entry.case.cloned().map_err(Clone::clone));
        }
        if chosen.is_some() && args.id.is_some() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    let ids = format!("{}{}", first_ids.join(", "), if count > 5 { ", …" } else { "" });
    let case = match (chosen, &args.id) {
        _ if count == 0 => bail!("no case found"),
        (Some(Ok(_)), None) if count > 1 => {
            bail!("the source has {}; choose one with --id: {ids}", counted(count, "case"))
        }
        (Some(case), _) => case?,
        (None, id) => {
            bail!("no case has the id `{}`; the ids are {ids}", id.as_deref().unwrap_or_default())
        }
    };

    let picture = Picture::new(&case, args.search.max_added, Some(args.search.timeout));
    if let Some(mut svg) = svg {
        svg.with(|out| out.write_all(picture.to_svg().as_bytes()))?;
        svg.finish()?;
    }
    Sink::styled().with(|out| out.write_all(picture.to_text().as_bytes()))?;
    Ok(if picture.answer().is_some() { Exit::AllWell } else { Exit::Difference })
}
