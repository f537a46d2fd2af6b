//! The languages: how each is built and run, and what can be read from its code and its crashes.
//!
//! Code is read by no parser, but as `tokens`, in which `java` finds the class to run and
//! `file_use` the lines that open a file. `crash` reads what a runtime says when a program dies.
//!
//! `LANGUAGES` has a row for each language. Spaces separate the words of its arguments, which may
//! hold these placeholders.
//!
//! | Placeholder | Meaning |
//! |---|---|
//! | `{source}` | Our copy of the source |
//! | `{further}` | A word for each further source |
//! | `{executable}` | What is built from it |
//! | `{home}` | The folder of the original |
//! | `{work}` | The folder to build in |
//! | `{main}` | Java's main class |
//! | `{memory}` | The limit in MiB. It alone may stand after the start of a word |

pub(crate) mod crash;
pub(crate) mod file_use;
pub(crate) mod java;
pub(crate) mod tokens;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::crash::CrashFormat;
use self::tokens::Syntax;
use crate::os::CONVENTIONS;
use crate::run::limits::Limits;
use crate::toolchain::tools::{self, Tool};

/// How one language is built and run.
#[derive(Debug)]
pub struct Language {
    name: &'static str,
    /// The usual extension comes first.
    pub(crate) extensions: &'static [&'static str],
    pub(crate) syntax: Syntax,
    pub(crate) linking: Linking,
    pub(crate) copy_rule: CopyRule,
    /// The name and the text of each file that is put beside the source.
    pub(crate) own_files: &'static [(&'static str, &'static str)],
    pub(crate) compiler: &'static Tool,
    /// This is tried on a source that the first does not take.
    pub(crate) other_compiler: Option<&'static Tool>,
    pub(crate) build: &'static str,
    /// These are put before `build`, one at a time, until one succeeds.
    pub(crate) standards: &'static [&'static str],
    /// `None` if the compiler makes an executable.
    pub(crate) interpreter: Option<Interpreter>,
    /// A right program. A compiler that fails on it is broken.
    pub(crate) sample: &'static str,
    pub(crate) crash_formats: &'static [CrashFormat],
    pub(crate) extras: Extras,
}

/// How the files of one program find each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Linking {
    /// By `#include`, and by the functions that the linker finds.
    Includes,
    /// By the names of classes, in the same package or an imported one.
    Classes,
    /// The same, but functions and values may stand outside any class.
    Declarations,
    /// The files of a folder belong together.
    WholeFolder,
    PythonModules,
    RustModules,
    /// By their paths, in `require` or `import`.
    Scripts,
}

/// What a language asks of our copy of a source, beyond being UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CopyRule {
    Nothing,
    /// It may include files from the folder of the original, and is given to a linker.
    LikeC,
    /// The file must be named after its public class.
    NamedAfterJavaClass,
    /// The text must not declare another encoding.
    NoPythonCoding,
}

/// What runs a program that is no executable.
#[derive(Debug)]
pub(crate) struct Interpreter {
    /// `None` if it is the compiler itself.
    pub(crate) tool: Option<&'static Tool>,
    pub(crate) options: &'static [&'static str],
    /// The arguments that run the program.
    pub(crate) run: &'static str,
    /// The arguments that, in their place, only start the interpreter.
    pub(crate) idle: &'static str,
}

/// With reserved pages, overflowing so large a stack takes the JVM gigabytes. Its own log would go
/// to standard output. Java 8 has neither, nor knows their options.
const JVM: Interpreter = Interpreter {
    tool: Some(&tools::JAVA),
    options: &[
        "-Xmx{memory}m -Xss512m -XX:+UseSerialGC -Dfile.encoding=UTF-8 -DONLINE_JUDGE=1 -DBOJ=1",
        "-XX:+IgnoreUnrecognizedVMOptions -XX:StackReservedPages=0 -Xlog:disable",
        "-XX:MaxJavaStackTraceDepth=10 -XX:-UsePerfData -Djava.io.tmpdir=.",
        "-Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8",
    ],
    run: "-cp {work} {main}",
    idle: "-version",
};

