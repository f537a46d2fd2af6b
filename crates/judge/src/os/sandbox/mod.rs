//! The sandbox on Linux. It needs no root, since a process may always give up its own rights.
//!
//! | File | Task |
//! |---|---|
//! | `ruleset.rs` | Landlock: which files may be used, and that no outsider may be signalled |
//! | `system_calls.rs` | seccomp: which calls may be made at all; none that reaches a network |
//! | `old_kernel.rs` | seccomp again, for what Landlock could not stop before Linux 6.12 |
//! | `restrictions.rs` | All of these and the limits, as a child puts them on before `exec` |
//! | `confined_command.rs` | Starting such a child without the cost of a `fork` |

mod confined_command;
mod old_kernel;
mod restrictions;
mod ruleset;
mod seccomp;
mod system_calls;

pub(super) use confined_command::ConfinedCommand;
pub(crate) use restrictions::check_sandbox;
pub(super) use restrictions::confine_child;
