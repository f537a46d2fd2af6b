//! The pass over a ladder's rows that [`super::short`] starts from. It finds where the riders must
//! end and where the tracks meet: first in plain code, and then in the vector twin of that.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x32, u8x16, u8x32, u16x8, u16x16};

use super::short::{Goal, MOST, Meetings, Repair, Wanted};
use super::tracks::{IN_ORDER, distance};
use super::{Ladder, free_columns};
use crate::bits::{Compact, ones};

/// `None` for a ladder that is larger than 16 × 32.
#[inline]
pub(super) fn repair_at(level: Level, ladder: &Ladder, wanted: Wanted) -> Option<Repair> {
    let rungs = ladder.bits.compact()?;
    let lines = ladder.lines();
    let rows = ladder.rows();
    Some(if level.is_fallback() {
        plain_repair(rungs, lines, rows, wanted)
    } else {
        dispatch!(level, simd => vector_repair(simd, rungs, lines, rows, wanted))
    })
}

/// The twin of [`vector_repair`] for processors that have no vectors.
fn plain_repair(rungs: &Compact, lines: usize, rows: usize, wanted: Wanted) -> Repair {
    let rungs = &rungs[..rows];
    let mut goal = IN_ORDER;
    for &row in rungs {
        for column in ones(row.into()) {
            goal.swap(column, column + 1);
        }
    }
    let distance = distance(&goal, lines);
    if distance == 0 || distance > MOST {
        return Repair::without_rungs(distance);
    }
    let mut astray = 0;
    for (track, &goal) in goal[..lines].iter().enumerate() {
        astray |= u32::from(usize::from(goal) != track) << track;
    }
    let of_track = std::array::from_fn(|track| goal[track]);
    let goal = Goal { of_track, astray, distance, lines };
    Repair::of(&goal, &MeetingTable::of(rungs, lines), wanted)
}

struct MeetingTable {
    /// `rows[a][b]` has a bit for each row with a free slot that has track `a` on its left and
    /// track `b` on its right.
    rows: [[u32; 16]; 16],
    /// For each row, the line that each track is on above it.
    line_of: [[u8; 16]; 32],
}

impl MeetingTable {
    fn of(rungs: &[u16], lines: usize) -> Self {
        let mut table = Self { rows: [[0; 16]; 16], line_of: [[0; 16]; 32] };
        let mut track_on: [usize; 16] = std::array::from_fn(|line| line);
        for (row, &rungs) in rungs.iter().enumerate() {
            for (line, &track) in track_on.iter().enumerate() {
                table.line_of[row][track] = line as u8;
            }
            for column in ones(free_columns(rungs.into(), lines)) {
                table.rows[track_on[column]][track_on[column + 1]] |= 1 << row;
            }
            for column in ones(rungs.into()) {
                track_on.swap(column, column + 1);
            }
        }
        table
    }
}

impl Meetings for MeetingTable {
    fn rows(&self, a: usize, b: usize) -> u32 {
        self.rows[a][b] | self.rows[b][a]
    }

    fn line(&self, track: usize, row: usize) -> u8 {
        self.line_of[row][track]
    }
}

const LANES: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Where the rung of each column is in the two bytes of a row.
const BYTE_OF_COLUMN: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1];
const BIT_OF_COLUMN: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];

/// Stands for the line of a track while it crosses a rung. It is next to no line.
const CROSSING: u8 = 64;

/// All 16 tracks lie in one vector register. Every function that this calls is inlined, so that it
/// is compiled for the instructions of its caller.
#[inline(always)]
fn vector_repair<S: Simd>(
    simd: S,
    rungs: &Compact,
    lines: usize,
    rows: usize,
    wanted: Wanted,
) -> Repair {
    let in_order = u8x16::simd_from(simd, LANES);

    // The two halves of the ladder are followed side by side, each as a ladder of its own. Byte
    // `t` of a half is the line that its track `t` is on. A row is a lookup table from line to
    // line, and a shuffle looks up all 16 at once. Rows past the last are empty, so the loop has
    // a fixed length and no branch to mispredict.
    let mut above = in_both_halves(simd, LANES);
    let mut resting = [above; 16];
    for first in [0, 8] {
        let upper = u16x8::from_slice(simd, &rungs[first..][..8]);
        let lower = u16x8::from_slice(simd, &rungs[first + 16..][..8]);
        let eight_rows = upper.combine(lower);
        for row in 0..8 {
            let below = look_up(across_row(simd, eight_rows, row), above);
            resting[first + row] = above.simd_eq(below).select(above, u8x32::splat(simd, CROSSING));
            above = below;
        }
    }
    let (halfway, lower_ends) = above.split();
    let ends = look_up(lower_ends, halfway);

    // Each round doubles the steps taken along the cycles, so after four every track knows the
    // least of its cycle. The tracks that are their own least count the cycles.
    let mut least = in_order;
    let mut jump = ends;
    for _ in 0..4 {
        least = least.min(look_up(least, jump));
        jump = look_up(jump, jump);
    }
    let distance = 16 - least.simd_eq(in_order).to_bitmask().count_ones() as usize;
    if distance == 0 || distance > MOST {
        return Repair::without_rungs(distance);
    }

    // The goal is the inverse of `ends`. Its cycles have 2, 3 or 4 tracks, so the twelfth power
    // is the identity and the eleventh is the inverse.
    let second = look_up(ends, ends);
    let fourth = look_up(second, second);
    let eleventh = look_up(look_up(fourth, fourth), look_up(second, ends));
    let astray = ends.simd_ne(in_order).to_bitmask() as u32;
    let goal = Goal { of_track: eleventh.into(), astray, distance, lines };

    // A track of the whole ladder goes on as that track of the lower half on which it arrives.
    let whole_tracks = in_order.combine(halfway);
    for row in &mut resting {
        *row = look_up(*row, whole_tracks);
    }
    let meetings = RestingLines {
        of_track: rotate_addresses(&rotate_addresses(&resting)),
        real_rows: u32::MAX >> (32 - rows),
    };
    Repair::of(&goal, &meetings, wanted)
}

