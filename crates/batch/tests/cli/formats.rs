//! The formats of the result table.

use crate::desk::*;

const IDS: [&str; 6] =
    ["<script>alert(1)</script>", "a\"b,c;d'e", "two\nlines\u{1b}[2J\u{1}", "=1+1", "-1", "x|y*z*"];

fn hostile(format: &str) -> Said {
    let rows = IDS.map(|id| format!("\"{}\",2 1 2 1 1,0\n", id.replace('"', "\"\"")));
    Desk::new()
        .feed(
            &format!("grade - --format {format}"),
            format!("id,input,expected\n{}", rows.concat()),
        )
        .exits(1)
}

#[test]
fn csv_guards_formulas_and_reading_takes_the_guard_off() {
    let said = hostile("csv");
    assert_eq!(said.column("id"), IDS.map(|id| if id == "=1+1" { "'=1+1" } else { id }));
    let desk = Desk::with(&[("a.csv", &said.out), ("b.jsonl", &hostile("jsonl").out)]);
    desk.run("diff a.csv b.jsonl").exits(0).tells("No difference in 6 rows");
}

#[test]
fn jsonl_has_the_same_keys_and_answers_as_strings() {
    for (line, id) in hostile("jsonl").out.lines().zip(IDS) {
        let expected = serde_json::json!({"id": id, "problem": "ladder", "answer": "1", "expected": "0", "verdict": "WA", "detail": ""});
        assert_eq!(serde_json::from_str::<serde_json::Value>(line).unwrap(), expected);
    }
}

#[test]
fn users_text_stays_text() {
    for format in ["table", "markdown", "html", "junit"] {
        let out = hostile(format).out;
        assert!(!out.contains(['\u{1b}', '\u{1}']) && out.contains("u{1b}"), "{format}");
        assert_eq!(out.contains("<script>alert"), format == "table");
    }
    let markdown = hostile("markdown").out;
    assert!(
        markdown.lines().count() == 8 && markdown.contains(r"| x\|y\*z\* | ladder | 1 | 0 | WA |")
    );
}

#[test]
fn junit_names_each_case_and_counts_them() {
    let out = Desk::new()
        .feed("grade - --format junit", "id,input,expected\n<a>,2 0 1,0\nb,2 0 1,1\nc,2 0 0,0\n")
        .out;
    let document = roxmltree::Document::parse(&out).unwrap();
    let suite = document.descendants().find(|node| node.has_tag_name("testsuite")).unwrap();
    assert_eq!(
        ["tests", "failures", "errors"].map(|name| suite.attribute(name).unwrap()),
        ["3", "1", "1"]
    );
    let cases = suite.children().filter(|node| node.is_element());
    let cases: Vec<_> = cases
        .map(|case| {
            (
                case.attribute("name").unwrap(),
                case.first_element_child().map(|child| child.tag_name().name()),
            )
        })
        .collect();
    assert_eq!(cases, [("<a>", None), ("b", Some("failure")), ("c", Some("error"))]);
    roxmltree::Document::parse(&hostile("junit").out).unwrap();
}

#[test]
fn plain_and_swea_keep_a_line_for_a_case_with_no_answer() {
    let cases = format!("{SWAP}2 0 0\n{GRID}");
    assert_eq!(Desk::new().feed("solve --format plain", &cases).out, "1\nINVALID\n3\n");
    assert_eq!(Desk::new().feed("solve --format swea", &cases).out, "#1 1\n#2 INVALID\n#3 3\n");
}

#[test]
fn html_stays_small_and_needs_no_network() {
    let out = Desk::new()
        .feed(
            "grade - --format html",
            format!("input,expected\n{}", "2 1 2 1 1,0\n2 0 1,0\n".repeat(50_000)),
        )
        .out;
    assert!(
        out.len() < 300_000
            && out.contains("The first 100 of 50,000")
            && out.contains("50,000 of 100,000 cases pass")
    );
    assert_eq!(out.matches("<svg").count(), 100);
    assert!(!out.contains(" src=") && !out.contains(" href="));
}

