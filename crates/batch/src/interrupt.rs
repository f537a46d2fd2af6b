//! Ctrl-C and its kin: leave no half-written file and no running program behind.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, Once};

use crate::exit::Exit;

static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static UNWINDS: AtomicBool = AtomicBool::new(false);
static HAS_COME: AtomicBool = AtomicBool::new(false);

/// Removes this file if the run is interrupted.
pub(crate) fn remove_on_interrupt(draft: &Path) {
    listen();
    if let Ok(mut drafts) = DRAFTS.lock() {
        drafts.push(draft.into());
    }
}

/// From now on an interrupt stops the judged programs and lets the command return, so that its
/// temporary folders are removed. A second one ends the process at once.
#[cfg(unix)]
pub(crate) fn unwind_on_interrupt() {
    listen();
    UNWINDS.store(true, Relaxed);
}

pub(crate) fn has_come() -> bool {
    HAS_COME.load(Relaxed)
}

fn listen() {
    static ONCE: Once = Once::new();
    // Without a handler a signal still ends the process, and the helpers still clean up.
    ONCE.call_once(|| drop(ctrlc::set_handler(on_interrupt)));
}

fn on_interrupt() {
    let is_first = !HAS_COME.swap(true, Relaxed);
    #[cfg(unix)]
    ladderpipe_judge::interrupt();
    if !(is_first && UNWINDS.load(Relaxed)) {
        DRAFTS
            .lock()
            .iter()
            .flat_map(|drafts| drafts.iter())
            .for_each(|draft| drop(std::fs::remove_file(draft)));
        std::process::exit(Exit::Interrupted as i32);
    }
}
