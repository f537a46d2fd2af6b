//! A table in CSV or TSV: whether a file is one, its header, and where its rows and cells end.
//!
//! The `csv` crate finds the header. The rows are cut here, because the crate copies each byte of
//! a cell, which takes longer than all the rest of solving. On regular quoting (RFC 4180) the two
//! agree. This also takes what people type: a quote in the middle of a cell is text, spaces may
//! stand before an opening quote, and a quote that never closes costs only its own row.

use ladderpipe_messages::Message;
use memchr::{memchr, memchr2, memchr3, memrchr2};

use super::TextTable;
use super::header::{Column, Header, MOST_TITLES};
use super::row::{Quoting, RawCell, RawRow, RawRows, TableSyntax};
use crate::bytes::{Blocks, Opened, RecordFormat, Slab, SlabEnd};
use crate::fault::{Fault, FaultKind};
use crate::files::path::extension;
use crate::files::{Content, SourceFile};
use crate::limits::{MIB, ROW_BYTES, too_large};
use crate::text::{self, Line, after_line_end, count_lines, is_blank, space_width};

pub(crate) fn is_named_as_table(path: &str) -> bool {
    matches!(&*extension(path), "csv" | "tsv")
}

/// The header of a file that is named as a table, or that starts as a table of cases does.
pub(crate) fn header_of_cases(path: &str, head: &[u8]) -> Option<CsvHeader> {
    let is_named = is_named_as_table(path);
    // Most text files are digits alone, and setting up a CSV reader costs more than solving them.
    if !is_named && head.iter().all(|&byte| byte <= b'9') {
        return None;
    }
    let usual_separator = if extension(path) == "tsv" { b'\t' } else { b',' };
    let header = CsvHeader::find(head, Column::OF_CASES, usual_separator)?;
    (is_named || is_convincing(&header, head)).then_some(header)
}

/// What a file in a folder holds, unless it is no CSV.
pub(super) fn content(path: &str, head: &[u8]) -> Option<Content> {
    match header_of_cases(path, head) {
        Some(header) if header.columns.has(Column::Input) => Some(Content::Table),
        Some(header) if holds_a_case(head, header.separator) => Some(Content::UnnamedTable),
        _ => is_named_as_table(path).then_some(Content::Other),
    }
}

/// Whether a header in a text file is more than a label with a separator in it, as `Case 1, input`.
fn is_convincing(header: &CsvHeader, head: &[u8]) -> bool {
    let Some(input) = header.columns.place(Column::Input) else { return false };
    if header.columns.known_columns() >= 2 {
        return true;
    }
    let mut rows = first_rows(&head[header.end..], header.separator);
    header.columns.headings().count() >= 2
        && rows.any(|row| row.cells.get(input).is_some_and(text::looks_like_cases))
}

/// Whether some cell near the start holds a case.
fn holds_a_case(head: &[u8], separator: u8) -> bool {
    let is_case = |cell: &[u8]| text::single_case(cell, 1).is_ok();
    first_rows(head, separator).any(|row| row.cells.iter().any(is_case))
}

/// A header, and where it stands in its file.
pub(crate) struct CsvHeader {
    pub(crate) columns: Header,
    separator: u8,
    pub(crate) line: u64,
    /// The place in the text just after the header's line.
    end: usize,
}

impl CsvHeader {
    /// The row, under any separator, that best names the `wanted` columns, the first of them above
    /// all. `None` only if there is no row. Of equally good separators it takes `usual`.
    pub(super) fn find(head: &[u8], wanted: &'static [Column], usual: u8) -> Option<Self> {
        let mut best: Option<Self> = None;
        for separator in [usual, b',', b';', b'\t', b'|'] {
            for row in first_rows(head, separator) {
                let columns = Header::new(row.cells.iter().map(String::from_utf8_lossy), wanted);
                if best.as_ref().is_none_or(|best| columns.merit() > best.columns.merit()) {
                    best = Some(Self { columns, separator, line: 0, end: row.end });
                }
            }
        }
        let mut header = best?;
        // The reader stops between the two bytes of a CRLF.
        if head[..header.end].ends_with(b"\r") && head[header.end..].starts_with(b"\n") {
            header.end += 1;
        }
        header.line = 1 + count_lines(head[..header.end].trim_ascii_end());
        Some(header)
    }
}

