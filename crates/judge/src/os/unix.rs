//! Unix: Linux, macOS and the rest. What differs among them is in `system` and `sandbox`.

mod conventions;
mod files;
mod helper_process;
mod launcher;
mod pipe;
mod resource_limits;
mod signal_names;
mod tree;
mod wait;

pub(crate) use conventions::CONVENTIONS;
pub(crate) use files::{
    FOLDER_IN_MEMORY, NULL_DEVICE, is_executable, is_root, open_to_owner, program_name,
    temporary_folders,
};
pub(crate) use helper_process::{
    NEEDS_A_SUPERVISOR, adopt_orphans, detach_from_ctrl_c, is_stdin_readable, unbuffered_stdout,
    wait_until_readable,
};
pub(crate) use launcher::Launcher;
pub(crate) use signal_names::{describe_signal, is_kill_from_outside, is_missing_library};
pub(crate) use tree::ProcessTree;
