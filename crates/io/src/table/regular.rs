//! The vector twin of [`super::rows::row_end`], for bytes whose quoting is regular.
//!
//! With regular quoting a line end closes a row exactly when an even number of quotes stands before
//! it. For 64 bytes at a time, a carry-less multiplication by all ones gives that parity at every
//! place. The same masks show whether the quoting *is* regular: an opening quote must follow a
//! separator, a line end or a closing quote, and a closing quote must come before one.

#![allow(unsafe_code)]

/// Appends the place of each row end, and returns the number of line ends up to the last of those.
///
/// `None` if the quoting is irregular or the processor lacks the instructions. The first `length`
/// bytes are read, which start a row; 64 more must follow them.
pub(super) fn row_ends(
    bytes: &[u8],
    length: usize,
    separator: u8,
    ends: &mut Vec<u32>,
) -> Option<u64> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("pclmulqdq")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
    {
        // SAFETY: the features that the function is compiled for have just been detected.
        let lines =
            unsafe { with_avx2(&bytes[..length.next_multiple_of(64)], length, separator, ends) }?;
        let tail =
            ends.last().map_or(0, |&end| super::after_line_end(&bytes[..length], end as usize));
        return Some(lines - super::count_lines(&bytes[tail..length]));
    }
    let _ = (bytes, length, separator, ends);
    None
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,pclmulqdq,bmi1,popcnt")]
fn with_avx2(bytes: &[u8], length: usize, separator: u8, ends: &mut Vec<u32>) -> Option<u64> {
    use std::arch::x86_64::*;

    let (mut lines, mut irregular) = (0, 0);
    // What the last byte of the block before was, in bit 0; for `inside`, in every bit.
    let (mut inside, mut after_boundary, mut after_closing, mut after_cr) = (0u64, 1, 0, 0);
    for (index, block) in bytes.as_chunks::<64>().0.iter().enumerate() {
        // SAFETY: both types are 64 plain bytes.
        let [low, high] = unsafe { std::mem::transmute::<[u8; 64], [__m256i; 2]>(*block) };
        let within = u64::MAX >> (64 * index + 64).saturating_sub(length);
        let places_of = |byte: u8| {
            let mask = |half| {
                _mm256_movemask_epi8(_mm256_cmpeq_epi8(half, _mm256_set1_epi8(byte as i8))) as u32
            };
            (u64::from(mask(low)) | u64::from(mask(high)) << 32) & within
        };
        let (quotes, lf, cr) = (places_of(b'"'), places_of(b'\n'), places_of(b'\r'));
        let boundaries = quotes | lf | cr | places_of(separator);

        let parity = _mm_clmulepi64_si128::<0>(_mm_cvtsi64_si128(quotes as i64), _mm_set1_epi8(-1));
        inside ^= _mm_cvtsi128_si64(parity) as u64;
        let (opening, closing) = (quotes & inside, quotes & !inside);
        irregular |= opening & !(boundaries << 1 | after_boundary);
        irregular |= (closing << 1 | after_closing) & !boundaries & within;

        let line_ends = cr | lf & !(cr << 1 | after_cr);
        lines += u64::from(line_ends.count_ones());
        let mut row_ends = line_ends & !inside;
        while row_ends != 0 {
            ends.push(64 * index as u32 + row_ends.trailing_zeros());
            row_ends &= row_ends - 1;
        }
        (after_boundary, after_closing, after_cr) = (boundaries >> 63, closing >> 63, cr >> 63);
        inside = (inside as i64 >> 63) as u64;
    }
    (irregular == 0).then_some(lines)
}
