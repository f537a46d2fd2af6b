//! Somebody's own table, which is read whole, has some cells changed, and is written again.
//!
//! A text keeps its encoding, its separator, its quotes and its line ends, since a course system
//! may take back only what it has exported. A workbook keeps its sheets, values and formulas.

use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use calamine::{Data, Reader, Sheets};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use ladderpipe_messages::Message;
use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, Formula, Workbook, Worksheet, XlsxError,
};

use crate::decode::guess;
use crate::fault::{Fault, FaultKind};
use crate::files::path::extension;

/// Of two that do equally well, the later is taken.
const SEPARATORS: &[u8] = b"|;\t,";
const MOST_BYTES: u64 = 64 << 20;

/// A CSV with any separator and encoding, or one sheet of a workbook.
#[derive(Clone, Debug)]
pub struct Spreadsheet {
    rows: Vec<Vec<String>>,
    original: Original,
    /// That of the file, in lower case.
    extension: String,
    /// By row and column.
    changes: BTreeMap<(usize, usize), Data>,
}

#[derive(Clone, Debug)]
enum Original {
    Text(TextForm),
    /// All its sheets, and the place of the one that is meant.
    Workbook(Vec<Tab>, usize),
}

#[derive(Clone, Debug)]
struct TextForm {
    text: String,
    encoding: &'static Encoding,
    has_mark: bool,
    separator: u8,
    /// Where each row stands in the text, less its line end.
    places: Vec<Range<usize>>,
}

/// A sheet of a workbook. Its cells are by row and column.
#[derive(Clone, Debug)]
struct Tab {
    name: String,
    values: BTreeMap<(usize, usize), Data>,
    formulas: BTreeMap<(usize, usize), String>,
}

impl Spreadsheet {
    /// Of the sheets, or of the separators, it takes the one whose rows have the most `merit`.
    ///
    /// It fails if the file cannot be read, or is neither text nor a workbook.
    pub fn read(path: &Path, merit: impl Fn(&[Vec<String>]) -> usize) -> Result<Self, Fault> {
        let name = path.to_string_lossy();
        let (rows, original) = contents(path, merit).map_err(|fault| fault.in_file(&name))?;
        Ok(Self { rows, original, extension: extension(&name).into(), changes: BTreeMap::new() })
    }

    /// The cells as text. A row may end before the last column.
    pub fn rows(&self) -> &[Vec<String>] {
        &self.rows
    }

    /// Puts a text into a cell of a row that is there.
    pub fn set_text(&mut self, row: usize, column: usize, text: &str) {
        self.set(row, column, Data::String(text.into()));
    }

    /// The same for a number, or for nothing.
    pub fn set_number(&mut self, row: usize, column: usize, number: Option<f64>) {
        self.set(row, column, number.map_or(Data::Empty, Data::Float));
    }

    fn set(&mut self, row: usize, column: usize, value: Data) {
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = value.to_string();
        self.changes.insert((row, column), value);
    }

