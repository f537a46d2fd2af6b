//! The sheets of a workbook as tables of cases.

use std::sync::Arc;

use super::open::Workbook;
use super::sheets::{HeadedSheet, for_each_table_row, headed_sheets};
use crate::fault::{Fault, FaultKind};
use crate::read::source::{Skipped, SourceFile};
use crate::read::table::{Column, NO_INPUT_COLUMN, Record, Records, Site, TableName};

/// What a workbook in a folder holds.
#[derive(PartialEq)]
pub(crate) enum WorkbookContent {
    Cases,
    /// It has cases, but no column that is called an input.
    UnnamedCases,
    Other,
}

pub(crate) fn content(file: &SourceFile) -> Result<WorkbookContent, Fault> {
    let sheets = headed_sheets(&mut Workbook::open(file)?, &file.path, Column::OF_CASES)?;
    Ok(if sheets.iter().any(has_input_column) {
        WorkbookContent::Cases
    } else if sheets.iter().any(|sheet| sheet.holds_a_case) {
        WorkbookContent::UnnamedCases
    } else {
        WorkbookContent::Other
    })
}

fn has_input_column(headed: &HeadedSheet) -> bool {
    headed.sheet.header.has(Column::Input)
}

/// The rows of every sheet that has an input column. Where there are several, the sheet's name
/// comes before each id. It fails if there is none.
pub(crate) fn records(
    file: &SourceFile,
    name: &TableName,
    skipped: &mut Skipped,
) -> Result<Records, Fault> {
    let mut workbook = Workbook::open(file)?;
    let sheets = headed_sheets(&mut workbook, &name.file, Column::OF_CASES)?;
    let (tables, others): (Vec<_>, Vec<_>) = sheets.into_iter().partition(has_input_column);
    if tables.is_empty() {
        if let Some(likeliest) = others.iter().find(|other| other.holds_a_case).or(others.first()) {
            likeliest.check_header(Column::Input)?;
        }
        return Err(Fault::new(FaultKind::NoCase, "no case in the file; its sheets are empty"));
    }
    for other in others.iter().filter(|other| other.holds_a_case) {
        let sheet = format!("{}:{}", name.file, other.sheet.name);
        skipped.warn(&sheet, NO_INPUT_COLUMN);
    }
    let has_several = tables.len() > 1;
    let mut reading = SheetReading { workbook, records: Vec::new(), kept_bytes: 0 };
    for table in tables {
        let mut id_prefix = name.id_prefix.clone();
        if has_several {
            id_prefix += &format!("{}/", table.sheet.name);
        }
        reading.add_sheet(table, &id_prefix)?;
    }
    Ok(Box::new(reading.records.into_iter()))
}

struct SheetReading {
    workbook: Workbook,
    records: Vec<Record>,
    kept_bytes: usize,
}

impl SheetReading {
    fn add_sheet(&mut self, table: HeadedSheet, id_prefix: &str) -> Result<(), Fault> {
        let sheet = Arc::new(table.sheet);
        let site = |row| Site::SheetRow { sheet: Arc::clone(&sheet), row };
        let header = &sheet.header;
        if let Err(fault) = header.required_place() {
            let id = format!("{id_prefix}{}", sheet.name);
            self.records.push(Record { id, site: site(table.header_row), cells: Err(fault) });
            return Ok(());
        }
        let mut number = 0;
        for_each_table_row(
            &mut self.workbook,
            &sheet,
            table.header_row,
            &mut self.kept_bytes,
            |row| {
                number += 1;
                let cell = |column| Some(row.cell(header.place(column)?));
                // Tables that were pasted below one another repeat their header.
                if cell(Column::Input).map(str::trim) != header.heading(Column::Input) {
                    let take = |column| cell(column).map(str::to_owned);
                    self.records.push(Record::new(id_prefix, number, site(row.number), take));
                }
                Ok(())
            },
        )
    }
}
