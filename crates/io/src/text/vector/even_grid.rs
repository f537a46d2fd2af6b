//! A short cut for a grid whose rows are all spaced alike, as they are in nearly every file.
//!
//! The place of each cell then follows from the side, so no number need be looked for. With the
//! byte before it a cell is one 16-bit lane, and XOR with a row of zeros must leave only the walls:
//!
//! ```text
//!   row     ␊0 ␣1 ␣0
//!   zeros   ␊0 ␣0 ␣0
//!   XOR      0 256 0
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16};

use super::numbers::Spacing;

/// The most bytes between two rows.
const LONGEST_GAP: usize = 8;

/// Where the rows would be, going by the start of the text.
pub(super) struct EvenGrid<'a> {
    pub(super) side: usize,
    /// The place after the last cell.
    pub(super) end: usize,
    /// The text after the side. Each row has the same gap before it.
    body: &'a [u8],
    gap: usize,
    stride: usize,
}

impl<'a> EvenGrid<'a> {
    /// `None` unless the text starts like a grid, and is long enough for one.
    #[inline(always)]
    pub(super) fn of(text: &'a [u8], spacing: Spacing) -> Option<Self> {
        let (side, digits) = match *text {
            [tens @ b'1'..=b'3', ones @ b'0'..=b'9', ..] => (10 * (tens - b'0') + ones - b'0', 2),
            [ones @ b'1'..=b'9', ..] => (ones - b'0', 1),
            _ => return None,
        };
        let side = usize::from(side);
        let body = &text[digits..];
        let gap = spacing.skip(body, 0);
        let starts_with_cells = matches!(body[gap..], [b'0', b' ' | b'\t', b'0', ..]);
        let stride = gap + 2 * side - 1;
        let is_long_enough = body.len() >= side * stride;
        let fits = (1..=LONGEST_GAP).contains(&gap) && side <= 32;
        (starts_with_cells && fits && is_long_enough).then_some(Self {
            side,
            end: digits + side * stride,
            body,
            gap,
            stride,
        })
    }

    /// Notes the walls in 16 columns of each row, from `first_column` on. `None` if a byte is
    /// amiss.
    #[inline(always)]
    pub(super) fn find_walls<S: Simd>(
        &self,
        simd: S,
        first_column: usize,
        walls: &mut [u16; 32],
    ) -> Option<()> {
        let lanes = u16x16::from_fn(simd, |lane| lane as u16) + first_column as u16;
        let space = self.body[self.gap + 1];
        let to_opening = u16x16::splat(simd, u16::from(self.body[self.gap - 1] ^ space));
        let is_first: u16x16<S> = lanes.simd_eq(0).to_vector().bitcast();
        let zeros = (to_opening & is_first) ^ u16::from_le_bytes([space, b'0']);
        let is_in_row = lanes.simd_lt(self.side as u16);

        let mut all_bits = u16x16::splat(simd, 0);
        let rows = self.body.get(self.gap - 1 + 2 * first_column..)?;
        let rows = rows.get(..(self.side - 1) * self.stride + 32)?;
        for (row, walls) in walls[..self.side].iter_mut().enumerate() {
            let bytes = u8x32::from_slice(simd, &rows[row * self.stride..][..32]);
            let cells =
                is_in_row.select(bytes.bitcast::<u16x16<S>>() ^ zeros, u16x16::splat(simd, 0));
            all_bits |= cells;
            *walls = cells.simd_eq(0x100).to_bitmask() as u16;
        }
        (all_bits & !0x100).simd_eq(0).all_true().then_some(())
    }

    /// Whether each gap is like the first. Their last bytes are checked with the cells.
    #[inline(always)]
    pub(super) fn has_even_gaps(&self) -> bool {
        let mut differences = 0;
        for (place, expected) in self.body[..self.gap - 1].iter().enumerate() {
            for row in 1..self.side {
                differences |= self.body[row * self.stride + place] ^ expected;
            }
        }
        differences == 0
    }
}
