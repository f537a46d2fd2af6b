//! Ladders and grids of up to 16 columns, 32 bytes at a time.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::Range;

use ladderpipe_core::{Case, Grid, Ladder};

use super::margin::MARGIN;

#[inline]
pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")
}

#[inline]
pub(super) fn parse(buffer: &[u8], text: Range<usize>, cases: &mut Vec<Case>) -> bool {
    // SAFETY: the features that the function is compiled for have just been detected.
    is_supported() && unsafe { parse_with_avx2(buffer, text, cases) }.is_some()
}

#[target_feature(enable = "avx2,popcnt")]
fn parse_with_avx2(buffer: &[u8], text: Range<usize>, cases: &mut Vec<Case>) -> Option<()> {
    let Range { start, mut end } = text;
    if start < MARGIN || end + MARGIN > buffer.len() {
        return None;
    }
    while end > start && matches!(buffer[end - 1], b'\n' | b'\r') {
        end -= 1;
    }
    let (first, at) = number(buffer, start).filter(|&(_, after)| after < end)?;
    let mut masks = [0; 32];
    // The length of a grid follows from its side. A ladder's third number is never 0.
    if buffer[at] != b' ' || end - at == 2 * first * first && buffer[at + 3] == b'0' {
        walls(buffer, at..end, first, &mut masks)?;
        cases.push(Case::Pipe(Grid::from_masks(first, &masks)?));
        return Some(());
    }
    let (count, at) = number(buffer, at + 1)?;
    let (rows, at) =
        number(buffer, at + 1).filter(|&(_, after)| buffer[at] == b' ' && after <= end)?;
    match buffer[at] {
        b'\r' => rungs::<true>(buffer, at..end, count, &mut masks)?,
        _ => rungs::<false>(buffer, at..end, count, &mut masks)?,
    }
    cases.push(Case::Ladder(Ladder::from_masks(first, rows, &masks)?));
    Some(())
}

/// The value of the one to three digits at `at`, and the place after them.
#[inline(always)]
fn number(buffer: &[u8], at: usize) -> Option<(usize, usize)> {
    let word = u32::from_le_bytes(*buffer.get(at..)?.first_chunk()?) ^ 0x3030_3030;
    // A byte is now at most 9 if it was a digit; adding 0x76 sets the top bit of any other.
    let others = (word.wrapping_add(0x7676_7676) | word) & 0x8080_8080;
    let length = others.trailing_zeros() as usize / 8;
    if !(1..=3).contains(&length) {
        return None;
    }
    let [_, hundreds, tens, ones] = (word << (32 - 8 * length)).to_le_bytes().map(usize::from);
    Some((100 * hundreds + 10 * tens + ones, at + length))
}

#[target_feature(enable = "avx2")]
#[inline]
fn load(bytes: &[u8], at: usize) -> __m256i {
    let bytes = &bytes[at..at + 32];
    // SAFETY: the slice holds the 32 bytes that are read, and the load needs no alignment.
    unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) }
}

/// 0xFF in the first `count` bytes, or in all of them.
#[target_feature(enable = "avx2")]
#[inline]
fn first_bytes(count: usize) -> __m256i {
    const RAMP: [[u8; 32]; 2] = [[0xFF; 32], [0; 32]];
    load(RAMP.as_flattened(), 32 - count.min(32))
}

/// A row with the separator before it, `\n0 1 0`, is one 16-bit lane for each cell. XOR with a row
/// of zeros must leave nothing but bit 8 of a lane, and that bit is the wall.
#[target_feature(enable = "avx2")]
#[inline]
fn walls(buffer: &[u8], body: Range<usize>, side: usize, walls: &mut [u16; 32]) -> Option<()> {
    let crlf = usize::from(buffer[body.start] == b'\r');
    let stride = 2 * side + crlf;
    if side > 16 || body.end.checked_sub(body.start)? != side * stride {
        return None;
    }
    let between_rows = if buffer[body.start] == b' ' { b' ' } else { b'\n' };
    let first_byte = _mm256_setr_epi64x(i64::from(between_rows ^ b' '), 0, 0, 0);
    let zeros = _mm256_xor_si256(_mm256_set1_epi16(i16::from_le_bytes(*b" 0")), first_byte);
    let in_row = first_bytes(2 * side);

    let mut differences = _mm256_setzero_si256();
    if crlf == 1 && buffer[body.clone()].iter().step_by(stride).any(|&byte| byte != b'\r') {
        return None;
    }
    let text = &buffer[body.start + crlf..body.end + 32];
    for (row, walls) in walls[..side].iter_mut().enumerate() {
        let cells = _mm256_and_si256(_mm256_xor_si256(load(text, row * stride), zeros), in_row);
        differences = _mm256_or_si256(differences, cells);
        // Packing with saturation turns a lane of 0x100 into a byte of 0xFF.
        let bytes =
            _mm_packus_epi16(_mm256_castsi256_si128(cells), _mm256_extracti128_si256::<1>(cells));
        *walls = _mm_movemask_epi8(bytes) as u16;
    }
    (_mm256_testz_si256(differences, _mm256_set1_epi16(!0x100)) == 1).then_some(())
}

