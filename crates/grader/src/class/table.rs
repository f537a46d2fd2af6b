//! The gradebook as a table.

use std::io::{self, Write};
use std::sync::LazyLock;

use ladderpipe_core::Problem;
use ladderpipe_io::Verdict;
use ladderpipe_io::report::{
    Cell, Columns, Format, FormatOptions, Report, Row, Setup, Summary, TableWriter,
};

use super::gradebook::{Gradebook, Mark, StudentRow};

const COLUMNS_OF_A_MARK: &[&str] = &["verdict", "score", "mistake", "time_ms", "solution"];

impl Gradebook<'_> {
    /// The formats that a gradebook is written in.
    pub const FORMATS: &'static [Format] = &[Format::Xlsx, Format::Csv, Format::Tsv];

    /// Writes the table, a CSV with the mark by which Excel knows UTF-8, and gives the writer back.
    /// It fails if the writer does.
    pub fn write<W: Write>(&self, format: Format, out: W) -> io::Result<W> {
        let mut options = FormatOptions::default();
        options.bom = true;
        let setup = Setup::new("ladderpipe gradebook", columns(&self.problems));
        let mut table = TableWriter::new(Report::with_options(format, setup, options), out);
        for row in &self.students {
            write_row(row, &mut table)?;
        }
        table.finish(&Summary::default())
    }
}

fn write_row(row: &StudentRow<'_>, table: &mut TableWriter<impl Write>) -> io::Result<()> {
    let note = [&row.notes[..], &row.private_notes].concat().join("; ");
    let mut cells = vec![Cell::Text(row.student)];
    cells.extend(row.marks.iter().flat_map(cells_of));
    cells.push(Cell::Text(&note));
    let worst = row.marks.iter().map(|mark| mark.verdict).max().unwrap_or(Verdict::Missing);
    table.add(&Row { cells: &cells, status: worst.into(), case: None })
}

fn cells_of<'a>(mark: &Mark<'a>) -> [Cell<'a>; COLUMNS_OF_A_MARK.len()] {
    [
        Cell::Word(mark.verdict.word()),
        Cell::Figure(mark.score.map(f64::from), 0),
        Cell::Word(mark.mistake.unwrap_or_default()),
        Cell::Figure(mark.time.map(|time| time.as_secs_f64() * 1e3), 0),
        Cell::Text(mark.solution.unwrap_or_default()),
    ]
}

/// The names of a table's columns must last for ever, so they are made once for each set of
/// problems, which is numbered by a bit for each.
fn columns(problems: &[Problem]) -> Columns {
    static BY_SET: LazyLock<Vec<Vec<&str>>> =
        LazyLock::new(|| (0..1 << Problem::ALL.len()).map(columns_of_set).collect());
    let bits = Problem::ALL.iter().enumerate().filter(|(_, it)| problems.contains(it));
    &BY_SET[bits.map(|(bit, _)| 1 << bit).sum::<usize>()]
}

fn columns_of_set(set: usize) -> Vec<&'static str> {
    let mut columns = vec!["student"];
    for (_, problem) in Problem::ALL.iter().enumerate().filter(|(bit, _)| set >> bit & 1 == 1) {
        let names = COLUMNS_OF_A_MARK.iter().map(|name| format!("{}_{name}", problem.number()));
        columns.extend(names.map(|name| &*name.leak()));
    }
    columns.push("note");
    columns
}
