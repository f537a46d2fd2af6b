//! A CSV whose header has been read.

use std::sync::Arc;

use super::cutter::Cutter;
use super::header::CsvHeader;
use super::parser::RowParser;
use crate::fault::Fault;
use crate::read::source::Opened;
use crate::read::table::TableName;
use crate::read::text::count_lines;

/// The cutter, at which the threads take turns, and the parser, which they share.
pub(crate) struct CsvTable {
    pub(crate) cutter: Cutter,
    pub(crate) parser: Arc<RowParser>,
}

impl CsvTable {
    /// Fails if the header does not name one input column.
    pub(crate) fn open(
        header: CsvHeader,
        mut opened: Opened,
        name: TableName,
        slab_bytes: usize,
    ) -> Result<Self, Fault> {
        let input = header.columns.required_place().map_err(|fault| fault.on_line(header.line))?;
        let first_line = 1 + count_lines(&opened.head[..header.end]);
        opened.head.drain(..header.end);
        let cutter = Cutter::new(opened, header.separator, input, first_line, slab_bytes);
        Ok(Self { cutter, parser: Arc::new(RowParser::new(header, input, name)) })
    }
}
