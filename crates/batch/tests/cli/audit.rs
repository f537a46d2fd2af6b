//! `audit`, and the cases that `--fill` adds.

use std::collections::BTreeMap;
use std::fs;

use ladderpipe_grader::{Audit, Auditor, Lang};
use ladderpipe_io::report::{Format, Setup};

use crate::desk::*;

/// The findings about single cases, each as `finding id`.
fn about_cases(said: &Said) -> Vec<String> {
    let rows = said.column("finding").into_iter().zip(said.column("id"));
    let about_a_case = rows.filter(|(finding, _)| finding != "uncaught" && finding != "uncovered");
    about_a_case.map(|(finding, id)| format!("{finding} {id}")).collect()
}

fn ids_of(said: &Said, wanted: &str) -> Vec<String> {
    let rows = said.column("finding").into_iter().zip(said.column("id"));
    rows.filter(|(finding, _)| finding == wanted).map(|(_, id)| id).collect()
}

fn files_in(desk: &Desk, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let files = fs::read_dir(desk.path(folder)).unwrap().map(|entry| entry.unwrap());
    files.map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).unwrap())).collect()
}

#[test]
fn each_faulty_case_is_a_finding_and_not_trouble() {
    let desk = Desk::with(&[
        ("t/1.in", STAIRS),
        ("t/1.out", "2\n"),
        ("t/2.in", "2 1 2\n1 2\n"),
        ("t/3.in", "11 0 2\n"),
        ("t/3.out", "0\n"),
        ("t/4.in", SWAP),
        ("t/4.out", "3\n"),
        ("t/5.in", "2 0 1\n"),
        ("t/6.in", "3  2 4\n1 1\n2 2\n"),
        ("t/6.out", "2\n"),
    ]);
    let said = desk.run("audit t").exits(1);
    assert!(said.out.starts_with("finding,id,detail\n"));
    let expected =
        ["invalid 2", "out-of-bounds 3", "wrong-answer 4", "missing-answer 5", "duplicate 6"];
    assert_eq!(about_cases(&said), expected);
    desk.run("audit nowhere").exits(2);
}

#[test]
fn a_file_that_a_program_could_not_read_is_malformed() {
    let findings = |input: &[u8], answer: &[u8]| {
        let desk = Desk::new();
        desk.write("t/1.in", input);
        desk.write("t/1.out", answer);
        about_cases(&desk.run("audit t").exits(1))
    };
    let inputs = ["Case 1\n2 1 2\n1 1\n", "\u{FEFF}2 1 2\n1 1\n", "2 1 2 1 1\n", "2 1 2\r1 1\r"];
    for input in inputs {
        assert_eq!(findings(input.as_bytes(), b"1\n"), ["malformed 1"], "{input:?}");
    }
    let wide = utf16(&format!("\u{FEFF}{SWAP}"), u16::to_le_bytes);
    assert_eq!(findings(&wide, b"1\n"), ["malformed 1"]);
    for answer in ["1.0\n", "#1 1\n", "\u{FEFF}1\n"] {
        assert_eq!(findings(SWAP.as_bytes(), answer.as_bytes()), ["malformed 1"], "{answer:?}");
    }
    let several = findings(format!("{SWAP}{STAIRS}").as_bytes(), b"1\n2\n");
    assert!(!several.is_empty() && several.iter().all(|it| it.starts_with("malformed 1")));
    assert_eq!(findings(b"2 1 2 \r\n1 1", b"1"), [""; 0]);
}

#[test]
fn a_mistake_is_uncaught_until_a_case_fails_it() {
    let desk = Desk::with(&[("t/1.in", "3\n0 0 0\n0 0 0\n0 0 0\n"), ("t/1.out", "1\n")]);
    let said = desk.run("audit t").exits(1).tells("1 case catches");
    assert!(ids_of(&said, "uncaught").contains(&"goal-wall".into()));
    assert!(!ids_of(&said, "uncovered").is_empty());
    desk.write("t/2.in", "4\n0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 1\n");
    desk.write("t/2.out", "0\n");
    assert!(!ids_of(&desk.run("audit t"), "uncaught").contains(&"goal-wall".into()));
}

