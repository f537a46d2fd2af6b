//! A row of any table: its cells, and its status.

use std::fmt;

use anstyle::{AnsiColor, Style};
use ladderpipe_core::{Answer, Case, Rung};
use ladderpipe_messages::{Lang, Message};

use crate::verdict::Verdict;
use crate::wording::visible;

/// One row.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    /// One for each column.
    pub cells: &'a [Cell<'a>],
    /// What a person would filter it by.
    pub status: Status,
    /// The case to draw if the row is a failure.
    pub case: Option<&'a Case>,
}

/// The start of the `detail` on each row of a solution that could not be judged.
pub const NOT_JUDGED: &str = "not judged: ";

/// One value, which each format spells in its own way.
#[derive(Clone, Copy, Debug)]
pub enum Cell<'a> {
    /// Anything that comes from a user. Each format escapes it.
    Text(&'a str),
    /// A sentence of ours, which may quote a user, and is escaped likewise.
    Sentence(&'a Sentence),
    /// One of our own words, which needs no escaping; or nothing.
    Word(&'static str),
    /// A string in JSON, since it may outgrow a double.
    Answer(&'a Answer),
    /// `row:column`, separated by spaces.
    Rungs(&'a [Rung]),
    /// A measurement, and its number of decimals; `None` if it was not taken.
    Figure(Option<f64>, usize),
}

/// What a row says in words.
#[derive(Clone, Debug)]
pub struct Sentence {
    /// For a table that is kept, or read by a program.
    pub english: String,
    /// For a person at a terminal, and for the card of a failure on a page.
    pub message: Message,
}

impl From<Message> for Sentence {
    fn from(message: Message) -> Self {
        Self { english: message.to_string(), message }
    }
}

impl<'a> Cell<'a> {
    /// The answer, or an empty cell.
    #[inline]
    pub fn answer(answer: Option<&'a Answer>) -> Self {
        answer.map_or(Self::Word(""), Self::Answer)
    }

    /// Appends its text, with nothing escaped.
    #[inline(always)]
    pub(super) fn write_to(&self, out: &mut Vec<u8>) {
        match *self {
            Self::Text("") | Self::Word("") | Self::Figure(None, _) => {}
            Self::Text(text) | Self::Word(text) => out.extend_from_slice(text.as_bytes()),
            Self::Sentence(said) => out.extend_from_slice(said.english.as_bytes()),
            Self::Answer(answer) => answer.write_to(out),
            Self::Rungs(rungs) => write_rungs(rungs, out),
            Self::Figure(Some(figure), decimals) => {
                out.extend_from_slice(format!("{figure:.decimals$}").as_bytes());
            }
        }
    }

    pub(super) fn users_text(&self) -> Option<&'a str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Sentence(said) => Some(&said.english),
            _ => None,
        }
    }
}

fn write_rungs(rungs: &[Rung], out: &mut Vec<u8>) {
    let mut digits = itoa::Buffer::new();
    for (place, rung) in rungs.iter().enumerate() {
        if place > 0 {
            out.push(b' ');
        }
        out.extend(digits.format(rung.row).bytes());
        out.push(b':');
        out.extend(digits.format(rung.column).bytes());
    }
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_to(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

/// A [`Row`] that owns its parts, for the formats that cannot spell it at once.
#[derive(Clone)]
pub(super) struct KeptRow {
    cells: Vec<KeptCell>,
    pub(super) status: Status,
    /// Only a failure keeps its case.
    pub(super) case: Option<Case>,
}

#[derive(Clone)]
enum KeptCell {
    Text(Box<str>),
    Sentence(Box<Sentence>),
    Word(&'static str),
    Answer(Answer),
    Figure { value: Option<f64>, decimals: usize },
}

impl KeptRow {
    pub(super) fn of(row: &Row<'_>) -> Self {
        let keep = |cell: &Cell<'_>| match *cell {
            Cell::Text(text) => KeptCell::Text(text.into()),
            Cell::Sentence(said) => KeptCell::Sentence(said.clone().into()),
            Cell::Word(word) => KeptCell::Word(word),
            Cell::Answer(answer) => KeptCell::Answer(answer.clone()),
            Cell::Rungs(_) => KeptCell::Text(cell.to_string().into()),
            Cell::Figure(value, decimals) => KeptCell::Figure { value, decimals },
        };
        let case = row.case.filter(|_| row.status.tone.is_failure()).cloned();
        Self { cells: row.cells.iter().map(keep).collect(), status: row.status, case }
    }

    /// The cell in this place; an empty one if the row is too short.
    pub(super) fn cell(&self, place: usize) -> Cell<'_> {
        match self.cells.get(place) {
            Some(KeptCell::Text(text)) => Cell::Text(text),
            Some(KeptCell::Sentence(said)) => Cell::Sentence(said),
            Some(KeptCell::Word(word)) => Cell::Word(word),
            Some(KeptCell::Answer(answer)) => Cell::Answer(answer),
            Some(&KeptCell::Figure { value, decimals }) => Cell::Figure(value, decimals),
            None => Cell::Word(""),
        }
    }

    /// The same for a person to read, with control characters made visible.
    pub(super) fn shown(&self, place: usize) -> String {
        visible(&self.cell(place).to_string()).into_owned()
    }

    /// The same, with a sentence in that person's language.
    pub(super) fn said(&self, place: usize, lang: Lang) -> String {
        match self.cell(place) {
            Cell::Sentence(said) => visible(&said.message.text(lang)).into_owned(),
            _ => self.shown(place),
        }
    }
}

/// A verdict, or a kind of change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// As in the table.
    pub word: &'static str,
    /// What it means for the run.
    pub tone: Tone,
}

/// How good the news is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// It passed.
    Good,
    /// It neither passed nor failed.
    Neutral,
    /// It failed.
    Bad,
    /// It could not be checked.
    Trouble,
}

impl Tone {
    pub(super) fn is_failure(self) -> bool {
        matches!(self, Self::Bad | Self::Trouble)
    }

    /// Its colour on a terminal.
    pub fn style(self) -> Style {
        match self {
            Self::Good => AnsiColor::Green.on_default(),
            Self::Neutral => Style::new(),
            Self::Bad => AnsiColor::Red.on_default().bold(),
            Self::Trouble => AnsiColor::Yellow.on_default().bold(),
        }
    }
}

impl Status {
    /// Its class in the style sheets.
    pub(super) fn class(&self) -> &'static str {
        match self.tone {
            Tone::Good => "good",
            Tone::Neutral => "neutral",
            Tone::Bad => "bad",
            Tone::Trouble => "trouble",
        }
    }
}

