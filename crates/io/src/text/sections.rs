//! Finding the cases in a text or in a cell, going by the shapes of its lines.
//!
//! Each case is a *section*, with the *gap* of labels and lone numbers below it. A section is found
//! without being parsed, so a faulty case costs no other its place.

use std::fmt::Write;
use std::iter::Take;

use ladderpipe_core::{Case, Grid, Kind, Ladder};
use ladderpipe_messages::Message;

use super::answers::is_numbered;
use super::labels::{announces_a_case, digit_groups, states_an_answer};
use super::lines::{Line, Lines, Word, offset_in};
use super::prose::{is_nearly_a_case, is_prose};
use super::wrapping::holds_unannounced_case;
use crate::fault::{Fault, FaultKind};

/// A place in a text, with the number of lines above it.
#[derive(Clone, Copy)]
pub(crate) struct Bookmark {
    offset: usize,
    pub(crate) lines_above: u64,
}

impl Bookmark {
    /// The lines from here on, in a text that starts on `first_line`.
    pub(crate) fn lines(self, text: &[u8], first_line: u64) -> Lines<'_> {
        Lines::new(&text[self.offset..], first_line + self.lines_above)
    }
}

/// Where a case and its gap are, going by the shapes of their lines. The case may be faulty.
#[derive(Clone, Copy)]
pub(crate) struct Section {
    pub(crate) header: Bookmark,
    pub(crate) gap: Bookmark,
    shape: Shape,
    body_length: usize,
}

impl Section {
    /// Its case, in a text that starts on `first_line`.
    pub(crate) fn case(&self, text: &[u8], first_line: u64) -> Result<Case, Fault> {
        let mut lines = self.header.lines(text, first_line);
        let header = lines.next().unwrap_or(Line { number: first_line, text: b"" });
        parse(header, self.shape, lines.take(self.body_length))
    }
}

/// The sections of a text, which must have been unwrapped. Any gap at its start belongs to none.
pub(crate) fn sections(text: &[u8]) -> impl Iterator<Item = Section> {
    let mut lines = Lines::new(text, 0);
    std::iter::from_fn(move || {
        let (header, shape) = loop {
            let line = lines.next()?;
            let shape = Shape::of(line, &lines);
            if !shape.is_in_gap() {
                break (line, shape);
            }
        };
        let body_length = body_length(header, shape, lines.clone());
        lines.skip_lines(body_length);
        let offset = offset_in(text, header.text);
        Some(Section {
            header: Bookmark { offset, lines_above: header.number },
            gap: Bookmark {
                offset: text.len() - lines.bytes_left(),
                lines_above: lines.next_number(),
            },
            shape,
            body_length,
        })
    })
}

fn parse<'a>(header: Line<'a>, shape: Shape, body: Take<Lines<'a>>) -> Result<Case, Fault> {
    let (kind, parsed) = match shape {
        Shape::Header(kind) => (kind, Case::from_lines(kind, header, body)),
        Shape::OneLine(kind) => (kind, Case::from_one_line(kind, header)),
        Shape::Label | Shape::Lone | Shape::Stray => {
            let cause = Message::new("text-stray-line");
            return Err(Fault::at(header.whole(), FaultKind::BadCase, cause)
                .hint(Message::new("text-how-cases-start")));
        }
    };
    parsed.map_err(|flaw| Fault::from(flaw).in_case_of(kind))
}

