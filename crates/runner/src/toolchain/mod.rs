//! Finding compilers and interpreters.
//!
//! What is on the `PATH` is often a shim of pyenv, rustup or the like, which needs the user's
//! variables and files. So the [`Locator`] asks each of the `tools` once, in the user's
//! environment, where it really is. From then on it is started from that [`Installation`], and
//! needs neither. `command` finds a program by its name, and the files that a user's command names.

pub(crate) mod command;
pub(crate) mod tools;

use std::borrow::Cow;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use self::command::{find_in_home, find_program};
use self::tools::{JAVA, Tool};
use crate::error::Error;
use crate::os::{self, CONVENTIONS, Environment, Launch};
use crate::run::limits::Limits;
use crate::run::outcome::Outcome;
use crate::run::own_folder::OwnFolder;
use crate::run::{Executor, RunKind, RunRequest};

const ANSWER_CPU_TIME: Duration = Duration::from_secs(30);
const ANSWER_MEMORY_MIB: u64 = 4096;

/// These change what a tool does, and not which one it is. A bad one would spoil the answer.
const OPTION_VARIABLES: &[&str] = &[
    "JAVA_TOOL_OPTIONS",
    "_JAVA_OPTIONS",
    "JDK_JAVA_OPTIONS",
    "JDK_JAVAC_OPTIONS",
    "JAVA_OPTS",
    "NODE_OPTIONS",
    "GOFLAGS",
    "GCC_EXEC_PREFIX",
];

/// Asks each tool where it is, once.
#[derive(Debug, Default)]
pub(crate) struct Locator {
    by_names: Mutex<HashMap<&'static [&'static str], Installation>>,
}

impl Locator {
    /// A tool that gives no answer is taken as it was found. If it is broken, using it will tell.
    pub(crate) fn locate(
        &self,
        tool: &Tool,
        executor: &mut Executor,
    ) -> Result<Installation, Error> {
        let mut known = self.by_names.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(installation) = known.get(tool.names) {
            return Ok(installation.clone());
        }
        let installation = first_that_works(tool, executor)?;
        known.insert(tool.names, installation.clone());
        Ok(installation)
    }

    /// The interpreter for what `compiler` has built. An old `java` often comes first on the
    /// `PATH`, where it would fail every program, so then the compiler's own is taken.
    pub(crate) fn locate_interpreter(
        &self,
        tool: &Tool,
        compiler: &Installation,
        executor: &mut Executor,
    ) -> Result<Installation, Error> {
        let located = self.locate(tool, executor);
        let Some(needed) = &compiler.jvm else { return located };
        let is_unfit = match &located {
            Ok(java) => java.jvm.as_ref().is_some_and(|it| it.class_version < needed.class_version),
            Err(error) => matches!(error, Error::NotFound(_)),
        };
        if !is_unfit {
            return located;
        }
        let mut java = Installation { name: JAVA.names[0].into(), ..compiler.clone() };
        java.move_to(&needed.home, JAVA.names[0]);
        Ok(java)
    }
}

fn first_that_works(tool: &Tool, executor: &mut Executor) -> Result<Installation, Error> {
    let mut first_stub = None;
    for program in candidates(tool) {
        match examine(tool, &program, executor)? {
            Examined::Silent(stub) if tool.may_be_a_stub => first_stub = first_stub.or(Some(stub)),
            Examined::Answered(installation) | Examined::Silent(installation) => {
                return Ok(installation);
            }
        }
    }
    first_stub.ok_or_else(|| Error::NotFound(tool.names.iter().map(|&name| name.into()).collect()))
}

fn candidates(tool: &Tool) -> impl Iterator<Item = PathBuf> {
    let on_the_path = tool.names.iter().filter_map(|name| find_program(name));
    let home = tool.home_variable.and_then(std::env::var_os).map(PathBuf::from);
    let in_home = home.and_then(|home| find_in_home(tool.names[0], &home));
    on_the_path.chain(in_home)
}

pub(crate) enum Examined {
    Answered(Installation),
    /// All that is known is where it was found.
    Silent(Installation),
}

/// Asks a `program`, which is taken to be this tool, where it is.
pub(crate) fn examine(
    tool: &Tool,
    program: &Path,
    executor: &mut Executor,
) -> Result<Examined, Error> {
    let mut found = Installation {
        name: os::program_name(program),
        program: program.into(),
        variables: tool.variables,
        ..Installation::default()
    };
    let answer = ask(tool, program, executor)?;
    let has_answered = answer.as_ref().and_then(|it| (tool.read_answer)(it, &mut found)).is_some();
    found.answer = answer.unwrap_or_default();
    found.add_program(&found.program.clone());
    // A JVM from conda takes libraries from the prefix in which it was found.
    if found.program != program {
        found.add_program(program);
    }
    for needed in tool.needed_programs.iter().filter_map(|name| find_program(name)) {
        found.add_program(&needed);
    }
    Ok(if has_answered { Examined::Answered(found) } else { Examined::Silent(found) })
}

