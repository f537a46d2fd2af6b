//! A table of figures from `bench`.

use std::collections::HashMap;
use std::path::Path;

use ladderpipe_messages::Message;

use super::file::for_each_row;
use crate::fault::{Fault, FaultKind};
use crate::stored::{self, DecimalMark};
use crate::tables::{Column, Header, RawRow, Schema};
use crate::wording::quoted;

const FIGURES: Schema = Schema { columns: &[Column::Problem], needed: &[], check_header };
/// These say what a figure is of, and what it is. Any other column may have been deleted.
const REQUIRED: &[&str] = &["problem", "stage", "engine", "threads", "cases_per_s"];

/// What a figure is of. The words are in lower case, and need not be ones that this version knows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FigureKey {
    /// The `problem` column.
    pub problem: String,
    /// The `stage` column.
    pub stage: String,
    /// The `engine` column, which is empty for parsing.
    pub engine: String,
    /// The `threads` column.
    pub threads: usize,
}

/// A row of a table from `bench`. What the table does not say is `None`.
#[derive(Clone, Debug)]
pub struct FigureRow {
    /// What it is of.
    pub key: FigureKey,
    /// The `cases` column.
    pub cases: Option<usize>,
    /// The `cases_per_s` column, which is finite and above 0.
    pub cases_per_second: f64,
    /// The `mb_per_s` column.
    pub megabytes_per_second: Option<f64>,
    /// The `spread_pct` column.
    pub spread_percent: Option<f64>,
    /// The `processor` column.
    pub processor: Option<String>,
    /// The `instruction_set` column.
    pub instruction_set: Option<String>,
    /// The `max_added` column.
    pub max_added: Option<String>,
}

/// The figures at `path`, in any format that [`ResultTable::read`](crate::ResultTable::read) takes.
///
/// It fails if the file cannot be read, is no table from `bench`, has a row that cannot be trusted,
/// or has two figures of the same thing.
pub fn read_figures(path: &Path) -> Result<Vec<FigureRow>, Fault> {
    let mut rows = Vec::new();
    let mut lines = HashMap::new();
    for_each_row(path, FIGURES, &mut |cells| {
        let line = cells.line();
        let Some(row) = row_of(cells).map_err(|fault| fault.on_line(line))? else {
            return Ok(());
        };
        if let Some(first) = lines.insert(row.key.clone(), line) {
            let fault = bad_table(Message::new("figures-repeated").with("line", first));
            return Err(fault.hint(Message::new("figures-repeated.hint")).on_line(line));
        }
        rows.push(row);
        Ok(())
    })?;
    Ok(rows)
}

fn check_header(header: &Header) -> Result<(), Fault> {
    for name in REQUIRED {
        match header.headings().filter(|heading| is_called(heading, name)).count() {
            0 => {
                let fault = bad_table(Message::new("figures-no-column").with("name", name));
                return Err(fault.hint(Message::new("figures-no-column.hint")));
            }
            1 => {}
            _ => {
                return Err(bad_table(Message::new("figures-two-columns").with("name", name))
                    .hint(Message::new("figures-two-columns.hint")));
            }
        }
    }
    Ok(())
}

/// Whether the heading is the name, but for letter case, spaces and signs.
fn is_called(heading: &str, name: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(heading).eq(letters(name))
}

/// `None` for a row with no stage, such as a note or a total that somebody has added.
fn row_of(cells: &RawRow<'_>) -> Result<Option<FigureRow>, Fault> {
    let Some(stage) = word(cells, "stage") else { return Ok(None) };
    let missing = |name| bad_table(Message::new("figures-no-number").with("name", name));
    let key = FigureKey {
        problem: word(cells, "problem").unwrap_or_default(),
        stage,
        engine: word(cells, "engine").unwrap_or_default(),
        threads: count(cells, "threads")?.ok_or_else(|| missing("threads"))?,
    };
    let rate = number(cells, "cases_per_s")?.filter(|&rate| rate > 0.0);
    Ok(Some(FigureRow {
        key,
        cases: count(cells, "cases")?,
        cases_per_second: rate.ok_or_else(|| missing("cases_per_s"))?,
        megabytes_per_second: megabytes(cells),
        spread_percent: number(cells, "spread_pct")?,
        processor: text(cells, "processor"),
        instruction_set: word(cells, "instruction_set"),
        max_added: cap(cells),
    }))
}

