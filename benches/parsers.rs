//! From bytes to cases, on one thread, in several spellings.

use std::sync::Arc;

use criterion::{Criterion, Throughput};
use ladderpipe_core::workload_case;
use ladderpipe_io::{Batch, Chunk, ReadOptions, Reader};

const CASES: u64 = 2000;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for (problem, first) in [("ladder", 0), ("pipe", 1)] {
        let texts: Vec<String> = (0..CASES)
            .map(|index| workload_case(1, 2 * index + first).to_scrambled_string())
            .collect();
        let rows = texts
            .iter()
            .enumerate()
            .map(|(index, text)| format!("c{index},\"{}\"\n", text.trim_end()));
        let csv = format!("id,input\n{}", rows.collect::<String>());
        let marked = format!("\u{FEFF}{csv}");
        let forms = [
            ("clean csv", "cases.csv", csv.clone().into_bytes()),
            ("crlf csv", "cases.csv", csv.replace('\n', "\r\n").into_bytes()),
            ("csv with tabs for spaces", "cases.csv", csv.replace(' ', "\t").into_bytes()),
            ("utf-16 csv", "cases.csv", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            ("text", "cases.txt", texts.concat().into_bytes()),
        ];
        let mut group = criterion.benchmark_group(format!("parse/{problem}"));
        group.throughput(Throughput::Elements(CASES));
        let (mut chunk, mut batch) = (Chunk::default(), Batch::default());
        for (form, name, bytes) in forms {
            let bytes: Arc<[u8]> = bytes.into();
            group.bench_function(form, |bencher| {
                bencher.iter(|| {
                    let mut reader =
                        Reader::from_bytes(name, Arc::clone(&bytes), ReadOptions::default());
                    let mut cases = 0;
                    while reader.read(&mut chunk) {
                        while chunk.parse(&mut batch) {
                            cases += batch.cases().len() as u64;
                        }
                    }
                    assert_eq!(cases, CASES);
                });
            });
        }
    }
    criterion.final_summary();
}
