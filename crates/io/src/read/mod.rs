//! From bytes to cases.
//!
//! `source` finds the files, and `layout` pairs inputs with answers by their names. `reader` then
//! hands the files out in chunks, which `csv`, `json`, `workbook` and `text` parse into batches.

mod batch;
mod chunk;
mod csv;
mod json;
mod layout;
mod limits;
mod open_table;
mod options;
mod reader;
mod results;
mod source;
mod stored;
mod table;
mod text;
mod text_file;
mod workbook;

pub use batch::{Batch, Entry};
pub use chunk::Chunk;
pub(crate) use layout::CaseFiles;
pub use layout::{
    AnswerFile, Handiwork, answer_files_beside, files_in_order, has_room_for_answers,
};
pub use options::{Answers, ReadOptions};
pub use reader::Reader;
pub(crate) use results::is_result_table;
pub use results::{
    FigureKey, FigureRow, PackedRows, ResultRow, RowView, read_figures, read_results,
};
pub use stored::Stored;
