//! All that one run needs.

use serde::{Deserialize, Serialize};

use crate::os::Launch;
use crate::run::limits::Limits;

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Task {
    pub(crate) launch: Launch,
    pub(crate) kind: TaskKind,
    pub(crate) limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum TaskKind {
    /// The end of its standard error is kept, since the cause of a crash is there.
    Solution,
    /// The start of its standard error is kept, since a compiler's first complaints matter most.
    Tool,
}

impl Task {
    pub(crate) fn is_confined(&self) -> bool {
        self.launch.confinement.is_some()
    }
}
