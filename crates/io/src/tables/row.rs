//! The rows of a table in any format, as a header and cells that point into a slab.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::header::{Column, Header};
use super::json::{self, JsonObject};
use crate::bytes::Slab;
use crate::fault::Fault;
use crate::formula::unguarded;
use crate::stored::DecimalMark;

/// What a table is written in, as far as its rows need to know.
#[derive(Clone)]
pub(super) enum TableSyntax {
    Csv {
        separator: u8,
    },
    Json,
    Sheet {
        name: Arc<str>,
    },
    /// Each line is a row of one cell.
    Lines,
    /// The cells have been found by other means.
    Other,
}

/// Where a cell is in a text, which is never near 4 GiB long.
#[derive(Clone, Copy)]
pub(super) struct RawCell {
    start: u32,
    end: u32,
    quoting: Quoting,
}

/// How the text of a cell is written. Its span leaves out any quotes around it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quoting {
    Bare,
    /// A doubled quote stands for one.
    Csv,
    JsonString,
    /// A number, a list or an object, or `null` for no cell at all.
    JsonValue,
}

impl RawCell {
    #[inline]
    pub(super) fn new(span: Range<usize>, quoting: Quoting) -> Self {
        Self { start: span.start as u32, end: span.end as u32, quoting }
    }

    #[inline]
    pub(super) fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The rows that have been cut from one slab.
pub(crate) struct RawRows {
    header: Arc<Header>,
    syntax: TableSyntax,
    /// The cells of all the rows. In JSON each has just one, its object, until it is taken.
    pub(super) cells: Vec<RawCell>,
    rows: Vec<CutRow>,
    /// The broken rows that have not been taken, each with its place among the rows.
    faults: VecDeque<(usize, Fault)>,
    /// How many rows of the table come before these, and how many of these have been taken.
    before: u64,
    taken: usize,
    /// In JSON, the number of the first row that is known to have an id.
    pub(super) first_with_id: Option<u64>,
    object: Option<JsonObject>,
}

struct CutRow {
    /// Its place in the slab, or in a sheet the number that the sheet shows.
    start: usize,
    /// Its cells go from the end of those of the row before up to here.
    cells_end: usize,
}

impl RawRows {
    pub(super) fn new(header: Header, syntax: TableSyntax) -> Self {
        Self {
            header: Arc::new(header),
            syntax,
            cells: Vec::new(),
            rows: Vec::new(),
            faults: VecDeque::new(),
            before: 0,
            taken: 0,
            first_with_id: None,
            object: None,
        }
    }

    /// Takes the rows out, and makes ready for those that follow them in the table.
    pub(super) fn split_off(&mut self) -> Self {
        let following = Self {
            header: Arc::clone(&self.header),
            syntax: self.syntax.clone(),
            cells: Vec::with_capacity(self.cells.len() + self.cells.len() / 8),
            rows: Vec::with_capacity(self.rows.len() + self.rows.len() / 8),
            faults: VecDeque::new(),
            before: self.before + self.rows.len() as u64,
            taken: 0,
            first_with_id: self.first_with_id,
            object: None,
        };
        std::mem::replace(self, following)
    }

    pub(super) fn header(&self) -> &Header {
        &self.header
    }

    /// Ends a row with the cells that have been added since the last.
    #[inline]
    pub(super) fn end_row(&mut self, start: usize) {
        self.rows.push(CutRow { start, cells_end: self.cells.len() });
    }

    pub(super) fn end_broken_row(&mut self, start: usize, fault: Fault) {
        self.faults.push_back((self.rows.len(), fault));
        self.end_row(start);
    }

    /// Lends the next row to `visit`, unless there is none. `slab` is the one that it was cut from.
    #[inline]
    pub(crate) fn visit_next<T>(
        &mut self,
        slab: &Slab,
        visit: impl FnOnce(&RawRow<'_>) -> T,
    ) -> Option<T> {
        let cells_start = self.taken.checked_sub(1).map_or(0, |last| self.rows[last].cells_end);
        let cut = self.rows.get(self.taken)?;
        let is_broken = self.faults.front().is_some_and(|&(place, _)| place == self.taken);
        self.taken += 1;
        let mut row = RawRow {
            header: &self.header,
            number: self.before + self.taken as u64,
            has_ids: self.header.has(Column::Id),
            fault: if is_broken { self.faults.pop_front().map(|(_, fault)| fault) } else { None },
            syntax: &self.syntax,
            slab,
            start: cut.start,
            decoded: None,
            cells: &self.cells[cells_start..cut.cells_end],
        };
        if let TableSyntax::Json = self.syntax {
            row.has_ids = self.first_with_id.is_some_and(|first| first < row.number);
            let object = self.object.get_or_insert_with(|| JsonObject::new(row.header.wanted));
            row.open_object(object);
        }
        Some(visit(&row))
    }
}

/// One row of a table.
pub(crate) struct RawRow<'a> {
    /// In JSON, each row has its own: its keys.
    pub(crate) header: &'a Header,
    /// Counted from 1 among the rows of its table that are not empty.
    pub(crate) number: u64,
    /// Whether its table names its rows.
    pub(crate) has_ids: bool,
    /// Why it is broken. It may still have its first cells, and so its id.
    fault: Option<Fault>,
    pub(super) syntax: &'a TableSyntax,
    slab: &'a Slab,
    start: usize,
    /// The text that its cells point into, if that is not the slab's.
    decoded: Option<&'a str>,
    pub(super) cells: &'a [RawCell],
}

impl<'a> RawRow<'a> {
    /// A row on this line of a text, whose cells point into `slab`.
    pub(super) fn on_line(
        header: &'a Header,
        line: u64,
        slab: &'a Slab,
        cells: &'a [RawCell],
    ) -> Self {
        Self {
            header,
            number: 1,
            has_ids: header.has(Column::Id),
            fault: None,
            syntax: &TableSyntax::Other,
            slab,
            start: line as usize,
            decoded: None,
            cells,
        }
    }

