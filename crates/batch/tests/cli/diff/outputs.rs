//! `diff` of the outputs of any program.

use crate::archives::{gzipped, tarred};
use crate::desk::*;

const HEADER: &str = "id,solution,change,old,new,line\n";

fn two_days() -> Desk {
    Desk::with(&[
        ("old/2.out", "YES\n1 2 3\n"),
        ("new/2.out", "YES\n1 2 4\n"),
        ("old/10.log", "gone\n"),
        ("old/sub/same.txt", "a b\n"),
        ("new/sub/same.txt", "a\r\n  b"),
        ("new/z.out", "7\n8\n"),
        ("old/.DS_Store", "x"),
    ])
}

#[test]
fn outputs_are_paired_by_path_and_the_first_line_that_differs_is_shown() {
    let rows = "2.out,,changed,1 2 3,1 2 4,2\n10.log,,removed,gone,,\nz.out,,added,,7,\n";
    let said = two_days().run("diff old new").exits(1);
    let said = said.tells("2 regressions in 3 outputs: 1 changed, 1 removed, 1 added");
    assert_eq!(said.out, format!("{HEADER}{rows}"));
}

#[test]
fn a_missing_output_fails_and_an_added_one_does_not() {
    let desk = Desk::with(&[("few/1", "5"), ("more/1", "5"), ("more/2", "6")]);
    desk.run("diff few more").exits(0).tells("No regression in 1 output: 1 added");
    desk.run("diff more few").exits(1);
    assert_eq!(desk.run("diff more more").exits(0).tells("No difference in 2 outputs").out, HEADER);
}

#[test]
fn an_archive_is_the_folder_that_it_was_made_of() {
    let desk = Desk::with(&[("new/a/1.out", "5"), ("new/a/2.out", "7")]);
    desk.write("bare.zip", zipped(&[("a/1.out", b"5"), ("a/2.out", b"6")]));
    desk.write("mon.zip", zipped(&[("mon/a/1.out", b"5"), ("mon/a/2.out", b"6")]));
    desk.write("tue.tgz", gzipped(tarred(&[("x/tue/a/1.out", b"5"), ("x/tue/a/2.out", b"7")])));
    desk.write("packed/a/1.out.gz", gzipped("5"));
    desk.write("packed/a/2.out.gz", gzipped("6"));
    desk.write("x/in.tar", tarred(&[("1.out", b"5")]));
    desk.write("y/in.tar", tarred(&[("1.out", b"6")]));
    assert_eq!(desk.run("diff x y").exits(1).column("id"), ["in.tar/1.out"]);
    for runs in ["bare.zip new", "mon.zip new", "mon.zip tue.tgz", "packed new"] {
        let said = desk.run(&format!("diff {runs}")).exits(1);
        assert_eq!(said.out, format!("{HEADER}a/2.out,,changed,6,7,1\n"), "{runs}");
    }
    desk.write("mon.zip", "PK\x03\x04");
    desk.run("diff mon.zip new").exits(2).tells("cannot read the zip");
}

#[test]
fn an_output_saved_in_another_way_is_the_same() {
    let text = "정답은 3개입니다\n끝\n";
    let desk = Desk::with(&[("old.txt", text)]);
    for bytes in saved_again(text) {
        desk.feed("diff old.txt -", &bytes).exits(0);
        desk.feed("diff - old.txt", &bytes).exits(0);
    }
    for bytes in saved_again("정답은 4개입니다") {
        let said = desk.feed("diff old.txt -", bytes).exits(1);
        assert_eq!(said.column("new"), ["정답은 4개입니다"]);
    }
}

#[test]
fn our_own_plain_outputs_are_compared_by_position() {
    let desk = Desk::with(&[("t/1.in", GRID), ("t/2.in", STAIRS)]);
    desk.run("solve t -o a.txt").exits(0);
    desk.run("solve t --max-added 1 -o b.txt").exits(0);
    desk.run("diff a.txt a.txt").exits(0).tells("No difference in 1 output");
    assert_eq!(
        desk.run("diff a.txt b.txt").exits(1).out,
        format!("{HEADER}b.txt,,changed,2,-1,2\n")
    );
}

