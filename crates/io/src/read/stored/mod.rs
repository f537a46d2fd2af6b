//! Stored answers: what they are, how people spell them, and how they stand against the truth.

mod answer;
mod comparison;
mod list;
mod spelling;

pub use answer::Stored;
pub(crate) use list::StoredList;
pub(crate) use spelling::{DecimalMark, EXACT_DIGITS, parse, plain_number};
