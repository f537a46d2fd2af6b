//! From bytes to cases.
//!
//! `source` finds the files, and `layout` pairs inputs with answers by their names. `reader` then
//! hands the files out in chunks, which `csv` and `text` parse into batches.

mod batch;
mod chunk;
mod csv;
mod layout;
mod limits;
mod options;
mod reader;
mod results;
mod source;
mod stored;
mod table;
mod text;
mod text_file;

pub use batch::{Batch, Entry};
pub use chunk::Chunk;
pub use layout::{AnswerFile, files_in_order};
pub use options::{Answers, ReadOptions};
pub use reader::Reader;
pub use results::{ResultRow, read_results};
pub use stored::Stored;
