//! One self-contained page: the summary, the scoreboard, then each failure with its picture.

use std::io::{self, Write};

use askama::Template;
use ladderpipe_core::{Cap, Case};

use super::audit_page;
use crate::message::Lang;
use crate::verdict::Verdict;
use crate::visible::{visible, visible_lines};
use crate::wording::{excerpt, grouped};
use crate::write::picture::Picture;
use crate::write::report::figures;
use crate::write::report::gather::{Gatherer, KeptRow, Quota};
use crate::write::report::layout::{Layout, Page};
use crate::write::report::row::{Cell, NOT_JUDGED, Row, Status, Tone};
use crate::write::report::setup::{Columns, FormatOptions, Setup};
use crate::write::report::summary::{Finding, Standing, Summary};

const QUOTA: Quota = Quota { short_run: 1000, failures: 100, passing_rows: 0 };
/// These columns make the heading of a card, and so are not among its facts.
const IN_HEADING: &[&str] = &["id", "solution", "verdict", "change"];

pub(in crate::write::report) fn layout(setup: Setup, _: FormatOptions) -> Box<dyn Layout> {
    if figures::are_figures(&setup) {
        return figures::page_layout(setup);
    }
    if audit_page::is_audit(&setup) {
        return audit_page::layout(setup);
    }
    Box::new(Html { setup, gatherer: Gatherer::new(QUOTA) })
}

struct Html {
    setup: Setup,
    gatherer: Gatherer,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Document<'a> {
    title: &'a str,
    summary: &'a Summary,
    scoreboard_columns: Columns,
    scoreboard: Vec<Vec<String>>,
    findings: Vec<Card>,
    failures: Vec<Card>,
    failure_count: u64,
    columns: Columns,
    /// Every row of a short run.
    rows: &'a [KeptRow],
    row_count: u64,
}

/// One failure, or why one solution fails.
struct Card {
    title: String,
    status: Status,
    facts: Vec<(&'static str, String)>,
    figure: Option<Illustration>,
}

struct Illustration {
    /// It holds nothing of the user's.
    svg: String,
    caption: String,
}

impl Illustration {
    fn of(picture: &Picture) -> Self {
        Self { svg: picture.to_svg(), caption: picture.caption().join(" ") }
    }
}

impl Card {
    /// An input is set apart from the other facts, whichever language labels it.
    fn is_input(label: &str) -> bool {
        Lang::ALL.iter().any(|lang| label.ends_with(lang.word("label-input")))
    }

    fn of_row(row: &KeptRow, setup: &Setup) -> Self {
        let places = ["solution", "id"].into_iter().filter_map(|name| setup.place(name));
        let mut names: Vec<String> = places.map(|place| row.shown(place)).collect();
        names.retain(|name| !name.is_empty());

        let mut facts = Vec::new();
        for (place, &name) in setup.columns.iter().enumerate() {
            let text = excerpt(&row.shown(place));
            if !text.is_empty() && !IN_HEADING.contains(&name) {
                facts.push((name, text));
            }
        }
        let mut figure = None;
        if let Some(case) = &row.case {
            facts.push(("input", excerpt(&case.to_string())));
            if is_drawn(case, setup.cap) {
                figure = Some(Illustration::of(&Picture::new(case, setup.cap, None)));
            }
        }
        Self { title: names.join(" · "), status: row.status, facts, figure }
    }

    fn of_finding(finding: &Finding) -> Self {
        let shown = |text: &str| visible_lines(&excerpt(text)).join("\n");
        Self {
            title: visible(&finding.title).into_owned(),
            status: finding.status,
            facts: finding.facts.iter().map(|(label, text)| (*label, shown(text))).collect(),
            figure: finding.picture.as_ref().map(Illustration::of),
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

impl Status {
    pub(in crate::write::report) fn class(&self) -> &'static str {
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
        let mut row = *row;
        // A solution that was not run has its finding, and would otherwise take a card for each case.
        let says_so =
            |cell: &Cell<'_>| matches!(cell, Cell::Text(it) if it.starts_with(NOT_JUDGED));
        let is_unjudged = row.status == Verdict::Invalid.into() && row.cells.iter().any(says_so);
        if is_unjudged || row.status == Verdict::CompileError.into() {
            row.status.tone = Tone::Neutral;
        }
        self.gatherer.add(&row, &mut page.gathered);
    }

    fn write(&self, page: &mut Page, _: &mut dyn Write) -> io::Result<()> {
        self.gatherer.append(&mut page.gathered);
        Ok(())
    }

    fn end(&self, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
        let all = self.gatherer.finish();
        let failures = all.kept.iter().filter(|row| row.status.tone.is_failure());
        let failures = failures.take(QUOTA.failures as usize);
        let spelled = |standing: &Standing| standing.spelled(standing.verdict.to_string());
        let document = Document {
            title: self.setup.title,
            summary,
            scoreboard_columns: Standing::COLUMNS,
            scoreboard: summary.scoreboard.iter().map(spelled).collect(),
            findings: summary.findings.iter().map(Card::of_finding).collect(),
            failures: failures.map(|row| Card::of_row(row, &self.setup)).collect(),
            failure_count: all.failures,
            columns: self.setup.columns,
            rows: if all.rows <= QUOTA.short_run { &all.kept } else { &[] },
            row_count: all.rows,
        };
        writeln!(out, "{}", document.render().map_err(io::Error::other)?)
    }
}
