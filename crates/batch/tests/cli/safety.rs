//! Nothing that was there is lost.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Stdio};

use crate::desk::*;

mod overwriting;

/// The table of an earlier run.
const OLD: &str = "id,problem,answer,expected,verdict,detail\nold,ladder,0,,OK,\n";

#[test]
fn an_input_is_never_overwritten() {
    let desk = Desk::with(&[("t/1.in", SWAP), ("t/1.out", "1"), ("t.csv", "input\n2 0 1\n")]);
    desk.hard_link("t.csv", "hard.csv");
    let lines = [
        "solve t.csv -o ./t.csv",
        "solve t.csv -o hard.csv",
        "grade t -o t/1.out",
        "solve t -o t/1.in",
        "explain t --svg t/1.in",
        "explain t/1.in --svg t/1.out",
    ];
    for line in lines {
        desk.run(line).exits(2).tells("one of the inputs");
        desk.run(&format!("{line} --force")).exits(2).tells("one of the inputs");
    }
    desk.run_from("solve -o t.csv", "t.csv").exits(2).tells("one of the inputs");
    assert_eq!(
        [desk.read("t.csv"), desk.read("t/1.in"), desk.read("t/1.out")],
        ["input\n2 0 1\n", SWAP, "1"]
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs `ulimit -f`")]
fn a_failed_write_keeps_the_old_file() {
    let desk = Desk::with(&[
        ("t.csv", &format!("input\n{}", "2 0 1\n".repeat(9000))),
        ("out.csv", OLD),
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
    assert_eq!([desk.read("out.csv"), desk.read("t/1.out")], [OLD, "old"]);
    assert_eq!(desk.names(), ["out.csv", "t", "t.csv"]);
}

/// A run that has begun to write `out.csv`, and waits for more cases as long as its input is kept.
fn half_finished(desk: &Desk) -> (Child, ChildStdin) {
    let mut child = desk.command("solve - -o out.csv").stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // Once this much has been taken in, rows have been written.
    input.write_all(format!("id,input\n{}", "a,2 0 1\n".repeat(400_000)).as_bytes()).unwrap();
    (child, input)
}

#[test]
fn a_kill_in_the_middle_keeps_the_old_file() {
    let desk = Desk::with(&[("out.csv", OLD)]);
    let (mut child, _input) = half_finished(&desk);
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!(desk.read("out.csv"), OLD);
    assert_eq!(desk.names().len(), 2);
}

#[test]
#[cfg_attr(windows, ignore = "sends a signal")]
fn an_interrupt_in_the_middle_keeps_the_old_file_and_nothing_else() {
    let desk = Desk::with(&[("out.csv", OLD)]);
    let (mut child, _input) = half_finished(&desk);
    desk.shell(&format!("kill -INT {}", child.id())).exits(0);
    assert!(!child.wait().unwrap().success());
    assert_eq!(desk.read("out.csv"), OLD);
    assert_eq!(desk.names(), ["out.csv"]);
}

#[test]
#[cfg_attr(windows, ignore = "makes symbolic links, which Wine cannot and Windows restricts")]
fn an_unreadable_file_gets_its_row() {
    let desk = Desk::with(&[("1.in", SWAP), ("3.in", GRID), ("3.out", "3")]);
    desk.shell("ln -s gone 1.out && ln -s gone 2.in").exits(0);
    assert_eq!(
        desk.run("grade .").exits(2).tells("cannot read it").column("verdict"),
        ["INVALID", "INVALID", "AC"]
    );
}

/// Reads one line and closes the pipe, as `head -n 1` would.
fn first_line_only(mut child: Child) -> Said {
    let mut out = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut out).unwrap();
    Said { out, ..child.wait_with_output().unwrap().into() }
}

fn with_pipes(desk: &Desk, line: &str) -> Child {
    let mut command = desk.command(line);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_closed_pipe_ends_solve_quietly() {
    let desk = Desk::new();
    let mut child = with_pipes(&desk, "solve -");
    let mut input = child.stdin.take().unwrap();
    std::thread::spawn(move || {
        let rows = "a,2 0 1\n".repeat(1000);
        input.write_all(b"id,input\n").unwrap();
        while input.write_all(rows.as_bytes()).is_ok() {}
    });
    let said = first_line_only(child).exits(0);
    assert_eq!((&*said.out, &*said.err), ("id,problem,answer,expected,verdict,detail\n", ""));
}

#[test]
fn a_check_that_a_closed_pipe_cuts_short_does_not_pass() {
    let rows = "a,2 1 2 1 1,1\n".repeat(400_000);
    let desk = Desk::with(&[("c.csv", &format!("id,input,expected\n{rows}last,2 0 1,5\n"))]);
    for line in ["grade c.csv", "solve c.csv --strict"] {
        first_line_only(with_pipes(&desk, line)).exits(2).tells("the rest was not checked");
    }
    first_line_only(with_pipes(&desk, "grade c.csv -o - -o r.csv")).exits(1);
}

#[test]
fn a_closed_pipe_costs_no_answer_file_and_is_no_trouble_to_gen() {
    let desk = Desk::with(&[("t/1.in", &"2 0 1\n".repeat(300_000)), ("t/2.in", SWAP)]);
    first_line_only(with_pipes(&desk, "solve t --write-answers")).exits(0);
    assert_eq!(desk.read("t/2.out"), "1\n");
    assert_eq!(first_line_only(with_pipes(&desk, "gen --count 100000000")).exits(0).err, "");
}

#[test]
fn every_kind_of_input_is_spared_by_every_output() {
    let desk = Desk::with(&[("t/1.in", SWAP), ("t/1.out", "7\n"), ("c.csv", "input\n2 0 1\n")]);
    desk.write("t/more.zip", zipped(&[("2.in", SWAP.as_bytes())]));
    let files = ["t/1.out", "c.csv", "t/more.zip"];
    let before = files.map(|name| std::fs::read(desk.path(name)).unwrap());
    let lines = [
        "solve t -o r.csv -o t/more.zip",
        "solve t --write-answers -o t/1.out",
        "bench c.csv -o c.csv",
    ];
    for line in lines {
        desk.run(line).exits(2).tells("one of the inputs");
    }
    desk.run("solve t/1.in -o t/1.out").exits(2).tells("will not overwrite t/1.out");
    desk.run_onto("solve c.csv", "c.csv").exits(2).tells("one of the inputs");
    assert!(files.map(|name| std::fs::read(desk.path(name)).unwrap()) == before);
    assert_eq!(desk.names(), ["c.csv", "t"]);
}

#[test]
fn an_answer_may_be_written_beside_its_input_again_and_again() {
    let desk = Desk::with(&[("1.in", SWAP)]);
    for _ in 0..2 {
        desk.run("solve 1.in -o 1.out").exits(0);
        assert_eq!(desk.read("1.out"), "1\n");
    }
    // The shell empties the file first for `>`.
    desk.write("1.out", "");
    desk.run_onto("solve 1.in --format plain", "1.out").exits(0);
    assert_eq!(desk.read("1.out"), "1\n");
}

#[test]
fn two_outputs_are_never_one_file() {
    let desk = Desk::with(&[("t/1.in", SWAP), ("old.csv", OLD)]);
    desk.hard_link("old.csv", "hard.csv");
    let lines = [
        "solve t -o x.csv -o ./t/../x.csv",
        "solve t -o old.csv -o hard.csv",
        "solve t --write-answers -o t/1.out",
    ];
    for line in lines {
        desk.run(line).exits(2).tells("the same file");
    }
    desk.run_onto("solve t -o - -o old.csv", "old.csv").exits(2).tells("the same file");
    assert!(
        desk.read("old.csv") == OLD
            && !desk.path("x.csv").exists()
            && !desk.path("t/1.out").exists()
    );
    desk.run(&format!("solve t -o {NULL_DEVICE} -o {NULL_DEVICE}")).exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "makes symbolic links, which Wine cannot and Windows restricts")]
fn a_link_hides_neither_an_input_nor_another_output() {
    let desk = Desk::with(&[("t/1.in", SWAP)]);
    desk.shell("ln -s t/1.in case.csv && ln -s x.csv link.csv && ln -s . here").exits(0);
    desk.run("solve t -o case.csv").exits(2).tells("one of the inputs");
    for other in ["here/t/../x.csv", "link.csv"] {
        desk.run(&format!("solve t -o x.csv -o {other}")).exits(2).tells("the same file");
    }
    assert_eq!(desk.read("t/1.in"), SWAP);
    assert!(!desk.path("x.csv").exists());
}

#[test]
#[cfg_attr(windows, ignore = "makes symbolic links, which Wine cannot and Windows restricts")]
fn forced_answers_never_go_through_a_link_to_an_input() {
    let desk = Desk::with(&[("1.in", SWAP), ("2.in", GRID)]);
    desk.shell("ln -s 2.in 1.out").exits(0);
    desk.run("solve . --write-answers --force").exits(2).tells("one of the inputs");
    assert_eq!(desk.read("2.in"), GRID);
}

#[test]
fn a_run_with_no_usable_case_replaces_only_an_earlier_result_table() {
    let cases = "id,input,answer,verdict\na,2 0 1,0,AC\n";
    let desk = Desk::with(&[("c.csv", cases), ("notes.md", "mine"), ("bad.in", "2 0 0")]);
    desk.run("solve c.csv -o results.csv").exits(0);
    desk.run("solve -o c.csv results.csv").exits(2).tells("will not overwrite c.csv");
    desk.run("solve bad.in -o notes.md").exits(2).tells("will not overwrite");
    assert_eq!([desk.read("c.csv"), desk.read("notes.md")], [cases, "mine"]);
    for table in ["r.csv", "r.jsonl", "r.xlsx", "r.md", "r.html", "r.xml"] {
        desk.run(&format!("solve c.csv -o {table}")).exits(0);
        assert!(!desk.run(&format!("solve bad.in -o {table}")).exits(2).err.contains("overwrite"));
        let changes = desk.run(&format!("diff results.csv {table}")).column("change");
        assert_eq!(changes, ["removed", "added"]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "there is no /dev/stdout")]
fn a_device_is_written_to_and_not_replaced() {
    let desk = Desk::with(&[("c.csv", "id,input\na,2 0 1\n")]);
    let table = "id,problem,answer,expected,verdict,detail\na,ladder,0,,OK,\n";
    for device in ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>", "- >>"] {
        desk.shell(&format!("echo keep > log; ladderpipe solve c.csv -q -o {device} log")).exits(0);
        assert_eq!(desk.read("log"), format!("keep\n{table}"));
    }
    desk.shell("{ echo a; ladderpipe solve c.csv -q -o /dev/stdout; echo z; } > log").exits(0);
    assert_eq!(desk.read("log"), format!("a\n{table}z\n"));
    desk.shell("ladderpipe solve c.csv -o /dev/fd/3 3>> c.csv").exits(2).tells("one of the inputs");
    assert_eq!(desk.read("c.csv"), "id,input\na,2 0 1\n");
}

#[test]
fn a_dash_is_standard_output_wherever_a_file_is_named() {
    let desk = Desk::with(&[("1.in", SWAP)]);
    roxmltree::Document::parse(&desk.run("explain 1.in --svg -").exits(0).out).unwrap();
    assert_eq!(desk.run("gen --count 2 -o -").exits(0).column("id").len(), 2);
    assert_eq!(desk.names(), ["1.in"]);
}

#[test]
fn a_closed_pipe_does_not_cost_the_other_outputs() {
    let desk = Desk::with(&[("t.csv", &format!("id,input\n{}", "a,2 0 1\n".repeat(100_000)))]);
    first_line_only(with_pipes(&desk, "solve t.csv -o - -o r.csv")).exits(0);
    assert_eq!(desk.read("r.csv").lines().count(), 100_001);
}

#[test]
#[cfg_attr(windows, ignore = "sends a signal")]
fn an_interrupt_leaves_no_drafts_and_exits_130() {
    for attempt in 0..4 {
        let desk = Desk::new();
        let mut child =
            desk.command("gen --problem 17070 --count 100000000 -o t -j 4").spawn().unwrap();
        let files = || std::fs::read_dir(desk.path("t")).into_iter().flatten().flatten();
        while files().count() <= 50 * attempt {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        desk.shell(&format!("kill -INT {}", child.id())).exits(0);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert!(files().all(|file| !file.file_name().to_string_lossy().starts_with('.')));
    }
}

#[test]
#[cfg_attr(windows, ignore = "sends a signal")]
fn an_interrupted_gen_leaves_no_new_input_beside_an_old_answer() {
    let desk = Desk::new();
    let line = "gen --problem 17070 --family random --count 400 -j 4 -o t --force --seed";
    desk.run(&format!("{line} 1")).exits(0);
    for (seed, signal) in (2..).zip(["TERM", "INT", "TERM", "KILL", "KILL"]) {
        let mut child = desk.command(&format!("{line} {seed}")).spawn().unwrap();
        let first = desk.read("t/001-random.in");
        while child.try_wait().unwrap().is_none() && desk.read("t/001-random.in") == first {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        if child.try_wait().unwrap().is_none() {
            desk.shell(&format!("kill -{signal} {}", child.id()));
        }
        child.wait().unwrap();
        let verdicts = desk.run("grade t").column("verdict");
        let is_sound =
            |verdict: &String| verdict == "AC" || signal == "KILL" && verdict == "MISSING";
        assert!(verdicts.iter().all(is_sound), "{signal}: {verdicts:?}");
    }
}

#[test]
fn a_forgotten_output_name_does_not_cost_the_first_argument() {
    let desk = Desk::with(&[("1.in", SWAP), ("2.in", GRID), ("a.py", "print(0)")]);
    desk.write("c.csv", "input\n2 0 1\n");
    desk.write("t.zip", zipped(&[("2.in", SWAP.as_bytes())]));
    let lines = [
        "grade -o 1.in 2.in",
        "explain --svg 1.in 2.in",
        "grade -o c.csv 2.in",
        "grade -o t.zip 2.in",
        "grade -o a.py 2.in",
    ];
    for line in lines {
        desk.run(line).exits(2).tells("will not overwrite");
    }
    assert_eq!([desk.read("1.in"), desk.read("a.py")], [SWAP, "print(0)"]);
    assert_eq!(desk.names(), ["1.in", "2.in", "a.py", "c.csv", "t.zip"]);
}

#[test]
fn a_run_replaces_whatever_it_has_written_before() {
    let desk = Desk::with(&[("t/1.in", STAIRS), ("t/2.in", GRID), ("t/3.in", SWAP)]);
    for _ in 0..2 {
        desk.run("explain t/1.in --svg r.svg").exits(0);
    }
    write_every_table_twice(&desk, &["solve t --witness"]);
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn judge_and_solve_replace_whatever_either_has_written_before() {
    let desk = Desk::with(&[("t/1.in", STAIRS), ("t/2.in", GRID), ("t/3.in", SWAP)]);
    let commands = ["solve t --witness", "judge --run 'echo 5' --cases t --save c.in"];
    write_every_table_twice(&desk, &commands);
}

fn write_every_table_twice(desk: &Desk, commands: &[&str]) {
    let tables = "-o r.csv -o r.tsv -o r.jsonl -o r.xlsx -o r.md -o r.html -o r.xml -o r.txt";
    for format in ["plain", "swea", "table"] {
        for command in commands.iter().flat_map(|command| [command, command]) {
            let said = desk.run(&format!("{command} {tables} -o r --format {format}"));
            assert!(!said.err.contains("error"), "{command} as {format}: {}", said.err);
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn the_outputs_of_judge_are_guarded_like_any_other() {
    let files = [
        ("1.in", SWAP),
        ("bad.in", "2 0 0"),
        ("my s.sh", "echo 0"),
        ("a.py", "print(0)"),
        ("notes.md", "mine"),
    ];
    let desk = Desk::with(&files);
    let lines = [
        ("--run cat --cases 1.in --save 1.in", "one of the inputs"),
        (r#"--run 'sh "my s.sh"' --cases 1.in -o 'my s.sh'"#, "one of the inputs"),
        (
            r#"--run "sh -c 'sh \"my s.sh\"; true'" --cases 1.in --save './my s.sh'"#,
            "one of the inputs",
        ),
        ("--run 'echo 5' --cases 1.in --save ./x.csv -o x.csv", "the same file"),
        ("--run cat --cases bad.in -o notes.md", "will not overwrite"),
        ("-o a.py --run cat --cases 1.in", "will not overwrite a.py"),
        ("--save a.py --run cat --cases 1.in", "will not overwrite a.py"),
    ];
    for (line, refusal) in lines {
        desk.run(&format!("judge {line}")).exits(2).tells(refusal);
    }
    assert_eq!(desk.run("judge --run 'echo 0' --cases 1.in --save -").exits(1).out, "2 1 1\n1 1\n");
    for (name, text) in files {
        assert_eq!(desk.read(name), text);
    }
    assert_eq!(desk.names().len(), files.len());
}

#[test]
fn a_stored_answer_is_spared_though_another_outranks_it() {
    let files = [("t/1.in", SWAP), ("t/1.ans", "1"), ("t/1.out", "1"), ("mine/1.out", "1")];
    let desk = Desk::with(&files);
    for line in ["grade t -o t/1.out", "grade t --answers mine -o t/1.ans"] {
        desk.run(line).exits(2).tells("one of the inputs");
    }
}

#[test]
#[cfg_attr(windows, ignore = "there is no /dev/stdout")]
fn standard_output_named_as_a_device_takes_the_usual_output_too() {
    let desk = Desk::with(&[("1.in", SWAP)]);
    let both = desk.run("explain 1.in --svg -").out + &desk.run("explain 1.in").out;
    assert_eq!(desk.run("explain 1.in --svg /dev/stdout").exits(0).out, both);
    let said = desk.run("judge --run 'echo 0' --cases 1.in --save /dev/stdout").exits(1);
    assert!(said.out.starts_with("2 1 1\n1 1\nid,problem,"), "{}", said.out);
    desk.run("judge --run 'echo 5' --cases 1.in --save - -o /dev/stdout")
        .exits(2)
        .tells("the same file");
    assert_eq!(desk.run("gen --count 2 -o /dev/stdout").exits(0).column("id").len(), 2);
}
