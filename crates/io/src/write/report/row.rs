//! A row of any table, borrowed from wherever its parts already are.

use std::fmt;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use ladderpipe_core::{Answer, Case, Rung};

use crate::verdict::Verdict;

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

/// One value, which each format spells in its own way.
#[derive(Clone, Copy, Debug)]
pub enum Cell<'a> {
    /// Anything that comes from a user. Each format escapes it.
    Text(&'a str),
    /// One of our own words, which needs no escaping; or nothing.
    Word(&'static str),
    /// A string in JSON, since it may outgrow a double.
    Answer(&'a Answer),
    /// `row:column`, separated by spaces.
    Rungs(&'a [Rung]),
    /// A measurement, and its number of decimals; `None` if it was not taken.
    Figure(Option<f64>, usize),
}

impl<'a> Cell<'a> {
    /// The answer, or an empty cell.
    #[inline]
    pub fn answer(answer: Option<&'a Answer>) -> Self {
        answer.map_or(Self::Word(""), Self::Answer)
    }

    /// Appends it as it displays, with nothing escaped.
    pub(super) fn write_to(&self, out: &mut Vec<u8>) {
        // Writing to a vector cannot fail.
        write!(out, "{self}").ok();
    }

    pub(super) fn users_text(&self) -> Option<&'a str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Text(text) | Self::Word(text) => f.write_str(text),
            Self::Answer(answer) => answer.fmt(f),
            Self::Figure(Some(figure), decimals) => write!(f, "{figure:.decimals$}"),
            Self::Figure(None, _) => Ok(()),
            Self::Rungs(rungs) => {
                let mut space = "";
                for rung in rungs {
                    write!(f, "{space}{}:{}", rung.row, rung.column)?;
                    space = " ";
                }
                Ok(())
            }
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
