//! Starting a program, with all the work that need not be repeated done beforehand.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use rustix::process::Pid;

use super::resource_limits;
use super::tree::ProcessTree;
use crate::os::launch::Launch;
use crate::os::process::ParentProcess;
use crate::os::sandbox::{ConfinedCommand, confine_child};

/// Starts one program as often as is wanted.
pub(crate) struct Launcher {
    command: StartMethod,
    input: OsString,
    parent: ParentProcess,
}

enum StartMethod {
    Ordinary(Command),
    /// The quick way into the sandbox, which only a dedicated parent can take.
    Confined(ConfinedCommand),
}

impl Launcher {
    /// A dedicated parent takes on some of the limits itself, to pass them on at no cost. Once it
    /// has prepared a confined launch, it is fit for no other kind.
    pub(crate) fn new(launch: &Launch, parent: ParentProcess) -> io::Result<Self> {
        if let (ParentProcess::Dedicated, Some(stack_bytes)) = (parent, launch.stack_bytes) {
            resource_limits::set_stack(stack_bytes);
        }
        let command = match (parent, &launch.confinement) {
            (ParentProcess::Dedicated, None) => StartMethod::Ordinary(command_for(launch)),
            (ParentProcess::Dedicated, Some(confinement)) => {
                StartMethod::Confined(ConfinedCommand::new(launch, confinement)?)
            }
            (ParentProcess::Shared, _) => {
                StartMethod::Ordinary(command_that_limits_itself(launch)?)
            }
        };
        Ok(Self { command, input: launch.input.clone(), parent })
    }

    /// Starts the program in a process group of its own, with its output captured.
    pub(crate) fn spawn(&mut self) -> io::Result<ProcessTree> {
        let input = File::open(&self.input)?;
        let (stdout, stdout_end) = io::pipe()?;
        let (stderr, stderr_end) = io::pipe()?;
        let program = match &mut self.command {
            StartMethod::Ordinary(command) => {
                let child = command.stdin(input).stdout(stdout_end).stderr(stderr_end).spawn();
                // The command would keep the child's ends of the pipes open.
                command.stdout(Stdio::null()).stderr(Stdio::null());
                Pid::from_child(&child?)
            }
            StartMethod::Confined(command) => command.spawn(&input, &stdout_end, &stderr_end)?,
        };
        Ok(ProcessTree::new(program, self.parent, stdout.into(), stderr.into()))
    }
}

fn command_for(launch: &Launch) -> Command {
    let mut command = launch.to_command();
    command.process_group(0);
    command
}

/// This forces a `fork`, which is slower than a plain spawn.
#[allow(unsafe_code)]
fn command_that_limits_itself(launch: &Launch) -> io::Result<Command> {
    let mut command = command_for(launch);
    if let Some(stack_bytes) = launch.stack_bytes {
        let set_stack = move || {
            resource_limits::set_stack(stack_bytes);
            Ok(())
        };
        // SAFETY: between fork and exec the closure only makes system calls: it neither allocates
        // nor locks.
        unsafe { command.pre_exec(set_stack) };
    }
    if let Some(confinement) = &launch.confinement {
        confine_child(&mut command, launch, confinement)?;
    }
    Ok(command)
}
