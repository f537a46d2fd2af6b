//! Reading a result table back, in any format that we write, after whatever has saved it again.
//!
//! The reader of all tables gives the cells of CSV, JSON and workbooks, and `file` adds the forms
//! that only our own tables take. Here a row of cells becomes a [`RecordedRow`], and `figures` does
//! the same for the table of a bench.
//!
//! `runs` tells two tables from the outputs of two runs, which it pairs, and `words` compares a pair.
//! `short` puts an output into a cell, so that two tables still show whether it has changed.

mod figures;
mod file;
mod runs;
mod short;
mod words;

pub use self::figures::{FigureKey, FigureRow, read_figures};
pub use self::runs::{OutputPair, OutputPairs, PairReading, TwoRuns};
pub(crate) use self::short::output_in_detail;
pub use self::short::short_words;
pub use self::words::{Agreement, FirstDifference, Side, SideFault};
use std::path::{Path, PathBuf};

use ladderpipe_core::Kind;
use ladderpipe_messages::Message;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use self::file::{file_at, read_rows};
use crate::fault::{Fault, FaultKind};
use crate::files::SourceFile;
use crate::files::path::composed;
use crate::stored;
use crate::stored::{DecimalMark, Stored};
use crate::tables::{Column, Header, RawRow, Schema};
use crate::verdict::Verdict;
use crate::wording::{quoted, visible};

/// The rows of a result table, back to back. Each takes about 20 bytes besides its text.
#[derive(Clone, Debug)]
pub struct ResultTable {
    path: PathBuf,
    bytes: Vec<u8>,
    /// Where each row starts among the bytes.
    starts: Vec<usize>,
}

impl ResultTable {
    /// Reads the table at `path`, or standard input for `-`. It may be in any format that has ids,
    /// and packed with gzip.
    ///
    /// It fails if the file cannot be read, is no result table, or has a row that cannot be trusted.
    pub fn read(path: &Path) -> Result<Self, Fault> {
        Self::of_file(&file_at(path), path)
    }

    fn of_file(file: &SourceFile, path: &Path) -> Result<Self, Fault> {
        let mut table = Self { path: path.into(), bytes: Vec::new(), starts: Vec::new() };
        read_rows(file, RESULTS, &mut |cells| RecordedRow::read(cells, |row| table.push(row)))
            .map_err(|fault| fault.in_file(&path.to_string_lossy()))?;
        Ok(table)
    }

    /// What is left of an id or a name in every format, and after it has been saved again.
    pub fn plain_text(text: &str) -> String {
        visible(&composed(text.trim_ascii())).into_owned()
    }

    fn push(&mut self, row: RecordedRow<'_>) {
        self.starts.push(self.bytes.len());
        postcard::to_io(&row, &mut self.bytes).expect("writing to a vector cannot fail");
    }

    /// Where it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The number of rows.
    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// The row in this place, which must be less than the count.
    pub fn row(&self, place: usize) -> RecordedRow<'_> {
        postcard::from_bytes(&self.bytes[self.starts[place]..]).expect("`push` wrote a row here")
    }

    /// Every row, in order.
    pub fn rows(&self) -> impl Iterator<Item = RecordedRow<'_>> {
        (0..self.count()).map(|place| self.row(place))
    }
}

/// A row of a result table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecordedRow<'a> {
    /// The line on which it starts.
    pub line: u64,
    /// The case, without any space around it, and with its Hangul composed.
    pub id: &'a str,
    /// The id as it is written, if that is otherwise. Two cases may differ in nothing else.
    pub exact_id: Option<&'a str>,
    /// The program, in a table from `judge`; else empty.
    pub solution: &'a str,
    /// The `problem` column, or empty.
    pub problem: &'a str,
    /// For a built-in problem, a number in plain digits, however it was spelled. Any other text is
    /// as it was written.
    pub answer: &'a str,
    /// The same for the `expected` column, if there is one. `grade` leaves that empty for an output
    /// that is no number, and then this is what `detail` quotes of it.
    pub expected: Option<&'a str>,
    /// `None` if the table has no such column.
    #[serde(deserialize_with = "verdict_from_word")]
    pub verdict: Option<Verdict>,
    /// The program's CPU time, in a table from `judge`.
    pub time_ms: Option<f64>,
}

const RESULTS: Schema = Schema {
    columns: Column::OF_RESULTS,
    needed: &[Column::Id, Column::Solution, Column::Answer, Column::Verdict],
    check_header,
};

