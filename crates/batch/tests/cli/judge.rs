mod baseline;
mod causes;
mod class;
mod clean;
mod diagnosis;
mod evidence;
#[cfg(target_os = "linux")]
mod sandbox;
mod settings;
mod trouble;
mod warm;

use crate::desk::*;

/// The answer to this case is 0.
const BARE: (&str, &str) = ("t.in", "2 0 1");

/// Judges with these variables added to the environment.
fn run_with(desk: &Desk, variables: &[(&str, &str)], line: &str) -> Said {
    desk.command(line).envs(variables.iter().copied()).output().unwrap().into()
}

/// Puts a shell script in the desk's `bin`, and gives a `PATH` that starts there.
fn stand_in(desk: &Desk, name: &str, script: &str) -> String {
    desk.write(&format!("bin/{name}"), format!("#!/bin/sh\n{script}\n"));
    desk.shell(&format!("chmod +x bin/{name}")).exits(0);
    format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap())
}

fn with_cases() -> Desk {
    Desk::with(&[("t/1.in", "2 0 1"), ("t/2.in", SWAP), ("t/3.in", STAIRS), ("t/4.in", "3 0 3")])
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn max_failures_skips_the_rest_just_as_a_serial_run_would() {
    let desk = with_cases();
    let verdicts = |flags| {
        desk.run(&format!("judge --run 'echo 0' --cases t -j 3 {flags}")).exits(1).column("verdict")
    };
    assert_eq!(verdicts(""), ["AC", "WA", "WA", "AC"]);
    assert_eq!(verdicts("--max-failures 1"), ["AC", "WA", "SKIP", "SKIP"]);
    let said = desk.run("judge --run 'echo 0' --problem 17070").exits(1);
    assert!(said.out.starts_with(
        "id,problem,answer,expected,verdict,detail,solution,time_ms,memory_kib,mistake\n"
    ));
    assert_eq!(said.column("verdict").iter().filter(|verdict| *verdict == "WA").count(), 1);
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn programs_get_clean_input_and_output_is_compared_as_words() {
    let desk = Desk::new();
    desk.write("t.in", utf16("\u{FEFF}Input:\r\n3\u{A0}2  4 2 2\t1 1\r\n", u16::to_le_bytes));
    desk.run(r#"judge --run "sh -c 'cat > seen; printf \"\\n  2 \\r\\n\\n\"'" --cases t.in --sandbox off"#)
        .exits(0);
    assert_eq!(desk.read("seen"), STAIRS);
    for output in ["2 2", "02", "2.0", "$(echo 2)"] {
        assert_eq!(
            desk.run(&format!("judge --run 'echo {output}' --cases t.in"))
                .exits(1)
                .column("answer"),
            [output]
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn a_case_with_a_wrong_stored_answer_is_run_against_the_true_one() {
    let desk = with_cases();
    desk.write("t/2.out", "0");
    let said = desk.run(&format!("judge --run '\"{BINARY}\" solve' --cases t")).exits(0);
    said.tells("the stored answer is 0, but the true one is 1");
    let said = desk.run("judge --run 'echo 0' --cases t/1.in --cases t/2.in").exits(1);
    assert_eq!([said.column("verdict"), said.column("expected")], [["AC", "WA"], ["0", "1"]]);
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn a_case_past_the_bounds_says_so_when_it_fails_and_moves_no_mark() {
    let desk = Desk::with(&[("t/1.in", GRID), ("t/2.in", &format!("17{}", " 0".repeat(289)))]);
    let judge = "judge --run 'echo 3' --problem 17070 --cases t";
    let details = desk.run(judge).exits(1).column("detail");
    assert!(details[1].contains("past the statement's bounds (N is 17"), "{details:?}");
    desk.run(&format!("{judge} --gradebook g.csv")).exits(0).tells("left out 1 case");
    assert!(desk.read("g.csv").contains(",AC,100,"));
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn a_students_page_shows_a_sample_but_nothing_of_a_private_case() {
    let open = format!("8{}", " 0".repeat(64));
    let desk = Desk::with(&[("t/secret.in", &open), ("u/sample.in", &open)]);
    // It fails only on a large case, so shrinking cannot help, and it repeats what it has read.
    let command = r#"--run "sh -c 'read n; test \$n = 8 || exit 0; echo side \$n >&2; exit 1'""#;
    for (cases, is_shown) in [("t", false), ("u", true)] {
        desk.run(&format!("judge {command} --cases {cases} --feedback {cases}-pages")).exits(1);
        let page = desk.shell(&format!("cat {cases}-pages/*")).out;
        assert_eq!(page.contains("side 8"), is_shown, "{page}");
        assert_eq!(page.contains("0 0 0 0 0 0 0 0"), is_shown, "{page}");
        assert!(!page.contains("secret"), "{page}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn judge_audit_and_export_take_the_same_cases_for_the_same_problem() {
    let large = format!("17\n{}", format!("{}1\n", "0 ".repeat(16)).repeat(17));
    let desk = Desk::with(&[
        ("boj/17069/tests/1.in", GRID),
        ("by-id/17069/1.in", GRID),
        ("by-column.csv", &format!("problem,input\n17069,\"{GRID}\"\n")),
        ("by-size/1.in", GRID),
        ("by-size/2.in", &large),
        ("unnamed/1.in", GRID),
    ]);
    for (source, problem, limit) in [
        ("boj/17069/tests", 17069, "500ms"),
        ("by-id", 17069, "500ms"),
        ("by-column.csv", 17069, "500ms"),
        ("by-size", 17069, "500ms"),
        ("unnamed", 17070, "1s"),
        ("boj/17069/tests --problem 17070", 17070, "1s"),
    ] {
        desk.run(&format!("audit {source}")).tells(&format!("known mistakes of {problem}"));
        desk.run(&format!("export {source}")).tells(&format!("of {problem} written"));
        desk.run(&format!("judge --run 'echo 3' --cases {source}"))
            .tells(&format!("ms of {limit},"));
    }
    // A solution that names its problem keeps that problem's limits.
    desk.run("judge --run 'sh -c \"echo 3\" 17070' --cases boj/17069/tests").tells("ms of 1s,");
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn stress_finds_what_the_cases_miss_and_save_writes_just_the_input() {
    let desk = with_cases();
    let said = desk
        .run("judge --run 'echo 0' --cases t/1.in --stress 60 --seed 4 --save small.in")
        .exits(1)
        .tells("right answer");
    assert!(said.column("id")[1].starts_with("stress-4/002-"));
    assert_eq!(desk.read("small.in"), "2 1 1\n1 1\n");
    desk.run(&format!("judge --run '\"{BINARY}\" solve' --cases t --stress 0.2 --save none.in"))
        .exits(0)
        .tells("fresh case");
    assert!(!desk.path("none.in").exists());
}

#[test]
#[cfg_attr(windows, ignore = "it needs rustc, which Wine lacks")]
fn a_class_is_built_outside_its_folder_and_gets_a_scoreboard() {
    let desk = Desk::with(&[
        ("17070/kim.rs", "fn main() { println!(\"1\"); }"),
        ("17070/lee/a b.rs", "fn main() { oops }"),
        ("17070/notes.md", ""),
    ]);
    let said = desk
        .run("judge 17070 --format table")
        .exits(1)
        .tells("in no known language: 17070/notes.md");
    for part in
        ["CE  17070/lee/a b.rs", "cannot find value `oops`", "│ 17070/kim.rs", "first failure"]
    {
        assert!(said.out.contains(part), "{part} is not in {}", said.out);
    }
    desk.write("t.in", format!("3{}", " 0".repeat(9)));
    let said = desk.run("judge 17070 --cases t.in").exits(1);
    assert_eq!(
        [said.column("solution"), said.column("verdict")],
        [["17070/kim.rs", "17070/lee/a b.rs"], ["AC", "CE"]]
    );
    assert_eq!(desk.shell("find 17070 -type f | wc -l").out.trim(), "3");
}

#[test]
#[ignore = "needs gcc, g++, a JDK and Python; .ci/run runs it"]
fn c_cpp_java_and_python_are_judged_from_source() {
    let (desk, data) = (Desk::new(), repository().join("data"));
    let verdicts = |problem: &str, cases: &str| {
        let mut judge = desk.command("judge --time-limit 30 --format table --cases");
        Said::from(
            judge.arg(data.join(cases)).arg(data.join("solutions").join(problem)).output().unwrap(),
        )
        .out
    };
    let board = verdicts("15684", "ladder") + &verdicts("17070", "pipe");
    for name in [
        "15684/right.cpp",
        "15684/Right.java",
        "15684/right.py",
        "17070/right.c",
        "17070/Right.java",
        "17070/right.py",
    ] {
        assert!(
            board.lines().any(|line| line.contains(name) && line.contains("30/30")),
            "{name}: {board}"
        );
    }
    for name in ["15684/spare_line.cpp", "17070/cuts_corners.py"] {
        Said::from(
            desk.command("judge --time-limit 30")
                .arg(data.join("solutions").join(name))
                .output()
                .unwrap(),
        )
        .exits(1)
        .tells("WA  ");
    }
}

#[test]
#[ignore = "needs a JDK and Python; .ci/run runs it"]
fn sources_are_taken_as_students_save_them() {
    let java = "package 알고리즘.week3;\n// 사다리 조작\npublic class BOJ { public static void main(String[] a) { System.out.println(\"영\".length() - 1); } }";
    let hungry = "class A { public static void main(String[] a) { System.out.println(new int[1 << 28].length); } }";
    let desk = Desk::with(&[
        ("t.in", "2 0 1"),
        ("s/1 풀이.java", &format!("\u{FEFF}{java}")),
        ("s/4.py", "print(0"),
        ("s/5.java", hungry),
    ]);
    desk.write("s/2.java", cp949(java));
    desk.write("s/3.py", cp949("# 영\nprint(0)"));
    let endless = "class A { static int f() { return f() + 1; } public static void main(String[] a) { f(); } }";
    desk.write("A.java", endless);
    assert!(
        desk.run("judge A.java --cases t.in").column("detail")[0].contains("StackOverflowError")
    );
    assert_eq!(
        desk.run("judge s --cases t.in --memory-limit 256").column("verdict"),
        ["AC", "AC", "AC", "CE", "MLE"]
    );
}
