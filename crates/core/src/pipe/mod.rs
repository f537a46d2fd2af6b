//! The pipe, Baekjoon 17070 and 17069.
//!
//! Inside this crate rows and columns count from 0. Only the public methods count from 1.

pub(crate) mod backtrack;
mod count;
pub(crate) mod features;
mod grid;
mod heading;
pub(crate) mod lanes;
pub(crate) mod make;
pub(crate) mod mistakes;
pub(crate) mod shrink;
mod survey;

pub(crate) use count::{count, count_small};
pub use grid::{Grid, GridError};
pub use survey::{ByHeading, Survey};
