//! A process's descendants and what they use, from `/proc`. Without one it finds nothing.

use std::fs;
use std::time::Duration;

use crate::sys::{self, Pid};

/// Children, their children and so on.
pub(crate) fn descendants(root: Pid) -> Vec<Pid> {
    let (mut found, mut next) = (vec![root], 0);
    while let Some(parent) = found.get(next) {
        for thread in fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            found.extend(children.split_whitespace().filter_map(|child| child.parse::<Pid>().ok()));
        }
        next += 1;
    }
    found.split_off(1)
}

/// The CPU time so far, and the resident memory now, of these processes together.
pub(crate) fn usage(processes: &[Pid]) -> (Duration, u64) {
    let (mut ticks, mut pages) = (0, 0);
    for pid in processes {
        let stat = fs::read(format!("/proc/{pid}/stat")).unwrap_or_default();
        // The fields after the name, which may hold anything, are numbered from 3 in proc(5).
        let fields =
            String::from_utf8_lossy(stat.rsplit(|&byte| byte == b')').next().unwrap_or_default());
        let field = |number: usize| {
            fields
                .split_whitespace()
                .nth(number - 3)
                .and_then(|field| field.parse::<u64>().ok())
                .unwrap_or(0)
        };
        ticks += (14..=17).map(field).sum::<u64>();
        pages += field(24);
    }
    let (tick, page_kib) = sys::units();
    (tick.saturating_mul(ticks.try_into().unwrap_or(u32::MAX)), pages * page_kib)
}
