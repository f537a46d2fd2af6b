//! What the header of a CSV says of its rows.

use std::sync::Arc;

use super::header::CsvHeader;
use crate::fault::Fault;
use crate::read::context::Context;
use crate::read::table::{Column, Header, TableName};

pub(super) struct CsvTable {
    pub(super) context: Arc<Context>,
    pub(super) name: TableName,
    pub(super) header: Header,
    pub(super) separator: u8,
    /// What each column of the header holds, if that is read.
    pub(super) columns: Vec<Option<Column>>,
    pub(super) has_ids: bool,
}

impl CsvTable {
    /// Fails if the header does not name one input column.
    pub(super) fn new(
        header: CsvHeader,
        name: TableName,
        context: Arc<Context>,
    ) -> Result<Self, Fault> {
        let CsvHeader { columns: header, separator, line, .. } = header;
        header.required_place().map_err(|fault| fault.on_line(line))?;
        let column_at = |place| {
            Column::OF_CASES.iter().copied().find(|&column| header.place(column) == Some(place))
        };
        let columns = (0..header.width()).map(column_at).collect();
        Ok(Self { context, name, separator, columns, has_ids: header.has(Column::Id), header })
    }
}