/// The one case that a cell of a table holds.
pub(crate) fn single_case(text: &[u8], first_line: u64) -> Result<Case, Fault> {
    let mut lines = Lines::new(text, first_line);
    let Some(header) = lines.next() else {
        return Err(Fault::new(FaultKind::NoCase, Message::new("cell-empty")).on_line(first_line));
    };
    // Most cells hold just a case, and then there is no need to look for its end.
    let shape = Shape::of(header, &lines);
    let may_be_all = matches!(shape, Shape::Header(_)) || lines.peek().is_none();
    if may_be_all && let Ok(case) = parse(header, shape, lines.take(usize::MAX)) {
        return Ok(case);
    }

    let Some(section) = sections(text).next() else {
        let fault = Fault::at(header.whole(), FaultKind::NoCase, Message::new("cell-has-no-case"));
        return Err(fault.hint(Message::new("text-how-cases-start")));
    };
    let case = section.case(text, first_line)?;
    let numbers_in = |text: &[u8]| Lines::new(text, 1).numbers().count();
    let hides_another = Lines::new(text, 1).any(|line| line.is_label() && hides_a_case(line));
    if hides_another || numbers_in(text) > numbers_in(case.to_string().as_bytes()) {
        let fault = Fault::at(header.whole(), FaultKind::BadCase, Message::new("cell-has-more"))
            .hint(Message::new("cell-has-more.hint"));
        return Err(fault.in_case_of(case.kind()));
    }
    Ok(case)
}

/// The case in the statement's form, with its rungs in the order in which `lines` lists them.
pub(crate) fn in_statement_form(case: &Case, lines: Lines<'_>) -> String {
    let ladder = match case {
        Case::Ladder(ladder) => ladder,
        Case::Pipe(grid) => return grid.to_string(),
    };
    let count = ladder.rungs().count();
    let mut text = format!("{} {count} {}\n", ladder.lines(), ladder.rows());
    let mut numbers = lines.numbers().filter_map(Word::value).skip(3).take(2 * count);
    while let Some(row) = numbers.next()
        && let Some(column) = numbers.next()
    {
        writeln!(text, "{row} {column}").ok();
    }
    text
}

/// What a line is when it stands outside a case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// It does not start with a number, or is prose that does.
    Label,
    /// One number that opens no grid: the count, or an answer.
    Lone,
    /// Two words: part of a case, with no header above it.
    Stray,
    /// The first line of a case that has a line for each rung or row.
    Header(Kind),
    /// A whole case.
    OneLine(Kind),
}

impl Shape {
    /// The shape of `line`, which `rest` follows.
    pub(super) fn of(line: Line<'_>, rest: &Lines<'_>) -> Self {
        match Self::inside_a_case(line, rest) {
            shape if shape != Self::Label && is_prose(line, rest) => Self::Label,
            shape => shape,
        }
    }

    /// The same where a case still lacks lines, so that whatever starts with a number is one of them.
    fn inside_a_case(line: Line<'_>, rest: &Lines<'_>) -> Self {
        let mut words = line.words();
        if !words.next().is_some_and(Word::is_numeric) {
            return Self::Label;
        }
        match 1 + words.take(3).count() {
            1 if opens_grid(line, rest.clone()) => Self::Header(Kind::Pipe),
            1 => Self::Lone,
            2 => Self::Stray,
            3 => Self::Header(Kind::Ladder),
            _ if value(line, 2) == Some(0) || starts_with_cell(line) => Self::OneLine(Kind::Pipe),
            _ => Self::OneLine(Kind::Ladder),
        }
    }

    /// Whether such a line opens no case, not even a faulty one.
    fn is_in_gap(self) -> bool {
        matches!(self, Self::Label | Self::Lone)
    }
}

fn value(line: Line<'_>, index: usize) -> Option<usize> {
    line.words().nth(index).and_then(Word::value)
}

/// Whether it holds several words, the first of them 0 or 1. No header does.
pub(super) fn starts_with_cell(line: Line<'_>) -> bool {
    value(line, 0).is_some_and(|first| first <= 1) && line.words().nth(1).is_some()
}

pub(super) fn is_rung(line: Line<'_>) -> bool {
    line.exactly::<2>().is_some_and(|words| words.into_iter().all(Word::is_numeric))
}

/// A row of a grid with no spaces between its cells. It is a fault, but must not pass for an
/// answer.
fn is_unspaced_row(line: Line<'_>, side: Option<usize>) -> bool {
    let is_row = |[word]: [Word<'_>; 1]| {
        Some(word.bytes().len()) == side && word.bytes().iter().all(|cell| b"01".contains(cell))
    };
    side >= Some(3) && line.exactly().is_some_and(is_row)
}

