//! Our own failure is never the student's verdict.

use super::{BARE, run_with, stand_in};
use crate::desk::*;

const RIGHT_IN_RUST: &str = "fn main() { print!(\"0\") }";

#[test]
fn a_missing_tool_or_a_bad_command_is_trouble() {
    let desk = Desk::with(&[("a.cpp", ""), ("a.xyz", "")]);
    run_with(&desk, &[("PATH", "")], "judge a.cpp --problem pipe")
        .exits(2)
        .tells("g++ or c++ or clang++ was not found");
    desk.run("judge --run nothing-here --problem pipe")
        .exits(2)
        .tells("nothing-here was not found");
    desk.run("judge --run ./a.xyz --problem pipe").exits(2).tells("cannot start");
    desk.run("judge a.xyz --problem pipe").exits(2).tells("--run");
    desk.run("judge --run cat").exits(2).tells("which problem?");
}

#[test]
#[cfg_attr(windows, ignore = "it needs rustc, which Wine lacks")]
fn a_compiler_that_is_killed_or_broken_is_named_and_its_solution_keeps_a_row() {
    let desk = Desk::with(&[BARE, ("s/a.c", "int main() {}"), ("s/b.rs", RIGHT_IN_RUST)]);
    let killed_part = "gcc: fatal error: Killed signal terminated program cc1";
    for (script, cause) in [
        ("kill -KILL $$", "gcc did not finish: it was killed by SIGKILL"),
        ("exit 137", "gcc did not finish: it was killed"),
        (&format!("echo '{killed_part}' >&2; exit 1"), killed_part),
        ("echo 'cannot execute cc1' >&2; exit 1", "fails on any program: cannot execute cc1"),
    ] {
        let path = stand_in(&desk, "gcc", script);
        let said =
            run_with(&desk, &[("PATH", &path)], "judge s --cases t.in").exits(2).tells(cause);
        assert_eq!(said.column("solution"), ["s/a.c", "s/b.rs"]);
        assert_eq!(said.column("verdict"), ["INVALID", "AC"]);
        assert!(said.column("detail")[0].contains(cause));
    }
}

#[test]
#[cfg_attr(windows, ignore = "it needs rustc, which Wine lacks")]
fn a_source_that_quotes_a_killed_compiler_still_does_not_compile() {
    let source = "compile_error!(\"Killed signal terminated program cc1\"); fn main() {}";
    let desk = Desk::with(&[BARE, ("a.rs", source)]);
    assert_eq!(desk.run("judge a.rs --cases t.in").exits(1).column("verdict"), ["CE"]);
}

#[test]
#[cfg_attr(windows, ignore = "it needs rustc, which Wine lacks")]
fn a_solution_that_cannot_be_read_keeps_a_row_and_a_place_on_the_scoreboard() {
    let desk = Desk::with(&[BARE, ("s/b.rs", RIGHT_IN_RUST)]);
    desk.shell("ln -s nowhere s/a.rs").exits(0);
    let said = desk.run("judge s --cases t.in").exits(2).tells("s/a.rs: the file cannot be read");
    assert_eq!(said.column("verdict"), ["INVALID", "AC"]);
    let board = desk.run("judge s --cases t.in --format table").exits(2).out;
    assert!(
        board.lines().any(|line| line.contains("s/a.rs") && line.contains("INVALID")),
        "{board}"
    );
}