impl From<Verdict> for Status {
    #[inline]
    fn from(verdict: Verdict) -> Self {
        let tone = match verdict {
            Verdict::Solved | Verdict::Accepted => Tone::Good,
            Verdict::Skipped => Tone::Neutral,
            Verdict::Invalid => Tone::Trouble,
            _ => Tone::Bad,
        };
        Self { word: verdict.word(), tone }
    }
}

/// The word in its colour.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let style = self.tone.style();
        write!(f, "{style}{}{style:#}", self.word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_of_any_size_keep_their_digits() {
        let long = "9".repeat(200);
        for digits in ["-2", "-1", "0", "99999999", "100000000", "9223372036854775808", &long] {
            assert_eq!(Cell::Answer(&digits.parse().unwrap()).to_string(), digits);
        }
    }

    #[test]
    fn figures_are_rounded_and_rungs_are_listed() {
        assert_eq!(Cell::Figure(Some(1.26), 1).to_string(), "1.3");
        assert_eq!(Cell::Figure(None, 1).to_string(), "");
        assert_eq!(Cell::Rungs(&[]).to_string(), "");
        let rungs = [Rung::new(3, 2), Rung::new(10_000, 101)];
        assert_eq!(Cell::Rungs(&rungs).to_string(), "3:2 10000:101");
    }
}
