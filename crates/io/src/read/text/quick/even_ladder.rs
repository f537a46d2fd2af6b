//! A short cut for a ladder in the statement's own form, with one space and one LF for each rung.
//!
//! Such a rung, `␊7 3` or `␊27 3`, shows in the four bytes before its column. Loads at five offsets
//! put those side by side, so all 32 places are tried as a column at once, and nothing is packed.
//! The rungs found cannot overlap, so if their lengths add up to the text's, it holds nothing else.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::ladder::{MOST_RUNGS, Places};
use super::numbers::nth_bit;

const TENS: [u8; 32] = {
    let mut tens = [0; 32];
    let mut lane = 0;
    while lane < 32 {
        tens[lane] = 10 * (lane as u8 % 16);
        lane += 1;
    }
    tens
};

/// The header of a ladder that has rungs.
pub(super) struct EvenLadder {
    pub(super) lines: usize,
    pub(super) count: usize,
    pub(super) rows: usize,
    /// The place of the LF after it.
    body: usize,
}

impl EvenLadder {
    /// `None` unless the text starts with such a header, and a digit below that.
    #[inline(always)]
    pub(super) fn of(text: &[u8]) -> Option<Self> {
        let text: &[u8; 16] = text.first_chunk()?;
        let (lines, at) = number_before(b' ', text, 0)?;
        let (count, at) = number_before(b' ', text, at + 1)?;
        let (rows, body) = number_before(b'\n', text, at + 1)?;
        let has_rungs = (1..=MOST_RUNGS).contains(&count) && text[body + 1].is_ascii_digit();
        has_rungs.then_some(Self { lines, count, rows, body })
    }

    /// Marks the rungs in `places`, and gives the place after the last. `None` if a byte is amiss.
    #[inline(always)]
    pub(super) fn mark_rungs<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        places: &mut Places,
    ) -> Option<usize> {
        let nothing = u8x32::splat(simd, 0);
        let mut missing = self.count;
        let mut long_rungs = nothing;
        let mut first = self.body + 3;
        loop {
            let around: &[u8; 36] = text.get(first - 4..)?.first_chunk()?;
            let back = |bytes: usize| u8x32::from_slice(simd, &around[4 - bytes..][..32]);
            let is_short = back(3).simd_eq(b'\n');
            let column = back(0) - b'0';
            let ones = back(2) - b'0';
            let tens = is_short.select(nothing, back(3) - b'0');
            let mut is_rung = column.max(ones).max(tens).simd_le(9)
                & back(1).simd_eq(b' ')
                & (is_short | back(4).simd_eq(b'\n'));

            let found = is_rung.to_bitmask();
            let count = found.count_ones() as usize;
            let last = (count >= missing).then(|| nth_bit(found, missing - 1));
            if let Some(last) = last {
                is_rung &= u8x32::from_fn(simd, |lane| lane as u8).simd_le(last as u8);
            }
            // A lane of a mask is 0 or -1.
            long_rungs -= (is_rung & !is_short).to_vector().cast_unsigned();

            // Columns are at least four bytes apart, so the sum of four lanes is at most one rung's.
            let row = u8x32::load_array(simd, TENS).swizzle_dyn_within_blocks(tens) + ones;
            let row = is_rung.select(row.min(33), nothing).pairwise_widening_add();
            let column = is_rung.select(column, nothing).pairwise_widening_add();
            for place in ((row << 4) + column).pairwise_widening_add().to_array() {
                places.mark(place as u16);
            }

            if let Some(last) = last {
                let end = first + last + 1;
                let long_rungs = usize::from(long_rungs.pairwise_widening_add().reduce_sum());
                let is_tiled = end - self.body == 4 * self.count + long_rungs;
                return (is_tiled && !text.get(end).is_some_and(u8::is_ascii_digit)).then_some(end);
            }
            if count == 0 {
                return None;
            }
            missing -= count;
            first += 32;
        }
    }
}

/// The value of the one to three digits at `at`, and the place of the `follower` that must end them.
#[inline(always)]
fn number_before(follower: u8, text: &[u8; 16], at: usize) -> Option<(usize, usize)> {
    let word = u32::from_le_bytes(*text[at..].first_chunk()?) ^ 0x3030_3030;
    // A byte is now at most 9 if it was a digit; adding 0x76 sets the top bit of any other.
    let others = (word.wrapping_add(0x7676_7676) | word) & 0x8080_8080;
    let length = others.trailing_zeros() as usize / 8;
    if !(1..=3).contains(&length) || text[at + length] != follower {
        return None;
    }
    let [_, hundreds, tens, ones] = (word << (32 - 8 * length)).to_le_bytes().map(usize::from);
    Some((100 * hundreds + 10 * tens + ones, at + length))
}
