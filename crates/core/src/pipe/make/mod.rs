//! The families of grids.

mod illegal_moves;
mod recipes;
mod shapes;
mod tags;

pub(crate) use recipes::{FOR_17069, FOR_17070, RECIPES};
pub(crate) use shapes::{scattered, size};
pub(crate) use tags::{effort, tag_traps, tags};
