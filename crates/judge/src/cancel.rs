//! WarmEnding builds and runs early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Ends the builds and runs that it was given to, with
/// [`Error::Interrupted`](crate::Error::Interrupted). Clones share their state, so one thread can
/// cancel the work of others.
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
}
