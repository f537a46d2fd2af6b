mod outputs;

use crate::desk::*;

const OLD: &str = "id,problem,answer,expected,verdict,detail\n같음,pipe,3397993,,OK,\nb,pipe,3,3,AC,\nc,pipe,3,4,WA,\nd,ladder,-1,,OK,\n";

fn against(new: &str) -> Said {
    Desk::with(&[("old.csv", OLD), ("new", new)]).run("diff old.csv new")
}

#[test]
fn each_kind_of_change_has_its_row_and_exit_code() {
    let changes = [
        ("d,ladder,-1", "d,ladder,3", "d,,changed,-1,3", 1),
        ("3,3,AC", "3,5,WA", "b,,failing,AC,WA", 1),
        ("-1,,OK", ",,TLE", "d,,failing,OK,TLE", 1),
        ("d,ladder,-1,,OK,\n", "", "d,,removed,-1,", 1),
        ("3,4,WA", "4,4,AC", "c,,fixed,WA,AC", 0),
        ("OK,\nb", "OK,\ne,pipe,0,,OK,\nb", "e,,added,,0", 0),
    ];
    for (from, to, row, code) in changes {
        assert_eq!(
            against(&OLD.replace(from, to)).exits(code).out,
            format!("id,solution,change,old,new\n{row}\n")
        );
    }
}

#[test]
fn a_table_saved_again_shows_no_difference() {
    let desk = Desk::with(&[("old.csv", OLD)]);
    let shuffled =
        "Run 7\nVerdict|ID|Answer\nok|d|-1.0\n||\nWA|c|3\nAC|b|3\nOK|같음|\"3,397,993\"\n";
    let jsonl = "{\"id\":\"같음\",\"answer\":3397993,\"verdict\":\"OK\"}\n\n{\"id\":\"b\",\"answer\":\"3\",\"verdict\":\"AC\"}\n{\"id\":\"c\",\"answer\":\"3\",\"verdict\":\"WA\"}\n{\"id\":\"d\",\"answer\":\"-1\",\"verdict\":\"OK\"}\n";
    for text in [",", ";", "\t"]
        .map(|separator| shuffled.replace('|', separator))
        .iter()
        .chain([&jsonl.to_owned()])
    {
        for bytes in saved_again(text) {
            desk.feed("diff old.csv -", bytes).exits(0).tells("No difference in 4 rows");
        }
    }
}

#[test]
fn hangul_in_jamo_and_a_long_answer_with_a_point_are_the_same() {
    let old = "id,answer\n가,36272191466246371671\n";
    let desk = Desk::with(&[("old.csv", old)]);
    let new = "id,answer\n\u{1100}\u{1161},36272191466246371671.0\n";
    desk.feed("diff old.csv -", new).exits(0).tells("No difference");
}

#[test]
fn rows_are_matched_by_solution_and_only_a_clear_slowdown_counts() {
    let table = |times: [u32; 3]| {
        format!(
            "id,answer,verdict,solution,time_ms\n1,0,AC,a.py,{}\n1,0,AC,b.py,{}\n2,0,AC,b.py,{}\n",
            times[0], times[1], times[2]
        )
    };
    let desk =
        Desk::with(&[("old.csv", &table([2, 100, 1000])), ("new.csv", &table([9, 400, 1200]))]);
    assert_eq!(
        desk.run("diff old.csv new.csv").exits(0).out,
        "id,solution,change,old,new\n1,b.py,slower,100 ms,400 ms\n"
    );
}

#[test]
fn a_table_that_cannot_be_trusted_is_an_error() {
    against(&format!("{OLD}b,pipe,3,3,AC,\n"))
        .exits(2)
        .tells("new:6: the id `b` is repeated from line 3");
    against(&OLD.replace("3397993", "3.398E+06")).exits(2).tells("rounded");
    against(&OLD.replace("b,pipe,3,3,AC,", "b,pipe,3,3,AC,\"x"))
        .exits(2)
        .tells("the quote opened on line 3 never closes");
    against(&format!("{OLD}e,pi")).exits(2).tells("cut short");
    against("id,input\na,2 0 1\n").exits(2).tells("not a result table");
    against("{\"id\": ").exits(2).tells("not JSON Lines");
    against("").exits(2).tells("empty");
}

