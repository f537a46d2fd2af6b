//! Seeded numbers that stay the same from one version to the next.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

pub(crate) struct Dice(Pcg32);

impl Dice {
    /// Each index has a stream of its own, so cases can be made in any order and on any thread.
    pub(crate) fn new(seed: u64, index: u64) -> Self {
        // Streams that start from one state are alike, so the index is mixed into that too.
        let state = (seed ^ index.rotate_left(32)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self(Pcg32::new(state ^ state >> 29, index))
    }

    /// A number below `bound`, or 0 if there is none.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub(crate) fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most + 1 - least)
    }

    pub(crate) fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }
}
