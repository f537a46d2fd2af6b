//! Ctrl-C and its kin: leave no half-written file and no running program behind.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use ladderpipe_grader::Cancel;

use crate::exit::Exit;

/// Two presses often come together. This is long enough for the first to have ended every compiler
/// and removed every folder. Past it, the supervisors still end what they have started.
const TIME_TO_CLEAN_UP: Duration = Duration::from_millis(300);

static CANCEL: OnceLock<Cancel> = OnceLock::new();
static IS_LISTENING: AtomicBool = AtomicBool::new(false);
static HAS_COME: AtomicBool = AtomicBool::new(false);

/// Listens, unless whoever has started us wants one of the signals ignored, as `nohup` does.
pub(crate) fn listen() {
    IS_LISTENING.store(ctrlc::try_set_handler(on_interrupt).is_ok(), Relaxed);
}

/// Listens even then, for a run that has something to clean up.
pub(crate) fn listen_at_any_rate() {
    if !IS_LISTENING.swap(true, Relaxed) {
        // Without a handler a signal still ends the process, and the supervisors still clean up.
        ctrlc::set_handler(on_interrupt).ok();
    }
}

/// From now on an interrupt only uses this `Cancel`, and so lets the command return and remove its
/// temporary folders. A second one ends the process, however far that has got.
pub(crate) fn cancellation() -> &'static Cancel {
    listen_at_any_rate();
    CANCEL.get_or_init(Cancel::new)
}

pub(crate) fn has_come() -> bool {
    HAS_COME.load(Relaxed)
}

fn on_interrupt() {
    let is_first = !HAS_COME.swap(true, Relaxed);
    if let Some(cancel) = CANCEL.get() {
        cancel.cancel();
        if is_first {
            return;
        }
        std::thread::sleep(TIME_TO_CLEAN_UP);
    }
    ladderpipe_io::remove_drafts_before_exit();
    std::process::exit(Exit::Interrupted as i32);
}
