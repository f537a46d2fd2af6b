//! Finding the lines that are to blame, with real compilers.

use std::path::PathBuf;
use std::time::Duration;

use ladderpipe_runner::{Builder, Limits, Outcome, Program, Run, Sandbox};
use tempfile::TempDir;

use crate::runner;

struct Student {
    folder: TempDir,
    builder: Builder,
}

impl Student {
    fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), builder: Builder::new(Sandbox::Auto) }
    }

    fn saves(&self, name: &str, source: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        std::fs::write(&path, source).unwrap();
        path
    }

    fn builds(&self, name: &str, source: &str) -> Program {
        self.builder.build(&self.saves(name, source)).unwrap()
    }

    fn builds_with_sanitizers(&self, name: &str, source: &str) -> Program {
        self.builder.with_sanitizers(&self.builds(name, source)).unwrap().unwrap()
    }
}

fn limits() -> Limits {
    Limits::new(Duration::from_secs(30), 512)
}

fn run(program: &Program, input: &str) -> Run {
    runner().run(program, input.as_bytes(), limits()).unwrap()
}

fn blamed(run: &Run) -> Vec<String> {
    run.bad_indexes.iter().map(|bad| format!("{}: {}", bad.line, bad.what)).collect()
}

#[test]
#[ignore = "needs gcc with its sanitizers; .ci/run runs it"]
fn c_runs_on_past_each_bad_index_and_may_leak() {
    let source = r#"#include <stdio.h>
        #include <stdlib.h>
        int rung[11][11];
        int main(void) {
            int n; scanf("%d", &n);
            rung[3][n] = 1;
            int *row = malloc(11 * sizeof(int));
            row[n] = 2;
            row = 0; puts("done");
        }"#;
    let program = Student::new().builds_with_sanitizers("풀이 1.c", source);
    assert_eq!(program.is_confined(), Sandbox::check().is_ok());
    let bad = run(&program, "11");
    let expected = [
        "6: index 11 out of bounds for type 'int [11]'",
        "8: write out of bounds of an array on the heap",
    ];
    assert_eq!(blamed(&bad), expected);
    assert_eq!(bad.bad_indexes[0].source, "rung[3][n] = 1;");
    assert_eq!(bad.stdout, b"done\n");
    let good = run(&program, "10");
    assert_eq!((good.outcome, good.bad_indexes), (Outcome::Exited(0), vec![]));
}

#[test]
#[ignore = "needs g++ with its sanitizers; .ci/run runs it"]
fn the_containers_of_cpp_are_checked() {
    let source = r#"#include <array>
        #include <iostream>
        #include <vector>
        int main() {
            int n; std::cin >> n;
            std::vector<std::string> words(2); words.reserve(99); std::array<int, 2> pair{};
            if (n == 2) words[n].size();
            if (n == 3) pair[n]++;
            if (n == 4) words[0][n]++;
            if (n == 5) words.at(n);
            if (n == 6) std::abort();
        }"#;
    let program = Student::new().builds_with_sanitizers("a.cpp", source);
    for (input, line, container) in
        [("2", 7, "vector"), ("3", 8, "array"), ("4", 9, "string"), ("5", 10, "vector")]
    {
        let expected = format!("{line}: index out of bounds for a std::{container}");
        assert_eq!(blamed(&run(&program, input)), [expected]);
    }
    assert_eq!(run(&program, "6").bad_indexes, []);
}

#[test]
#[ignore = "needs a JDK; .ci/run runs it"]
fn java_gives_its_deepest_line_from_a_new_jvm_and_a_warm_one() {
    let source = "class Kim {
        static int at(int i) { return new java.util.ArrayList<Integer>().get(i); }
        public static void main(String[] a) throws Exception { at(1 / (System.in.read() - '0')); }
    }";
    let student = Student::new();
    let program = student.builds("lee.java", source);
    assert!(student.builder.with_sanitizers(&program).unwrap().is_none());
    let bad = run(&program, "1").bad_indexes;
    assert_eq!(bad[0].line, 2);
    assert!(bad[0].what.to_string().starts_with("IndexOutOfBoundsException: Index"), "{bad:?}");
    let warm = runner().run_warm(&program, &[b"1", b"0"], limits()).unwrap();
    let found: Vec<_> = warm.into_iter().map(|run| run.unwrap().bad_indexes).collect();
    assert_eq!(found, [bad, vec![]]);
}

#[test]
#[ignore = "needs Python and rustc; .ci/run runs it"]
fn python_and_rust_give_their_deepest_lines() {
    let student = Student::new();
    let python = "def at(i):\n    return [0][i]\nat(int(input()))\n[].pop()\nopen('input.txt')";
    let python = student.builds("a.py", python);
    assert_eq!(blamed(&run(&python, "1")), ["2: IndexError: list index out of range"]);
    assert_eq!(run(&python, "0").bad_indexes, []);
    assert_eq!(python.file_uses()[0].line, 5);

    let rust = student.builds("a.rs", "fn main() {\n    vec![0][std::env::args().count()];\n}");
    assert_eq!(
        blamed(&run(&rust, "")),
        ["2: index out of bounds: the len is 1 but the index is 1"]
    );
}

#[test]
#[ignore = "needs gcc and g++; .ci/run runs it"]
fn only_cpp_that_is_saved_as_c_builds_as_cpp() {
    let student = Student::new();
    let builds = |name, text| {
        let source = ladderpipe_runner::ProgramFile::read(&student.saves(name, text)).unwrap();
        student.builder.builds_as_cpp(&ladderpipe_runner::Project::alone(source.into()))
    };
    assert!(builds("a.c", "#include <cstdio>\nint main() { std::puts(\"0\"); }"));
    assert!(!builds("c.c", "int main(void) { oops }"));
    assert!(!builds("d.cpp", "int main() {}"));
}
