//! Cases in JSON Lines and JSON.

use serde_json::json;

use crate::desk::*;

#[test]
fn each_shape_gives_the_same_rows_in_any_encoding() {
    let objects = [
        json!({"번호": "호", "입력": SWAP, "정답": 1}),
        json!({"Name": "나", "Test Input": GRID, "expected_output": "3\n", "note": {"a": [1]}}),
        json!({"id": "c", "input": STAIRS.lines().collect::<Vec<_>>(), "answer": 2.0}),
    ];
    let lines = objects.each_ref().map(|object| object.to_string());
    let spread = objects.each_ref().map(|object| format!("{object:#}"));
    let texts = [
        ("t.jsonl", lines.join("\n\n")),
        ("t.txt", lines.join(",\n")),
        ("t.jsonl", format!("# week 3\n{}\n// the end", lines.join("\n"))),
        ("t.json", format!("```json\n[\n// three cases\n{}]\n```\n", spread.join(",\n"))),
        ("t.json", spread.join("\n")),
        ("t.json", json!(objects).to_string()),
        ("t.JSON", format!("{:#}", json!(objects))),
        ("t.json", json!({"title": "week 3", "cases": objects}).to_string()),
    ];
    for (name, text) in texts {
        let desk = Desk::new();
        for bytes in saved_again(&text) {
            desk.write(name, bytes);
            let said = desk.run(&format!("grade {name}")).exits(0);
            assert_eq!(
                [said.column("id"), said.column("answer")],
                [["호", "나", "c"], ["1", "3", "2"]]
            );
        }
        desk.run("grade .").exits(0).tells("3 AC");
        desk.feed("grade -", text).exits(0).tells("3 AC");
    }
}

#[test]
fn an_editors_tests_are_read_and_its_settings_are_not() {
    let desk = Desk::with_sample("companion.json");
    assert_eq!(desk.run("grade companion.json").exits(0).column("verdict"), ["AC", "AC"]);
    let problem = json!({
        "name": "사다리 조작",
        "input": {"type": "stdin"},
        "output": {"type": "stdout"},
        "tests": [{"id": 1_700_000_000_000u64, "input": SWAP, "output": "1\n"}],
    });
    desk.write(".cph/.a.cpp_0f3a.prob", problem.to_string());
    desk.write("package.json", r#"{"name": "x", "input": "src/main.js"}"#);
    desk.run("grade . -o results.jsonl").exits(0);
    let said = desk.run("grade .").exits(0).tells("2 other files skipped");
    assert_eq!(said.column("id")[0], ".cph/.a.cpp_0f3a.prob/1700000000000");
    assert!(said.column("id").len() == 3 && !said.err.contains("warning"));
}

#[test]
fn a_long_answer_keeps_every_digit() {
    let desk = Desk::new();
    let grid = format!("48{}", " 0".repeat(48 * 48));
    let answer = desk.feed("solve", &grid).out;
    assert!(answer.trim().len() > 20);
    desk.feed("grade -", format!(r#"{{"input": "{grid}", "output": {}}}"#, answer.trim())).exits(0);
}

#[test]
fn a_broken_line_is_named_and_costs_only_its_own_row() {
    let faults = [
        (r#"{"input": "2 0"#, "t.jsonl:2: not JSON Lines"),
        ("[1, 2]", "t.jsonl:2: a row is a JSON object"),
        (r#"{"data": "2 0 1"}"#, "t.jsonl:2: no input column; the columns found are `data`"),
        (r#"{"input": "2 0 1", "input": "2 0 2"}"#, "t.jsonl:2: two columns are called `input`"),
        (r#"{"input": "4 2 3\n1 1\n1 2"}"#, "t.jsonl:2: rung 1 2 touches rung 1 1"),
        (r#"{"input": null}"#, "t.jsonl:2: the input cell is empty"),
    ];
    let sound = r#"{"input": "2 0 1"}"#;
    for (line, cause) in faults {
        let said =
            Desk::with(&[("t.jsonl", &format!("{sound}\n{line}\n{sound}\n"))]).run("solve t.jsonl");
        assert_eq!(said.column("answer"), ["0", "", "0"]);
        assert!(said.column("detail")[1].starts_with(cause), "{said:?}");
    }
}

#[test]
fn a_document_that_is_no_use_says_why() {
    let desk = Desk::with(&[
        ("t/cut.json", "[\n{\"input\": \"2 0 1\"},\n{\"inp"),
        ("t/other.json", r#"[{"data": "2 0 1"}]"#),
        ("empty.json", r#"{"tests": []}"#),
    ]);
    desk.run("solve t").exits(2).tells("cut.json:3").tells("other.json: skipped; it holds cases");
    desk.run("solve empty.json").exits(2).tells("no case in the file");
    desk.run("solve t/other.json --write-answers").exits(2).tells("needs a folder");
}

#[test]
fn json_that_holds_no_rows_of_cases_is_skipped_or_named() {
    let settings = r#"{"cases": [{"input": "1.in", "output": "1.out"}]}"#;
    let desk = Desk::with(&[("1.in", SWAP), ("1.out", "1"), ("config.json", settings)]);
    assert_eq!(desk.run("grade .").exits(0).column("id"), ["1"]);
    desk.write("printed.jsonl", "{'input': '2 0 1', 'output': 0}\n");
    desk.run("grade .").exits(2).tells("not JSON");
    desk.feed("grade -", r#"{"input": {"0": "2 0 1", "1": "2 0 2"}}"#).exits(2).tells("records");
}
