//! What Baekjoon gave each language.

use super::BARE;
use crate::desk::*;

#[test]
#[ignore = "needs g++, a JDK and Node; .ci/run runs it"]
fn programs_that_lean_on_baekjoons_settings_pass() {
    let java = r#"class Main {
        static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }
        public static void main(String[] a) {
            int boj = Integer.getInteger("BOJ") + Integer.getInteger("ONLINE_JUDGE");
            System.out.println(depth(3000000) - 3000000 + boj + "영".getBytes().length - 5);
        }
    }"#;
    let desk = Desk::with(&[
        BARE,
        ("s/Main.java", java),
        ("s/deep.js", "const f = n => n ? f(n - 1) + 1 : 0; console.log(f(200000) - 200000)"),
        (
            "s/14.cpp",
            "#include <iostream>\nusing namespace std; int size; int main() { cout << size; }",
        ),
        (
            "s/23.cpp",
            "#include <iostream>\n#include <string>
            int main() { std::cout << std::string(\"a\").contains(\"b\"); }",
        ),
    ]);
    desk.run("judge s --cases t.in --time-limit 30").exits(0);
}

#[test]
#[ignore = "needs PyPy; .ci/run runs it"]
fn pypy_and_rust_get_their_extras_on_the_ladder_only() {
    let desk = Desk::with(&[BARE, ("a.py", "print(0)"), ("a.rs", "fn main() { print!(\"0\") }")]);
    desk.run("judge a.py --cases t.in").tells("(pypy3)").tells("ms of 8s").tells("MB of 1152");
    desk.run("judge a.rs --cases t.in").tells("ms of 2s").tells("MB of 528");
    desk.write("grid.in", GRID);
    desk.run("judge a.py --cases grid.in").tells("ms of 1s").tells("MB of 512");
}

#[test]
#[ignore = "needs Node, PyPy and CPython 3.10; .ci/run runs it"]
fn other_spellings_of_stdin_and_newer_python_pass() {
    let node = |path| format!("console.log(require('fs').readFileSync('{path}', 'utf8')[2])");
    let desk = Desk::with(&[
        BARE,
        ("s/1.js", &node("/dev/stdin")),
        ("s/2.js", &node("dev/stdin")),
        ("s/3.js", &node("./dev/stdin")),
        ("s/4.py", "match 0:\n    case 0: print(0)"),
    ]);
    desk.run("judge s --cases t.in").exits(0);
}
