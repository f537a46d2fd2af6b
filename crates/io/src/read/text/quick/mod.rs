//! The vector twin of `single_case`, for ladders up to 16 × 32 and grids up to 32 × 32.
//!
//! It takes any white space, in a cell or a text file, on x86-64 and on ARM. `masks` sorts the
//! bytes, `numbers` turns them into a byte for each number, and `ladder` and `grid` check those.
//! Where the spacing is even, `even_grid` knows the places without that.
//!
//! It accepts or declines, and never reports: whatever it declines goes to the plain parser, which
//! takes the other forms and names the faults. Property tests and a fuzzer hold it to that parser.

mod even_grid;
mod grid;
mod instructions;
mod ladder;
mod line_count;
mod masks;
mod numbers;
mod parser;
#[cfg(test)]
mod tests;

pub(crate) use line_count::count_lines;
pub(crate) use masks::Spacing;
pub(crate) use parser::{Declined, VectorParser};
