//! Reading one case from the statement's form.
//!
//! Only the order of the numbers matters, so a case may stand on one line or on several. Nothing
//! is allocated for a size until it has been checked, and nothing at all for the number of rungs.

use std::num::IntErrorKind;
use std::str::FromStr;

use crate::{Case, Grid, GridError, Kind, Ladder, LadderError, Rung};

/// An error quotes at most this many characters of a word.
const LONGEST_QUOTE: usize = 24;

/// Why a text is not one case in the statement's form. Its lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseCaseError {
    /// The text ends before the case does.
    #[error("the text ends where {expected} should be")]
    EndsEarly {
        /// What should come next, such as `H` or `a cell`.
        expected: &'static str,
    },
    /// A word is not a whole number, or is negative.
    #[error("line {line}: {expected} should be a whole number from 0 up, but is {word:?}")]
    NotANumber {
        /// The line of the text.
        line: usize,
        /// What the word stands for.
        expected: &'static str,
        /// The word, cut short if it is long.
        word: String,
    },
    /// A number does not fit a `usize`.
    #[error("line {line}: {expected} is {word}, which is far too large")]
    TooLarge {
        /// The line of the text.
        line: usize,
        /// What the number stands for.
        expected: &'static str,
        /// Its digits, cut short if they are many.
        word: String,
    },
    /// A cell of a grid is neither 0 nor 1.
    #[error("cell ({row}, {column}) is {value}, but a cell is 0 or 1")]
    NotACell {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        column: usize,
        /// The number that stands there.
        value: usize,
    },
    /// The case is complete, but the text goes on.
    #[error("line {line}: {word:?} follows the end of the case")]
    GoesOn {
        /// The line of the text.
        line: usize,
        /// The first word too many, cut short if it is long.
        word: String,
    },
    /// The numbers do not make a legal ladder.
    #[error(transparent)]
    Ladder(#[from] LadderError),
    /// The numbers do not make a legal grid.
    #[error(transparent)]
    Grid(#[from] GridError),
}

/// Reads one ladder or grid, with any white space between its numbers.
///
/// It fails unless the text is one legal case and nothing more. The case need not keep a
/// statement's bounds: [`Problem::check`](crate::Problem::check) tests those.
///
/// ```
/// use ladderpipe_core::{Case, Kind};
///
/// let ladder: Case = "3 2 4  1 1  2 2".parse()?;
/// assert_eq!(ladder.kind(), Kind::Ladder);
///
/// let grid: Case = "3\n0 0 0\n0 0 0\n1 0 0\n".parse()?;
/// assert_eq!(grid.kind(), Kind::Pipe);
///
/// let error = "3 2 4  1 1  1 2".parse::<Case>().unwrap_err();
/// assert_eq!(error.to_string(), "rung 1 2 touches rung 1 1");
/// # Ok::<(), ladderpipe_core::ParseCaseError>(())
/// ```
impl FromStr for Case {
    type Err = ParseCaseError;

    fn from_str(text: &str) -> Result<Self, ParseCaseError> {
        match kind_of(text) {
            Kind::Ladder => text.parse().map(Self::Ladder),
            Kind::Pipe => text.parse().map(Self::Pipe),
        }
    }
}

/// Reads `N M H` and then M rungs in any order. It fails as [`Case`] does.
impl FromStr for Ladder {
    type Err = ParseCaseError;

    fn from_str(text: &str) -> Result<Self, ParseCaseError> {
        let mut tokens = tokens(text);
        let lines = next_number(&mut tokens, "N")?;
        let rungs = next_number(&mut tokens, "M")?;
        let rows = next_number(&mut tokens, "H")?;
        let mut ladder = Self::new(lines, rows)?;
        for _ in 0..rungs {
            let row = next_number(&mut tokens, "a rung's row")?;
            let column = next_number(&mut tokens, "a rung's column")?;
            ladder.add(Rung::new(row, column))?;
        }
        expect_end(tokens)?;
        Ok(ladder)
    }
}

/// Reads `N` and then N × N cells. It fails as [`Case`] does.
impl FromStr for Grid {
    type Err = ParseCaseError;

    fn from_str(text: &str) -> Result<Self, ParseCaseError> {
        let mut tokens = tokens(text);
        let side = next_number(&mut tokens, "N")?;
        let mut grid = Self::new(side)?;
        for row in 1..=side {
            for column in 1..=side {
                match next_number(&mut tokens, "a cell")? {
                    0 => {}
                    1 => grid.add_wall(row, column)?,
                    value => return Err(ParseCaseError::NotACell { row, column, value }),
                }
            }
        }
        expect_end(tokens)?;
        Ok(grid)
    }
}

/// The third number tells legal cases apart: a ladder's H is never 0, and the grid's cell on which
/// the pipe starts always is. That may be the very number that is wrong, so a text whose length
/// suits only one kind is taken for that kind, and its error speaks of the right problem.
fn kind_of(text: &str) -> Kind {
    let number = |index| text.split_whitespace().nth(index)?.parse::<usize>().ok();
    let length = text.split_whitespace().count();
    let suits_grid = number(0).is_some_and(|side| side.saturating_pow(2) == length - 1);
    let suits_ladder =
        number(1).is_some_and(|rungs| rungs.saturating_mul(2).saturating_add(3) == length);
    let is_grid = if suits_grid == suits_ladder { number(2) == Some(0) } else { suits_grid };
    if is_grid { Kind::Pipe } else { Kind::Ladder }
}

/// A word of the text, and the line that it is on.
struct Token<'a> {
    line: usize,
    word: &'a str,
}

impl Token<'_> {
    fn quote(&self) -> String {
        match self.word.char_indices().nth(LONGEST_QUOTE) {
            Some((end, _)) => format!("{}…", &self.word[..end]),
            None => self.word.to_owned(),
        }
    }
}

fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    text.lines().enumerate().flat_map(|(index, words)| {
        words.split_whitespace().map(move |word| Token { line: index + 1, word })
    })
}

fn next_number<'a>(
    tokens: &mut impl Iterator<Item = Token<'a>>,
    expected: &'static str,
) -> Result<usize, ParseCaseError> {
    let Some(token) = tokens.next() else {
        return Err(ParseCaseError::EndsEarly { expected });
    };
    let line = token.line;
    match token.word.parse::<usize>() {
        Ok(number) => Ok(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow && is_digits(token.word) => {
            Err(ParseCaseError::TooLarge { line, expected, word: token.quote() })
        }
        Err(_) => Err(ParseCaseError::NotANumber { line, expected, word: token.quote() }),
    }
}

/// `parse` reports an overflow as soon as it meets one, whatever comes later in the word.
fn is_digits(word: &str) -> bool {
    word.trim_start_matches('+').bytes().all(|byte| byte.is_ascii_digit())
}

fn expect_end<'a>(mut tokens: impl Iterator<Item = Token<'a>>) -> Result<(), ParseCaseError> {
    match tokens.next() {
        Some(token) => Err(ParseCaseError::GoesOn { line: token.line, word: token.quote() }),
        None => Ok(()),
    }
}
