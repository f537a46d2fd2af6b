//! The sets of vector instructions that the twins' tests run with.

use fearless_simd::Level;

/// Every level that this processor has, so that a new one also tests the code for older ones.
pub(crate) fn supported() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if !best.is_fallback() {
        let levels = [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
            best.as_avx512().map(Level::Avx512),
        ];
        return levels.into_iter().flatten().collect();
    }
    vec![best]
}
