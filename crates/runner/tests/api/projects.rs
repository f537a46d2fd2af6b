//! Gathering the files of a program, and building them together.

use std::sync::Arc;
use std::time::Duration;

use ladderpipe_runner::{
    Builder, EntryPoint, Error, Limits, Neighbour, ProgramFile, Project, Sandbox,
};

use crate::runner;

fn source(name: &str, text: &str) -> Arc<ProgramFile> {
    Arc::new(ProgramFile::from_bytes(name.as_ref(), text.as_bytes()).unwrap())
}

/// The first file is the main one, and the paths of the others lead from its folder.
fn project(files: &[(&str, &str)]) -> Project {
    let sources: Vec<_> = files.iter().map(|&(path, text)| (path, source(path, text))).collect();
    Project::gather(Arc::clone(&sources[0].1), |folder| {
        let inside = |(path, source): &(&str, Arc<ProgramFile>)| {
            let name = path.strip_prefix(folder).filter(|name| !name.contains('/'))?;
            Some(Neighbour { name: name.into(), source: Arc::clone(source) })
        };
        sources.iter().filter_map(inside).collect()
    })
}

fn helpers(files: &[(&str, &str)]) -> Vec<String> {
    project(files).helpers().map(|helper| helper.name().display().to_string()).collect()
}

#[track_caller]
fn prints_seven(files: &[(&str, &str)]) {
    let program = Builder::new(Sandbox::Auto).build_project(&project(files)).unwrap();
    let limits = Limits::new(Duration::from_secs(30), 512);
    let run = runner().run(&program, b"", limits).unwrap();
    assert_eq!(run.stdout.trim_ascii(), b"7", "{}", String::from_utf8_lossy(&run.stderr));
}

#[test]
fn an_entry_point_is_told_from_the_code_and_not_from_comments() {
    use EntryPoint::{Absent, Present, UnlessImported};
    for (name, text, expected) in [
        ("a.c", "main() {}", Present),
        ("a.cpp", "// int main() {}\nint f() { return 0; }", Absent),
        ("a.h", "int main() {}", Absent),
        ("A.java.txt", "class A { static public void main(String... a) {} }", Present),
        ("A.java", "class A { String s = \"void main(\"; void f() { B.main(null); } }", Absent),
        ("a.go", "package main\nfunc main() {}", Present),
        ("a.py", "def f():\n    print(1)\n\nSTEPS = [(0, 1),\n(1, 0)]", Absent),
        ("a.py", "def f(): pass\nif __name__ == '__main__':\n    f()", Present),
        ("a.py", "import sys; print(1)", Present),
        ("a.py", "import sys\nsys.setrecursionlimit(9999)", UnlessImported),
        ("a.js", "exports.f = () => 1", Absent),
        ("a.js", "console.log(1)", Present),
    ] {
        assert_eq!(source(name, text).entry_point(), expected, "{text}");
    }
}

#[test]
fn only_what_is_needed_is_gathered() {
    let kotlin = [("a.kt", "fun main() { f() }"), ("b.kt", "fun f() {}"), ("c.kt", "fun g() {}")];
    assert_eq!(helpers(&kotlin), ["b.kt"]);
    let go = [("a.go", "func main() {}"), ("b.go", "var (n int)"), ("c.go", "func main() {}")];
    assert_eq!(helpers(&go), ["b.go"]);
    let own_heap = [("a.py", "import heapq\nprint(1)"), ("heapq.py", "print(2)")];
    assert_eq!(helpers(&own_heap), [""; 0]);
    let other_solution = [
        ("A.java", "class A { void main() { new Pair(); } }"),
        ("B.java", "class B { void main() {} } class Pair {}"),
    ];
    assert_eq!(helpers(&other_solution), [""; 0]);
}

#[test]
fn a_fingerprint_ignores_comments_and_spacing_and_nothing_else() {
    let of = |name, text| project(&[(name, text)]).fingerprint();
    assert_eq!(
        of("a.c", "int main(){return 0;}"),
        of("b.c", "/* b */ int main ()\n{ return 0; } // b")
    );
    assert_eq!(of("a.py", "print(1)"), of("b.py", "\"\"\"Mine.\"\"\"\nprint( 1 )  # b"));
    assert_ne!(of("a.py", "print('a b')"), of("a.py", "print('ab')"));
    assert_eq!(of("a.py", "# To do."), None);
}

