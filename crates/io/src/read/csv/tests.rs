//! The slabs and cells held to the `csv` crate, wherever the cuts fall.

use proptest::prelude::*;

use super::open::CsvTable;
use super::quoting::next_cell;
use super::slab::Slab;
use super::sniff::{Sniff, sniff};
use crate::read::limits::CHUNK_BYTES;
use crate::read::source::Opened;
use crate::read::table::TableName;
use crate::read::text::{count_lines, quick};
use crate::{Batch, Entry, ReadOptions};

fn open(bytes: &[u8], slab_bytes: usize) -> CsvTable {
    let opened = Opened { head: bytes.to_vec(), rest: None };
    let Sniff::Cases(header) = sniff("t.csv", bytes) else { panic!("no header") };
    let name = TableName { file: "t.csv".into(), id_prefix: String::new() };
    CsvTable::open(header, opened, name, slab_bytes).unwrap()
}

/// Each row's line and cells.
fn cut_rows(bytes: &[u8], separator: u8, slab_bytes: usize) -> Vec<(u64, Vec<String>)> {
    let mut table = open(bytes, slab_bytes);
    let mut slab = Slab::default();
    let mut found = Vec::new();
    while table.cutter.cut(&mut slab) {
        assert!(slab.broken.is_none() && slab.rows_before == found.len() as u64);
        for row in &slab.rows {
            let buffer = &slab.buffer[..row.end as usize];
            let mut start = row.start as usize;
            let line = slab.first_line + count_lines(&buffer[quick::MARGIN..start]);
            let mut cells = Vec::new();
            while start <= buffer.len() {
                let (cell, end) = next_cell(buffer, start, separator);
                cells.push(cell.text(buffer).into_owned());
                start = end + 1;
            }
            found.push((line, cells));
        }
    }
    found
}

fn entries(bytes: &[u8], slab_bytes: usize) -> Vec<String> {
    let mut table = open(bytes, slab_bytes);
    let mut slab = Slab::default();
    let mut batch = Batch::default();
    while table.cutter.cut(&mut slab) {
        table.parser.parse(&mut slab, &ReadOptions::default(), &mut batch);
    }
    let show = |entry: Entry<'_>| match entry.case {
        Ok(_) => format!("{} ok", entry.id),
        Err(fault) => format!("{} {fault}", entry.id),
    };
    batch.entries().map(show).collect()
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
        slab_bytes in 1..400usize,
    ) {
        let style = if quote_all { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
        let mut writer = csv::WriterBuilder::new().flexible(true).delimiter(separator).terminator(terminator).quote_style(style).from_writer(Vec::new());
        writer.write_record(["id", "input"]).unwrap();
        let mut lines = Vec::new();
        for mut row in table {
            row[0].push('x');
            writer.flush().unwrap();
            lines.push(1 + count_lines(writer.get_ref()));
            writer.write_record(row).unwrap();
        }
        let mut bytes = writer.into_inner().unwrap();
        while !last_line_end && bytes.pop_if(|byte| matches!(byte, b'\r' | b'\n')).is_some() {}

        let mut reader = csv::ReaderBuilder::new().flexible(true).delimiter(separator).from_reader(&bytes[..]);
        let rows = reader.records().map(|row| row.unwrap().iter().map(str::to_owned).collect());
        prop_assert_eq!(cut_rows(&bytes, separator, slab_bytes), lines.into_iter().zip(rows).collect::<Vec<_>>());
    }

    /// Slabs of one byte always grow, and so never take the vector path: this also holds the twins
    /// to each other.
    #[test]
    fn any_quoting_reads_the_same_wherever_it_is_cut(
        pieces in prop::collection::vec(prop::sample::select(&["\"", "\"", ",", "\n", "\r\n", "\r", " ", "a", "2 0 3", "\"2 1 2\n1 1\"", "\nb,"][..]), 0..80),
        slab_bytes in 2..200usize,
    ) {
        let bytes = format!("id,input\n{}", pieces.concat()).into_bytes();
        let expected = entries(&bytes, 1);
        prop_assert_eq!(&entries(&bytes, slab_bytes), &expected);
        prop_assert_eq!(&entries(&bytes, CHUNK_BYTES), &expected);
    }
}

#[test]
fn a_quote_that_never_closes_costs_only_its_own_row() {
    let table = b"id,input,expected\na,\"2 1 3\n1 1,1\nb,\"2 1 3\n1 1\",1\nc,\"2 0 3\nd,2 0 3\n";
    let expected = [
        "a t.csv:2: the quote opened on line 2 never closes",
        "b ok",
        "c t.csv:6: the quote opened on line 6 never closes",
        "d ok",
    ];
    assert_eq!(entries(table, CHUNK_BYTES), expected);
}

#[test]
fn a_quote_inside_a_cell_is_text() {
    assert_eq!(
        entries(b"id,input\n5\" disk,2 0 3\nb, \"2 1 3\n1 1\"\n", CHUNK_BYTES),
        ["5\" disk ok", "b ok"]
    );
}
