//! Stored answers: what they are, how people spell them, and how they stand against the truth.

mod answer;
mod spelling;
mod verdict;

pub use answer::Stored;
pub(crate) use spelling::{DecimalMark, parse};
