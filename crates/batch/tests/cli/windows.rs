//! What only Windows has: wildcards left to the program, backslashes, devices and open files.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;

use crate::desk::*;

#[test]
fn wildcards_are_expanded_in_any_letter_case() {
    let files = [("1.in", SWAP), ("22.IN", GRID), ("3.txt", STAIRS), (".4.in", SWAP)];
    let desk = Desk::with(&files);
    assert_eq!(desk.run("solve *.in").exits(0).column("answer"), ["1", "3"]);
    assert_eq!(desk.run("solve -q ?.in ?.txt").exits(0).column("answer"), ["1", "2"]);
}

#[test]
fn wildcards_are_expanded_in_folders_with_spaces() {
    let desk = Desk::with(&[("바탕 화면/1주/a.in", SWAP), ("바탕 화면/2주/b.in", GRID)]);
    assert_eq!(desk.run(r"solve '.\바탕 화면\*\*.in'").exits(0).column("id"), ["a", "b"]);
    let whole_path = desk.path(r"바탕 화면\?주\*.in");
    let said = Said::from(desk.command("solve").arg(whole_path).output().unwrap());
    assert_eq!(said.exits(0).column("id"), ["a", "b"]);
}

#[test]
fn brackets_stand_for_themselves() {
    let desk = Desk::with(&[("[BOJ]1.in", SWAP), ("[BOJ]2.in", STAIRS), ("B1.in", GRID)]);
    assert_eq!(desk.run("solve [BOJ]1.in").exits(0).column("id"), ["[BOJ]1"]);
    assert_eq!(desk.run("solve [BOJ]*.in").exits(0).column("id"), ["[BOJ]1", "[BOJ]2"]);
}

#[test]
fn the_value_of_a_flag_is_no_pattern() {
    let desk = Desk::with(&[("cases.csv", "id,input\nc*,2 1 2 1 1\ncases.csv,2 0 1\n")]);
    assert!(desk.run("explain c*.csv --id c*").exits(0).out.contains("The answer is 1"));
}

#[test]
fn a_pattern_that_matches_nothing_is_named() {
    Desk::new().run("solve *.in").exits(2).tells("*.in").tells("no file matches");
}

#[test]
fn ids_have_slashes_however_the_sources_are_spelled() {
    let desk = Desk::with(&[("a/t/1.in", SWAP), ("b/t/1.in", GRID)]);
    for line in [r"solve 'a\t\' 'b\t'", r"solve 'a\t\1.in' 'b/t\1.in'"] {
        assert_eq!(desk.run(line).exits(0).column("id"), ["a/t/1", "b/t/1"]);
    }
}

#[test]
fn nul_takes_any_output_and_leaves_no_file() {
    let desk = Desk::with(&[("1.in", SWAP)]);
    for line in ["solve 1.in -o nul", "explain 1.in --svg NUL", "gen --count 2 -o NUL"] {
        desk.run(line).exits(0);
    }
    assert_eq!(desk.names(), ["1.in"]);
}

#[test]
fn letter_case_hides_neither_an_input_nor_another_output() {
    let desk = Desk::with(&[("t/1.in", SWAP)]);
    desk.run(r"solve t -o 'T\1.IN'").exits(2).tells("one of the inputs");
    desk.run("solve t -o new.csv -o NEW.CSV").exits(2).tells("the same file");
}

#[test]
fn a_table_that_a_spreadsheet_has_open_is_kept() {
    const SHARED_FOR_READING: u32 = 1;
    let desk = Desk::with(&[("1.in", SWAP), ("r.csv", "old")]);
    let mut options = File::options();
    let _open =
        options.write(true).share_mode(SHARED_FOR_READING).open(desk.path("r.csv")).unwrap();
    desk.run("solve 1.in -o r.csv --force").exits(2).tells("cannot write r.csv");
    assert_eq!(desk.read("r.csv"), "old");
    assert_eq!(desk.names(), ["1.in", "r.csv"]);
}

#[test]
fn a_path_may_be_longer_than_260_characters() {
    let folder = vec!["a".repeat(60); 5].join("/");
    let desk = Desk::with(&[(&format!("{folder}/1.in"), SWAP)]);
    desk.run(&format!("solve {folder} --write-answers -o {folder}/r.md")).exits(0);
    assert_eq!(desk.read(&format!("{folder}/1.out")), "1\n");
}

/// `>` in Windows PowerShell writes UTF-16, and its `|` may begin with a byte-order mark.
#[test]
fn what_powershell_writes_is_read() {
    let desk = Desk::with(&[("예제.in", SWAP)]);
    let as_redirected = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    desk.run("solve 예제.in -o new.csv").exits(0);
    desk.write("old.csv", utf16(&as_redirected(&desk.read("new.csv")), u16::to_le_bytes));
    desk.run("diff old.csv new.csv").exits(0).tells("No difference");
    let case = as_redirected(SWAP);
    for piped in [utf16(&case, u16::to_le_bytes), case.into_bytes()] {
        assert_eq!(desk.feed("solve", piped).exits(0).out, "1\n");
    }
}
