//! The binary as the supervisor of a runner in this process.

use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use ladderpipe_runner::{Builder, Cancel, Error, Limits, Outcome, Run, Runner, Sandbox};

use crate::desk::BINARY;

fn runner(cancel: &Cancel) -> Runner {
    let supervisor = || {
        let mut command = Command::new(BINARY);
        command.arg("__supervisor");
        Ok(command)
    };
    Runner::start(Some(supervisor), cancel).unwrap()
}

fn limits() -> Limits {
    Limits::new(Duration::from_secs(30), 4096)
}

fn run(runner: &mut Runner, command: &str, input: &[u8]) -> Result<Run, Error> {
    runner.run(&Builder::new(Sandbox::Off).command(command).unwrap(), input, limits())
}

pub(crate) fn output_up_to_the_limit_comes_back_whole() {
    let input: Vec<u8> = (0..=255).cycle().take(limits().output_bytes).collect();
    let run = run(&mut runner(&Cancel::new()), "cat", &input).unwrap();
    assert_eq!(run.outcome, Outcome::Exited(0));
    assert!(run.stdout == input);
}

pub(crate) fn a_large_output_does_not_count_towards_the_next_programs_memory() {
    let mut runner = runner(&Cancel::new());
    let cat = Builder::new(Sandbox::Auto).command("cat").unwrap();
    let large = vec![b'7'; 64 << 20];
    let run = runner.run(&cat, &large, Limits { output_bytes: large.len(), ..limits() }).unwrap();
    assert_eq!(run.outcome, Outcome::Exited(0));
    assert!(run.stdout == large);
    assert!(runner.run(&cat, b"", limits()).unwrap().memory_kib < 32 << 10);
}

pub(crate) fn an_unconfined_program_may_follow_a_confined_one() {
    let mut runner = runner(&Cancel::new());
    let confined = Builder::new(Sandbox::Auto).command("true").unwrap();
    assert_eq!(runner.run(&confined, b"", limits()).unwrap().outcome, Outcome::Exited(0));
    let file = tempfile::NamedTempFile::new().unwrap();
    let chmod = format!("chmod 400 '{}'", file.path().display());
    assert_eq!(run(&mut runner, &chmod, b"").unwrap().outcome, Outcome::Exited(0));
}

pub(crate) fn a_cancelled_run_ends_and_no_other_starts() {
    let cancel = Cancel::new();
    let mut runner = runner(&cancel);
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(100));
        cancel.cancel();
    });
    let started = Instant::now();
    assert!(matches!(run(&mut runner, "sleep 20", b""), Err(Error::Interrupted)));
    assert!(started.elapsed() < Duration::from_secs(20));
    assert!(matches!(run(&mut runner, "cat", b""), Err(Error::Interrupted)));
}

pub(crate) fn one_that_has_gone_is_an_error() {
    let mut runner = Runner::start(Some(|| Ok(Command::new("true"))), &Cancel::new()).unwrap();
    let error = run(&mut runner, "cat", b"").unwrap_err();
    assert!(
        error.to_string().ends_with("cat: the process that starts programs has gone"),
        "{error}"
    );
}
