//! The rows of a table whose format is not cut in slabs: a workbook, or a JSON document.

use std::sync::Arc;

use super::column::Column;
use super::header::Header;
use super::row::{TableName, problem_called};
use crate::fault::Fault;
use crate::read::batch::Batch;
use crate::read::options::ReadOptions;
use crate::read::stored::{self, DecimalMark, Stored};
use crate::read::text;
use crate::read::text::quick::QuickParser;

/// The rows of one table, as they are read.
pub(crate) type Records = Box<dyn Iterator<Item = Record> + Send>;

/// One row, with its cells as text.
pub(crate) struct Record {
    pub(crate) id: String,
    pub(crate) site: Site,
    pub(crate) cells: Result<CaseCells, Fault>,
}

/// The cells that make a case. One that the row lacks is empty.
pub(crate) struct CaseCells {
    input: String,
    problem: String,
    expected: String,
}

/// Where a row is.
pub(crate) enum Site {
    Line { file: Arc<str>, line: u64 },
    SheetRow { sheet: Arc<Sheet>, row: u64 },
}

/// A sheet of a workbook, and its header.
pub(crate) struct Sheet {
    pub(crate) file: String,
    pub(crate) name: String,
    pub(crate) header: Header,
}

impl Sheet {
    /// Places a fault in the cell of this row and column.
    pub(crate) fn place(&self, fault: Fault, row: u64, column: Column) -> Fault {
        let letters = column_letters(self.header.place(column).unwrap_or(0));
        fault.in_cell(format!("{}!{letters}{row}", self.name), row).in_file(&self.file)
    }
}

/// `A` for 0, `Z` for 25, `AA` for 26.
fn column_letters(place: usize) -> String {
    let last = char::from(b'A' + (place % 26) as u8);
    if place < 26 { last.into() } else { format!("{}{last}", column_letters(place / 26 - 1)) }
}

impl Site {
    fn place(&self, fault: Fault, column: Column) -> Fault {
        match self {
            Self::Line { file, line } => fault.in_value_on_line(*line).in_file(file),
            Self::SheetRow { sheet, row } => sheet.place(fault, *row, column),
        }
    }
}

impl Record {
    /// The row with this `number` among those of its table. `take` gives its cell in a column, or
    /// `None` if the table has no such column.
    pub(crate) fn new(
        id_prefix: &str,
        number: u64,
        site: Site,
        mut take: impl FnMut(Column) -> Option<String>,
    ) -> Self {
        let mut id = id_prefix.to_owned();
        TableName::spell_id(take(Column::Id).as_deref(), number, |piece| id += piece);
        let cells = CaseCells {
            input: take(Column::Input).unwrap_or_default(),
            problem: take(Column::Problem).unwrap_or_default(),
            expected: take(Column::Expected).unwrap_or_default(),
        };
        Self { id, site, cells: Ok(cells) }
    }

    /// About the memory that it takes, and the bytes that it took in its file.
    pub(crate) fn bytes(&self) -> usize {
        let cell_bytes =
            |cells: &CaseCells| cells.input.len() + cells.problem.len() + cells.expected.len();
        32 + self.id.len() + self.cells.as_ref().map_or(0, cell_bytes)
    }

    /// Adds its entry to the batch.
    pub(crate) fn parse(self, options: &ReadOptions, parser: &mut QuickParser, batch: &mut Batch) {
        batch.extend_id(&self.id);
        let ended = match self.cells {
            Ok(cells) => cells.end_entry(&self.site, options, parser, batch),
            Err(fault) => Err(self.site.place(fault, Column::Input)),
        };
        if let Err(fault) = ended {
            batch.end_with_fault(fault);
        }
    }
}

impl CaseCells {
    fn end_entry(
        &self,
        site: &Site,
        options: &ReadOptions,
        parser: &mut QuickParser,
        batch: &mut Batch,
    ) -> Result<(), Fault> {
        let in_input = |fault| site.place(fault, Column::Input);
        let problem = problem_called(&self.problem, DecimalMark::Point)
            .map_err(|fault| site.place(fault, Column::Problem))?;
        add_case(&self.input, options, parser, batch).map_err(in_input)?;
        let mut stored = Stored::Missing;
        if options.wants_stored() {
            stored = stored::parse(self.expected.as_bytes(), DecimalMark::Point)
                .placed(|fault| site.place(fault, Column::Expected));
        }
        batch.end_with_case(problem, stored, options, in_input);
        Ok(())
    }
}

fn add_case(
    input: &str,
    options: &ReadOptions,
    parser: &mut QuickParser,
    batch: &mut Batch,
) -> Result<(), Fault> {
    if !parser.parse_cell(input.as_bytes(), batch.cases_mut()) {
        let text = text::cell_text(input.as_bytes());
        batch.add_case(text::single_case(&text, 1)?, text::Lines::new(&text, 1), options);
    }
    Ok(())
}