#[test]
fn a_source_cut_short_anywhere_is_still_gathered() {
    let text =
        "package a.b; from .c import (d,\n#include \"../\"\nmod e; import static f.*; '\\ 가({";
    for extension in ["c", "java", "kt", "py", "rs", "js", "go"] {
        for (end, _) in text.char_indices() {
            assert_eq!(helpers(&[(&format!("a.{extension}"), &text[..end])]), [""; 0]);
        }
    }
}

#[test]
#[ignore = "needs g++, a JDK, Python and Node; .ci/run runs it"]
fn a_project_builds_in_each_language() {
    prints_seven(&[
        (
            "app.cpp",
            "#include <cstdio>\n#include \"Main.H\"\nint main() { printf(\"%d\", a::f()); }",
        ),
        ("../include/main.h", "#include \"../include/n.h\"\nnamespace a { int f(); }"),
        ("../include/n.h", "const int n = 7;"),
        ("main.cpp", "#include \"Main.H\"\nnamespace a { int f() { return n; } }"),
    ]);
    prints_seven(&[
        (
            "M.java",
            "package a; import b.*; class M { public static void main(String[] x) { U.f(); } }",
        ),
        ("../b/U-1.java", "package b; public class U { public static void f() { V.f(); } }"),
        ("../b/V.java", "package b; class V { static void f() { System.out.println(7); } }"),
    ]);
    prints_seven(&[
        ("run.py", "from lib import main\nimport main as m\nprint(main.n + m.n)"),
        ("lib/main.py", "from .other import n"),
        ("lib/other.py", "n = 3"),
        ("main.py", "n = 4"),
    ]);
    prints_seven(&[
        ("a.js", "console.log(require('../lib/b').n)"),
        ("../lib/b.js", "exports.n = 7"),
    ]);
    prints_seven(&[
        ("a.rs", "mod b; fn main() { b::f() }"),
        ("b.rs", "pub fn f() { print!(\"7\") }"),
    ]);
}

#[test]
#[ignore = "needs a JDK; .ci/run runs it"]
fn a_broken_file_costs_only_the_programs_that_need_it_and_is_named() {
    let main = "import java.util.*; class Main { public static void main(String[] a) {
        Stack<Integer> s = new Stack<>(); System.out.println(7); } }";
    prints_seven(&[("Main.java", main), ("Old.java", "class Stack { oops }")]);
    let needy = [
        ("Main.java", "class Main { void main() { Old.f(); } }"),
        ("내 것.java", "class Old { oops }"),
    ];
    let built = Builder::new(Sandbox::Auto).build_project(&project(&needy));
    assert!(
        matches!(&built, Err(Error::Compile(said)) if said.to_string().starts_with("내 것.java:1")),
        "{built:?}"
    );
}

fn in_utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

#[test]
fn a_file_in_cp949_or_in_marked_utf16_is_read() {
    let marked = "\u{FEFF}print('사다리')";
    for bytes in [
        b"print('\xBB\xE7\xB4\xD9\xB8\xAE')".to_vec(),
        marked.as_bytes().to_vec(),
        in_utf16(marked, u16::to_le_bytes),
        in_utf16(marked, u16::to_be_bytes),
    ] {
        let read = ProgramFile::from_bytes("a.py".as_ref(), &bytes).unwrap();
        let expected = project(&[("a.py", "print('사다리')")]);
        assert_eq!(Project::alone(Arc::new(read)).fingerprint(), expected.fingerprint());
    }
}

#[test]
fn utf16_with_no_mark_is_a_program_whose_error_says_how_to_save_it() {
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        let unmarked = String::from_utf8(in_utf16("print(7)", bytes_of)).unwrap();
        assert_eq!(source("b.py", &unmarked).entry_point(), EntryPoint::Present);
        let files = [("a.py", "import b"), ("b.py", &unmarked)];
        for files in [&files[..], &files[1..]] {
            let built = Builder::new(Sandbox::Off).build_project(&project(files));
            let Err(Error::Compile(said)) = built else { panic!("{built:?}") };
            let said = said.to_string();
            assert!(said.starts_with("b.py:") && said.ends_with("save it as UTF-8"), "{said}");
        }
    }
}
