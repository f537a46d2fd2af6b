//! Cases and answers behind labels and in quotes, as in blog posts.

use crate::desk::*;

fn grade(text: &str) -> Said {
    Desk::with(&[("t.txt", text)]).run("grade t.txt")
}

#[track_caller]
fn without_warning(said: Said) -> Said {
    assert!(!said.err.contains("warning"), "{}", said.err);
    said
}

#[test]
fn an_answer_behind_a_label_is_read() {
    let labels = [
        "답: 2",
        " = 2",
        "correct: 2",
        "정답 : 2",
        "Answer = 2",
        "ans:2",
        "-> 2",
        "=> 2",
        "→ 2",
        "Expected output: 2",
        "Output: 2",
        "출력: 2",
        "답은 2",
        "정답은 2입니다.",
        "The answer is 2.",
        "(답: 2)",
        "**정답:** 2",
        "// answer: 2",
        "정답 2",
        "Output 1: 2",
        "답：`2`",
        "\"2\"",
    ];
    for label in labels {
        let said = without_warning(grade(&format!("{STAIRS}{label}\n\n{SWAP}답: 1\n")));
        assert_eq!(said.column("expected"), ["2", "1"], "{label}");
        let desk = Desk::with(&[("1.in", STAIRS), ("1.out", label)]);
        assert_eq!(without_warning(desk.run("grade .")).column("verdict"), ["AC"], "{label}");
    }
    let others = "2 1 1\n1 1\n답: -1\n3\n0 0 0\n0 0 0\n0 0 0\n = 1\n";
    assert_eq!(grade(others).exits(0).column("expected"), ["-1", "1"]);
}

#[test]
fn a_wrong_answer_is_never_the_answer() {
    for wrong in [
        "wrong: 562",
        "오답: 562",
        "Wrong Answer: 562",
        "내 출력: 562",
        "my answer = 562",
        "wrong\n562",
    ] {
        let alone = grade(&format!("{STAIRS}{wrong}\n")).exits(1).tells("called wrong");
        assert_eq!(alone.column("verdict"), ["MISSING"], "{wrong}");
        grade(&format!("{STAIRS}{wrong}\ncorrect: 2\n")).exits(0).tells("562");
        grade(&format!("{STAIRS}correct: 2\n{wrong}\n")).exits(0).tells("562");
    }
    grade(&format!("{STAIRS}expected: 2, got: 562\n")).exits(0);
}

#[test]
fn an_answer_outranks_an_output_beside_it() {
    for lines in ["출력: 3\n정답: 2\n", "정답: 2\n출력: 3\n", "Output\n3\nAnswer\n2\n"] {
        grade(&format!("{STAIRS}{lines}")).exits(0).tells("not used as the answer");
    }
    grade(&format!("{STAIRS}답: 2\n답: 3\n")).exits(2).tells("2 answers follow 1 case");
}

#[test]
fn a_number_that_only_counts_the_examples_is_no_answer() {
    let text = format!(
        "=== 1 ===\n예제 입력 7\n{SWAP}예제 출력 7\n1\nCase: 8\n{GRID}Answer 8\n3\nTest #9\n{STAIRS}2\n"
    );
    assert_eq!(without_warning(grade(&text).exits(0)).column("expected"), ["1", "3", "2"]);
}

#[test]
fn a_case_in_quotes_or_behind_a_label_is_read() {
    let spellings = [
        "Input: 3 2 4 2 2 1 1\n2",
        "예제 2 입력: 3 2 4\n2 2\n1 1\n2",
        "Case 5 3 2 4 2 2 1 1\n2",
        "\"3 2 4 2 2 1 1\"\n\"2\"",
        "\"3 2 4\n2 2\n1 1\"\n2",
        "“3 2 4\n2 2\n1 1”\n2",
        "'3 2 4',\n'2 2',\n'1 1',\n2",
        "> 3 2 4\n> 2 2\n> 1 1\n2",
        "input = \"3 2 4\\n2 2\\n1 1\"\noutput = \"2\"",
        "s = '''3 2 4\n2 2\n1 1'''\n2",
        "Input: 3 2 4 2 2 1 1, Output: 2",
        "3 2 4 2 2 1 1 -> 2",
        "3 2 4\n2 2\n1 1 (답: 2)",
    ];
    for spelling in spellings {
        let text = format!("{SWAP}1\n{spelling}\nInput: 4\n{}3\n", &GRID[2..]);
        let said = without_warning(grade(&text));
        assert_eq!(
            [said.column("answer"), said.column("expected")],
            [["1", "2", "3"]; 2],
            "{spelling}"
        );
    }
    assert_eq!(grade("2 0 1\n0\n\"3 0 5\"\n\"7\"\n").exits(1).column("verdict"), ["AC", "WA"]);
    assert_eq!(
        grade("2 0 1\n0\nInput: 4 2 3\n1 1\n1 2\n").exits(2).tells("t.txt:5").column("id").len(),
        2
    );
}