    /// The bytes of a file at this path: a workbook for `.xlsx`, a text in the form that it came in
    /// for its own extension, and else a CSV or a TSV in UTF-8.
    ///
    /// It fails for any other extension.
    pub fn to_bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        let wanted = extension(&path.to_string_lossy()).into_owned();
        match (&self.original, &*wanted) {
            (_, "xlsx") => self.to_workbook().map_err(io::Error::other),
            (Original::Text(form), _) if wanted == self.extension => self.in_own_form(form),
            (_, "csv") => self.to_new_text(b','),
            (_, "tsv") => self.to_new_text(b'\t'),
            (Original::Text(form), "txt" | "xls") => self.in_own_form(form),
            _ => Err(io::Error::other(
                Message::new("spreadsheet-extension").with("path", path.display()),
            )),
        }
    }

    fn in_own_form(&self, form: &TextForm) -> io::Result<Vec<u8>> {
        let mut text = String::from(if form.has_mark { "\u{FEFF}" } else { "" });
        let mut copied = 0;
        for (row, place) in form.places.iter().enumerate() {
            let mut cells = raw_cells(&form.text[place.clone()], form.separator);
            let is_all_quoted = cells.iter().all(|cell| cell.starts_with('"'));
            for (&(_, column), value) in self.changes.range((row, 0)..(row + 1, 0)) {
                cells.resize(cells.len().max(column + 1), String::new());
                let cell = value.to_string();
                let needs_quotes = cell.contains(['"', '\n', form.separator.into()]);
                cells[column] = if is_all_quoted || needs_quotes {
                    format!("\"{}\"", cell.replace('"', "\"\""))
                } else {
                    cell
                };
            }
            text += &form.text[copied..place.start];
            text += &cells.join(&char::from(form.separator).to_string());
            copied = place.end;
        }
        text += &form.text[copied..];
        Ok(encoded(&text, form.encoding))
    }

    fn to_new_text(&self, separator: u8) -> io::Result<Vec<u8>> {
        let mut writer =
            csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::from("\u{FEFF}"));
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        for row in &self.rows {
            writer.write_record((0..width).map(|column| row.get(column).map_or("", |it| it)))?;
        }
        writer.into_inner().map_err(|error| error.into_error())
    }

    fn to_workbook(&self) -> Result<Vec<u8>, XlsxError> {
        let (mut tabs, meant) = match &self.original {
            Original::Workbook(tabs, meant) => (tabs.clone(), *meant),
            Original::Text(_) => (vec![Tab::of_texts(&self.rows)], 0),
        };
        tabs[meant].values.extend(self.changes.clone());
        tabs[meant].formulas.retain(|place, _| !self.changes.contains_key(place));
        let mut workbook = Workbook::new();
        // With a fixed date the same marks give the same bytes.
        let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
        workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));
        for tab in &tabs {
            tab.write(workbook.add_worksheet())?;
        }
        workbook.save_to_buffer()
    }
}

fn contents(
    path: &Path,
    merit: impl Fn(&[Vec<String>]) -> usize,
) -> Result<(Vec<Vec<String>>, Original), Fault> {
    if path.metadata().map_err(Fault::unreadable)?.len() > MOST_BYTES {
        return Err(Fault::new(
            FaultKind::TooLarge,
            Message::new("spreadsheet-too-large").with("mib", MOST_BYTES >> 20),
        ));
    }
    let bytes = std::fs::read(path).map_err(Fault::unreadable)?;
    let wrong_format =
        || Fault::new(FaultKind::WrongFormat, Message::new("spreadsheet-unreadable"));
    // Blackboard calls its text `.xls`, so only the first bytes tell a workbook.
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        let tabs = catch_unwind(AssertUnwindSafe(|| tabs_of(&bytes))).ok().flatten();
        let tabs = tabs.ok_or_else(wrong_format)?;
        let all = tabs.iter().map(Tab::rows).enumerate().rev();
        let best = all.max_by_key(|(_, rows)| (merit(rows), !rows.is_empty()));
        let (meant, rows) = best.ok_or_else(wrong_format)?;
        return Ok((rows, Original::Workbook(tabs, meant)));
    }
    let (text, encoding, _) = guess(&bytes).decode(&bytes);
    if text.contains('\0') || text.trim_start().starts_with('<') {
        return Err(wrong_format());
    }
    let parted = SEPARATORS.iter().map(|&separator| (separator, records(&text, separator)));
    let best = parted.max_by_key(|(_, (rows, _))| {
        (merit(rows), rows.iter().filter(|row| row.len() > 1).count())
    });
    let (separator, (rows, places)) = best.ok_or_else(wrong_format)?;
    let has_mark = Encoding::for_bom(&bytes).is_some();
    let form = TextForm { text: text.into(), encoding, has_mark, separator, places };
    Ok((rows, Original::Text(form)))
}

/// The rows of a text, and where each stands in it.
fn records(text: &str, separator: u8) -> (Vec<Vec<String>>, Vec<Range<usize>>) {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let (mut rows, mut places) = (Vec::new(), Vec::new());
    let mut start = 0;
    while let Ok(true) = reader.read_record(&mut record) {
        let end = reader.position().byte() as usize;
        let line = text[start..end].trim_start_matches(['\r', '\n']);
        let first = end - line.len();
        places.push(first..first + line.trim_end_matches(['\r', '\n']).len());
        rows.push(record.iter().map(String::from).collect());
        start = end;
    }
    (rows, places)
}

