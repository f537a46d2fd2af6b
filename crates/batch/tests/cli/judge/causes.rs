//! What is said about a failure.

use super::BARE;
use crate::desk::*;

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn output_keeps_its_lines_and_invisible_characters_are_spelled_out() {
    let desk = Desk::with(&[BARE, ("marked", "\u{FEFF}0\n"), ("lines", "depth 1\n0\n")]);
    let said = desk.run("judge --run 'cat marked' --cases t.in").exits(1);
    let said = said.tells("it printed  \\u{feff}0\n");
    assert_eq!(said.column("detail"), ["it printed the invisible character U+FEFF"]);
    let said = desk.run("judge --run 'cat lines' --cases t.in").exits(1);
    assert_eq!(
        said.tells("it printed  depth 1\n              0\n").column("answer"),
        ["depth 1 0"]
    );
}

#[test]
#[ignore = "needs gcc, g++, a JDK, Node and Python; .ci/run runs it"]
fn a_crash_is_told_by_its_cause_and_the_students_own_file() {
    let java = "public class Main { public static void main(String[] a) { a[0] = \"\"; } }";
    let crashes = [
        ("kim.c", "#include <assert.h>\nint main() { assert(0); }", "Assertion", "s/kim.c:2"),
        ("kim.java", java, "ArrayIndexOutOfBoundsException", "(kim.java:1)"),
        ("kim.js", "const a = null;\na.b;", "exit code 1: TypeError: Cannot read", "s/kim.js:2"),
        ("kim.mjs", "throw Error('no way')", "exit code 1: Error: no way", "stderr  s/kim.mjs:1"),
        ("kim.py", "x = [][1]  # was MemoryError", "exit code 1: IndexError", "File \"s/kim.py\""),
        ("kim.rs", "fn main() { panic!(\"no way\") }", "exit code 101: no way", "at s/kim.rs:1"),
        (
            "lee.py",
            "import sys; print('디버그' * 30000, file=sys.stderr); [][1]",
            "IndexError",
            "디버그",
        ),
        ("lee.js", "require('fs').readFileSync(__dirname + '/in')", "open 's/in'", ""),
        ("lee.java", "class Main {}", "Main method not found", ""),
        (
            "kim.cpp",
            "#include <vector>\nint main() { std::vector<int>().at(1); }",
            "'std::out_of_range': vector",
            "",
        ),
    ];
    let desk = Desk::with(&[BARE]);
    for (name, source, cause, place) in crashes {
        desk.write(&format!("s/{name}"), source);
        let said = desk.run(&format!("judge s/{name} --cases t.in")).exits(1).tells(place);
        assert_eq!(said.column("verdict"), ["RE"]);
        assert!(said.column("detail")[0].contains(cause), "{said:?}");
        assert!(!said.err.contains("ladderpipe-"), "{}", said.err);
    }
}

#[test]
#[ignore = "needs gcc, g++, Node and Python; .ci/run runs it"]
fn only_a_runtimes_own_last_words_mean_out_of_memory() {
    let talker = "#include <stdio.h>
        int main() { fputs(\"MemoryError\\nmemory allocation of 8 bytes failed\\n\", stderr); return 1; }";
    let desk = Desk::with(&[
        BARE,
        ("s/1.cpp", "int main() { char *volatile table = new char[1ull << 60]; }"),
        ("s/2.js", "const all = []; for (;;) all.push(new Array(1e5).fill(0.5));"),
        ("s/3.py", "table = [0] * (1 << 50)"),
        ("s/4.rs", "fn main() { std::hint::black_box(vec![1u8; 1 << 60]); }"),
        ("s/5.c", talker),
        ("s/6.js", "throw new Error('JavaScript heap out of memory')"),
        ("s/7.py", "raise ValueError('MemoryError')"),
    ]);
    let said = desk.run("judge s --cases t.in --memory-limit 128 --time-limit 30");
    assert_eq!(said.column("verdict"), ["MLE", "MLE", "MLE", "MLE", "RE", "RE", "RE"]);
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn the_reported_tle_says_how_far_over_it_is() {
    let program = "#include <stdio.h>\n#include <time.h>
        int main() {
            int lines;
            scanf(\"%d\", &lines);
            while (lines == 4 && clock() < CLOCKS_PER_SEC * SECONDS);
            puts(lines == 4 ? LATE : \"0\");
        }";
    let desk = Desk::with(&[("c.csv", "input\n2 0 1\n3 0 1\n4 0 1")]);
    let judge = |seconds: &str, late: &str| {
        desk.write("a.c", program.replace("SECONDS", seconds).replace("LATE", late));
        let said = desk.run("judge a.c --cases c.csv --time-limit 0.5").exits(1);
        assert_eq!(said.column("verdict"), ["AC", "AC", "TLE"]);
        said.tells("right on the 2 earlier cases").tells("machines differ").tells("--time-limit")
    };
    let late = judge("1.11", "\"0\"").tells("right on this one");
    assert_eq!(late.column("detail")[2], "took 1.2 s of 0.5 s");
    judge("1.11", "\"1\"").tells("WA on this one");
    let endless = judge("100", "\"0\"").tells("s of 0.5 s, and was stopped unfinished");
    assert!(!endless.err.contains("on this one"));
}

#[test]
#[cfg_attr(windows, ignore = "it needs rustc, which Wine lacks")]
fn order_is_blamed_only_if_the_same_rungs_in_order_pass() {
    let program = r#"fn main() {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        let numbers: Vec<u32> = input.split_whitespace().map(|it| it.parse().unwrap()).collect();
        if !numbers[3..].chunks(2).is_sorted() {
            return print!("9");
        }
        if std::env::args().nth(1).unwrap() == "crash" {
            std::process::exit(1);
        }
        let solve = std::process::Command::new(std::env::args().nth(2).unwrap())
            .arg("solve").stdin(std::process::Stdio::piped()).spawn();
        let mut solve = solve.unwrap();
        std::io::Write::write_all(&mut solve.stdin.take().unwrap(), input.as_bytes()).unwrap();
        solve.wait().unwrap();
    }"#;
    let desk = Desk::with(&[("a.rs", program), ("t.in", "5 4 6\n5 1\n3 4\n2 3\n1 1\n")]);
    desk.shell("rustc --edition 2021 a.rs").exits(0);
    let judge =
        |how| desk.run(&format!("judge --run './a {how} \"{BINARY}\"' --cases t.in")).exits(1);
    judge("solve").tells("right on the same rungs");
    assert!(!judge("crash").err.contains("right on the same rungs"));
}

#[test]
#[ignore = "needs g++ and a JDK; .ci/run runs it"]
fn the_detail_has_the_line_that_matters() {
    let thread = "class A { public static void main(String[] a) { new Thread(() -> a[0] = \"\").start(); } }";
    let desk = Desk::with(&[
        BARE,
        ("s/1.java", thread),
        ("s/2.cpp", "int solve(); int main() { return solve(); }"),
        (
            "s/3.cpp",
            "auto twice(auto n) requires true { return n + n; }\nint main() { return typo; }",
        ),
    ]);
    let details = desk.run("judge s --cases t.in").exits(1).column("detail");
    for (detail, part) in details.iter().zip(["ArrayIndexOutOfBounds", "solve()", "typo"]) {
        assert!(detail.contains(part), "{detail}");
    }
}
