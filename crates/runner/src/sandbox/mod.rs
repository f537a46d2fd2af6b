//! Which programs are confined, and what each process is given.
//!
//! [`Sandbox`] decides the first. A [`ProcessContext`] holds the second: the environment and, in
//! the sandbox, the paths that may be read, which `readable` and `command_files` list. `os` makes
//! the kernel enforce them, and `refusal` tells afterwards whether a program has run into them.

pub(crate) mod command_files;
pub(crate) mod readable;
pub(crate) mod refusal;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use ladderpipe_messages::Message;

use crate::error::Error;
use crate::os::{self, CONVENTIONS, Confinement, Environment, Launch};
use crate::run::limits::{Limits, SandboxQuota};
use crate::run::{RunKind, RunRequest};
use crate::toolchain::Installation;

/// Which programs are confined.
///
/// A confined program, or its compiler, can read the system and its toolchain, and write only its
/// own folder. It cannot read the user's files, use the network or signal other processes, and its
/// files and processes are bounded. This takes Linux 5.13 or later, and no root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sandbox {
    /// All, where the system can confine them.
    #[default]
    Auto,
    /// All. Where the system cannot confine them, nothing is run.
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
        static CHECKED: LazyLock<Result<(), Message>> =
            LazyLock::new(|| os::check_sandbox().map_err(|reason| Message::of_io(&reason)));
        CHECKED.clone().map_err(Error::NoSandbox)
    }

    pub(crate) fn confines(self) -> Result<bool, Error> {
        match self {
            Self::Auto => Ok(Self::check().is_ok()),
            Self::On => Self::check().map(|()| true),
            Self::Off => Ok(false),
        }
    }
}

pub(crate) const COMPILER_LIMITS: Limits = Limits::new(Duration::from_secs(120), 4096);
const LIBRARY_PATH: &str = "LD_LIBRARY_PATH";

/// All that a process is given, but for the folder of its own, which changes from run to run.
#[derive(Clone, Debug)]
pub(crate) struct ProcessContext {
    environment: Environment,
    /// `None` outside the sandbox.
    readable: Option<Arc<[OsString]>>,
    listable: Arc<[OsString]>,
}

impl ProcessContext {
    /// The user's own.
    pub(crate) fn of_the_user() -> Self {
        let environment = Environment { keeps_the_users: true, variables: Vec::new() };
        Self { environment, readable: None, listable: Arc::default() }
    }

    /// The user's own, with the real programs of these tools before any shim.
    pub(crate) fn of_the_user_with(tools: &[Installation]) -> Self {
        let mut context = Self::of_the_user();
        if !tools.is_empty() {
            let real = tools.iter().filter_map(|tool| tool.path.first().cloned());
            context.set_folders("PATH", real.chain(users_folders("PATH")));
        }
        // A refusal is recognised by its English words.
        context.environment.set("LANGUAGE", "en");
        context
    }

    /// A small environment that is the same for every user who has these tools.
    pub(crate) fn clean(tools: &[&Installation]) -> Self {
        let mut context = Self { environment: Environment::default(), ..Self::of_the_user() };
        let path = tools.iter().flat_map(|tool| tool.path.iter().cloned());
        context.set_folders("PATH", path.chain((CONVENTIONS.system_path)()));
        // A toolchain outside the system's folders may find its own libraries in no other way.
        let parts = || tools.iter().flat_map(|tool| &tool.parts);
        let is_a_part = |folder: &PathBuf| parts().any(|part| folder.starts_with(part));
        context
            .set_folders(LIBRARY_PATH, users_folders(LIBRARY_PATH).into_iter().filter(is_a_part));

        let environment = &mut context.environment;
        for name in CONVENTIONS.system_variables {
            if let Some(value) = std::env::var_os(name) {
                environment.set(name, value);
            }
        }
        let of_the_tools = tools.iter().flat_map(|tool| tool.variables);
        for (name, value) in CONVENTIONS.locale.iter().chain(of_the_tools) {
            environment.set(name, value);
        }
        if let Some(jvm) = tools.iter().find_map(|tool| tool.jvm.as_ref()) {
            environment.set("JAVA_HOME", &jvm.home);
        }
        context
    }

    fn set_folders(&mut self, variable: &str, folders: impl Iterator<Item = PathBuf>) {
        let mut each_once = Vec::new();
        for folder in folders {
            if !each_once.contains(&folder) {
                each_once.push(folder);
            }
        }
        if let Ok(joined) = std::env::join_paths(each_once)
            && !joined.is_empty()
        {
            self.environment.set(variable, joined);
        }
    }

    /// The same, with one more variable.
    pub(crate) fn with_variable(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.environment.set(name, value);
        self
    }

    /// The same in the sandbox, where only these paths can be read.
    pub(crate) fn confined_to(self, readable: Vec<PathBuf>) -> Self {
        Self { readable: Some(readable.into_iter().map(Into::into).collect()), ..self }
    }

    /// The same, but the names in these folders can be listed.
    pub(crate) fn listing(self, folders: Vec<PathBuf>) -> Self {
        Self { listable: folders.into_iter().map(Into::into).collect(), ..self }
    }

    /// The same, with more that can be read.
    pub(crate) fn also_reading(&self, more: Vec<PathBuf>) -> Self {
        let Some(readable) = &self.readable else { return self.clone() };
        let all = readable.iter().map(PathBuf::from).chain(more).collect();
        self.clone().confined_to(all)
    }

    pub(crate) fn is_confined(&self) -> bool {
        self.readable.is_some()
    }

    /// The request of a compiler that works in the `folder`.
    pub(crate) fn compiler_request(
        &self,
        program: OsString,
        arguments: Vec<OsString>,
        folder: &Path,
    ) -> RunRequest {
        let launch = Launch {
            program,
            arguments,
            folder: folder.into(),
            input: os::NULL_DEVICE.into(),
            environment: self.environment(folder),
            stack_bytes: None,
            confinement: self.confinement(folder, RunKind::Tool),
        };
        RunRequest { launch, kind: RunKind::Tool, limits: COMPILER_LIMITS }
    }

    /// Temporary files go in the folder, where they will be removed even if their maker is killed.
    pub(crate) fn environment(&self, own_folder: &Path) -> Environment {
        let mut environment = self.environment.clone();
        let is_clean = !environment.keeps_the_users;
        if is_clean {
            for name in CONVENTIONS.home_variables {
                environment.set(name, own_folder);
            }
        }
        if is_clean || self.is_confined() {
            for name in CONVENTIONS.temporary_variables {
                environment.set(name, own_folder);
            }
        }
        environment
    }

    pub(crate) fn confinement(&self, own_folder: &Path, kind: RunKind) -> Option<Confinement> {
        Some(Confinement {
            readable: Arc::clone(self.readable.as_ref()?),
            own_folder: own_folder.into(),
            listable: Arc::clone(&self.listable),
            most_file_bytes: SandboxQuota::of(kind).bytes,
        })
    }
}

fn users_folders(variable: &str) -> Vec<PathBuf> {
    std::env::var_os(variable).iter().flat_map(std::env::split_paths).collect()
}
