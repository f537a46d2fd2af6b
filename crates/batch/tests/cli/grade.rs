use crate::desk::*;

#[test]
fn our_own_data_passes_under_both_engines() {
    let desk = Desk::new();
    let data = repository().join("data");
    let grade = |source: &str, flags: &str| {
        Said::from(desk.command(&format!("grade {flags}")).arg(data.join(source)).output().unwrap())
    };
    grade("", "").exits(0).tells("72 cases: 72 AC");
    grade("ladder", "--engine backtrack --strict").exits(0);
    grade("pipe", "--engine backtrack --strict").exits(0);
}

#[test]
fn an_unchecked_case_never_passes_and_trouble_outranks_a_difference() {
    let desk = Desk::with(&[
        ("1.in", SWAP),
        ("1.out", "1\n"),
        ("2.in", GRID),
        ("2.out", "4\n"),
        ("3.in", STAIRS),
        ("4.in", SWAP),
        ("4.out", "\n"),
    ]);
    let said = desk.run("grade .").exits(1);
    assert_eq!(said.column("verdict"), ["AC", "WA", "MISSING", "MISSING"]);
    assert_eq!([&said.column("answer")[1], &said.column("expected")[1]], ["3", "4"]);
    for (stored, cause) in [
        ("one", "4.out:1: the answer `one` is not a whole number"),
        ("1\n1", "4.out:2: `1` is one answer too many for 1 case"),
    ] {
        desk.write("4.out", stored);
        assert_eq!(desk.run("grade .").exits(2).column("detail")[3], cause);
        desk.run("solve .").exits(0);
    }
}

#[test]
fn a_lone_file_finds_its_answer() {
    let desk =
        Desk::with(&[("1.in", SWAP), ("1.ans", "1"), ("input/2.txt", GRID), ("output/2.txt", "3")]);
    assert_eq!(desk.run("grade 1.ans 1.in input/2.txt").exits(0).column("id"), ["1", "2"]);
    desk.run("grade nowhere").exits(2).tells("nowhere");
    desk.run("grade output").exits(2).tells("no case found");
}

#[test]
fn answers_from_elsewhere_replace_the_stored_ones() {
    let desk = Desk::with(&[
        ("mine/1.out", "1"),
        ("mine/2.txt", "4"),
        ("mine/sub/3.out", "debug\n2"),
        ("mine/9.out", "0"),
        ("t.csv", "id,input,expected\n1,2 1 2 1 1,5\n7,2 0 1,0\n"),
    ]);
    for (name, case) in [("1", SWAP), ("2", GRID), ("sub/3", STAIRS), ("4", SWAP)] {
        desk.write(&format!("cases/{name}.in"), case);
        desk.write(&format!("cases/{name}.out"), "1");
    }
    let said = desk
        .run("grade cases --answers mine")
        .exits(1)
        .tells("mine/9.out: an answer with no input");
    assert_eq!(said.column("verdict"), ["AC", "WA", "MISSING", "WA"]);
    assert_eq!(desk.run("grade t.csv --answers mine").column("verdict"), ["AC", "MISSING"]);
}

#[test]
fn an_answer_that_a_spreadsheet_rounded_is_named() {
    let table = format!("input,expected\n16{},3.39799E+06\n", " 0".repeat(256));
    Desk::new().feed("grade -", table).exits(2).tells("`3.39799E+06` has been rounded");
}

#[test]
fn among_outputs_out_comes_before_ans_and_only_plain_digits_pass() {
    let desk = Desk::with(&[
        ("t/1.in", SWAP),
        ("t/2.in", SWAP),
        ("o/1.out", "7"),
        ("o/1.ans", "1"),
        ("o/2.out", "1.0"),
    ]);
    let said = desk.run("grade t --answers o").exits(1);
    assert!(said.column("verdict") == ["WA", "WA"] && !said.err.contains("warning"));
}

#[test]
fn a_second_answer_to_a_case_never_replaces_the_first() {
    for answers in ["#1 7\n#1 1\n", "1\n#5 7\n", "7\n#1 1\n"] {
        Desk::new()
            .feed("grade -", format!("{SWAP}{answers}"))
            .exits(2)
            .tells("one answer too many");
    }
}

#[test]
fn a_stored_answer_is_never_graded_in_the_place_of_a_missing_output() {
    let cases = [("t/1.in", SWAP), ("t/1.ans", "1"), ("t/2.in", GRID), ("t/2.ans", "3")];
    let verdicts = |others: &[(&str, &str)], folder: &str| {
        let desk = Desk::with(&[&cases[..], others].concat());
        desk.run(&format!("grade t --answers {folder}")).column("verdict")
    };
    assert_eq!(verdicts(&[("t/1.out", "1")], "t"), ["AC", "MISSING"]);
    assert_eq!(verdicts(&[], "t"), ["MISSING", "MISSING"]);
    let copies = [("o/1.ans", "1"), ("o/2.ans", "3")];
    for output in ["o/1.out", "o/1.txt", "o/1.res"] {
        assert_eq!(verdicts(&[&copies[..], &[(output, "7")]].concat(), "o"), ["WA", "MISSING"]);
    }
    // With nothing else beside them, they are what the program wrote.
    assert_eq!(verdicts(&copies, "o"), ["AC", "AC"]);
    assert_eq!(verdicts(&[("t/3.in", "2 0 1\n0\n"), ("o/1.out", "1")], "o")[2], "MISSING");
    Desk::with(&cases).run("grade t --answers t").exits(1).tells("t/2.ans: a stored answer");
}
