//! What a page of results and a JUnit report tell a person.

use crate::desk::*;

fn desk_with_a_stray_answer() -> Desk {
    Desk::with(&[("week1/1.in", SWAP), ("week1/1.out", "3"), ("week1/a&b.out", "1")])
}

#[test]
fn a_page_says_what_was_graded_and_when_and_repeats_the_warnings() {
    let desk = desk_with_a_stray_answer();
    let mut command = desk.command("grade week1 --format html");
    let page = Said::from(command.env("SOURCE_DATE_EPOCH", "86400").output().unwrap()).out;
    for words in [">week1<", ">1970-01-02<", ">1 warning<", "a&#38;b.out", "<html lang=\"en\">"] {
        assert!(page.contains(words), "{words}");
    }
    assert!(
        page.contains("<dt>true</dt><dd><pre>1<") && page.contains("<dt>stored</dt><dd><pre>3<")
    );
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn the_page_of_judge_names_its_solution_its_problem_and_its_warnings() {
    let page =
        desk_with_a_stray_answer().run("judge --run 'echo 1' --cases week1 --format html").out;
    for words in [">echo 1, week1<", ">15684<", "a&#38;b.out", "is run against its true answer"] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn a_korean_page_is_in_korean_and_can_still_be_compared() {
    let desk = desk_with_a_stray_answer();
    desk.run("grade week1 --lang ko -o r.html -o r.csv").exits(1);
    let page = desk.read("r.html");
    for words in
        ["<html lang=\"ko\">", "케이스 1개 중 0개 통과", "경고 1개", "<dt>저장된 답<", "모든 행"]
    {
        assert!(page.contains(words), "{words}");
    }
    desk.run("diff r.csv r.html").exits(0).tells("No difference in 1 row");
}

#[test]
fn a_long_run_with_no_failure_shows_its_first_rows_and_is_never_taken_for_whole() {
    let desk = Desk::with(&[("c.csv", &format!("input,expected\n{}", "2 0 1,0\n".repeat(1001)))]);
    desk.run("grade c.csv -o r.html -o r.csv").exits(0);
    let page = desk.read("r.html");
    assert!(page.contains("This run has 1,001 rows"));
    assert_eq!(page.matches("data-status=\"AC\"").count(), 100);
    desk.run("diff r.csv r.html").exits(2).tells("does not list its rows");
}

#[test]
fn the_text_of_a_junit_failure_holds_the_verdict_and_both_answers() {
    let out = desk_with_a_stray_answer().run("grade week1 --format junit").out;
    let document = roxmltree::Document::parse(&out).unwrap();
    let failure = document.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert_eq!(failure.text(), Some("WA, true 1, stored 3\ninput:\n2 1 2\n1 1"));
}

#[test]
fn the_page_of_diff_names_both_runs_and_says_that_it_has_no_row() {
    let table = "id,answer\na,1\na,1\n";
    let desk = Desk::with(&[("old.csv", table), ("new.csv", table)]);
    let page = desk.run("diff old.csv new.csv --format html").exits(0).out;
    for words in [">old.csv, new.csv<", "`a` is repeated", "There is no row to list."] {
        assert!(page.contains(words), "{words}");
    }
}
