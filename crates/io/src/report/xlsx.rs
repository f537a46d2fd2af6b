//! An Excel workbook, with a frozen header, a filter and coloured verdicts.
//!
//! Rows go to a temporary file as they come, so memory does not grow with the table.

use std::borrow::Cow;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use ladderpipe_core::Answer;
use ladderpipe_messages::Message;
use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, Workbook, Worksheet, XlsxError,
};

use super::encoder::{Encoder, Ending, RowBuffer};
use super::row::{Cell, KeptRow, Row, Status, Tone};
use super::writer::{AnyEncoder, Setup};
use crate::verdict::Verdict;

/// A sheet has 1,048,576 rows, and the header takes one.
const MOST_ROWS: u32 = 1_048_575;
/// A spreadsheet keeps 15 digits of a number, so an answer from here on is written as text.
const FIRST_INEXACT: u64 = 10u64.pow(15);
/// Excel's limit for a cell, in the units of UTF-16.
const MOST_CELL_UNITS: usize = 32_767;

pub(super) fn encoder(setup: Setup) -> AnyEncoder {
    AnyEncoder::new(Xlsx { workbook: Workbook::new(), styles: Styles::new(), rows: 0 }, setup)
}

struct Xlsx {
    workbook: Workbook,
    styles: Styles,
    /// The rows so far, below the header.
    rows: u32,
}

struct Styles {
    /// It keeps text as text even when somebody edits the cell.
    text: Format,
    long_answer: Format,
    /// The default would show twelve digits as `1.2E+11`.
    whole_number: Format,
    figure: Format,
    /// At the right edge, a score would stand closer to the next heading than to its own.
    gradebook_figure: Format,
    good: Format,
    bad: Format,
    trouble: Format,
}

impl Styles {
    fn new() -> Self {
        let text = Format::new().set_num_format("@");
        let painted =
            |ink: u32, paper: u32| text.clone().set_font_color(ink).set_background_color(paper);
        Self {
            long_answer: text.clone().set_align(FormatAlign::Right),
            whole_number: Format::new().set_num_format("0"),
            figure: Format::new(),
            gradebook_figure: Format::new().set_align(FormatAlign::Center),
            good: painted(0x006100, 0xC6EFCE),
            bad: painted(0x9C0006, 0xFFC7CE),
            trouble: painted(0x7F4A00, 0xFFEB9C),
            text,
        }
    }

    fn of_figure(&self, column: &str) -> &Format {
        if is_of_a_problem(column) { &self.gradebook_figure } else { &self.figure }
    }

    fn of_verdict(&self, tone: Tone) -> &Format {
        match tone {
            Tone::Good => &self.good,
            Tone::Neutral => &self.text,
            Tone::Bad => &self.bad,
            Tone::Trouble => &self.trouble,
        }
    }
}

/// Whether this is a gradebook's column for one problem, such as `15684_score`.
fn is_of_a_problem(column: &str) -> bool {
    let endings = ["_verdict", "_score", "_mistake", "_time_ms", "_solution"];
    endings.iter().any(|ending| column.ends_with(ending))
}

/// In characters. The rows are not at hand to be measured.
fn width_of(column: &str) -> f64 {
    match column {
        "id" | "solution" | "student" => 28.0,
        "answer" | "expected" | "old" | "new" | "witness" => 22.0,
        "detail" | "note" => 60.0,
        _ if column.ends_with("_solution") => 28.0,
        _ if column.ends_with("_mistake") => 19.0,
        // The filter's button must not cover the end of a gradebook's heading.
        _ if is_of_a_problem(column) => 17.0,
        _ => 14.0,
    }
}

impl Xlsx {
    fn add_header(&mut self, setup: &Setup) -> Result<(), XlsxError> {
        // With a fixed date the same rows give the same bytes.
        let date = ExcelDateTime::from_ymd(2000, 1, 1)?;
        self.workbook.set_properties(
            &DocProperties::new().set_title(setup.title).set_creation_datetime(&date),
        );
        let sheet = self.workbook.add_worksheet_with_constant_memory()?;
        let frozen_columns = u16::from(setup.place("student") == Some(0));
        sheet.set_name("results")?.set_freeze_panes(1, frozen_columns)?;
        let bold = Format::new().set_bold();
        for (place, name) in (0..).zip(&setup.columns) {
            sheet.set_column_width(place, width_of(name))?;
            sheet.write_string_with_format(0, place, fitted(name), &bold)?;
        }
        Ok(())
    }