/// Node fails at once if it is told of more stack than it can have.
const NODE_STACK: &str = if CONVENTIONS.can_enlarge_any_stack { "--stack-size=65536" } else { "" };

const ONE_STANDARD: &[&str] = &[""];

const LANGUAGES: &[Language] = &[
    Language {
        name: "C",
        extensions: &["c"],
        syntax: Syntax::C,
        linking: Linking::Includes,
        copy_rule: CopyRule::LikeC,
        own_files: &[],
        compiler: &tools::C,
        other_compiler: None,
        build: "-O2 -DONLINE_JUDGE -DBOJ -MD -iquote {home} -o {executable} {source}",
        standards: &["-std=gnu11"],
        interpreter: None,
        sample: "#include <stdio.h>\nint main(void) { puts(\"0\"); }",
        crash_formats: &[],
        extras: Extras::NONE,
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        syntax: Syntax::C,
        linking: Linking::Includes,
        copy_rule: CopyRule::LikeC,
        own_files: &[("include/bits/stdc++.h", include_str!("own_files/stdc++.h"))],
        compiler: &tools::CPP,
        other_compiler: None,
        build: "-O2 -DONLINE_JUDGE -DBOJ -MD -iquote {home} -idirafter include -o {executable} {source}",
        // More compilers know C++23 as `2b` than by its number.
        standards: &["-std=gnu++17", "-std=gnu++20", "-std=gnu++2b", "-std=gnu++14"],
        interpreter: None,
        sample: "#include <iostream>\nint main() { std::cout << 0; }",
        crash_formats: &[CrashFormat::Cpp],
        extras: Extras::NONE,
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        syntax: Syntax::Other,
        linking: Linking::RustModules,
        copy_rule: CopyRule::Nothing,
        own_files: &[],
        compiler: &tools::RUST,
        other_compiler: None,
        build: "-O -o {executable} {source}",
        standards: &["--edition 2021", "--edition 2024"],
        interpreter: None,
        sample: "fn main() {}",
        crash_formats: &[CrashFormat::Rust],
        extras: Extras::RUST,
    },
    Language {
        name: "Go",
        extensions: &["go"],
        syntax: Syntax::Other,
        linking: Linking::WholeFolder,
        copy_rule: CopyRule::Nothing,
        own_files: &[],
        compiler: &tools::GO,
        other_compiler: None,
        build: "build -buildmode=exe -o {executable} {source}",
        standards: ONE_STANDARD,
        interpreter: None,
        sample: "package main\nimport \"fmt\"\nfunc main() { fmt.Println(0) }",
        crash_formats: &[CrashFormat::Go],
        extras: Extras::GO,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        syntax: Syntax::Other,
        linking: Linking::Classes,
        copy_rule: CopyRule::NamedAfterJavaClass,
        own_files: &[],
        compiler: &tools::JAVAC,
        other_compiler: None,
        // A build is over before the JVM's optimising compiler would pay.
        build: "-encoding UTF-8 -nowarn -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC \
            -J-XX:-UsePerfData -d . {source}",
        standards: ONE_STANDARD,
        interpreter: Some(JVM),
        sample: "class Main {}",
        crash_formats: &[CrashFormat::Jvm],
        extras: Extras::JVM,
    },
    Language {
        name: "Kotlin",
        extensions: &["kt"],
        syntax: Syntax::Other,
        linking: Linking::Declarations,
        copy_rule: CopyRule::Nothing,
        own_files: &[],
        compiler: &tools::KOTLIN,
        other_compiler: None,
        build: "-nowarn -J-XX:-UsePerfData -Djava.io.tmpdir=. -include-runtime -d main.jar {source}",
        standards: ONE_STANDARD,
        interpreter: Some(Interpreter { run: "-jar {work}/main.jar", ..JVM }),
        sample: "fun main() {}",
        crash_formats: &[CrashFormat::Jvm],
        extras: Extras::JVM,
    },
    Language {
        name: "Python",
        extensions: &["py"],
        syntax: Syntax::Python,
        linking: Linking::PythonModules,
        copy_rule: CopyRule::NoPythonCoding,
        own_files: &[],
        compiler: &tools::PYTHON,
        // PyPy is often some versions behind.
        other_compiler: Some(&tools::CPYTHON),
        build: "-W ignore -m py_compile {source}",
        standards: ONE_STANDARD,
        interpreter: Some(Interpreter {
            tool: None,
            options: &["-W ignore"],
            run: "{source}",
            idle: "-c pass",
        }),
        sample: "pass",
        crash_formats: &[CrashFormat::Python],
        extras: Extras::CPYTHON,
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        syntax: Syntax::JavaScript,
        linking: Linking::Scripts,
        copy_rule: CopyRule::Nothing,
        own_files: &[
            // A package above the temporary folder would otherwise say what kind of module it is.
            ("package.json", "{}"),
            ("as-on-linux.cjs", include_str!("own_files/as-on-linux.cjs")),
        ],
        compiler: &tools::NODE,
        other_compiler: None,
        build: "--check {source}",
        standards: ONE_STANDARD,
        interpreter: Some(Interpreter {
            tool: None,
            options: &[
                "--max-old-space-size={memory} --require {work}/as-on-linux.cjs",
                NODE_STACK,
            ],
            run: "{source}",
            idle: "--eval 0",
        }),
        sample: "0",
        crash_formats: &[CrashFormat::Node],
        extras: Extras::NODE,
    },
];