#[test]
fn what_looks_like_a_case_or_an_answer_and_is_not_used_gets_a_warning() {
    for line in
        ["// 2 0 1", "Input: 2 1 2 1", "[2, 0, 1]", "N=2, M=0, H=1", "score: 7", "예제 출력 7"]
    {
        let said = grade(&format!("{SWAP}1\n{line}\n")).exits(0).tells("warning: t.txt:4: ");
        assert_eq!(said.column("answer"), ["1"], "{line}");
    }
    for line in ["답: 7", "#1 7"] {
        grade(&format!("{line}\n{SWAP}1\n")).exits(0).tells("t.txt:1: not used, since no case");
    }
    for prose in [
        "예제 입력 1",
        "saved on 2026 12 25",
        "test 1 0 1",
        "tests 2 0 1 and more",
        "at 2026-12-25",
    ] {
        assert_eq!(without_warning(grade(&format!("{SWAP}1\n{prose}\n"))).column("answer"), ["1"]);
    }
    let desk = Desk::with(&[("1.in", SWAP), ("notes.txt", "to do\n// 2 0 1\n")]);
    desk.run("solve .").exits(0).tells("notes.txt: skipped");
}

#[test]
fn a_programs_output_may_still_have_no_label() {
    let desk = Desk::with(&[("t/1.in", SWAP), ("mine/1.out", "answer: 1\n")]);
    assert_eq!(desk.run("grade t --answers mine").exits(1).column("verdict"), ["WA"]);
}

#[test]
fn the_answer_is_told_from_the_other_numbers_around_it() {
    let posts = [
        "정답 2 / 출력 3",
        "answer 2 output 3",
        "output: 3 (should be 2)",
        "Expected 2 but found 3",
        "should print 2",
        "답: 2 (wrong: 3)",
        "2\nans = -1\nfor i in range(4):",
        "실제 정답\n2",
        "My expected output\n2",
        "wrong answer on this one, should be\n2",
        "2 (정답)",
        "3 <- 오답\n2 // answer",
    ];
    for post in posts {
        assert_eq!(grade(&format!("{STAIRS}{post}\n")).column("expected"), ["2"], "{post}");
    }
    for (post, answer) in [("답: –1", "-1"), ("답: 3,397,993", "3397993")] {
        assert_eq!(grade(&format!("{STAIRS}{post}\n")).column("expected"), [answer]);
    }
}

#[test]
fn a_number_that_is_taken_back_or_in_doubt_is_named_and_not_used() {
    let posts = [
        "output: 3 (wrong)",
        "출력: 3 <- 오답",
        "답은 1이 아닙니다",
        "답: 3 (X) 2 (O)",
        "답: - 1",
        "이 경우 답은 2가 나와야 합니다.",
        "2가 정답입니다",
        "Case 1: 2",
        "// 2",
        "답：２",
        "<p>답: 2</p>",
        "// 2 1 3\n// 1 1\n답: 1",
    ];
    for post in posts {
        let said = grade(&format!("{STAIRS}{post}\n")).tells("not used");
        assert_eq!(said.column("verdict"), ["MISSING"], "{post}");
    }
}

#[test]
fn an_answer_never_goes_to_a_case_that_may_not_be_its_own() {
    grade(&format!("{SWAP}{STAIRS}answer 1: 1\nanswer 2: 2\n")).exits(0);
    for answers in ["1번 답: 1\n", "answer 2: 2\nanswer 1: 1\n"] {
        grade(&format!("{SWAP}{STAIRS}{answers}")).exits(2).tells("stands as that to case");
    }
    let desk = Desk::with(&[("1.in", &format!("{SWAP}{STAIRS}")), ("1.out", "답 2: 2\n답 1: 1")]);
    desk.run("grade .").exits(2).tells("stands as that to case");
    grade(&format!("답: 1\n{SWAP}답: 2\n{STAIRS}")).exits(2).tells("stand above their cases");
}

#[test]
fn a_title_that_repeats_the_header_is_no_case() {
    for title in ["# N M H = 2 1 3", "예제 (2 1 3)"] {
        assert_eq!(grade(&format!("{title}\n2 1 3\n1 1\n1\n")).column("verdict"), ["AC"]);
    }
}

