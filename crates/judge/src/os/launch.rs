//! How a process is to be started, in the same terms on every platform.
//!
//! These values are sent to the supervisor. Paths are `OsString`s, because `serde` refuses a `PathBuf`
//! that is not UTF-8.

use std::ffi::OsString;
use std::process::Command;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Launch {
    /// Its absolute path.
    pub(crate) program: OsString,
    pub(crate) arguments: Vec<OsString>,
    /// The folder to run in.
    pub(crate) folder: OsString,
    /// The input is a file, as at the judge: a program may seek in it, map it, or never read it.
    pub(crate) input: OsString,
    pub(crate) environment: Environment,
    /// With this, the stack may grow to that size, and no core file is left.
    pub(crate) stack_bytes: Option<u64>,
    pub(crate) confinement: Option<Confinement>,
}

impl Launch {
    /// The program with its arguments, its folder and its environment.
    pub(super) fn to_command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).current_dir(&self.folder);
        if !self.environment.keeps_the_users {
            command.env_clear();
        }
        command.envs(self.environment.variables.iter().cloned());
        command
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Environment {
    /// Whether the `variables` are added to the user's, or are all that there is.
    pub(crate) keeps_the_users: bool,
    pub(crate) variables: Vec<(OsString, OsString)>,
}

impl Environment {
    /// Of two values for one name, the later holds.
    pub(crate) fn set(&mut self, name: impl Into<OsString>, value: impl Into<OsString>) {
        self.variables.push((name.into(), value.into()));
    }
}

/// What a process in the sandbox may use, besides its input and harmless devices. A folder stands
/// for all that is below it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Confinement {
    /// These may be read and run.
    pub(crate) readable: Arc<[OsString]>,
    /// This may be changed as well, and so may a compiler's `cache`.
    pub(crate) own_folder: OsString,
    pub(crate) cache: Option<OsString>,
    pub(crate) most_file_bytes: u64,
}
