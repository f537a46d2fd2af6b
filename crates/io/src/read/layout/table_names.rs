//! The extensions of tables.

use crate::read::source::path::extension;
use crate::read::tables::is_named_as_table;

const WORKBOOK_EXTENSIONS: &[&str] = &["xlsx", "xlsm", "xlsb", "xls", "ods"];
const JSON_EXTENSIONS: &[&str] = &["json", "jsonl", "ndjson", "prob"];

/// Whether the name is that of a table in any format. Such a file has no answer file, and is none.
pub(super) fn has_table_name(path: &str) -> bool {
    is_named_as_table(path)
        || is_named_as_workbook(path)
        || JSON_EXTENSIONS.contains(&&*extension(path))
}

pub(super) fn is_named_as_workbook(path: &str) -> bool {
    WORKBOOK_EXTENSIONS.contains(&&*extension(path))
}
