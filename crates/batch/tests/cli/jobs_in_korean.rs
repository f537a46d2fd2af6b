//! What the jobs have to say of problems, solutions and changes, in Korean.

use crate::desk::*;

#[test]
fn a_job_that_cannot_start_says_why_in_korean() {
    let desk = Desk::with(&[
        ("main.py", "print(0)"),
        ("talk/problem.yaml", "type: interactive"),
        ("bare/1.in", "1 2"),
        ("class/kim.py", "print(0)"),
        ("roster.csv", "name\n"),
    ]);
    for (line, words) in [
        ("judge main.py", "어느 문제인가요? --problem에"),
        ("judge gone.py --problem 15684", "gone.py: 읽을 수 없습니다"),
        ("judge main.py --problem talk", "talk: 채점할 수 없습니다: 인터랙티브 문제는"),
        ("judge main.py --problem bare", "정답 파일도 없고"),
        ("judge class --problem 15684 --roster roster.csv", "학생이 한 명도 없습니다"),
        ("judge class --problem 15684 --students '{student}.c'", "맞는 소스 파일이 없습니다"),
    ] {
        desk.run(&format!("{line} --lang ko")).exits(2).tells(words);
    }
}

#[test]
fn the_cause_of_an_error_is_said_once() {
    let said = Desk::new().run("judge gone.py --problem 15684").exits(2);
    assert_eq!(said.err.matches("os error").count(), 1, "{}", said.err);
}

#[test]
fn a_comparison_is_summed_up_in_korean_and_its_table_is_the_same() {
    let desk = Desk::with(&[("old/a.txt", "1"), ("old/b.txt", "2"), ("new/a.txt", "3")]);
    let english = desk.run("diff old new").exits(1).tells("2 regressions in 2 outputs");
    let korean =
        desk.run("diff old new --lang ko").exits(1).tells("출력 2개에서 2건이 나빠졌습니다");
    assert_eq!(korean.out, english.out);
}
