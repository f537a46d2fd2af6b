//! From bytes to cases.
//!
//! `source` finds the files, and `layout` pairs inputs with answers by their names. `reader` then
//! hands the files out in chunks, which `csv`, `json`, `workbook` and `text_file` parse into
//! batches. A large file is shared among the threads in `slabs`.

mod batch;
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
pub use file_tree::{FileTree, TreeFile};
pub(crate) use layout::CaseFiles;
pub use layout::natural_order::compare as natural_order;
pub use layout::{
    AnswerFile, Handiwork, ListedFile, NewCase, NewCaseNames, answer_files_beside, files_in_order,
    has_room_for_answers,
};
pub use options::{Answers, ReadOptions};
pub use reader::Reader;
pub(crate) use results::is_result_table;
pub use results::{
    FigureKey, FigureRow, PackedRows, ResultRow, RowView, read_figures, read_results,
};
pub use stored::Stored;
