//! The twin of [`super::portable`] with all 16 tracks in one vector register.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::ways::{MOST, mend};
use crate::bits::Compact;

/// `None` if the processor lacks the instructions.
#[inline]
pub(super) fn fewest(rungs: &Compact, lines: usize, rows: usize) -> Option<usize> {
    let supported = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    // SAFETY: the features that the function is compiled for have just been detected.
    supported.then(|| unsafe { fewest_with_avx2(rungs, lines, rows) })
}

/// For eight columns' worth of rungs, how far each line moves across the row: 1, -1 or 0.
const fn moves(first_column: usize) -> [__m128i; 256] {
    let (mut table, mut rungs) = ([[0i8; 16]; 256], 0);
    while rungs < 256 {
        let mut column = first_column;
        while column < first_column + 8 && column < 15 {
            if rungs >> (column - first_column) & 1 == 1 {
                table[rungs][column] = 1;
                table[rungs][column + 1] = -1;
            }
            column += 1;
        }
        rungs += 1;
    }
    // SAFETY: both types are 4,096 plain bytes.
    unsafe { transmute(table) }
}

static LEFT_MOVES: [__m128i; 256] = moves(0);
static RIGHT_MOVES: [__m128i; 256] = moves(8);

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn fewest_with_avx2(rungs: &Compact, lines: usize, rows: usize) -> usize {
    let in_order = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);

    // Byte `t` of `line_of[r]` is the line that track `t` is on above row `r`. A row is a lookup
    // table from line to line, and a shuffle looks up all 16 at once. Rows past the last are
    // empty, so the loop has a fixed length and no branch to mispredict.
    let mut line_of = [in_order; 33];
    for (row, &rungs) in rungs.iter().enumerate() {
        let [left, right] = rungs.to_le_bytes().map(usize::from);
        let across = _mm_add_epi8(_mm_add_epi8(LEFT_MOVES[left], RIGHT_MOVES[right]), in_order);
        line_of[row + 1] = _mm_shuffle_epi8(across, line_of[row]);
    }
    let ends = line_of[32];

    // Each round doubles the steps taken along the cycles, so after four every track knows the
    // least of its cycle. The tracks that are their own least count the cycles.
    let (mut least, mut jump) = (in_order, ends);
    for _ in 0..4 {
        least = _mm_min_epu8(least, _mm_shuffle_epi8(least, jump));
        jump = _mm_shuffle_epi8(jump, jump);
    }
    let distance = 16 - _mm_movemask_epi8(_mm_cmpeq_epi8(least, in_order)).count_ones() as usize;
    if distance == 0 || distance > MOST {
        return distance.min(MOST + 1);
    }

    // The goal is the inverse of `ends`. Its cycles have 2, 3 or 4 tracks, so the twelfth power
    // is the identity and the eleventh is the inverse.
    let second = _mm_shuffle_epi8(ends, ends);
    let fourth = _mm_shuffle_epi8(second, second);
    let goal = _mm_shuffle_epi8(_mm_shuffle_epi8(fourth, fourth), _mm_shuffle_epi8(second, ends));
    // SAFETY: both types are 16 plain bytes.
    let goal: [u8; 16] = unsafe { transmute(goal) };
    let astray = !_mm_movemask_epi8(_mm_cmpeq_epi8(ends, in_order)) as u32 & 0xFFFF;

    let resting = resting_lines(&line_of);
    let real_rows = u32::MAX >> (32 - rows);
    mend(&goal, astray, distance, lines, |a, b| {
        let apart = _mm256_abs_epi8(_mm256_sub_epi8(resting[a % 16], resting[b % 16]));
        _mm256_movemask_epi8(_mm256_cmpeq_epi8(apart, _mm256_set1_epi8(1))) as u32 & real_rows
    })
}

/// For each track, a byte for each row: the line it is on, or 64 while it crosses a rung.
/// Two tracks then meet on just the rows where their bytes differ by one.
#[target_feature(enable = "avx2")]
#[inline]
fn resting_lines(line_of: &[__m128i; 33]) -> [__m256i; 16] {
    // Rows `r` and `r + 16` share a register, so the two halves are transposed side by side.
    let pair = |row: usize| _mm256_set_m128i(line_of[row + 16], line_of[row]);
    let mut matrix = [_mm256_setzero_si256(); 16];
    for (row, resting) in matrix.iter_mut().enumerate() {
        let stays = _mm256_cmpeq_epi8(pair(row), pair(row + 1));
        *resting = _mm256_blendv_epi8(_mm256_set1_epi8(64), pair(row), stays);
    }
    // Interleaving row `i` with row `i + 8` rotates the 8-bit address of each byte by one place.
    // Four rounds exchange its halves, which are the row and the track.
    for _ in 0..4 {
        let old = matrix;
        for i in 0..8 {
            matrix[2 * i] = _mm256_unpacklo_epi8(old[i], old[i + 8]);
            matrix[2 * i + 1] = _mm256_unpackhi_epi8(old[i], old[i + 8]);
        }
    }
    matrix
}
