//! What a line is when it stands outside a case, and where a faulty case ends.

use ladderpipe_core::{Grid, Ladder};

use super::lines::{Line, Lines, Word};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// It does not start with a number.
    Label,
    /// One number that opens no grid: the count, or an answer.
    Lone,
    /// Two words: part of a case, with no header above it.
    Stray,
    Ladder,
    Grid,
    LadderOnOneLine,
    GridOnOneLine,
}

impl Shape {
    /// The shape of `line`, which `rest` follows.
    pub(super) fn of(line: Line<'_>, rest: &Lines<'_>) -> Self {
        match line.words().take(4).count() {
            _ if line.is_label() => Self::Label,
            1 if opens_grid(line, rest.clone()) => Self::Grid,
            1 => Self::Lone,
            2 => Self::Stray,
            3 => Self::Ladder,
            _ if value(line, 2) == Some(0) || starts_with_cell(line) => Self::GridOnOneLine,
            _ => Self::LadderOnOneLine,
        }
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

/// A row of a grid with no spaces between its cells. It is a fault, but must not pass for an answer.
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
        return true;
    }
    // A grid whose very first cell is faulty still shows by its width and its second row.
    let is_full = |row: Line<'_>| !row.is_label() && Some(row.words().count()) == value(side, 0);
    let Some(second) = rest.next() else { return false };
    starts_with_cell(second) && is_full(second) && is_full(first) && value(side, 0) >= Some(3)
}

/// Whether a label ends in just the numbers of a whole case, as `Input: 2 0 1` does.
pub(super) fn hides_a_case(label: Line<'_>) -> bool {
    let mut first = [0; 3];
    let mut count = 0;
    for word in label.words() {
        if let (Some(slot), Some(value)) = (first.get_mut(count), word.value()) {
            *slot = value;
        }
        count = if word.value().is_some() { count + 1 } else { 0 };
    }
    let [size, rungs, rows] = first;
    let is_ladder = size >= 2 && rows >= 1 && rungs.saturating_mul(2).saturating_add(3) == count;
    let is_grid = size >= 3 && size.saturating_mul(size).saturating_add(1) == count;
    is_ladder || is_grid
}

/// The lines that belong to the case that `header` opens, going by their shapes alone.
///
/// A faulty case must take all its own lines, lest the rest be read as a case and answered, and
/// none of the next case's. So up to the announced length only a sound header ends it, and after
/// that any header does. Labels and lone numbers at its end are not its own.
pub(super) fn body_length(header: Line<'_>, shape: Shape, mut rest: Lines<'_>) -> usize {
    let announced = match shape {
        Shape::Ladder => value(header, 1),
        Shape::Grid => value(header, 0),
        Shape::Stray => None,
        _ => return 0,
    };
    let mut length = 0;
    let mut seen = 0;
    while let Some(line) = rest.next() {
        let missing = announced.unwrap_or(0).saturating_sub(seen);
        seen += 1;
        let is_own = match Shape::of(line, &rest) {
            Shape::Lone
                if shape == Shape::Grid && missing > 0 && is_unspaced_row(line, announced) =>
            {
                true
            }
            Shape::Label | Shape::Lone => continue,
            Shape::Stray => true,
            // Among the rows of a grid, a lone 0 or 1 is a short row.
            Shape::Grid => missing > 0 && value(line, 0) <= Some(1),
            _ if starts_with_cell(line) && (shape == Shape::Grid || missing > 0) => true,
            _ if missing == 0 => false,
            // A row of three cells, the first of them faulty, looks like a ladder with no rungs.
            Shape::Ladder
                if shape == Shape::Grid && announced == Some(3) && value(line, 1) == Some(0) =>
            {
                true
            }
            found => {
                !is_sound(line, found, &rest)
                    || shape == Shape::Ladder && fills_ladder(header, line, &rest, missing)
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
    let [Some(first), Some(rungs), Some(rows)] = [0, 1, 2].map(|index| value(header, index)) else {
        return false;
    };
    let is_ladder =
        (2..=Ladder::MAX_LINES).contains(&first) && (1..=Ladder::MAX_ROWS).contains(&rows);
    match shape {
        Shape::Ladder => is_ladder && rungs_ahead(rest) == rungs,
        Shape::LadderOnOneLine => {
            is_ladder && header.words().count() - 3 == rungs.saturating_mul(2)
        }
        _ => first <= Grid::MAX_SIDE && header.words().count() == 1 + first * first,
    }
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
