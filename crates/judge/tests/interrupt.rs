//! `interrupt` lasts as long as its process, so its test has a process to itself.

use std::time::Duration;

use ladderpipe_judge::{Cancel, Error, Limits, Outcome, Program, Runner, interrupt};

#[test]
#[cfg_attr(windows, ignore = "it runs commands of Unix")]
fn interrupt_ends_only_what_has_no_cancel_of_its_own() {
    let program = Program::from_command("sleep 0.05").unwrap();
    let limits = Limits::new(Duration::from_secs(5), 4096);
    let mut without_cancel = Runner::new().unwrap();
    let mut with_cancel = Runner::new().unwrap().until(&Cancel::new());
    interrupt();
    assert!(matches!(without_cancel.run(&program, b"", limits), Err(Error::Interrupted)));
    assert_eq!(with_cancel.run(&program, b"", limits).unwrap().outcome, Outcome::Exited(0));
}
