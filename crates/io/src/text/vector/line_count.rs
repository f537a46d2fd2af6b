//! Counting the lines of a long text, so that a fault can name its own.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::detect;

/// A lane counts in a byte, so a text is taken at most 255 vectors at a time.
const VECTORS_AT_A_TIME: usize = 128;

/// The number of LF, CR and CRLF.
pub(crate) fn count_lines(text: &[u8]) -> u64 {
    let Some(simd) = detect() else { return count_plainly(text) };
    simd.vectorize(
        #[inline(always)]
        || count_with(simd, text),
    )
}

#[inline(always)]
fn count_with<S: Simd>(simd: S, mut text: &[u8]) -> u64 {
    let mut count = 0;
    while text.len() > 32 {
        let length = 32 * VECTORS_AT_A_TIME.min((text.len() - 1) / 32);
        let vectors = text[..length].as_chunks::<32>().0;
        let mut counts = u8x32::splat(simd, 0);
        let mut nearest_to_cr = u8x32::splat(simd, u8::MAX);
        for bytes in vectors {
            let bytes = u8x32::load_array_ref(simd, bytes);
            // A lane of a mask is 0 or -1.
            counts -= bytes.simd_eq(b'\n').to_vector().cast_unsigned();
            nearest_to_cr = nearest_to_cr.min(bytes ^ b'\r');
        }
        if nearest_to_cr.simd_eq(0).any_true() {
            for (bytes, next) in vectors.iter().zip(text[1..].as_chunks::<32>().0) {
                let is_cr = u8x32::load_array_ref(simd, bytes).simd_eq(b'\r');
                let is_before_lf = u8x32::load_array_ref(simd, next).simd_eq(b'\n');
                counts -= (is_cr & !is_before_lf).to_vector().cast_unsigned();
            }
        }
        count += u64::from(counts.pairwise_widening_add().reduce_sum());
        text = &text[length..];
    }
    count + count_plainly(text)
}

/// The plain twin of [`count_lines`].
pub(super) fn count_plainly(bytes: &[u8]) -> u64 {
    let lone_cr = memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', bytes).count() + lone_cr.count()) as u64
}
