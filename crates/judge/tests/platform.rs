//! What holds on every platform.

use std::panic::{RefUnwindSafe, UnwindSafe};

use ladderpipe_judge::{Cancel, Error, Limits, Program, Runner, check_platform};

#[test]
fn only_unix_builds_and_runs() {
    if std::env::consts::FAMILY == "unix" {
        check_platform().unwrap();
        return;
    }
    let error = check_platform().unwrap_err();
    assert_eq!(error.to_string(), "judge needs Unix; on Windows, use it under WSL");
    assert!(matches!(Program::build("a.c".as_ref()), Err(Error::Unsupported)));
    assert!(matches!(Program::from_command("sort"), Err(Error::Unsupported)));
    assert!(matches!(Runner::new(), Err(Error::Unsupported)));
}

#[test]
fn the_public_types_have_their_promised_traits() {
    fn crosses_threads_and_panics<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn serializes<T: serde::Serialize>() {}
    crosses_threads_and_panics::<Cancel>();
    crosses_threads_and_panics::<Program>();
    crosses_threads_and_panics::<Runner>();
    serializes::<Limits>();
}
