//! Sources as people keep them.

use crate::desk::*;

#[track_caller]
fn all_three_pass(said: Said) -> Said {
    let said = said.exits(0);
    assert_eq!([said.column("answer"), said.column("verdict")], [["1", "3", "2"], ["AC"; 3]]);
    said
}

fn laid_out(input: &str, answer: &str) -> Desk {
    let desk = Desk::new();
    for (number, (case, stored)) in ["1", "2", "10"].into_iter().zip(THREE) {
        desk.write(&input.replace('#', number), case);
        desk.write(&answer.replace('#', number), stored);
    }
    desk
}

#[test]
fn the_answer_is_the_input_with_its_marker_exchanged() {
    let layouts = [
        ("#.in", "#.out"),
        ("data/secret/#.in", "data/secret/#.ans"),
        ("tests/0#", "tests/0#.a"),
        ("input#.txt", "output#.txt"),
        ("input/input#.txt", "output/output#.txt"),
        ("#/input.txt", "#/output.txt"),
        ("I.#", "O.#"),
        ("#.IN", "#.Out"),
        ("in/#.txt", "out/#.txt"),
        ("Inputs/#.txt", "expected/#.out"),
        ("#.txt", "#.out"),
        ("#.in.txt", "#.ans.txt"),
        ("case_#_in", "case_#_expected_output"),
        ("testIn#", "testOut#"),
        ("sampleinput#", "SAMPLEOUTPUT#"),
        ("입력#.txt", "정답#.txt"),
        ("ladder.in.#", "ladder.out.#"),
        ("results/#.txt", "results/#.out"),
        ("#_a.txt", "#_a.out"),
        ("i#.txt", "o#.txt"),
        ("#.in", "#.in.out"),
    ];
    for (input, answer) in layouts {
        let said = all_three_pass(laid_out(input, answer).run("grade ."));
        assert!(
            !said.err.contains("warning") && !said.err.contains("skipped"),
            "{input}: {}",
            said.err
        );
    }
}

#[test]
fn letters_that_are_names_are_not_markers() {
    let desk = Desk::with(&[
        ("a.in", SWAP),
        ("a.out", "1"),
        ("i.in", GRID),
        ("i.out", "3"),
        ("o.txt", STAIRS),
        ("o.out", "2"),
    ]);
    all_three_pass(desk.run("grade ."));
    let desk =
        Desk::with(&[("x.txt", SWAP), ("x_a.txt", GRID), ("x_i.txt", STAIRS), ("x_o.txt", SWAP)]);
    assert_eq!(desk.run("solve .").exits(0).column("answer"), ["1", "3", "2", "1"]);
}

#[test]
fn litter_is_counted_and_nothing_like_a_case_is_dropped_in_silence() {
    let desk = laid_out("#.in", "#.ans");
    let litter = [
        ("README.md", SWAP),
        ("Main.java", "x"),
        (".DS_Store", "x"),
        ("1.in~", SWAP),
        ("1.in.bak", SWAP),
        ("1.out", "999"),
        ("__MACOSX/._1.in", "x"),
        ("notes.txt", "to do"),
        ("old.csv", "id,answer\n1,1\n"),
        ("a.out", "\0\0\0\0"),
    ];
    litter.iter().for_each(|(name, text)| desk.write(name, text));
    assert!(
        !all_three_pass(desk.run("grade ."))
            .tells("10 other files skipped")
            .err
            .contains("warning")
    );

    for (name, text) in [
        ("7.out", "1"),
        ("odd.csv", "id,data\n1,2 0 1\n"),
        ("book.xlsx", ""),
        ("8.txt", "2 1\n1 1\n"),
        ("extra.case", SWAP),
    ] {
        desk.write(name, text);
    }
    let said = desk
        .run("grade .")
        .exits(1)
        .tells("7.out: an answer with no input")
        .tells("odd.csv: skipped")
        .tells("8.txt: skipped")
        .tells("save it as CSV");
    assert_eq!(said.column("id"), ["1", "2", "10", "extra.case"]);
}