/// A row near the start of a file.
struct EarlyRow {
    cells: csv::ByteRecord,
    /// The place in the text just after it.
    end: usize,
}

/// The first rows that are not empty.
fn first_rows(head: &[u8], separator: u8) -> impl Iterator<Item = EarlyRow> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.has_headers(false).flexible(true).delimiter(separator).from_reader(head);
    let rows = std::iter::from_fn(move || {
        let mut cells = csv::ByteRecord::new();
        let has_row = reader.read_byte_record(&mut cells).unwrap_or(false);
        has_row.then(|| EarlyRow { cells, end: reader.position().byte() as usize })
    });
    rows.filter(|row| !row.cells.as_slice().is_empty()).take(MOST_TITLES)
}

/// The rows below this header.
pub(crate) fn table(
    file: &SourceFile,
    opened: Opened,
    header: CsvHeader,
    block_bytes: usize,
) -> TextTable {
    let CsvHeader { columns, separator, line, .. } = header;
    let rows = RawRows::new(columns, TableSyntax::Csv { separator });
    let format = Box::new(Csv { separator, rows, skipping: Skipping::Lines(line) });
    TextTable { blocks: Blocks::of(file, opened, block_bytes), format }
}

struct Csv {
    separator: u8,
    rows: RawRows,
    skipping: Skipping,
}

/// What must be passed over before the next row.
#[derive(Clone, Copy, PartialEq)]
enum Skipping {
    Nothing,
    /// So many lines of the header and the titles above it.
    Lines(u64),
    /// These two are what is left of a broken row.
    RestOfLine,
    LinesOfCase,
}

/// How a row ends.
enum RowEnd {
    /// At this line end, or with the text.
    At(usize),
    /// It does not: the quote at this place never closes.
    OpenQuote(usize),
    /// More text is needed to tell.
    Unknown,
}

impl RecordFormat for Csv {
    type Records = RawRows;

    fn cut(&mut self, slab: &Slab, ending: SlabEnd) -> (usize, RawRows) {
        let is_all = ending == Some(Ok(()));
        let text = slab.text_to_cut(is_all);
        let mut at = 0;
        while at < text.len() {
            let next = match self.skipping {
                Skipping::Nothing => self.take_row(slab, text, at, is_all),
                _ => self.skip_line(slab, text, at, is_all),
            };
            let Some(next) = next else { break };
            at = next;
        }
        if let Some(Err(fault)) = ending {
            self.rows.end_broken_row(at, fault.on_line(slab.line_at(at)));
        }
        (at, self.rows.split_off())
    }
}

impl Csv {
    /// Gives the place after the row at `start`, or `None` if the text ends before that is known.
    fn take_row(&mut self, slab: &Slab, text: &[u8], start: usize, is_all: bool) -> Option<usize> {
        let is_past_limit = text.len() - start > ROW_BYTES;
        let allowed = &text[..text.len().min(start + ROW_BYTES)];
        let first_cell = self.rows.cells.len();
        let (fault, next) = match self.add_cells(allowed, start, is_all && !is_past_limit) {
            RowEnd::At(end) => {
                if self.is_empty_row(slab, &text[start..end]) {
                    self.rows.cells.truncate(first_cell);
                } else {
                    self.rows.end_row(start);
                }
                return Some(after_line_end(text, end));
            }
            RowEnd::OpenQuote(quote) => {
                (open_quote(slab, quote, Message::new("csv-open-quote")), quote)
            }
            RowEnd::Unknown => {
                self.rows.cells.truncate(first_cell);
                if !is_past_limit {
                    return None;
                }
                if let RowEnd::OpenQuote(quote) = self.add_cells(allowed, start, true) {
                    let cause =
                        Message::new("csv-open-quote-past-limit").with("mib", ROW_BYTES / MIB);
                    (open_quote(slab, quote, cause), quote)
                } else {
                    self.rows.cells.truncate(first_cell);
                    let fault = too_large(Message::new("size-of-row"), ROW_BYTES)
                        .on_line(slab.line_at(start));
                    (fault, allowed.strip_suffix(b"\r").unwrap_or(allowed).len())
                }
            }
        };
        self.rows.end_broken_row(start, fault);
        self.skipping = Skipping::RestOfLine;
        Some(next)
    }