#[test]
fn a_mixed_folder_is_audited_for_each_problem_and_the_page_keeps_text_as_text() {
    let desk = Desk::with(&[("t.csv", "id,input,expected\n<b>x,2 1 2 1 1,1\n")]);
    desk.write("grid.in", GRID);
    desk.run("audit t.csv grid.in -o a.html").exits(1).tells("of 15684").tells("of 17070");
    let page = desk.read("a.html");
    assert!(page.contains("Problem 15684") && page.contains("Problem 17070"));
    assert!(page.contains("b&#62;x") && !page.contains("<b>x"));
}

#[test]
fn a_grid_that_turns_a_folder_into_17069_is_named() {
    let large = format!("17\n{}", format!("{}0\n", "0 ".repeat(16)).repeat(17));
    let desk = Desk::with(&[("t/small.in", GRID), ("t/large.in", &large)]);
    for command in ["audit t", "export t -o out"] {
        desk.run(command).tells("taken for 17069, since case large is past");
    }
}

#[test]
fn the_suites_have_no_holes() {
    let desk = Desk::new();
    for problem in [15684, 17070, 17069] {
        desk.run(&format!("export --suite --problem {problem} -o {problem}")).exits(0);
        let said = desk.run(&format!("audit {problem}"));
        assert_eq!([ids_of(&said, "uncaught"), ids_of(&said, "uncovered")], [[""; 0]; 2]);
    }
}

#[test]
fn fill_names_cases_as_the_folder_does_changes_none_and_adds_nothing_again() {
    let layouts = [
        ["1.in", "1.out", "2.in", "2.out"],
        ["input09.txt", "output09.txt", "input10.txt", "output10.txt"],
        ["case_007.in", "case_007.ans", "case_008.in", "case_008.ans"],
    ];
    for [input, answer, next_input, next_answer] in layouts {
        let desk = Desk::new();
        desk.write(&format!("t/{input}"), GRID);
        desk.write(&format!("t/{answer}"), "3");
        let before = files_in(&desk, "t");
        desk.run("audit t --fill").exits(0);
        let filled = files_in(&desk, "t");
        assert!(filled.len() <= 2 + 2 * 40);
        assert!(filled.contains_key(next_input) && filled.contains_key(next_answer), "{input}");
        assert!(before.iter().all(|(name, bytes)| filled[name] == *bytes));
        desk.run("grade t --strict").exits(0);
        desk.run("audit t --fill").exits(0).tells("No case was added");
        assert_eq!(files_in(&desk, "t"), filled);
    }
}

#[test]
fn fill_keeps_the_leading_zeros_of_a_folder_whose_names_are_mixed() {
    for (other, next) in [("small", "t/004"), ("7", "t/008"), ("edge1", "t/004")] {
        let desk = Desk::new();
        for name in ["002", "003", other] {
            desk.write(&format!("t/{name}.in"), GRID);
            desk.write(&format!("t/{name}.out"), "3");
        }
        assert!(desk.run("audit t --fill").exits(1).out.contains("duplicate"));
        desk.run(&format!("solve {next}.in")).exits(0);
    }
}

#[test]
fn fill_sends_a_table_or_an_archive_to_export() {
    let desk = Desk::with(&[("t.csv", "input,expected\n2 1 2 1 1,1\n")]);
    desk.write("t.zip", zipped(&[("1.in", SWAP.as_bytes()), ("1.out", b"1")]));
    for source in ["t.csv", "t.zip"] {
        desk.run(&format!("audit {source} --fill")).exits(2).tells("ladderpipe export");
    }
    assert_eq!(desk.names(), ["t.csv", "t.zip"]);
}