#[test]
#[cfg_attr(windows, ignore = "makes symbolic links, which Wine cannot and Windows restricts")]
fn link_loops_end_and_pipes_are_not_opened() {
    let desk = laid_out("t/#.in", "t/#.out");
    desk.shell("ln -s .. t/up && ln -s . t/here && ln -s self t/self && mkfifo t/9.in").exits(0);
    all_three_pass(desk.run("grade ."));
}

#[test]
fn zips_are_read_in_place_with_korean_names() {
    let files: Vec<(String, &str)> = (1..)
        .zip(THREE)
        .flat_map(|(at, (case, answer))| {
            [(format!("QQQQ/{at}.in"), case), (format!("QQQQ\\{at}.out"), answer)]
        })
        .collect();
    let mut members: Vec<(&str, &[u8])> =
        files.iter().map(|(name, text)| (&**name, text.as_bytes())).collect();
    members.push(("__MACOSX/._1.in", b"\0"));
    // Windows writes names in CP949, and says nothing of it.
    let mut zip = zipped(&members);
    while let Some(at) = zip.windows(4).position(|bytes| bytes == b"QQQQ") {
        zip[at..at + 4].copy_from_slice(&cp949("예제"));
    }
    let desk = Desk::new();
    desk.write("all/t.zip", zip);
    assert_eq!(all_three_pass(desk.run("grade all/t.zip")).column("id")[0], "예제/1");
    assert_eq!(all_three_pass(desk.run("grade all")).column("id")[0], "t.zip/예제/1");
}

#[test]
fn korean_that_first_appears_deep_in_a_file_comes_out_right() {
    let table = format!("id,input\n{}민지,2 0 1\n철호,2 0 1\n", "a,2 0 1\n".repeat(50_000));
    let desk = Desk::new();
    desk.write("t.csv", cp949(&table));
    for said in [desk.feed("solve -", cp949(&table)), desk.run("solve t.csv -j 3")] {
        assert_eq!(said.exits(0).column("id")[50_000..], ["민지", "철호"]);
    }
}

#[test]
fn utf16_with_no_mark_is_refused_with_the_way_to_save_it() {
    let advice = "UTF-16 with no byte-order mark; save it as UTF-8";
    let files = [
        ("1.in", SWAP),
        ("반례.txt", "예제 입력\n2 0 1\n"),
        ("t.csv", "id,input\n가,2 0 1\n"),
        ("t.jsonl", r#"{"input": "2 0 1"}"#),
    ];
    for (name, text) in files {
        for bytes in [utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)] {
            let desk = Desk::with(&[("all/sound.in", SWAP)]);
            desk.write(&format!("all/{name}"), &bytes);
            desk.write("all.zip", zipped(&[(name, &bytes), ("sound.in", SWAP.as_bytes())]));
            for source in [&format!("all/{name}"), "all", "all.zip"] {
                desk.run(&format!("solve {source}")).exits(2).tells(advice).tells(name);
            }
            desk.feed("solve -", &bytes).exits(2).tells(advice);
        }
    }
    let desk = Desk::with(&[("1.in", SWAP)]);
    desk.write("1.out", utf16("1\r\n", u16::to_le_bytes));
    desk.run("grade .").exits(2).tells(advice).tells("1.out");
}

