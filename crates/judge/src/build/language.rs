//! The languages, a row each.

use std::path::Path;
use std::time::Duration;

use crate::run::limits::Limits;

/// How one language is built and run.
#[derive(Debug)]
pub struct Language {
    name: &'static str,
    /// The usual extension comes first.
    extensions: &'static [&'static str],
    pub(super) source_rule: SourceRule,
    /// These commands are tried until one succeeds. `template.rs` explains their notation.
    pub(super) build: &'static [&'static str],
    pub(super) run: &'static str,
    extras: Extras,
}

/// What a language asks of our copy of a source, beyond being UTF-8.
#[derive(Clone, Copy, Debug)]
pub(super) enum SourceRule {
    Nothing,
    /// The file must be named after its public class.
    NamedAfterJavaClass,
    /// The text must not declare another encoding.
    NoPythonCoding,
}

/// Baekjoon's allowance for a language. Each limit is multiplied first, and then added to.
#[derive(Debug)]
struct Extras {
    time_factor: u32,
    added_seconds: u64,
    memory_factor: u64,
    added_mib: u64,
}

const NO_EXTRAS: Extras =
    Extras { time_factor: 1, added_seconds: 0, memory_factor: 1, added_mib: 0 };
const JVM_EXTRAS: Extras =
    Extras { time_factor: 2, added_seconds: 1, memory_factor: 2, added_mib: 16 };

const LANGUAGES: &[Language] = &[
    Language {
        name: "C",
        extensions: &["c"],
        source_rule: SourceRule::Nothing,
        build: &[
            "gcc|cc|clang -O2 -std=gnu11 -DONLINE_JUDGE -DBOJ -iquote {home} -o main {source} -lm",
        ],
        run: "{work}/main",
        extras: NO_EXTRAS,
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        source_rule: SourceRule::Nothing,
        build: &[
            "g++|c++|clang++ -O2 -std=gnu++17 -DONLINE_JUDGE -DBOJ -iquote {home} -o main {source}",
            "g++|c++|clang++ -O2 -std=gnu++20 -DONLINE_JUDGE -DBOJ -iquote {home} -o main {source}",
        ],
        run: "{work}/main",
        extras: NO_EXTRAS,
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        source_rule: SourceRule::Nothing,
        build: &[
            "rustc -O --edition 2021 -o main {source}",
            "rustc -O --edition 2024 -o main {source}",
        ],
        run: "{work}/main",
        extras: NO_EXTRAS,
    },
    Language {
        name: "Go",
        extensions: &["go"],
        source_rule: SourceRule::Nothing,
        build: &["go build -o main {source}"],
        run: "{work}/main",
        extras: NO_EXTRAS,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        source_rule: SourceRule::NamedAfterJavaClass,
        build: &["javac -encoding UTF-8 -nowarn -J-XX:-UsePerfData -d . {source}"],
        run: "java -Xmx{memory}m -Xss32m -XX:MaxJavaStackTraceDepth=10 -XX:+UseSerialGC \
              -XX:-UsePerfData -DONLINE_JUDGE=1 -cp {work} {main}",
        extras: JVM_EXTRAS,
    },
    Language {
        name: "Kotlin",
        extensions: &["kt"],
        source_rule: SourceRule::Nothing,
        build: &["kotlinc -nowarn -include-runtime -d main.jar {source}"],
        run: "java -Xmx{memory}m -Xss32m -XX:MaxJavaStackTraceDepth=10 -XX:+UseSerialGC \
              -XX:-UsePerfData -DONLINE_JUDGE=1 -jar {work}/main.jar",
        extras: JVM_EXTRAS,
    },
    Language {
        name: "Python",
        extensions: &["py"],
        source_rule: SourceRule::NoPythonCoding,
        build: &["pypy3|python3 -W ignore -m py_compile {source}"],
        run: "pypy3|python3 -W ignore {source}",
        extras: Extras { time_factor: 3, added_seconds: 2, memory_factor: 2, added_mib: 32 },
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        source_rule: SourceRule::Nothing,
        build: &["node|nodejs --check {source}"],
        run: "node|nodejs --max-old-space-size={memory} {source}",
        extras: Extras { time_factor: 3, added_seconds: 2, memory_factor: 2, added_mib: 0 },
    },
];

impl Language {
    /// The language of a source file, by its extension.
    pub fn of(source: &Path) -> Option<&'static Self> {
        let extension = source.extension()?.to_str()?.to_ascii_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension.as_str()))
    }

    /// Such as `C++`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The limits with the extra time and memory that Baekjoon gave this language, on problems that
    /// gave any. The figures are second-hand, from the source of testcase.ac.
    pub fn with_extras(&self, limits: Limits) -> Limits {
        let extras = &self.extras;
        let multiplied_time = limits.cpu_time.saturating_mul(extras.time_factor);
        let multiplied_memory = limits.memory_mib.saturating_mul(extras.memory_factor);
        Limits {
            cpu_time: multiplied_time.saturating_add(Duration::from_secs(extras.added_seconds)),
            memory_mib: multiplied_memory.saturating_add(extras.added_mib),
            ..limits
        }
    }

    /// Whether what was built runs by itself, with no interpreter or virtual machine.
    pub(super) fn builds_an_executable(&self) -> bool {
        self.run.starts_with("{work}")
    }

    /// One extension for each language.
    pub(crate) fn usual_extensions() -> Vec<&'static str> {
        LANGUAGES.iter().filter_map(|language| language.extensions.first().copied()).collect()
    }
}
