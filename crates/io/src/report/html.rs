//! One self-contained page: the summary, the scoreboard, then each failure with its picture.

use std::io::{self, Write};

use askama::Template;
use ladderpipe_messages::{Lang, Message};

use super::audit_page::AuditPage;
use super::encoder::{Encoder, Ending, Quota, RowBuffer, RowCounts};
use super::figures::FiguresPage;
use super::format::TableKind;
use super::page::Page;
use super::row::{Cell, KeptRow, NOT_JUDGED, Row, Status, Tone};
use super::summary::{ClassOverview, Finding, OverviewMark, Standing, Summary};
use super::writer::{AnyEncoder, Setup};
use crate::picture::Picture;
use crate::verdict::Verdict;
use crate::wording::{excerpt, grouped, visible, visible_lines};

const QUOTA: Quota = Quota { short_run: 1000, failures: 100, passing_rows: 100 };

pub(super) fn encoder(setup: Setup) -> AnyEncoder {
    match setup.kind {
        TableKind::Cases | TableKind::Changes => AnyEncoder::new(ResultsPage, setup),
        TableKind::Figures => AnyEncoder::new(FiguresPage, setup),
        TableKind::Findings => AnyEncoder::new(AuditPage, setup),
    }
}

struct ResultsPage;

#[derive(Template)]
#[template(path = "report.html")]
struct ResultsDocument<'a> {
    title: &'a str,
    page: Page,
    /// Those of the solutions if there is a scoreboard, and else those of the rows.
    counts: Vec<(Status, u64)>,
    class: Option<&'a ClassOverview>,
    scoreboard_columns: Vec<&'static str>,
    scoreboards: Vec<Scoreboard>,
    findings: Vec<Card>,
    failures: Vec<Card>,
    failures_note: Option<String>,
    columns: &'a [String],
    /// What a person calls the columns.
    labels: Vec<&'a str>,
    /// Every row of a short run, or the first rows of a long one that has no failure to show.
    rows: &'a [KeptRow],
    is_whole: bool,
    /// Why rows are not listed.
    rows_note: Option<String>,
    /// The number of solutions or of rows, as for the counts.
    total: u64,
}

impl ResultsDocument<'_> {
    /// The place among the findings of the explanation of a student's mark.
    fn finding_of(&self, mark: &OverviewMark) -> Option<usize> {
        let solution = visible(mark.solution.as_deref()?);
        self.findings.iter().position(|finding| finding.title == solution)
    }
}

/// The solutions of one problem.
struct Scoreboard {
    heading: String,
    lines: Vec<ScoreboardLine>,
}

struct ScoreboardLine {
    status: Status,
    /// The place of its explanation among the findings.
    finding: Option<usize>,
    /// All but the verdict's, which comes first so that a phone shows it.
    cells: Vec<String>,
}

impl Scoreboard {
    fn of(standings: &[Standing], summary: &Summary, lang: Lang) -> Self {
        let line = |standing: &Standing| ScoreboardLine {
            status: standing.verdict.into(),
            finding: summary.findings.iter().position(|it| it.title == standing.solution),
            cells: without_verdict(standing.spelled()),
        };
        let heading = match summary.heading_of(standings) {
            Some(problem) => Message::new("page-scoreboard-of").with("problem", problem),
            None => Message::new("page-scoreboard"),
        };
        Self { heading: heading.text(lang), lines: standings.iter().map(line).collect() }
    }
}

fn without_verdict<T>(cells: Vec<T>) -> Vec<T> {
    let named = Standing::COLUMNS.iter().zip(cells);
    named.filter(|&(&column, _)| column != "verdict").map(|(_, cell)| cell).collect()
}

fn solution_counts(scoreboard: &[Standing]) -> Vec<(Status, u64)> {
    let count = |verdict| scoreboard.iter().filter(|line| line.verdict == verdict).count() as u64;
    let counts = Verdict::ALL.iter().map(|&verdict| (verdict.into(), count(verdict)));
    counts.filter(|&(_, count)| count > 0).collect()
}

impl Encoder for ResultsPage {
    fn add(row: &Row<'_>, buffer: &mut RowBuffer) {
        let mut row = *row;
        // A solution that was not run has its finding, and would otherwise take a card for each case.
        let says_so =
            |cell: &Cell<'_>| cell.users_text().is_some_and(|it| it.starts_with(NOT_JUDGED));
        let is_unjudged = row.status == Verdict::Invalid.into() && row.cells.iter().any(says_so);
        if is_unjudged || row.status == Verdict::CompileError.into() {
            row.status.tone = Tone::Neutral;
        }
        buffer.select(&row, QUOTA);
    }

