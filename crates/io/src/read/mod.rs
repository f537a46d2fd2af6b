//! From bytes to cases.
//!
//! `source` finds the files, and `layout` pairs inputs with answers by their names. `reader` then
//! hands the files out in chunks, which `csv`, `json`, `workbook` and `text_file` parse into
//! batches. A large file is shared among the threads in `slabs`.

mod batch;
mod bytes;
mod chunk;
mod context;
mod csv;
mod file_tree;
mod json;
mod layout;
mod limits;
mod open_file;
mod options;
mod parsed_cases;
mod reader;
mod results;
mod slabs;
mod source;
mod stored;
mod stored_file;
mod table;
mod text;
mod text_file;
mod workbook;

pub use batch::{AnswerPart, Batch, Entry};
pub use chunk::Chunk;
pub use file_tree::*;
pub use layout::*;
pub use options::{Answers, ReadOptions};
pub use reader::Reader;
pub use results::*;
pub use stored::*;
