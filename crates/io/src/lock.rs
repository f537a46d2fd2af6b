//! Locking a mutex without a second panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The guard, even if another thread has panicked with it. That panic ends the run by itself.
pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