impl Language {
    /// The language of a source file, by its extension. A last `.txt` is passed over.
    pub fn of(source: &Path) -> Option<&'static Self> {
        Self::with_extension(&source_extension(source)?)
    }

    pub(crate) fn with_extension(extension: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
    }

    /// Such as `C++`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether its programs run with no interpreter or virtual machine.
    pub fn is_compiled_to_native(&self) -> bool {
        self.interpreter.is_none()
    }

    /// Whether its sources lie in folders that are named after their packages.
    pub fn has_packages(&self) -> bool {
        matches!(self.linking, Linking::Classes | Linking::Declarations)
    }
}

/// In lower case. Notepad and some upload forms add `.txt` to a name, as in `Main.java.txt`.
pub(crate) fn source_extension(source: &Path) -> Option<String> {
    let name = source.file_name()?.to_string_lossy().to_ascii_lowercase();
    let name = name.strip_suffix(".txt").unwrap_or(&name);
    Some(Path::new(name).extension()?.to_str()?.to_owned())
}

/// Baekjoon's allowances for slow languages. The figures are second-hand, from the code of
/// testcase.ac. Each limit is multiplied first, and then added to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extras {
    time_factor: u32,
    added_seconds: u64,
    memory_factor: u64,
    added_mib: u64,
}

impl Extras {
    pub(crate) const NONE: Self =
        Self { time_factor: 1, added_seconds: 0, memory_factor: 1, added_mib: 0 };
    const RUST: Self = Self { added_mib: 16, ..Self::NONE };
    const GO: Self = Self { added_seconds: 2, added_mib: 512, ..Self::NONE };
    const JVM: Self = Self { time_factor: 2, added_seconds: 1, memory_factor: 2, added_mib: 16 };
    const NODE: Self = Self { time_factor: 3, added_seconds: 2, memory_factor: 2, added_mib: 0 };
    const CPYTHON: Self = Self { added_mib: 32, ..Self::NODE };
    pub(crate) const PYPY: Self = Self { added_mib: 128, ..Self::NODE };

    pub(crate) fn added_to(self, limits: Limits) -> Limits {
        let multiplied_time = limits.cpu_time.saturating_mul(self.time_factor);
        let multiplied_memory = limits.memory_mib.saturating_mul(self.memory_factor);
        Limits {
            cpu_time: multiplied_time.saturating_add(Duration::from_secs(self.added_seconds)),
            memory_mib: multiplied_memory.saturating_add(self.added_mib),
            ..limits
        }
    }
}

/// A JVM does not start with less than this, which would be no fault of the program's.
const LEAST_MEMORY_MIB: u64 = 16;

