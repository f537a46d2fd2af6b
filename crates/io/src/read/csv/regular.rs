//! The vector twin of `row_end` in `quoting.rs`, for bytes whose quoting is regular.
//!
//! With regular quoting a line end closes a row exactly when an even number of quotes stands before
//! it. For 64 bytes at a time, a carry-less multiplication by all ones gives that parity at every
//! place. The same masks show whether the quoting *is* regular: an opening quote must follow a
//! separator, a line end or a closing quote, and a closing quote must come before one.

#![allow(unsafe_code)]

pub(super) struct RowEnds<'a> {
    pub(super) places: &'a [u32],
    /// The number of all line ends, those inside quotes too.
    pub(super) line_ends: u64,
}

/// The row ends in `bytes`, which start a row.
/// `None` if the quoting is irregular or the processor lacks the instructions.
pub(super) fn row_ends<'a>(
    bytes: &[u8],
    separator: u8,
    room: &'a mut Vec<u32>,
) -> Option<RowEnds<'a>> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("pclmulqdq")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
    {
        // With room for any number of rows the loop makes no call, and keeps all in registers.
        if room.len() <= bytes.len() {
            *room = vec![0; 2 * bytes.len() + 1];
        }
        // SAFETY: the features that the function is compiled for have just been detected.
        return unsafe { with_avx2(bytes, separator, room) };
    }
    let _ = (bytes, separator, room);
    None
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,pclmulqdq,bmi1,popcnt")]
fn with_avx2<'a>(bytes: &[u8], separator: u8, ends: &'a mut [u32]) -> Option<RowEnds<'a>> {
    use std::arch::x86_64::*;

    // Separators fill the last block: they end no line, and may follow a closing quote.
    let (blocks, rest) = bytes.as_chunks::<64>();
    let mut last = [separator; 64];
    last[..rest.len()].copy_from_slice(rest);

    let mut start = 0;
    let mut found = 0;
    let mut lines = 0;
    let mut irregular = 0;
    // Every bit of this says whether the block before ended inside quotes.
    let mut inside = 0u64;
    // Bit 0 of these says what the last byte of the block before was.
    let mut after_boundary = 1;
    let mut after_closing = 0;
    let mut after_cr = 0;
    for blocks in [blocks, &[last]] {
        for block in blocks {
            // SAFETY: both types are 64 plain bytes.
            let [low, high] = unsafe { std::mem::transmute::<[u8; 64], [__m256i; 2]>(*block) };
            let places_of = |byte: u8| {
                let mask = |half| {
                    _mm256_movemask_epi8(_mm256_cmpeq_epi8(half, _mm256_set1_epi8(byte as i8)))
                        as u32
                };
                u64::from(mask(low)) | u64::from(mask(high)) << 32
            };
            let quotes = places_of(b'"');
            let lf = places_of(b'\n');
            let cr = places_of(b'\r');
            let boundaries = quotes | lf | cr | places_of(separator);

            let parity =
                _mm_clmulepi64_si128::<0>(_mm_cvtsi64_si128(quotes as i64), _mm_set1_epi8(-1));
            inside ^= _mm_cvtsi128_si64(parity) as u64;
            let opening = quotes & inside;
            let closing = quotes & !inside;
            irregular |= opening & !(boundaries << 1 | after_boundary);
            irregular |= (closing << 1 | after_closing) & !boundaries;

            let line_ends = cr | lf & !(cr << 1 | after_cr);
            lines += u64::from(line_ends.count_ones());
            // Whether a block has a row end cannot be predicted, but it seldom has two. So the
            // first is written in any case, and counts only if it is real.
            let mut row_ends = line_ends & !inside;
            loop {
                ends[found] = start + row_ends.trailing_zeros();
                found += usize::from(row_ends != 0);
                row_ends &= row_ends.wrapping_sub(1);
                if row_ends == 0 {
                    break;
                }
            }
            after_boundary = boundaries >> 63;
            after_closing = closing >> 63;
            after_cr = cr >> 63;
            inside = (inside as i64 >> 63) as u64;
            start += 64;
        }
    }
    (irregular == 0).then_some(RowEnds { places: &ends[..found], line_ends: lines })
}
