//! One self-contained page: the summary, the scoreboard, then each failure with its picture.

use std::io::{self, Write};

use askama::Template;
use ladderpipe_core::{Cap, Case};

use super::gather::{Gatherer, Kept};
use super::{Columns, Finding, Layout, Page, Row, Setup, Status, Summary, Tone, column, grouped};
use crate::{Picture, Verdict, visible, visible_lines};

/// A run of up to this many rows is listed whole.
const SHORT: u64 = 1000;
/// The failures that are shown one by one. The rest are only counted.
const MOST_FAILURES: u64 = 100;

pub(super) struct Html {
    setup: Setup,
    gatherer: Gatherer,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Document<'a> {
    title: &'a str,
    summary: &'a Summary,
    findings: Vec<Card>,
    failures: Vec<Card>,
    failure_count: u64,
    columns: Columns,
    /// Every row of a short run.
    rows: &'a [Kept],
    row_count: u64,
}

struct Card {
    title: String,
    status: Status,
    facts: Vec<(&'static str, String)>,
    /// An SVG that holds nothing of the user's, and its caption.
    picture: Option<(String, String)>,
}

impl Html {
    pub(super) fn new(setup: Setup) -> Self {
        Self { setup, gatherer: Gatherer::new(SHORT, MOST_FAILURES) }
    }

    fn card(&self, row: &Kept) -> Card {
        let cell = |name| {
            column(self.setup.columns, name)
                .map(|at| &*row.cells[at])
                .filter(|text| !text.is_empty())
        };
        let title =
            [cell("solution"), cell("id")].into_iter().flatten().collect::<Vec<_>>().join(" · ");
        let cells =
            self.setup.columns.iter().copied().zip(row.cells.iter().map(|text| excerpt(text)));
        let is_fact = |(name, text): &(&str, String)| {
            !text.is_empty() && !["id", "solution", "verdict", "change"].contains(name)
        };
        let input = row.case.as_ref().map(|case| ("input", excerpt(&case.to_string())));
        let picture = row
            .case
            .as_ref()
            .filter(|case| is_drawn(case, self.setup.cap))
            .map(|case| Picture::new(case, self.setup.cap, None));
        Card {
            title,
            status: row.status,
            facts: cells.filter(is_fact).chain(input).collect(),
            picture: picture.as_ref().map(drawn),
        }
    }
}

/// Whether the picture is small and sure to come quickly. With no time-out, it never varies.
fn is_drawn(case: &Case, cap: Cap) -> bool {
    match case {
        Case::Ladder(ladder) => {
            ladder.rows() <= 40 && (ladder.lines() <= 10 || cap <= Cap::STATEMENT)
        }
        Case::Pipe(grid) => grid.side() <= 32,
        _ => false,
    }
}

fn drawn(picture: &Picture) -> (String, String) {
    (picture.to_svg(), picture.caption().join(" "))
}

/// The start of a long text.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(2100) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.trim_end().to_owned(),
    }
}

impl From<&Finding> for Card {
    fn from(finding: &Finding) -> Self {
        let lines = |text: &str| visible_lines(&excerpt(text)).join("\n");
        Self {
            title: visible(&finding.title).into_owned(),
            status: finding.status,
            facts: finding.facts.iter().map(|(label, text)| (*label, lines(text))).collect(),
            picture: finding.picture.as_ref().map(drawn),
        }
    }
}

impl Status {
    fn class(&self) -> &'static str {
        match self.tone {
            Tone::Good => "good",
            Tone::Neutral => "neutral",
            Tone::Bad => "bad",
            Tone::Trouble => "trouble",
        }
    }
}

impl Layout for Html {
    fn add(&self, row: &Row<'_>, page: &mut Page) {
        // A build failure has its finding, and would otherwise take a card for each case.
        let tone = if row.status == Verdict::CompileError.into() {
            Tone::Neutral
        } else {
            row.status.tone
        };
        self.gatherer
            .add(&Row { status: Status { tone, ..row.status }, ..*row }, &mut page.gathered);
    }

    fn write(&self, page: &mut Page, _: &mut dyn Write) -> io::Result<()> {
        self.gatherer.append(&mut page.gathered);
        Ok(())
    }

    fn end(&self, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
        let all = self.gatherer.finish(0);
        let failures =
            all.kept.iter().filter(|row| row.status.tone.is_failure()).take(MOST_FAILURES as usize);
        let document = Document {
            title: self.setup.title,
            summary,
            findings: summary.findings.iter().map(Card::from).collect(),
            failures: failures.map(|row| self.card(row)).collect(),
            failure_count: all.failures,
            columns: self.setup.columns,
            rows: if all.rows <= SHORT { &all.kept } else { &[] },
            row_count: all.rows,
        };
        writeln!(out, "{}", document.render().map_err(io::Error::other)?)
    }
}
