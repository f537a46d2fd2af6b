//! From the rows of a table of cases, in any format, to entries.

use std::sync::Arc;

use ladderpipe_core::Problem;
use ladderpipe_messages::Message;

use super::batch::Batch;
use super::context::Context;
use super::reader::{AnyRecords, Records, Supply};
use crate::bytes::{Opened, PendingSlab, RecordFormat, Slab, SlabEnd, Slabs};
use crate::fault::{Fault, FaultKind};
use crate::files::{CaseFile, Form, Skipped};
use crate::formula::unguarded;
use crate::options::ReadOptions;
use crate::stored::{self, DecimalMark, Stored};
use crate::tables::{self, Column, CsvHeader, RawRow, RawRows, Sheet, TextTable, Workbook};
use crate::text::vector::{Spacing, VectorParser};
use crate::text::{self, Lines};
use crate::wording::quoted;

/// It fails if the header does not name one input column.
pub(super) fn csv(
    file: &CaseFile,
    opened: Opened,
    header: CsvHeader,
    options: &ReadOptions,
) -> Result<Box<dyn Supply>, Fault> {
    header.columns.required_place().map_err(|fault| fault.on_line(header.line))?;
    Ok(in_slabs(tables::csv::table(&file.input, opened, header, options.slab_bytes()), file))
}

/// It fails if the JSON is broken as a whole, or holds no object.
pub(super) fn json(
    file: &CaseFile,
    opened: Opened,
    options: &ReadOptions,
) -> Result<Box<dyn Supply>, Fault> {
    match tables::json::table(&file.input, opened, Column::OF_CASES, options.slab_bytes())? {
        Some(table) => Ok(in_slabs(table, file)),
        None => Err(Fault::new(FaultKind::NoCase, Message::new("json-list-empty"))),
    }
}

/// The rows of every sheet that has an input column. Where there are several, the sheet's name
/// comes before each id. It fails if there is none.
pub(super) fn workbook(
    file: &CaseFile,
    mut workbook: Workbook,
    skipped: &mut Skipped,
) -> Result<Box<dyn Supply>, Fault> {
    let has_input = |sheet: &Sheet| sheet.header.has(Column::Input);
    let (tables, others): (Vec<_>, Vec<_>) =
        workbook.sheets(Column::OF_CASES)?.into_iter().partition(has_input);
    if tables.is_empty() {
        if let Some(likeliest) = others.iter().find(|other| other.holds_a_case).or(others.first()) {
            likeliest.header.required_place().map_err(|fault| likeliest.in_header(fault))?;
        }
        return Err(Fault::new(FaultKind::NoCase, Message::new("workbook-empty")));
    }
    for other in others.iter().filter(|other| other.holds_a_case) {
        skipped.warn(
            &format!("{}:{}", file.label(), other.name),
            Message::new("skip-no-input-column"),
        );
    }
    let mut slabs = Vec::new();
    let mut add = |slab, records: AnyRecords| slabs.push(PendingSlab::already_cut(slab, records));
    for sheet in &tables {
        let mut name = TableName::of(file);
        if tables.len() > 1 {
            name.id_prefix += &format!("{}/", sheet.name);
        }
        if let Err(fault) = sheet.header.required_place() {
            let fault = sheet.in_header(fault).in_file(&name.file);
            add(
                Slab::whole(Vec::new()),
                Box::new(FaultySheet { id: name.id_prefix + &sheet.name, fault }),
            );
            continue;
        }
        let name = Arc::new(name);
        workbook.cut_rows(sheet, false, &mut |slab, rows| {
            add(slab, Box::new(CaseRows { rows, name: Arc::clone(&name) }));
            Ok(())
        })?;
    }
    Ok(Box::new(slabs.into_iter()))
}

struct FaultySheet {
    id: String,
    fault: Fault,
}

