//! JSON objects as the rows of a table of cases.

use std::sync::Arc;

use super::document::JsonDocument;
use super::object::JsonObject;
use crate::fault::{Fault, FaultKind};
use crate::read::bytes::Opened;
use crate::read::table::{Column, Header, Record, Records, Site, TableName};

/// The rows of a JSON document. It fails if that is broken, or holds no object.
pub(crate) fn records(opened: Opened, name: &TableName) -> Result<Records, Fault> {
    let mut objects = JsonDocument::read(opened)?.peekable();
    objects.peek().ok_or_else(no_object)?;
    let mut table = JsonTable::new(name);
    Ok(Box::new((1..).zip(objects).map(move |(number, object)| table.record(number, object))))
}

pub(super) fn no_object() -> Fault {
    Fault::new(FaultKind::NoCase, "no case in the file; its list is empty")
}

/// Makes rows of objects.
#[derive(Default)]
pub(super) struct JsonTable {
    file: Arc<str>,
    id_prefix: String,
    /// The keys of the last object.
    pub(super) header: Option<Header>,
    /// Whether any object so far has had an id.
    pub(super) has_ids: bool,
}

impl JsonTable {
    pub(super) fn new(name: &TableName) -> Self {
        Self {
            file: name.file.as_str().into(),
            id_prefix: name.id_prefix.clone(),
            ..Self::default()
        }
    }

    pub(super) fn record(&mut self, number: u64, object: JsonObject) -> Record {
        let site = Site::Line { file: Arc::clone(&self.file), line: object.line };
        let mut fields = match object.fields {
            Ok(fields) => fields,
            Err(fault) => {
                let blank_id = |_| self.has_ids.then(String::new);
                return Record {
                    cells: Err(fault),
                    ..Record::new(&self.id_prefix, number, site, blank_id)
                };
            }
        };
        let header = fields.header(Column::OF_CASES, &mut self.header);
        self.has_ids |= header.has(Column::Id);
        let mut is_whole_column = false;
        let mut record = Record::new(&self.id_prefix, number, site, |column| {
            let value = header.place(column).and_then(|place| fields.take(place));
            if column == Column::Input {
                is_whole_column = value.as_ref().is_some_and(|input| input.starts_with('{'));
            }
            value.or_else(|| self.has_ids.then(String::new))
        });
        if let Err(fault) = header.required_place() {
            record.cells = Err(fault.hint("each object must have one key called `input`"));
        } else if is_whole_column {
            let fault = Fault::new(FaultKind::BadTable, "the input is an object, and not one case");
            let hint = "write an object for each case, as pandas does with orient=\"records\"";
            record.cells = Err(fault.hint(hint));
        }
        record
    }
}