#[test]
fn a_programs_own_table_is_an_output_so_that_no_column_is_passed_over() {
    for (old, new) in [
        ("id,answer,score\na,1,5\n", "id,answer,score\na,1,6\n"),
        ("{\"sum\": 5}\n", "{\"sum\": 6}\n"),
        ("[1, 2]\n", "[1, 3]\n"),
    ] {
        let desk = Desk::with(&[("a.json", old), ("b.json", new), ("a", old), ("b", new)]);
        desk.run("diff a b").exits(1).tells("1 output");
        desk.run("diff a.json b.json").exits(1).tells("1 output");
    }
}

#[test]
fn a_change_at_the_end_of_a_huge_output_has_short_cells() {
    let lines = "1234567\n".repeat(100_000) + &"8 ".repeat(100_000);
    let desk = Desk::with(&[("a", &format!("{lines}1")), ("b", &format!("{lines}2"))]);
    let said = desk.run("diff a b").exits(1);
    assert_eq!(said.column("line"), ["100001"]);
    assert_eq!(said.column("new"), [format!("…{}2", "8 ".repeat(19))]);
}

#[test]
fn changes_keep_their_order_over_many_outputs() {
    let archive = |changed: usize| {
        let names: Vec<String> = (0..5000).map(|number| format!("{number}.out")).collect();
        let text = |number: usize| if number % 1000 == changed { &b"1"[..] } else { b"0" };
        let files: Vec<_> =
            names.iter().enumerate().map(|(at, name)| (&**name, text(at))).collect();
        tarred(&files)
    };
    let desk = Desk::new();
    desk.write("old.tar", archive(1000));
    desk.write("new.tar", archive(999));
    let ids = desk.run("diff old.tar new.tar -j 3").exits(1).column("id");
    assert_eq!(ids, ["999.out", "1999.out", "2999.out", "3999.out", "4999.out"]);
}

#[test]
fn runs_that_are_empty_or_share_no_output_do_not_pass() {
    let desk = Desk::with(&[("none/.keep", ""), ("blank/1", "\n"), ("a/x/1", "5"), ("b/y/1", "5")]);
    for (runs, code) in
        [("none none", 2), ("none a", 2), ("blank blank", 2), ("blank/1 blank/1", 2), ("a b", 1)]
    {
        desk.run(&format!("diff {runs} -q")).exits(code).tells("share nothing to compare");
    }
    desk.run("diff a a/x/1").exits(2).tells("this is one file, but a is a folder");
    desk.run("diff a absent").exits(2).tells("absent");
    desk.feed("diff - -", "5").exits(2).tells("only once");
}

#[test]
fn an_output_that_cannot_be_read_is_trouble_and_costs_no_other() {
    let desk = two_days();
    desk.write("new/sub/same.txt", &gzipped("a b")[..12]);
    let said = desk.run("diff old new").exits(2).tells("1 output could not be read");
    assert_eq!(said.column("change"), ["changed", "removed", "unreadable", "added"]);
    assert!(said.column("new")[2].contains("damaged"), "{said:?}");
}

#[test]
fn every_format_of_table_shows_the_changes_and_none_replaces_an_output() {
    let desk = two_days();
    for format in ["csv", "tsv", "jsonl", "markdown", "table", "html", "junit"] {
        let out = desk.run(&format!("diff old new --format {format}")).exits(1).out;
        assert!(out.contains("1 2 3") && out.contains("1 2 4"), "{out}");
    }
    for _ in 0..2 {
        desk.run("diff old new -o changes.xlsx -o changes.xml").exits(1);
    }
    assert!(desk.read("changes.xml").contains("changed, line 2, old 1 2 3, new 1 2 4"));
    desk.run("diff old new -o new/z.out --force").exits(2).tells("one of the inputs");
}
