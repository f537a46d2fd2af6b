//! Ending builds and runs early.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

/// Ends the builds and runs that it was given to, with
/// [`Error::Interrupted`](crate::Error::Interrupted). Clones share their state, so one thread can
/// cancel the work of others.
///
/// ```
/// use std::time::Duration;
///
/// use ladderpipe_judge::{Cancel, Error, Limits, Program, Runner};
///
/// # if cfg!(windows) { return Ok(eprintln!("not run: it uses a command of Unix")); }
/// let cancel = Cancel::new();
/// let mut runner = Runner::new()?.until(&cancel);
/// std::thread::spawn(move || cancel.cancel());
///
/// let program = Program::from_command("sleep 60")?;
/// let result = runner.run(&program, b"", Limits::new(Duration::from_secs(60), 4096));
/// assert!(matches!(result, Err(Error::Interrupted)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    is_cancelled: Arc<AtomicBool>,
}

impl Cancel {
    /// One that is not cancelled yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends its builds and runs, now and from now on. This call does not wait for them, but their
    /// processes are gone by the time they return.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Whether it or any of its clones has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    /// The one that serves whatever was given none of its own.
    pub(crate) fn process_wide() -> &'static Self {
        static PROCESS_WIDE: LazyLock<Cancel> = LazyLock::new(Cancel::new);
        &PROCESS_WIDE
    }
}

/// Cancels every build and run in this process that was given no [`Cancel`] of its own, now and
/// from now on. They end with [`Error::Interrupted`](crate::Error::Interrupted), and their
/// processes are gone by the time they return. Call it on Ctrl-C.
pub fn interrupt() {
    Cancel::process_wide().cancel();
}
