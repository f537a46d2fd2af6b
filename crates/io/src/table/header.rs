//! Finding the header of a table, under any titles, and the separator that goes with it.

use std::io::Read;

use crate::Fault;
use crate::encoding::{decode_part, is_legacy};
use crate::fault::quoted;

/// The names of a column, the likeliest first, in lower case and with only letters and digits.
pub(crate) type Names = &'static [&'static str];

/// How far down a header is looked for.
const MOST_TITLES: usize = 64;

/// A header, and the place in it of each wanted column.
pub(crate) struct Header<const N: usize> {
    pub(crate) separator: u8,
    pub(crate) columns: [Option<usize>; N],
    pub(crate) cells: Vec<String>,
    pub(crate) line: u64,
    /// The place in the text just after the header's line.
    pub(crate) end: usize,
    /// Whether the file is in CP949 or the like.
    pub(crate) legacy: bool,
    /// A wanted name that stands twice.
    repeated: Option<String>,
}

impl<const N: usize> Header<N> {
    /// The row, under any separator, that best names the `wanted` columns, the first of them above
    /// all. `None` only if there is no row. Of equally good separators it takes `usual`.
    pub(crate) fn find(head: &[u8], wanted: &[Names; N], usual: u8) -> Option<Self> {
        let legacy = is_legacy(head);
        let mut best: Option<Self> = None;
        for separator in [usual, b',', b';', b'\t', b'|'] {
            for (cells, end) in rows(head, separator) {
                let decoded = |cell| decode_part(cell, legacy).trim().to_owned();
                let cells: Vec<String> = cells.iter().map(decoded).collect();
                let (columns, repeated) = recognise(&cells, wanted);
                let header = Self { separator, columns, cells, line: 0, end, legacy, repeated };
                if best.as_ref().is_none_or(|best| header.merit() > best.merit()) {
                    best = Some(header);
                }
            }
        }
        best.map(|mut header| {
            header.end += usize::from(
                head[..header.end].ends_with(b"\r") && head[header.end..].starts_with(b"\n"),
            );
            header.line = 1 + super::count_lines(head[..header.end].trim_ascii_end());
            header
        })
    }

    fn merit(&self) -> (bool, usize, usize) {
        (
            self.columns[0].is_some(),
            self.columns.iter().flatten().count(),
            self.named().take(2).count(),
        )
    }

    pub(crate) fn named(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    /// The place of the first wanted column, which is called `name`.
    pub(crate) fn require(&self, name: &str) -> Result<usize, Fault> {
        let fault = |cause: String| Fault::new(cause).on_line(self.line);
        if let Some(repeated) = &self.repeated {
            return Err(fault(format!("two columns are called {}", quoted(repeated.as_bytes())))
                .hint("rename one of them"));
        }
        self.columns[0].ok_or_else(|| {
            let found: Vec<String> =
                self.named().take(20).map(|cell| quoted(cell.as_bytes())).collect();
            let fault =
                fault(format!("no {name} column; the columns found are {}", found.join(", ")));
            fault.hint(format_args!("the header must name a column `{name}`"))
        })
    }
}

/// Every row as it stands, whatever its length.
pub(crate) fn records<R: Read>(text: R, separator: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text)
}

/// The first rows that are not empty, each with the place after it.
pub(crate) fn rows(head: &[u8], separator: u8) -> impl Iterator<Item = (csv::ByteRecord, usize)> {
    let mut reader = records(head, separator);
    let all = std::iter::from_fn(move || {
        let mut cells = csv::ByteRecord::new();
        let read = reader.read_byte_record(&mut cells).unwrap_or(false);
        read.then(|| (cells, reader.position().byte() as usize))
    });
    all.filter(|(cells, _)| !cells.as_slice().is_empty()).take(MOST_TITLES)
}

fn recognise<const N: usize>(
    cells: &[String],
    wanted: &[Names; N],
) -> ([Option<usize>; N], Option<String>) {
    let names: Vec<String> = cells.iter().map(|cell| simplified(cell)).collect();
    let mut repeated = None;
    let columns = wanted.map(|synonyms| {
        let (name, column) = synonyms
            .iter()
            .find_map(|synonym| Some((synonym, names.iter().position(|name| name == synonym)?)))?;
        if names[column + 1..].iter().any(|other| other == name) {
            repeated = Some(cells[column].clone());
        }
        Some(column)
    });
    (columns, repeated)
}

/// `Expected_Output (int)` becomes `expectedoutput`.
fn simplified(cell: &str) -> String {
    if cell == "#" {
        return "number".to_owned();
    }
    let name = cell.split(['(', '[']).next().unwrap_or(cell);
    name.chars()
        .take(64)
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}
