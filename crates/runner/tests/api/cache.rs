//! Builds that come from the cache, and those that must not.

use std::fs;
use std::time::Duration;

use ladderpipe_runner::{Builder, Limits, Program, Run, Sandbox};
use tempfile::TempDir;

use crate::runner;

/// It prints the folder that it was compiled in, which tells one build from another.
const TELLS_ITS_BUILD: &str = "#include <stdio.h>\nint main() { puts(__FILE__); }";

struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn save(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn builder(&self, sandbox: Sandbox) -> Builder {
        Builder::new(sandbox).cache_in(&self.0.path().join("cache"))
    }

    fn build(&self, name: &str, sandbox: Sandbox) -> Program {
        self.builder(sandbox).build(&self.0.path().join(name)).unwrap()
    }

    fn printed_by(&self, name: &str, sandbox: Sandbox) -> String {
        String::from_utf8(run(&self.build(name, sandbox)).stdout).unwrap()
    }
}

fn run(program: &Program) -> Run {
    runner().run(program, b"", Limits::new(Duration::from_secs(30), 1024)).unwrap()
}

#[test]
#[ignore = "needs gcc and Landlock; .ci/run runs it"]
fn a_build_is_used_again_only_for_the_same_content_and_sandbox() {
    let desk = Desk::new();
    desk.save("a.c", TELLS_ITS_BUILD);
    desk.save("same.c", TELLS_ITS_BUILD);
    desk.save("edited.c", &format!("{TELLS_ITS_BUILD}\n"));
    let first = desk.printed_by("a.c", Sandbox::Off);
    assert_eq!(desk.printed_by("same.c", Sandbox::Off), first);
    assert_ne!(desk.printed_by("edited.c", Sandbox::Off), first);
    assert_ne!(desk.printed_by("a.c", Sandbox::On), first);
    let digest = |name| desk.build(name, Sandbox::Off).digest().unwrap();
    assert!(digest("a.c") == digest("same.c") && digest("a.c") != digest("edited.c"));
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn a_header_that_is_not_in_the_copy_is_never_stale() {
    for (include, header, sandbox) in
        [("../x.h", "x.h", Sandbox::Off), ("x.h", "kim/x.h", Sandbox::Auto)]
    {
        let desk = Desk::new();
        let main = "#include <stdio.h>\nint main() { printf(\"%d\", X); }";
        desk.save("kim/a.c", &format!("#include \"{include}\"\n{main}"));
        for value in ["1", "2"] {
            desk.save(header, &format!("#define X {value}"));
            assert_eq!(desk.printed_by("kim/a.c", sandbox), value);
        }
    }
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn a_cache_that_cannot_be_written_stops_no_build() {
    let desk = Desk::new();
    desk.save("cache", "a file, and no folder");
    desk.save("a.c", TELLS_ITS_BUILD);
    assert_ne!(desk.printed_by("a.c", Sandbox::Auto), desk.printed_by("a.c", Sandbox::Auto));
}

#[test]
#[cfg_attr(windows, ignore = "it needs rustc, which Wine lacks")]
fn a_crash_of_a_cached_build_names_the_present_source_and_its_line() {
    let desk = Desk::new();
    for name in ["kim.rs", "lee.rs"] {
        desk.save(name, "fn main() {\n    vec![0][std::env::args().count()];\n}");
        let run = run(&desk.build(name, Sandbox::Auto));
        assert!(String::from_utf8_lossy(&run.stderr).contains(&format!("{name}:2")), "{run:?}");
        assert_eq!(run.bad_indexes[0].line, 2);
        assert!(run.has_died_of_exception);
    }
}

#[test]
fn bytes_are_kept_by_their_key() {
    let desk = Desk::new();
    desk.builder(Sandbox::Off).cache(&[1; 32], b"an input");
    assert_eq!(desk.builder(Sandbox::Off).cached(&[1; 32]).unwrap(), b"an input");
    assert_eq!(desk.builder(Sandbox::Off).cached(&[2; 32]), None);
}

#[test]
#[ignore = "needs g++; .ci/run runs it"]
fn the_precompiled_header_comes_later_and_changes_nothing_that_builds() {
    let desk = Desk::new();
    let printed = |before: &str, after: &str| {
        let source = format!(
            "{before}#include <bits/stdc++.h>\n{after}\n#if __has_include(<mark>)\n\
             #define WAY \"precompiled\"\n#else\n#define WAY \"usual\"\n#endif\n\
             int main() {{ std::cout << WAY; }}"
        );
        desk.save("a.cpp", &source);
        desk.printed_by("a.cpp", Sandbox::Auto)
    };
    desk.save("cache/builds/notes/bits/stdc++.h.d", "not ours");
    assert_eq!(printed("", ""), "usual");
    let builds = desk.0.path().join("cache/builds");
    assert!(builds.join("notes").exists());
    let mut entries = builds.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let folder = entries.find(|entry| entry.join("all.hpp").exists()).unwrap();
    let is_made = |_| {
        std::thread::sleep(Duration::from_millis(100));
        folder.join("bits/stdc++.h.d").exists()
    };
    assert!((0..3000).any(is_made));

    // GCC reads the second of these only if it cannot use the precompiled header beside it.
    fs::write(folder.join("mark"), "").unwrap();
    fs::write(folder.join("bits/stdc++.h"), "#error").unwrap();
    assert_eq!(printed("// An edit.\n", ""), "precompiled");
    assert_eq!(printed("#define _GLIBCXX_DEBUG\n", ""), "usual");
    assert_eq!(printed("", "std::span<int> needs_cpp20;"), "usual");

    let compiled = fs::File::options().write(true).open(folder.join("bits/stdc++.h.gch")).unwrap();
    compiled.set_len(1 << 20).unwrap();
    assert_eq!(printed("// Another.\n", ""), "usual");
}
