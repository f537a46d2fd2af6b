//! The files that a command names.

use std::fs;

use ladderpipe_runner::files_named_in;

const FILES: &[&str] = &["a.py", "s.py", "my s.py", "in", "out", "a (1).txt", "it's", "k=v"];

/// The names of the files that `command` names in a fresh folder, for which `%` stands.
fn named(command: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    for name in FILES {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let command = command.replace('%', folder.path().to_str().unwrap());
    let mut names = Vec::new();
    for file in files_named_in(&command) {
        if let Ok(name) = file.strip_prefix(folder.path()) {
            names.push(name.to_str().unwrap().to_owned());
        }
    }
    names.sort();
    names
}

#[test]
#[cfg_attr(windows, ignore = "it looks for a program of Unix")]
fn the_program_is_found_on_the_path() {
    let files = files_named_in("sh -e");
    assert_eq!(files.len(), 1);
    assert!(files[0].is_absolute() && files[0].ends_with("sh"));
}

#[test]
fn each_word_that_is_a_file_is_named_once() {
    assert_eq!(named("%/a.py '%/my s.py' %/a.py %/missing %"), ["a.py", "my s.py"]);
    assert_eq!(named(r#"x "%/it's" %/k=v"#), ["it's", "k=v"]);
}

#[test]
#[cfg_attr(windows, ignore = "there a backslash parts folders")]
fn a_backslash_escapes_a_sign() {
    assert_eq!(named(r"x %/a\ \(1\).txt"), ["a (1).txt"]);
}

#[test]
fn a_file_may_follow_a_sign() {
    assert_eq!(named("x --input='%/my s.py' --table=%/k=v"), ["k=v", "my s.py"]);
    assert_eq!(named("x <%/in 2>>%/out @%/a.py --data=@%/s.py"), ["a.py", "in", "out", "s.py"]);
    assert_eq!(named("x <'%/my s.py'>%/out"), ["my s.py", "out"]);
}

#[test]
fn the_words_of_a_script_are_named() {
    assert_eq!(named(r#"sh -c 'python3 "%/my s.py" <%/in; true'"#), ["in", "my s.py"]);
    assert_eq!(named(r#"sh -c '(cat<"%/a (1).txt")|%/a.py&&true'"#), ["a (1).txt", "a.py"]);
    assert_eq!(named(r#"sh -c "sh -c 'echo \"\$(cat %/in)\"'""#), ["in"]);
}

#[test]
fn a_malformed_command_names_what_it_can() {
    assert_eq!(named("x %/in 'never closed"), ["in"]);
    for command in ["", " ", "\\", "\0", "'", "=@<>"] {
        assert!(files_named_in(command).is_empty());
    }
}

#[test]
fn endless_nesting_comes_to_an_end() {
    assert!(files_named_in(&"=@'\"\\(".repeat(2_000)).is_empty());
    assert!(files_named_in(&"=".repeat(100_000)).is_empty());
}
