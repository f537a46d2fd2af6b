//! The languages, a row each. `template.rs` explains the notation of their arguments.

use std::path::Path;

use crate::build::extras::Extras;
use crate::os::CONVENTIONS;
use crate::run::last_words::CrashFormat;
use crate::source::tokens::Syntax;
use crate::toolchain::tools::{self, Tool};

/// How one language is built and run.
#[derive(Debug)]
pub struct Language {
    name: &'static str,
    /// The usual extension comes first.
    pub(super) extensions: &'static [&'static str],
    pub(crate) syntax: Syntax,
    pub(crate) linking: Linking,
    pub(super) copy_rule: CopyRule,
    /// The name and the text of each file that is put beside the source.
    pub(super) own_files: &'static [(&'static str, &'static str)],
    pub(super) compiler: &'static Tool,
    /// This is tried on a source that the first does not take.
    pub(super) other_compiler: Option<&'static Tool>,
    pub(super) build: &'static str,
    /// These are put before `build`, one at a time, until one succeeds.
    pub(super) standards: &'static [&'static str],
    /// `None` if the compiler makes an executable.
    pub(super) interpreter: Option<Interpreter>,
    /// A right program. A compiler that fails on it is broken.
    pub(super) sample: &'static str,
    pub(super) crash_formats: &'static [CrashFormat],
    pub(super) extras: Extras,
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
pub(super) enum CopyRule {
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
pub(super) struct Interpreter {
    /// `None` if it is the compiler itself.
    pub(super) tool: Option<&'static Tool>,
    pub(super) options: &'static [&'static str],
    /// The arguments that run the program.
    pub(super) run: &'static str,
    /// The arguments that, in their place, only start the interpreter.
    pub(super) idle: &'static str,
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
        build: "-O2 -DONLINE_JUDGE -DBOJ -iquote {home} -o {executable} {source}",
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
        build: "-O2 -DONLINE_JUDGE -DBOJ -iquote {home} -idirafter include -o {executable} {source}",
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
        build: "-encoding UTF-8 -nowarn -J-XX:-UsePerfData -d . {source}",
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

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::run::limits::Limits;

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
