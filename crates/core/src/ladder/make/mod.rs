//! The families of ladders.

mod bends;
mod measures;
mod recipes;
mod shapes;
mod tags;
mod traps;

pub(crate) use measures::effort;
pub(super) use measures::{exchanges_needed, fewest, odd_columns};
pub(crate) use recipes::{EVERY_ANSWER, RECIPES};
#[cfg(test)]
pub(crate) use shapes::scattered;
pub(crate) use shapes::{FULL_SIZE, nearly_solved, size};
pub(crate) use tags::tags;
pub(crate) use traps::tag_traps;