/// The cells of a row as they are spelled, with their quotes.
fn raw_cells(row: &str, separator: u8) -> Vec<String> {
    let mut cells: Vec<String> = Vec::new();
    for piece in row.split(char::from(separator)) {
        match cells.last_mut() {
            Some(open) if open.starts_with('"') && open.matches('"').count() % 2 == 1 => {
                open.push(separator.into());
                open.push_str(piece);
            }
            _ => cells.push(piece.into()),
        }
    }
    cells
}

/// In UTF-8 with its mark, if the encoding lacks one of the letters.
fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    if encoding == UTF_16LE {
        return text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    }
    if encoding == UTF_16BE {
        return text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    }
    match encoding.encode(text) {
        (bytes, _, false) => bytes.into(),
        _ => encoded(&format!("\u{FEFF}{text}"), UTF_8),
    }
}

fn tabs_of(bytes: &[u8]) -> Option<Vec<Tab>> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).ok()?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    sheets.into_iter().map(|sheet| Tab::read(&mut workbook, sheet.name)).collect()
}

impl Tab {
    fn read(workbook: &mut Sheets<Cursor<&[u8]>>, name: String) -> Option<Self> {
        let place = |(row, column): (u32, u32)| (row as usize, column as usize);
        let (mut values, mut formulas) = (BTreeMap::new(), BTreeMap::new());
        if let Sheets::Xlsx(workbook) = workbook {
            // Cell by cell, since one stray cell in a far corner would make a range huge.
            let mut cells = workbook.worksheet_cells_reader(&name).ok()?;
            while let Some(cell) = cells.next_cell_with_formula().ok()? {
                formulas.extend(cell.formula.map(|formula| (place(cell.pos), formula)));
                values.insert(place(cell.pos), Data::from(cell.value));
            }
        } else {
            let range = workbook.worksheet_range(&name).ok()?;
            let (top, left) = place(range.start().unwrap_or_default());
            let cells = range.used_cells();
            values.extend(cells.map(|(row, column, it)| ((top + row, left + column), it.clone())));
        }
        values.retain(|place, value| *value != Data::Empty || formulas.contains_key(place));
        let is_within_a_sheet = |&(row, column): &(usize, usize)| row < 1 << 20 && column < 1 << 14;
        values.keys().all(is_within_a_sheet).then_some(Self { name, values, formulas })
    }

    fn of_texts(rows: &[Vec<String>]) -> Self {
        let mut values = BTreeMap::new();
        for (row, cells) in rows.iter().enumerate() {
            let texts = cells.iter().cloned().map(Data::String);
            values.extend((0..).map(|column| (row, column)).zip(texts));
        }
        Self { name: "Sheet1".into(), values, formulas: BTreeMap::new() }
    }

    fn rows(&self) -> Vec<Vec<String>> {
        let mut rows: Vec<Vec<String>> = Vec::new();
        for (&(row, column), value) in &self.values {
            rows.resize(row + 1, Vec::new());
            rows[row].resize(column, String::new());
            rows[row].push(value.to_string());
        }
        rows
    }

    fn write(&self, sheet: &mut Worksheet) -> Result<(), XlsxError> {
        sheet.set_name(&self.name)?;
        let as_date = Format::new().set_num_format("yyyy-mm-dd hh:mm");
        for (place, value) in &self.values {
            let (row, column) = (place.0 as u32, place.1 as u16);
            match (self.formulas.get(place), value) {
                (Some(formula), _) => {
                    sheet.write(row, column, Formula::new(formula).set_result(value.to_string()))?
                }
                (_, Data::Float(number)) => sheet.write(row, column, *number)?,
                (_, Data::Int(number)) => sheet.write(row, column, *number as f64)?,
                (_, Data::Bool(truth)) => sheet.write(row, column, *truth)?,
                (_, Data::DateTime(time)) => {
                    sheet.write_with_format(row, column, time.as_f64(), &as_date)?
                }
                _ => sheet.write_string(row, column, value.to_string())?,
            };
        }
        sheet.autofit();
        Ok(())
    }
}
