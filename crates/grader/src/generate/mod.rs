//! Writing cases of our own making, with their answers.

mod distinct;
mod generator;
mod samples;

pub use generator::Generator;
pub use samples::Selection;