/// It is asked in an empty folder, since a student's `rust-toolchain.toml` could name any program.
fn ask(tool: &Tool, program: &Path, executor: &mut Executor) -> Result<Option<String>, Error> {
    let folder = OwnFolder::new()?;
    let launch = Launch {
        program: program.into(),
        arguments: tool.question.iter().map(Into::into).collect(),
        folder: folder.path().into(),
        input: os::NULL_DEVICE.into(),
        environment: users_environment_without_options(),
        stack_bytes: None,
        confinement: None,
    };
    let limits = Limits::new(ANSWER_CPU_TIME, ANSWER_MEMORY_MIB);
    match executor.execute(RunRequest { launch, kind: RunKind::Tool, limits }) {
        Ok(run) if run.outcome == Outcome::Exited(0) => {
            // A JVM also says which folder it runs in, and that differs each time.
            Ok(Some(run.all_it_said().replace(&*folder.path().to_string_lossy(), ".")))
        }
        Ok(_) | Err(Error::Io(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

fn users_environment_without_options() -> Environment {
    let is_option = |name: &OsStr| OPTION_VARIABLES.iter().any(|option| name == *option);
    let variables = std::env::vars_os().filter(|(name, _)| !is_option(name)).collect();
    let mut environment = Environment { keeps_the_users: false, variables };
    for (name, value) in CONVENTIONS.locale {
        environment.set(name, value);
    }
    environment
}

/// Where one tool is, and what it needs around it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Installation {
    /// The name under which it was found, such as `pypy3`.
    pub(crate) name: String,
    pub(crate) program: PathBuf,
    /// The folders of the programs that it starts in turn, its own first.
    pub(crate) path: Vec<PathBuf>,
    /// The files and folders that it is made of.
    pub(crate) parts: Vec<PathBuf>,
    pub(crate) variables: &'static [(&'static str, &'static str)],
    /// What a C compiler says that it builds for, such as `x86_64-w64-mingw32`.
    c_target: Option<String>,
    /// The JVM that it runs on, or is.
    pub(crate) jvm: Option<Jvm>,
    /// What it said when it was asked where it is, which tells one version from another.
    pub(crate) answer: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Jvm {
    pub(crate) home: PathBuf,
    /// The newest version of class files that it runs, and the one that its `javac` writes.
    class_version: u32,
}

impl Installation {
    /// What a C compiler is to tell its linker. On Windows the size of the stack is fixed there, at
    /// 1 or 2 MB unless it is told. 256 MB still leaves a 32-bit program room for its threads.
    pub(crate) fn c_link_options(&self) -> &'static str {
        let target = self.c_target.as_deref().unwrap_or(CONVENTIONS.usual_c_target);
        if target.contains("msvc") {
            "-Wl,/STACK:268435456"
        } else if ["mingw", "windows", "cygwin", "msys"].iter().any(|name| target.contains(name)) {
            "-Wl,--stack,268435456"
        } else {
            "-lm"
        }
    }

    /// Apple's `g++` is clang, so the name does not tell.
    pub(crate) fn is_gcc(&self) -> bool {
        self.answer.contains("COLLECT_GCC=")
    }

    /// Takes the program of this name in the `bin` below `home` for the real one, if it is there.
    fn move_to(&mut self, home: &Path, name: &str) {
        if let Some(program) = find_in_home(name, home) {
            self.program = program;
        }
    }

    /// Adds a program that it starts, or is, and whatever was installed with that.
    fn add_program(&mut self, program: &Path) {
        self.path.extend(program.parent().map(PathBuf::from));
        let target = program.canonicalize().ok();
        for file in std::iter::once(program).chain(target.as_deref()) {
            self.parts.push(file.into());
            if let Some(bin) = file.parent().filter(|folder| folder.ends_with("bin")) {
                self.parts.extend(bin.parent().into_iter().flat_map(parts_of));
            }
        }
    }
}

/// What a prefix holds of programs. A prefix may be `~/.local` or a project with a virtual
/// environment in it, so the rest of it is the user's own.
const PARTS_OF_A_PREFIX: &[&str] =
    &["bin", "sbin", "lib", "lib64", "libexec", "include", "lib-python", "lib_pypy", "pyvenv.cfg"];

/// The programs, libraries and headers below a folder such as `/usr` or `~/miniconda3`.
pub(crate) fn parts_of(prefix: &Path) -> Vec<PathBuf> {
    let mut parts: Vec<PathBuf> = PARTS_OF_A_PREFIX.iter().map(|part| prefix.join(part)).collect();
    // A compiler that brings its own C library keeps it in a folder such as
    // `x86_64-conda-linux-gnu`.
    let is_for_a_target = |path: &PathBuf| {
        let name = name_of(path);
        name.starts_with(std::env::consts::ARCH) && name.contains("-linux")
    };
    parts.extend(children(prefix).filter(is_for_a_target));
    parts
}

pub(crate) fn name_of(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

pub(crate) fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}
