//! The compilers and interpreters, and how each is asked where it is.

use std::path::{Path, PathBuf};

use super::{Installation, Jvm, parts_of};
use crate::os::CONVENTIONS;

#[derive(Debug)]
pub(crate) struct Tool {
    /// The first of these that is installed is used.
    pub(crate) names: &'static [&'static str],
    /// Whether a name that gives no answer is passed over. pyenv has a shim for each Python, in use
    /// or not, and Windows has one that only advertises its Store.
    pub(super) may_be_a_stub: bool,
    /// A variable that names its home, for when it is not on the `PATH`.
    pub(super) home_variable: Option<&'static str>,
    /// The arguments on which it says where it is.
    pub(super) question: &'static [&'static str],
    /// Notes what the answer says. It gives `None` if that is no answer.
    pub(super) read_answer: fn(&str, &mut Installation) -> Option<()>,
    /// The programs that it looks for on the `PATH`.
    pub(super) needed_programs: &'static [&'static str],
    pub(crate) variables: &'static [(&'static str, &'static str)],
}

/// What the others have unless they say otherwise.
const PLAIN: Tool = Tool {
    names: &[],
    may_be_a_stub: false,
    home_variable: None,
    question: &[],
    read_answer: |_, _| None,
    needed_programs: &[],
    variables: &[],
};

pub(crate) const C: Tool = Tool {
    names: &["gcc", "cc", "clang"],
    question: &["-v"],
    read_answer: read_version_of_c,
    needed_programs: &["as", "ld"],
    ..PLAIN
};

pub(crate) const CPP: Tool = Tool { names: &["g++", "c++", "clang++"], ..C };

pub(crate) const RUST: Tool = Tool {
    names: &["rustc"],
    question: &["--print", "sysroot"],
    read_answer: read_sysroot_of_rust,
    needed_programs: &["cc", "ld"],
    ..PLAIN
};

pub(crate) const GO: Tool = Tool {
    names: &["go"],
    question: &["env", "GOROOT", "GOVERSION"],
    read_answer: read_root_of_go,
    // With these it downloads nothing, and runs no C compiler.
    variables: &[("GOTOOLCHAIN", "local"), ("GOPROXY", "off"), ("CGO_ENABLED", "0")],
    ..PLAIN
};

pub(crate) const JAVA: Tool = Tool {
    names: &["java"],
    home_variable: Some("JAVA_HOME"),
    question: &["-XshowSettings:properties", "-version"],
    read_answer: read_properties_of_java,
    ..PLAIN
};

pub(crate) const JAVAC: Tool = Tool {
    names: &["javac"],
    question: &["-J-XshowSettings:properties", "-version"],
    read_answer: read_properties_of_javac,
    ..JAVA
};

pub(crate) const KOTLIN: Tool = Tool {
    names: &["kotlinc"],
    question: &["-J-XshowSettings:properties", "-J--dry-run"],
    read_answer: read_properties_of_kotlin,
    needed_programs: &["java", "bash", "dirname"],
    ..PLAIN
};

pub(crate) const PYTHON: Tool = Tool {
    names: CONVENTIONS.python_names,
    may_be_a_stub: true,
    question: &[
        "-I",
        "-Xutf8",
        "-c",
        "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep=chr(10))",
    ],
    read_answer: read_places_of_python,
    // With a fixed seed, a set of strings has the same order in every run.
    variables: &[("PYTHONUTF8", "1"), ("PYTHONHASHSEED", "0"), ("PYTHONDONTWRITEBYTECODE", "1")],
    ..PLAIN
};

/// The first of Python's names is PyPy's, so this has all the others.
pub(crate) const CPYTHON: Tool = Tool { names: PYTHON.names.split_at(1).1, ..PYTHON };

pub(crate) const NODE: Tool = Tool {
    names: &["node", "nodejs"],
    question: &["--print", "process.execPath"],
    read_answer: read_program_of_node,
    ..PLAIN
};

