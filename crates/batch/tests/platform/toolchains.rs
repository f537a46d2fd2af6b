//! Finding and using toolchains as people have them.

use crate::desk::*;
use crate::stand_ins::place;

const CASES: (&str, &str) = ("c.csv", "input\n2 0 1\n3 0 1\n4 0 1\n");

/// Judges with only the desk's `bin` on the `PATH`.
fn judge(desk: &Desk, arguments: &str) -> Said {
    let mut command = desk.command(&format!("judge --cases c.csv --time-limit 30 {arguments}"));
    command.env("PATH", desk.path("bin")).env("JAVA_HOME", desk.path("내 jdk")).env("SECRET", "1");
    command.output().unwrap().into()
}

pub(crate) fn a_source_is_built_with_a_large_stack_and_the_header_of_gcc() {
    let desk = Desk::with(&[CASES, ("1반/김 철수.cpp", "int main() {}\r\n")]);
    desk.write("1반/이영희.cpp", cp949("오류"));
    place(&desk, "bin/g++");
    let said = judge(&desk, "1반 -j 1 --sandbox off").exits(1).tells("이영희.cpp:1:1: error: 오류");
    assert_eq!(said.column("verdict"), ["AC", "AC", "AC", "CE", "CE", "CE"]);
    assert_eq!(said.column("solution")[0], "1반/김 철수.cpp");
}

pub(crate) fn a_python_that_is_a_stub_is_passed_over() {
    let desk = Desk::with(&[CASES, ("a.py", "")]);
    place(&desk, "bin/pypy3");
    place(&desk, "bin/python");
    judge(&desk, "a.py").exits(2).tells("Microsoft Store");
    let real = if cfg!(windows) { "py" } else { "python3" };
    place(&desk, &format!("bin/{real}"));
    judge(&desk, "a.py").exits(0).tells(&format!("({real})"));
}

pub(crate) fn a_jdk_is_found_through_java_home() {
    let desk = Desk::with(&[CASES, ("A.java", "public class 사다리 { void main() {} }")]);
    judge(&desk, "A.java").exits(2).tells("javac was not found");
    place(&desk, "내 jdk/bin/javac");
    place(&desk, "내 jdk/bin/java");
    judge(&desk, "A.java").exits(0);
}

pub(crate) fn with_no_sandbox_auto_says_so_once_and_on_refuses() {
    let desk = Desk::with(&[CASES, ("a.cpp", ""), ("b.cpp", "")]);
    place(&desk, "bin/g++");
    assert_eq!(judge(&desk, "a.cpp b.cpp").exits(0).err.matches("no sandbox here").count(), 1);
    assert!(!judge(&desk, "a.cpp --sandbox off").exits(0).err.contains("sandbox"));
    assert_eq!(judge(&desk, "a.cpp --sandbox on").exits(2).tells("no sandbox here").out, "");
}
