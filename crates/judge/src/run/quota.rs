//! The limits that hold only in the sandbox. No honest solution comes near them.

use std::path::Path;

use walkdir::WalkDir;

use crate::run::job::TaskKind;

#[derive(Clone, Copy)]
pub(crate) struct SandboxQuota {
    pub(super) processes: usize,
    pub(super) threads: usize,
    /// The size at which a file stops growing. A folder that holds this much is too full.
    pub(crate) bytes: u64,
    files: usize,
}

impl SandboxQuota {
    pub(crate) fn of(kind: TaskKind) -> Self {
        match kind {
            TaskKind::Solution => {
                Self { processes: 64, threads: 1024, bytes: 64 << 20, files: 1000 }
            }
            // Go starts a compiler for each core, and a large table makes a large executable.
            TaskKind::Tool => {
                Self { processes: 512, threads: 8192, bytes: 1 << 30, files: 100_000 }
            }
        }
    }

    pub(super) fn is_exceeded_in(self, folder: &Path) -> bool {
        let mut bytes = 0_u64;
        for (count, entry) in WalkDir::new(folder).min_depth(1).into_iter().flatten().enumerate() {
            bytes = bytes.saturating_add(entry.metadata().map_or(0, |about| about.len()));
            if count >= self.files || bytes >= self.bytes {
                return true;
            }
        }
        false
    }
}