fn opens_grid(side: Line<'_>, mut rest: Lines<'_>) -> bool {
    let Some(first) = rest.next() else { return false };
    if is_unspaced_row(first, value(side, 0)) && first.text.trim_ascii_start().starts_with(b"00") {
        return true;
    }
    if starts_with_cell(first) {
        return !is_prose(first, &rest);
    }
    // A grid whose very first cell is faulty still shows by its width and its second row.
    let is_full = |row: Line<'_>| !row.is_label() && Some(row.words().count()) == value(side, 0);
    value(side, 0) >= Some(3)
        && is_full(first)
        && rest.next().is_some_and(|second| starts_with_cell(second) && is_full(second))
}

/// Whether a line is just the numbers of a case of a legal size.
pub(super) fn is_whole_case(line: Line<'_>) -> bool {
    let is_grid = value(line, 0) >= Some(3) && value(line, 2) == Some(0);
    let shape = if is_grid { Shape::OneLine(Kind::Pipe) } else { Shape::OneLine(Kind::Ladder) };
    is_sound(line, shape, &Lines::new(b"", 0))
}

/// Whether a line is the header of a case that goes on in the lines `below`. Unless it `is_announced`
/// as one, its first rung must be sound.
pub(super) fn opens_case_above(line: Line<'_>, below: Lines<'_>, is_announced: bool) -> bool {
    let Some(next) = below.peek() else { return false };
    // A title such as `Example (2 1 3)` only repeats the header below it.
    if next.exactly::<3>().is_some() && has_ladder_size(next) && value(next, 1).is_some() {
        return false;
    }
    // The last line of a case in quotes has the closing one, so only digits are looked at.
    let text = String::from_utf8_lossy(next.text);
    let starts_with_digit = text.trim_start().starts_with(|first: char| first.is_ascii_digit());
    let before_words = text.split(char::is_alphabetic).next().unwrap_or_default();
    let numbers_below = if starts_with_digit { digit_groups(before_words).count() } else { 0 };
    match line.words().count() {
        1 => value(line, 0) == Some(numbers_below) && numbers_below >= 3 && starts_with_cell(next),
        3 => {
            let has_rung = numbers_below == 2 || numbers_below > 2 && is_announced;
            has_ladder_size(line) && value(line, 1) > Some(0) && has_rung
        }
        _ => false,
    }
}

/// Whether a label that is left after unwrapping still looks as if it were meant as a case:
/// `// 2 0 1`, `Input: 2 1 2 1`, `[2, 0, 1]` or `5 O 2000`.
pub(super) fn hides_a_case(label: Line<'_>) -> bool {
    let text = String::from_utf8_lossy(label.text);
    let last_letter = text.rfind(|sign: char| sign.is_alphabetic() || sign == ':');
    let (before, numbers) = text.split_at(last_letter.unwrap_or(0));
    let is_set_off = last_letter.is_none() || numbers.starts_with(':');
    // A date or a version has no spaces between its numbers, or starts with a year.
    let spaced = numbers
        .split([' ', '\t', ','])
        .filter(|word| word.contains(|sign: char| sign.is_ascii_digit()));
    let starts_small = digit_groups(numbers).next().is_some_and(|digits| digits.len() < 4);
    let has_numbers_of_a_case =
        is_set_off && spaced.count() >= 3 && (starts_small || announces_a_case(before));
    (has_numbers_of_a_case || is_nearly_a_case(label) || holds_unannounced_case(&text))
        && !states_an_answer(&text)
}