#[test]
fn every_table_that_we_write_can_be_compared() {
    let ids = ["호", "a|b*c_\\", "<&amp;>\"'", "=1+1", "--", "007", "twice", "twice"];
    let table = |last_answer: &str| {
        let rows = ids.map(|id| format!("\"{}\",2 0 1,0\n", id.replace('"', "\"\"")));
        format!("id,input,expected\n{}z,48{},{last_answer}\n", rows.concat(), " 0".repeat(48 * 48))
    };
    let desk = Desk::with(&[("t.csv", &table(""))]);
    let long_answer = desk.run("solve t.csv").column("answer").pop().unwrap();
    desk.feed("grade - -o old.csv", table(&long_answer)).exits(0);
    for format in ["csv --bom", "tsv", "jsonl", "xlsx", "markdown", "table", "html", "junit"] {
        desk.feed(&format!("grade - -o new --format {format}"), table(&long_answer)).exits(0);
        desk.run("diff old.csv new")
            .exits(0)
            .tells("No difference in 9 rows")
            .tells("`twice` is repeated");
        desk.feed(&format!("grade - -o new --format {format}"), table("1")).exits(1);
        assert_eq!(desk.run("diff old.csv new").exits(1).column("change"), ["failing"], "{format}");
    }
    desk.run("solve t.csv -o bare.txt").exits(0);
    desk.run("diff old.csv bare.txt").exits(2).tells("bare answers cannot be compared");
}

