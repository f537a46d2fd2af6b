//! Where one tool is, and what it needs around it.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::os::CONVENTIONS;
use crate::toolchain::find_program::find_in_home;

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
    pub(crate) c_target: Option<String>,
    /// The JVM that it runs on, or is.
    pub(crate) jvm: Option<Jvm>,
    /// Where Go keeps its compiled standard library, which takes 20 seconds to make again.
    pub(crate) go_cache: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub(crate) struct Jvm {
    pub(crate) home: PathBuf,
    /// The newest version of class files that it runs, and the one that its `javac` writes.
    pub(crate) class_version: u32,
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

    /// Takes the program of this name in the `bin` below `home` for the real one, if it is there.
    pub(crate) fn move_to(&mut self, home: &Path, name: &str) {
        if let Some(program) = find_in_home(name, home) {
            self.program = program;
        }
    }

    /// Adds a program that it starts, or is, and whatever was installed with that.
    pub(crate) fn add_program(&mut self, program: &Path) {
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
    // A compiler that brings its own C library keeps it in a folder such as `x86_64-conda-linux-gnu`.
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