/// `None` for a blank cell. Any run of white space becomes one space.
fn text(cells: &RawRow<'_>, name: &str) -> Option<String> {
    let place = cells.header.all_headings().iter().position(|heading| is_called(heading, name))?;
    let text = cells.cell_at(place)?.split_whitespace().collect::<Vec<_>>().join(" ");
    (!text.is_empty()).then_some(text)
}

fn word(cells: &RawRow<'_>, name: &str) -> Option<String> {
    Some(text(cells, name)?.to_lowercase())
}

/// A spreadsheet may have spelled its number as `3.0`.
fn cap(cells: &RawRow<'_>) -> Option<String> {
    let cap = word(cells, "max_added")?;
    Some(whole(&cap, cells.mark()).map_or(cap, |rungs| rungs.to_string()))
}

fn count(cells: &RawRow<'_>, name: &str) -> Result<Option<usize>, Fault> {
    Ok(number(cells, name)?.map(|count| count as usize).filter(|&count| count > 0))
}

/// It fails unless the cell is empty, or holds a finite number that is not negative.
///
/// We write these columns with at most one decimal, so a mark before three digits groups thousands.
fn number(cells: &RawRow<'_>, name: &str) -> Result<Option<f64>, Fault> {
    let Some(cell) = text(cells, name) else { return Ok(None) };
    let digits = cell.trim_end_matches('%');
    let number = whole(digits, cells.mark()).map(|whole| whole as f64).or_else(|| decimal(digits));
    match number {
        Some(number) if number.is_finite() && number >= 0.0 => Ok(Some(number)),
        _ => Err(bad_table(
            Message::new("figures-bad-number").with("name", name).with("cell", quoted(&cell)),
        )),
    }
}

/// This column has three decimals or none, so beside semicolons `1.234` could be either.
fn megabytes(cells: &RawRow<'_>) -> Option<f64> {
    let cell = text(cells, "mb_per_s")?;
    let is_doubtful = cells.mark() == DecimalMark::Comma && cell.contains('.');
    cell.parse().ok().filter(|rate: &f64| rate.is_finite() && !is_doubtful)
}

fn whole(cell: &str, mark: DecimalMark) -> Option<i64> {
    stored::parse(cell.as_bytes(), mark).answer()?.to_i64()
}

/// The last mark of either kind is the decimal one.
fn decimal(cell: &str) -> Option<f64> {
    let Some((before, after)) = cell.rsplit_once(['.', ',']) else { return cell.parse().ok() };
    format!("{}.{after}", before.replace(['.', ',', ' '], "")).parse().ok()
}

fn bad_table(cause: Message) -> Fault {
    Fault::new(FaultKind::BadTable, cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_key_in_json_shifts_no_column() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("old.jsonl");
        let parsing = r#""problem":"ladder","stage":"parse","engine":"""#;
        let with_key = format!(r#"{{"":0,{parsing},"threads":1,"cases_per_s":50}}"#);
        let without_key = format!(r#"{{{parsing},"threads":2,"cases_per_s":90}}"#);
        std::fs::write(&path, format!("{with_key}\n{without_key}\n")).unwrap();

        let rows = read_figures(&path).unwrap();
        let found: Vec<_> = rows
            .iter()
            .map(|row| (&*row.key.stage, row.key.threads, row.cases_per_second))
            .collect();
        assert_eq!(found, [("parse", 1, 50.0), ("parse", 2, 90.0)]);
    }
}