/// The lines that belong to the case that `header` opens, going by their shapes alone.
///
/// A faulty case must take all its own lines, lest the rest be read as a case and answered, and
/// none of the next case's. So up to the announced length only a sound header ends it, and after
/// that any header does. Labels and lone numbers at its end are not its own.
fn body_length(header: Line<'_>, shape: Shape, mut rest: Lines<'_>) -> usize {
    let announced = match shape {
        Shape::Header(Kind::Ladder) => value(header, 1),
        Shape::Header(Kind::Pipe) => value(header, 0),
        Shape::Stray => None,
        Shape::Label | Shape::Lone | Shape::OneLine(_) => return 0,
    };
    let is_grid = shape == Shape::Header(Kind::Pipe);
    let is_ladder = shape == Shape::Header(Kind::Ladder);
    let mut length = 0;
    let mut seen = 0;
    while let Some(line) = rest.next() {
        let missing = announced.unwrap_or(0).saturating_sub(seen);
        seen += 1;
        let shape_of = if missing > 0 { Shape::inside_a_case } else { Shape::of };
        let is_own = match shape_of(line, &rest) {
            Shape::Lone if is_grid && missing > 0 && is_unspaced_row(line, announced) => true,
            Shape::Label | Shape::Lone => continue,
            Shape::Stray => true,
            // Among the rows of a grid, a lone 0 or 1 is a short row.
            Shape::Header(Kind::Pipe) => missing > 0 && value(line, 0) <= Some(1),
            _ if starts_with_cell(line) && (is_grid || missing > 0) => true,
            _ if missing == 0 => false,
            // A row of three cells, the first of them faulty, looks like a ladder with no rungs.
            Shape::Header(Kind::Ladder)
                if is_grid && announced == Some(3) && value(line, 1) == Some(0) =>
            {
                true
            }
            found => {
                !is_sound(line, found, &rest)
                    || is_ladder && fills_ladder(header, line, &rest, missing)
            }
        };
        if !is_own {
            break;
        }
        length = seen;
    }
    length
}

/// Whether a header's numbers are in range and match what follows.
fn is_sound(header: Line<'_>, shape: Shape, rest: &Lines<'_>) -> bool {
    let [Some(first), Some(rungs), Some(_)] = [0, 1, 2].map(|index| value(header, index)) else {
        return false;
    };
    let is_ladder = has_ladder_size(header);
    match shape {
        Shape::Header(Kind::Ladder) => is_ladder && rungs_ahead(rest) == rungs,
        Shape::OneLine(Kind::Ladder) => {
            is_ladder && header.words().count() - 3 == rungs.saturating_mul(2)
        }
        Shape::OneLine(Kind::Pipe) => {
            first <= Grid::MAX_SIDE && header.words().count() == 1 + first * first
        }
        // None of these has three numbers.
        Shape::Label | Shape::Lone | Shape::Stray | Shape::Header(Kind::Pipe) => false,
    }
}

fn has_ladder_size(header: Line<'_>) -> bool {
    value(header, 0).is_some_and(|lines| (2..=Ladder::MAX_LINES).contains(&lines))
        && value(header, 2).is_some_and(|rows| (1..=Ladder::MAX_ROWS).contains(&rows))
}

/// Whether `line` reads better as a rung with a spare number: its place is on the ladder, and with
/// it the rungs come to just the announced number.
fn fills_ladder(header: Line<'_>, line: Line<'_>, rest: &Lines<'_>, missing: usize) -> bool {
    let row = value(line, 0);
    let column = value(line, 1);
    row <= value(header, 2)
        && column >= Some(1)
        && column < value(header, 0)
        && rungs_ahead(rest) + 1 == missing
}

fn rungs_ahead(rest: &Lines<'_>) -> usize {
    rest.clone().take_while(|&line| is_rung(line)).count()
}

/// Whether a text that holds no case has a label that looks like one, or that states an answer.
pub(crate) fn has_case_or_answer_in_a_label(head: &[u8]) -> bool {
    let is_telling = |label: Line<'_>| {
        hides_a_case(label) || states_an_answer(&String::from_utf8_lossy(label.text))
    };
    is_numbered(head) || Lines::new(head, 1).filter(|line| line.is_label()).any(is_telling)
}

/// Whether a file that starts so is meant to hold cases, be they faulty.
pub(crate) fn looks_like_cases(head: &[u8]) -> bool {
    let mut lines = Lines::new(head, 1);
    while let Some(line) = lines.next() {
        let opens_a_case = match Shape::of(line, &lines) {
            Shape::Label | Shape::Lone | Shape::Stray => false,
            Shape::Header(Kind::Pipe) => true,
            Shape::Header(Kind::Ladder) | Shape::OneLine(_) => {
                line.words().take(4).all(Word::is_numeric)
            }
        };
        if opens_a_case {
            return true;
        }
    }
    false
}