impl Records for FaultySheet {
    fn add_entries(
        &mut self,
        _: &Slab,
        _: &Context,
        _: &mut VectorParser,
        batch: &mut Batch,
    ) -> bool {
        batch.extend_id(&self.id);
        batch.end_with_fault(self.fault.clone());
        false
    }
}

/// How a table is named in faults and in the ids of its rows.
struct TableName {
    file: String,
    id_prefix: String,
}

impl TableName {
    fn of(file: &CaseFile) -> Self {
        let id_prefix = match file.form {
            Form::OnlySource => String::new(),
            Form::Text | Form::MaybeTable => format!("{}/", file.id),
        };
        Self { file: file.label(), id_prefix }
    }
}

fn in_slabs(table: TextTable, file: &CaseFile) -> Box<dyn Supply> {
    let format = CaseTable { format: table.format, name: Arc::new(TableName::of(file)) };
    Box::new(Slabs::new(table.blocks, Box::new(format)))
}

/// A table whose rows are taken for cases.
struct CaseTable {
    format: Box<dyn RecordFormat<Records = RawRows>>,
    name: Arc<TableName>,
}

impl RecordFormat for CaseTable {
    type Records = AnyRecords;

    fn cut(&mut self, slab: &Slab, ending: SlabEnd) -> (usize, AnyRecords) {
        let (length, rows) = self.format.cut(slab, ending);
        (length, Box::new(CaseRows { rows, name: Arc::clone(&self.name) }))
    }

    fn most_uncut(&self) -> usize {
        self.format.most_uncut()
    }
}

struct CaseRows {
    rows: RawRows,
    name: Arc<TableName>,
}

impl Records for CaseRows {
    fn add_entries(
        &mut self,
        slab: &Slab,
        context: &Context,
        parser: &mut VectorParser,
        batch: &mut Batch,
    ) -> bool {
        let first_entry = batch.entry_count();
        let Self { rows, name } = self;
        while !batch.is_full()
            && rows
                .visit_next(slab, |row| add_entry(row, name, &context.options, parser, batch))
                .is_some()
        {}
        context.take_answers_from_outputs(batch, first_entry);
        batch.is_full()
    }
}

#[inline]
fn add_entry(
    row: &RawRow<'_>,
    name: &TableName,
    options: &ReadOptions,
    parser: &mut VectorParser,
    batch: &mut Batch,
) {
    add_id(row, &name.id_prefix, batch);
    match end_entry(row, &name.file, options, parser, batch) {
        Ok(()) => {}
        Err(_) if repeats_the_header(row) => batch.forget_id(),
        Err(fault) => batch.end_with_fault(fault.in_file(&name.file)),
    }
}

#[inline]
fn add_id(row: &RawRow<'_>, prefix: &str, batch: &mut Batch) {
    if !prefix.is_empty() {
        batch.extend_id(prefix);
    }
    let cell = row.text(Column::Id).unwrap_or_default();
    let id = cell.trim_matches([' ', '\u{A0}']);
    if !id.is_empty() {
        return batch.extend_id(unguarded(id));
    }
    // Beside the user's own ids a bare number might repeat one.
    if row.has_ids {
        batch.extend_id("#");
    }
    batch.extend_id(itoa::Buffer::new().format(row.number));
}

/// Ends the entry with the row's case and its answer, unless the row has a fault.
#[inline]
fn end_entry(
    row: &RawRow<'_>,
    file: &str,
    options: &ReadOptions,
    parser: &mut VectorParser,
    batch: &mut Batch,
) -> Result<(), Fault> {
    row.check_is_sound()?;
    let in_input = |fault| row.place(fault, Column::Input);
    check_shape(row).map_err(in_input)?;
    let mut problem = None;
    if let Some(name) = row.text(Column::Problem) {
        problem =
            problem_called(&name, row.mark()).map_err(|fault| row.place(fault, Column::Problem))?;
    }
    if !add_case_quickly(row, parser, batch) {
        add_any_case(row, options, parser, batch).map_err(in_input)?;
    }
    let place = |fault| in_input(fault).in_file(file);
    match options.wants_stored().then(|| row.text(Column::Expected)).flatten() {
        Some(expected) => {
            let stored = stored::parse(expected.as_bytes(), row.mark())
                .placed(|fault| row.place(fault, Column::Expected).in_file(file));
            batch.end_with_case(problem, stored, options, place);
        }
        None => batch.end_with_case(problem, Stored::Missing, options, place),
    }
    Ok(())
}

