//! A case from the numbers at the start of a text.

use fearless_simd::Simd;
use ladderpipe_core::{Case, Grid, Ladder};

use super::even_grid::EvenGrid;
use super::instructions::{Instructions, detect};
use super::ladder::Places;
use super::masks::Spacing;
use super::numbers::{Numbers, OPENS_LINE, Room};
use super::{grid, ladder};

/// Why a case is left to the plain parser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Declined {
    /// The text ends before the case does.
    RanOut,
    /// It is faulty, or large, or written in some rare way.
    Unusual,
}

/// The vector parser. Keep one for many cases.
pub(crate) struct VectorParser {
    /// Without them it declines everything.
    instructions: Option<Instructions>,
    room: Room,
    places: Places,
}

impl Default for VectorParser {
    fn default() -> Self {
        Self { instructions: detect(), room: [0; size_of::<Room>()], places: Places::default() }
    }
}

impl VectorParser {
    /// While it is off it declines everything.
    pub(crate) fn switch(&mut self, is_on: bool) {
        self.instructions = detect().filter(|_| is_on);
    }

    /// Appends the case that `text` starts with to `cases`, and gives the place after it.
    ///
    /// It does not look at what follows: unless that starts with white space or is the end of a
    /// cell, the caller must take the case off again.
    #[inline]
    pub(crate) fn parse_start(
        &mut self,
        text: &[u8],
        spacing: Spacing,
        cases: &mut Vec<Case>,
    ) -> Result<usize, Declined> {
        let simd = self.instructions.ok_or(Declined::Unusual)?;
        let evenly = simd.vectorize(
            #[inline(always)]
            || add_even_grid(simd, &EvenGrid::of(text, spacing)?, cases),
        );
        if let Some(end) = evenly {
            return Ok(end);
        }
        simd.vectorize(
            #[inline(always)]
            || {
                let mut numbers = Numbers::new(text, spacing, &mut self.room);
                match add_case(simd, &mut numbers, &mut self.places, cases) {
                    Some(end) => Ok(end),
                    None if numbers.has_run_out() => Err(Declined::RanOut),
                    None => Err(Declined::Unusual),
                }
            },
        )
    }

    /// Appends the case to `cases` if the cell holds just that.
    #[inline]
    pub(crate) fn parse_cell(&mut self, cell: &[u8], cases: &mut Vec<Case>) -> bool {
        let spacing = Spacing::MaybeEscaped;
        let Ok(end) = self.parse_start(cell, spacing, cases) else { return false };
        let is_all = spacing.skip(cell, end) == cell.len();
        if !is_all {
            cases.pop();
        }
        is_all
    }
}

#[inline(always)]
fn add_case<S: Simd>(
    simd: S,
    numbers: &mut Numbers<'_>,
    places: &mut Places,
    cases: &mut Vec<Case>,
) -> Option<usize> {
    let second = numbers.begin(simd);
    if !numbers.has(3) {
        return None;
    }
    let values = numbers.values();
    let first = usize::from(values[0] & !OPENS_LINE);
    let third = usize::from(values[2]);
    // A grid's third number is a cell that the pipe starts on, and a ladder's is its height.
    let is_grid = third == 0;
    let rungs = second.filter(|&count| count <= ladder::MOST_RUNGS);
    let count = match is_grid {
        true => (3..=grid::MOST_SIDE).contains(&first).then_some(1 + first * first)?,
        false => 3 + 2 * rungs?,
    };
    let end = numbers.read_to(simd, count)?;
    let values = numbers.values();
    if is_grid {
        let [left, right] = grid::walls(simd, &values[1..], first)?;
        push_grid(first, &left, &right, cases)?;
    } else {
        places.clear();
        ladder::mark_rungs(simd, &values[3..], rungs?, places);
        push_ladder(first, third, &places.rungs(simd, rungs?)?, cases)?;
    }
    Some(end)
}

#[inline(always)]
fn add_even_grid<S: Simd>(simd: S, grid: &EvenGrid<'_>, cases: &mut Vec<Case>) -> Option<usize> {
    grid.has_even_gaps().then_some(())?;
    let mut left = [0; 32];
    let mut right = [0; 32];
    grid.find_walls(simd, 0, &mut left)?;
    if grid.side > 16 {
        grid.find_walls(simd, 16, &mut right)?;
    }
    push_grid(grid.side, &left, &right, cases)?;
    Some(grid.end)
}

// These two stay apart from the vector code, where their rows would be handled one by one.

#[inline(never)]
fn push_ladder(lines: usize, rows: usize, rungs: &[u16; 32], cases: &mut Vec<Case>) -> Option<()> {
    cases.push(Case::Ladder(Ladder::from_masks(lines, rows, rungs)?));
    Some(())
}

/// The walls come as the 16 columns on the left, and any on the right of those.
#[inline(never)]
fn push_grid(
    side: usize,
    left: &[u16; 32],
    right: &[u16; 32],
    cases: &mut Vec<Case>,
) -> Option<()> {
    if side <= 16 {
        cases.push(Case::Pipe(Grid::from_masks(side, left)?));
    } else {
        let rows: [u64; 32] =
            std::array::from_fn(|row| u64::from(left[row]) | u64::from(right[row]) << 16);
        cases.push(Case::Pipe(Grid::from_rows(side, &rows[..side])?));
    }
    Some(())
}
