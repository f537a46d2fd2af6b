//! A ladder of up to 16 × 32 from its numbers.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32, u16x16, u16x32, u32x16};

use super::numbers::OPENS_LINE;

/// No legal ladder of that size has more.
pub(super) const MOST_RUNGS: usize = 8 * 32;

/// A byte for each place of a rung, at 16 × row + column. Rows 0 and 33 take what is not on the
/// ladder. The rest is never touched, but spares a test of the index.
pub(super) struct Places(Box<[u8; 1 << 16]>);

impl Default for Places {
    fn default() -> Self {
        Self(Box::new([0; 1 << 16]))
    }
}

impl Places {
    const FIRST: usize = 16 + 1;

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.0[Self::FIRST..][..16 * 32].fill(0);
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, place: u16) {
        self.0[usize::from(place)] = 0xFF;
    }

    /// The rungs of each row, if they are `count` in all. One that was marked twice, or off the
    /// ladder, is then missed. One in column 0 or 16 comes out in bit 15, which is never legal.
    #[inline(always)]
    pub(super) fn rungs<S: Simd>(&self, simd: S, count: usize) -> Option<[u16; 32]> {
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
pub(super) fn mark_rungs<S: Simd>(simd: S, numbers: &[u8], count: usize, places: &mut Places) {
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