    /// Adds the cells of the row at `start`: those under the header, and the first one past them
    /// that is not blank. `is_all` says that nothing follows the text.
    #[inline(always)]
    fn add_cells(&mut self, text: &[u8], mut start: usize, is_all: bool) -> RowEnd {
        let spare = self.rows.cells.len() + self.rows.header().width();
        loop {
            let first = start + text[start..].iter().take_while(|&&byte| byte == b' ').count();
            let mut close = None;
            if text.get(first) == Some(&b'"') {
                close = closing_quote(text, first);
                match close {
                    None if !is_all => return RowEnd::Unknown,
                    Some(close) if !self.opens_a_later_cell(text, first, close) => {}
                    _ => return RowEnd::OpenQuote(first),
                }
            }
            let end = self.next_boundary(text, close.map_or(first, |close| close + 1));
            if end == text.len() && !is_all {
                return RowEnd::Unknown;
            }
            let cell = match close {
                None => RawCell::new(start..end, Quoting::Bare),
                Some(close) if text[close + 1..end].iter().all(|byte| b" \t".contains(byte)) => {
                    RawCell::new(first + 1..close, Quoting::Csv)
                }
                // Text after the closing quote stays, with the quotes, so that it is not lost.
                Some(_) => RawCell::new(first..end, Quoting::Bare),
            };
            let count = self.rows.cells.len();
            if count < spare || count == spare && !is_blank(&text[cell.span()]) {
                self.rows.cells.push(cell);
            }
            if text.get(end) != Some(&self.separator) {
                return RowEnd::At(end);
            }
            start = end + 1;
        }
    }

    #[inline]
    fn is_boundary(&self, byte: u8) -> bool {
        byte == self.separator || matches!(byte, b'\n' | b'\r')
    }

    /// The place of the next separator or line end, or else the end of the text.
    #[inline]
    fn next_boundary(&self, text: &[u8], from: usize) -> usize {
        match &text[from..] {
            [first, ..] if self.is_boundary(*first) => from,
            rest => from + memchr3(self.separator, b'\n', b'\r', rest).unwrap_or(rest.len()),
        }
    }

    /// A quote on a later line that starts a cell, and has text right after it, opens that cell: it
    /// does not close the one at `opening`.
    #[inline]
    fn opens_a_later_cell(&self, text: &[u8], opening: usize, quote: usize) -> bool {
        let inside = &text[opening..quote];
        let before = || inside.iter().rfind(|&&byte| byte != b' ');
        text.get(quote + 1).is_some_and(|&after| !self.is_boundary(after) && after != b' ')
            && before().is_some_and(|&byte| self.is_boundary(byte))
            && memchr2(b'\n', b'\r', inside).is_some()
    }

    /// Whether it holds nothing but separators, quotes and space, as spreadsheets save an empty row.
    fn is_empty_row(&self, slab: &Slab, row: &[u8]) -> bool {
        if row.iter().any(u8::is_ascii_alphanumeric) {
            return false;
        }
        let row = slab.decode(row);
        let mut rest = row.as_bytes();
        while let Some(&byte) = rest.first() {
            let width = if byte == self.separator || byte == b'"' { 1 } else { space_width(rest) };
            if width == 0 {
                return false;
            }
            rest = &rest[width..];
        }
        true
    }

