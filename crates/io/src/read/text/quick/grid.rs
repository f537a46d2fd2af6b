//! A grid of up to 32 × 32 from its numbers.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32};

use super::numbers::OPENS_LINE;

pub(super) const MOST_SIDE: usize = 32;

/// The walls of each row: in the 16 columns on the left, and in those on the right.
///
/// `None` unless every cell is 0 or 1, and all are on one line or each row on its own.
#[inline(always)]
pub(super) fn walls<S: Simd>(simd: S, cells: &[u8], side: usize) -> Option<[[u16; 32]; 2]> {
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