    fn add_row(&mut self, row: &KeptRow, setup: &Setup) -> Result<(), XlsxError> {
        self.rows += 1;
        let sheet = self.workbook.worksheet_from_index(0)?;
        for (column, name) in (0..).zip(&setup.columns) {
            let mut place = CellPlace { sheet, row: self.rows, column };
            match row.cell(column.into()) {
                Cell::Word(word) if Setup::is_status(name) => {
                    place.text(word, self.styles.of_verdict(row.status.tone))?;
                }
                // A gradebook has a verdict for each problem.
                Cell::Word(word) if name.ends_with("_verdict") => {
                    let verdict = Verdict::ALL.iter().find(|verdict| verdict.word() == word);
                    let tone = verdict.map_or(Tone::Neutral, |&it| Status::from(it).tone);
                    place.text(word, self.styles.of_verdict(tone))?;
                }
                Cell::Answer(answer) => place.answer(answer, &self.styles)?,
                Cell::Figure(Some(figure), decimals) if figure.is_finite() => {
                    place.figure(figure, decimals, self.styles.of_figure(name))?
                }
                Cell::Figure(..) => {}
                other => place.text(&other.to_string(), &self.styles.text)?,
            }
        }
        Ok(())
    }

    fn save(&mut self, setup: &Setup) -> Result<Vec<u8>, XlsxError> {
        let last_column = setup.columns.len().saturating_sub(1) as u16;
        self.workbook.worksheet_from_index(0)?.autofilter(0, 0, self.rows, last_column)?;
        self.workbook.save_to_buffer()
    }
}

struct CellPlace<'a> {
    sheet: &'a mut Worksheet,
    row: u32,
    column: u16,
}

impl CellPlace<'_> {
    fn text(&mut self, text: &str, style: &Format) -> Result<(), XlsxError> {
        if !text.is_empty() {
            self.sheet.write_string_with_format(self.row, self.column, fitted(text), style)?;
        }
        Ok(())
    }

    fn answer(&mut self, answer: &Answer, styles: &Styles) -> Result<(), XlsxError> {
        let Some(number) = answer.to_i64().filter(|number| number.unsigned_abs() < FIRST_INEXACT)
        else {
            return self.text(&answer.to_string(), &styles.long_answer);
        };
        self.sheet.write_number_with_format(
            self.row,
            self.column,
            number as f64,
            &styles.whole_number,
        )?;
        Ok(())
    }

    /// It is rounded as in the other formats, so that they all hold the same figure.
    fn figure(&mut self, figure: f64, decimals: usize, style: &Format) -> Result<(), XlsxError> {
        let scale = 10f64.powi(decimals.min(15) as i32);
        let rounded = (figure * scale).round_ties_even() / scale;
        self.sheet.write_number_with_format(self.row, self.column, rounded, style)?;
        Ok(())
    }
}

/// The text, cut short with `…` if a cell cannot hold it.
fn fitted(text: &str) -> Cow<'_, str> {
    if text.len() <= MOST_CELL_UNITS || text.encode_utf16().count() <= MOST_CELL_UNITS {
        return text.into();
    }
    let mut units = 0;
    let fits = |letter: &char| {
        units += letter.len_utf16();
        units < MOST_CELL_UNITS
    };
    text.chars().take_while(fits).chain(['…']).collect::<String>().into()
}

impl Encoder for Xlsx {
    fn begin(&mut self, setup: &Setup, _: &mut dyn Write) -> io::Result<()> {
        with_temporary_file(setup, || self.add_header(setup))
    }

    fn add(row: &Row<'_>, buffer: &mut RowBuffer) {
        buffer.kept.push(KeptRow::of(&Row { case: None, ..*row }));
    }

    fn write(&mut self, buffer: &mut RowBuffer, _: &mut dyn Write) -> io::Result<()> {
        for row in &buffer.kept {
            if self.rows == MOST_ROWS {
                let full = Message::new("output-workbook-is-full").counting("most", MOST_ROWS);
                return Err(io::Error::other(full));
            }
            with_temporary_file(&buffer.setup, || self.add_row(row, &buffer.setup))?;
        }
        Ok(())
    }

    fn end(&mut self, ending: Ending<'_>, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&with_temporary_file(ending.setup, || self.save(ending.setup))?)
    }
}

/// The library panics if it cannot write its temporary file, as on a full disk. That is no bug, so
/// it becomes an error, and is not printed as a panic.
fn with_temporary_file<T>(
    setup: &Setup,
    work: impl FnOnce() -> Result<T, XlsxError>,
) -> io::Result<T> {
    static SILENCED: Once = Once::new();
    SILENCED.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |about| {
            if !about.location().is_some_and(|place| place.file().contains("rust_xlsxwriter")) {
                print(about);
            }
        }));
    });
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    let cause = match outcome {
        Ok(Ok(done)) => return Ok(done),
        Ok(Err(error)) => Message::verbatim(error),
        Err(panic) => Message::new("output-workbook-has-no-room")
            .with("folder", std::env::temp_dir().display())
            .with("said", panic.downcast_ref::<String>().map_or("?", String::as_str)),
    };
    let failure = Message::new("output-not-written").saying("place", setup.destination.clone());
    Err(io::Error::other(failure.saying("cause", cause)))
}
