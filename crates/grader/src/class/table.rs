//! The gradebook as a table.

use std::io::{self, Write};

use ladderpipe_io::Verdict;
use ladderpipe_io::report::{Cell, Format, Row, Setup, Summary, TableWriter};

use super::gradebook::{Gradebook, StudentMark, StudentRow};

const COLUMNS_OF_A_MARK: &[&str] = &["verdict", "score", "mistake", "time_ms", "solution"];

impl Gradebook<'_> {
    /// The formats that a gradebook is written in.
    pub const FORMATS: &'static [Format] = &[Format::Xlsx, Format::Csv, Format::Tsv];

    /// Writes the table, a CSV with the mark by which Excel knows UTF-8, and gives the writer back.
    /// It fails if the writer does.
    pub fn write<W: Write>(&self, format: Format, out: W) -> io::Result<W> {
        let setup = Setup::new("ladderpipe gradebook", &self.columns());
        let mut table = format.writer(Setup { bom: true, ..setup }, out);
        for row in &self.students {
            write_row(row, &mut table)?;
        }
        table.finish(&Summary::default())
    }

    fn columns(&self) -> Vec<String> {
        let mut columns = vec!["student".to_owned()];
        for problem in self.problems.iter().map(|problem| problem.name()) {
            columns.extend(COLUMNS_OF_A_MARK.iter().map(|column| format!("{problem}_{column}")));
        }
        columns.push("note".into());
        columns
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

fn cells_of<'a>(mark: &StudentMark<'a>) -> [Cell<'a>; COLUMNS_OF_A_MARK.len()] {
    [
        Cell::Word(mark.verdict.word()),
        Cell::Figure(mark.score.map(f64::from), 0),
        Cell::Word(mark.mistake.unwrap_or_default()),
        Cell::Figure(mark.time.map(|time| time.as_secs_f64() * 1e3), 0),
        Cell::Text(mark.solution.unwrap_or_default()),
    ]
}
