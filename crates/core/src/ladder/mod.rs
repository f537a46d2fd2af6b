//! The ladder, Baekjoon 15684: its statement, its type and its parser.
//!
//! [`backtrack`] is the textbook solver. The fast one sees a ladder as [`tracks`]: [`short`]
//! settles one of the statement's size with no search, and [`search`] and [`table`] take the rest.
//! Cases are drawn from [`shapes`] by [`recipes`] and chosen by their [`tags`]. The wrong solvers
//! of [`mistakes`] bend the rules of [`fixes`].
//!
//! Inside this crate rows, columns and lines count from 0, and bit `c` of a row is a rung between
//! lines `c` and `c + 1`. Only [`Rung`] and the public methods count from 1.

pub(crate) mod backtrack;
mod fixes;
mod meetings;
pub(crate) mod mistakes;
pub(crate) mod recipes;
pub(crate) mod search;
pub(crate) mod shapes;
pub(crate) mod short;
mod table;
pub(crate) mod tags;
mod tracks;

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::bits::{Bits, has_neighbours, low_bits, ones};
use crate::parse::{Flaw, Line, Word};
use crate::{Kind, Statement};
use ladderpipe_messages::{Message, quoted};

pub(crate) const STATEMENT_15684: Statement = Statement {
    number: 15684,
    title: "사다리 조작",
    kind: Kind::Ladder,
    time_limit: Duration::from_secs(2),
    memory_limit_mib: 512,
    allows_extras: true,
    largest_n: 10,
    most_rows: 30,
    largest_answer: None,
    recipes: &[recipes::RECIPES],
    required_features: &[
        "two-lines",
        "most-lines",
        "one-row",
        "most-rows",
        "no-rung",
        "needs-none",
        "needs-one",
        "needs-two",
        "needs-three",
        "cannot-be-fixed",
        "heavy",
    ],
};

/// A rung on `row` between lines `column` and `column + 1`, all counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Rung {
    /// The statement's `a`.
    pub row: usize,
    /// The statement's `b`.
    pub column: usize,
}

impl Rung {
    /// The rung that the statement writes as `row column`.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Rung {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.row, self.column)
    }
}

/// Why a ladder cannot be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub enum LadderError {
    /// Too few or too many lines.
    Lines(usize),
    /// Too few or too many rows.
    Rows(usize),
    /// The rung's row is not one of the ladder's, whose number comes second.
    Row(Rung, usize),
    /// The rung's column is not one of the ladder's, the last of which comes second.
    Column(Rung, usize),
    /// The rung is already there.
    Repeats(Rung),
    /// The first rung would share a line with the second.
    Touches(Rung, Rung),
}

impl LadderError {
    /// What is wrong, in a sentence.
    pub fn message(&self) -> Message {
        match *self {
            Self::Lines(lines) => Message::new("ladder-lines").with("lines", lines),
            Self::Rows(rows) => Message::new("ladder-rows").with("rows", rows),
            Self::Row(rung @ Rung { row: 0, .. }, _) => {
                Message::new("rung-row-zero").with("rung", rung)
            }
            Self::Row(rung, last) => {
                Message::new("rung-row").with("rung", rung).with("row", rung.row).with("last", last)
            }
            Self::Column(rung @ Rung { column: 0, .. }, _) => {
                Message::new("rung-column-zero").with("rung", rung)
            }
            Self::Column(rung, last) => Message::new("rung-column")
                .with("rung", rung)
                .with("column", rung.column)
                .with("last", last),
            Self::Repeats(rung) => Message::new("rung-is-there").with("rung", rung),
            Self::Touches(rung, other) => {
                Message::new("rung-touches").with("rung", rung).with("other", other)
            }
        }
    }
}

/// Lines, rows and rungs. It exists only if its rungs are legal, so no solver checks them again.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ladder {
    bits: Bits,
}

impl Ladder {
    /// The most lines that the solver takes.
    pub const MAX_LINES: usize = 64;
    /// The most rows that the solver takes.
    pub const MAX_ROWS: usize = 10_000;

    /// A ladder with no rungs.
    pub fn new(lines: usize, rows: usize) -> Result<Self, LadderError> {
        if !(2..=Self::MAX_LINES).contains(&lines) {
            Err(LadderError::Lines(lines))
        } else if !(1..=Self::MAX_ROWS).contains(&rows) {
            Err(LadderError::Rows(rows))
        } else {
            Ok(Self { bits: Bits::new(lines, rows) })
        }
    }

    /// A ladder with these rungs, in any order.
    pub fn with_rungs(
        lines: usize,
        rows: usize,
        rungs: impl IntoIterator<Item = Rung>,
    ) -> Result<Self, LadderError> {
        let mut ladder = Self::new(lines, rows)?;
        rungs.into_iter().try_for_each(|rung| ladder.add(rung))?;
        Ok(ladder)
    }

