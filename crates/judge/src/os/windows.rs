//! Windows, where a program and its descendants are a job object.

mod conventions;
mod files;
mod helper_process;
mod job_object;
mod launcher;
mod pipe;
mod process_handle;
mod status_names;
mod thread_times;
mod tree;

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
pub(crate) use status_names::{describe_signal, is_kill_from_outside, is_missing_library};
pub(crate) use tree::ProcessTree;
