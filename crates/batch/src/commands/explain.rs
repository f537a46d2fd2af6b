//! `explain`.

use std::io::Write;
use std::path::PathBuf;

use ladderpipe_grader::{Answers, Picture, Reader, choose_case};
use ladderpipe_io::{Message, OutputKind};

use crate::exit::Exit;
use crate::flags::{RuleFlags, SearchFlags, is_dash, or_standard_input};
use crate::output::Outputs;
use crate::ui;

/// Draw a case and its answer
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ladderpipe explain tests/ --id week1/10
  echo '3 2 3  1 1  2 2' | ladderpipe explain --svg ladder.svg")]
pub(crate) struct ExplainFlags {
    /// A folder, an archive, a CSV, a workbook, JSON, a text file, or - [default: standard input]
    #[arg(value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// The case to draw, where the source has several
    #[arg(long, allow_hyphen_values = true)]
    id: Option<String>,
    /// Also write the picture to this file as SVG; with -, only the SVG is printed
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Let --svg replace a file that ladderpipe did not write; never an input
    #[arg(long)]
    force: bool,
    /// Show a grid's three counts in each cell: across, down and diagonal
    #[arg(long)]
    by_heading: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    search: SearchFlags,
}

pub(crate) fn run(flags: &ExplainFlags) -> anyhow::Result<Exit> {
    let named = or_standard_input(&flags.sources);
    // The answers are not used, but `--svg` must know their files to spare them.
    let mut reader = Reader::open(&named, flags.rules.read_options(Answers::Stored))?;
    let mut outputs = Outputs::sparing(&named, &reader);
    outputs.force(flags.force);
    let begin_svg = |path| outputs.begin_extra(path, OutputKind::Picture);
    let svg = flags.svg.as_deref().map(begin_svg).transpose()?;
    let is_svg_alone = flags.svg.as_deref().is_some_and(is_dash);
    let text =
        if is_svg_alone { None } else { Some(outputs.begin("-".as_ref(), OutputKind::Picture)?) };

    let case = choose_case(&mut reader, flags.id.as_deref())?;
    let picture = Picture::new(&case, flags.search.max_added, Some(flags.search.timeout))
        .lang(ui::lang())
        .by_heading(flags.by_heading);

    ui::warnings(&reader.warnings());
    ui::skipped_files(reader.skipped_files());
    if let Some(svg) = svg {
        let mut svg = svg.outlasting_its_reader();
        svg.write_all(picture.to_svg().as_bytes())?;
        svg.commit()?;
    }
    if let Some(text) = text {
        text.for_person().outlasting_its_reader().write_all(text_of(&picture).as_bytes())?;
    }
    Ok(if picture.answer().is_some() { Exit::AllWell } else { Exit::Difference })
}

/// The drawing and its caption, and how to get the whole drawing if it is too wide for that.
fn text_of(picture: &Picture) -> String {
    let width = ui::output_width().unwrap_or(usize::MAX);
    let drawing = picture.to_text_within(width);
    let is_whole = drawing == picture.to_text_within(usize::MAX);
    let advice = (!is_whole).then(|| Message::new("explained-too-wide").text(ui::lang()));
    let parts = drawing.into_iter().chain(picture.caption_within(width)).chain(advice);
    parts.map(|part| part + "\n").collect()
}
