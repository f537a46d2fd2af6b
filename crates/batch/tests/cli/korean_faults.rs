//! What is wrong with an input is said in Korean, while the table stays as it is.

use crate::desk::*;

#[test]
fn a_faulty_case_has_its_label_its_cause_and_its_hint_in_korean() {
    let desk = Desk::with(&[("t/1.in", "3 2 4\n1 1\n1 2\n")]);
    let said = desk
        .run("solve t --lang ko")
        .tells("오류: 가로선 1 2의 끝이 2번째 줄의 가로선 1 1에 닿습니다")
        .tells("^^^ 1행의 두 가로선이 2번 세로선에서 만납니다");
    assert_eq!(said.column("detail"), ["1.in:3: rung 1 2 touches rung 1 1 on line 2"]);
}

#[test]
fn a_fault_of_a_whole_file_has_its_help_in_korean() {
    let desk = Desk::with(&[("empty.in", "")]);
    desk.run("solve empty.in --lang ko").tells("도움말: 사다리는 N M H로");
}

#[test]
fn what_is_skipped_or_damaged_in_a_folder_is_told_in_korean() {
    let desk = Desk::with(&[("t/1.in", SWAP), ("t/1.out", "1"), ("t/2.out", "3"), ("t/a.7z", "")]);
    desk.write("t/b.zip", &zipped(&[("1.in", SWAP.as_bytes())])[..40]);
    desk.write("t/3.in", cp949(&format!("{SWAP}오답: 2\n")));
    desk.run("grade t --lang ko")
        .tells("2.out: 짝이 되는 입력이 없는 답입니다")
        .tells("a.7z: 건너뛰었습니다")
        .tells("zip 파일을 읽을 수 없습니다: 손상되었습니다")
        .tells("3.in:3: 오답이라고 적혀 있어 정답으로 쓰지 않았습니다: `오답: 2`");
}

#[test]
fn a_refusal_to_write_is_in_korean_down_to_the_systems_reason() {
    let desk = Desk::with(&[("1.in", SWAP), ("mine.csv", "my,notes\n")]);
    desk.run("solve 1.in -o mine.csv --lang ko").exits(2).tells("결과 표 파일이 아니므로");
    desk.run("solve 1.in -o 1.in --format csv --lang ko").exits(2).tells("1.in: 입력 파일이므로");
    desk.run("solve 1.in -o no/such.csv --lang ko")
        .exits(2)
        .tells("쓸 수 없습니다: 그런 파일이나 폴더가 없습니다");
}