#[test]
fn ids_that_differ_only_in_spaces_are_told_apart() {
    let desk = Desk::with(&[("t/a.in", SWAP), ("t/a .in", GRID), ("t/ .in", STAIRS)]);
    desk.run("solve t -o r.csv -o r.jsonl").exits(0);
    let said = desk.run("diff r.csv r.jsonl").exits(0).tells("No difference in 3 rows");
    assert!(!said.err.contains("warning"));
    std::fs::remove_file(desk.path("t/a.in")).unwrap();
    desk.run("solve t -o fewer.csv").exits(0);
    assert!(desk.run("diff r.csv fewer.csv").exits(1).out.ends_with("new\na,,removed,1,\n"));
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn control_characters_are_no_change_between_formats() {
    let desk = Desk::with(&[("c.csv", "id,input\n\"a\tb\nc\",2 0 1\n"), ("s.sh", "printf '\\1'")]);
    desk.run("judge --run 'sh s.sh' --cases c.csv -o r.csv -o r.md -o r.html").exits(1);
    for drawn in ["r.md", "r.html"] {
        assert!(desk.run(&format!("diff r.csv {drawn}")).exits(0).column("change").is_empty());
    }
}

#[test]
fn changes_keep_the_order_of_the_old_table_however_the_new_one_is_shuffled() {
    let old: String = (0..3000).map(|case| format!("c{case},{case}\n")).collect();
    // Seven has no factor in common with 3,000, so this visits each case once.
    let shuffled = (0..3000).map(|place| place * 7 % 3000 + 1);
    let new: String = shuffled.map(|case| format!("c{case},{}\n", case + case % 2)).collect();
    let desk = Desk::with(&[("old.csv", &format!("id,answer\n{old}"))]);
    let said = desk.feed("diff old.csv -", format!("id,answer\n{new}")).exits(1);
    let odd = (1..3000).step_by(2).map(|case| format!("c{case},,changed,{case},{}\n", case + 1));
    let changed: String = odd.collect();
    assert_eq!(
        said.out,
        format!("id,solution,change,old,new\nc0,,removed,0,\n{changed}c3000,,added,,3000\n")
    );
}

#[test]
fn of_several_ids_that_cannot_be_matched_the_first_in_the_old_table_is_named() {
    let desk = Desk::with(&[("old.csv", "id,answer\na,1\nb,1\n")]);
    desk.feed("diff old.csv -", "id,answer\nb,1\nb,1\na,1\na,1\n")
        .exits(2)
        .tells("the id `a` is repeated from line 4");
}

#[test]
fn a_change_in_what_was_graded_is_seen_in_any_column() {
    let graded = |old: Option<&str>, new: Option<&str>| {
        let desk = Desk::with(&[("in/1.in", SWAP), ("old/README", ""), ("new/README", "")]);
        for (run, output) in [("old", old), ("new", new)] {
            output.into_iter().for_each(|text| desk.write(&format!("{run}/1.out"), text));
            desk.run(&format!("grade in --answers {run} -o {run}.csv"));
        }
        let said = desk.run("diff old.csv new.csv");
        (said.code, said.out.lines().skip(1).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(graded(Some("5"), Some("6")), (1, "1,,changed,5,6".into()));
    assert_eq!(graded(Some("five"), Some("six")), (1, "1,,changed,five,six".into()));
    assert_eq!(graded(Some("so\n5"), Some("so\n6")), (1, "1,,changed,so 5,so 6".into()));
    assert_eq!(graded(Some("five"), Some("five")), (0, String::new()));
    assert_eq!(graded(Some("5"), None), (1, "1,,verdict,WA,MISSING 1,,changed,5,".into()));
    assert_eq!(graded(Some("5"), Some("1")), (0, "1,,fixed,WA,AC".into()));
}

/// Two tables from `judge`, each given as its rows.
fn judged(old: &str, new: &str) -> Said {
    let table = |rows| format!("id,problem,answer,expected,verdict,solution,time_ms\n{rows}\n");
    Desk::with(&[("old.csv", &table(old)), ("new.csv", &table(new))]).run("diff old.csv new.csv")
}

#[test]
fn the_output_for_any_other_problem_is_text_and_no_number() {
    let row = |answer: &str| format!("1,sum,{answer},1e+20,AC,a.py,1");
    judged(&row("1.00000E+20"), &row("1.00000E+20")).exits(0);
    assert_eq!(judged(&row("007"), &row("7")).exits(1).column("old"), ["007"]);
    let said = judged("1,sum,NO,YES,WA,a.py,1", "1,sum,,YES,WA,a.py,1").exits(1);
    assert_eq!(said.column("change"), ["changed"]);
}

#[test]
fn a_solution_is_known_by_any_spelling_of_its_path() {
    let row = |path: &str| format!("1,pipe,3,3,AC,{path},1");
    for path in ["./study//a.py", r"study\a.py", r"C:\kim\study\a.py", "x/../study/a.py"] {
        judged(&row("study/a.py"), &row(path)).exits(0).tells("No difference in 1 row");
    }
    judged(&row("kim/a.py"), &row("lee/a.py")).exits(1).tells("share nothing to compare");
}

#[test]
fn a_slow_solution_fails_anew_only_on_a_case_that_was_well_within_the_limit() {
    let rows = |first: &str| format!("1,pipe,{first}\n2,pipe,,5,TLE,a.py,1000");
    let now = rows(",3,TLE,a.py,1000");
    assert_eq!(judged(&rows("3,3,AC,a.py,900"), &now).exits(0).column("change"), ["verdict"]);
    assert_eq!(judged(&rows("3,3,AC,a.py,20"), &now).exits(1).column("change"), ["failing"]);
}

#[test]
fn tables_that_share_no_case_that_was_run_do_not_pass() {
    let passing = "1,pipe,3,3,AC,a.py,1";
    let unjudged = "1,pipe,,3,INVALID,a.py,";
    for (old, new) in [("", passing), (unjudged, unjudged), (passing, "1,pipe,,3,SKIP,a.py,")] {
        judged(old, new).exits(2).tells("share nothing to compare");
    }
    judged("", "").exits(2).tells("no case found");
}