/// One word of a command.
#[derive(Debug)]
pub(crate) enum CommandWord {
    Fixed(OsString),
    /// It still holds `{memory}`, because the limit is known only at each run.
    WithMemory(&'static str),
}

impl CommandWord {
    fn under(&self, limits: Limits) -> OsString {
        match self {
            Self::Fixed(word) => word.clone(),
            Self::WithMemory(word) => {
                let memory_mib = limits.memory_mib.max(LEAST_MEMORY_MIB);
                word.replace("{memory}", &memory_mib.to_string()).into()
            }
        }
    }
}

/// A command whose program has been found.
#[derive(Debug)]
pub(crate) struct CommandLine {
    pub(crate) program: OsString,
    pub(crate) arguments: Vec<CommandWord>,
}

impl CommandLine {
    pub(crate) fn arguments_under(&self, limits: Limits) -> Vec<OsString> {
        self.arguments.iter().map(|argument| argument.under(limits)).collect()
    }
}

/// What the placeholders stand for in one build.
pub(crate) struct Placeholders<'a> {
    pub(crate) source: &'a Path,
    pub(crate) executable: &'a Path,
    pub(crate) home: &'a Path,
    pub(crate) work: &'a Path,
    pub(crate) main: &'a str,
    pub(crate) further: &'a [PathBuf],
}

impl Placeholders<'_> {
    pub(crate) fn expand(&self, program: &Path, templates: &[&'static str]) -> CommandLine {
        let words = templates.iter().flat_map(|template| template.split_whitespace());
        let mut arguments = Vec::new();
        for word in words {
            if word == "{further}" {
                arguments.extend(self.further.iter().map(|path| CommandWord::Fixed(path.into())));
            } else {
                arguments.push(self.argument(word));
            }
        }
        CommandLine { program: program.into(), arguments }
    }

    fn argument(&self, word: &'static str) -> CommandWord {
        if word.contains("{memory}") {
            return CommandWord::WithMemory(word);
        }
        CommandWord::Fixed(self.fill_in(word).unwrap_or_else(|| word.into()))
    }

    /// Replaces the placeholder that a word starts with, if there is one. Its value is put in
    /// whole, so a path is never split at its spaces or searched for placeholders.
    fn fill_in(&self, word: &str) -> Option<OsString> {
        let (placeholder, rest) = word.strip_prefix('{')?.split_once('}')?;
        let mut filled = self.value_of(placeholder)?.to_owned();
        filled.push(rest);
        Some(filled)
    }

    fn value_of(&self, placeholder: &str) -> Option<&OsStr> {
        match placeholder {
            "source" => Some(self.source.as_os_str()),
            "executable" => Some(self.executable.as_os_str()),
            "home" => Some(self.home.as_os_str()),
            "work" => Some(self.work.as_os_str()),
            "main" => Some(OsStr::new(self.main)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_for_an_unknown_language_lists_every_known_one() {
        let usual: Vec<_> = LANGUAGES.iter().map(|language| language.extensions[0]).collect();
        let message = crate::Error::UnknownLanguage.to_string();
        assert!(message.ends_with(&format!("are {}", usual.join(", "))), "{message}");
    }

    #[test]
    fn slow_languages_get_their_extras() {
        let with_extras = |name: &str| {
            let stated = Limits::new(Duration::from_secs(2), 512);
            Language::of(name.as_ref()).unwrap().extras.added_to(stated)
        };
        assert_eq!(with_extras("a.cpp"), Limits::new(Duration::from_secs(2), 512));
        assert_eq!(with_extras("A.JAVA"), Limits::new(Duration::from_secs(5), 1040));
        assert_eq!(with_extras("a.kt"), Limits::new(Duration::from_secs(5), 1040));
        assert_eq!(with_extras("a.py"), Limits::new(Duration::from_secs(8), 1056));
        assert_eq!(with_extras("a.go"), Limits::new(Duration::from_secs(4), 1024));
        assert_eq!(with_extras("a.rs"), Limits::new(Duration::from_secs(2), 528));
        assert_eq!(with_extras("a.js"), Limits::new(Duration::from_secs(8), 1024));
    }
}