/// For each half, the line to which one of its eight rows takes each line.
#[inline(always)]
fn across_row<S: Simd>(simd: S, eight_rows: u16x16<S>, row: usize) -> u8x32<S> {
    let bytes = look_up(eight_rows.bitcast(), in_both_halves(simd, BYTE_OF_COLUMN) + 2 * row as u8);
    let bit = in_both_halves(simd, BIT_OF_COLUMN);
    // These hold -1 for each line that moves that way, and 0 for the others.
    let moves_right: u8x32<S> = (bytes & bit).simd_eq(bit).to_vector().bitcast();
    let moves_left = u8x32::splat(simd, 0).slide_within_blocks::<15>(moves_right);
    in_both_halves(simd, LANES) - moves_right + moves_left
}

#[inline(always)]
fn in_both_halves<S: Simd>(simd: S, bytes: [u8; 16]) -> u8x32<S> {
    u8x32::block_splat(u8x16::simd_from(simd, bytes))
}

/// `table[index]` for each of the `indices`, which are all below 16, in each block of 16 bytes.
#[inline(always)]
fn look_up<S: Simd, V: SimdBase<S, ByteVector = V>>(table: V, indices: V) -> V {
    table.swizzle_dyn_within_blocks(indices)
}

struct RestingLines<S: Simd> {
    /// For each track, a byte for each row: the line it is on, or [`CROSSING`].
    /// Two tracks then meet on just the rows where their bytes differ by one.
    of_track: [u8x32<S>; 16],
    real_rows: u32,
}

impl<S: Simd> Meetings for RestingLines<S> {
    #[inline(always)]
    fn rows(&self, a: usize, b: usize) -> u32 {
        let apart: i8x32<S> = (self.of_track[a % 16] - self.of_track[b % 16]).bitcast();
        apart.abs().simd_eq(1).to_bitmask() as u32 & self.real_rows
    }

    #[inline(always)]
    fn line(&self, track: usize, row: usize) -> u8 {
        self.of_track[track][row]
    }
}

/// Half of the transposition of two 16 × 16 matrices that lie side by side.
///
/// Interleaving row `i` with row `i + 8` rotates the 8-bit address of each byte by one place, and
/// four such rounds exchange its halves, which are the row and the track. Here are two rounds,
/// taken four rows at a time so that they stay in registers.
#[inline(always)]
fn rotate_addresses<S: Simd>(matrix: &[u8x32<S>; 16]) -> [u8x32<S>; 16] {
    let mut rotated = *matrix;
    for i in 0..4 {
        let (a, b) = interleave_halves(matrix[i], matrix[i + 8]);
        let (c, d) = interleave_halves(matrix[i + 4], matrix[i + 12]);
        (rotated[4 * i], rotated[4 * i + 1]) = interleave_halves(a, c);
        (rotated[4 * i + 2], rotated[4 * i + 3]) = interleave_halves(b, d);
    }
    rotated
}

/// Interleaves the low halves of `a` and `b`, and beside them the high halves.
#[inline(always)]
fn interleave_halves<S: Simd>(a: u8x32<S>, b: u8x32<S>) -> (u8x32<S>, u8x32<S>) {
    let (a_low, a_high) = a.split();
    let (b_low, b_high) = b.split();
    let first = a_low.zip_low(b_low).combine(a_high.zip_low(b_high));
    let second = a_low.zip_high(b_low).combine(a_high.zip_high(b_high));
    (first, second)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clock::Clock;
    use crate::ladder::tracks::Stretch;
    use crate::ladder::{Rung, search, shapes};
    use crate::levels;
    use crate::recipe::{Dice, Size};

    /// The rungs, if three are enough.
    fn found(repair: Repair) -> Option<Vec<Rung>> {
        repair.rungs().get(..repair.count()).map(<[Rung]>::to_vec)
    }

    #[test]
    fn twins_give_the_rungs_of_the_search_at_every_level() {
        let levels = levels::supported();
        let mut dice = Dice::new(1, 0);
        let mut seen = [0; MOST + 2];
        let mut detours = 0;
        for _ in 0..30_000 {
            let lines = dice.between(2, 16);
            let rows = dice.between(1, 32);
            let ladder = shapes::nearly_solved(&mut dice, Size { lines, rows });
            let searched = search::repair(&ladder, MOST, &mut Clock::start(None)).unwrap();
            let plain = plain_repair(ladder.bits.compact().unwrap(), lines, rows, Wanted::Rungs);
            assert_eq!(found(plain), searched, "{ladder}");
            for &level in &levels {
                let with_rungs = repair_at(level, &ladder, Wanted::Rungs).unwrap();
                let counted = repair_at(level, &ladder, Wanted::Count).unwrap();
                assert_eq!(found(with_rungs), searched, "{level:?} {ladder}");
                assert_eq!(counted.count(), plain.count(), "{level:?} {ladder}");
            }
            seen[plain.count()] += 1;
            let goal = Stretch::whole(&ladder).follow(|_, _| ());
            if plain.count() == 3 && distance(&goal, lines) == 1 {
                detours += 1;
            }
        }
        assert!(seen.iter().all(|&count| count > 1000), "{seen:?}");
        assert!(detours > 10, "{detours}");
    }
}