#[test]
#[ignore = "needs a JDK; .ci/run runs it"]
fn a_jvm_that_cannot_start_is_trouble_and_a_program_that_says_so_is_not() {
    let words = "Error occurred during initialization of VM";
    let java = format!(
        "class A {{ public static void main(String[] a) {{
            System.out.println(\"{words}\"); System.exit(1); }} }}"
    );
    let desk = Desk::with(&[BARE, ("A.java", &java)]);
    assert_eq!(desk.run("judge A.java --cases t.in").exits(1).column("verdict"), ["RE"]);
    let path = stand_in(&desk, "java", &format!("echo '{words}'; exit 1"));
    let said = run_with(&desk, &[("PATH", &path)], "judge A.java --cases t.in").exits(2);
    assert_eq!(said.tells("java cannot start").tells(words).column("verdict"), ["INVALID"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux tells that a program sleeps")]
fn an_interpreter_that_stalls_once_is_not_broken() {
    let desk = Desk::with(&[BARE, ("a.py", "")]);
    let stalled = desk.path("stalled");
    let script = format!(
        "case $* in -I*) echo $0 ;; *py_compile*) ;;
        *'-c pass') mkdir {stalled:?} && sleep 60; exit 0 ;; *) exit 1 ;; esac"
    );
    let path = stand_in(&desk, "pypy3", &script);
    let line = "judge a.py --cases t.in --time-limit 0.2 --sandbox off";
    assert_eq!(run_with(&desk, &[("PATH", &path)], line).column("verdict"), ["RE"]);
    assert!(stalled.exists());
}

#[test]
#[ignore = "needs a JDK; .ci/run runs it"]
fn an_old_java_on_the_path_gives_way_to_the_compilers_own() {
    let java = "class A { public static void main(String[] a) { System.out.println(0); } }";
    let desk = Desk::with(&[BARE, ("A.java", java)]);
    let path = stand_in(&desk, "java", "echo 'java.home = /old'; echo 'java.class.version = 45.0'");
    run_with(&desk, &[("PATH", &path)], "judge A.java --cases t.in").exits(0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it looks in /proc")]
fn no_compiler_outlives_a_second_ctrl_c_or_a_kill() {
    let desk = Desk::with(&[BARE, ("a.c", "")]);
    let ids = desk.path("ids");
    let script = format!("[ $# = 1 ] && exit; sleep 60 & echo $$ $! > '{}'; wait", ids.display());
    let path = stand_in(&desk, "gcc", &script);
    let living = || {
        let is_there = |id: &&str| std::path::Path::new("/proc").join(id).exists();
        desk.read("ids").split_whitespace().filter(is_there).count()
    };
    for signals in ["kill -INT $judge; kill -TERM $judge", "kill -KILL $judge"] {
        desk.write("ids", "");
        let mut judge = desk.command("judge a.c --cases t.in --sandbox off");
        let mut judge = judge.env("PATH", &path).env("TMPDIR", desk.path("")).spawn().unwrap();
        wait_until(|| desk.read("ids").ends_with('\n'));
        assert_eq!(living(), 2);
        desk.shell(&format!("judge={}; {signals}", judge.id())).exits(0);
        judge.wait().unwrap();
        wait_until(|| living() == 0);
    }
}

#[test]
#[cfg(unix)]
fn a_folder_that_cannot_be_read_keeps_a_row() {
    use std::os::unix::process::CommandExt;

    let desk = Desk::with(&[BARE, ("class/lee/a.rs", "")]);
    desk.shell(&format!("cp '{BINARY}' judge && chmod -R a+rX . && chmod 0 class/lee")).exits(0);
    let mut judge = std::process::Command::new(desk.path("judge"));
    judge.args(["judge", "class", "--cases", "t.in"]).current_dir(desk.path(""));
    if desk.shell("id -u").out.trim() == "0" {
        const NOBODY: u32 = 65534;
        judge.uid(NOBODY);
    }
    let said = Said::from(judge.output().unwrap());
    desk.shell("chmod 700 class/lee").exits(0);
    let said = said.exits(2).tells("class/lee: the folder cannot be read");
    assert_eq!(said.column("verdict"), ["INVALID"]);
}

#[test]
fn the_page_tells_of_trouble_once_and_not_for_each_case() {
    let desk = Desk::with(&[("a.cpp", "")]);
    run_with(&desk, &[("PATH", "")], "judge a.cpp --problem pipe -o r.html").exits(2);
    let page = desk.read("r.html");
    assert_eq!(page.split("<table").next().unwrap().matches("was not found").count(), 1);
}
