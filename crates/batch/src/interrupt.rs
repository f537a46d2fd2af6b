//! Ctrl-C and its kin: leave no half-written file and no running program behind.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, Once, OnceLock};

use ladderpipe_grader::Cancel;

use crate::exit::Exit;

static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static CANCEL: OnceLock<Cancel> = OnceLock::new();
static HAS_COME: AtomicBool = AtomicBool::new(false);

/// Removes this file if the run is interrupted.
pub(crate) fn remove_on_interrupt(draft: &Path) {
    listen();
    if let Ok(mut drafts) = DRAFTS.lock() {
        drafts.push(draft.into());
    }
}

/// From now on an interrupt only uses this `Cancel`, and so lets the command return and remove its
/// temporary folders. A second one ends the process at once.
pub(crate) fn cancellation() -> &'static Cancel {
    listen();
    CANCEL.get_or_init(Cancel::new)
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
    if is_first && let Some(cancel) = CANCEL.get() {
        cancel.cancel();
        return;
    }
    if let Ok(drafts) = DRAFTS.lock() {
        for draft in drafts.iter() {
            std::fs::remove_file(draft).ok();
        }
    }
    std::process::exit(Exit::Interrupted as i32);
}
