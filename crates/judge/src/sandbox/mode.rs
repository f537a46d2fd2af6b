//! Which programs are confined.

use std::sync::LazyLock;

use crate::error::Error;
use crate::os;

/// Which programs are confined.
///
/// A confined program, or its compiler, can read the system and its toolchain, and write only its
/// own folder. It cannot read the user's files, use the network or signal other processes, and its
/// files and processes are bounded. This takes Linux 5.13 or later, and no root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sandbox {
    /// Source files, where the system can confine them. Commands are not.
    #[default]
    Auto,
    /// Source files and commands. Where the system cannot confine them, nothing is run.
    On,
    /// None: a program can do whatever its user can.
    Off,
}

impl Sandbox {
    /// Checks that this system can confine programs.
    ///
    /// # Errors
    ///
    /// [`Error::NoSandbox`], with the reason.
    pub fn check() -> Result<(), Error> {
        static CHECKED: LazyLock<Result<(), String>> =
            LazyLock::new(|| os::check_sandbox().map_err(|reason| reason.to_string()));
        CHECKED.clone().map_err(Error::NoSandbox)
    }

    pub(crate) fn confines_sources(self) -> Result<bool, Error> {
        match self {
            Self::Auto => Ok(Self::check().is_ok()),
            Self::On | Self::Off => self.confines_commands(),
        }
    }

    pub(crate) fn confines_commands(self) -> Result<bool, Error> {
        match self {
            Self::On => Self::check().map(|()| true),
            Self::Auto | Self::Off => Ok(false),
        }
    }
}
