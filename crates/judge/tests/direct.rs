//! The runner without a helper. The binary's tests cover it with one.

#![cfg(unix)]

use std::time::Duration;

use ladderpipe_judge::{Error, Language, Limits, Outcome, Program, Run, Runner, Signal};

fn shell(script: &str) -> Run {
    let program = Program::from_command(&shlex::try_join(["sh", "-c", script]).unwrap()).unwrap();
    Runner::new()
        .unwrap()
        .run(&program, b"input\n", Limits::new(Duration::from_millis(200), 4096))
        .unwrap()
}

#[test]
fn each_way_to_end_has_its_outcome() {
    assert_eq!(shell("exit 3").outcome, Outcome::Exited(3));
    assert_eq!(shell("kill -ABRT $$").outcome, Outcome::Signalled(Signal(6)));
    assert_eq!(shell("while :; do :; done").outcome, Outcome::TimeLimit);
    assert_eq!(shell("sleep 60").outcome, Outcome::TimeLimit);
    assert_eq!(shell("yes").outcome, Outcome::OutputLimit);
}

#[test]
fn a_child_that_holds_the_pipe_is_not_waited_for() {
    let run = shell("sleep 600 & cat");
    assert_eq!((run.outcome, &run.stdout[..]), (Outcome::Exited(0), &b"input\n"[..]));
}

#[test]
fn only_the_end_of_standard_error_is_kept() {
    let run = shell("yes | head -c 1000000 >&2; echo last >&2");
    assert!(run.stderr.len() <= 4096 && run.stderr.ends_with(b"y\nlast\n"));
}

#[test]
fn a_shorter_input_leaves_nothing_of_a_longer_one() {
    let (mut runner, cat) = (Runner::new().unwrap(), Program::from_command("cat").unwrap());
    for input in [&b"a long input"[..], b"short", b""] {
        assert_eq!(
            runner.run(&cat, input, Limits::new(Duration::from_secs(5), 4096)).unwrap().stdout,
            input
        );
    }
}

#[test]
fn a_command_that_cannot_run_is_not_a_verdict() {
    assert!(
        matches!(Program::from_command("no-such-program x"), Err(Error::NotFound(names)) if names == ["no-such-program"])
    );
    assert!(matches!(Program::from_command("sh 'open"), Err(Error::BadCommand)));
    assert!(matches!(Program::build("notes.md".as_ref()), Err(Error::UnknownLanguage)));
}

#[test]
fn slow_languages_get_their_extras() {
    let extras = |name: &str| {
        let limits = Language::of(name.as_ref())
            .unwrap()
            .with_extras(Limits::new(Duration::from_secs(2), 512));
        (limits.cpu_time.as_secs(), limits.memory_mib)
    };
    assert_eq!(
        ["a.cpp", "A.JAVA", "a.kt", "a.py", "a.js"].map(extras),
        [(2, 512), (5, 1040), (5, 1040), (8, 1056), (8, 1024)]
    );
}