/// It fails if a row has a cell too many, or if the keys of an object do not name one input.
#[inline]
fn check_shape(row: &RawRow<'_>) -> Result<(), Fault> {
    if row.is_json() {
        row.header
            .required_place()
            .map_err(|fault| fault.hint(Message::new("json-needs-input")))?;
    }
    let width = row.header.width();
    let Some(spare) = row.text_at(width) else { return Ok(()) };
    let cause = Message::new("row-too-wide").with("width", width).with("spare", quoted(&*spare));
    Err(Fault::new(FaultKind::BadTable, cause).hint(Message::new("row-too-wide.hint")))
}

/// Has the vector parser read the input where it stands, escapes and all. `false` if it declines.
#[inline]
fn add_case_quickly(row: &RawRow<'_>, parser: &mut VectorParser, batch: &mut Batch) -> bool {
    let Some((text, length)) = row.as_written(Column::Input) else { return false };
    let spacing = Spacing::MaybeEscaped;
    let Ok(end) = parser.parse_start(text, spacing, batch.cases_mut()) else { return false };
    let is_all = end == length || end < length && spacing.skip(&text[..length], end) == length;
    if !is_all {
        batch.cases_mut().pop();
    }
    is_all
}

fn add_any_case(
    row: &RawRow<'_>,
    options: &ReadOptions,
    parser: &mut VectorParser,
    batch: &mut Batch,
) -> Result<(), Fault> {
    let input = row.text(Column::Input).unwrap_or_default();
    if row.is_json() && input.starts_with('{') {
        let fault = Fault::new(FaultKind::BadTable, Message::new("json-input-is-object"));
        return Err(fault.hint(Message::new("json-input-is-object.hint")));
    }
    // A list of lines in JSON has become one text only now.
    if !parser.parse_cell(input.as_bytes(), batch.cases_mut()) {
        let text = text::cell_text(input.as_bytes());
        let case = text::single_case(&text, row.first_line_of(Column::Input))?;
        batch.add_case(case, Lines::new(&text, 1), options);
    }
    Ok(())
}

/// Tables that are joined with `cat`, or pasted below one another, repeat their header.
fn repeats_the_header(row: &RawRow<'_>) -> bool {
    let input = row.text(Column::Input);
    !row.is_json()
        && row.check_is_sound().is_ok()
        && input.as_deref().map(str::trim) == row.header.heading(Column::Input)
}

/// The problem that a cell names, if it is not blank.
fn problem_called(cell: &str, mark: DecimalMark) -> Result<Option<Problem>, Fault> {
    let name = cell.trim();
    let error = match name {
        "" => return Ok(None),
        "사다리" | "사다리 조작" => return Ok(Some(Problem::Ladder)),
        "파이프" | "파이프 옮기기" => return Ok(Some(Problem::Pipe)),
        _ => match name.parse() {
            Ok(problem) => return Ok(Some(problem)),
            Err(error) => error,
        },
    };
    // A spreadsheet may have spelled the number as `15,684` or `15684.0`.
    if let Some(number) = stored::parse(name.as_bytes(), mark).answer()
        && let Ok(problem) = number.to_string().parse()
    {
        return Ok(Some(problem));
    }
    let cause = Message::new("row-problem-unknown")
        .with("name", quoted(name))
        .saying("known", error.message());
    Err(Fault::new(FaultKind::BadTable, cause))
}
