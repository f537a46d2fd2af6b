//! The vector twin of the plain parser, for ladders up to 16 × 32 and grids up to 32 × 32.
//!
//! It takes any white space, in a cell or a text file, with AVX2 or NEON. [`numbers`] turns the
//! text into a byte for each number, and this file makes a ladder or a grid of those. Where the
//! rows of a grid are spaced alike, [`even_grid`] knows the places of its cells without that.
//!
//! It accepts or declines, and never reports: whatever it declines goes to the plain parser, which
//! takes the other forms and names the faults. Property tests and a fuzzer hold it to that parser.

mod even_grid;
mod line_count;
mod numbers;
#[cfg(test)]
mod tests;

use even_grid::EvenGrid;
use fearless_simd::prelude::*;
use fearless_simd::{Level, mask8x32, u8x32, u16x16, u16x32, u32x16};
use ladderpipe_core::{Case, Grid, Ladder};
pub(crate) use line_count::count_lines;
pub(crate) use numbers::Spacing;
use numbers::{Numbers, OPENS_LINE, Room};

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
    let rungs = second.filter(|&count| count <= MOST_RUNGS);
    let count = match is_grid {
        true => (3..=MOST_SIDE).contains(&first).then_some(1 + first * first)?,
        false => 3 + 2 * rungs?,
    };
    let end = numbers.read_to(simd, count)?;
    let values = numbers.values();
    if is_grid {
        let [left, right] = walls(simd, &values[1..], first)?;
        push_grid(first, &left, &right, cases)?;
    } else {
        places.clear();
        mark_rungs(simd, &values[3..], rungs?, places);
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

/// No legal ladder of that size has more.
const MOST_RUNGS: usize = 8 * 32;

/// A byte for each place of a rung, at 16 × row + column. Rows 0 and 33 take what is not on the
/// ladder. The rest is never touched, but spares a test of the index.
struct Places(Box<[u8; 1 << 16]>);

impl Default for Places {
    fn default() -> Self {
        Self(Box::new([0; 1 << 16]))
    }
}

impl Places {
    const FIRST: usize = 16 + 1;

    #[inline(always)]
    fn clear(&mut self) {
        self.0[Self::FIRST..][..16 * 32].fill(0);
    }

    #[inline(always)]
    fn mark(&mut self, place: u16) {
        self.0[usize::from(place)] = 0xFF;
    }

    /// The rungs of each row, if they are `count` in all. One that was marked twice, or off the
    /// ladder, is then missed. One in column 0 or 16 comes out in bit 15, which is never legal.
    #[inline(always)]
    fn rungs<S: Simd>(&self, simd: S, count: usize) -> Option<[u16; 32]> {
        let mut rungs = [0; 16];
        let mut found = 0;
        for (two_rows, marks) in rungs.iter_mut().zip(self.0[Self::FIRST..].as_chunks::<32>().0) {
            let marks = u8x32::load_array_ref(simd, marks).bitcast();
            *two_rows = mask8x32::from_vector(marks).to_bitmask() as u32;
            found += two_rows.count_ones() as usize;
        }
        let rungs: u16x32<S> = u32x16::load_array(simd, rungs).bitcast();
        (found == count).then_some(rungs.to_array())
    }
}

/// Marks so many rungs, for each of which `numbers` has a row and a column.
///
/// They must all be on one line or each on its own: any other [`OPENS_LINE`] is off the ladder.
#[inline(always)]
fn mark_rungs<S: Simd>(simd: S, numbers: &[u8], count: usize, places: &mut Places) {
    let line_mark = u16::from(numbers[0] & OPENS_LINE);
    let lanes = u16x16::from_fn(simd, |lane| lane as u16);
    for (first, pairs) in (0..count).step_by(16).zip(numbers.as_chunks::<32>().0) {
        let pairs: u16x16<S> = u8x32::load_array_ref(simd, pairs).bitcast();
        let rows = ((pairs ^ line_mark) & 0xFF).min(33);
        let columns = (pairs >> 8).min(16);
        let is_rung = lanes.simd_lt((count - first) as u16);
        for place in is_rung.select((rows << 4) + columns, u16x16::splat(simd, 0)).to_array() {
            places.mark(place);
        }
    }
}

const MOST_SIDE: usize = 32;

/// The walls of each row: in the 16 columns on the left, and in those on the right.
///
/// `None` unless every cell is 0 or 1, and all are on one line or each row on its own.
#[inline(always)]
fn walls<S: Simd>(simd: S, cells: &[u8], side: usize) -> Option<[[u16; 32]; 2]> {
    let mut walls = [[0; 32]; 2];
    let nothing = u8x32::splat(simd, 0);
    let is_first = mask8x32::from_bitmask(simd, 1);
    let line_mark = is_first.select(u8x32::splat(simd, cells[0] & OPENS_LINE), nothing);
    let is_in_row = mask8x32::from_bitmask(simd, (1 << side) - 1);
    let mut all_bits = nothing;
    for row in 0..side {
        let from_here = u8x32::from_slice(simd, &cells[row * side..][..MOST_SIDE]);
        let cells = is_in_row.select(from_here ^ line_mark, nothing);
        all_bits |= cells;
        let bits = cells.simd_eq(1).to_bitmask();
        walls[0][row] = bits as u16;
        walls[1][row] = (bits >> 16) as u16;
    }
    all_bits.simd_le(1).all_true().then_some(walls)
}

/// The instructions that the parser is compiled for. Each further set would add as much again to
/// the time of a build, so a processor has just one.
#[cfg(target_arch = "x86_64")]
type Instructions = fearless_simd::Avx2;

/// `None` if the processor lacks them.
#[cfg(target_arch = "x86_64")]
fn detect() -> Option<Instructions> {
    Level::new().as_avx2()
}

#[cfg(target_arch = "aarch64")]
type Instructions = fearless_simd::Neon;

#[cfg(target_arch = "aarch64")]
fn detect() -> Option<Instructions> {
    Level::new().as_neon()
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
type Instructions = fearless_simd::Fallback;

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn detect() -> Option<Instructions> {
    None
}
