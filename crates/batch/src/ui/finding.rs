//! Why one solution fails, laid out for a terminal.

use ladderpipe_io::report::Finding;
use ladderpipe_io::{aligned_right, visible, visible_lines};

/// The labels of a finding's facts align to the right of this many columns.
const LABEL_WIDTH: usize = 12;
const MARGIN: usize = LABEL_WIDTH + 2;

/// The picture comes first, so that a tall one does not scroll the facts away.
pub(super) fn finding_text(finding: &Finding, width: Option<usize>) -> String {
    let mut text = format!("{}  {}\n\n", finding.status, visible(&finding.title));
    if let Some(picture) = &finding.picture {
        let caption = folded(&picture.caption(), width).join("\n");
        text += &format!("{}\n{caption}\n\n", picture.to_text_without_caption());
    }
    let next_line = format!("\n{:MARGIN$}", "");
    let room = width.map(|width| width.saturating_sub(MARGIN));
    for (label, fact) in &finding.facts {
        let lines = folded(&visible_lines(fact), room);
        text += &format!("{}  {}\n", aligned_right(label, LABEL_WIDTH), lines.join(&next_line));
    }
    text + "\n"
}

/// Lines break only at spaces, which keeps Korean words whole.
fn folded(lines: &[String], width: Option<usize>) -> Vec<String> {
    let Some(width) = width else { return lines.to_vec() };
    let options = textwrap::Options::new(width)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    lines.iter().flat_map(|line| textwrap::wrap(line, &options)).map(Into::into).collect()
}