    /// For the vector parser: bit `c` of `masks[r]` is the rung `r + 1`, `c + 1`.
    /// `None` unless the ladder is legal and at most 16 × 32.
    #[inline(always)]
    pub fn from_masks(lines: usize, rows: usize, masks: &[u16; 32]) -> Option<Self> {
        if !(2..=16).contains(&lines) || rows == 0 || has_neighbours(masks) {
            return None;
        }
        Bits::from_compact(lines, rows, masks, (1 << (lines - 1)) - 1).map(|bits| Self { bits })
    }

    /// Adds a rung, or says which rule it breaks and changes nothing.
    pub fn add(&mut self, rung: Rung) -> Result<(), LadderError> {
        if !(1..=self.rows()).contains(&rung.row) {
            return Err(LadderError::Row(rung, self.rows()));
        }
        if !(1..self.lines()).contains(&rung.column) {
            return Err(LadderError::Column(rung, self.lines() - 1));
        }
        let in_the_way = self.row(rung.row - 1) & (0b111u128 << (rung.column - 1) >> 1) as u64;
        match ones(in_the_way).next().map(|column| Rung::new(rung.row, column + 1)) {
            Some(other) if other == rung => Err(LadderError::Repeats(rung)),
            Some(other) => Err(LadderError::Touches(rung, other)),
            None => {
                self.bits.flip(rung.row - 1, rung.column - 1);
                Ok(())
            }
        }
    }

    /// The statement's N.
    #[inline]
    pub fn lines(&self) -> usize {
        self.bits.width()
    }

    /// The statement's H.
    #[inline]
    pub fn rows(&self) -> usize {
        self.bits.height()
    }

    /// Whether this rung is there.
    pub fn has(&self, rung: Rung) -> bool {
        (1..=self.rows()).contains(&rung.row)
            && (1..self.lines()).contains(&rung.column)
            && self.bits.get(rung.row - 1, rung.column - 1)
    }

    /// The rungs, from the top down and from left to right.
    pub fn rungs(&self) -> impl Iterator<Item = Rung> {
        self.places(|row| row)
    }

    /// The line on which each line ends: `ends()[0]` is where line 1 comes out.
    pub fn ends(&self) -> Vec<usize> {
        (0..self.lines()).map(|start| self.walk(start, self.rows()) + 1).collect()
    }

    /// The line that a walk from line `start` is on after the first `rows` rows.
    fn walk(&self, start: usize, rows: usize) -> usize {
        (0..rows).fold(start, |line, row| {
            let rungs = self.row(row);
            line + (rungs >> line & 1) as usize - (rungs << 1 >> line & 1) as usize
        })
    }

    #[inline]
    fn row(&self, row: usize) -> u64 {
        self.bits.word(row, 0)
    }

    /// The places where a rung may be added, in the order of [`Self::rungs`].
    fn slots(&self) -> impl Iterator<Item = Rung> {
        self.places(|row| free_columns(row, self.lines()))
    }

    fn places(&self, pick: impl Fn(u64) -> u64) -> impl Iterator<Item = Rung> {
        (0..self.rows()).flat_map(move |row| {
            ones(pick(self.row(row))).map(move |column| Rung::new(row + 1, column + 1))
        })
    }

    fn remove(&mut self, rung: Rung) {
        if self.has(rung) {
            self.bits.flip(rung.row - 1, rung.column - 1);
        }
    }

    /// A smallest repair never has more rungs than this. If two added rungs joined the same two
    /// walks, both could go: the walks would only trade the stretch between them.
    fn most_ever_needed(&self) -> usize {
        self.slots().take(self.lines() * (self.lines() - 1) / 2).count()
    }

    pub(crate) fn to_scrambled_string(&self) -> String {
        OrderedLadder { ladder: self, rungs: &self.scrambled_rungs() }.to_string()
    }

    fn scrambled_rungs(&self) -> Vec<Rung> {
        // Sorting by a hash keeps the order of the other rungs when the shrinker removes one.
        let hash = |rung: &Rung| {
            let mixed = ((rung.row * 64 + rung.column) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
        };
        let mut rungs: Vec<Rung> = self.rungs().collect();
        rungs.sort_unstable_by_key(hash);
        rungs
    }
}

/// The columns of a row where a rung would touch none.
#[inline]
fn free_columns(rungs: u64, lines: usize) -> u64 {
    !(rungs | rungs << 1 | rungs >> 1) & low_bits(lines - 1)
}

/// A ladder with its rungs in a chosen order.
struct OrderedLadder<'a> {
    ladder: &'a Ladder,
    rungs: &'a [Rung],
}

