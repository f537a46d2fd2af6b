//! The vector instructions that the parser is compiled for: AVX2 on x86-64, and NEON on ARM.
//!
//! Each further set would add as much again to the time of a build, so there is one for each.

use fearless_simd::Level;

#[cfg(target_arch = "x86_64")]
pub(super) type Instructions = fearless_simd::Avx2;

/// `None` if the processor lacks them.
#[cfg(target_arch = "x86_64")]
pub(super) fn detect() -> Option<Instructions> {
    Level::new().as_avx2()
}

#[cfg(target_arch = "aarch64")]
pub(super) type Instructions = fearless_simd::Neon;

#[cfg(target_arch = "aarch64")]
pub(super) fn detect() -> Option<Instructions> {
    Level::new().as_neon()
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub(super) type Instructions = fearless_simd::Fallback;

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub(super) fn detect() -> Option<Instructions> {
    None
}
