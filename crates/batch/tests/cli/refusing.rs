//! Input that is refused, with its cause.

use crate::desk::*;

const FAULTS: &[(&str, &str)] = &[
    ("5 2 4\n2 2\n2 3\n", ":3: rung 2 3 touches rung 2 2 on line 2"),
    ("5 3 4\n2 2\n1 1\n2 2\n", ":4: rung 2 2 repeats the rung on line 2"),
    ("5 1 4\n5 1\n", ":2: rung 5 1 is on row 5, but H is 4"),
    ("5 1 4\n1 5\n", ":2: rung 1 5 is in column 5, but the last is 4"),
    ("5 1 4\n1 -1\n", ":2: `-1` is negative"),
    ("5 3 4\n1 1\n", ":1: M is 3, but 1 rung follows"),
    ("5 1 4\n1 1\n3 3\n", ":3: M is 1, but more rungs follow"),
    ("5 3 4\n1 1\n2 1 3\n3 1\n", ":3: a rung is two numbers"),
    ("5 2 4\n1 1\nnote\n3 1\n", ":3: a rung is two numbers"),
    ("5 1 4 1 1 2\n", ":1: the last rung has a row but no column"),
    ("3\n0 0 0\n0 0\n0 0 0 0\n", ":3: line 3 has 2 cells, not 3"),
    ("3\n0 0 0\n0\n0 0 0\n", ":3: line 3 has 1 cell, not 3"),
    ("3\n0 0 0\n2 0 1\n0 0 0\n", ":3: a cell is 0 or 1, not `2`"),
    ("3\n0 0 0\n0 0 0\n", ":1: N is 3, but 2 rows follow"),
    ("3\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n", ":5: N is 3, but more rows follow"),
    ("3\n1 0 0\n0 0 0\n0 0 0\n", ":2: cell (1, 1) is a wall, but the pipe starts on this cell"),
    ("3\n000\n010\n100\n", ":2: a cell is 0 or 1, not `000`"),
    ("2\n0 0\n0 0\n", ":1: N is 2, past the size limit"),
    ("65 0 4\n", ":1: N is 65, past the size limit"),
    ("4 0 99999999999999999999999\n", "is past the size limit"),
];

#[test]
fn a_faulty_case_names_its_line_and_costs_no_other_case() {
    let desk = Desk::new();
    for (case, cause) in FAULTS {
        let said = desk.feed("solve -", case).exits(2);
        assert!(
            matches!(&said.column("detail")[..], [detail] if detail.contains(cause)),
            "{said:?}"
        );
        for text in [
            format!("{SWAP}{case}{GRID}{case}{STAIRS}"),
            format!(
                "id,input\na,\"{SWAP}\"\nb,\"{case}\"\nc,\"{GRID}\"\nd,\"{case}\"\ne,\"{STAIRS}\""
            ),
        ] {
            assert_eq!(
                desk.feed("solve -", text).exits(2).column("answer"),
                ["1", "", "3", "", "2"],
                "{case}"
            );
        }
    }
}

#[test]
fn a_faulty_file_names_its_cause() {
    let files: [(&str, &[u8], &str); 10] = [
        ("a.in", b"", "no case in the file"),
        ("a.txt", b"3\n2 0 3\n2 0 4\n", "3 cases announced, 2 found"),
        ("a.csv", b"id,expected\na,1\n", "no input column; the columns found are `id`, `expected`"),
        ("a.csv", b"input,input\n2 0 1,2 0 2\n", "two columns are called `input`"),
        ("a.csv", b"id,input\na,\"2 0 3\nb,2 0 4\n", "the quote opened on line 2 never closes"),
        ("a.csv", b"input,expected\n2 0 3,3,397\n", "more cells than the header's 2"),
        ("a.csv", b"input\n\"2 0 3\n2 0 4\"\n", "holds more than its case"),
        ("a.csv", b"input\n\"2 0 3\nor 2 0 4\"\n", "holds more than its case"),
        ("a.xlsx", &zipped(&[("xl/workbook.xml", b"")]), "save it as CSV"),
        ("a.zip", b"PK\x03\x04 cut short", "cannot read the zip"),
    ];
    let desk = Desk::new();
    for (name, bytes, cause) in files {
        desk.write(name, bytes);
        desk.run(&format!("solve {name}")).exits(2).tells(cause).tells(name);
    }
}

#[test]
fn a_line_deep_in_a_table_is_named_rightly() {
    let table =
        format!("id,input\r\n{}z,\"2 2 3\n1 1\n1 1\"\r\n", "a,\"2 1 2\n1 1\"\r\n".repeat(40_000));
    Desk::new()
        .feed("solve -", table)
        .exits(2)
        .tells("repeats the rung on line 80003")
        .tells("-:80004:1");
}

#[test]
#[ignore = "needs the `ulimit -v` of Linux, and is slow unoptimised; .ci/run runs it in release"]
fn input_past_the_limits_is_refused_under_a_memory_cap() {
    let desk = Desk::new();
    desk.write("bomb.zip", zipped(&[("1.in", &vec![b' '; 17 << 20]), ("2.in", SWAP.as_bytes())]));
    let capped = |feed: &str, source: &str| {
        desk.shell(&format!("{feed} | (ulimit -v 409600; ladderpipe solve -j 2 {source})")).exits(2)
    };
    assert_eq!(
        capped("true", "bomb.zip")
            .tells("with the text around it, may take 16 MiB")
            .column("answer"),
        ["", "1"]
    );
    capped("yes | head -c 500000000", "-").tells("with the text around it, may take 16 MiB");
    let tall_ladders = "(yes '2 0 10000' | head -n 8000; echo 2 0 10001)";
    assert_eq!(capped(tall_ladders, "-").column("id").len(), 8001);
    let open_quote =
        "(printf 'id,input\\na,\"'; yes \"$(printf '%0999d' 0)\" | head -n 450000; echo b,2 0 1)";
    assert_eq!(
        capped(open_quote, "-").tells("the quote opened on line 2 never closes").column("id"),
        ["a", "b"]
    );
}
