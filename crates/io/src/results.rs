//! Reading a result table back, as CSV or JSON Lines, after whatever saved it again.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use serde_json::Value;

use crate::encoding::{Opened, composed, decode, decode_part};
use crate::fault::quoted;
use crate::folder::{Listed, Place};
use crate::formula::unguarded;
use crate::limits::{ROW_BYTES, too_large};
use crate::table::header::{Header, Names, records};
use crate::table::{ID, count_lines};
use crate::{Fault, Stored, Verdict};

/// A row of a result table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ResultRow {
    /// The line on which it starts.
    pub line: u64,
    /// The case.
    pub id: String,
    /// The program, in a table from `judge`; else empty.
    pub solution: String,
    /// A number in plain digits, however it was spelled; or a program's other output; or empty.
    pub answer: String,
    /// `None` if the table has no such column.
    pub verdict: Option<Verdict>,
    /// The program's CPU time, in a table from `judge`.
    pub time_ms: Option<f64>,
}

const COLUMNS: [Names; 5] = [ID, &["solution"], &["answer"], &["verdict"], &["timems"]];

/// The rows of the table at `path`, or of standard input for `-`.
pub fn read_results(path: &Path) -> Result<Vec<ResultRow>, Fault> {
    let place =
        if path.as_os_str() == "-" { Place::StandardInput } else { Place::Disk(path.into()) };
    let file = Listed { path: path.to_string_lossy().into(), place, size: None };
    let rows = file.open().and_then(|opened| match opened.head.trim_ascii_start().first() {
        Some(b'{') => from_jsonl(opened),
        Some(b'[') if opened.head.trim_ascii_start()[1..].trim_ascii_start().starts_with(b"{") => {
            Err(Fault::new("this is a JSON array, not JSON Lines").hint("write one object a line"))
        }
        _ => from_csv(opened),
    });
    rows.map_err(|fault| fault.in_file(&file.path))
}

fn from_csv(mut opened: Opened) -> Result<Vec<ResultRow>, Fault> {
    let header = Header::find(&opened.head, &COLUMNS, b',')
        .ok_or_else(|| Fault::new("the table is empty"))?;
    header.require("id")?;
    if header.columns[2..4] == [None, None] {
        return Err(Fault::new("no answer or verdict column, so this is not a result table")
            .on_line(header.line));
    }
    let mut line = 1 + count_lines(&opened.head[..header.end]);
    opened.head.drain(..header.end);
    // Each row may take only so many bytes, lest an open quote swallow the file.
    let stream = opened.into_stream().take(ROW_BYTES as u64);
    let mut reader = records(stream, header.separator);
    let (first_line, mut record, mut rows) = (line, csv::ByteRecord::new(), Vec::new());
    while reader.read_byte_record(&mut record).map_err(|error| Fault::unreadable(&error.into()))? {
        line = (line + 1).max(first_line + record.position().map_or(1, csv::Position::line)) - 1;
        if reader.get_ref().limit() == 0 {
            return Err(too_large("a row", ROW_BYTES).on_line(line));
        }
        reader.get_mut().set_limit(ROW_BYTES as u64);
        let cells = header.columns.map(|column| {
            let bytes = record.get(column?).map(<[u8]>::trim_ascii);
            Some(bytes.map(|bytes| unguarded(&decode_part(bytes, header.legacy)).to_owned()))
        });
        let holds_a_row = |cell: &[u8]| {
            let mut later_lines = cell.split(|byte| matches!(byte, b'\n' | b'\r')).skip(1);
            later_lines.any(|line| {
                line.split(|&byte| byte == header.separator).count() >= header.cells.len()
            })
        };
        if record.iter().any(holds_a_row) {
            return Err(Fault::new(format_args!("the quote opened on line {line} never closes"))
                .on_line(line));
        } else if record.as_slice().trim_ascii().is_empty() {
            // An empty row.
        } else if cells[..4].contains(&Some(None)) {
            return Err(
                Fault::new("the row is cut short, or a quote in it never closes").on_line(line)
            );
        } else {
            rows.push(row(line, cells.map(Option::flatten), header.separator == b';')?);
        }
        line += 1 + count_lines(record.as_slice());
    }
    Ok(rows)
}

fn from_jsonl(opened: Opened) -> Result<Vec<ResultRow>, Fault> {
    let (mut reader, mut rows, mut line) = (BufReader::new(opened.into_stream()), Vec::new(), 0);
    loop {
        let mut bytes = Vec::new();
        let read = reader.by_ref().take(ROW_BYTES as u64).read_until(b'\n', &mut bytes);
        match read.map_err(|error| Fault::unreadable(&error))? {
            0 => return Ok(rows),
            ROW_BYTES => return Err(too_large("a row", ROW_BYTES).on_line(line + 1)),
            _ => line += 1,
        }
        // With CR for line ends, the objects all come in one read.
        for object in serde_json::Deserializer::from_str(&decode(&bytes)).into_iter::<Value>() {
            let object = object.map_err(|error| {
                Fault::new(format_args!("not JSON Lines: {error}")).on_line(line)
            })?;
            let cells = ["id", "solution", "answer", "verdict", "time_ms"].map(|key| match object
                .as_object()?
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(key))?
                .1
            {
                Value::Null => None,
                Value::String(text) => Some(text.trim_ascii().to_owned()),
                other => Some(other.to_string()),
            });
            if cells[2..4] == [None, None] {
                return Err(
                    Fault::new("no answer or verdict, so this is not a result table").on_line(line)
                );
            }
            rows.push(row(line, cells, false)?);
        }
    }
}

fn row(
    line: u64,
    [id, solution, answer, verdict, time]: [Option<String>; 5],
    decimal_comma: bool,
) -> Result<ResultRow, Fault> {
    let fault = |cause: String| Fault::new(cause).on_line(line);
    let id = id.filter(|id| !id.is_empty()).ok_or_else(|| fault("the row has no id".into()))?;
    let verdict = verdict.map(|word| {
        let known = Verdict::ALL.iter().find(|verdict| verdict.word().eq_ignore_ascii_case(&word));
        known.copied().ok_or_else(|| fault(format!("{} is not a verdict", quoted(word.as_bytes()))))
    });
    let (solution, answer) = (solution.unwrap_or_default(), answer.unwrap_or_default());
    let verdict = verdict.transpose()?;
    let is_own_output = !solution.is_empty() && verdict != Some(Verdict::Accepted);
    let answer = match Stored::parse(answer.as_bytes(), decimal_comma) {
        Stored::Exact(number) => number.to_string(),
        Stored::Round(..) if is_own_output => answer,
        Stored::Round(number, fault) => {
            // With all its digits written out it may be the true answer; if not, it shows as a change.
            if !answer.replace(['.', ','], "").contains(&number.to_string()) {
                return Err(fault.on_line(line));
            }
            number.to_string()
        }
        _ => answer,
    };
    let time_ms =
        time.and_then(|time| match Stored::parse(time.as_bytes(), decimal_comma).answer() {
            Some(whole) => whole.to_i64().map(|whole| whole as f64),
            None => time.replace(',', ".").parse().ok(),
        });
    Ok(ResultRow {
        line,
        id: composed(&id),
        solution: composed(&solution),
        answer,
        verdict,
        time_ms,
    })
}
