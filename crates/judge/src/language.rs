//! The languages, a row each.

use std::path::Path;
use std::time::Duration;

use crate::Limits;

/// How one language is built and run.
#[derive(Debug)]
pub struct Language {
    name: &'static str,
    extensions: &'static [&'static str],
    /// Commands to try until one succeeds. A first word of `a|b` is whichever is installed.
    ///
    /// `{source}` is a copy of the source, `{home}` the folder of the original, `{work}` the folder
    /// to build in, `{main}` Java's main class, and `{memory}` the limit in MiB.
    pub(crate) build: &'static [&'static str],
    pub(crate) run: &'static str,
    /// Baekjoon's allowance: time × a + b seconds, memory × c + d MiB.
    extras: [u32; 4],
}

const NONE: [u32; 4] = [1, 0, 1, 0];

#[rustfmt::skip]
const LANGUAGES: &[Language] = &[
    Language { name: "C", extensions: &["c"], extras: NONE, run: "{work}/main",
        build: &["gcc|cc|clang -O2 -std=gnu11 -DONLINE_JUDGE -DBOJ -iquote {home} -o main {source} -lm"] },
    Language { name: "C++", extensions: &["cpp", "cc", "cxx", "c++"], extras: NONE, run: "{work}/main",
        build: &["g++|c++|clang++ -O2 -std=gnu++17 -DONLINE_JUDGE -DBOJ -iquote {home} -o main {source}",
                 "g++|c++|clang++ -O2 -std=gnu++20 -DONLINE_JUDGE -DBOJ -iquote {home} -o main {source}"] },
    Language { name: "Rust", extensions: &["rs"], extras: NONE, run: "{work}/main",
        build: &["rustc -O --edition 2021 -o main {source}", "rustc -O --edition 2024 -o main {source}"] },
    Language { name: "Go", extensions: &["go"], extras: NONE, run: "{work}/main",
        build: &["go build -o main {source}"] },
    Language { name: "Java", extensions: &["java"], extras: [2, 1, 2, 16],
        run: "java -Xmx{memory}m -Xss32m -XX:MaxJavaStackTraceDepth=10 -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=1 -cp {work} {main}",
        build: &["javac -encoding UTF-8 -nowarn -J-XX:-UsePerfData -d . {source}"] },
    Language { name: "Kotlin", extensions: &["kt"], extras: [2, 1, 2, 16],
        run: "java -Xmx{memory}m -Xss32m -XX:MaxJavaStackTraceDepth=10 -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=1 -jar {work}/main.jar",
        build: &["kotlinc -nowarn -include-runtime -d main.jar {source}"] },
    Language { name: "Python", extensions: &["py"], extras: [3, 2, 2, 32], run: "pypy3|python3 -W ignore {source}",
        build: &["pypy3|python3 -W ignore -m py_compile {source}"] },
    Language { name: "JavaScript", extensions: &["js", "cjs", "mjs"], extras: [3, 2, 2, 0],
        run: "node|nodejs --max-old-space-size={memory} {source}",
        build: &["node|nodejs --check {source}"] },
];

impl Language {
    /// The language of a source file, by its extension.
    pub fn of(source: &Path) -> Option<&'static Self> {
        let extension = source.extension()?.to_str()?.to_ascii_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&&*extension))
    }

    /// Such as `C++`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The limits with the extra time and memory that Baekjoon gave this language, on problems that
    /// gave any. The figures are second-hand, from the source of testcase.ac.
    pub fn with_extras(&self, limits: Limits) -> Limits {
        let [times, seconds, memories, mib] = self.extras;
        Limits {
            cpu_time: limits
                .cpu_time
                .saturating_mul(times)
                .saturating_add(Duration::from_secs(seconds.into())),
            memory_mib: limits
                .memory_mib
                .saturating_mul(memories.into())
                .saturating_add(mib.into()),
            ..limits
        }
    }

    pub(crate) fn extensions() -> impl Iterator<Item = &'static str> {
        LANGUAGES.iter().map(|language| language.extensions[0])
    }
}