#[test]
fn the_extension_chooses_the_format_and_colour_stays_out_of_files() {
    let desk = Desk::with(&[("1.in", SWAP)]);
    for (name, start) in [
        ("r.csv", "id,"),
        ("r.tsv", "id\t"),
        ("r.jsonl", "{"),
        ("r.md", "| id"),
        ("r.xml", "<?xml"),
        ("r.HTML", "<!DOCTYPE"),
        ("r.txt", "1\n"),
    ] {
        assert_eq!(desk.run(&format!("solve 1.in -o {name}")).exits(0).out, "");
        assert!(desk.read(name).starts_with(start), "{name}");
    }
    assert!(desk.run("solve 1.in --format table --color always").out.contains('\u{1b}'));
    desk.run("solve 1.in --format table --color always -o r").exits(0);
    assert!(
        !desk.read("r").contains('\u{1b}')
            && !desk.run("solve 1.in --format table").out.contains('\u{1b}')
    );
}

/// The files in `tests/format-1` were written by the first release, and must open in every later one.
#[test]
fn files_of_format_1_keep_opening() {
    let desk = Desk::new();
    for entry in
        std::fs::read_dir(repository().join("crates/batch/tests/format-1")).unwrap().flatten()
    {
        desk.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    desk.run("grade generated.csv case.in").exits(0).tells("4 AC");
    assert_eq!(desk.run("grade mixed.csv --witness").out, desk.read("graded.csv"));
    desk.run("diff graded.csv graded.jsonl").exits(0).tells("No difference in 5 rows");
    desk.run("diff judged.csv judged.jsonl").exits(0).tells("No difference in 5 rows");
}

#[test]
fn one_run_writes_each_output_in_its_own_format() {
    let desk = Desk::with(&[("1.in", SWAP)]);
    let said = desk.run("solve 1.in -o r.csv -o r.xml -o r.html -o - --format jsonl").exits(0);
    assert_eq!(said.out, desk.run("solve 1.in --format jsonl").out);
    for (file, format) in [("r.csv", "csv"), ("r.xml", "junit"), ("r.html", "html")] {
        assert_eq!(desk.read(file), desk.run(&format!("solve 1.in --format {format}")).out);
    }
}

#[test]
fn a_mark_is_written_on_request_and_an_unknown_extension_gets_csv_with_a_warning() {
    let desk = Desk::with(&[("1.in", SWAP)]);
    let csv = desk.run("solve 1.in").out;
    desk.run("solve 1.in --bom -o r.csv -o r.jsonl").exits(0);
    assert!(
        desk.read("r.csv") == format!("\u{FEFF}{csv}") && desk.read("r.jsonl").starts_with('{')
    );
    desk.run("solve 1.in -o r.xls").exits(0).tells("warning: r.xls gets CSV");
    assert_eq!(desk.read("r.xls"), csv);
    desk.run("diff r.csv r.jsonl -o d.txt").exits(0).tells("warning: d.txt gets CSV");
    assert!(!desk.run("solve 1.in -o r").exits(0).err.contains("warning"));
}

#[test]
fn junit_names_never_repeat_and_everything_has_a_time() {
    let table = "id,input,expected\na,2 0 1,0\na~2,2 0 1,0\na,2 0 1,3\na,2 0 1,3\n--,2 0 1,0\n";
    let out = Desk::new().feed("grade - --format junit", table).exits(1).out;
    let document = roxmltree::Document::parse(&out).unwrap();
    let elements =
        || document.descendants().filter(|node| node.tag_name().name().starts_with("test"));
    assert!(elements().all(|node| node.attribute("time").unwrap().parse::<f64>().is_ok()));
    let names: Vec<_> = elements().skip(2).map(|node| node.attribute("name").unwrap()).collect();
    assert_eq!(names, ["a", "a~2", "a~3", "a~4", "--"]);
}