    /// Passes over the line at `start`, unless the rows go on there. `None` if more text is needed.
    fn skip_line(&mut self, slab: &Slab, text: &[u8], start: usize, is_all: bool) -> Option<usize> {
        let length = memchr2(b'\n', b'\r', &text[start..]);
        let line = &text[start..length.map_or(text.len(), |length| start + length)];
        if self.skipping == Skipping::LinesOfCase && line.len() <= ROW_BYTES {
            if length.is_none() && !is_all {
                return None;
            }
            if self.starts_row(slab.decode(line).as_bytes()) {
                self.skipping = Skipping::Nothing;
                return Some(start);
            }
        }
        self.skipping = match (self.skipping, length) {
            (Skipping::Lines(left), None) => Skipping::Lines(left),
            (Skipping::Lines(1), Some(_)) => Skipping::Nothing,
            (Skipping::Lines(left), Some(_)) => Skipping::Lines(left - 1),
            (_, None) => Skipping::RestOfLine,
            (_, Some(_)) => Skipping::LinesOfCase,
        };
        Some(after_line_end(text, start + line.len()))
    }

    /// Whether a line is the start of a row, and not a rung or a row of a grid.
    fn starts_row(&self, line: &[u8]) -> bool {
        let separator = self.separator;
        if line.first() == Some(&b'"') {
            return line.get(1).is_some_and(|&next| next != separator);
        }
        let first_end = memchr(separator, line);
        let first_cell = &line[..first_end.unwrap_or(line.len())];
        let mut words = Line::unnumbered(first_cell).words();
        if self.rows.header().place(Column::Input) == Some(0) {
            let is_like_header = words.next().and_then(|word| word.value()) >= Some(2);
            return is_like_header
                && words.count() >= 2
                && text::single_case(first_cell, 0).is_ok();
        }
        let is_like_rung = words.next().is_some_and(|word| word.is_numeric())
            && words.next().is_some_and(|word| word.bytes()[0].is_ascii_digit());
        first_end.is_some() && !is_like_rung
    }
}

#[inline]
fn closing_quote(bytes: &[u8], opening: usize) -> Option<usize> {
    let mut from = opening + 1;
    loop {
        let at = from + memchr(b'"', &bytes[from..])?;
        if bytes.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        from = at + 2;
    }
}

/// The `cause` is given the quote's line as `$line`.
fn open_quote(slab: &Slab, quote: usize, cause: Message) -> Fault {
    let (before, after) = slab.text().split_at(quote);
    let before = slab.decode(&before[memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1)..]);
    let after = slab.decode(&after[..memchr2(b'\n', b'\r', after).unwrap_or(after.len())]);
    let line = slab.line_at(quote);
    Fault::new(FaultKind::BadTable, cause.with("line", line))
        .on_line(line)
        .showing(format!("{before}{after}").as_bytes(), before.len()..before.len() + 1)
        .hint(Message::new("csv-open-quote.hint"))
}