#[test]
#[ignore = "takes over a minute unoptimised; .ci/run runs it in release"]
fn a_filled_folder_fails_every_wrong_solution_of_the_tests() {
    let desk = Desk::new();
    build(&desk, "ladder");
    build(&desk, "pipe");
    let folders =
        [("ladder", 15684, SWAP, "1"), ("pipe", 17070, GRID, "3"), ("pipe", 17069, GRID, "3")];
    for (program, problem, input, answer) in folders {
        desk.write(&format!("{problem}/1.in"), input);
        desk.write(&format!("{problem}/1.out"), answer);
        desk.run(&format!("audit {problem} --fill")).exits(0);
        let listed = desk.shell(&format!("./{program} --list")).out;
        let is_wrong = |name: &&str| problem == 17069 || !name.starts_with("wide-");
        for name in listed.lines().filter(is_wrong) {
            let flags = format!("--cases {problem} --max-failures 1 --time-limit 30");
            let said = desk.run(&format!("judge --run './{program} {name}' {flags}"));
            assert_eq!(said.code, 1, "{name} passes {problem}");
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "it needs rustc, which Wine lacks")]
fn a_users_own_wrong_solution_is_uncaught_by_its_name() {
    let desk = Desk::with(&[
        ("t/1.in", SWAP),
        ("t/1.out", "1\n"),
        ("wrong/one.rs", "fn main() { println!(\"1\"); }"),
        ("wrong/two.rs", "fn main() { println!(\"2\"); }"),
    ]);
    let uncaught = ids_of(&desk.run("audit t --solutions wrong").exits(1), "uncaught");
    assert!(
        uncaught.contains(&"wrong/one.rs".into()) && !uncaught.contains(&"wrong/two.rs".into())
    );
    desk.write("wrong/three.rs", "fn main() { oops }");
    desk.run("audit t --solutions wrong").exits(2).tells("wrong/three.rs cannot be run");
}

/// A case with each fault, twelve copies of one, and a file that is no case.
fn messy_desk() -> Desk {
    let desk = Desk::with(&[
        ("t/invalid.in", "2 1 2\n1 2\n"),
        ("t/large.in", "11 0 2\n"),
        ("t/large.out", "0\n"),
        ("t/wrong.in", SWAP),
        ("t/wrong.out", "3\n"),
        ("t/missing.in", "2 0 1\n"),
        ("t/marked.in", "\u{FEFF}2 0 2\n"),
        ("t/marked.out", "0.0\n"),
        ("t/lone.out", "1\n"),
        ("t/notes.md", "Week 1\n"),
    ]);
    for number in 1..=13 {
        desk.write(&format!("t/{number}.in"), STAIRS);
        desk.write(&format!("t/{number}.out"), "2\n");
    }
    desk
}

fn on_a_terminal(desk: &Desk, lang: Lang, verbose: bool) -> String {
    let audit = Auditor::new().run(&[desk.path("t")]).unwrap();
    let setup = Setup { terminal: true, lang, verbose, ..Audit::setup() };
    let mut table = Format::Table.writer(setup, Vec::new());
    audit.write_rows(&mut table).unwrap();
    String::from_utf8(table.finish(&audit.summary()).unwrap()).unwrap()
}

#[test]
fn a_terminal_gets_each_hint_once_and_verbose_gets_every_finding() {
    let desk = messy_desk();
    let short = on_a_terminal(&desk, Lang::English, false);
    assert_eq!(short.matches("--fill").count(), 2, "{short}");
    assert!(short.contains("  wrong: the stored answer is 3, but the true one is 1\n"), "{short}");
    assert!(short.contains("duplicate (12): ") && short.contains("\n  and 2 more\n"), "{short}");
    assert_eq!(short.matches("touching-rungs").count(), 1, "{short}");

    let full = on_a_terminal(&desk, Lang::English, true);
    let said = desk.run("audit t --verbose").exits(1).tells("notes.md");
    let listed = full.lines().filter_map(|line| Some(line.strip_prefix("  ")?.split_once(": ")?.0));
    assert_eq!(listed.collect::<Vec<_>>(), said.column("id"));
}

#[test]
fn korean_is_for_the_terminal_and_the_page_and_not_for_cells() {
    let desk = messy_desk();
    let said = desk.run("audit t --lang ko -o - -o a.html").exits(1).tells("고칠 점 ");
    assert_eq!(said.out, desk.run("audit t").out);
    let page = desk.read("a.html");
    assert!(page.contains("<html lang=\"ko\">") && page.contains("lone.out"));
    let body = page.split_once("<body>").unwrap().1;
    let words = body.split('<').filter_map(|part| Some(part.split_once('>')?.1));
    let listing = on_a_terminal(&desk, Lang::Korean, true);
    for text in words.chain([&*listing, &*said.err]) {
        assert!([" the ", " is ", " a ", " of "].iter().all(|it| !text.contains(it)), "{text}");
    }
}