/// The interpreter that a program is, by a name such as `python3.12`.
pub(crate) fn interpreter_at(program: &Path) -> Option<&'static Tool> {
    let name = program.file_name()?.to_str()?;
    match name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.') {
        "python" | "pypy" => Some(&PYTHON),
        "node" | "nodejs" => Some(&NODE),
        "java" => Some(&JAVA),
        _ => None,
    }
}

/// The lines of an answer that are absolute paths. A tool may print a warning among them.
fn paths_in(answer: &str) -> impl Iterator<Item = &Path> {
    answer.lines().map(Path::new).filter(|path| path.is_absolute())
}

/// GCC names a part of itself below its prefix's `lib` or `libexec`, and clang names its `bin`. The
/// program stays the one that was found, since a wrapper such as ccache is there on purpose.
fn read_version_of_c(answer: &str, found: &mut Installation) -> Option<()> {
    let after = |label: &str| answer.lines().find_map(|line| line.strip_prefix(label));
    found.c_target = Some(after("Target: ")?.into());
    let part = after("COLLECT_LTO_WRAPPER=").or(after("InstalledDir: "))?;
    let part = Path::new(part).canonicalize().ok()?;
    let is_below_the_prefix = |folder: &&Path| {
        ["lib", "lib64", "libexec", "bin"].iter().any(|name| folder.ends_with(name))
    };
    found.parts.extend(parts_of(part.ancestors().find(is_below_the_prefix)?.parent()?));
    Some(())
}

fn read_sysroot_of_rust(answer: &str, found: &mut Installation) -> Option<()> {
    found.move_to(paths_in(answer).next()?, "rustc");
    Some(())
}

fn read_root_of_go(answer: &str, found: &mut Installation) -> Option<()> {
    let root = paths_in(answer).next()?;
    found.move_to(root, "go");
    found.parts.push(root.into());
    Some(())
}

fn property<'a>(answer: &'a str, name: &str) -> Option<&'a str> {
    answer.lines().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(" = "))
}

fn read_jvm(answer: &str, found: &mut Installation) -> Option<PathBuf> {
    let home = PathBuf::from(property(answer, "java.home")?);
    let major_version = property(answer, "java.class.version")?.split('.').next()?;
    found.jvm = Some(Jvm { home: home.clone(), class_version: major_version.parse().ok()? });
    found.parts.push(home.clone());
    Some(home)
}

fn read_properties_of_java(answer: &str, found: &mut Installation) -> Option<()> {
    let home = read_jvm(answer, found)?;
    found.move_to(&home, "java");
    Some(())
}

/// In Java 8 the compiler's home is the folder above the JVM's.
fn read_properties_of_javac(answer: &str, found: &mut Installation) -> Option<()> {
    let jvm_home = read_jvm(answer, found)?;
    let home = property(answer, "application.home").map_or(jvm_home, PathBuf::from);
    found.move_to(&home, "javac");
    found.parts.push(home);
    Some(())
}

/// Kotlin's script starts a jar from the `lib` of its home.
fn read_properties_of_kotlin(answer: &str, found: &mut Installation) -> Option<()> {
    read_jvm(answer, found)?;
    let jar = Path::new(property(answer, "java.class.path")?);
    let home = jar.parent().filter(|lib| lib.ends_with("lib"))?.parent()?;
    found.move_to(home, "kotlinc");
    found.parts.push(home.into());
    Some(())
}

fn read_places_of_python(answer: &str, found: &mut Installation) -> Option<()> {
    let mut places = paths_in(answer);
    found.program = places.next().filter(|program| program.is_file())?.into();
    found.parts.extend(places.flat_map(parts_of));
    Some(())
}

fn read_program_of_node(answer: &str, found: &mut Installation) -> Option<()> {
    found.program = paths_in(answer).next().filter(|program| program.is_file())?.into();
    Some(())
}
