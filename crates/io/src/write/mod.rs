//! From results to tables, pictures and files.

mod answer_file;
mod picture;
pub mod report;
mod whole_file;

pub use picture::Picture;
pub use whole_file::WholeFile;