    /// Puts the members of the JSON object in its one cell in the place of that cell.
    pub(super) fn open_object(&mut self, object: &'a mut JsonObject) {
        let [cell] = *std::mem::take(&mut self.cells) else { return };
        match object.read(&self.slab.decode(&self.slab.text()[cell.span()])) {
            Ok(()) => {
                self.header = &object.header;
                self.has_ids |= object.header.has(Column::Id);
                self.decoded = Some(&object.text);
                self.cells = &object.cells;
            }
            Err(fault) => self.fault = Some(self.place(fault, Column::Input)),
        }
    }

    /// It fails if the row is broken.
    #[inline]
    pub(crate) fn check_is_sound(&self) -> Result<(), Fault> {
        self.fault.as_ref().map_or(Ok(()), |fault| Err(fault.clone()))
    }

    /// The line on which it starts, or its number in its sheet.
    pub(crate) fn line(&self) -> u64 {
        match self.syntax {
            TableSyntax::Csv { .. } | TableSyntax::Json | TableSyntax::Lines => {
                self.slab.line_at(self.start)
            }
            TableSyntax::Sheet { .. } | TableSyntax::Other => self.start as u64,
        }
    }

    #[inline]
    pub(crate) fn mark(&self) -> DecimalMark {
        match self.syntax {
            TableSyntax::Csv { separator } => DecimalMark::beside(*separator),
            _ => DecimalMark::Point,
        }
    }

    pub(crate) fn is_json(&self) -> bool {
        matches!(self.syntax, TableSyntax::Json)
    }

    /// What somebody has typed in this column, without any `'` that keeps it from being a formula.
    pub(crate) fn cell(&self, column: Column) -> Option<Cow<'a, str>> {
        self.cell_at(self.header.place(column)?)
    }

    /// The same for any place of the header.
    pub(crate) fn cell_at(&self, place: usize) -> Option<Cow<'a, str>> {
        let text = self.text_at(place)?;
        let has_guards = matches!(self.syntax, TableSyntax::Csv { .. } | TableSyntax::Sheet { .. });
        if has_guards && text.trim_ascii_start().starts_with('\'') {
            return Some(unguarded(text.trim_ascii_start()).to_owned().into());
        }
        Some(text)
    }

    /// The text in this column, if the row has any such cell.
    #[inline]
    pub(crate) fn text(&self, column: Column) -> Option<Cow<'a, str>> {
        self.text_at(self.header.place(column)?)
    }

    #[inline]
    pub(crate) fn text_at(&self, place: usize) -> Option<Cow<'a, str>> {
        self.text_of(*self.cells.get(place)?)
    }

    #[inline]
    fn text_of(&self, cell: RawCell) -> Option<Cow<'a, str>> {
        if let Some(object) = self.decoded {
            return json::text_of_cell(object, cell.span(), cell.quoting);
        }
        let text = self.slab.decode(&self.slab.text()[cell.span()]);
        if cell.quoting == Quoting::Csv && text.contains('"') {
            return Some(text.replace("\"\"", "\"").into());
        }
        Some(text)
    }

    /// The bytes from the start of this column's cell on, escapes and all, and how many are the
    /// cell's. The vector parser is faster if it may look past the end.
    #[inline]
    pub(crate) fn as_written(&self, column: Column) -> Option<(&'a [u8], usize)> {
        let span = self.cells.get(self.header.place(column)?)?.span();
        let text = self.decoded.map_or(self.slab.text(), str::as_bytes);
        Some((&text[span.start..], span.len()))
    }

    /// What the first line of this column's text is called in faults. Only in a CSV are the lines
    /// of a cell lines of the file.
    pub(crate) fn first_line_of(&self, column: Column) -> u64 {
        let TableSyntax::Csv { .. } = self.syntax else { return 1 };
        let cell = self.header.place(column).and_then(|place| self.cells.get(place));
        self.slab.line_at(cell.map_or(self.start, |cell| cell.span().start))
    }

    /// Says where in the file the fault of this column's cell is.
    pub(crate) fn place(&self, fault: Fault, column: Column) -> Fault {
        match self.syntax {
            TableSyntax::Csv { .. } if fault.line().is_some() => fault,
            TableSyntax::Csv { .. } => fault.on_line(self.first_line_of(column)),
            TableSyntax::Sheet { name } => {
                in_sheet(fault, name, self.header.place(column), self.line())
            }
            _ => fault.in_value_on_line(self.line()),
        }
    }
}

/// Places a fault in a cell such as `Sheet1!B3`, or in the first cell of its row.
pub(super) fn in_sheet(fault: Fault, sheet: &str, place: Option<usize>, row: u64) -> Fault {
    fault.in_cell(format!("{sheet}!{}{row}", column_letters(place.unwrap_or(0))), row)
}

/// `A` for 0, `Z` for 25, `AA` for 26.
fn column_letters(place: usize) -> String {
    let last = char::from(b'A' + (place % 26) as u8);
    if place < 26 { last.into() } else { format!("{}{last}", column_letters(place / 26 - 1)) }
}

/// Adds the texts to `text` end to end, and a cell for each to `cells`.
pub(super) fn add_texts(texts: &[impl AsRef<str>], text: &mut Vec<u8>, cells: &mut Vec<RawCell>) {
    for cell in texts {
        let start = text.len();
        text.extend_from_slice(cell.as_ref().as_bytes());
        cells.push(RawCell::new(start..text.len(), Quoting::Bare));
    }
}
