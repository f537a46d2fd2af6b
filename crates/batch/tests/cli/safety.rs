//! Nothing that was there is lost.

use std::io::Write;
use std::process::Stdio;

use crate::desk::*;

#[test]
fn an_input_is_never_overwritten() {
    let desk = Desk::with(&[("t/1.in", SWAP), ("t/1.out", "1"), ("t.csv", "input\n2 0 1\n")]);
    desk.shell("ln -s t.csv link.csv && ln t.csv hard.csv").exits(0);
    let lines = [
        "solve t.csv -o ./t.csv",
        "solve t.csv -o link.csv",
        "solve t.csv -o hard.csv",
        "solve -o t.csv < t.csv",
        "grade t -o t/1.out",
        "solve t -o t/1.in",
        "explain t --svg t/1.in",
        "explain t/1.in --svg t/1.out",
        "judge --run cat --cases t --save t/1.in",
    ];
    for line in lines {
        desk.shell(&format!("ladderpipe {line}")).exits(2).tells("one of the inputs");
    }
    assert_eq!(
        [desk.read("t.csv"), desk.read("t/1.in"), desk.read("t/1.out")],
        ["input\n2 0 1\n", SWAP, "1"]
    );
}

#[test]
fn a_failed_write_keeps_the_old_file() {
    let desk = Desk::with(&[
        ("t.csv", &format!("input\n{}", "2 0 1\n".repeat(9000))),
        ("out.csv", "old"),
        ("t/1.in", SWAP),
        ("t/1.out", "old"),
    ]);
    // A limit on the size of files fails a write just as a full disk does.
    desk.shell("trap '' XFSZ; ulimit -f 8; ladderpipe solve t.csv -o out.csv")
        .exits(2)
        .tells("cannot write out.csv");
    desk.shell("trap '' XFSZ; ulimit -f 0; ladderpipe solve t --write-answers --force")
        .exits(2)
        .tells("cannot write t/1.out");
    assert_eq!([desk.read("out.csv"), desk.read("t/1.out")], ["old", "old"]);
    assert_eq!(desk.names(), ["out.csv", "t", "t.csv"]);
}

#[test]
fn a_kill_in_the_middle_keeps_the_old_file() {
    for signal in ["INT", "KILL"] {
        let desk = Desk::with(&[("out.csv", "old")]);
        let mut child = desk.command("solve - -o out.csv").stdin(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        // Once this much has been taken in, rows have been written.
        input.write_all(format!("id,input\n{}", "a,2 0 1\n".repeat(400_000)).as_bytes()).unwrap();
        desk.shell(&format!("kill -{signal} {}", child.id())).exits(0);
        assert!(!child.wait().unwrap().success());
        assert_eq!(desk.read("out.csv"), "old");
        assert_eq!(desk.names().len(), if signal == "INT" { 1 } else { 2 });
    }
}

#[test]
fn an_unreadable_file_gets_its_row() {
    let desk = Desk::with(&[("1.in", SWAP), ("3.in", GRID), ("3.out", "3")]);
    desk.shell("ln -s gone 1.out && ln -s gone 2.in").exits(0);
    assert_eq!(
        desk.run("grade .").exits(2).tells("cannot read it").column("verdict"),
        ["INVALID", "INVALID", "AC"]
    );
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let said = Desk::new()
        .shell("(echo id,input; yes 'a,2 0 1') 2>/dev/null | ladderpipe solve - | head -n 1");
    assert_eq!((&*said.out, &*said.err), ("id,problem,answer,expected,verdict,detail\n", ""));
}
