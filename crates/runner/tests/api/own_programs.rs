//! A problem's own programs, and runs with arguments and files.

use std::fs;
use std::time::Duration;

use ladderpipe_runner::{Invocation, Limits, Outcome, OwnSource, Program};

use crate::{builder, runner};

const LIMITS: Limits = Limits::new(Duration::from_secs(30), 1024);

/// The first of the `files` is the main one.
fn build(files: &[(&str, &str)], dialect: Option<&str>) -> Program {
    let folder = tempfile::tempdir().unwrap();
    let mut others = Vec::new();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        others.push(path);
    }
    let (main, dialect) = (others[0].clone(), dialect.map(String::from));
    builder().build_own(&OwnSource { main, others, dialect, is_unoptimised: true }).unwrap()
}

fn printed_by(program: &Program) -> String {
    String::from_utf8(runner().run(program, b"", LIMITS).unwrap().stdout).unwrap()
}

#[test]
#[ignore = "needs g++; .ci/run runs it"]
fn other_files_lie_beside_the_main_one_and_sources_among_them_are_compiled() {
    let main = "#include <cstdio>\n#include \"lib.h\"\nint main() { printf(\"%d\", seven()); }";
    let files = [
        ("problem/check.cpp", main),
        ("far/above/lib.h", "int seven();"),
        ("problem/main.cc", "int seven() { return 7; }"),
        ("problem/README", "no code"),
    ];
    assert_eq!(printed_by(&build(&files, None)), "7");
}

#[test]
#[ignore = "needs g++; .ci/run runs it"]
fn the_dialect_chooses_the_standard() {
    let files = [("a.cpp", "#include <cstdio>\nint main() { printf(\"%ld\", __cplusplus); }")];
    assert_eq!(printed_by(&build(&files, Some("cpp14"))), "201402");
    assert!(printed_by(&build(&files, None)).as_str() > "202002");
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn a_run_gets_arguments_and_large_files_and_gives_one_back() {
    let checker = "import os, sys\n\
        sizes = [len(open(name, 'rb').read()) for name in sys.argv[1:]]\n\
        print(len(sys.stdin.buffer.read()), *sizes, *sorted(os.listdir()), end='')\n\
        if sizes: open('feedback/message', 'w').write('fine')";
    let program = build(&[("check.py", checker)], None);
    let large = vec![b'1'; 64 << 20];
    let invocation = Invocation {
        stdin: &large,
        arguments: &["input".into(), "answer".into()],
        files: &[("input", &large), ("answer", b"42")],
        folders: &["feedback"],
        wanted_file: Some("feedback/message"),
    };
    let mut runner = runner();
    let run = runner.run_with(&program, &invocation, LIMITS).unwrap();
    assert_eq!(run.outcome, Outcome::Exited(0));
    assert_eq!(run.stdout, b"67108864 67108864 2 answer feedback input");
    assert_eq!(run.wanted_file.unwrap(), b"fine");
    assert_eq!(runner.run(&program, b"abc", LIMITS).unwrap().stdout, b"3");
}

#[test]
#[cfg(unix)]
#[ignore = "needs Python; .ci/run runs it"]
fn a_wanted_file_that_is_a_link_to_elsewhere_is_not_read() {
    let private = tempfile::NamedTempFile::new().unwrap();
    let linker = "import os, sys\nos.symlink(sys.argv[1], 'message')";
    let invocation = Invocation {
        arguments: &[private.path().display().to_string()],
        wanted_file: Some("message"),
        ..Invocation::default()
    };
    let run = runner().run_with(&build(&[("a.py", linker)], None), &invocation, LIMITS).unwrap();
    assert_eq!((run.outcome, run.wanted_file), (Outcome::Exited(0), None));
}