#[test]
fn several_cases_in_a_text_in_any_encoding() {
    let texts = [
        format!("{SWAP}1\n{GRID}3\n{STAIRS}2"),
        format!("3\n{SWAP}\n{GRID}\n{STAIRS}\n1\n3\n2\n"),
        format!(
            "예제 입력 1\n{SWAP}예제 출력 1\n1\n=====\n2번\n{GRID}Output:\n3\n3. the last\n{STAIRS}\n2\n"
        ),
        format!("{SWAP}{GRID}{STAIRS}#1 1\n#2 3\n#3 2\n"),
        "2 1 2 1 1\n1\n4 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0\n3\n3 2 4 2 2 1 1\n2\n".to_owned(),
    ];
    let desk = Desk::new();
    for text in texts {
        for bytes in saved_again(&text) {
            assert_eq!(
                all_three_pass(desk.feed("grade -", bytes)).column("id"),
                ["'-#1", "'-#2", "'-#3"]
            );
        }
        all_three_pass(
            desk.feed("grade -", text.replace(' ', "\u{A0}\t").replace('\n', " \u{3000}\n\n")),
        );
    }
}

#[test]
fn one_file_of_cases_with_numbered_answers_beside_it() {
    let desk = Desk::with(&[
        ("sample_input.txt", &format!("3\n{SWAP}{GRID}{STAIRS}")),
        ("sample_output.txt", "#1 1\n#2 3\n#3 2\n"),
    ]);
    all_three_pass(desk.run("grade ."));
    desk.write("sample_output.txt", "#1 1\n#3 2\n");
    assert_eq!(desk.run("grade .").exits(1).column("verdict"), ["AC", "MISSING", "AC"]);
}

#[test]
fn tables_as_spreadsheets_and_scripts_save_them() {
    let [swap, grid, stairs] = THREE.map(|(case, _)| case.trim_end());
    let tables = [
        format!("번호|입력|정답\n호|\"{swap}\"|1\n나|\"{grid}\"|3\nc|\"{stairs}\"|2\n"),
        format!(
            "Week 3||\n||\nExpected Output|Note|INPUT |Name\n1.0|\"a| \"\"b\"\"\"|\"{swap}\"|호\n||\n\n+3|x|\"{grid}\"|나\n2E+00||\"{stairs}\n\"|c"
        ),
        format!(
            "id|input|answer\n호|{}|1\n나|{}| 3\nid|input|answer\n\"c\"| \"{stairs}\"|\"2\"|\n",
            swap.replace('\n', " "),
            grid.replace('\n', "\\n")
        ),
    ];
    let desk = Desk::new();
    for (table, (separator, name)) in tables.iter().flat_map(|table| {
        [(",", "t.csv"), (";", "t.CSV"), ("\t", "t.txt")].map(|form| (table, form))
    }) {
        for bytes in saved_again(&table.replace('|', separator)) {
            desk.write(name, bytes);
            assert_eq!(
                all_three_pass(desk.run(&format!("grade {name}"))).column("id"),
                ["호", "나", "c"]
            );
        }
    }
}

/// Ladders whose answers are 0, 1 and 2 in turn, in a text of several slabs.
fn long_text(count: usize) -> (String, Vec<String>) {
    let cases = ["2 0 1\n", "2 1 2\n1 1\n", "3 2 4\n1 1\n2 2\n"];
    let text = (0..count).map(|index| cases[index % 3]).collect();
    (text, (0..count).map(|index| (index % 3).to_string()).collect())
}

#[test]
#[ignore = "is slow unoptimised; .ci/run runs it in release"]
fn a_long_text_finds_its_answers_at_its_end_or_beside_it() {
    let desk = Desk::new();
    let (text, answers) = long_text(70_000);
    let with_answers = format!("{text}{}\n", answers.join("\n"));
    desk.write("all.txt", &with_answers);
    for threads in [1, 3] {
        let said = desk.run(&format!("grade all.txt -j {threads}")).exits(0);
        assert!(said.column("expected") == answers);
        assert_eq!(said.column("id")[69_999], "all#70000");
    }
    assert!(desk.feed("grade -", &with_answers).exits(0).column("expected") == answers);

    desk.write("long.in", &text);
    desk.run("solve long.in --write-answers").exits(0);
    assert!(desk.run("grade long.in").exits(0).column("expected") == answers);
}
