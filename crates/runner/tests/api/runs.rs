//! Runs, their limits and their outcomes.

use std::time::Duration;

use ladderpipe_runner::{Error, Limits, Outcome, Program, Run, Signal};

use crate::{command, runner};

fn shell(script: &str) -> Run {
    let line = shlex::try_join(["sh", "-c", script]).unwrap();
    let program = command(&line).unwrap();
    let limits = Limits::new(Duration::from_millis(200), 4096);
    runner().run(&program, b"input\n", limits).unwrap()
}

fn ample_limits() -> Limits {
    Limits::new(Duration::from_secs(5), 4096)
}

#[test]
#[cfg_attr(windows, ignore = "it runs commands of Unix")]
fn each_way_to_end_has_its_outcome() {
    assert_eq!(shell("exit 3").outcome, Outcome::Exited(3));
    assert_eq!(shell("kill -ABRT $$").outcome, Outcome::Signalled(Signal(6)));
    assert_eq!(shell("while :; do :; done").outcome, Outcome::TimeLimit);
    assert_eq!(shell("sleep 60").outcome, Outcome::TimeLimit);
    assert_eq!(shell("yes").outcome, Outcome::OutputLimit);
}

#[test]
#[cfg_attr(windows, ignore = "it runs commands of Unix")]
fn a_child_that_holds_the_pipe_is_not_waited_for() {
    let run = shell("sleep 600 & cat");
    assert_eq!(run.outcome, Outcome::Exited(0));
    assert_eq!(run.stdout, b"input\n");
}

#[test]
#[cfg_attr(windows, ignore = "it runs commands of Unix")]
fn only_the_end_of_standard_error_is_kept() {
    let run = shell("yes | head -c 1000000 >&2; echo last >&2");
    assert!(run.stderr.len() <= 4096 && run.stderr.ends_with(b"y\nlast\n"));
}

#[test]
#[cfg_attr(windows, ignore = "it runs commands of Unix")]
fn a_shorter_input_leaves_nothing_of_a_longer_one() {
    let mut runner = runner();
    let cat = command("cat").unwrap();
    for input in [&b"a long input"[..], b"short", b""] {
        assert_eq!(runner.run(&cat, input, ample_limits()).unwrap().stdout, input);
    }
}

#[test]
fn a_command_that_cannot_run_is_not_a_verdict() {
    assert!(
        matches!(command("no-such-program x"), Err(Error::NotFound(names)) if names == ["no-such-program"])
    );
    assert!(matches!(command("sh 'open"), Err(Error::BadCommand)));
    assert!(matches!(Program::build("notes.md".as_ref()), Err(Error::UnknownLanguage)));
}

#[test]
#[cfg_attr(windows, ignore = "it runs commands of Unix")]
fn a_file_that_is_not_executable_is_found_but_cannot_start() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let line = shlex::try_quote(file.path().to_str().unwrap()).unwrap();
    let program = command(&line).unwrap();
    let error = runner().run(&program, b"", ample_limits()).unwrap_err();
    assert!(error.to_string().starts_with("cannot start"), "{error}");
}

#[test]
#[cfg_attr(windows, ignore = "these are the signals of Unix")]
fn any_number_displays_as_a_signal() {
    assert_eq!(Signal(9).message().to_string(), "SIGKILL");
    for number in [i32::MIN, -1, 0, 1000] {
        assert_eq!(Signal(number).message().to_string(), format!("signal {number}"));
    }
}

#[test]
#[cfg_attr(windows, ignore = "it runs commands of Unix")]
fn the_largest_limits_are_no_trouble() {
    let program = command("sleep 0.05").unwrap();
    let run = runner().run(&program, b"", Limits::new(Duration::MAX, u64::MAX));
    assert_eq!(run.unwrap().outcome, Outcome::Exited(0));
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn python_that_declares_cp949_keeps_its_text_and_its_line_numbers() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("a.py");
    // The bytes in the string are 사다리 in CP949.
    let text = b"# -*- coding: cp949 -*-\nimport sys\n\
        print(ascii('\xBB\xE7\xB4\xD9\xB8\xAE'), sys._getframe().f_lineno)\n";
    std::fs::write(&source, text).unwrap();
    let program = Program::build(&source).unwrap();
    let run = runner().run(&program, b"", ample_limits()).unwrap();
    assert_eq!(String::from_utf8_lossy(&run.stdout), "'\\uc0ac\\ub2e4\\ub9ac' 3\n");
}

#[test]
#[ignore = "needs Python and Landlock; .ci/run runs it"]
fn a_program_that_is_built_plainly_is_confined_and_its_refusals_are_told_apart() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("a.py");
    let refusal_of = |code: &str| {
        std::fs::write(&source, code).unwrap();
        runner().run(&Program::build(&source).unwrap(), b"", ample_limits()).unwrap().refusal
    };
    let of_a_file = refusal_of(&format!("open({source:?}, 'w')")).unwrap();
    assert!(of_a_file.said.contains("a.py") && !of_a_file.is_of_shared_memory);
    assert!(refusal_of("import multiprocessing as m; m.Lock()").unwrap().is_of_shared_memory);
    assert_eq!(refusal_of("open('input.txt')"), None);
}

#[test]
#[ignore = "needs a JDK; .ci/run runs it"]
fn a_warm_jvm_takes_the_inputs_before_a_huge_one_and_leaves_that_to_a_new_process() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("Main.java");
    std::fs::write(&source, "class Main { public static void main(String[] a) {} }").unwrap();
    let program = Program::build(&source).unwrap();
    let huge = vec![b'1'; 64 << 20];
    let reached = |inputs| runner().run_warm(&program, inputs, ample_limits()).unwrap().len();
    let inputs: [&[u8]; 3] = [b"1", &huge, b"2"];
    assert_eq!([reached(&inputs), reached(&inputs[1..])], [1, 0]);
}
