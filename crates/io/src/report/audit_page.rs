//! An audit for a person: its findings on a terminal, and its page, which also shows which cases
//! catch which mistakes. Both say once what is to be done about each sort of finding, so they go by
//! the summary and not by the rows.

use std::borrow::Borrow;
use std::io::{self, Write};

use askama::Template;
use ladderpipe_messages::{Message, grouped, visible};

use super::encoder::{Encoder, Ending, RowBuffer};
use super::page::Page;
use super::row::{Row, Status};
use super::summary::Summary;

/// The most findings of one sort that are shown.
const MOST_ON_A_PAGE: usize = 200;
const MOST_ON_A_TERMINAL: usize = 10;

/// Its long lines are left for the terminal's writer to fold.
pub(super) struct TerminalAudit;

impl Encoder for TerminalAudit {
    fn add(_: &Row<'_>, _: &mut RowBuffer) {}

    fn end(&mut self, ending: Ending<'_>, out: &mut dyn Write) -> io::Result<()> {
        let Ending { setup, summary, .. } = ending;
        let mut has_left_out = false;
        for FindingGroup { status, advice, is_of_cases, faults } in &summary.to_mend {
            let word = if setup.colour { status.to_string() } else { status.word.into() };
            writeln!(out, "{word} ({}): {}", in_groups(faults.len()), advice.text(setup.lang))?;
            let lines = if setup.verbose {
                faults.iter().map(in_full).collect()
            } else if *is_of_cases {
                has_left_out |= faults.len() > MOST_ON_A_TERMINAL;
                first_of(faults)
            } else {
                has_left_out = true;
                vec![ids_of(faults)]
            };
            for line in lines {
                writeln!(out, "  {}", visible(&line.text(setup.lang)))?;
            }
            writeln!(out)?;
        }
        if has_left_out {
            writeln!(out, "{}", setup.lang.word("mend-verbose"))?;
        }
        Ok(())
    }
}

/// The forms of one mistake follow each other, and share its name.
fn ids_of(faults: &[(String, Message)]) -> Message {
    let alike = faults.chunk_by(|one, other| one.0 == other.0);
    Message::joined(alike.map(|forms| Message::verbatim(&forms[0].0)), ", ")
}

fn in_full((id, fault): &(String, Message)) -> Message {
    fault.clone().about(id)
}

fn first_of(faults: &[(String, Message)]) -> Vec<Message> {
    let rest = faults.len().saturating_sub(MOST_ON_A_TERMINAL);
    let more = (rest > 0).then(|| Message::new("mend-more").counting("count", rest));
    faults.iter().take(MOST_ON_A_TERMINAL).map(in_full).chain(more).collect()
}

pub(super) struct AuditPage;

#[derive(Template)]
#[template(path = "audit.html")]
struct AuditDocument<'a> {
    title: &'a str,
    page: Page,
    summary: &'a Summary,
}

impl AuditDocument<'_> {
    fn said(&self, message: &Message) -> String {
        visible(&message.text(self.page.lang)).into_owned()
    }

    fn share_of_columns(&self, sheet: &CoverageSheet) -> String {
        let note = Message::new("audit-page-matrix.share");
        self.said(&note.counting("columns", sheet.columns.len()).counting("cases", sheet.cases))
    }

    fn counted(&self, id: &'static str, count: impl Borrow<usize>) -> String {
        self.said(&Message::new(id).counting("count", *count.borrow()))
    }
}

impl Encoder for AuditPage {
    fn add(_: &Row<'_>, _: &mut RowBuffer) {}

    fn end(&mut self, ending: Ending<'_>, out: &mut dyn Write) -> io::Result<()> {
        let Ending { setup, summary, .. } = ending;
        let document =
            AuditDocument { title: setup.title, page: Page::of(setup, summary), summary };
        writeln!(out, "{}", document.render().map_err(io::Error::other)?)
    }
}

/// A template hands its numbers over sometimes by value and sometimes by reference.
fn in_groups(number: impl Borrow<usize>) -> String {
    grouped(*number.borrow() as u64)
}

/// The findings of one sort.
#[derive(Clone)]
pub struct FindingGroup {
    /// Their sort.
    pub status: Status,
    /// What they mean, and what to do about them.
    pub advice: Message,
    /// Whether each is about a case. The others are holes, which are all closed in one way.
    pub is_of_cases: bool,
    /// The id of each, and what is wrong with it.
    pub faults: Vec<(String, Message)>,
}

/// What the cases of one problem catch.
#[derive(Clone)]
pub struct CoverageSheet {
    /// Its heading.
    pub title: Message,
    /// The ids of the cases that have a column. Those that are needed come first.
    pub columns: Vec<String>,
    /// How many of the columns are of needed cases.
    pub needed: usize,
    /// The cases in all.
    pub cases: usize,
    /// A row for each mistake.
    pub mistakes: Vec<MistakeRow>,
    /// How sizes and answers are spread.
    pub spreads: Vec<Spread>,
    /// The first ids of the cases that catch nothing that the needed ones do not.
    pub spare: Vec<String>,
    /// The number of all such cases.
    pub spare_count: usize,
}

/// Which cases catch one mistake.
#[derive(Clone)]
pub struct MistakeRow {
    /// The mistake's name, or the solution's.
    pub name: String,
    /// What such a program does.
    pub about: Message,
    /// Whether it is caught in whichever way it is made.
    pub is_caught: bool,
    /// The number of cases that catch it in some way.
    pub caught_by: usize,
    /// For each column, whether its case does.
    pub cells: Vec<bool>,
}

/// A bar chart.
#[derive(Clone)]
pub struct Spread {
    /// What is counted.
    pub title: Message,
    /// The label of each bar, and its number of cases.
    pub bars: Vec<(String, usize)>,
}

impl Spread {
    /// A bar's length, where the longest has 100.
    fn percent(&self, count: &usize) -> usize {
        let most = self.bars.iter().map(|&(_, count)| count).max().unwrap_or(0);
        (100 * count).div_ceil(most.max(1))
    }
}
