//! Locking a mutex without a second panic, and without sleeping through a short wait.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// The guard, even if another thread has panicked with it. That panic ends the run by itself.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Locks, but first spins for about as long as a turn takes: being woken would take longer.
pub fn take_turn<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    let mut start = None;
    loop {
        if let Ok(turn) = shared.try_lock() {
            return turn;
        }
        if start.get_or_insert_with(Instant::now).elapsed() > Duration::from_micros(300) {
            return lock(shared);
        }
        std::hint::spin_loop();
    }
}
