//! Whatever the bytes, the readers give cases or faults, and never panic.

use ladderpipe_core::{Case, Family, Problem};
use ladderpipe_io::{Batch, Chunk, ReadOptions, Reader, ResultTable};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Reads everything, and draws every fault.
fn read(mut reader: Reader) -> Vec<Option<Case>> {
    let (mut chunk, mut batch, mut found) = (Chunk::default(), Batch::default(), Vec::new());
    while reader.read(&mut chunk) {
        while chunk.parse(&mut batch) {
            for entry in batch.entries() {
                assert!(!entry.id.is_empty());
                let (_, in_answer) = entry.stored.grade(&1.into());
                assert!(
                    entry.case.err().into_iter().chain(in_answer).all(|fault| !fault
                        .render(ladderpipe_io::Lang::Korean, Some(20))
                        .is_empty())
                );
                found.push(entry.case.ok().cloned());
            }
        }
    }
    found
}

fn from_bytes(name: &str, bytes: &[u8]) -> Vec<Option<Case>> {
    read(Reader::from_bytes(name, bytes, ReadOptions::default()))
}

/// Bytes that are mostly pieces of real files, since uniform ones never get past a first line.
fn soup() -> impl Strategy<Value = Vec<u8>> {
    const PIECES: &[&str] = &[
        "0",
        "1",
        "2",
        "3",
        "-1",
        "16",
        "1e9",
        "1.000",
        "99999999999999999999",
        " ",
        " ",
        " ",
        "\n",
        "\n",
        "\n",
        "\r",
        "\t",
        ",",
        ",",
        ";",
        "\"",
        "\"",
        "'",
        "#1 ",
        "\\n",
        "0 0 0\n",
        "2 1 2\n",
        "1 1\n",
        "\u{A0}",
        "\u{FEFF}",
        "가",
        "１",
        "id",
        "input",
        "expected",
        "answer",
        "verdict",
        "problem",
        "{",
        "}",
        ":",
        "AC",
    ];
    let piece = prop_oneof![20 => prop::sample::select(PIECES).prop_map(Vec::from), 1 => prop::collection::vec(any::<u8>(), 1..4)];
    let start = prop::sample::select(vec![
        &b""[..],
        b"",
        b"id,input,expected,problem\n",
        b"input;answer\n",
        b"id,answer,verdict,time_ms\n",
        b"\xFF\xFE",
    ]);
    (start, prop::collection::vec(piece, 0..60))
        .prop_map(|(start, pieces)| [start, &pieces.concat()].concat())
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        // An unoptimised build is slow, so it tries fewer.
        ..ProptestConfig::with_cases(if cfg!(debug_assertions) { cases / 5 } else { cases })
    }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn any_bytes_give_cases_or_faults(bytes in soup()) {
        from_bytes("a.csv", &bytes);
        let is_table = String::from_utf8_lossy(&bytes).contains("input");
        prop_assert!(!from_bytes("a.txt", &bytes).is_empty() || is_table);
    }

    #[test]
    fn cases_back_to_back_come_back_whole(indices in prop::collection::vec(0..40u64, 1..5), counted: bool, one_line: bool) {
        let cases: Vec<Case> = indices.iter().map(|&index| Family::mixed_sample(Problem::ALL[index as usize % 3], 1, index).case).collect();
        let texts = cases.iter().map(|case| case.to_scrambled_string().replace('\n', if one_line { " " } else { "\n" }) + "\n");
        let text = if counted { format!("{}\n", cases.len()) } else { String::new() } + &texts.collect::<String>();
        prop_assert_eq!(from_bytes("a.txt", text.as_bytes()), cases.into_iter().map(Some).collect::<Vec<_>>());
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn any_files_under_any_names_are_listed_and_read(
        files in prop::collection::vec(("(in|out|a|i|o|1|가|입력|Input|output|txt|csv|zip|_|\\.|#|x/){0,4}(1|in|a|\\.out|\\.zip)", soup()), 1..6),
    ) {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in &files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(&path, bytes).unwrap();
            prop_assert!(ResultTable::read(&path).map_or_else(|fault| !fault.render(ladderpipe_io::Lang::Korean, Some(20)).is_empty(), |table| table.rows().all(|row| !row.id.is_empty())));
        }
        let mut options = ReadOptions::default();
        (options.plan_answer_files, options.keep_inputs) = (true, true);
        read(Reader::open(&[folder.path()], options).unwrap());
    }
}