fn check_header(header: &Header) -> Result<(), Fault> {
    if !header.has(Column::Answer) && !header.has(Column::Verdict) {
        let cause = Message::new("results-no-table");
        let hint = Message::new("results-no-table.hint");
        return Err(Fault::new(FaultKind::BadTable, cause).hint(hint));
    }
    header.required_place()?;
    Ok(())
}

impl RecordedRow<'_> {
    /// Gives `take` the row that the cells hold.
    fn read(cells: &RawRow<'_>, take: impl FnOnce(RecordedRow<'_>)) -> Result<(), Fault> {
        let line = cells.line();
        let mark = cells.mark();
        let on_line = |fault: Fault| fault.on_line(line);
        let id_as_written = cells.cell(Column::Id).unwrap_or_default();
        if id_as_written.is_empty() {
            return Err(on_line(Fault::new(FaultKind::BadTable, Message::new("row-has-no-id"))));
        }
        let id = match id_as_written.trim_ascii() {
            "" => id_as_written.to_string(),
            trimmed => composed(trimmed),
        };
        let trimmed = |column| cells.cell(column).map(|text| text.trim_ascii().to_owned());
        let verdict = match trimmed(Column::Verdict) {
            Some(word) => Some(verdict_called(&word).map_err(on_line)?),
            None => None,
        };
        let solution = composed(&trimmed(Column::Solution).unwrap_or_default());
        let called = |name| Some(cells.cell_at(place_of(name, cells.header)?).unwrap_or_default());
        let problem = called("problem").unwrap_or_default();
        let problem = problem.trim_ascii();
        let is_built_in = |kind: &Kind| kind.name().eq_ignore_ascii_case(problem);
        let is_number = problem.is_empty() || [Kind::Ladder, Kind::Pipe].iter().any(is_built_in);
        let plain = |cell: String, is_programs_own| match is_number {
            true => plain_answer(cell, mark, is_programs_own).map_err(on_line),
            false => Ok(cell),
        };
        let is_programs_own = !solution.is_empty() && verdict != Some(Verdict::Accepted);
        let answer = plain(trimmed(Column::Answer).unwrap_or_default(), is_programs_own)?;
        let is_wrong_output = solution.is_empty() && verdict == Some(Verdict::WrongAnswer);
        let expected = match called("expected").as_deref().map(str::trim_ascii) {
            Some("") if is_wrong_output => {
                Some(short::output_in(&called("detail").unwrap_or_default()).into())
            }
            Some(cell) => Some(plain(cell.to_owned(), true)?),
            None => None,
        };
        take(RecordedRow {
            line,
            id: &id,
            exact_id: (id_as_written != id).then_some(&*id_as_written),
            solution: &solution,
            problem,
            answer: &answer,
            expected: expected.as_deref(),
            verdict,
            time_ms: trimmed(Column::Time).and_then(|time| milliseconds(&time, mark)),
        });
        Ok(())
    }
}

/// The place of a column that has no other names. In a table of cases, `expected` has many.
fn place_of(name: &str, header: &Header) -> Option<usize> {
    header.all_headings().iter().position(|heading| heading.eq_ignore_ascii_case(name))
}

/// A verdict serializes as its word.
fn verdict_from_word<'a, D: Deserializer<'a>>(from: D) -> Result<Option<Verdict>, D::Error> {
    let word = Option::<&str>::deserialize(from)?;
    word.map(verdict_called).transpose().map_err(D::Error::custom)
}

fn verdict_called(word: &str) -> Result<Verdict, Fault> {
    let known = Verdict::ALL.iter().find(|verdict| verdict.word().eq_ignore_ascii_case(word));
    let cause = || Message::new("results-no-verdict").with("word", quoted(word));
    known.copied().ok_or_else(|| Fault::new(FaultKind::BadTable, cause()))
}

/// It fails if a spreadsheet has rounded the answer. A program may have printed it so, though.
fn plain_answer(cell: String, mark: DecimalMark, is_programs_own: bool) -> Result<String, Fault> {
    match stored::parse(cell.as_bytes(), mark) {
        Stored::Exact(number) => Ok(number.to_string()),
        Stored::Round(number, fault) if !is_programs_own => {
            // With all its digits written out it may be the true answer; if not, it shows as a change.
            let digits = number.to_string();
            if cell.replace(['.', ','], "").contains(&digits) { Ok(digits) } else { Err(fault) }
        }
        _ => Ok(cell),
    }
}

fn milliseconds(cell: &str, mark: DecimalMark) -> Option<f64> {
    match stored::parse(cell.as_bytes(), mark).answer() {
        Some(whole) => Some(whole.to_i64()? as f64),
        None => cell.replace(',', ".").parse().ok(),
    }
}
