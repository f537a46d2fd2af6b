//! Folders that are listed in several pieces, and the paths that a reader gives for them.

use std::fs;
use std::ops::ControlFlow;
#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_dir as symlink;
use std::path::Path;

use ladderpipe_io::{BytePairs, Chunk, FileTree, Guard, ReadOptions, Reader};

fn write(folder: &Path, path: &str, text: &str) {
    let path = folder.join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn open(source: &Path) -> Reader {
    Reader::open(&[source], ReadOptions::default()).unwrap()
}

fn ids(source: &Path) -> Vec<String> {
    let mut ids = Vec::new();
    open(source).for_each(|entry| {
        ids.push(entry.id.to_owned());
        ControlFlow::Continue(())
    });
    ids
}

#[test]
fn thousands_of_files_in_hundreds_of_folders_keep_their_order_and_their_answers() {
    let folder = tempfile::tempdir().unwrap();
    let flat = (0..2100).map(|number| format!("a/{number}"));
    let nested = (0..300).map(|number| format!("b{number}/1"));
    let expected: Vec<String> = flat.chain(nested).collect();
    for (number, id) in expected.iter().enumerate() {
        write(folder.path(), &format!("{id}.in"), "2 0 1");
        write(folder.path(), &format!("{id}.out"), &number.to_string());
    }
    let mut seen = Vec::new();
    open(folder.path()).for_each(|entry| {
        let stored = seen.len() as i64;
        assert_eq!(entry.stored.grade(&stored.into()).0.to_string(), "AC");
        seen.push(entry.id.to_owned());
        ControlFlow::Continue(())
    });
    assert_eq!(seen, expected);
}

#[test]
fn an_id_that_another_file_has_been_given_gets_a_number() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["1.in", "1.txt", "1.txt.in", "2.in"] {
        write(folder.path(), name, "2 0 1");
    }
    assert_eq!(ids(folder.path()), ["1.in", "1.txt", "1.txt~2", "2"]);
}

#[test]
#[cfg_attr(windows, ignore = "makes symbolic links, which Wine cannot and Windows restricts")]
fn a_link_to_a_folder_above_the_source_is_not_followed() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "tests/1.in", "2 0 1");
    write(folder.path(), "outside.in", "2 0 1");
    symlink("..", folder.path().join("tests/up")).unwrap();
    assert_eq!(ids(&folder.path().join("tests")), ["1"]);
}

#[test]
fn the_paths_are_those_of_the_files_that_have_not_been_begun() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "1.in", "2 0 1");
    write(folder.path(), "1.out", "0");
    let mut reader = open(folder.path());
    assert_eq!(reader.paths(), [folder.path().join("1.out"), folder.path().join("1.in")]);
    assert!(reader.read(&mut Chunk::default()));
    assert_eq!(reader.paths().len(), 0);
}

#[test]
fn the_guard_spares_every_input_and_answer_of_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a/1.in", "2 0 1"), ("a/1.ans", "0"), ("a/1.out", "0"), ("n.md", "n")] {
        write(folder.path(), name, text);
    }
    let mut guard = Guard::default();
    guard.protect_files_of(&open(folder.path()));
    for name in ["a/1.in", "a/1.ans", "a/1.out"] {
        assert!(guard.claim(&folder.path().join(name)).is_err(), "{name}");
    }
    assert!(guard.claim(&folder.path().join("n.md")).is_ok());
}

#[test]
#[cfg_attr(windows, ignore = "makes symbolic links, which Wine cannot and Windows restricts")]
fn of_several_links_to_a_folder_the_first_in_a_subfolder_is_followed() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "real/1.in", "2 0 1");
    fs::create_dir_all(folder.path().join("tests/m")).unwrap();
    for link in ["tests/a", "tests/m/y", "tests/m/x", "tests/z"] {
        symlink(folder.path().join("real"), folder.path().join(link)).unwrap();
    }
    assert_eq!(ids(&folder.path().join("tests")), ["m/x/1"]);
}

#[test]
fn a_folder_with_no_file_of_its_own_is_listed_unless_it_is_hidden() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "kim/src/Main.java", "");
    write(folder.path(), "kim/.git/objects/a", "");
    fs::create_dir(folder.path().join("lee")).unwrap();
    let tree = FileTree::of(folder.path(), |_| true).unwrap().unwrap();
    assert_eq!(tree.bare_folders, ["kim/", "lee/"]);
    assert_eq!(
        tree.files.iter().map(|file| file.path()).collect::<Vec<_>>(),
        ["kim/src/Main.java"]
    );
}

#[test]
fn skipped_files_are_named_in_order_as_ids_would_spell_them() {
    let folder = tempfile::tempdir().unwrap();
    for path in ["a/1.in", "a/10.out", "a/9.py", "a/.git/HEAD", "b/1.in", "b/README.md"] {
        write(folder.path(), path, "2 0 1");
    }
    let [a, b] = ["a", "b"].map(|name| folder.path().join(name));
    assert_eq!(open(&a).skipped_files(), [".git", "9.py", "10.out"]);
    let pairs = BytePairs::list(&[&b, &a], ReadOptions::default()).unwrap();
    assert_eq!(pairs.skipped_files, ["b/README.md", "a/.git", "a/9.py", "a/10.out"]);
}
