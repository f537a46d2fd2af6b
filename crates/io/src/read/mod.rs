//! From bytes to cases.
//!
//! `source` finds the files, and `layout` pairs inputs with answers by their names. The reader in
//! `cases` hands them out to the threads. `bytes` has each cut into slabs of whole records, which
//! are the rows that `tables` finds, or the cases that `text` does.

mod bytes;
mod cases;
mod layout;
mod limits;
mod options;
mod results;
mod source;
mod stored;
mod tables;
mod text;

pub use cases::*;
pub use layout::*;
pub use options::{Answers, ReadOptions};
pub use results::*;
pub use source::*;
pub use stored::*;