/// It fails if the row lacks a `needed` cell, or if a stray quote has made a cell of later rows.
pub(super) fn check_is_whole(
    row: &RawRow<'_>,
    separator: u8,
    needed: &[Column],
) -> Result<(), Fault> {
    let is_as_wide = |line: &str| line.split(char::from(separator)).count() >= row.header.width();
    let holds_a_row = |place: usize| {
        row.text_at(place).is_some_and(|cell| cell.split(['\n', '\r']).skip(1).any(is_as_wide))
    };
    let cause = if (0..row.cells.len()).any(holds_a_row) {
        Message::new("csv-open-quote").with("line", row.line())
    } else if needed.iter().any(|&column| row.header.place(column) >= Some(row.cells.len())) {
        Message::new("csv-row-cut-short")
    } else {
        return Ok(());
    };
    Err(Fault::new(FaultKind::BadTable, cause).on_line(row.line()))
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow::Continue;

    use proptest::prelude::*;

    use super::*;
    use crate::{ReadOptions, Reader};

    /// The cells of each row after the first.
    fn cut_rows(bytes: &[u8], separator: u8) -> Vec<Vec<String>> {
        let header = Header::new([""; 5], Column::OF_CASES);
        let rows = RawRows::new(header, TableSyntax::Csv { separator });
        let slab = Slab::whole(bytes.to_vec());
        let (_, mut rows) =
            Csv { separator, rows, skipping: Skipping::Lines(1) }.cut(&slab, Some(Ok(())));
        let cells = |row: &RawRow<'_>| {
            (0..5).filter_map(|place| row.text_at(place)).map(String::from).collect()
        };
        std::iter::from_fn(|| rows.visit_next(&slab, cells)).collect()
    }

    fn entries(bytes: &[u8], small_slab: Option<u8>) -> Vec<String> {
        let mut entries = Vec::new();
        let options = ReadOptions { small_slab, ..ReadOptions::default() };
        Reader::from_bytes("t.csv", bytes, options).for_each(|entry| {
            entries.push(match entry.case {
                Ok(_) => format!("{} ok", entry.id),
                Err(fault) => format!("{} {fault}", entry.id),
            });
            Continue(())
        });
        entries
    }

    proptest! {
        #![proptest_config(crate::seeded::config(1500))]

        #[test]
        fn well_formed_tables_read_as_the_csv_crate_reads_them(
            table in prop::collection::vec(prop::collection::vec("([a가0 ,;\t\"\r\n]{0,12}|[01 \n]{60,200})", 1..5), 0..20),
            separator in prop::sample::select(&b",;\t"[..]),
            terminator in prop::sample::select(&[csv::Terminator::CRLF, csv::Terminator::Any(b'\n'), csv::Terminator::Any(b'\r')][..]),
            quote_all: bool,
            last_line_end: bool,
        ) {
            let style = if quote_all { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
            let mut writer = csv::WriterBuilder::new().flexible(true).delimiter(separator).terminator(terminator).quote_style(style).from_writer(Vec::new());
            writer.write_record(["id", "input"]).unwrap();
            for mut row in table {
                row[0].push('x');
                writer.write_record(row).unwrap();
            }
            let mut bytes = writer.into_inner().unwrap();
            while !last_line_end && bytes.pop_if(|byte| matches!(byte, b'\r' | b'\n')).is_some() {}

            let mut reader = csv::ReaderBuilder::new().flexible(true).delimiter(separator).from_reader(&bytes[..]);
            let rows = reader.records().map(|row| row.unwrap().iter().map(str::to_owned).collect());
            prop_assert_eq!(cut_rows(&bytes, separator), rows.collect::<Vec<Vec<_>>>());
        }

        #[test]
        fn any_quoting_reads_the_same_wherever_it_is_cut(
            pieces in prop::collection::vec(prop::sample::select(&["\"", "\"", ",", "\n", "\r\n", "\r", " ", "a", "2 0 3", "\"2 1 2\n1 1\"", "\nb,"][..]), 0..80),
            small_slab in 0..100u8,
        ) {
            let bytes = format!("id,input\n{}", pieces.concat()).into_bytes();
            prop_assert_eq!(entries(&bytes, Some(small_slab)), entries(&bytes, None));
        }
    }

    #[test]
    fn a_quote_that_never_closes_costs_only_its_own_row() {
        let table =
            b"id,input,expected\na,\"2 1 3\n1 1,1\nb,\"2 1 3\n1 1\",1\nc,\"2 0 3\nd,2 0 3\n";
        let expected = [
            "a t.csv:2: the quote opened on line 2 never closes",
            "b ok",
            "c t.csv:6: the quote opened on line 6 never closes",
            "d ok",
        ];
        assert_eq!(entries(table, None), expected);
    }

    #[test]
    fn a_quote_inside_a_cell_is_text() {
        assert_eq!(
            entries(b"id,input\n5\" disk,2 0 3\nb, \"2 1 3\n1 1\"\n", None),
            ["5\" disk ok", "b ok"]
        );
    }
}
