//! All that one run needs.

use serde::{Deserialize, Serialize};

use crate::os::Launch;
use crate::run::limits::Limits;

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(crate) launch: Launch,
    pub(crate) role: Role,
    pub(crate) limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    /// The end of its standard error is kept, since the cause of a crash is there.
    Solution,
    /// The start of its standard error is kept, since a compiler's first complaints matter most.
    Tool,
}

impl Job {
    pub(crate) fn is_confined(&self) -> bool {
        self.launch.confinement.is_some()
    }
}
