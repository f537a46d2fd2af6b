//! The runner with a helper. This binary is its own helper, so it has no test harness, whose
//! printing would get among the messages.

use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use ladderpipe_judge::{Cancel, Error, Limits, Outcome, Program, Runner, serve};

const HELPER_ARGUMENT: &str = "__helper";

fn main() {
    if cfg!(windows) {
        return println!("ignored: Windows has no helper");
    }
    if std::env::args().any(|argument| argument == HELPER_ARGUMENT) {
        serve().unwrap();
        return;
    }
    output_up_to_the_limit_comes_back_whole();
    a_cancelled_run_ends_and_a_new_cancel_starts_afresh();
    a_helper_that_has_gone_is_an_error();
}

fn runner() -> Runner {
    let mut helper = Command::new(std::env::current_exe().unwrap());
    helper.arg(HELPER_ARGUMENT);
    Runner::with_helper(helper).unwrap()
}

fn limits() -> Limits {
    Limits::new(Duration::from_secs(30), 4096)
}

fn cat() -> Program {
    Program::from_command("cat").unwrap()
}

fn output_up_to_the_limit_comes_back_whole() {
    let input: Vec<u8> = (0..=255).cycle().take(limits().output_bytes).collect();
    let run = runner().run(&cat(), &input, limits()).unwrap();
    assert_eq!(run.outcome, Outcome::Exited(0));
    assert!(run.stdout == input);
}

fn a_cancelled_run_ends_and_a_new_cancel_starts_afresh() {
    let cancel = Cancel::new();
    let mut runner = runner().until(&cancel);
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(100));
        cancel.cancel();
    });
    let started = Instant::now();
    let result = runner.run(&Program::from_command("sleep 20").unwrap(), b"", limits());
    assert!(matches!(result, Err(Error::Interrupted)));
    assert!(started.elapsed() < Duration::from_secs(20));

    let mut runner = runner.until(&Cancel::new());
    assert_eq!(runner.run(&cat(), b"again", limits()).unwrap().stdout, b"again");
}

fn a_helper_that_has_gone_is_an_error() {
    let mut runner = Runner::with_helper(Command::new("true")).unwrap();
    let error = runner.run(&cat(), b"", limits()).unwrap_err();
    assert_eq!(error.to_string(), "the process that starts programs has gone");
}
