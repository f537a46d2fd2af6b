//! The rows and cells held to the `csv` crate, wherever the slabs end.

use std::ops::ControlFlow::Continue;

use proptest::prelude::*;

use super::quoting::{RowEnd, next_cell, row_end};
use crate::read::text::after_line_end;
use crate::{ReadOptions, Reader};

/// The cells of each row after the first.
fn plain_rows(mut bytes: &[u8], separator: u8) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    while !bytes.is_empty() {
        let RowEnd::At(end) = row_end(bytes, separator, true) else { panic!("no row end") };
        let mut cells = Vec::new();
        let mut start = 0;
        while start <= end {
            let (cell, cell_end) = next_cell(&bytes[..end], start, separator);
            cells.push(cell.text(bytes).into_owned());
            start = cell_end + 1;
        }
        rows.push(cells);
        bytes = &bytes[after_line_end(bytes, end)..];
    }
    rows.split_off(1)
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
        prop_assert_eq!(plain_rows(&bytes, separator), rows.collect::<Vec<Vec<_>>>());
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
    let table = b"id,input,expected\na,\"2 1 3\n1 1,1\nb,\"2 1 3\n1 1\",1\nc,\"2 0 3\nd,2 0 3\n";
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