impl fmt::Display for OrderedLadder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ladder, rungs } = self;
        writeln!(f, "{} {} {}", ladder.lines(), rungs.len(), ladder.rows())?;
        rungs.iter().try_for_each(|rung| writeln!(f, "{rung}"))
    }
}

impl fmt::Display for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rungs: Vec<Rung> = self.rungs().collect();
        OrderedLadder { ladder: self, rungs: &rungs }.fmt(f)
    }
}

/// The two words of a rung.
#[derive(Clone, Copy)]
struct RungWords<'a> {
    row: Word<'a>,
    column: Word<'a>,
}

impl<'a> RungWords<'a> {
    fn flaw(self, cause: Message) -> Flaw<'a> {
        Flaw::at(self.row.through(self.column), cause)
    }

    fn spell(self, rung: Rung) -> bool {
        self.row.value() == Some(rung.row) && self.column.value() == Some(rung.column)
    }
}

/// Parses a header line, and a line for each rung.
pub(crate) fn from_lines<'a>(
    header: Line<'a>,
    body: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Ladder, Flaw<'a>> {
    build(header, body.map(rung_on_line))
}

fn rung_on_line(line: Line<'_>) -> Result<RungWords<'_>, Flaw<'_>> {
    let Some([row, column]) = line.exactly() else {
        let cause = Message::new("rung-not-two-numbers")
            .with("line", line.number)
            .with("found", quoted(line.text));
        return Err(Flaw::at(line.whole(), cause).hint(Message::new("rung-not-two-numbers.hint")));
    };
    Ok(RungWords { row, column })
}

/// Parses `N M H` and then M rungs.
pub(crate) fn from_one_line(line: Line<'_>) -> Result<Ladder, Flaw<'_>> {
    let mut words = line.words().skip(3);
    let rungs = std::iter::from_fn(move || {
        let row = words.next()?;
        Some(match words.next() {
            Some(column) => Ok(RungWords { row, column }),
            None => Err(Flaw::at(row, Message::new("rung-has-no-column"))),
        })
    });
    build(line, rungs)
}

fn build<'a>(
    header: Line<'a>,
    rungs: impl Iterator<Item = Result<RungWords<'a>, Flaw<'a>>> + Clone,
) -> Result<Ladder, Flaw<'a>> {
    let Some([lines, count, rows]) = header.first_words() else {
        return Err(Flaw::at(header.whole(), Message::new("ladder-start")));
    };
    let width = lines.number()?;
    let announced = count.number()?;
    let height = rows.number()?;
    let mut ladder = Ladder::new(width, height).map_err(|error| match error {
        LadderError::Lines(_) => Flaw::at(lines, error.message()),
        _ => Flaw::at(rows, error.message()),
    })?;
    let mut found = 0;
    for words in rungs.clone() {
        let words = words?;
        if found == announced {
            let flaw = words.flaw(Message::new("rungs-too-many").with("announced", announced));
            return Err(flaw.hint(Message::new("rungs-too-many.hint")));
        }
        if let Err(error) = ladder.add(Rung::new(words.row.number()?, words.column.number()?)) {
            return Err(refusal(error, words, rungs.flatten()));
        }
        found += 1;
    }
    if found < announced {
        let cause =
            Message::new("rungs-too-few").with("announced", announced).counting("found", found);
        return Err(Flaw::at(count, cause).hint(Message::new("rungs-too-few.hint")));
    }
    Ok(ladder)
}

/// Points at the number to blame, and finds the line of the other rung in a clash.
fn refusal<'a>(
    error: LadderError,
    refused: RungWords<'a>,
    mut all: impl Iterator<Item = RungWords<'a>>,
) -> Flaw<'a> {
    let mut line_of =
        |rung| all.find(|words| words.spell(rung)).unwrap_or(refused).row.line_number();
    match error {
        LadderError::Row(..) => {
            Flaw::at(refused.row, error.message()).hint(Message::new("rung-row.hint"))
        }
        LadderError::Repeats(rung) => {
            let cause = Message::new("rung-repeats").with("rung", rung).with("line", line_of(rung));
            refused.flaw(cause).hint(Message::new("rung-repeats.hint"))
        }
        LadderError::Touches(rung, other) => {
            let shared = rung.column.max(other.column);
            let hint = Message::new("rung-touches-on-line.hint")
                .with("row", rung.row)
                .with("shared", shared);
            let cause =
                Message::new("rung-touches-on-line").with("rung", rung).with("other", other);
            refused.flaw(cause.with("line", line_of(other))).hint(hint)
        }
        _ => Flaw::at(refused.column, error.message()).hint(Message::new("rung-column.hint")),
    }
}