/// Every rung line, `\n7 3` or `\n27 3`, has one space. Loads at five offsets put the bytes around
/// each place side by side, so all 32 places are tried as that space at once, with no branch.
///
/// The lines found cannot overlap, so if their lengths add up to the text's, it holds nothing else.
#[target_feature(enable = "avx2,popcnt")]
#[inline]
fn rungs<const CRLF: bool>(
    buffer: &[u8],
    body: Range<usize>,
    count: usize,
    masks: &mut [u16; 32],
) -> Option<()> {
    let splat = |byte: u8| _mm256_set1_epi8(byte as i8);
    let is = |bytes, byte| _mm256_cmpeq_epi8(bytes, splat(byte));
    let set_bytes = |mask| _mm256_movemask_epi8(mask).count_ones() as usize;
    let times_ten = _mm256_broadcastsi128_si256(_mm_setr_epi8(
        0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0,
    ));

    // A byte for each place, at 16 × row + column. Rows 0 and 33 take what is not a rung.
    let mut present = [0u8; 16 * 34];
    let mut lines = 0;
    let mut long_lines = 0;
    for at in body.clone().step_by(32) {
        let around = &buffer[at - 4..at + 33];
        let [back4, back3, back2, back1, here, next] =
            [0, 1, 2, 3, 4, 5].map(|offset| load(around, offset));
        let short = is(back2, b'\n');
        let tens = _mm256_andnot_si256(short, _mm256_sub_epi8(back2, splat(b'0')));
        let ones = _mm256_sub_epi8(back1, splat(b'0'));
        let column = _mm256_sub_epi8(next, splat(b'0'));
        let largest =
            _mm256_max_epu8(_mm256_max_epu8(tens, ones), _mm256_max_epu8(column, splat(9)));
        let starts_line = _mm256_or_si256(short, is(back3, b'\n'));
        let mut found =
            _mm256_and_si256(_mm256_and_si256(is(here, b' '), is(largest, 9)), starts_line);
        found = _mm256_and_si256(found, first_bytes(body.end - 1 - at));
        if CRLF {
            found = _mm256_and_si256(found, is(_mm256_blendv_epi8(back4, back3, short), b'\r'));
        }
        lines += set_bytes(found);
        long_lines += set_bytes(_mm256_andnot_si256(short, found));

        // Spaces are at least four bytes apart, so a 32-bit lane holds at most one, and summing
        // its bytes packs the rungs into eight numbers.
        let row =
            _mm256_min_epu8(_mm256_add_epi8(_mm256_shuffle_epi8(times_ten, tens), ones), splat(33));
        let weigh =
            |bytes, weight| _mm256_maddubs_epi16(_mm256_and_si256(bytes, found), splat(weight));
        let places = _mm256_madd_epi16(
            _mm256_add_epi16(weigh(row, 16), weigh(column, 1)),
            _mm256_set1_epi16(1),
        );
        // SAFETY: both types are 32 plain bytes.
        for place in unsafe { transmute::<__m256i, [u32; 8]>(places) } {
            // SAFETY: the lane holds one row of at most 33 and one column of at most 9.
            *unsafe { present.get_unchecked_mut(place as usize) } = 0xFF;
        }
    }

    // Read from row 1, column 1. A rung in column 0 lands in bit 15, which no ladder allows.
    let row_pairs: [u32; 16] =
        std::array::from_fn(|pair| _mm256_movemask_epi8(load(&present, 17 + 32 * pair)) as u32);
    let distinct: u32 = row_pairs.iter().map(|rows| rows.count_ones()).sum();
    let tiled = (4 + usize::from(CRLF)) * lines + long_lines == body.len();
    // SAFETY: both types are 64 plain bytes, and x86 is little-endian, so the rows stay in order.
    *masks = unsafe { transmute::<[u32; 16], [u16; 32]>(row_pairs) };
    (tiled && lines == count && distinct as usize == count).then_some(())
}
