//! Cancelling builds and runs.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use ladderpipe_runner::{Builder, Cancel, Error, Limits, Outcome, Runner, Sandbox};

use crate::command;

fn limits() -> Limits {
    Limits::new(Duration::from_secs(30), 4096)
}

fn wait_for_a_line_in(file: &Path) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !fs::read(file).unwrap_or_default().ends_with(b"\n") {
        assert!(Instant::now() < deadline, "the program never started");
        thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn clones_share_their_state_and_others_do_not() {
    let cancel = Cancel::new();
    let clone = cancel.clone();
    assert!(!cancel.is_cancelled());
    clone.cancel();
    assert!(cancel.is_cancelled());
    assert!(!Cancel::default().is_cancelled());
}

#[test]
#[cfg_attr(windows, ignore = "it runs commands of Unix")]
fn cancelling_kills_the_running_program() {
    let folder = tempfile::tempdir().unwrap();
    let id_file = folder.path().join("id");
    let words = ["sh", "-c", "echo $$ >\"$0\"; exec sleep 20", id_file.to_str().unwrap()];
    let program = command(&shlex::try_join(words).unwrap()).unwrap();
    let cancel = Cancel::new();
    let mut runner = Runner::start(None, &cancel).unwrap();
    let running = thread::spawn(move || runner.run(&program, b"", limits()));

    wait_for_a_line_in(&id_file);
    cancel.cancel();
    assert!(matches!(running.join().unwrap(), Err(Error::Interrupted)));
    let id = fs::read_to_string(&id_file).unwrap();
    let probe = Command::new("sh").args(["-c", "kill -0 $0", id.trim()]).output().unwrap();
    assert!(!probe.status.success(), "the program is still there");
}

#[test]
#[cfg_attr(windows, ignore = "it runs commands of Unix")]
fn a_cancelled_runner_runs_nothing_and_others_go_on() {
    let program = command("true").unwrap();
    let cancel = Cancel::new();
    let mut runner = Runner::start(None, &cancel).unwrap();
    cancel.cancel();
    assert!(matches!(runner.run(&program, b"", limits()), Err(Error::Interrupted)));
    assert_eq!(crate::runner().run(&program, b"", limits()).unwrap().outcome, Outcome::Exited(0));
}

#[test]
#[cfg_attr(windows, ignore = "it needs rustc, which Wine lacks")]
fn cancelling_ends_a_build() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("slow.rs");
    let slow_to_compile = "#![allow(long_running_const_eval)]
        const N: u64 = { let mut n = 0; while n < 20_000_000 { n += 1 } n };
        fn main() { println!(\"{N}\") }";
    fs::write(&source, slow_to_compile).unwrap();
    let cancel = Cancel::new();
    thread::scope(|scope| {
        let building = scope.spawn(|| Builder::new(Sandbox::Off).until(&cancel).build(&source));
        thread::sleep(Duration::from_millis(100));
        cancel.cancel();
        assert!(matches!(building.join().unwrap(), Err(Error::Interrupted)));
    });
}
