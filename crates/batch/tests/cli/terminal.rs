//! What a person sees on a terminal, which `script` provides.

use crate::desk::*;

/// The screen after a shell's command, without its colours and its progress bars.
fn on_terminal(desk: &Desk, columns: usize, command: &str) -> String {
    desk.write(".command", format!("stty rows 24 cols {columns}; {command}"));
    let said = desk.shell("TERM=dumb NO_COLOR=1 script -qc 'sh .command' /dev/null");
    assert!(!said.out.is_empty(), "{said:?}");
    said.out.replace("\r\n", "\n")
}

#[track_caller]
fn assert_fits(screen: &str, columns: usize) {
    for line in screen.lines().filter(|line| !line.starts_with("  ladderpipe ")) {
        let hangul = line.chars().filter(|letter| ('가'..='힣').contains(letter)).count();
        assert!(line.chars().count() + hangul <= columns, "{line}\n\n{screen}");
    }
}

#[track_caller]
fn next_step(screen: &str) -> &str {
    screen.lines().last().unwrap().strip_prefix("  ").unwrap_or_else(|| panic!("{screen}"))
}

fn desk_with_one_wrong_answer() -> Desk {
    Desk::with(&[
        ("1주 차/right.in", GRID),
        ("1주 차/right.out", "3"),
        ("1주 차/kim's.in", STAIRS),
        ("1주 차/kim's.out", "3"),
        ("1주 차/notes.md", "# Week 1"),
    ])
}

#[test]
fn grade_shows_what_failed_as_stored_and_true() {
    let desk = desk_with_one_wrong_answer();
    let screen = on_terminal(&desk, 80, "ladderpipe grade '1주 차'");
    assert!(screen.contains("│ id    ┆ problem ┆ true ┆ stored ┆ verdict │"), "{screen}");
    assert!(screen.contains("│ kim's ┆ ladder  ┆    2 ┆      3 ┆ WA      │"), "{screen}");
    assert!(screen.contains("2 cases: 1 AC, 1 WA") && screen.contains("1 other file skipped"));
    assert!(!screen.contains("right") && !screen.contains("notes.md"), "{screen}");
}

#[test]
fn every_row_is_there_for_verbose_for_solve_and_in_a_pipe() {
    let desk = desk_with_one_wrong_answer();
    let screen = on_terminal(&desk, 80, "ladderpipe grade '1주 차' --verbose");
    assert!(screen.contains("│ right") && screen.contains("Skipped notes.md"), "{screen}");
    assert!(on_terminal(&desk, 80, "ladderpipe solve '1주 차'").contains("│ right"));
    let piped = on_terminal(&desk, 30, "ladderpipe grade '1주 차' --format table -q | cat");
    assert!(piped.contains("│ right") && piped.contains("┆ answer ┆ expected ┆"), "{piped}");
    desk.write("two.csv", "id,input\nright,2 0 1\nwrong,2 1 2 1 1\n");
    let judge = "ladderpipe judge --run 'echo 0' --cases two.csv";
    assert!(!on_terminal(&desk, 120, judge).contains("│ right"));
    assert!(on_terminal(&desk, 120, &format!("{judge} --verbose")).contains("│ right"));
}

#[test]
fn nothing_is_wider_than_the_terminal() {
    let long = "아주 긴 이름".repeat(9);
    let desk = Desk::with(&[
        (&format!("t/{long}.in"), "4 2 3\n1 1\n1 2\n"),
        (&format!("t/{long}.out"), "0"),
        (&format!("t/{long}없음.out"), "0"),
        ("t/one-line.in", &format!("32\n{}", "0 ".repeat(99))),
        ("wide.in", &format!("32\n{}", ("0 ".repeat(32) + "\n").repeat(32))),
    ]);
    for (columns, lang) in [(80, "ko"), (50, "en")] {
        for command in [
            "grade t wide.in",
            "explain wide.in",
            "judge --run 'echo 5' --cases wide.in",
            &format!("judge --run 'echo {long}' --run false --cases wide.in"),
            &format!("solve '{long}'"),
        ] {
            let screen =
                on_terminal(&desk, columns, &format!("ladderpipe {command} --lang {lang}"));
            assert_fits(&screen, columns);
        }
    }
    for columns in [30, 80] {
        assert!(on_terminal(&desk, columns, "ladderpipe explain wide.in").contains("--svg"));
    }
    assert!(desk.run("explain wide.in").out.lines().any(|line| line.len() > 200));
}

#[test]
fn the_step_after_grade_explains_the_first_failure_under_the_same_cap() {
    let desk = desk_with_one_wrong_answer();
    desk.write("-more/a.in", SWAP);
    let screen = on_terminal(&desk, 80, "ladderpipe grade --max-added 1 -- '1주 차' -more");
    let explained = desk.shell(next_step(&screen)).exits(0);
    let expected = desk.feed("explain --max-added 1", STAIRS);
    assert_eq!(explained.out, expected.out);
    assert!(!desk.run("grade '1주 차'").err.contains("explain"));
    assert!(!on_terminal(&desk, 80, "ladderpipe grade - < ./-more/a.in").contains("explain"));
}

#[test]
fn the_step_after_judge_runs_just_that_case_under_the_same_limits() {
    let desk = Desk::new();
    let judge = "ladderpipe judge --run 'echo 0' --problem 17070 --time-limit 7.5";
    let screen = on_terminal(&desk, 80, judge);
    assert!(next_step(&screen).starts_with(judge), "{screen}");
    let again = desk.shell(next_step(&screen)).exits(1).tells("of 7.5s");
    assert_eq!(again.column("verdict"), ["WA"]);
    assert!(desk.names() == [".command"]);
}

#[test]
fn the_step_after_judge_works_for_a_folders_problem_and_for_a_fresh_case() {
    let desk = Desk::with(&[
        ("my sum/1.in", "1 1\n"),
        ("my sum/1.out", "2\n"),
        ("my sum/2.in", "1 2\n"),
        ("my sum/2.out", "3\n"),
        ("swap.in", SWAP),
    ]);
    let screen = on_terminal(&desk, 80, "ladderpipe judge --run 'echo 2' --problem 'my sum'");
    assert_eq!(desk.shell(next_step(&screen)).exits(1).column("id"), ["2"]);
    desk.run("judge --run 'echo 3' --problem 'my sum' --id 2").exits(0).tells("leave out --id");
    desk.run("judge --run 'echo 3' --problem 'my sum' --id 3").exits(2).tells("1, 2");

    let screen =
        on_terminal(&desk, 80, "ladderpipe judge --run 'echo 1' --cases swap.in --stress 60");
    let ids = desk.shell(next_step(&screen)).exits(1).column("id");
    assert!(ids[1].starts_with("stress-") && screen.contains(&ids[1]), "{screen}");
}

#[test]
fn a_korean_reader_gets_korean_labels_and_summaries() {
    let desk = desk_with_one_wrong_answer();
    desk.write("1주 차/alone.out", "1");
    let screen = on_terminal(&desk, 80, "ladderpipe grade '1주 차' --lang ko");
    for words in ["┆ 정답 ┆ 저장된 답 ┆", "경고: ", "케이스 2개: 1 AC, 1 WA", "실행하세요"]
    {
        assert!(screen.contains(words), "{words}: {screen}");
    }
    assert!(next_step(&screen).ends_with("--lang ko"));
    desk.run("solve --float-tolerance 1 --lang ko").exits(2).tells("오류: --float-tolerance는");
}