#[test]
fn prose_that_starts_with_a_number_is_passed_over() {
    let lines = [
        "0.5 초\t512 MB\t120\t64",
        "2 초 (추가 시간 없음)\t512 MB\t67890\t18000\t9000\t22.104%",
        "2 seconds 256 megabytes",
        "1 초",
        "3 ≤ N ≤ 16",
        "2 <= N <= 10, 1 <= H <= 30",
        "17070 파이프 옮기기 1",
        "3 comments",
        "2026 년 10 월 5 일",
        "2026.10.05",
        "2026.10.05 21:14",
        "2026-10-05 21:14:07",
        "2026. 10. 5. 21:14",
        "posted at 21:14",
        "Date: 2026 10 05",
    ];
    for line in lines {
        let said = without_warning(grade(&format!("{line}\n{SWAP}1\n{line}\n{GRID}3\n{line}\n")));
        assert_eq!(said.exits(0).column("verdict"), ["AC", "AC"], "{line}");
    }
}

#[test]
fn prose_with_the_numbers_of_a_case_is_passed_over_with_a_warning() {
    for line in [
        "Date: 10 0 30",
        "작성일 : 10 5 30",
        "5 Oct 2026",
        "2026 10 05",
        "5 O 2000",
        "or 2 0 4",
        "3 o 4 2 2 l 1",
        "2 + 2 + 3 = 7",
        "v: 2 0 4 (new)",
    ] {
        let said = grade(&format!("{line}\n3 2 4 2 2 1 1\n2\n")).exits(0).tells("t.txt:1: skipped");
        assert_eq!(said.column("answer"), ["2"], "{line}");
    }
    assert_eq!(Desk::new().feed("solve", format!("Date: 10 0 30\n{SWAP}")).exits(0).out, "1\n");
}

#[test]
fn a_ladder_with_no_rungs_is_read_behind_a_label_that_announces_it() {
    for line in ["Input: 2 0 1", "예제 입력 1: 2 0 1", "반례 2 0 1", "s = \"2 0 1\"", "1) 2 0 1"]
    {
        let said = without_warning(grade(&format!("{line}\n0\n")));
        assert_eq!(said.column("verdict"), ["AC"], "{line}");
    }
}

#[test]
fn a_case_with_a_slip_in_it_is_no_prose() {
    let cases = [
        "5 x 4",
        "2 0 one",
        "2 0 1 and so on",
        "3 2 4 2 2 l 1",
        "3 two four\n2 2\n1 1",
        "3 1 4\n2 two",
        "3\n0 0 0\n0 0 0\n0 o o",
        "2026 10 5\n1 1",
        "2000 0 5",
    ];
    for case in cases {
        let said = grade(&format!("{SWAP}1\n{case}\n{STAIRS}2\n")).exits(2);
        assert_eq!(said.column("verdict"), ["AC", "INVALID", "AC"], "{case}");
    }
}

#[test]
fn a_heading_reaches_its_number_through_a_code_fence() {
    for fence in ["~~~", "```", "```text"] {
        let block = |heading: &str, text: &str| format!("### {heading}\n\n{fence}\n{text}```\n\n");
        let case = block("예제 입력 1", SWAP);
        without_warning(grade(&(case.clone() + &block("예제 출력 1", "1\n"))).exits(0));
        without_warning(grade(&(case.clone() + &block("Answer 7", "1\n"))).exits(0));
        grade(&(case + &block("wrong", "1\n"))).exits(1).tells("called wrong");
    }
}

#[test]
fn a_number_that_a_sentence_denies_is_not_the_answer() {
    for post in ["답은 1이 아니라 2", "my output\n3", "틀린 코드의 출력\n3", "정답률: 3"]
    {
        assert_eq!(grade(&format!("{STAIRS}{post}\n")).column("verdict"), ["MISSING"], "{post}");
    }
}

#[test]
fn a_change_in_an_output_that_is_no_number_shows_in_its_table() {
    for (old, new) in [("debug\n5\n", "debug\n6\n"), ("5 6\n", "4 6\n")] {
        let desk = Desk::with(&[("t/1.in", SWAP), ("old/1.out", old), ("new/1.out", new)]);
        for run in ["old", "new"] {
            desk.run(&format!("grade t --answers {run} -o {run}.csv")).exits(1);
        }
        assert_eq!(desk.run("diff old.csv new.csv").exits(1).column("change"), ["changed"]);
    }
}
