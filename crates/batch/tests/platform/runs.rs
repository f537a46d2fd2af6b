//! Verdicts, and the processes that a run may leave.

use std::fs::File;
use std::path::MAIN_SEPARATOR_STR;
use std::process::Child;

use crate::desk::*;
use crate::stand_ins::place;

fn with_a_rogue() -> Desk {
    let desk = Desk::with(&[("t.in", "2 0 1"), ("temporary/.keep", "")]);
    place(&desk, "rogue");
    desk
}

fn judge(desk: &Desk, how: &str, limits: &str) -> Said {
    desk.run(&format!("judge --run './rogue {how}' --cases t.in {limits}"))
}

pub(crate) fn programs_that_misbehave_get_true_verdicts() {
    let desk = with_a_rogue();
    let (quick, ample) = ("--time-limit 0.2", "--time-limit 20");
    let small = "--time-limit 20 --memory-limit 100";
    let rogues = [
        ("crlf", ample, "AC"),
        ("chatter", ample, "AC"),
        ("hold 40", small, "AC"),
        ("binary", ample, "WA"),
        ("loop", quick, "TLE"),
        ("sleep", quick, "TLE"),
        ("child-loops", quick, "TLE"),
        ("abort", ample, "RE"),
        ("exit 3", ample, "RE"),
        ("flood", ample, "OLE"),
        ("eat", small, "MLE"),
        ("child-eats", small, "MLE"),
        ("hold 110", small, "MLE"),
    ];
    for (how, limits, verdict) in rogues {
        let said = judge(&desk, how, limits);
        assert_eq!(said.column("verdict"), [verdict], "{how}");
        assert!(!said.err.contains('\u{1b}'));
    }
    judge(&desk, "child-loops", quick).tells("s of 0.2 s, and was stopped unfinished");
}

pub(crate) fn a_command_has_a_stack_as_large_as_its_memory() {
    judge(&with_a_rogue(), "recurse", "").exits(0);
}

pub(crate) fn a_crash_is_named() {
    let desk = with_a_rogue();
    judge(&desk, "bad-address", "").exits(1).tells("a bad address");
    judge(&desk, "abort", "").exits(1).tells("a failed assertion").tells("stderr  last words");
    judge(&desk, "exit 3", "").exits(1).tells("exit code 3");
    if cfg!(windows) {
        // Wine loses the status of a real overflow, so the program gives it by hand.
        judge(&desk, "exit -1073741571", "").exits(1).tells("a stack overflow, status 0xC00000FD");
        judge(&desk, "exit -1", "").exits(1).tells("exit code -1");
    }
}

pub(crate) fn peak_memory_is_the_programs_own() {
    let desk = with_a_rogue();
    let mib = |how| judge(&desk, how, "").column("memory_kib")[0].parse::<u64>().unwrap() / 1024;
    let (idle, holding) = (mib("hold 0"), mib("hold 100"));
    // The figure is never less than the supervisor's own, which is larger unoptimised.
    let most_idle = match (cfg!(windows), cfg!(debug_assertions)) {
        (true, _) => 40,
        (false, true) => 16,
        (false, false) => 10,
    };
    assert!(idle < most_idle, "{idle}");
    assert!((100..=idle + 102).contains(&holding), "{holding}");
}

pub(crate) fn cpu_time_is_the_programs_own() {
    let desk = with_a_rogue();
    let milliseconds =
        |how| judge(&desk, how, "--time-limit 0.5").column("time_ms")[0].parse::<u64>().unwrap();
    assert!(milliseconds("loop") >= 1500);
    assert!(milliseconds("sleep") < 250);
}

pub(crate) fn a_wrong_answer_is_shrunk() {
    let desk = with_a_rogue();
    desk.write("t.in", "4 3 3\n1 1\n2 2\n3 3\n");
    judge(&desk, "zero", "--save small.in").exits(1).tells("shrunk input");
    assert_eq!(desk.read("small.in"), "2 1 1\n1 1\n");
}

pub(crate) fn a_path_may_be_korean_and_in_the_platforms_spelling() {
    let desk = Desk::with(&[("t.in", "2 0 1"), ("tests/new.txt", "")]);
    place(&desk, "내 풀이/악동");
    let command = r#""./내 풀이/악동" read tests/new.txt"#.replace('/', MAIN_SEPARATOR_STR);
    let judge = |flags| desk.command(flags).args(["--run", &command]).output().unwrap().into();
    let said: Said = judge("judge --cases t.in");
    assert_eq!(said.exits(0).column("solution"), [command.as_str()]);
    judge("judge --cases t.in -o tests/new.txt").exits(2).tells("new.txt");
}

/// The grandchild holds this lock for as long as it lives, which it can only outside the sandbox.
fn is_grandchild_alive(desk: &Desk) -> bool {
    File::open(desk.path("lock")).unwrap().try_lock().is_err()
}

fn start_with_a_grandchild(desk: &Desk) -> Child {
    let line = "judge --run './rogue leave-a-grandchild-and-sleep lock' --cases t.in \
        --time-limit 60 --sandbox off";
    let judge = desk.command(line).env("TMPDIR", desk.path("temporary")).spawn().unwrap();
    wait_until(|| desk.path("lock.ready").exists());
    assert!(is_grandchild_alive(desk));
    judge
}

pub(crate) fn no_grandchild_outlives_its_run() {
    let desk = with_a_rogue();
    judge(&desk, "leave-a-grandchild lock", "--time-limit 20 --sandbox off").exits(0);
    wait_until(|| !is_grandchild_alive(&desk));
}

pub(crate) fn no_grandchild_outlives_the_judge() {
    let desk = with_a_rogue();
    let mut judge = start_with_a_grandchild(&desk);
    judge.kill().unwrap();
    judge.wait().unwrap();
    wait_until(|| !is_grandchild_alive(&desk));
}

pub(crate) fn a_signal_ends_the_run_and_leaves_nothing() {
    for signal in ["INT", "TERM"] {
        let desk = with_a_rogue();
        let mut judge = start_with_a_grandchild(&desk);
        desk.shell(&format!("kill -{signal} {}", judge.id())).exits(0);
        assert_eq!(judge.wait().unwrap().code(), Some(130));
        assert!(!is_grandchild_alive(&desk));
        assert_eq!(desk.path("temporary").read_dir().unwrap().count(), 1);
    }
}