    fn end(&mut self, ending: Ending<'_>, out: &mut dyn Write) -> io::Result<()> {
        let Ending { setup, summary, selected } = ending;
        let selected = selected.within(QUOTA);
        // In a class each solution has its finding, which says more than its failing rows would.
        let is_class = !summary.scoreboard.is_empty();
        let is_shown =
            |tone: Tone| if is_class { tone == Tone::Trouble } else { tone.is_failure() };
        let failures = selected.kept.iter().filter(|row| is_shown(row.status.tone));
        let failures: Vec<_> = failures.take(QUOTA.failures as usize).collect();
        let RowCounts { rows, failures: failure_count } = selected.counts;
        let failures_note = (!is_class && (failures.len() as u64) < failure_count).then(|| {
            let note = Message::new("page-first-failures").counting("shown", failures.len());
            note.counting("failures", failure_count)
        });
        let is_whole = rows <= QUOTA.short_run;
        let rows_note = match rows {
            0 => Some(Message::new("page-no-row")),
            _ if is_whole => None,
            _ => Some(
                Message::new("page-many-rows")
                    .counting("rows", rows)
                    .counting("most", QUOTA.short_run),
            ),
        };
        let lang = setup.lang;
        let document = ResultsDocument {
            title: setup.title,
            page: Page::of(setup, summary),
            counts: if is_class {
                solution_counts(&summary.scoreboard)
            } else {
                summary.counts.clone()
            },
            class: summary.class.as_ref(),
            scoreboard_columns: without_verdict(Standing::COLUMNS.into()),
            scoreboards: summary
                .scoreboards()
                .map(|part| Scoreboard::of(part, summary, lang))
                .collect(),
            findings: summary.findings.iter().map(Card::of_finding).collect(),
            failures: failures.iter().map(|row| Card::of_row(row, setup)).collect(),
            failures_note: failures_note.map(|note| note.text(lang)),
            columns: &setup.columns,
            labels: setup.columns.iter().map(|name| setup.label(name, lang)).collect(),
            rows: if is_whole || failure_count == 0 { &selected.kept } else { &[] },
            is_whole,
            rows_note: rows_note.map(|note| note.text(lang)),
            total: if is_class { summary.scoreboard.len() as u64 } else { rows },
        };
        writeln!(out, "{}", document.render().map_err(io::Error::other)?)
    }
}

/// These columns make the heading of a card, and so are not among its facts.
const IN_HEADING: &[&str] = &["id", "solution", "verdict", "change"];

/// One failure, or why one solution fails.
pub(super) struct Card {
    pub(super) title: String,
    pub(super) status: Status,
    pub(super) facts: Vec<(String, String)>,
    pub(super) figure: Option<Illustration>,
}

pub(super) struct Illustration {
    /// It holds nothing of the user's.
    pub(super) svg: String,
    pub(super) caption: String,
}

impl Illustration {
    fn of(picture: &Picture) -> Self {
        Self { svg: picture.to_svg(), caption: picture.caption().join(" ") }
    }
}

impl Card {
    /// An input is set apart from the other facts, whichever language labels it.
    pub(super) fn is_input(label: &str) -> bool {
        Lang::ALL.iter().any(|lang| label.ends_with(lang.word("label-input")))
    }

    fn of_row(row: &KeptRow, setup: &Setup) -> Self {
        let places = ["solution", "id"].into_iter().filter_map(|name| setup.place(name));
        let mut names: Vec<String> = places.map(|place| row.shown(place)).collect();
        names.retain(|name| !name.is_empty());

        let mut facts = Vec::new();
        for (place, name) in setup.columns.iter().enumerate() {
            let text = excerpt(&row.said(place, setup.lang));
            if !text.is_empty() && !IN_HEADING.contains(&name.as_str()) {
                facts.push((setup.label(name, setup.lang).into(), text));
            }
        }
        let mut figure = None;
        if let Some(case) = &row.case {
            facts.push((setup.lang.word("label-input").into(), excerpt(&case.to_string())));
            let picture = Picture::if_small(case, setup.cap);
            figure = picture.map(|picture| Illustration::of(&picture.lang(setup.lang)));
        }
        Self { title: names.join(" · "), status: row.status, facts, figure }
    }

    pub(super) fn of_finding(finding: &Finding) -> Self {
        let shown = |text: &str| visible_lines(&excerpt(text)).join("\n");
        let facts = finding.facts.iter().map(|(label, text)| (label.to_string(), shown(text)));
        Self {
            title: visible(&finding.title).into_owned(),
            status: finding.status,
            facts: facts.collect(),
            figure: finding.picture.as_ref().map(Illustration::of),
        }
    }
}
