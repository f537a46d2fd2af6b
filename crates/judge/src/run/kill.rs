//! Killing a program and all that it started. Every run ends here, even if the program ended by
//! itself, because its descendants may not have.

use std::io;
use std::time::Duration;

use crate::os::{Ended, Orphan, ProcessTree};

/// A killed process takes a moment to end, and cannot be reaped until it has.
const PAUSE_AFTER_KILLING: Duration = Duration::from_micros(200);

/// A program and its descendants, which are all gone.
pub(super) struct Reaped {
    /// How the program ended, and what they all used.
    pub(super) ended: Ended,
    /// The descendants that were still there, or that nobody had waited for.
    pub(super) orphans: usize,
}

/// Kills the whole tree, waits until it is gone, and adds up what it used.
pub(super) fn kill_and_reap(tree: &mut ProcessTree) -> io::Result<Reaped> {
    tree.kill();
    let mut ended = tree.reap()?;
    let mut orphans = 0;
    // Orphans come to the supervisor, even those that left the program's group. One may start another
    // while it is being killed, so this goes on until none is left.
    loop {
        match tree.reap_orphan() {
            Orphan::Reaped(usage) => {
                orphans += 1;
                ended.usage.cpu_time += usage.cpu_time;
                ended.usage.memory_kib = ended.usage.memory_kib.max(usage.memory_kib);
            }
            Orphan::StillRunning => {
                let found_any = tree.kill_orphans();
                if !found_any {
                    return Ok(Reaped { ended, orphans });
                }
                std::thread::sleep(PAUSE_AFTER_KILLING);
            }
            Orphan::NoneLeft => return Ok(Reaped { ended, orphans }),
        }
    }
}
