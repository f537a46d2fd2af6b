//! The cases on which throughput is measured.

use super::dice::Dice;
use crate::{Case, ladder, pipe};

/// A full-size case for measuring throughput: a 10 × 30 ladder for an even index, and a 16 × 16
/// grid for an odd one.
pub fn workload_case(seed: u64, index: u64) -> Case {
    let mut dice = Dice::new(seed, index);
    let walls = dice.between(3, 38);
    if index.is_multiple_of(2) {
        Case::Ladder(ladder::make::nearly_solved(&mut dice, ladder::make::FULL_SIZE))
    } else {
        Case::Pipe(pipe::make::scattered(&mut dice, 16, walls))
    }
}
