//! The families of grids.

mod illegal_moves;
mod marks;
mod recipes;
mod shapes;

pub(crate) use marks::{effort, mark_traps, marks};
pub(crate) use recipes::{FOR_17069, FOR_17070, RECIPES};
pub(crate) use shapes::{scattered, size};
