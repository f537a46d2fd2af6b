//! A row of any table: its cells, and its status.

use std::fmt;

use anstyle::{AnsiColor, Style};
use ladderpipe_core::{Answer, Case, Rung};

use super::cursor::{Cursor, append};
use crate::verdict::Verdict;
use crate::visible::visible;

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
        append(out, |cursor| self.spell(cursor));
    }

    /// The same at a cursor. Only a figure goes through `fmt`.
    #[inline(always)]
    pub(super) fn spell(&self, cursor: &mut Cursor<'_>) {
        match *self {
            Self::Text(text) | Self::Word(text) => cursor.put_text(text),
            Self::Answer(answer) => cursor.put_answer(answer),
            Self::Figure(..) => cursor.put_text(&self.to_string()),
            Self::Rungs(rungs) => {
                for (index, rung) in rungs.iter().enumerate() {
                    if index > 0 {
                        cursor.put_byte(b' ');
                    }
                    cursor.put_number(rung.row);
                    cursor.put_byte(b':');
                    cursor.put_number(rung.column);
                }
            }
        }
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
    Word(&'static str),
    Answer(Answer),
    Figure { value: Option<f64>, decimals: usize },
}

impl KeptRow {
    pub(super) fn of(row: &Row<'_>) -> Self {
        let keep = |cell: &Cell<'_>| match *cell {
            Cell::Text(text) => KeptCell::Text(text.into()),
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

    fn is_written_as_it_displays(cell: Cell<'_>) {
        let mut written = b"before".to_vec();
        cell.write_to(&mut written);
        assert_eq!(String::from_utf8(written).unwrap(), format!("before{cell}"));
    }

    #[test]
    fn texts_of_any_length_are_written_whole() {
        let letters: String = ('a'..='z').cycle().take(300).collect();
        for length in 0..letters.len() {
            is_written_as_it_displays(Cell::Text(&letters[..length]));
        }
    }

    #[test]
    fn answers_and_figures_are_written_as_they_display() {
        let long = "9".repeat(200);
        for digits in ["-2", "-1", "0", "99999999", "100000000", "9223372036854775808", &long] {
            is_written_as_it_displays(Cell::Answer(&digits.parse().unwrap()));
        }
        is_written_as_it_displays(Cell::Figure(Some(1.26), 1));
        is_written_as_it_displays(Cell::Figure(None, 1));
    }

    #[test]
    fn rungs_are_written_as_they_display() {
        let numbers = (0..=110).chain([10_000, usize::MAX]);
        let rungs: Vec<Rung> = numbers.map(|number| Rung::new(number, number / 3)).collect();
        for count in 0..=rungs.len() {
            is_written_as_it_displays(Cell::Rungs(&rungs[..count]));
        }
    }
}
